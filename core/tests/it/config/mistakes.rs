//! A mistake in a config is told with its line, and costs only its own setting.

use std::fmt::Write;

use expect_test::expect;

use super::fixture::{problems, workspace};

#[test]
fn each_mistake_has_one_message() {
    let mut told = String::new();
    for config in [
        "import_paths = []",
        "fetch = true",
        "exclude = 'attic'",
        "exclude = [1, '', 'a/[b', '{a', '!a', '/etc/**', 'a/../../b', '{a}{b}{c}{d}']",
        "import-paths = ['lib', 'lob', '..', 'C:\\lib', 'https://h.example']",
        "[import-map]\n'https://h.example' = 'https://i.example'\nlib = 'lib'\n'https://j.example' = 'no'",
        "[rules]\nunknown-typ = 'off'\nunknown-type = 'warn'\nwrong-shape = false\nnot-tosca = 'no'",
        "[rules]\nlimit-exceeded = 'off'\ninvalid-config = 'off'\nexclude = ['a']",
        "[overrides]\npaths = ['a']",
        "[[overrides]]\npaths = ['a']\n[[overrides]]\npath = ['a']\nrules = {}",
        "[rules]\nunknown-type = off",
        "[rules]\nunknown-type = 'off'\nunknown-type = 'info'",
    ] {
        let files = [("a.yaml", ""), ("lib/b.yaml", ""), ("toscope.toml", config)];
        let analysis = workspace(&files).analyze("a.yaml");
        for problem in analysis.diagnostics() {
            let line = analysis.file(problem.span.file).unwrap().position(problem.span.start).line;
            let hints: String =
                problem.hints.iter().map(|it| format!(" ({})", it.message)).collect();
            writeln!(told, "{line}: {}{hints}", problem.message).unwrap();
        }
        told.push('\n');
    }
    expect![[""]].assert_eq(&told);
}

#[test]
fn the_rest_counts_after_a_syntax_error() {
    for broken in [
        "exclude = [\"a\"",
        "exclude = [\"a",
        "exclude = \"a",
        "exclude = [attic/**]",
        "exclude: [a]",
        "exclude =",
        "libraries",
        "[import-map",
        "[import-map]\nhttps://h.example = \".\"",
        "[[overrides]\npaths = ['b.yaml']\nrules = { unknown-keyname = 'off' }",
        "[[overrides]]\nrules = { unknown-keyname = 'off'",
    ] {
        let config = format!("{broken}\n\n[rules]\nunknown-keyname = 'info'\n");
        let found = problems(&[("a.yaml", "owner: me"), ("toscope.toml", &config)]);
        assert_eq!(found[0], "a.yaml:2 Info unknown-keyname", "{broken}: {found:?}");
        assert!(
            found.len() == 2 && found[1].ends_with("Error invalid-config"),
            "{broken}: {found:?}"
        );
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let config = "exclude = []\nlibrary = []\n[rules]\nunknown-keyname = 'info' # why\n";
    for config in [config.to_owned(), format!("\u{feff}{}", config.replace('\n', "\r\n"))] {
        assert_eq!(
            problems(&[("a.yaml", "owner: me"), ("toscope.toml", &config)]),
            ["a.yaml:2 Info unknown-keyname", "toscope.toml:2 Error invalid-config"]
        );
    }
}
