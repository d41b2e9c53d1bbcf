//! Drives the worker with a project of several files.

use super::tests::{report_on, send};
use super::*;
use crate::protocol::{Report, TextFile};

fn file(name: &str, body: &str) -> TextFile {
    let text = format!("tosca_definitions_version: tosca_simple_yaml_1_3\r\n{body}");
    TextFile { name: name.into(), text }
}

fn opened() -> (Worker, Report) {
    let topology = "topology_template: { node_templates: { app: { type: App } } }";
    let files = vec![
        file(
            "main.yaml",
            &format!("imports: [types.yaml, https://h.example/a.yaml]\r\n{topology}"),
        ),
        file("types.yaml", "node_types: { App: { derived_form: tosca.nodes.Root } }"),
        file("other.yaml", "imports: [types.yaml]"),
        TextFile { name: "values.yaml".into(), text: "cpus: 2".into() },
    ];
    let mut worker = Worker::default();
    let report = report_on(
        &mut worker,
        ProjectUpdate::whole(files),
        AnalysisTarget::default(),
        InputOverrides::default(),
    );
    (worker, report)
}

#[test]
fn a_problem_names_its_file_and_an_import_what_it_lacks() {
    let (_, report) = opened();
    let [import, keyname] = &report.problems[..] else { panic!("{:?}", report.problems) };
    assert_eq!(import.missing.as_deref(), Some("https://h.example/a.yaml"));
    assert_eq!((keyname.path.as_deref(), keyname.range.from), (Some("types.yaml"), 70));
    assert_eq!(keyname.fixes[0].changes[0].path, "types.yaml");
}

#[test]
fn a_tab_is_analysed_on_its_own_only_if_it_is_tosca_and_not_imported() {
    let (mut worker, _) = opened();
    for (entry_override, tab, analysed) in [
        (None, "types.yaml", "main.yaml"),
        (None, "other.yaml", "other.yaml"),
        (None, "values.yaml", "other.yaml"),
        (Some("other.yaml"), "types.yaml", "other.yaml"),
        (Some("other.yaml"), "main.yaml", "main.yaml"),
        (None, "built-in:simple/nodes.yaml", "main.yaml"),
    ] {
        let entry_override = entry_override.map(String::from);
        let target = AnalysisTarget { entry: None, entry_override, tab: Some(tab.into()) };
        let report =
            report_on(&mut worker, ProjectUpdate::default(), target, InputOverrides::default());
        assert_eq!(
            (&*report.entry, report.project_entry.as_deref()),
            (analysed, Some("main.yaml"))
        );
    }
}

#[test]
fn a_move_changes_files_that_the_entry_does_not_import() {
    let (mut worker, _) = opened();
    let task = EditTask::Move(vec![("types.yaml".into(), "lib/types.yaml".into())]);
    let Response::Edited(Ok(proposal)) = send(&mut worker, Request::Edit(task)) else { panic!() };
    let changes: Vec<_> =
        proposal.changes.iter().map(|it| (&*it.path, it.from, &*it.insert)).collect();
    assert_eq!(
        changes,
        [("main.yaml", 59, "lib/types.yaml"), ("other.yaml", 59, "lib/types.yaml")]
    );
}
