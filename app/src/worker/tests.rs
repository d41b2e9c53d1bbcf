//! Drives the worker through encoded messages, as the page does.

use toscope_base::ItemPath;
use toscope_edit::Intent;
use toscope_ide::Evaluated;
use toscope_model::NewValue;

use super::*;
use crate::protocol::queries::diagram::{DrawDiagram, DrawResult, LayoutStatus};
use crate::protocol::{InspectTarget, Range, Report, TextFile, decode};

const TEMPLATE: &str = "\u{feff}tosca_definitions_version: tosca_simple_yaml_1_3\r
description: 🙂\r
topology_template:\r
  node_templates:\r
    vm:\r
      type: tosca.nodes.Compute  # small\r
    db:\r
      type: tosca.nodes.DBMS\r
      properties: { port: 1, root_pasword: x }\r
      requirements:\r
        - host: vm\r
";

pub(super) fn send(worker: &mut Worker, body: Request) -> Response {
    let request = Envelope::decode(&Envelope { revision: 7, body }.encode()).unwrap();
    let response = Envelope::decode(&worker.handle(request).encode()).unwrap();
    assert_eq!(response.revision, 7);
    response.body
}

fn analyze(text: &str) -> (Worker, Report) {
    let mut worker = Worker::default();
    let report = report(&mut worker, text, &InputOverrides::default());
    (worker, report)
}

fn report(worker: &mut Worker, text: &str, overrides: &InputOverrides) -> Report {
    let texts = vec![TextFile { name: "service.yaml".into(), text: text.into() }];
    let update = ProjectUpdate { is_whole: false, ..ProjectUpdate::whole(texts) };
    report_on(worker, update, AnalysisTarget::default(), overrides.clone())
}

pub(super) fn report_on(
    worker: &mut Worker,
    update: ProjectUpdate,
    target: AnalysisTarget,
    overrides: InputOverrides,
) -> Report {
    match send(
        worker,
        Request::Analyze { update, target, overrides, focus: InspectTarget::default() },
    ) {
        Response::Analyzed(report, _) => *report,
        other => panic!("{other:?}"),
    }
}

/// Where the editor has `needle`.
fn range_of(needle: &str) -> Range {
    let document = TEMPLATE.replace(['\r', '\u{feff}'], "");
    let from = document[..document.find(needle).unwrap()].encode_utf16().count() as u32;
    Range { from, to: from + needle.len() as u32 }
}

#[test]
fn problems_and_fixes_are_placed_as_the_editor_counts() {
    let (_, report) = analyze(TEMPLATE);
    let [problem] = &report.problems[..] else { panic!("{:?}", report.problems) };
    assert_eq!(problem.range, range_of("root_pasword"));
    let change = &problem.fixes[0].changes[0];
    assert_eq!((change.from, &*change.insert), (problem.range.from, "root_password"));
}

#[test]
fn an_edit_replaces_just_the_value() {
    let (mut worker, _) = analyze(TEMPLATE);
    let intent = Intent::SetProperty {
        owner: ItemPath::node("db"),
        property: "port".into(),
        value: NewValue::Yaml("22".into()),
    };
    let Response::Edited(Ok(proposal)) = send(&mut worker, Request::Edit(EditTask::Intent(intent)))
    else {
        panic!()
    };
    let from = range_of("1, root").from;
    let changes: Vec<_> = proposal.changes.iter().map(|it| (it.from, it.to, &*it.insert)).collect();
    assert_eq!(changes, [(from, from + 1, "22")]);
}

#[test]
fn the_cursor_selects_the_node_on_its_line_or_leaves_the_selection() {
    let (mut worker, _) = analyze(TEMPLATE);
    let mut title_at = |cursor| {
        let selection = Some(ItemPath::node("db"));
        match send(
            &mut worker,
            Request::Inspect(InspectTarget {
                cursor: Some(("service.yaml".into(), cursor)),
                selection,
            }),
        ) {
            Response::Inspected(Some(inspection)) => inspection.form.unwrap().title,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(title_at(range_of("    vm:").from), "vm");
    assert_eq!(title_at(range_of("# small").to), "vm");
    assert_eq!(title_at(range_of("host: vm").to), "db");
    assert_eq!(title_at(0), "db");
}

#[test]
fn every_example_is_free_of_problems_and_can_be_laid_out() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples");
    let paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths.into_iter().filter(|path| path.is_file()) {
        let (mut worker, report) = analyze(&std::fs::read_to_string(&path).unwrap());
        assert_eq!(report.problems, [], "{path:?}");
        let Response::QueryResult(reply) =
            send(&mut worker, Request::Query(DrawDiagram::default().into()))
        else {
            panic!()
        };
        let drawn: DrawResult = decode(&reply).unwrap();
        assert!(matches!(drawn.layout, LayoutStatus::Done(Ok(scene)) if !scene.nodes.is_empty()));
    }
}

const SIZED: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    cpus: { type: integer, default: 1 }
  node_templates:
    vm: { type: Compute }
  outputs:
    size: { value: { get_input: cpus } }
";

fn overriding(value: &str) -> InputOverrides {
    InputOverrides { values: vec![("cpus".into(), NewValue::Yaml(value.into()))], file: None }
}

#[test]
fn an_override_counts_only_while_its_input_is_declared() {
    let mut worker = Worker::default();
    let renamed = SIZED.replace("cpus", "cores");
    let (four, none) = (overriding("4"), InputOverrides::default());
    for (text, overrides, size) in
        [(SIZED, &four, "4"), (&renamed, &four, "1"), (SIZED, &four, "4"), (SIZED, &none, "1")]
    {
        let report = report(&mut worker, text, overrides);
        assert_eq!(report.problems, []);
        let expected = if size == "4" { Evaluated::Overridden } else { Evaluated::Known };
        assert_eq!(report.outputs[0].0.evaluated, expected(size.into()));
    }
}

#[test]
fn a_problem_of_an_override_says_where_that_was_given() {
    let mut worker = Worker::default();
    // With the template's own name, which must not replace it.
    let file = Some(TextFile { name: "service.yaml".into(), text: "cpus: many\n".into() });
    let from_file = InputOverrides { file, ..InputOverrides::default() };
    for (overrides, place) in [(from_file, "service.yaml:1:7"), (overriding("many"), "input cpus")]
    {
        let report = report(&mut worker, SIZED, &overrides);
        let [problem] = &report.problems[..] else { panic!("{:?}", report.problems) };
        assert_eq!(problem.override_origin.as_deref(), Some(place));
        assert_eq!(report.inputs[0].problems, [0]);
        assert_eq!(report.explanations[0].text, problem.rule.explanation());
    }
}
