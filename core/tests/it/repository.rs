//! The search of a folder whose files are all in the workspace, as they are in the app.

use toscope_check::analyze;
use toscope_check::repository::{Problems, roots};
use toscope_model::workspace::Workspace;

const TYPES: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const TEMPLATE: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    vm: { type: tosca.nodes.Compute }
";
const META: &str = "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: Us\nEntry-Definitions: main.yaml\n";

fn project(files: &[(&str, &str)]) -> Workspace {
    let mut workspace = Workspace::new();
    for (path, text) in files {
        workspace.set_file(path, (*text).into());
    }
    workspace.set_project(&Vec::from_iter(files.iter().map(|it| it.0.to_owned())), false);
    workspace
}

fn listed(workspace: &mut Workspace, folder: &str) -> Vec<String> {
    roots(workspace, folder).iter().map(|it| format!("{:?} {}", it.kind, it.path)).collect()
}

fn problems(workspace: &mut Workspace) -> Vec<String> {
    let mut problems = Problems::default();
    for root in roots(workspace, "") {
        problems.add(&analyze(workspace, &root.path));
    }
    let problems = problems.into_vec().into_iter();
    problems.map(|it| format!("{} {}", it.path, it.diagnostic.rule.code())).collect()
}

#[test]
fn roots_leave_out_what_is_ignored_imported_or_no_tosca() {
    let mut workspace = project(&[
        (".gitignore", "out/\n*.gen.yaml\n"),
        ("a/.gitignore", "!kept.gen.yaml\n"),
        ("a/kept.gen.yaml", &format!("{TEMPLATE}imports: [../used.yaml]\n")),
        ("a/lost.gen.yaml", TEMPLATE),
        ("a/out/x.yaml", TEMPLATE),
        (".cache/x.yaml", TEMPLATE),
        ("ci.yml", "on: push\n"),
        ("p/TOSCA-Metadata/TOSCA.meta", META),
        ("p/main.yaml", TEMPLATE),
        ("p/inner/TOSCA.meta", META),
        ("unused.yaml", TYPES),
        ("used.yaml", TYPES),
    ]);
    let all = ["Template a/kept.gen.yaml", "Package p", "Library unused.yaml"];
    assert_eq!(listed(&mut workspace, ""), all);
    assert_eq!(listed(&mut workspace, "a"), all[..1]);
}

#[test]
fn what_a_config_sets_aside_is_checked_only_by_name() {
    let mut workspace = project(&[
        ("toscope.toml", "exclude = ['attic/**']\nlibraries = ['vendor']\n"),
        ("attic/a.yaml", TEMPLATE),
        ("team/toscope.toml", "exclude = ['old.yaml']\n"),
        ("team/new.yaml", TEMPLATE),
        ("team/old.yaml", TEMPLATE),
        ("vendor/types.yaml", TYPES),
    ]);
    assert_eq!(listed(&mut workspace, ""), ["Template team/new.yaml"]);
    assert_eq!(listed(&mut workspace, "attic"), ["Template attic/a.yaml"]);
    assert_eq!(listed(&mut workspace, "vendor"), ["Library vendor/types.yaml"]);
}

#[test]
fn import_paths_end_the_search_of_the_folder_for_types() {
    let types =
        format!("{TYPES}node_types: {{ my.Server: {{ derived_from: tosca.nodes.Compute }} }}\n");
    let template = TEMPLATE.replace("tosca.nodes.Compute", "my.Server");
    let mut workspace =
        project(&[("a.yaml", &template), ("b.yaml", &types), ("lib/c.yaml", TYPES)]);
    assert!(problems(&mut workspace).is_empty());
    workspace.set_file("toscope.toml", "import-paths = ['lib']\n".into());
    assert_eq!(problems(&mut workspace), ["a.yaml unknown-type"]);
}

#[test]
fn a_nested_package_is_analysed_by_its_folder() {
    let manifest = format!("Source: main.yaml\nAlgorithm: SHA-256\nHash: {}\n", "0".repeat(64));
    let mut workspace = project(&[
        ("p/TOSCA-Metadata/TOSCA.meta", META),
        ("p/main.yaml", &format!("{TEMPLATE}imports: [../types.yaml]\n")),
        ("p/main.mf", &manifest),
        ("types.yaml", TYPES),
    ]);
    let mut found = problems(&mut workspace);
    found.sort();
    assert_eq!(found, ["p/main.mf digest-mismatch", "p/main.yaml missing-import"]);
}

#[test]
fn a_project_that_is_a_package_has_one_root() {
    let files =
        [("TOSCA-Metadata/TOSCA.meta", META), ("main.yaml", TEMPLATE), ("b.yaml", TEMPLATE)];
    assert_eq!(listed(&mut project(&files), ""), ["Package main.yaml"]);
}

#[test]
fn an_import_that_is_not_loaded_is_one_problem_at_its_gravest() {
    let template = format!("{TEMPLATE}imports: [types.yaml]\n");
    let mut workspace = project(&[
        ("a.yaml", &template),
        ("b.yaml", &template.replace("tosca.nodes.Compute", "far.Server")),
        ("types.yaml", &format!("{TYPES}imports: ['https://example.org/far.yaml']\n")),
    ]);
    let mut problems = Problems::default();
    for entry in ["a.yaml", "b.yaml", "a.yaml"] {
        problems.add(&analyze(&mut workspace, entry));
    }
    let entries: Vec<_> = problems.into_vec().into_iter().map(|it| it.entry).collect();
    assert_eq!(entries, ["b.yaml"]);
}
