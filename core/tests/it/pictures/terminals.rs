//! The layer of values, and what the substitution mappings expose.

use expect_test::expect;
use toscope_base::limits::VALUE_ARROWS;
use toscope_core::{Collapse, Workspace};

use super::reading::{V1_3, shapes, svg, values};
use crate::support::oracle::analyze;

const VALUES: [&str; 2] = ["data-terminal", "data-reading"];
const EXPOSED: [&str; 2] = ["data-terminal", "data-exposure"];

const SHOP: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  App:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      address: { type: string, default: { get_attribute: [ HOST, private_address ] } }
      url: { type: string, required: false }
      alias: { type: string, required: false }
    requirements: [ store: { capability: Node, occurrences: [ 0, 1 ] } ]
topology_template:
  inputs:
    db: { type: string, default: hush }
    port: { type: integer }
    unused: { type: string }
  node_templates:
    vm: { type: Compute }
    other: { type: Compute }
    db:
      type: DBMS
      properties: { port: { get_input: port }, root_password: { get_input: db } }
      requirements: [ host: other ]
    app:
      type: App
      properties:
        url: { concat: [ 'db:', { get_property: [ SELF, store, port ] } ] }
        alias: { get_property: [ SELF, url ] }
      requirements: [ host: vm, store: db ]
    fixed: { type: App, properties: { address: here }, requirements: [ host: vm ] }
    odd:
      type: Missing
      interfaces:
        Standard: { operations: { create: { inputs: { x: { get_operation_output: [ db, Standard, create, id ] } } } } }
  outputs:
    where: { value: { get_attribute: [ vm, public_address ] } }
    what: { value: { get_attribute: [ odd, anything ] } }
  substitution_mappings:
    node_type: tosca.nodes.DBMS
    properties: { port: [ port ] }
    capabilities: { feature: [ app, feature ], host: [ db, host ] }
    requirements: { dependency: [ fixed, store ] }
";

#[test]
fn an_arrow_leads_from_each_reader_to_the_end_of_its_path() {
    let analysis = analyze(SHOP);
    let picture = svg(&analysis, |it| (it.values, it.hide_mappings) = (true, true));
    expect![[r#"
        inputs.port: port | exposed input
        inputs.db: db | input
        outputs.where: where | output
        outputs.what: what | output
        db -> inputs.port
        db -> inputs.db: root_password
        app -> db: port
        app -> vm: private_address
        odd -> db: id
        outputs.where -> vm: public_address
        outputs.what -> odd: anything
    "#]]
    .assert_eq(&shapes(&picture, &VALUES));
    assert!(picture.contains("url ← port") && picture.contains("Topology of 6 nodes"));
    assert!(!picture.contains("hush"));
    let without = svg(&analysis, |it| it.hide_mappings = true);
    assert_eq!(shapes(&without, &VALUES), "");
    assert_eq!(values(&without, "data-edge"), values(&picture, "data-edge"));
}

#[test]
fn between_collapsed_hosts_values_and_relationships_stay_apart() {
    let picture = svg(&analyze(SHOP), |it| (it.values, it.collapse) = (true, Collapse::Always));
    assert_eq!(shapes(&picture, &["data-edge"]), "vm -> other: store\n");
    assert!(shapes(&picture, &["data-reading"]).contains("vm -> other: port\n"));
}

#[test]
fn paths_and_mappings_of_2_0_are_followed() {
    let text = "\
tosca_definitions_version: tosca_2_0
capability_types: { Feed: {} }
relationship_types: { Reads: {} }
node_types:
  App:
    properties: { size: { type: integer, required: false } }
    attributes: { address: { type: string } }
    capabilities: { feed: Feed }
    requirements: [ source: { capability: Feed, relationship: Reads, count_range: [ 0, 1 ] } ]
service_template:
  inputs: { n: { type: integer } }
  node_templates:
    a: { type: App, properties: { size: { $get_input: n } } }
    b:
      type: App
      properties: { size: { $get_property: [ SELF, RELATIONSHIP, source, TARGET, size ] } }
      requirements: [ source: a ]
  outputs: { at: { type: string, value: { $get_attribute: [ b, address ] } } }
  substitution_mappings:
    node_type: App
    properties: { size: n }
    attributes: { address: at }
    capabilities: { feed: [ b, feed ] }
    requirements: [ source: [ a, source ] ]
";
    let hooks = [&VALUES[..], &EXPOSED].concat();
    expect![[r#"
        capabilities.feed: feed | capability
        requirements.source: source | requirement
        inputs.n: n | exposed input
        outputs.at: at | exposed output
        capabilities.feed -> b
        a -> requirements.source
        a -> inputs.n: size
        b -> a: size
        outputs.at -> b: address
    "#]]
    .assert_eq(&shapes(&svg(&analyze(text), |it| it.values = true), &hooks));
}

#[test]
fn what_the_mappings_expose_is_drawn_unless_an_arrow_from_outside_shows_it() {
    expect![[r#"
        capabilities.feature: feature | capability
        capabilities.host: host | capability
        requirements.dependency: dependency | requirement
        capabilities.feature -> app
        capabilities.host -> db
        fixed -> requirements.dependency: store
    "#]]
    .assert_eq(&shapes(&svg(&analyze(SHOP), |_| {}), &EXPOSED));

    let mut workspace = Workspace::new();
    workspace.set_file("inner.yaml", SHOP.replace("unused: { type: string }", ""));
    let nodes = "whole: { type: DBMS, directives: [ substitute ] }, data: { type: Database, requirements: [ host: whole ] }";
    workspace.set_file(
        "outer.yaml",
        format!(
            "{V1_3}imports: [ inner.yaml ]\ntopology_template:\n  node_templates: {{ {nodes} }}\n"
        ),
    );
    let picture = svg(&workspace.analyze("outer.yaml"), |_| {});
    let mut exposed = values(&picture, "data-terminal");
    exposed.sort();
    assert_eq!(exposed, ["capabilities.feature", "requirements.dependency"]);
}

#[test]
fn many_mappings_to_one_node_are_counted() {
    let mappings: String = (0..30).map(|n| format!("c{n}: [ vm, feature ], ")).collect();
    let text = format!(
        "{V1_3}topology_template:\n  node_templates: {{ vm: {{ type: Compute }} }}
  substitution_mappings: {{ node_type: Compute, capabilities: {{ {mappings} }} }}\n"
    );
    let picture = svg(&analyze(&text), |_| {});
    assert_eq!(
        shapes(&picture, &["data-terminal"]),
        "capabilities.vm.*: 30 capabilities | exposed\n"
    );
    assert!(picture.contains("c23&#10;… 6 more"));
}

#[test]
fn past_the_limit_the_arrows_for_values_are_counted() {
    let count = VALUE_ARROWS + 7;
    let outputs: String =
        (0..count).map(|n| format!("    o{n}: {{ value: {{ get_input: a }} }}\n")).collect();
    let text = format!(
        "{V1_3}topology_template:\n  inputs: {{ a: {{ type: string }} }}\n  outputs:\n{outputs}"
    );
    let mut options = toscope_core::ViewOptions::default();
    options.values = true;
    let mermaid = analyze(&text).diagram_with(&options).to_mermaid();
    assert_eq!(mermaid.matches("-.->").count(), VALUE_ARROWS);
    assert!(mermaid.contains("7 more arrows for values are not shown"));
}
