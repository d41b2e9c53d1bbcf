//! Runs the cases of `examples.txt`.
//!
//! A case is `=== title`, the sections of a topology, and then any number of intents, each a
//! line that starts with `>>>` and the topology that results. `node/capability` and
//! `node:requirement@target` name the other owners. A line that starts with `!!!` is a caution,
//! or with no topology before it, a refusal.

use toscope_core::{Intent, ItemPath, NewValue};

use crate::support::oracle::{analyze, carry_out};

const TYPES: &str = "\
data_types:
  Word: { derived_from: string }
node_types:
  App:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      name: { type: string, required: false }
      word: { type: Word, required: false }
      port: { type: integer, required: false }
    requirements:
      - db: { capability: tosca.capabilities.Node, relationship: Link }
relationship_types:
  Link:
    derived_from: tosca.relationships.DependsOn
    properties:
      delay: { type: integer, required: false }
      label: { type: string, required: false }
topology_template:
";

#[test]
fn examples() {
    let mut failures = String::new();
    for case in include_str!("examples.txt").split("=== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let dialect =
            if title.contains("Alien4Cloud") { "alien_dsl_2_0_0" } else { "tosca_simple_yaml_1_3" };
        let head = format!("tosca_definitions_version: {dialect}\n{TYPES}");
        let mut parts = rest.split(">>> ");
        let mut topology = parts.next().unwrap();
        for part in parts {
            let (command, expected) = part.split_once('\n').unwrap();
            let found = match carry_out(&analyze(&format!("{head}{topology}")), &intent(command)) {
                Ok((text, edit)) => {
                    let caution = edit.caution.map(|caution| format!("!!! {caution}\n"));
                    text.strip_prefix(&head).unwrap().to_owned() + &caution.unwrap_or_default()
                }
                Err(refusal) => format!("!!! {}; {}\n", refusal.message, refusal.hint.unwrap()),
            };
            if found != expected {
                failures += &format!("=== {title}\n{topology}>>> {command}\n{found}\n");
            }
            topology =
                expected.split("!!! ").next().filter(|it| !it.is_empty()).unwrap_or(topology);
        }
    }
    assert!(failures.is_empty(), "these came out otherwise:\n{failures}");
}

#[test]
fn what_is_typed_for_a_string_is_that_text_unless_it_is_more() {
    let nodes = "  node_templates:\n    a: { type: App, properties: { word: x } }\n";
    let text = format!("tosca_definitions_version: tosca_simple_yaml_1_3\n{TYPES}{nodes}");
    let analysis = analyze(&text);
    for (typed, written) in [
        ("8080", r#""8080""#),
        ("1.10", r#""1.10""#),
        ("null", r#""null""#),
        ("", r#""""#),
        ("a # b", r#""a # b""#),
        ("#fff", r##""#fff""##),
        ("*.example.org", r#""*.example.org""#),
        ("&x y", r#""&x y""#),
        ("!secret", r#""!secret""#),
        ("[a] b", r#""[a] b""#),
        ("a: b: c", r#""a: b: c""#),
        ("'a' # b", r#""'a' # b""#),
        ("-", r#""-""#),
        ("one\ntwo", r#""one\ntwo""#),
        ("'quoted'", "quoted"),
        ("{get_input: x}", "{ get_input: x }"),
        ("concat: [a, b]", "{ concat: [a, b] }"),
    ] {
        let edit = analysis.edit(&intent(&format!("set a word {typed}"))).unwrap();
        assert_eq!(edit.patches[0].text, written, "{typed}");
    }
}

#[test]
fn other_text_is_not_edited() {
    for text in ["", "Dear reader,", "apiVersion: v1\nkind: Pod\n"] {
        let refusal = analyze(text).edit(&intent("set a port 1")).unwrap_err();
        assert_eq!(refusal.message, "the text is not a TOSCA service template");
    }
}

fn intent(command: &str) -> Intent {
    let words: Vec<_> = command.splitn(4, ' ').collect();
    let owner = match (words[1].split_once('/'), words[1].split_once(':')) {
        (Some((node, capability)), _) => ItemPath::node(node).capability(capability),
        (_, Some((node, rest))) => match rest.split_once('@') {
            Some((name, target)) => ItemPath::node(node).requirement(name).assignment_to(target),
            None => ItemPath::node(node).requirement(rest),
        },
        _ => ItemPath::node(words[1]),
    };
    let property = words[2].into();
    match words[0] {
        "set" => Intent::SetProperty { owner, property, value: NewValue::Yaml(words[3].into()) },
        _ => Intent::UnsetProperty { owner, property },
    }
}
