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
    expect![[r#"
        1: there is no setting `import_paths` here (did you mean `import-paths`?)

        1: there is no setting `fetch` here (there are `exclude`, `import-paths`, `libraries`, `import-map`, `rules`, `overrides` and `views`)

        1: expected a list in `[ ]` for `exclude`, but this is a string

        1: expected a path in quotes, but this is a number
        1: the path is empty (write `.` for the config's own folder)
        1: `a/[b` is no pattern: a `[` is not closed
        1: `{a` is no pattern: a `{` is not closed
        1: `!a` is no pattern: a pattern cannot be negated with `!`
        1: `/etc/**` is an absolute path (paths start from the config's own folder)
        1: `a/../../b` leads out of the config's folder (only a flag can name what lies outside)
        1: `{a}{b}{c}{d}` is no pattern: it has more than the limit of 3 groups in braces, or of 30 commas

        1: `lob` does not exist
        1: `..` leads out of the config's folder (only a flag can name what lies outside)
        1: `C:\lib` is an absolute path (paths start from the config's own folder)
        1: `https://h.example` is a URL, not a path (a config downloads nothing; name a copy in its folder)

        2: `https://i.example` is a URL, not a path (a config downloads nothing; name a copy in its folder)
        3: `lib` is not a URL (write `"https://example.org/types" = "vendor/types"`)
        4: `no` does not exist

        2: there is no rule `unknown-typ` (did you mean `unknown-type`?)
        3: there is no level `warn` (did you mean `warning`?)
        4: expected a level, such as `"off"`, but this is a boolean
        5: there is no level `no` (a level is `off`, `info`, `warning` or `error`)

        2: the level of `limit-exceeded` cannot be set (it tells that toscope has not done all that it was asked to)
        3: the level of `invalid-config` cannot be set (it tells that toscope has not done all that it was asked to)
        4: there is no rule `exclude` (this setting must stand above the first `[table]`)

        1: `overrides` must be a list of tables (start each with `[[overrides]]`)

        1: an override needs both `paths` and `rules`
        4: there is no setting `path` here (did you mean `paths`?)

        2: this is not valid TOML: string values must be quoted, expected literal string

        3: this is not valid TOML: duplicate key

    "#]].assert_eq(&told);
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
        "libraries = [\n  'a' # one\n  'b',\n]",
        "exclude = [\n  'a', # one\n]\nlibraries = ['b',",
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
