//! The architecture of the workspace, as docs/architecture.md describes it.

use std::sync::LazyLock;

use tidy::layers::{self, Layers};
use tidy::modules::ModuleTree;
use tidy::workspace::Workspace;
use tidy::{circles, imports};

const CRATES: Layers = &[
    ("toscope-yaml", &["toscope-base"]),
    ("toscope-layout", &["toscope-base"]),
    ("toscope-syntax", &["toscope-yaml"]),
    ("toscope-model", &["toscope-syntax", "toscope-engines"]),
    ("toscope-check", &["toscope-model"]),
    ("toscope-diagram", &["toscope-check", "toscope-layout"]),
    ("toscope-edit", &["toscope-check"]),
    ("toscope-ide", &["toscope-edit"]),
    ("toscope-core", &["toscope-diagram", "toscope-edit"]),
    ("toscope-lsp", &["toscope-core", "toscope-ide"]),
    ("toscope", &["toscope-lsp"]),
    ("toscope-app", &["toscope-lsp"]),
];

/// The top-level modules of `app/src`.
const APP_MODULES: Layers = &[
    ("worker", &["protocol", "on_demand"]),
    ("package", &["on_demand"]),
    ("scheduler", &["protocol"]),
    ("rebase", &["protocol"]),
    ("picture", &["protocol"]),
    ("problem_rows", &["protocol"]),
    ("project", &["protocol"]),
    ("glue", &["protocol"]),
    (
        "page",
        &[
            "field_order",
            "glue",
            "scheduler",
            "rebase",
            "table_copy",
            "picture",
            "problem_rows",
            "project",
            "viewport",
        ],
    ),
];

static MODULE_TREES: LazyLock<Vec<ModuleTree>> =
    LazyLock::new(|| Workspace::current().unwrap().module_trees().unwrap());

#[test]
fn crates_use_only_the_layers_below_them() {
    assert_none(&layers::violations(CRATES, &Workspace::current().unwrap().crate_edges()));
}

#[test]
fn modules_of_the_app_use_only_the_layers_below_them() {
    let app = MODULE_TREES.iter().find(|tree| tree.root_file() == "app/src/lib.rs").unwrap();
    let edges = layers::module_edges(&imports::between_files(app));
    assert_none(&layers::violations(APP_MODULES, &edges));
}

#[test]
fn no_files_or_folders_import_each_other() {
    let circles = MODULE_TREES.iter().flat_map(|tree| circles::find(&imports::between_files(tree)));
    assert_none(&circles.map(|circle| circle.to_string()).collect::<Vec<_>>());
}

#[test]
fn every_export_is_named_and_documented() {
    assert_none(&MODULE_TREES.iter().flat_map(ModuleTree::unlisted_exports).collect::<Vec<_>>());
}

#[track_caller]
fn assert_none(findings: &[String]) {
    assert!(findings.is_empty(), "\n{}", findings.join("\n"));
}
