//! Runs the cases of `details.txt`: text, an edit of the inspector, and the exact text after it.
//!
//! A case is `=== title`, the sections of a topology, and then any number of edits, each a line
//! that starts with `>>>` and the topology that results. A line that starts with `!!!` is a
//! caution, or with no topology before it, a refusal. [`item`] and [`value_path`] give the notation.

use toscope_core::{Intent, ItemPath, NewValue};
use toscope_edit::Detail;

use crate::support::oracle::{analyze, carry_out};

const TYPES: &str = "\
data_types:
  Route:
    properties:
      path: { type: string }
      port: { type: integer, required: false }
node_types:
  App:
    derived_from: tosca.nodes.Root
    properties:
      port: { type: integer, required: false, constraints: [in_range: [1, 9999]] }
      tags: { type: list, required: false, entry_schema: { type: string } }
      zones: { type: list, default: [north, south], entry_schema: { type: string } }
      env: { type: map, required: false, entry_schema: { type: string } }
      codes: { type: map, required: false, key_schema: { type: integer } }
      routes: { type: list, required: false, entry_schema: { type: Route } }
    requirements:
      - db: { capability: tosca.capabilities.Node, relationship: Link, occurrences: [0, 9] }
relationship_types:
  Link:
    derived_from: tosca.relationships.DependsOn
    properties:
      tags: { type: list, required: false, entry_schema: { type: string } }
  Tunnel: { derived_from: Link }
policy_types:
  Scale:
    properties:
      most: { type: integer, required: false }
topology_template:
";

const TYPES_2_0: &str = "\
node_types:
  App:
    properties:
      port: { type: integer, validation: { $and: [$greater_than: [$value, 0], $less_than: [$value, 99]] } }
      tags: { type: list, required: false, entry_schema: string }
service_template:
";

#[test]
fn details() {
    let mut found = String::new();
    for case in include_str!("details.txt").split("=== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let (dialect, types) = match title.rsplit(" in ").next() {
            Some("2.0") => ("tosca_2_0", TYPES_2_0),
            Some("1.2") => ("tosca_simple_yaml_1_2", TYPES),
            _ => ("tosca_simple_yaml_1_3", TYPES),
        };
        let head = format!("tosca_definitions_version: {dialect}\n{types}");
        let mut parts = rest.split(">>> ");
        let mut topology = parts.next().unwrap().to_owned();
        found += &format!("=== {title}\n{topology}");
        for command in parts.filter_map(|part| part.lines().next()) {
            found += &format!(">>> {command}\n");
            match carry_out(&analyze(&format!("{head}{topology}")), &intent(command)) {
                Ok((text, edit)) => {
                    topology = text.strip_prefix(&head).unwrap().to_owned();
                    found += &topology;
                    found.extend(edit.caution.map(|caution| format!("!!! {caution}\n")));
                }
                Err(refusal) => found += &format!("!!! {}\n", refusal.message),
            }
        }
    }
    expect_test::expect_file!["details.txt"].assert_eq(&found);
}

#[test]
fn a_file_without_a_topology_gets_one() {
    let mut text = String::from("tosca_definitions_version: tosca_simple_yaml_1_3\nimports: []\n");
    for command in
        ["set file .metadata/author me", "set file .description $5", "create input.x map"]
    {
        text = carry_out(&analyze(&text), &intent(command)).unwrap().0;
    }
    assert_eq!(
        text,
        "tosca_definitions_version: tosca_simple_yaml_1_3\ndescription: $5\nmetadata:\n  author: me\n\
         imports: []\ntopology_template:\n  inputs:\n    x:\n      type: map\n"
    );
}

pub fn intent(command: &str) -> Intent {
    let words: Vec<_> = command.splitn(4, ' ').collect();
    let (item, last) = (item(words[1]), words[words.len() - 1].to_owned());
    let at = || value_path(&item, words[2]);
    Intent::Detail(match words[0] {
        "set" => Detail::Set { at: at(), value: NewValue::Yaml(last) },
        "enter" => Detail::Enter { at: at(), text: last },
        "join" => Detail::Join { item, name: last },
        "leave" => Detail::Leave { item, name: last },
        "unset" => Detail::Unset { at: at() },
        "up" | "down" => Detail::Move { at: at(), up: words[0] == "up" },
        "rename" => Detail::RenameKey { at: at(), to: last },
        "extract" => Detail::Extract { at: at(), input: last },
        "create" => Detail::Create { value: NewValue::Yaml(words[2..].join(" ")), item },
        "remove" => Detail::Remove { item },
        _ => Detail::AddArtifact { node: words[1].into(), file: words[2].into(), type_name: last },
    })
}

/// `file`, `node`, `node:requirement`, or a name after `group.`, `policy.`, `input.` or `output.`.
fn item(text: &str) -> ItemPath {
    match (text.split_once('.'), text.split_once(':')) {
        _ if text == "file" => ItemPath::entry_file(),
        (Some(("group", name)), _) => ItemPath::group(name),
        (Some(("policy", name)), _) => ItemPath::policy(name),
        (Some(("input", name)), _) => ItemPath::topology_input(name),
        (Some((_, name)), _) => ItemPath::topology_output(name),
        (_, Some((source, requirement))) => ItemPath::relationship(source, requirement, 0),
        _ => ItemPath::node(text),
    }
}

/// `property`, `.keyname`, `artifact@keyname`, `Interface.operation` or its inputs
/// `Interface.operation()`; then the steps into it, each after a slash.
fn value_path(item: &ItemPath, text: &str) -> ItemPath {
    let mut steps = text.split('/');
    let first = steps.next().unwrap();
    let member = match (first.split_once('.'), first.split_once('@')) {
        (Some(("", keyname)), _) => item.keyname(keyname),
        (Some((interface, operation)), _) => match operation.strip_suffix("()") {
            Some(name) => item.interface(interface).operation(name).keyname("inputs"),
            None => item.interface(interface).operation(operation).keyname("implementation"),
        },
        (_, Some((name, keyname))) => item.artifact(name).keyname(keyname),
        _ => item.property(first),
    };
    steps.fold(member, |path, step| match step.parse() {
        Ok(index @ ..100) => path.index(index),
        _ => path.key(step),
    })
}
