//! `toscope edit rename` across files.

use crate::sandbox::Sandbox;

const TYPES: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  my.Db: # port stays here
    derived_from: tosca.nodes.Root
    properties:
      port: { type: integer }
";

const SERVICE: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [../types.yaml]
topology_template:
  inputs:
    size: { type: integer, default: 1 }
  node_templates:
    db: { type: my.Db, properties: { port: { get_input: size } } }
";

const FILES: [&str; 3] = ["repo/types.yaml", "repo/a/service.yaml", "repo/b/service.yaml"];

fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    FILES.iter().zip([TYPES, SERVICE, SERVICE]).for_each(|(path, text)| sandbox.write(path, text));
    sandbox
}

fn texts(sandbox: &Sandbox) -> [String; 3] {
    FILES.map(|path| sandbox.read(path))
}

#[test]
fn a_file_is_renamed_in_with_its_imports() {
    let sandbox = repository();
    let refusal = sandbox.run("edit repo/a/service.yaml rename my.Db.port listen").exits(1).stderr;
    assert!(refusal.contains("types.yaml` too") && refusal.contains("--in-place"), "{refusal}");
    sandbox.run("edit repo/a/service.yaml --in-place rename my.Db.port listen").exits(0);
    let renamed = |text: &str| text.replace("port:", "listen:");
    assert_eq!(texts(&sandbox), [renamed(TYPES), renamed(SERVICE), SERVICE.into()]);
}

#[test]
fn a_folder_is_renamed_in_wherever_the_item_is_read() {
    let sandbox = repository();
    sandbox.run("edit repo --in-place rename property:my.Db:port listen").exits(0);
    sandbox.run("edit repo --in-place rename my.Db my.Store").exits(0);
    let renamed = |text: &str| text.replace("port:", "listen:").replace("my.Db", "my.Store");
    assert_eq!(texts(&sandbox), [TYPES, SERVICE, SERVICE].map(renamed));
    sandbox.run("validate repo").exits(0);
}

#[test]
fn no_file_changes_if_one_template_stands_in_the_way() {
    let sandbox = repository();
    let derived =
        "node_types: { Big: { derived_from: my.Db, properties: { listen: { type: string } } } }\n";
    sandbox.write(FILES[2], format!("{SERVICE}{derived}"));
    let before = texts(&sandbox);
    let refusal = sandbox.run("edit repo --in-place rename my.Db.port listen").exits(1).stderr;
    assert!(refusal.contains("b/service.yaml"), "{refusal}");
    let refusal = sandbox.run("edit repo --in-place rename size count").exits(1).stderr;
    assert!(refusal.contains("`size` means different items"), "{refusal}");
    assert_eq!(texts(&sandbox), before);
}

#[test]
fn a_library_is_not_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("vendor/types.yaml", TYPES);
    sandbox.write("own.yaml", SERVICE.replace("../types.yaml", "types.yaml"));
    let run = sandbox.run("edit own.yaml --import-path vendor --in-place rename port listen");
    assert!(run.exits(1).stderr.contains("library"));
    assert_eq!(sandbox.read("vendor/types.yaml"), TYPES);
}
