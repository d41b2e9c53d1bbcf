//! Small files that stand for very much. `bench/hostile.mjs` has many more, at their full size.

use std::sync::Arc;

use toscope_core::{Analysis, Intent, ItemPath, Rule, Severity, Structure, Workspace};

use super::exercise::exercise;

#[test]
fn long_chains_need_no_deep_stack() {
    const LENGTH: usize = 3_000;
    let chain = |link: &dyn Fn(usize) -> String| {
        (1..LENGTH).rev().map(|n| link(n) + "\n").collect::<String>()
    };
    let text = format!(
        "tosca_definitions_version: tosca_simple_yaml_1_3
node_types:\n{}  T0: {{ derived_from: Root }}
  Box:
    properties: {{ size: {{ type: integer }} }}
    capabilities: {{ host: Container }}
    requirements: [host: {{ capability: Container, relationship: HostedOn }}]
topology_template:\n  node_templates:\n{}{}    b0: {{ type: Box, properties: {{ size: 1 }} }}
    c0: {{ type: T{} }}\n",
        chain(&|n| format!(
            "  T{n}: {{ derived_from: T{}, attributes: {{ a{n}: {{ type: string }} }} }}",
            n - 1
        )),
        chain(&|n| format!("    c{n}: {{ copy: c{} }}", n - 1)),
        chain(&|n| {
            let size = "{ size: { get_property: [HOST, size] } }";
            format!(
                "    b{n}: {{ type: Box, properties: {size}, requirements: [host: b{}] }}",
                n - 1
            )
        }),
        LENGTH - 1,
    );
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    let rules = small_stack.spawn(|| {
        exercise(&mut Workspace::new(), text)
            .diagnostics()
            .iter()
            .map(|it| it.rule)
            .collect::<Vec<_>>()
    });
    let mut rules = rules.unwrap().join().unwrap();
    rules.dedup();
    rules.sort_by_key(|rule| rule.code());
    rules.dedup();
    assert_eq!(rules, [Rule::InvalidCopy, Rule::LimitExceeded]);
}

#[test]
fn expressions_that_multiply_their_work_end_soon() {
    let nested = (0..55).fold("$value".to_owned(), |inner, _| format!("{{ $union: [{inner}] }}"));
    let round = ", RELATIONSHIP, next, ALL, TARGET".repeat(25);
    let text = format!(
        "tosca_definitions_version: tosca_2_0
imports: [{{ url: a.yaml, namespace: a }}, {{ url: a.yaml, namespace: 'a:a' }}]
data_types:
  Tree: {{ properties: {{ a: {{ type: Tree, default: {{}} }}, b: {{ type: Tree, default: {{}} }} }} }}
  Lists: {{ derived_from: list, entry_schema: Lists, validation: {{ $equal: [{nested}, []] }} }}
capability_types: {{ Link: {{}} }}
relationship_types: {{ Next: {{}} }}
node_types:
  Far: {{ derived_from: '{}Loop' }}
  Loop:
    properties: {{ size: {{ type: integer, default: 1 }} }}
    capabilities: {{ link: Link }}
    requirements: [next: {{ capability: Link, relationship: Next }}]
service_template:
  inputs: {{ lists: {{ type: Lists }} }}
  node_templates:
    a: {{ type: Loop, count: 99999999999, requirements: [next: {{ node: a, count: 99999999999 }}] }}
  outputs:
    all: {{ value: {{ $get_property: [a, ALL{round}, size] }} }}
    lists: {{ type: Lists, value: {{ $get_input: lists }} }}
    tree: {{ type: Tree, value: {{}}, validation: {{ $has_key: [$value, a] }} }}\n",
        "a:".repeat(40),
    );
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    let graph = small_stack.spawn(|| exercise(&mut Workspace::new(), text).graph());
    assert!(graph.unwrap().join().unwrap()["outputs"]["all"]["$get_property"].is_array());
}

const BOX: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Box: { derived_from: Root, properties: { p: { type: string, required: false } } }
";

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

fn analyze(types: &str, nodes: &str) -> Analysis {
    let mut workspace = Workspace::new();
    let text = format!("{BOX}{types}topology_template:\n  node_templates:\n{nodes}");
    workspace.set_file("a.yaml", text);
    workspace.analyze("a.yaml")
}

#[track_caller]
fn assert_only_limit(analysis: &Analysis, severity: Severity, words: &str) {
    let [problem] = analysis.diagnostics() else { panic!("{:?}", analysis.diagnostics()) };
    assert_eq!((problem.rule, problem.severity), (Rule::LimitExceeded, severity));
    assert!(problem.message.contains(words), "{}", problem.message);
}

#[test]
fn values_that_double_share_one_budget_and_small_ones_are_still_evaluated() {
    let doubling = lines(120, |n| {
        let half = format!("{{ get_property: [n{n}, p] }}");
        format!(
            "    n{}: {{ type: Box, properties: {{ p: {{ concat: [{half}, {half}] }} }} }}",
            n + 1
        )
    });
    let first = format!("    n0: {{ type: Box, properties: {{ p: {} }} }}\n", "x".repeat(20_000));
    let last = "    last: { type: Box, properties: { p: { concat: [a, b] } } }\n";
    let analysis = analyze("", &(first + &doubling + last));
    assert_only_limit(&analysis, Severity::Error, "100,000,000 steps");
    let nodes = &analysis.graph()["nodes"];
    assert_eq!(nodes[1]["properties"]["p"].as_str().unwrap().len(), 40_000);
    assert!(nodes[120]["properties"]["p"]["concat"].is_array());
    assert_eq!(nodes[121]["properties"]["p"], "ab");
}

#[test]
fn a_long_text_is_exported_whole() {
    let node = format!("    a: {{ type: Box, properties: {{ p: {} }} }}\n", "x".repeat(1_100_000));
    let graph = analyze("", &node).graph();
    assert_eq!(graph["nodes"][0]["properties"]["p"].as_str().unwrap().len(), 1_100_000);
}

#[test]
fn the_expansion_of_types_and_copies_is_limited_and_every_node_stays() {
    let list = format!("[{}]", "x,".repeat(5_000));
    let rich = format!("  Rich: {{ properties: {{ l: {{ type: list, default: {list} }} }} }}\n");
    let original = format!("    a: {{ type: Box, properties: {{ p: {list} }} }}\n");
    for analysis in [
        analyze(&rich, &lines(701, |n| format!("    n{n}: {{ type: Rich }}"))),
        analyze("", &(original + &lines(700, |n| format!("    n{n}: {{ copy: a }}")))),
    ] {
        assert_only_limit(&analysis, Severity::Error, "3,000,000 values");
        assert_eq!(toscope_ide::order(analysis.as_ref()).len(), 701);
    }
}

#[test]
fn the_text_that_aliases_stand_for_is_limited() {
    let aliases =
        format!("dsl_definitions: [&a {}{}]\n", "x".repeat(100_000), ", *a".repeat(1_001));
    assert_only_limit(&analyze(&aliases, ""), Severity::Error, "100 MB of text");
}

#[test]
fn a_flood_is_cut_and_says_so_and_only_its_start_gets_suggestions() {
    let node = |n| {
        format!(
            "    node_{n}: {{ type: Box, requirements: [dependency: nodd_{}] }}",
            (n + 1) % 1_200
        )
    };
    let analysis = analyze("", &lines(1_200, node));
    let (errors, notes): (Vec<_>, Vec<_>) =
        analysis.diagnostics().iter().partition(|it| it.severity == Severity::Error);
    assert_eq!((errors.len(), notes.len()), (1_000, 1));
    assert_eq!(notes[0].message, "there are more than 1000 errors; the others are not listed");
    assert_eq!(errors[0].hints[0].message, "did you mean `node_1`?");
    assert!(errors[999].hints.is_empty());
}

#[test]
fn imports_that_are_missing_count_towards_their_limit_which_is_named_once() {
    let imports = lines(5_010, |n| format!("- https://example.org/{n}.yaml"));
    let analysis = analyze(&format!("imports:\n{imports}"), "");
    let mut errors = analysis.diagnostics().iter().filter(|it| it.severity == Severity::Error);
    assert!(errors.next().unwrap().message.contains("5,000 files") && errors.next().is_none());
}

/// An `EvalBudget` is neither `Send` nor `Sync`, so this also keeps one out of `Analysis`.
#[test]
fn threads_can_share_an_analysis() {
    let analysis =
        Arc::new(analyze("", "    a: { type: Box, properties: { p: { concat: [a, b] } } }\n"));
    let shared = analysis.clone();
    let graph = std::thread::spawn(move || shared.graph()).join().unwrap();
    assert_eq!(graph["nodes"][0]["properties"]["p"], "ab");
    assert_eq!(graph, analysis.graph());
}

#[test]
fn no_query_sees_what_another_has_spent() {
    let types = "  Service: { derived_from: Root, properties: { port: { type: integer } } }\n";
    let first =
        format!("    n0: {{ type: Box, properties: {{ p: '80,{}' }} }}\n", "x".repeat(9_000));
    let doubling = lines(120, |n| {
        let half = format!("{{ get_property: [n{n}, p] }}");
        let value = format!("{{ concat: [{half}, {half}] }}");
        format!("    n{}: {{ type: Box, properties: {{ p: {value} }} }}", n + 1)
    });
    // Its port and its filter need `n1`, which takes more steps than a value has for itself.
    let server = "    server:
      type: Service
      properties: { port: { token: [{ get_property: [n1, p] }, ',', 0] } }
      requirements: [dependency: { node_filter: { properties: [p: { max_length: 1 }] } }]\n";
    let analysis = analyze(types, &(first + server + &doubling));
    assert!(analysis.diagnostics().iter().any(|it| it.message.contains("100,000,000 steps")));

    let (file, checked) = (analysis.entry(), analysis.as_ref());
    let offset = |text| file.text().find(text).unwrap() as u32;
    let relationship = ItemPath::relationship("server", "dependency", 0);
    let retarget = Intent::Structure(Structure::Retarget { relationship, target: "n1".into() });
    let server = ItemPath::node("server");
    // Each with something that it says only if it could evaluate.
    let queries: [(&str, &dyn Fn() -> String); 7] = [
        ("\"port\":80", &|| analysis.graph().to_string()),
        ("port 80", &|| format!("{:?}", analysis.diagram())),
        ("Known(\"80\")", &|| format!("{:?}", toscope_ide::form(checked, &server))),
        ("`80`", &|| format!("{:?}", toscope_ide::hover(checked, file.id(), offset("token")))),
        ("\"n1\"", &|| {
            format!("{:?}", toscope_ide::completion(checked, file.id(), offset("n1, p]"), &[]))
        }),
        ("port: 80", &|| format!("{:?}", toscope_diagram::find(checked, None, "port: 80"))),
        ("will not do", &|| format!("{:?}", analysis.edit(&retarget))),
    ];
    let answers = queries.map(|(_, query)| query());
    // Each is now asked after all the others, and after itself.
    for ((expected, query), answer) in queries.into_iter().zip(answers) {
        assert!(answer.contains(expected), "{expected} is not in {answer:.2000}");
        assert!(query() == answer, "the answer with {expected} has changed");
    }
}
