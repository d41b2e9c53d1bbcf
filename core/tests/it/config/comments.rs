//! `# toscope: ignore[CODE]`.

use toscope_core::Workspace;

use super::fixture::{VERSION, node_of, problems, summary, workspace};

fn of(text: &str) -> Vec<String> {
    problems(&[("a.yaml", text)])
}

#[test]
fn a_comment_holds_for_its_line_or_for_the_next_with_code() {
    for text in [
        "owner: me # toscope: ignore[unknown-keyname]",
        "owner: me  # ours #toscope:ignore[ unknown-keyname ] since the portal reads it",
        "# toscope: ignore[unknown-keyname]\n\n# The portal reads it.\nowner: me",
        "owner: | # toscope: ignore[unknown-keyname]\n  me",
        "description: |\n  text\n# toscope: ignore[unknown-keyname]\nowner: me",
        "node_types:\n  # toscope: ignore[unknown-type, unknown-keyname]\n  A: { derived_from: No, owner: me }",
        "# toscope: a viewer for TOSCA",
    ] {
        assert_eq!(of(text), [""; 0], "{text}");
        assert_eq!(of(&text.replace('\n', "\r\n")), [""; 0], "{text}");
    }
    let text = "owner: me # toscope: ignore[unknown-keyname]\nkeeper: me";
    assert_eq!(of(text), ["a.yaml:3 Error unknown-keyname"]);
}

#[test]
fn text_in_a_scalar_is_no_comment() {
    for (text, line) in [
        ("owner: 'me # toscope: ignore[unknown-keyname]'", 2),
        ("owner: [a, \"b # toscope: ignore[unknown-keyname]\"]", 2),
        ("'owner # toscope: ignore[unknown-keyname]': me", 2),
        ("owner: me#toscope:ignore[unknown-keyname]", 2),
        ("description: |\n  # toscope: ignore[unknown-keyname]\nowner: me", 4),
        ("description: \"a\n  # toscope: ignore[unknown-keyname]\"\nowner: me", 4),
    ] {
        assert_eq!(of(text), [format!("a.yaml:{line} Error unknown-keyname")], "{text}");
    }
}

#[test]
fn an_unused_or_malformed_comment_has_a_fix_that_removes_it() {
    for (before, code, after) in [
        ("description: a  # toscope: ignore[unknown-keyname] why\n", "unused", "description: a\n"),
        ("  # toscope: ignore[unknown-keyname]\r\ndescription: a", "unused", "description: a"),
        ("description: a # toscope: ignore[late-version] # b", "unused", "description: a # b"),
        ("description: a # b # toscope: ignore", "invalid", "description: a # b"),
        ("description: a # toscope: ignore[]", "invalid", "description: a"),
        ("description: a # toscope: ingore[unknown-type]", "invalid", "description: a"),
        ("description: a # toscope: ignore[unknown-type", "invalid", "description: a"),
        ("description: a # toscope: ignore[limit-exceeded]", "invalid", "description: a"),
        (
            "owner: a # toscope: ignore[unknown-keyname, unknown-type]",
            "unused",
            "owner: a # toscope: ignore[unknown-keyname]",
        ),
        (
            "owner: a # toscope: ignore[unknown-typ, unknown-keyname]",
            "invalid",
            "owner: a # toscope: ignore[unknown-keyname]",
        ),
    ] {
        let analysis = workspace(&[("a.yaml", before)]).analyze("a.yaml");
        assert_eq!(summary(&analysis), [format!("a.yaml:2 Warning {code}-ignore")], "{before}");
        let fix = analysis.diagnostics()[0].fixes.last().unwrap();
        assert_eq!(analysis.entry().patched(&fix.patches), format!("{VERSION}{after}"));
    }
}

#[test]
fn a_comment_on_the_first_line_is_read_after_a_byte_order_mark() {
    let mut workspace = Workspace::new();
    let text = format!("\u{feff}# toscope: ignore[unknown-keyname]\nowner: me\n{VERSION}");
    workspace.set_file("a.yaml", text);
    assert!(!summary(&workspace.analyze("a.yaml")).concat().contains("unknown-keyname"));
}

#[test]
fn a_comment_that_one_template_needs_in_a_library_is_not_unused() {
    let library = "node_types:
  Shop:
    derived_from: Base # toscope: ignore[unknown-type]
    properties: { port: { type: string } } # toscope: ignore[invalid-refinement]";
    let other = format!("imports: [lib.yaml]\n{}", node_of("Compute"));
    let based =
        format!("{other}node_types: {{ Base: {{ properties: {{ port: {{ type: integer }} }} }} }}");
    let mut all = workspace(&[("a.yaml", &based), ("b.yaml", &other), ("lib.yaml", library)]);
    for entry in ["a.yaml", "b.yaml", "lib.yaml"] {
        assert_eq!(summary(&all.analyze(entry)), [""; 0], "{entry}");
    }
    all.set_file("lib.yaml", format!("{VERSION}{}", library.replace("toscope:", "")));
    assert!(summary(&all.analyze("a.yaml")).concat().ends_with("invalid-refinement"));
    assert!(summary(&all.analyze("b.yaml")).concat().ends_with("unknown-type"));
}

#[test]
fn a_comment_that_nothing_can_need_is_unused_in_an_own_import_but_not_in_a_library() {
    let stale = "description: a # toscope: ignore[unknown-keyname]";
    let mut all = workspace(&[("a.yaml", "imports: [lib.yaml]"), ("lib.yaml", stale)]);
    assert_eq!(summary(&all.analyze("a.yaml")), ["lib.yaml:2 Warning unused-ignore"]);
    all.set_file("toscope.toml", "libraries = ['lib.yaml']".into());
    assert_eq!(summary(&all.analyze("a.yaml")), [""; 0]);
}

#[test]
fn comments_past_the_limit_leave_an_error() {
    let line = |at| format!("key{at}: 1 # toscope: ignore[unknown-keyname]\n");
    let text: String = (0..1_100).map(line).chain(["owner: me".into()]).collect();
    assert_eq!(of(&text), ["a.yaml:1002 Error unknown-keyname"]);
}
