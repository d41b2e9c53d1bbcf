//! When two analyses have the very same types, and when they may not.

use toscope_base::TypeKind;
use toscope_core::{Analysis, Workspace};

const V1_3: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const V2_0: &str = "tosca_definitions_version: tosca_2_0\n";

fn library(version: &str) -> Workspace {
    let mut workspace = Workspace::new();
    workspace.set_file("lib/index.yaml", format!("{version}imports: [box.yaml, gone.yaml]"));
    let types = "node_types: { Box: { properties: { size: { type: integer, default: 1 } } } }";
    workspace.set_file("lib/box.yaml", format!("{version}{types}"));
    workspace
}

fn analyze(workspace: &mut Workspace, path: &str, text: String) -> Analysis {
    workspace.set_file(path, text);
    workspace.analyze(path)
}

/// Whether both have one node type of this name in memory, rather than two that are alike.
fn share(one: &Analysis, other: &Analysis, name: &str) -> bool {
    let [one, other] = [one, other].map(|analysis| {
        let types = &analysis.as_ref().types;
        let defined = types.all_named(TypeKind::Node, name).last();
        &types[defined.or(types.built_in(TypeKind::Node, name)).unwrap()]
    });
    std::ptr::eq(one, other)
}

#[test]
fn templates_in_other_folders_and_with_types_of_their_own_share_what_they_import() {
    let prefixed = "{ url: ../lib/index.yaml, namespace: lib }";
    for (version, import, parent) in [
        (V1_3, "../lib/index.yaml", "Box"),
        (V2_0, "../lib/index.yaml", "Box"),
        (V2_0, prefixed, "lib:Box"),
    ] {
        let mut workspace = library(version);
        let text = |own: &str| {
            format!(
                "{version}imports: [{import}]\nnode_types: {{ {own}: {{ derived_from: '{parent}' }} }}"
            )
        };
        // A new file could be the one that is missing, so both are there from the start.
        workspace.set_file("b/service.yaml", text("Second"));
        let first = analyze(&mut workspace, "a/service.yaml", text("First"));
        let second = workspace.analyze("b/service.yaml");
        let typed = analyze(&mut workspace, "b/service.yaml", text("Third"));
        assert!(share(&first, &second, "Box") && share(&first, &typed, "Box"), "{import}");

        workspace.set_file("lib/box.yaml", format!("{version}node_types: {{ Box: {{}} }}"));
        assert!(!share(&first, &workspace.analyze("a/service.yaml"), "Box"), "{import}");
    }
}

#[test]
fn templates_share_the_files_of_the_import_path_and_the_built_in_types() {
    let mut workspace = library(V1_3);
    workspace.add_import_path("lib");
    let text = |ty: &str| {
        format!("{V1_3}topology_template: {{ node_templates: {{ a: {{ type: {ty} }} }} }}")
    };
    let first = analyze(&mut workspace, "a.yaml", text("Box"));
    assert!(share(&first, &analyze(&mut workspace, "b.yaml", text("Box")), "Box"));
    assert!(share(&first, &analyze(&mut workspace, "c.yaml", text("Compute")), "Compute"));
}

#[test]
fn a_clone_of_a_workspace_shares_what_the_first_has_derived() {
    let mut workspace = library(V1_3);
    let first = analyze(&mut workspace, "a.yaml", format!("{V1_3}imports: [lib/index.yaml]"));
    assert!(share(&first, &Workspace::from(workspace.as_ref().clone()).analyze("a.yaml"), "Box"));
}

#[test]
fn a_long_session_forgets_what_it_has_not_used_for_long() {
    let mut workspace = library(V1_3);
    let text = |file: &str| format!("{V1_3}imports: [lib/box.yaml, {file}]");
    (0..200).for_each(|it| _ = workspace.set_file(&format!("{it}.yaml"), V1_3.into()));
    let first = analyze(&mut workspace, "a.yaml", text("0.yaml"));
    (1..200).for_each(|it| _ = analyze(&mut workspace, "a.yaml", text(&format!("{it}.yaml"))));
    assert!(!share(&first, &analyze(&mut workspace, "a.yaml", text("0.yaml")), "Box"));
}
