//! Drives the workers with a folder of several templates.

use super::tests::{report_on, send};
use super::*;
use crate::protocol::{CheckProgress, Problem, Report, TextFile};

const VERSION: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const USER: &str = "topology_template: { node_templates: { app: { type: App } } }\n";
const TYPES: &str = "node_types: { App: { derived_from: tosca.nodes.Root } }\n";

fn plain(name: &str, text: &str) -> TextFile {
    TextFile { name: name.into(), text: text.into() }
}

fn tosca(name: &str, body: &str) -> TextFile {
    plain(name, &format!("{VERSION}{body}"))
}

fn edited(file: TextFile) -> ProjectUpdate {
    ProjectUpdate { texts: vec![file], ..ProjectUpdate::default() }
}

fn report(worker: &mut Worker, update: ProjectUpdate, tab: &str) -> Report {
    let target = AnalysisTarget { tab: Some(tab.into()), ..AnalysisTarget::default() };
    report_on(worker, update, target, InputOverrides::default())
}

fn finish(check: &mut ProjectCheck, update: ProjectUpdate) -> CheckProgress {
    let mut progress = check.step(Some(update));
    while !check.is_done() {
        progress = check.step(None);
    }
    progress
}

fn places(problems: &[Problem]) -> Vec<String> {
    let place = |it: &Problem| format!("{} {}", it.path.as_deref().unwrap(), it.rule.code());
    problems.iter().map(place).collect()
}

#[test]
fn a_file_supplies_types_as_soon_as_it_is_tosca() {
    let mut worker = Worker::default();
    let files = vec![tosca("a/main.yaml", USER), plain("b/types.yaml", "")];
    let first = report(&mut worker, ProjectUpdate::whole(files), "a/main.yaml");
    assert_eq!(places(&first.problems), ["a/main.yaml unknown-type"]);
    assert!(first.is_folder && !first.has_other_templates);
    let second = report(&mut worker, edited(tosca("b/types.yaml", TYPES)), "a/main.yaml");
    assert_eq!(second.problems, []);
}

#[test]
fn a_package_in_the_folder_is_shown_as_a_package() {
    let meta = "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: me\n\
                Entry-Definitions: defs/main.yaml\n";
    let files = vec![
        tosca("main.yaml", USER),
        plain("p/TOSCA-Metadata/TOSCA.meta", meta),
        tosca("p/defs/main.yaml", &format!("imports: [lib/types.yaml]\n{USER}")),
        tosca("p/lib/types.yaml", TYPES),
    ];
    let shown = report(&mut Worker::default(), ProjectUpdate::whole(files), "p/defs/main.yaml");
    assert_eq!((&*shown.entry, shown.problems), ("p/defs/main.yaml", Vec::new()));
    assert!(shown.has_other_templates);
}

#[test]
fn a_shared_problem_counts_for_each_template_and_is_listed_once() {
    let importer = format!("imports: [types.yaml]\n{USER}");
    let misspelt = tosca("types.yaml", &TYPES.replace("_from", "_form"));
    let files = vec![
        plain(".gitignore", "out/"),
        tosca("a.yaml", &importer),
        tosca("b.yaml", &importer),
        tosca("out/c.yaml", "nonsense: 1"),
        misspelt,
    ];
    let mut check = ProjectCheck::default();
    let CheckProgress { roots, findings, .. } = finish(&mut check, ProjectUpdate::whole(files));
    let errors: Vec<_> = roots.iter().map(|it| (&*it.path, it.counts.unwrap().errors)).collect();
    assert_eq!(errors, [("a.yaml", 1), ("b.yaml", 1)]);
    let findings = findings.unwrap();
    assert_eq!(places(&findings.problems), ["types.yaml unknown-keyname"]);
    assert!(!findings.problems[0].fixes.is_empty());

    let after = finish(&mut check, edited(tosca("types.yaml", TYPES)));
    assert_eq!(after.findings.unwrap().problems, []);
}

#[test]
fn a_mapping_makes_a_config_or_adds_to_it() {
    let task = || {
        let (prefix, folder) = ("https://h.example".into(), "lib".into());
        Request::Edit(EditTask::MapImport { prefix, folder })
    };
    let entry = "[import-map]\n\"https://h.example\" = \"lib\"\n";
    let mut files = vec![tosca("main.yaml", USER), tosca("lib/types.yaml", TYPES)];
    let mut worker = Worker::default();
    report(&mut worker, ProjectUpdate::whole(files.clone()), "main.yaml");
    let Response::Edited(Ok(edit)) = send(&mut worker, task()) else { panic!() };
    assert_eq!(edit.created, Some(plain("toscope.toml", entry)));

    files.push(plain("toscope.toml", "# é\n"));
    report(&mut worker, ProjectUpdate::whole(files), "main.yaml");
    let Response::Edited(Ok(edit)) = send(&mut worker, task()) else { panic!() };
    let [change] = &edit.changes[..] else { panic!("{edit:?}") };
    assert_eq!((change.from, change.to, &change.insert), (4, 4, &format!("\n{entry}")));
}
