//! Values and hosts in chains that are longer than any stack is deep.

use serde_json::json;
use toscope_core::{Analysis, Rule, Workspace};

const LENGTH: usize = 3_000;

/// Each node is made from its index. The last stands first, so that no value is ready before it is
/// needed.
fn chain(first: &str, next: impl Fn(usize) -> String) -> Analysis {
    let nodes: String =
        (1..=LENGTH).rev().map(|n| format!("    n{n}: {{ {} }}\n", next(n))).collect();
    let text = format!(
        "tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Link:
    properties: {{ p: {{ type: integer, required: false }}, l: {{ type: list, required: false }} }}
    capabilities: {{ host: Container }}
    requirements: [host: {{ capability: Container, relationship: HostedOn, occurrences: [0, 1] }}]
  Small:
    derived_from: Link
    properties: {{ p: {{ constraints: [less_than: 5] }} }}
topology_template:
  node_templates:
{nodes}    n0: {{ type: Link, properties: {{ {first} }} }}
"
    );
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", text);
    workspace.analyze("a.yaml")
}

fn rules(analysis: &Analysis) -> Vec<Rule> {
    analysis.diagnostics().iter().map(|it| it.rule).collect()
}

fn small_at_the_end(n: usize) -> &'static str {
    if n == LENGTH { "Small" } else { "Link" }
}

#[test]
fn a_value_is_followed_to_the_end_of_any_chain() {
    let analysis = chain("p: 7", |n| {
        format!(
            "type: {}, properties: {{ p: {{ get_property: [n{}, p] }} }}",
            small_at_the_end(n),
            n - 1
        )
    });
    assert_eq!(rules(&analysis), [Rule::ConstraintViolated]);
    assert_eq!(analysis.graph()["nodes"][0]["properties"], json!({"p": 7}));
}

#[test]
fn a_long_cycle_has_one_error() {
    let analysis = chain(&format!("p: {{ get_property: [n{LENGTH}, p] }}"), |n| {
        format!("type: Link, properties: {{ p: {{ get_property: [n{}, p] }} }}", n - 1)
    });
    assert_eq!(rules(&analysis), [Rule::ValueCycle]);
}

#[test]
fn host_searches_all_the_way_down() {
    let analysis = chain("p: 7", |n| {
        let own = if n == LENGTH { "p: { get_property: [HOST, p] }" } else { "" };
        format!(
            "type: {}, properties: {{ {own} }}, requirements: [host: n{}]",
            small_at_the_end(n),
            n - 1
        )
    });
    assert_eq!(rules(&analysis), [Rule::ConstraintViolated]);
}

#[test]
fn a_result_that_nests_without_end_is_an_error_that_names_the_limit() {
    let analysis = chain("l: []", |n| {
        format!("type: Link, properties: {{ l: [{{ get_property: [n{}, l] }}] }}", n - 1)
    });
    assert_eq!(rules(&analysis), [Rule::LimitExceeded]);
    assert!(analysis.diagnostics()[0].message.contains("128 levels"));
    assert_eq!(analysis.graph()["nodes"][LENGTH - 2]["properties"], json!({"l": [[[]]]}));
}
