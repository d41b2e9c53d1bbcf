//! The architecture of the workspace, as docs/architecture.md describes it.

use tidy::layers::{self, Layers};
use tidy::modules::ModuleTree;
use tidy::workspace::Workspace;
use tidy::{circles, imports};

const CRATES: Layers = &[("toscope", &["toscope-core"]), ("toscope-app", &["toscope-core"])];

/// The top-level modules of `app/src`.
const APP_MODULES: Layers = &[
    ("worker", &["protocol"]),
    ("scheduler", &["protocol"]),
    ("rebase", &["protocol"]),
    ("picture", &["protocol"]),
    ("project", &["protocol"]),
    ("page", &["scheduler", "rebase", "picture", "project", "viewport"]),
];

/// Components that show themselves again further in, each with the file that closes the circle.
const RECURSIVE_COMPONENTS: &[(&str, &str)] = &[];

#[test]
fn crates_use_only_the_layers_below_them() {
    assert_none(&layers::violations(CRATES, &Workspace::current().unwrap().crate_edges()));
}

#[test]
fn modules_of_the_app_use_only_the_layers_below_them() {
    let app = module_trees().into_iter().find(|tree| tree.root_file() == "app/src/lib.rs").unwrap();
    let edges = layers::module_edges(&imports::between_files(&app));
    assert_none(&layers::violations(APP_MODULES, &edges));
}

#[test]
fn no_files_or_folders_import_each_other() {
    let mut found = Vec::new();
    let mut recursive = 0;
    for tree in module_trees() {
        let mut imports = imports::between_files(&tree);
        let is_recursive = |it: &mut imports::Import| {
            RECURSIVE_COMPONENTS.contains(&(it.item.as_str(), it.from.file.as_str()))
        };
        recursive += imports.extract_if(.., is_recursive).count();
        found.extend(circles::find(&imports).iter().map(ToString::to_string));
    }
    assert_none(&found);
    assert_eq!(recursive, RECURSIVE_COMPONENTS.len(), "a listed component is no longer imported");
}

#[test]
fn every_export_is_named_and_documented() {
    assert_none(&module_trees().iter().flat_map(ModuleTree::unlisted_exports).collect::<Vec<_>>());
}

fn module_trees() -> Vec<ModuleTree> {
    Workspace::current().unwrap().module_trees().unwrap()
}

#[track_caller]
fn assert_none(findings: &[String]) {
    assert!(findings.is_empty(), "\n{}", findings.join("\n"));
}
