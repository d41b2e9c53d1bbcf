//! The same meaning in two dialects, and the forms that only one has.

use expect_test::expect;

use super::sides::{diff, each_edit, edited, listing};

const OLDER: &str = "
tosca_definitions_version: tosca_simple_yaml_1_2
data_types:
  Name: { derived_from: string, constraints: [pattern: '[a-z]+', min_length: 2] }
  Pair: { derived_from: tosca.datatypes.Root, properties: { left: { type: Name } } }
node_types:
  App:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      cache: { type: scalar-unit.size, default: 1 gb, constraints: [in_range: [1 MB, 2 GB]] }
      price: { type: string, default: $5 }
      cpus: { type: integer }
    requirements:
      - peer: { capability: tosca.capabilities.Node, occurrences: [0, 2] }
topology_template:
  node_templates:
    vm: { type: tosca.nodes.Compute, capabilities: { host: { properties: { num_cpus: 2 } } } }
    app:
      type: App
      properties: { cpus: { get_property: [SELF, host, num_cpus] } }
      requirements:
        - host: vm
        - peer: { node_filter: { properties: [cpus: { greater_than: 9 }] } }
      interfaces: { Standard: { create: run.sh } }
";

const NEWER: &str = "
tosca_definitions_version: tosca_2_0
imports: [profile: org.oasis-open.tosca.simple:2.0]
data_types:
  Name:
    derived_from: string
    validation: { $and: [$matches: [$value, '^(?:[a-z]+)$'], $greater_or_equal: [$length: [$value], 2]] }
  Pair: { properties: { left: { type: Name } } }
node_types:
  App:
    derived_from: SoftwareComponent
    properties:
      cache: { type: Size, default: 1000 MB, validation: { $in_range: [$value, [1 MB, 2 GB]] } }
      price: { type: string, default: $$5 }
      cpus: { type: integer }
    requirements:
      - peer: { capability: Node, count_range: [0, 2] }
service_template:
  node_templates:
    vm: { type: Compute, capabilities: { host: { properties: { num_cpus: 2 } } } }
    app:
      type: App
      properties: { cpus: { $get_property: [SELF, RELATIONSHIP, host, CAPABILITY, num_cpus] } }
      requirements:
        - host: vm
        - peer: { node_filter: { $greater_than: [$get_property: [SELF, TARGET, cpus], 9] } }
      interfaces: { Standard: { operations: { create: run.sh } } }
";

#[test]
fn an_upgrade_changes_only_the_version() {
    let paths = |new: &str| -> Vec<_> {
        diff(OLDER, new).changes.iter().map(|it| it.path.join(".")).collect()
    };
    assert_eq!(paths(NEWER), ["tosca_definitions_version"]);
    let wrong = [
        ("^(?:[a-z]+)$", "[a-z]+"),
        ("host, CAPABILITY, num_cpus", "host, TARGET, num_cpus"),
        (", count_range: [0, 2]", ""),
        ("$$5", "$$$5"),
    ];
    for edit in wrong {
        assert_eq!(paths(&edited(NEWER, &[edit])).len(), 2, "{edit:?}");
    }
}

#[test]
fn functions_and_clauses_of_2_0_are_compared() {
    let text = "
tosca_definitions_version: tosca_2_0
functions:
  twice: { signatures: [{ arguments: [integer], result: integer }] }
data_types:
  Odd: { derived_from: integer, validation: { $or: [$equal: [$value, 1], $equal: [{ $twice: [$value] }, 6]] } }
  Length: { derived_from: scalar, units: { m: 1, km: 1000 } }
";
    let edits = [
        ("twice", "double"),
        ("result: integer", "result: float"),
        ("$or: [", "$or: [$equal: [$value, 5], "),
        ("}, 6]", "}, 10]"),
        (", km: 1000", ""),
    ];
    each_edit(
        text,
        &edits,
        expect![[r#"
            renamed function `twice` to `double` BREAKS: what uses the old name of the function no longer finds it
            changed the type of `result` of item 1 of `signatures` of function `twice` from `integer` to `float` BREAKS: calls may no longer fit its signature
            added `{ $equal: [$value, 5] }` to `constraints` of data type `Odd`
            changed `constraints` of data type `Odd` from `{ $or: [{ $equal: [$value, 1] }, { $equal: [{ $twice: [$value] }, 6] }] }` to `{ $or: [{ $equal: [$value, 1] }, { $equal: [{ $twice: [$value] }, 10] }] }` BREAKS: it cannot be told whether the new constraint accepts all that the old one did
            removed entry `km` of `units` of data type `Length`: `1000` BREAKS: values in that unit no longer mean the same
        "#]],
    );
}

#[test]
fn a_blueprint_is_compared() {
    let text = "
tosca_definitions_version: cloudify_dsl_1_3
imports: [cloudify/types/types.yaml]
inputs:
  port: { type: integer, default: 80 }
node_templates:
  vm: { type: cloudify.nodes.Compute }
  web:
    type: cloudify.nodes.WebServer
    properties: { port: { get_input: port } }
    relationships:
      - { type: cloudify.relationships.contained_in, target: vm }
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { implementation: run.sh, max_retries: 3 }
capabilities:
  address: { value: { get_attribute: [vm, ip] } }
";
    let edits = [
        ("vm", "server"),
        ("default: 80", "default: 81"),
        ("contained_in", "depends_on"),
        ("max_retries: 3", "max_retries: 4"),
        ("address", "host"),
    ];
    each_edit(
        text,
        &edits,
        expect![[r#"
            renamed node template `vm` to `server`
            changed the default of input `port` from `80` to `81` (reaches web)
            changed `relationship` of relationship `depends_on` of node template `web` from `cloudify.relationships.contained_in` to `cloudify.relationships.depends_on`
            changed `max_retries` of operation `create` of interface `cloudify.interfaces.lifecycle` of node template `web` from `3` to `4`
            renamed output `address` to `host` BREAKS: what uses the old name of the output no longer finds it
        "#]],
    );
}

#[test]
fn the_forms_of_alien4cloud_are_those_of_the_standard() {
    let text = "
tosca_definitions_version: alien_dsl_2_0_0
topology_template:
  node_templates:
    vm: { type: tosca.nodes.Compute }
    db:
      type: tosca.nodes.DBMS
      properties: { port: '5432' }
      requirements:
        - hostedOnVm: { type_requirement: host, node: vm, relationship: tosca.relationships.HostedOn }
";
    let label = "hostedOnVm: { type_requirement: host, node: vm, relationship: tosca.relationships.HostedOn }";
    let standard = edited(text, &[(label, "host: vm"), ("'5432'", "5432")]);
    assert_eq!(listing(&diff(text, &standard)), "");
}
