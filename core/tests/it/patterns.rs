//! Patterns and schemas at real sizes, and without their engine.

use std::fmt::Write;

use toscope_core::{Diagnostic, Rule, Severity};
use toscope_engines::{Answer, Trouble};
use toscope_model::encoding::decode;
use toscope_model::workspace::Workspace;

fn problems(mut workspace: Workspace, types: &str, inputs: &str) -> Vec<Diagnostic> {
    let version = "tosca_definitions_version: tosca_simple_yaml_1_3";
    let text = format!("{version}\ndata_types:\n{types}\ntopology_template:\n  inputs:\n{inputs}");
    workspace.set_file("service.yaml", text);
    let analysis = toscope_check::analyze(&mut workspace, "service.yaml");
    analysis.diagnostics().iter().filter(|it| it.severity == Severity::Error).cloned().collect()
}

fn string_type(name: &str, constraint: &str) -> String {
    format!("  {name}: {{ derived_from: string, constraints: [{constraint}] }}\n")
}

#[test]
fn the_one_wrong_value_is_found_after_many_right_ones() {
    let mut types = string_type("Key", "pattern: '^ssh-rsa [A-Za-z0-9+/]{372,1400}={0,2}( .*)?$'");
    types += &string_type("Certificate", "pattern: '[A-Za-z0-9+/]+={0,2}'");
    let mut inputs =
        format!("    c: {{ type: Certificate, default: {} }}\n", "MIIF".repeat(250_000));
    for n in 0..300 {
        types += &string_type(&format!("T{n}"), &format!("pattern: '(?!-)[a-z-]{{1,63}}{n}'"));
        writeln!(inputs, "    t{n}: {{ type: T{n}, default: a{n} }}").unwrap();
    }
    for n in 0..2_000 {
        let key = format!("ssh-rsa {}{n}", "AAAB3Nz+".repeat(90));
        writeln!(inputs, "    k{n}: {{ type: Key, default: {key} }}").unwrap();
    }
    inputs += "    last: { type: Key, default: ssh-rsa short }\n";
    let [only] = &problems(Workspace::new(), &types, &inputs)[..] else { panic!("not one error") };
    assert_eq!(only.rule, Rule::ConstraintViolated);
    assert!(only.message.contains("`last`"), "{}", only.message);
}

#[test]
fn a_host_without_the_engine_gives_no_clean_verdict() {
    let workspace = Workspace::with_libraries(
        decode,
        |_| Answer { verdict: Err(Trouble::NotLoaded), steps: 0 },
        |_| None,
    );
    let types = string_type("A", "pattern: a") + &string_type("B", "pattern: b, schema: '{}'");
    let problems = problems(workspace, &types, "    a: { type: A, default: a }\n");
    assert_eq!(
        problems.iter().map(|it| it.message.as_str()).collect::<Vec<_>>(),
        [
            "no pattern is checked, since the code for that could not be loaded",
            "no schema is checked, since the code for that could not be loaded",
        ]
    );
}
