//! Fixing in bulk: what is safe, what is a guess, and what is never kept.

use toscope_core::{Rule, Supply, Workspace};
use toscope_edit::{FixScope, Fixed};

use crate::support::fixing;
use crate::support::oracle::analyze;

const SAFE: FixScope = FixScope { rule: None, with_unsafe: false };
const ALL: FixScope = FixScope { rule: None, with_unsafe: true };

const HEAD: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  App:
    properties:
      debug: { type: boolean, required: false }
      label: { type: string, required: false }
      port: { type: integer, required: false }
      flags: { type: list, entry_schema: boolean, required: false }
      sizes: { type: list, entry_schema: version, required: false }
  Strict:
    properties:
      needed: { type: string }
topology_template:
  node_templates:
";

fn app(properties: &str) -> String {
    format!("{HEAD}    a:\n      type: App\n      properties: {properties}\n")
}

fn fix(text: &str, scope: FixScope) -> (String, Fixed) {
    let mut workspace = Workspace::new();
    workspace.set_file("main.yaml", text.into());
    let fixed = fixing::fix(&mut workspace, &["main.yaml"], scope, &mut |_| Supply::Absent);
    (workspace.analyze("main.yaml").entry().text().into(), fixed)
}

#[test]
fn safe_fixes_respell_and_leave_guesses() {
    let (text, fixed) = fix(&app("{ debug: yes, label: 1.10, port: '80', flag: [] } # why"), SAFE);
    assert_eq!(text, app("{ debug: true, label: \"1.10\", port: 80, flag: [] } # why"));
    assert_eq!((fixed.files[0].fixes, fixed.guesses.len()), (3, 0));
}

#[test]
fn keynames_and_values_of_2_0_are_respelt() {
    let text = |section, no, one| {
        format!(
            "tosca_definitions_version: tosca_2_0
node_types:
  App:
    properties:
      label: {{ type: string, required: {no} }}
{section}:
  node_templates:
    a: {{ type: App, properties: {{ label: {one} }} }}
"
        )
    };
    let fixed = fix(&text("topology_template", "False", "1"), SAFE).0;
    assert_eq!(fixed, text("service_template", "false", "\"1\""));
}

#[test]
fn a_fix_is_not_safe_where_its_text_says_more_than_one_value() {
    let renamed =
        |import: &str| format!("tosca_definitions_version: tosca_2_0\nimports:\n- {import}\n");
    for text in [
        app("{ debug: &answer yes, label: *answer }"),
        app("{ label: &answer yes, debug: *answer }"),
        app("&shared { debug: yes }\n      metadata: { <<: *shared }"),
        app("{ label: !!int 5 }"),
        app("{ port: '010' }"),
        app("{ debug: yes }\n    b: [ # not YAML"),
        renamed("{ file: a.yaml, url: b.yaml }"),
        renamed("{ <<: { file: b.yaml }, file: a.yaml }"),
    ] {
        let analysis = analyze(&text);
        let fixes: Vec<_> = analysis.diagnostics().iter().flat_map(|it| &it.fixes).collect();
        assert!(!analysis.diagnostics().is_empty(), "{text}");
        assert!(fixes.iter().all(|fix| !fix.is_safe), "{text}: {fixes:?}");
    }
    assert_eq!(fix(&app("{ debug: &unused yes }"), SAFE).0, app("{ debug: &unused true }"));
}

#[test]
fn a_safe_fix_that_would_change_the_graph_is_not_kept() {
    // The copy reads the same text as a string.
    let other = "  Other:\n    properties:\n      debug: { type: string }\n  Strict:";
    let text = app("{ debug: yes }\n    b: { copy: a, type: Other }").replace("  Strict:", other);
    let (after, fixed) = fix(&text, SAFE);
    assert_eq!((after, fixed.rejected), (text, 1));
}

#[test]
fn a_guess_leads_on_to_the_fixes_behind_it() {
    let text = app("{ debug: yes, label: 7 }").replace("type: App\n", "type: Appp\n");
    let (after, fixed) = fix(&text, ALL);
    assert_eq!(after, app("{ debug: true, label: \"7\" }"));
    assert_eq!(fixed.guesses, ["Change to `App`"]);
}

#[test]
fn a_guess_that_brings_an_error_is_left_out_and_the_others_are_kept() {
    let (after, fixed) = fix(&app("{ debgu: true }\n    b: { type: Strct }"), ALL);
    assert_eq!((after, fixed.rejected), (app("{ debug: true }\n    b: { type: Strct }"), 1));
}

#[test]
fn a_syntax_error_is_mended_but_a_merge_conflict_is_not() {
    assert_eq!(fix(&app("{ debug: yes"), ALL).0, app("{ debug: true }"));
    let conflict = format!(
        "{HEAD}<<<<<<< a\n    a: {{ type: App }}\n=======\n    b: {{ type: App }}\n>>>>>>> b\n"
    );
    assert_eq!(fix(&conflict, ALL).0, conflict);
}

#[test]
fn what_is_off_ignored_or_in_a_library_is_not_fixed() {
    let types = "tosca_definitions_version: tosca_simple_yaml_1_3
node_types: { Shared: { properties: { a: { type: string, required: no } }, derived_form: Root } }
";
    let rest =
        "\n    b: { type: App, properties: { debug: on } } # toscope: ignore[nonstandard-form]
    c: { type: Shared }
imports: [vendor/types.yaml]";
    let text = |yes| app(&format!("{{ debug: {yes}, label: 1 }}{rest}"));
    let config = "libraries = ['vendor/**']\n[rules]\nunquoted-string = 'off'\n";
    let mut workspace = Workspace::new();
    workspace.set_file("main.yaml", text("yes"));
    workspace.set_file("vendor/types.yaml", types.into());
    workspace.set_file("toscope.toml", config.into());
    workspace.as_mut().set_config(Some("toscope.toml"));
    let fixed = fixing::fix(&mut workspace, &["main.yaml"], ALL, &mut |_| Supply::Absent);
    let texts = fixed.files.iter().map(|file| file.source.patched(&file.patches));
    assert_eq!(Vec::from_iter(texts), [text("true")]);
}

#[test]
fn one_rule_can_be_fixed_alone() {
    let scope = FixScope { rule: Some(Rule::UnquotedString), ..SAFE };
    assert_eq!(fix(&app("{ debug: yes, label: 1 }"), scope).0, app("{ debug: yes, label: \"1\" }"));
}

#[test]
fn problems_past_the_listed_ones_are_fixed() {
    let list = |item: &str, count| vec![item; count].join(", ");
    let text = |flag| {
        app(&format!("{{ sizes: [{}], flags: [{}] }}", list("'1'", 1_100), list(flag, 2_500)))
    };
    for flag in ["on", "'true'"] {
        let (after, fixed) = fix(&text(flag), SAFE);
        assert!(after == text("true") && !fixed.is_unfinished, "{flag}");
    }
}

#[test]
fn a_guess_in_a_shared_file_must_harm_none_of_its_readers() {
    let version = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
    let types = "node_types:\n  Base: { properties: { needed: { type: string } } }\n  App: { derived_from: Baes }\n";
    let user =
        "imports: [types.yaml]\ntopology_template: { node_templates: { a: { type: App } } }\n";
    let guesses = |entries: &[&str]| {
        let mut workspace = Workspace::new();
        workspace.set_file("types.yaml", [version, types].concat());
        workspace.set_file("main.yaml", [version, user].concat());
        fixing::fix(&mut workspace, entries, ALL, &mut |_| Supply::Absent).guesses.len()
    };
    assert_eq!((guesses(&["types.yaml"]), guesses(&["types.yaml", "main.yaml"])), (1, 0));
}
