//! `--topology`, for each command and each form of a package.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::archives::{META, zipped};
use crate::sandbox::Sandbox;

const MAIN: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [ small.yaml, large.yaml ]
node_types:
  acme.Vnf:
    derived_from: tosca.nodes.Root
    properties: { flavour_id: { type: string, required: false } }
topology_template:
  node_templates:
    vnf: { type: acme.Vnf }
";

fn flavour(id: &str) -> String {
    format!(
        "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  substitution_mappings: {{ node_type: acme.Vnf, properties: {{ flavour_id: {id} }} }}
  node_templates:
    vnf: {{ type: acme.Vnf }}
    {id}_db: {{ type: DBMS, properties: {{ port: 1 }} }}
"
    )
}

/// As `vnf.csar`, and unpacked in `vnf`.
fn sandbox() -> Sandbox {
    let (small, large) = (flavour("small"), flavour("large"));
    let digest: String = Sha256::digest(&large).iter().map(|it| format!("{it:02x}")).collect();
    let manifest = format!("Source: defs/large.yaml\nAlgorithm: SHA-256\nHash: {digest}\n");
    let files = [
        META,
        ("defs/main.yaml", MAIN),
        ("defs/small.yaml", &small),
        ("defs/large.yaml", &large),
        ("main.mf", &manifest),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("vnf.csar", zipped(&files));
    files.iter().for_each(|(name, text)| sandbox.write(&format!("vnf/{name}"), text));
    sandbox
}

#[test]
fn graph_lists_the_topologies_and_describes_any() {
    let sandbox = sandbox();
    for (path, folder) in [("vnf.csar", "defs/"), ("vnf", "defs/"), ("vnf/defs/main.yaml", "")] {
        let graph = sandbox.run(&format!("graph {path}")).exits(0).json();
        assert_eq!(graph["nodes"].as_array().unwrap().len(), 1);
        let file = |name| format!("{folder}{name}.yaml");
        let listed = json!([
            { "name": file("main"), "file": file("main") },
            { "name": "small", "file": file("small") },
            { "name": "large", "file": file("large") },
        ]);
        assert_eq!(graph["topologies"], listed);
        for name in ["large".into(), file("large")] {
            let graph = sandbox.run(&format!("graph {path} --topology {name}")).exits(0).json();
            assert_eq!(graph["nodes"][1]["name"], "large_db");
        }
    }
}

#[test]
fn render_draws_the_first_flavour_or_the_one_that_is_named() {
    let sandbox = sandbox();
    let drawn = |options: &str| {
        let svg = sandbox.run(&format!("render vnf.csar {options}")).exits(0).stdout;
        ["small_db", "large_db"].map(|it| svg.contains(&format!("data-node=\"{it}\"")))
    };
    assert_eq!([drawn("--theme dark"), drawn("--topology large")], [[true, false], [false, true]]);
    assert_eq!(drawn("--focus large_db"), [false, true]);
}

#[test]
fn a_wrong_name_is_wrong_usage() {
    let sandbox = sandbox();
    for command in ["graph vnf.csar", "render vnf", "edit vnf.csar remove vnf"] {
        let run = sandbox.run(&format!("{command} --topology huge")).exits(2);
        let message =
            "there is no topology `huge`; the choices are `defs/main.yaml`, `small`, `large`";
        assert!(run.stderr.contains(message) && run.stdout.is_empty(), "{run:?}");
    }
}

#[test]
fn edit_changes_that_file_and_its_digest_alone() {
    for path in ["vnf.csar", "vnf", "vnf/defs/main.yaml"] {
        let sandbox = sandbox();
        let refused = sandbox.run(&format!("edit {path} set large_db port 2")).exits(1);
        assert!(refused.stderr.contains("give `--topology` with `large`"), "{refused:?}");
        for change in ["set large_db port 2", "rename vnf own"] {
            sandbox.run(&format!("edit {path} --topology large --in-place {change}")).exits(0);
        }
        let package = path.split('/').next().unwrap();
        let large = sandbox.run(&format!("graph {package} --topology large")).exits(0).json();
        assert_eq!(
            [&large["nodes"][0]["name"], &large["nodes"][1]["properties"]["port"]],
            [&json!("own"), &json!(2)]
        );
        assert_eq!(sandbox.run(&format!("graph {package}")).json()["nodes"][0]["name"], "vnf");
        assert_eq!(sandbox.read(&format!("vnf/{}", META.0)), META.1);
        assert_eq!(sandbox.read("vnf/defs/main.yaml"), MAIN);
    }
}
