//! `toscope edit` on another tool's language.

use crate::sandbox::{Sandbox, service};

const BLUEPRINT: &str = "\
tosca_definitions_version: acme_blueprint_1
node_templates:
  vm:
    type: cloudify.nodes.Compute
    properties:
      ip: 10.0.0.1
  app:
    type: cloudify.nodes.Root
    relationships:
      - type: cloudify.relationships.contained_in
        target: vm
";

#[test]
fn the_structure_is_left_alone_and_a_value_can_be_set() {
    let sandbox = Sandbox::new();
    let part = BLUEPRINT.split_once('\n').unwrap().1;
    for (text, reason) in [(BLUEPRINT, "`acme_blueprint_1`"), (part, "no version")] {
        sandbox.write("a.yaml", text);
        for change in [
            "rename vm box",
            "remove vm",
            "add db Compute",
            "duplicate app",
            "connect app dependency vm",
            "disconnect app dependency vm",
            "move app vm",
        ] {
            let run = sandbox.run(&format!("edit a.yaml --in-place {change}")).exits(1);
            assert!(run.stderr.contains(reason), "{run:?}");
            assert_eq!(sandbox.read("a.yaml"), text);
        }
        let run = sandbox.run("edit a.yaml set vm ip 10.0.0.2").exits(0);
        assert_eq!(run.stdout, text.replace("10.0.0.1", "10.0.0.2"));
    }
}

#[test]
fn a_name_that_a_foreign_import_may_use_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("main.yaml", service(&["part.yaml"]));
    sandbox.write("part.yaml", BLUEPRINT);
    sandbox.run("edit main.yaml rename web site").exits(0);
    sandbox.write("part.yaml", BLUEPRINT.replace("target: vm", "target: web"));
    assert!(sandbox.run("edit main.yaml rename web site").exits(1).stderr.contains("`part.yaml`"));
}

#[test]
fn a_misspelt_version_is_no_other_language() {
    let text = service(&[]).replace("simple", "simpel");
    let run = Sandbox::new().pipe(&text, "edit - rename web site").exits(0);
    assert_eq!(run.stdout, text.replace("web:", "site:"));
}
