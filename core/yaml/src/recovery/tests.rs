//! The message, the fixes and the recovered tree for each kind of syntax error, as snapshots.

use expect_test::{ExpectFile, expect_file};
use toscope_base::source::{FileId, SourceFile};

use crate::{Document, Node, parse};

pub(super) fn file(text: &str) -> SourceFile {
    SourceFile::new(FileId(0), "a.yaml".into(), text.into())
}

/// What a document means, on one line.
pub(super) fn outline(document: &Document) -> String {
    fn write(node: &Node) -> String {
        if let Some(entries) = node.entries() {
            let entries = entries
                .iter()
                .map(|entry| format!("{}: {}", write(&entry.key), write(&entry.value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        } else if let Some(items) = node.items() {
            format!("[{}]", items.iter().map(write).collect::<Vec<_>>().join(", "))
        } else {
            node.text().unwrap_or_default().replace('\n', "\\n")
        }
    }
    document.root.as_ref().map(write).unwrap_or_default()
}

/// For each text: the message, what it points at, the hints, what each fix gives, and the tree.
fn check(texts: &[&str], expected: ExpectFile) {
    let mut report = String::new();
    for text in texts {
        let file = file(text);
        let document = parse(&file);
        let [problem] = &document.diagnostics[..] else { panic!("not one problem in {text:?}") };
        assert!(!document.readable, "{text:?}");
        let (line, at) = (file.position(problem.span.start).line, file.slice(problem.span));
        let (code, message) = (problem.rule.code(), &problem.message);
        report += &format!("{text:?}\n  {code}, line {line}, at {at:?}: {message}\n");
        for hint in &problem.hints {
            report += &format!("  hint: {}\n", hint.message);
        }
        for fix in &problem.fixes {
            report += &format!("  fix: {}: {:?}\n", fix.label, file.patched(&fix.patches));
        }
        report += &format!("  tree: {}\n\n", outline(&document));
    }
    expected.assert_eq(&report);
}

#[test]
fn keys_and_items() {
    let texts = [
        "a:\n  type: x\n  prop\nb: 1\n",
        "a:\n  properties\n    port: 80\nb: 1\n",
        "a:\n  type Compute\n  size: 2\n",
        "a:\n  type:tosca:Compute\n  size: 2\n",
        "a: 1\nport = 80\nb: 2\n",
        "a: 1\n// a note\nb: 2\n",
        "a:\n  -host: x\n  - link: y\n",
        "a:\n  - x\n  \u{2013} y\n",
        "a:\n  b: 1\n  - c: 2\n  d: 3\n",
        "a:\n  - b: 1\n  - c: 2\n  d: 3\n  - d: 4\n",
        "a: - x\nb: 1\n",
        "a: 1\nb",
    ];
    check(&texts, expect_file!["snapshots/keys.txt"]);
}

#[test]
fn indentation() {
    let texts = [
        "a:\n  b: 1\n   c: 2\n  d: 3\n",
        "a:\n   b: 1\n  c: 2\n  d: 3\n",
        "a:\n  b:\n    x: 1\n c:\n   x: 2\n",
        "a:\n  - host: server\n      node: x\n",
        "a:\n  - x: 1\n   - y: 2\n",
        "a: 1 # one\n b: 2\n",
        "  a: 1\nb: 2\nc: 3\n",
        "a: >\n  some long text\nthat goes on and on\nb: 1\n",
        "a: |\n    one\n  two\n  three\nb: 1\n",
    ];
    check(&texts, expect_file!["snapshots/indentation.txt"]);
}

#[test]
fn quotes_and_brackets() {
    let texts = [
        "a: \"one\nb: 2\nc: \"three\"\n",
        "a: 'one\n  two\nb: 2\n",
        "a: \"one'\nb: 2\n",
        "a: [\"one, \"two\"]\n",
        "a: 'it's here'\n",
        "a: \"one\" and two\n",
        "a: \"C:\\new\\dir\"\n",
        "a: \"\\\\ \\d\"\n",
        "a: \"C:\\\"\nb: 1\n",
        "a: { get_input: port\nb: 2\n",
        "a: { concat: [x, y }\nb: 2\n",
        "a: [x, y}\n",
        "a: [x]]\n",
        "a: [\n  x,\n  y\nb: 2\n",
        "a: {x: 1 y: 2}\n",
        "a: [x,, y]\n",
        "{\n  \"a\": 1\n  \"b\": 2\n}\n",
        "{\n  \"a\": {\n    \"b\": 2\n}\n",
    ];
    check(&texts, expect_file!["snapshots/quotes.txt"]);
}

#[test]
fn values_that_need_quotes() {
    let texts = [
        "a: Note: read this # why\nb: 1\n",
        "a: Takes these\n  two forms: long and short\nb: 1\n",
        "a:\n  Takes these\n  two forms: long and short\nb: 1\n",
        "a: @home\n",
        "a: [x, @y]\n",
        "a: `ls`\n",
        "a: %TEMP%\n",
        "a: * * * * *\n",
        "a: *.example.org\nb: 1\n",
        "a: >= 2\n",
        "a: > some text\n",
        "a: [draft] plan\n",
        "a: {{ name }}-db\n",
        "a: {{ name }}\nb:\n  - {{ other }}\n",
        "a: 1\n{% if b %}\nb: 2\n{% endif %}\n",
        "a: !!binary|\n  AAAA\nb: 1\n",
    ];
    check(&texts, expect_file!["snapshots/values.txt"]);
}

#[test]
fn text_that_is_not_yaml() {
    let texts = [
        "a: 1\n<<<<<<< HEAD\nb: 2\n=======\nb: 3\n>>>>>>> topic\nc: 4\n",
        "a: 1\n=======\nb: 3\n",
        "a: 1\nb: \u{1b}[0mx\u{1b}\n",
        "a: |\n  one\n  t\u{7}wo\n",
        "\0\u{1}\u{2}ELF\0\0\0",
        "PK\u{3}\u{4}\u{14}\0",
        "Hello all,\n\nthe plan is this: we meet at ten.\nBring the drafts.\n",
        "<?xml version=\"1.0\"?>\n<Definitions>\n  <doc>see: here</doc>\n</Definitions>\n",
    ];
    check(&texts, expect_file!["snapshots/foreign.txt"]);
}

#[test]
fn pasted_damage() {
    let texts = [
        "a:\n\tb:\n\t\t- c: 1\n\t\t\td: 2\n",
        "a:\n\tb: 1\n  c: |\n    x\n    \ty\n",
        "a:\n\u{a0} b: 1\n\u{a0} c: >\n\u{a0} \u{a0} 10\u{a0}% more\n",
        "a:\n\u{a0}\u{a0}b: 1\n\u{a0}\u{a0}c: 2\n",
        "\u{feff}a:\n  ty\u{200b}pe: x\u{200b}\n",
        "type: “Compute”\nb: [‘x’, “y, z”]\ndescription: “Ours”, and it’s “new”\n",
        "a: “Note: this”\n",
        "```yaml\na: 1\n```\n",
        "Here it is:\n\n```yaml\r\na: 1\r\n```\r\nGood luck!",
        "a: 1\n```\n",
        "```\na: 1\n```\nor\n```\na: 2\n```\n",
        "1\n2\n3\na:\n  b: 1\nc: 2\n",
        "a.yaml (\nplain)\n1\n2\n3\n|\na:\nb: 1\nc: 2\n|\n",
        "1\na:\n2\n  b: 1\n3\nc: 2\n",
        "1 a:\n2   b: 1\n3\n4 c: 2\n",
        "     8\ta:\n     9\t  b: 1\n    10\tc: 2\n",
        "8  a:\n9    b: 1\n10 c: 2\n",
        "1: a:\n2:   b: 1\n3: c: 2\n",
        "1 | a:\n2 |   b: 1\n3 | c: 2\n",
        "1 a:\n2 b: 1\n3 c: 2\n",
    ];
    check(&texts, expect_file!["snapshots/paste.txt"]);
}

#[test]
fn what_only_looks_like_damage_is_left_alone() {
    for text in [
        "description: “Ours”\nmotto: “Be good to all”\nb: it’s “new”\n",
        "a: Prix\u{a0}; 10\u{a0}€ par mois\nb: \"x\u{a0}y\"\nc: 👩\u{200d}💻\n",
        "description: 24\u{a0}heures\na: |\n  b\n  \u{a0}\n  c\n",
        "a: |\n  ```yaml\n  \tb: “c”\n  \u{a0}d: {{ e }}\n  ```\n  =======\n",
        "a: |\n  1\n  2\n  3\n",
        "1: a\n2: b\n3: c\n",
        "a: \"{{ b }}\"\nc: x {{ d }}\ne: {{f: 1}: 2}\n",
        "a:\t1\n",
    ] {
        assert_eq!(parse(&file(text)).diagnostics, [], "{text:?}");
    }
}

#[test]
fn the_tree_goes_on_after_several_errors_with_the_places_of_the_file() {
    let text = "a: @é\nb\nc: [1\nd: *gone\ne:\n  f: 1\n   g: 2\nlast: \"one\"\n";
    let file = file(text);
    let document = parse(&file);
    assert_eq!(outline(&document), "{a: @é, b: , c: [1], d: , e: {f: 1, g: 2}, last: one}");
    assert_eq!(file.slice(document.diagnostics[0].span), "@é");
    let root = document.root.unwrap();
    let written = ["a", "c", "e", "last"].map(|key| file.slice(root.get(key).unwrap().span()));
    assert_eq!(written, ["@é", "[1", "f: 1\n   g: 2", "\"one\""]);
}

#[test]
fn an_error_deep_in_a_long_file_is_explained_as_in_a_short_one() {
    let nodes = |range: std::ops::Range<usize>| -> String {
        range.map(|n| format!("    n{n}:\n      needs:\n      - host: x\n")).collect()
    };
    let text = format!("top:\n  nodes:\n{}     odd: 1\n{}", nodes(0..900), nodes(900..1800));
    let file = file(&text);
    let document = parse(&file);
    assert_eq!(file.slice(document.diagnostics[0].span), "odd");
    assert!(
        document.root.unwrap().get("top").unwrap().get("nodes").unwrap().get("n1799").is_some()
    );
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn pastes_with_a_gutter_in_the_corpus_name_the_cause() {
    let shared = std::env::var_os("TOSCOPE_SHARED").expect("TOSCOPE_SHARED is not set");
    for name in ["pasted-with-gutter-1.txt", "pasted-with-gutter-2.txt"] {
        let path = std::path::Path::new(&shared).join("first-files").join(name);
        let problems = parse(&file(&std::fs::read_to_string(path).unwrap())).diagnostics;
        let messages: Vec<_> = problems.iter().map(|problem| &problem.message).collect();
        assert_eq!(
            messages,
            ["line numbers were pasted with the text, and its indentation is lost"]
        );
    }
}
