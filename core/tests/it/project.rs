//! A project's entry file, its moves and its packing. A fixture holds files after lines `== path`.

use expect_test::expect;
use toscope_core::{Archive, Patch, Workspace};

const VERSION: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

const PACKAGE: &str = "
== TOSCA-Metadata/TOSCA.meta
TOSCA-Meta-File-Version: 1.0
CSAR-Version: 1.1
Created-By: us
Entry-Definitions: Definitions/main.yaml
Other-Definitions: Definitions/types.yaml
ETSI-Entry-Change-Log: Files/log.txt
== Definitions/main.yaml
$imports:
  - ./types.yaml  # ours
  - file: 'Definitions/more.yaml'
topology_template:
  node_templates:
    app:
      type: App
      description: types.yaml
      interfaces:
        Standard:
          operations:
            create: ../Files/start.sh
== Definitions/types.yaml
$imports: [more.yaml]
node_types:
  App: { derived_from: Base }
== Definitions/more.yaml
$node_types:
  Base: { derived_from: tosca.nodes.Root }
== Files/start.sh
== Files/log.txt
";

/// A `$` stands for the version line. A file with no text is carried.
fn files(fixture: &str) -> Vec<(String, String)> {
    let file = |part: &str| {
        let (path, text) = part.split_once('\n').unwrap();
        (path.to_owned(), text.replace('$', VERSION))
    };
    fixture.split("== ").skip(1).map(file).collect()
}

fn project(files: &[(String, String)], is_packed: bool) -> Workspace {
    let mut workspace = Workspace::new();
    for (path, text) in files.iter().filter(|(_, text)| !text.is_empty()) {
        workspace.set_file(path, text.clone());
    }
    let paths: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();
    workspace.as_mut().set_project(&paths, is_packed);
    workspace
}

fn patched(
    workspace: &Workspace,
    files: &[(String, String)],
    patches: &[Patch],
) -> Vec<(String, String)> {
    let patch = |(path, text): &(String, String)| {
        let file = patches
            .iter()
            .filter_map(|it| workspace.as_ref().source(it.span.file))
            .find(|it| it.path() == path);
        (path.clone(), file.map_or(text.clone(), |file| file.patched(patches)))
    };
    files.iter().map(patch).collect()
}

fn messages(workspace: &mut Workspace, entry: &str) -> Vec<String> {
    workspace.analyze(entry).diagnostics().iter().map(|it| it.message.clone()).collect()
}

/// What the CLI would say of these files as an archive.
fn messages_as_archive(files: Vec<(String, String)>) -> Vec<String> {
    let mut workspace = Workspace::new();
    let entries = files.into_iter().map(|(path, text)| (path, Some(text.into_bytes())));
    workspace.set_archive("a.csar", Archive::from_entries(entries));
    messages(&mut workspace, "a.csar")
}

/// The lines that change. The package must be as sound afterwards as it was before.
fn moved(moves: &[(&str, &str)]) -> String {
    let before = files(PACKAGE);
    let mut workspace = project(&before, true);
    let moves: Vec<_> = moves.iter().map(|&(from, to)| (from.to_owned(), to.to_owned())).collect();
    let patches =
        toscope_edit::follow_moves(workspace.as_mut(), &moves, "Definitions/main.yaml").unwrap();
    let mut after = patched(&workspace, &before, &patches);
    let lines = before.iter().zip(&after).flat_map(|(old, new)| old.1.lines().zip(new.1.lines()));
    let changed =
        lines.filter(|(old, new)| old != new).map(|(_, new)| format!("{}\n", new.trim())).collect();
    for (path, _) in &mut after {
        if let Some((_, to)) = moves.iter().find(|(from, _)| from == path) {
            path.clone_from(to);
        }
    }
    assert_eq!(messages_as_archive(after), [""; 0]);
    changed
}

#[test]
fn imports_and_the_meta_file_follow_a_file() {
    expect![[r#"
        Other-Definitions: "lib/our types.yaml"
        - ../lib/our types.yaml  # ours
        imports: [../Definitions/more.yaml]
    "#]]
    .assert_eq(&moved(&[("Definitions/types.yaml", "lib/our types.yaml")]));
    expect![[r#"
        - file: 'Definitions/base.yaml'
        imports: [base.yaml]
    "#]]
    .assert_eq(&moved(&[("Definitions/more.yaml", "Definitions/base.yaml")]));
}

#[test]
fn a_file_that_moves_keeps_its_imports_and_artifacts() {
    expect![[r#"
        Entry-Definitions: main.yaml
        - ./Definitions/types.yaml  # ours
        create: Files/start.sh
    "#]]
    .assert_eq(&moved(&[("Definitions/main.yaml", "main.yaml")]));
}

#[test]
fn files_that_move_together_still_name_each_other_as_before() {
    let definitions = [
        ("Definitions/main.yaml", "defs/main.yaml"),
        ("Definitions/types.yaml", "defs/types.yaml"),
        ("Definitions/more.yaml", "defs/more.yaml"),
    ];
    expect![[r#"
        Entry-Definitions: defs/main.yaml
        Other-Definitions: defs/types.yaml
        - file: 'defs/more.yaml'
    "#]]
    .assert_eq(&moved(&definitions));
    expect![[r#"
        ETSI-Entry-Change-Log: log.txt
        create: ../Scripts/start.sh
    "#]]
    .assert_eq(&moved(&[("Files/start.sh", "Scripts/start.sh"), ("Files/log.txt", "log.txt")]));
}

#[test]
fn a_reference_with_escapes_is_found_and_follows_its_file() {
    let before = files(
        "== main.yaml\n$imports: [my%20types.yaml, as%20is.yaml]\n\
         node_types: { A: { artifacts: { run: { type: File, file: my%20run.sh } } } }\n\
         == my types.yaml\n$== as%20is.yaml\n$== my run.sh\n",
    );
    let mut workspace = project(&before, true);
    let problems = workspace.analyze("main.yaml");
    let mut rules = problems.diagnostics().iter().map(|it| it.rule.code());
    assert!(!rules.any(|code| code.starts_with("missing-")), "{:?}", problems.diagnostics());
    for (from, to, expected) in [
        ("my types.yaml", "our lib/é.yaml", "our%20lib/%C3%A9.yaml"),
        ("my run.sh", "bin/my run.sh", "bin/my%20run.sh"),
        ("as%20is.yaml", "lib/as%20is.yaml", "lib/as%20is.yaml"),
        ("as%20is.yaml", "my%20types.yaml", "my%2520types.yaml"),
    ] {
        let moves = [(from.into(), to.into())];
        let patches = toscope_edit::follow_moves(workspace.as_mut(), &moves, "main.yaml").unwrap();
        assert_eq!(Vec::from_iter(patches.iter().map(|it| it.text.trim_matches('"'))), [expected]);
    }
}

#[test]
fn a_move_is_refused_while_a_file_that_names_it_cannot_be_read() {
    let mut workspace =
        project(&files("== a.yaml\n$imports: [b.yaml\n== b.yaml\n$== c.yaml\n$"), false);
    let mut rename = |from: &str| {
        toscope_edit::follow_moves(workspace.as_mut(), &[(from.into(), "d.yaml".into())], "a.yaml")
    };
    let message = rename("b.yaml").unwrap_err().message;
    assert_eq!(message, "the imports of `a.yaml` cannot follow while it is not valid YAML");
    assert_eq!(rename("c.yaml"), Ok(Vec::new()));
}

#[test]
fn a_file_stays_where_another_language_names_it_in_its_own_way() {
    let blueprint =
        "tosca_definitions_version: acme_blueprint_1\nimports: [b.yaml]\nrun: heal.py\n";
    let mut workspace =
        project(&files(&format!("== a.yaml\n{blueprint}== b.yaml\n$== heal.py\n")), false);
    let mut rename = |from: &str| {
        toscope_edit::follow_moves(workspace.as_mut(), &[(from.into(), "new".into())], "a.yaml")
    };
    assert!(rename("heal.py").unwrap_err().message.contains("names `heal.py`"));
    assert_eq!(rename("b.yaml").unwrap().len(), 1);
}

#[test]
fn a_project_is_checked_as_its_archive_would_be() {
    for (old, new) in [("== Files/start.sh\n", ""), ("Created-By: us\n", ""), ("[more.", "[mroe.")]
    {
        let files = files(&PACKAGE.replace(old, new));
        let found = messages(&mut project(&files, false), "Definitions/main.yaml");
        assert_eq!(found.len(), 1, "{found:?}");
        assert_eq!(found, messages_as_archive(files));
    }
}

#[test]
fn the_meta_file_says_which_is_the_entry_and_can_be_pointed_at_another() {
    for fixture in [PACKAGE.to_owned(), PACKAGE.replace("== ", "== shop/")] {
        let files = files(&fixture);
        let [main, types] = [1, 2].map(|at| files[at].0.clone());
        let mut workspace = project(&files, true);
        assert_eq!(workspace.as_mut().project_entry(Some(&types)), Some(main.clone()));
        assert_eq!(messages(&mut workspace, &main), [""; 0]);
        assert_eq!(workspace.as_mut().missing_meta(&main), None);

        let patch = workspace.as_ref().point_meta_at(&types).unwrap();
        let files = patched(&workspace, &files, &[patch]);
        assert_eq!(project(&files, true).as_mut().project_entry(None), Some(types));
    }
}

#[test]
fn the_likeliest_entry_has_nodes_and_is_neither_imported_nor_a_substitute() {
    let nodes = "topology_template:\n  node_templates: { vm: { type: Compute } }\n";
    let fixture = format!(
        "== a.yaml\nkind: Pod\n== b.yaml\n$== c.yaml\n${nodes}  substitution_mappings: {{ node_type: Root }}\n\
         == d.yaml\n${nodes}== x/e.yaml\n$imports: [../d.yaml]\n{nodes}"
    );
    let mut workspace = project(&files(&fixture), false);
    assert_eq!(workspace.as_mut().project_entry(None).as_deref(), Some("x/e.yaml"));
    assert_eq!(workspace.as_mut().project_entry(Some("b.yaml")).as_deref(), Some("b.yaml"));
    assert_eq!(
        ["d.yaml", "c.yaml"].map(|it| workspace.as_mut().reaches("x/e.yaml", it)),
        [true, false]
    );

    let fixture = format!("== a.yaml\n${nodes}== b.yaml\n${}", nodes.replace("vm:", "db: {}, vm:"));
    assert_eq!(
        project(&files(&fixture), false).as_mut().project_entry(None).as_deref(),
        Some("b.yaml")
    );
}

#[test]
fn loose_files_are_packed_with_a_meta_file_that_suits_them() {
    for (version, header) in [
        ("tosca_simple_yaml_1_0", "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1\n"),
        ("tosca_simple_yaml_1_2", "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1\n"),
        ("tosca_simple_yaml_1_3", "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\n"),
        ("tosca_2_0", "CSAR-Version: 2.0\n"),
    ] {
        let line = format!("tosca_definitions_version: {version}\n");
        let loose = files(&format!("== a.yaml\n{line}imports: [../b.yaml]\n== ../b.yaml\n{line}"));
        let mut workspace = project(&loose, false);
        assert_eq!(workspace.as_ref().packing_folder(), "Definitions");
        assert!(
            workspace.as_mut().missing_meta("a.yaml").unwrap().1.starts_with(header),
            "{version}"
        );
        let paths = ["Definitions/a.yaml", "b.yaml"].map(String::from);
        let packed = paths.into_iter().zip(loose.into_iter().map(|(_, text)| text));
        let packed = packed.chain(workspace.as_mut().missing_meta("a.yaml")).collect();
        assert_eq!(messages_as_archive(packed), [""; 0]);
    }
}
