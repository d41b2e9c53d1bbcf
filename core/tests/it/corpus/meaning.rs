//! Values, edges and substitutes that the text of public examples implies.

use serde_json::json;
use toscope_core::ItemPath;

use crate::support::cases::{Corpus, errors, shared};

fn corpus() -> Corpus {
    Corpus::new(shared().join("corpus"))
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn inputs_flow_through_the_templates_of_2014() {
    let corpus = corpus();
    let inputs = [
        ("cpus", "2"),
        ("db_name", "blog"),
        ("db_user", "ann"),
        ("db_pwd", "1234"),
        ("db_port", "3306"),
    ];
    let analysis = corpus.analyze_with(
        "pytosca/pytosca/tests/data/tosca_single_instance_wordpress.yaml",
        &inputs,
        None,
    );
    let graph = analysis.graph();
    assert!(errors(&analysis).is_empty());
    assert_eq!(
        graph["nodes"][1]["properties"],
        json!({"db_name": "blog", "db_user": "ann", "db_password": "1234"})
    );
    assert_eq!(graph["nodes"][1]["capabilities"]["database_endpoint"]["properties"]["port"], 3306);
    assert_eq!(graph["nodes"][4]["properties"]["num_cpus"], json!(2));
    // The template gives its server no address.
    assert_eq!(graph["outputs"]["website_url"], json!({"get_property": ["server", "ip_address"]}));
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn functions_give_their_values() {
    let mut corpus = corpus();
    let graph = corpus.analyze("puccini/examples/1.3/functions.yaml").graph();
    let addresses =
        |node: usize, port: &str| graph["nodes"][node]["properties"][port]["addresses"].clone();
    assert_eq!(
        addresses(0, "user_port"),
        json!(["localhost", "10.0.0.2", "192.168.1.1", "127.0.0.1", "::1"])
    );
    assert_eq!(addresses(1, "user_port"), json!(["ports1", "ports2"]));
    assert_eq!(addresses(1, "management_port"), json!(["::1", "192.168.1.2", "192.168.1.3"]));
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn requirements_find_their_capabilities() {
    let mut corpus = corpus();
    let graph = corpus.analyze("puccini/examples/1.3/requirements-and-capabilities.yaml").graph();
    let edges = graph["edges"].as_array().unwrap();
    assert!(edges.iter().all(|edge| edge["target"] == "main_panel"));
    let ends = edges[..4]
        .iter()
        .map(|edge| [&edge["capability"], &edge["resolution"]].map(|it| it.as_str().unwrap()));
    let expected = [
        ["main", "explicit"],
        ["main", "matched"],
        ["emergency", "explicit"],
        ["emergency", "matched"],
    ];
    assert_eq!(ends.collect::<Vec<_>>(), expected);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn an_abstract_node_finds_its_substitute() {
    let corpus = corpus();
    let folder = "puccini/examples/1.3";
    let analysis = corpus.analyze_with(
        &format!("{folder}/substitution-mapping-client.yaml"),
        &[],
        Some(folder),
    );
    let found = toscope_ide::form(analysis.as_ref(), &ItemPath::node("loadbalancer"))
        .unwrap()
        .substitutes
        .unwrap();
    assert_eq!(
        (found.candidates, found.near_misses),
        (vec![format!("{folder}/substitution-mapping.yaml")], vec![])
    );
}
