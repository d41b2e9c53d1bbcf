//! `--input` and `--inputs`.

use serde_json::json;

use crate::sandbox::Sandbox;

const SITE: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    cpus: { type: integer, default: 1, constraints: [ less_or_equal: 8 ] }
    release: { type: string }
  node_templates:
    vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: cpus }
  outputs:
    tag:
      value: { concat: [ v, { get_input: release } ] }
";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("site/main.yaml", SITE);
    sandbox
}

#[test]
fn values_flow_into_properties_and_outputs() {
    let graph = sandbox().run("graph site/main.yaml --input cpus=4 --input release=1.10");
    let graph = graph.exits(0).json();
    assert_eq!(graph["inputs"], json!({"cpus": 4, "release": "1.10"}));
    assert_eq!(graph["nodes"][0]["capabilities"]["host"]["properties"]["num_cpus"], 4);
    assert_eq!(graph["outputs"]["tag"], "v1.10");
}

#[test]
fn a_value_may_be_empty_or_hold_an_equals_sign() {
    for (value, tag) in [("", "v"), ("a=b", "va=b")] {
        let run = sandbox().run(&format!("graph site/main.yaml --input release={value}"));
        assert_eq!(run.exits(0).json()["outputs"]["tag"], tag);
    }
}

#[test]
fn the_last_option_wins_over_earlier_ones_and_over_the_file() {
    let sandbox = sandbox();
    sandbox.write("prod.json", r#"{"cpus": 2, "release": "7"}"#);
    let run = sandbox.run("graph site/main.yaml --input cpus=3 --input cpus=4 --inputs prod.json");
    assert_eq!(run.exits(0).json()["inputs"], json!({"cpus": 4, "release": "7"}));
}

#[test]
fn a_wrong_value_is_reported_where_it_was_given() {
    let sandbox = sandbox();
    sandbox.write("env/prod.yaml", "release: a\ncpus: many\n");
    let errors = |options| sandbox.check(&format!("site/main.yaml {options}")).exits(1).errors();
    assert_eq!(errors("--input cpus=9"), ["<input cpus> constraint-violated"]);
    assert_eq!(errors("--input cups=2"), ["<input cups> unknown-input"]);
    assert_eq!(errors("--inputs env/prod.yaml"), ["env/prod.yaml wrong-value-type"]);
    let run = sandbox.run("render site/main.yaml --input cpus=9").exits(1);
    assert!(run.stderr.contains("<input cpus>:1:1"), "{run:?}");
}

#[test]
fn an_edit_takes_values_and_writes_none_of_them() {
    let run = sandbox()
        .run("edit site/main.yaml set vm num_cpus 2 --capability host --input release=secret");
    assert_eq!(run.exits(0).stdout, SITE.replace("{ get_input: cpus }", "2"));
}

#[test]
fn a_malformed_option_or_a_missing_file_is_wrong_usage() {
    let stderr = |options| sandbox().run(&format!("graph shop.yaml {options}")).exits(2).stderr;
    assert!(stderr("--input cpus").contains("expected NAME=VALUE"));
    assert!(stderr("--input =4").contains("expected NAME=VALUE"));
    assert!(stderr("--inputs gone.yaml").contains("cannot read `gone.yaml`"));
}

#[test]
fn a_secret_that_is_given_is_never_reported() {
    let sandbox = sandbox();
    let input = "  inputs:\n    password: { type: string, constraints: [ min_length: 12 ] }\n";
    sandbox.write("site/main.yaml", SITE.replace("  inputs:\n", input));
    sandbox.write("values.json", r#"{"cpus": 9, "password": "hunter2"}"#);
    for given in ["--input password=hunter2", "--input pasword=hunter2", "--inputs values.json"] {
        for format in ["text", "json", "sarif", "github"] {
            let command = format!("validate site/main.yaml --format {format} {given}");
            let outcome = sandbox.run(&command).exits(1);
            let said = outcome.stdout + &outcome.stderr;
            assert!(said.contains("password") && !said.contains("hunter2"), "{said}");
        }
    }
}

#[test]
fn a_given_count_is_held_to_its_bounds_and_a_secret_one_is_not_quoted() {
    let sandbox = Sandbox::new();
    let template = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs: { NAME: { type: integer } }
  node_templates:
    edge: { type: Compute, occurrences: [1, 3], instance_count: { get_input: NAME } }
    pool:
      type: Compute
      capabilities:
        scalable:
          properties: { min_instances: 1, max_instances: 3, default_instances: { get_input: NAME } }
";
    for (name, is_quoted) in [("sites", true), ("token", false)] {
        sandbox.write("counts.yaml", template.replace("NAME", name));
        sandbox.check(&format!("counts.yaml --input {name}=3")).exits(0);
        for (value, errors) in [("4711", 2), ("-4711", 1)] {
            let run = sandbox.check(&format!("counts.yaml --input {name}={value}")).exits(1);
            assert_eq!(run.errors().len(), errors, "{}", run.stdout);
            assert_eq!(run.stdout.contains("4711"), is_quoted, "{}", run.stdout);
        }
    }
}
