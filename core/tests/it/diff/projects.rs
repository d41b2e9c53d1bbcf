//! Several files: imports, folders, and the files of artifacts.

use expect_test::expect;
use toscope_core::{Diff, Project};

use super::sides::{analyze_files, listing};

const TYPE: &str = "node_types:\n  App: { properties: { port: { type: integer, default: 80 } } }\n";

fn service(imports: &str, node: &str, ty: &str) -> String {
    format!(
        "imports: [{imports}]\ntopology_template:\n  node_templates:\n    {node}: {{ type: '{ty}' }}\n"
    )
}

fn folders(old: &[(&str, &str)], new: &[(&str, &str)], roots: [usize; 2]) -> String {
    let (old, new) = (analyze_files(old, roots[0]), analyze_files(new, roots[1]));
    listing(&Diff::between_projects(&Project::new("old", &old), &Project::new("new", &new)))
}

#[test]
fn a_type_may_move_to_another_file_and_take_a_prefix() {
    let inline = service("", "a", "App") + TYPE;
    let prefixed = service("{ file: lib/types.yaml, namespace_prefix: my }", "a", "my:App");
    let new = [("new/other.yaml", &*prefixed), ("new/lib/types.yaml", TYPE)];
    assert_eq!(folders(&[("old/main.yaml", &inline)], &new, [1, 1]), "");
}

#[test]
fn namesakes_are_told_apart() {
    let imports = "{ file: a.yaml, namespace_prefix: a }, { file: b.yaml, namespace_prefix: b }";
    let [old, new] = ["a:App", "b:App"].map(|it| service(imports, "n", it));
    let old = [("old/main.yaml", &*old), ("old/a.yaml", TYPE), ("old/b.yaml", TYPE)];
    let new = [("new/main.yaml", &*new), ("new/a.yaml", TYPE), ("new/b.yaml", TYPE)];
    expect![[r#"
        changed the type of node template `n` from `App in a.yaml` to `App in b.yaml`
    "#]]
    .assert_eq(&folders(&old, &new, [1, 1]));
}

#[test]
fn a_folder_has_a_shared_type_once_and_follows_a_moved_file() {
    let [one, two] = ["one", "two"].map(|it| service("types.yaml", it, "App"));
    let [gone, moved] = [service("", "vm", "Compute"), service("../types.yaml", "two", "App")];
    let (edited, types) = (one.clone() + "    vm: { type: Compute }", TYPE.replace("80", "81"));
    let old = [
        ("old/a.yaml", &*one),
        ("old/b.yaml", &two),
        ("old/c.yaml", &gone),
        ("old/types.yaml", TYPE),
    ];
    let new = [("new/a.yaml", &*edited), ("new/sub/b.yaml", &moved), ("new/types.yaml", &types)];
    expect![[r#"
        a.yaml: added node template `vm`, of type `tosca.nodes.Compute`
        sub/b.yaml: renamed file `b.yaml` to `sub/b.yaml`
        c.yaml: removed file `c.yaml` BREAKS: what deploys or imports the file no longer finds it
        changed the default of property `port` of node type `App` from `80` to `81` (reaches one, two)
    "#]].assert_eq(&folders(&old, &new, [3, 2]));
}

#[test]
fn a_script_that_changed_is_reported_once() {
    let node = "{ type: Compute, interfaces: { Standard: { operations: { create: run.sh, stop: same.sh } } } }";
    let text = format!("topology_template: {{ node_templates: {{ a: {node}, b: {node} }} }}");
    let [old, new] = ["old/main.yaml", "new/main.yaml"].map(|it| analyze_files(&[(it, &text)], 1));
    let content = |path: &str| Some(if path.ends_with("run.sh") { path } else { "" }.into());
    let [old, new] =
        [("old", &old), ("new", &new)].map(|it| Project::new(it.0, it.1).with_content(&content));
    expect![[r#"
        changed the content of file `run.sh`
    "#]]
    .assert_eq(&listing(&Diff::between_projects(&old, &new)));
}
