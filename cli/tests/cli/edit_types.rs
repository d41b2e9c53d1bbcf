//! `toscope edit` on types.

use crate::sandbox::Sandbox;

const LIBRARY: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3

node_types:
  Broker:
    derived_from: SoftwareComponent
    properties:
      port:
        type: integer
        constraints:
          - in_range: [1, 99]
";

#[test]
fn a_type_is_built_and_taken_apart_by_paths() {
    let sandbox = Sandbox::new();
    let edit = |text: &str, change: &str| sandbox.pipe(text, &format!("edit - {change}"));
    let changes = [
        "add-type node Broker SoftwareComponent",
        "set type:Broker properties.port integer",
        "set type:Broker properties.port.constraints.in_range 1,99",
    ];
    let start = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
    let built = changes.iter().fold(start.to_owned(), |text, it| edit(&text, it).exits(0).stdout);
    assert_eq!(built, LIBRARY);
    assert_eq!(edit(LIBRARY, "remove type:Broker").exits(0).stdout, start);

    let run = edit(LIBRARY, "set type:Broker properties.port.default 100").exits(0);
    assert!(run.stdout.contains("default: 100") && run.stderr.contains("error["), "{run:?}");
    let run = edit(LIBRARY, "unset type:Brokre properties.port").exits(1);
    assert!(run.stderr.contains("did you mean `Broker`?"), "{run:?}");
}

#[test]
fn a_type_is_extracted_and_its_removal_names_who_uses_it() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("edit shop.yaml extract-type logs Logs").exits(0);
    assert!(run.stdout.contains("default: 1 GB"), "{run:?}");
    let run = sandbox.pipe(&run.stdout, "edit - remove type:Logs").exits(0);
    assert!(run.stderr.contains("`Logs` is still used by `logs`"), "{run:?}");
}
