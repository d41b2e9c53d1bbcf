//! Runs the cases of `examples.txt`. `UPDATE_EXPECT=1` rewrites their results.
//!
//! A case is `=== title`, a text, and then any number of commands, each a line that starts with
//! `>>>` and the text that results. A text that starts indented is the inside of a topology. Lines
//! that start with `!!!` are a caution, or with no text before them, a refusal.

use toscope_core::{Answer, Connection, Intent, ItemPath, NewNode, NewValue, Structure};

use crate::support::oracle::{analyze, carry_out};

const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n";

#[test]
fn examples() {
    expect_test::expect_file!["examples.txt"]
        .assert_eq(&results(include_str!("examples.txt"), intent));
}

pub(super) fn results(cases: &str, intent: fn(&str) -> Intent) -> String {
    let mut results = String::new();
    for case in cases.split("=== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let mut parts = rest.split(">>> ");
        let first = parts.next().unwrap();
        let head = if first.starts_with(' ') { HEAD } else { "" };
        let mut text = format!("{head}{first}");
        results += &format!("=== {title}\n{first}");
        for command in parts.filter_map(|part| part.lines().next()) {
            results += &format!(">>> {command}\n");
            let said = match carry_out(&analyze(&text), &intent(command)) {
                Ok((new, edit)) => {
                    text = new;
                    results += text.strip_prefix(head).unwrap_or(&text);
                    edit.caution.unwrap_or_default()
                }
                Err(refusal) => {
                    format!("{}\n{}", refusal.message, refusal.hint.unwrap_or_default())
                }
            };
            results.extend(said.lines().map(|line| format!("!!! {line}\n")));
        }
    }
    results
}

#[test]
fn line_ends_a_byte_order_mark_and_an_unfinished_last_line_are_kept() {
    let plain = format!(
        "\u{feff}{HEAD}  node_templates:\n    a:\n      type: Compute\n\n    b:\n      type: Compute"
    );
    let first = plain.replace('\n', "\r\n");
    let mut text = first.clone();
    for command in ["add c WebServer @a", "duplicate c d", "connect b dependency d"] {
        text = carry_out(&analyze(&text), &intent(command)).unwrap().0;
    }
    assert!(
        !text.replace("\r\n", "").contains(['\r', '\n']) && text.ends_with("- host: a"),
        "{text:?}"
    );
    assert_eq!(carry_out(&analyze(&text), &intent("remove c d")).unwrap().0, first);
}

#[test]
fn many_nodes_and_all_that_names_them_go_in_one_edit() {
    let nodes = |count: usize, needs: &str| {
        let hosted = |n| format!("\n    n{n}:\n      type: SoftwareComponent\n{needs}");
        (0..count).map(hosted).collect::<String>()
    };
    let start = format!("{HEAD}  node_templates:\n    first:\n      type: Compute\n");
    let hosted = nodes(200, "      requirements:\n        - host: vm\n        - dependency: vm\n");
    let text = format!("{start}\n    vm:\n      type: Compute\n{hosted}");
    let names: Vec<_> = (100..200).map(|n| format!("n{n}")).collect();
    let command = format!("remove vm {}", names.join(" "));
    assert_eq!(carry_out(&analyze(&text), &intent(&command)).unwrap().0, start + &nodes(100, ""));
}

/// After its arguments, a command may have `@host` or `@capability`, and `property=value`.
pub(super) fn intent(command: &str) -> Intent {
    let (options, words): (Vec<_>, Vec<_>) =
        command.split(' ').partition(|word| word.contains(['@', '=']));
    let at = options.iter().find_map(|word| word.strip_prefix('@')).map(String::from);
    let answers = options.iter().filter_map(|word| word.split_once('=')).map(|(name, value)| {
        let (capability, name) = name.split_once('/').map_or((None, name), |it| (Some(it.0), it.1));
        Answer::new(capability.map(Into::into), name, NewValue::Yaml(value.into()))
    });
    Intent::Structure(match words[..] {
        ["add", name, ty] => {
            let mut node = NewNode::new(name, ty);
            (node.host, node.answers) = (at, answers.collect());
            Structure::Add(node)
        }
        ["connect", source, requirement, target] => {
            let mut new = Connection::new(source, requirement, target);
            (new.capability, new.answers) = (at, answers.collect());
            Structure::Connect(new)
        }
        ["disconnect", source, requirement, target] => {
            let [source, requirement, target] = [source, requirement, target].map(String::from);
            Structure::Disconnect { source, requirement, target }
        }
        ["retarget", source, requirement, target] => {
            let [source, requirement, target] = [source, requirement, target].map(String::from);
            let relationship = ItemPath::relationship(&source, &requirement, 0);
            Structure::Retarget { relationship, target }
        }
        ["duplicate", node, name] => Structure::Duplicate { node: node.into(), name: name.into() },
        ["duplicate", ref pairs @ ..] => Structure::DuplicateAll {
            nodes: pairs.chunks(2).map(|pair| (pair[0].into(), pair[1].into())).collect(),
        },
        ["move", node] => Structure::Move { node: node.into(), host: at },
        ["move", ref nodes @ ..] => {
            Structure::MoveAll { nodes: nodes.iter().map(|it| it.to_string()).collect(), host: at }
        }
        ["remove", ref nodes @ ..] => {
            Structure::Remove { nodes: nodes.iter().map(|it| it.to_string()).collect() }
        }
        _ => panic!("no such command: {command}"),
    })
}
