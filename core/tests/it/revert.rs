//! Taking one change back.

use toscope_core::{Analysis, Diff, Patch, Project, Workspace};

const TYPES: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Store:
    derived_from: tosca.nodes.Root
    properties:
      port: { type: integer, default: 80 }
      # Read by the backup.
      path:
        type: string
        required: false  # for now
";

const SERVICE: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
imports: [ types.yaml ]
topology_template:
  inputs:
    size: { type: integer, default: 2 }
  node_templates:
    db:
      type: Store
      properties:
        port: 5432  # as in the firewall
    cache:  # may be lost
      type: Store
      # Not the usual one.
      properties: { path: /tmp }
    web:
      type: tosca.nodes.Root
      requirements:
        - dependency: db
";

type Files = [String; 2];
const PATHS: [&str; 2] = ["service.yaml", "types.yaml"];

fn analyze(files: &Files) -> Analysis {
    let mut workspace = Workspace::new();
    PATHS.iter().zip(files).for_each(|(path, text)| _ = workspace.set_file(path, text.clone()));
    workspace.analyze(PATHS[0])
}

fn edited(edits: &[(&str, &str)]) -> Files {
    let edit = |text: String, (from, to): &(&str, &str)| text.replace(from, to);
    assert!(edits.iter().all(|(from, _)| SERVICE.contains(from) || TYPES.contains(from)));
    [SERVICE, TYPES].map(|text| edits.iter().fold(text.into(), edit))
}

/// Reverts the first change that has `name` in its path.
fn revert(files: &Files, name: &str) -> Result<Files, String> {
    let (old, new) = (analyze(&edited(&[])), analyze(files));
    let patched = |patches: &[Patch]| {
        PATHS.map(|path| {
            let file = new.as_ref().file_at(path).unwrap();
            let own = patches.iter().filter(|it| it.span.file == file.id());
            file.patched(&own.cloned().collect::<Vec<_>>())
        })
    };
    let diff = Diff::between(&old, &new);
    let change = diff.changes.iter().find(|it| it.path.iter().any(|part| part == name));
    let (before, after) = (Project::new("", [&old]), Project::new("", [&new]));
    let analyze = &mut |patches: &[Patch]| vec![analyze(&patched(patches))];
    let revert = diff.revert(change.expect(name), &before, &after, analyze)?;
    assert_eq!(revert.caution, None);
    Ok(patched(&revert.patches))
}

/// Each edit, with a name in the path of its change.
const EDITS: [((&str, &str), &str); 10] = [
    (("5432", "5433"), "port"),
    (("default: 2", "default: 3"), "size"),
    (("default: 80", "default: 81"), "default"),
    (("dependency: db", "dependency: cache"), "dependency"),
    (("    web:\n", "    spare: { type: tosca.nodes.Compute }\n    web:\n"), "spare"),
    (("{ path: /tmp }", "{ path: /tmp, port: 1 }"), "cache"),
    (("      requirements:\n        - dependency: db\n", ""), "dependency"),
    (
        (
            "    cache:  # may be lost\n      type: Store\n      # Not the usual one.\n      properties: { path: /tmp }\n",
            "",
        ),
        "cache",
    ),
    (("db", "orders"), "orders"),
    (("Store", "Vault"), "Vault"),
];

#[test]
fn the_text_is_as_it_was_again() {
    for (edit, name) in EDITS {
        assert_eq!(revert(&edited(&[edit]), name), Ok(edited(&[])), "{edit:?}");
    }
}

#[test]
fn a_value_that_fell_to_its_default_is_written_again() {
    let files = edited(&[("      properties:\n        port: 5432  # as in the firewall\n", "")]);
    assert_eq!(revert(&files, "port"), Ok(edited(&[])));
}

#[test]
fn the_other_changes_stay() {
    let (rename, value, default) =
        (("Store", "Vault"), ("5432", "5433"), ("default: 2", "default: 3"));
    let files = edited(&[rename, value, default]);
    assert_eq!(revert(&files, "port"), Ok(edited(&[rename, default])));
    assert_eq!(revert(&files, "Vault"), Ok(edited(&[value, default])));
}

#[test]
fn what_another_change_needs_is_not_taken_away() {
    let added = ("    web:\n", "    spare: { type: tosca.nodes.Compute }\n    web:\n");
    let refusal = revert(&edited(&[added, ("dependency: db", "dependency: spare")]), "spare");
    let refusal = refusal.unwrap_err();
    assert!(
        refusal.starts_with("on its own, that would be an error") && refusal.contains("`spare`"),
        "{refusal}"
    );
}
