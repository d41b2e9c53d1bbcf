//! Drives the worker with a package whose substitutes are opened within its picture.

use toscope_base::{ItemPath, TypeKind};
use toscope_edit::{Intent, NewNode, Rename, Structure};
use toscope_model::NewValue;

use super::tests::{report_on, send};
use super::*;
use crate::protocol::{Report, TextFile};

const FLAVOUR: &str = "imports: [types.yaml]
topology_template:
  inputs: { cpus: { type: integer, default: 1 } }
  substitution_mappings: { node_type: Part }
  node_templates:
    vm: { type: Compute, properties: { typo: 1 } }
    spare: { type: Compute }";

/// No import names `b.yaml`.
fn files() -> ProjectUpdate {
    let main = "imports: [types.yaml, a.yaml]
topology_template: { node_templates: { part: { type: Part, colour: red } } }";
    let types = "node_types: { Part: { derived_from: tosca.nodes.Root } }";
    let files =
        [("main.yaml", main), ("types.yaml", types), ("a.yaml", FLAVOUR), ("b.yaml", FLAVOUR)];
    let file = |(name, body): (&str, &str)| TextFile {
        name: name.into(),
        text: format!("tosca_definitions_version: tosca_simple_yaml_1_3\n{body}\n"),
    };
    ProjectUpdate::whole(files.map(file).into())
}

fn target(tab: &str) -> AnalysisTarget {
    AnalysisTarget { entry: Some("main.yaml".into()), entry_override: None, tab: Some(tab.into()) }
}

fn opened_at(tab: &str) -> (Worker, Report) {
    let mut worker = Worker::default();
    let report = report_on(&mut worker, files(), target(tab), InputOverrides::default());
    (worker, report)
}

fn changed_files(worker: &mut Worker, intent: Intent) -> Vec<String> {
    let Response::Edited(Ok(edit)) = send(worker, Request::Edit(EditTask::Intent(intent))) else {
        panic!("refused")
    };
    let mut paths: Vec<_> = edit.changes.into_iter().map(|it| it.path).collect();
    paths.sort();
    paths.dedup();
    paths
}

#[test]
fn the_tab_of_a_substitute_opens_it_and_leaves_the_picture_and_the_problems() {
    let (mut worker, first) = opened_at("b.yaml");
    assert_eq!((&*first.drawn, &*first.entry), ("main.yaml", "b.yaml"));
    for (tab, opened) in [
        ("a.yaml", "a.yaml"),
        ("types.yaml", "a.yaml"),
        ("main.yaml", "main.yaml"),
        ("types.yaml", "main.yaml"),
        ("b.yaml", "b.yaml"),
    ] {
        let report = report_on(&mut worker, Default::default(), target(tab), Default::default());
        assert_eq!((&*report.drawn, &*report.entry), ("main.yaml", opened));
        assert_eq!(report.problems, first.problems);
    }
}

#[test]
fn a_form_of_a_substitute_finds_its_problem_among_those_of_the_whole() {
    let (mut worker, report) = opened_at("a.yaml");
    let focus = InspectTarget { cursor: Some(("a.yaml".into(), 215)), selection: None };
    let Response::Inspected(Some(inspection)) = send(&mut worker, Request::Inspect(focus)) else {
        panic!("nothing is at the cursor")
    };
    assert_eq!(inspection.selection, ItemPath::node("vm"));
    let places = report.opened_problems.iter().flatten().flatten();
    let subjects: Vec<_> = places.filter_map(|&at| report.problems[at].subject.clone()).collect();
    assert!(subjects.contains(&ItemPath::node("vm").in_file("a.yaml")), "{subjects:?}");
}

#[test]
fn an_edit_goes_into_the_opened_file_and_the_rename_of_a_type_into_all() {
    let (mut worker, _) = opened_at("b.yaml");
    let remove = Intent::Structure(Structure::Remove { nodes: vec!["spare".into()] });
    assert_eq!(changed_files(&mut worker, remove), ["b.yaml"]);
    assert_eq!(changed_files(&mut worker, Intent::Rename(Rename::node("vm", "box"))), ["b.yaml"]);
    let rename = Rename::new(ItemPath::type_definition(TypeKind::Node, "Part"), "Piece");
    assert_eq!(
        changed_files(&mut worker, Intent::Rename(rename)),
        ["a.yaml", "b.yaml", "main.yaml", "types.yaml"]
    );
}

#[test]
fn a_substitute_that_cannot_be_read_stays_open_and_stops_edits() {
    let (mut worker, _) = opened_at("b.yaml");
    let texts = vec![TextFile { name: "b.yaml".into(), text: "imports: [".into() }];
    let update = ProjectUpdate { texts, ..ProjectUpdate::default() };
    let report = report_on(&mut worker, update, target("b.yaml"), InputOverrides::default());
    assert_eq!(
        (&*report.drawn, &*report.entry, report.is_readable),
        ("main.yaml", "b.yaml", false)
    );
    assert!(report.problems.iter().any(|it| it.path.as_deref() == Some("b.yaml")));
}

#[test]
fn a_wrong_value_for_an_input_of_the_opened_substitute_is_a_problem() {
    let values = vec![("cpus".into(), NewValue::Text("many".into()))];
    let overrides = InputOverrides { values, file: None };
    let report = report_on(&mut Worker::default(), files(), target("a.yaml"), overrides);
    let at = report.problem_index(report.inputs[0].problems[0]).unwrap();
    assert_eq!(report.problems[at].override_origin.as_deref(), Some("input cpus"));
    assert_eq!(report.overridden_inputs, 0);
}

#[test]
fn an_opened_substitute_has_the_types_that_only_the_entry_file_imports() {
    let mut update = files();
    let flavour = &mut update.texts[2].text;
    *flavour = flavour.replace("imports: [types.yaml]", "");
    update.texts[0].text += "node_types: { Own: { derived_from: tosca.nodes.Root } }\n";
    let mut worker = Worker::default();
    report_on(&mut worker, update, target("a.yaml"), InputOverrides::default());
    let add = Intent::Structure(Structure::Add(NewNode::new("inner", "Own")));
    assert_eq!(changed_files(&mut worker, add), ["a.yaml"]);
}
