//! The graph of a Cloudify blueprint, and the values in it.

use serde_json::{Value, json};
use toscope_core::Workspace;

fn graph(text: &str) -> Value {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", format!("tosca_definitions_version: cloudify_dsl_1_5\n{text}"));
    workspace.analyze("a.yaml").graph()
}

#[test]
fn relationships_are_edges_and_those_that_contain_host() {
    let graph = graph(
        "
relationships:
  inside: { derived_from: cloudify.relationships.contained_in }
  not_contained_in: {}
node_templates:
  machine: { type: Box }
  a: { type: Box, relationships: [{ type: inside, target: machine }] }
  b: { type: Box, relationships: [{ type: cloud.port_contained_in_net, target: a }] }
  c: { type: Box, relationships: [{ type: not_contained_in, target: b }] }",
    );
    let column = |rows: &str, key: &str| -> Value {
        graph[rows].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
    };
    assert_eq!(column("nodes", "host"), json!([null, "machine", "a", null]));
    assert_eq!(column("edges", "target"), json!(["machine", "a", "b"]));
    assert_eq!(graph["edges"][1]["relationship"], "cloud.port_contained_in_net");
    assert_eq!(graph["order"], json!([["machine"], ["a"], ["b"], ["c"]]));
}

#[test]
fn what_can_be_known_is_evaluated() {
    let graph = graph(
        "
inputs: { name: { default: Web.Shop } }
data_types:
  Disk: { properties: { size: { default: 1 }, kind: { default: ssd } } }
node_types:
  Box: { properties: { disk: { type: Disk, default: { size: 2 } } } }
node_templates:
  box: { type: Box, properties: { disk: { kind: hdd } } }
outputs:
  size: { value: { get_property: [box, disk, size] } }
  text: { value: { concat: [{ string_lower: { get_input: name } }, ':', 80, true] } }
  last: { value: { string_upper: { string_split: [{ get_input: name }, ., -1] } } }
  place: { value: { string_find: [größe, e] } }
  once: { value: { string_replace: [a-b-c, '-', +, 1] } }
  both: { value: { merge: [{ a: 1, b: 1 }, { b: 2 }] } }",
    );
    let expected = json!({
        "size": 2, "text": "web.shop:80True", "last": "SHOP", "place": 4, "once": "a+b-c",
        "both": { "a": 1, "b": 2 },
    });
    assert_eq!(graph["outputs"], expected);
}
