//! A made-up dialect that is nothing but a row, a table of keynames and a profile.

use toscope_base::TypeKind;
use toscope_check::{Analysis, analyze};
use toscope_model::workspace::Workspace;
use toscope_syntax::dialect::{self, Dialect, Extension, ProfileFile};
use toscope_syntax::keynames::V2Status::Absent;
use toscope_syntax::keynames::shapes::{PROPERTY_VALUES, name};
use toscope_syntax::keynames::{ALWAYS, DefinitionKind, NameKind, add, remove, row};

static ACME: Dialect = Dialect {
    names: &["acme_dsl_1"],
    title: "Acme DSL",
    extensions: &[&EXTENSION],
    profile: &[ProfileFile {
        path: "acme.yaml",
        text: "node_types:\n  acme.Anvil:\n    properties:\n      weight: { type: integer }\n",
    }],
    bare_topology: true,
    ..dialect::V1_3
};

static EXTENSION: Extension = Extension {
    keynames: &[
        add(
            &[DefinitionKind::Node],
            &[
                row("zone", ALWAYS, Absent, name(NameKind::Among(&["east", "west"])), ZONE),
                row("settings", ALWAYS, Absent, PROPERTY_VALUES, "Its values.")
                    .read_as("properties"),
            ],
        ),
        remove(&[DefinitionKind::Node], &["copy"]),
    ],
    tolerates: &[],
    hint_elsewhere: "only Acme has it",
};

const ZONE: &str = "Where the node is placed.";

/// The analysis of a file whose one node goes on with `lines`, and the place of their `‸`.
fn analysis_of(lines: &[&str]) -> (Analysis, u32) {
    let head =
        "tosca_definitions_version: acme_dsl_1\nnode_templates:\n  a:\n    type: acme.Anvil\n";
    let text = lines.iter().fold(head.to_owned(), |text, line| format!("{text}    {line}\n"));
    let mut workspace = Workspace::default();
    workspace.add_dialect(&ACME);
    workspace.set_file("a.yaml", text.replace('‸', ""));
    (analyze(&mut workspace, "a.yaml"), text.find('‸').unwrap_or(0) as u32)
}

/// Each with its hints.
fn messages(lines: &[&str]) -> Vec<String> {
    let (analysis, _) = analysis_of(lines);
    let with_hints = analysis.diagnostics().iter().map(|problem| {
        let hints = problem.hints.iter();
        hints.fold(problem.message.clone(), |text, hint| format!("{text}; {}", hint.message))
    });
    with_hints.collect()
}

/// Each label with its description.
fn completions(line: &str) -> Vec<(String, Option<String>)> {
    let (analysis, offset) = analysis_of(&[line]);
    let list = toscope_ide::completion(&analysis, analysis.entry().id(), offset, &[]).unwrap();
    list.items.into_iter().map(|it| (it.label, it.description)).collect()
}

#[test]
fn its_keynames_are_read_and_its_type_is_known() {
    let lines = ["zone: east", "settings: { weight: 10 }"];
    assert_eq!(messages(&lines), [""; 0]);
    let (analysis, _) = analysis_of(&lines);
    assert_eq!(analysis.dialect_title(), "Acme DSL");
    let ty = &analysis.types[analysis.topology.nodes[0].ty];
    assert_eq!((ty.name(), ty.kind(), ty.built_in), ("acme.Anvil", TypeKind::Node, true));
}

#[test]
fn what_is_read_as_a_standard_keyname_is_checked_as_one() {
    assert_eq!(
        messages(&["settings: { wieght: 10 }"]),
        ["`acme.Anvil` has no property `wieght`; did you mean `weight`?"]
    );
}

#[test]
fn a_typo_of_its_keyname_gets_one_message() {
    assert_eq!(
        messages(&["setings: { weight: 10 }"]),
        ["a node template has no keyname `setings`; did you mean `settings`?"]
    );
}

#[test]
fn a_removed_keyname_is_unknown() {
    let messages = messages(&["settings: { weight: 10 }", "copy: a"]);
    let [message] = &messages[..] else { panic!("{messages:?}") };
    let (message, hint) = message.split_once("; ").unwrap();
    assert_eq!(message, "a node template has no keyname `copy`");
    assert!(hint.starts_with("its keynames are") && !hint.contains("`copy`"), "{hint}");
}

#[test]
fn its_keyname_is_completed_and_explained() {
    let keynames = completions("z‸");
    assert!(keynames.contains(&("zone".into(), Some(ZONE.into()))), "{keynames:?}");
    assert!(keynames.iter().all(|(label, _)| label != "copy"));
    assert_eq!(completions("zone: ‸"), [("east".into(), None), ("west".into(), None)]);

    let (analysis, offset) = analysis_of(&["zo‸ne: east"]);
    let hover = toscope_ide::hover(&analysis, analysis.entry().id(), offset).unwrap();
    assert_eq!(hover.description.as_deref(), Some(ZONE));
}
