//! `toscope graph`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn it_prints_nodes_and_edges() {
    let run = Sandbox::new().run("graph shop.yaml").exits(0);
    let graph = run.json();
    let nodes = graph["nodes"].as_array().unwrap().iter();
    let nodes: Vec<_> = nodes.map(|node| json!([node["name"], node["host"]])).collect();
    assert_eq!(
        json!(nodes),
        json!([["vm", null], ["postgres", "vm"], ["data", null], ["logs", null]])
    );
    assert_eq!(graph["edges"][1]["properties"]["location"], "/logs");
    assert_eq!(run.stderr, "");
}

#[test]
fn with_errors_it_prints_what_it_can_and_says_why_it_failed() {
    let run = Sandbox::new().run("graph typo.yaml --format json").exits(1);
    assert_eq!(run.json()["nodes"][1]["name"], "postgres");
    assert!(run.stderr.starts_with("error[unknown-property]"), "{run:?}");
}

#[test]
fn yaml_says_the_same_as_json() {
    let sandbox = Sandbox::new();
    let yaml = sandbox.run("graph shop.yaml --format yaml").exits(0).stdout;
    assert!(yaml.starts_with("dialect: tosca_simple_yaml_1_3\n"), "{yaml}");
    let read: serde_json::Value = serde_yaml::from_str(&yaml).unwrap();
    assert_eq!(read, sandbox.run("graph shop.yaml").json());
}

#[test]
fn it_speaks_dot_and_mermaid() {
    let sandbox = Sandbox::new();
    for (format, start) in [("dot", "digraph "), ("mermaid", "flowchart TB")] {
        let text = sandbox.run(&format!("graph shop.yaml --format {format}")).exits(0).stdout;
        assert!(text.starts_with(start) && text.contains("postgres"), "{text}");
    }
}
