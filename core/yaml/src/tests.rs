//! What the tree holds for valid YAML, and the errors that leave it readable.

use toscope_base::diagnostic::Rule;
use toscope_base::source::{FileId, SourceFile};

use super::*;

fn read(text: &str) -> Document {
    parse(&SourceFile::new(FileId(0), "a.yaml".into(), text.into()))
}

fn root(text: &str) -> Node {
    let document = read(text);
    assert_eq!(document.diagnostics, []);
    document.root.unwrap()
}

fn only_problem(text: &str) -> (Rule, &str) {
    let [problem] = &read(text).diagnostics[..] else { panic!("not one problem in {text:?}") };
    (problem.rule, &text[problem.span.range()])
}

#[test]
fn spans_cover_exactly_the_value() {
    let text = "\u{feff}a: &x 🙂 # c\r\nb: >- # d\r\n  one\r\n\r\n  two \r\n\r\n# e\r\nc:\r\n- 'p'\r\n- q # f\r\n\
        # g\r\nd: [x: 1, {y: 2} ]\r\ne: *x\r\nf:\r\n  - - r\r\n    - s\r\ng: |\r\nh:\r\n";
    let root = root(text);
    let written = |node: &Node| &text[node.span().range()];
    let values: Vec<_> =
        root.entries().unwrap().iter().map(|entry| written(&entry.value)).collect();
    let (folded, nested) = (">- # d\r\n  one\r\n\r\n  two ", "- - r\r\n    - s");
    assert_eq!(values, ["🙂", folded, "- 'p'\r\n- q", "[x: 1, {y: 2} ]", "*x", nested, "|", ""]);
    assert_eq!(written(&root.get("d").unwrap().items().unwrap()[0]), "x: 1");
    assert_eq!(written(&root.get("f").unwrap().items().unwrap()[0]), "- r\r\n    - s");
    assert_eq!(&text[root.entry("h").unwrap().span().range()], "h:");
    assert_eq!(&text[root.get("a").unwrap().anchor().unwrap().range()], "&x");
    assert_eq!(root.get("e").unwrap().text(), Some("🙂"));
}

#[test]
fn scalars_keep_their_spelling_and_get_a_type() {
    use ScalarType::*;
    let root = root("[1.10, '1', 0x1F, 1e3, -.inf, 1.2.3, yes, True, ~, !!str 2, !!float 3, +inf]");
    let found: Vec<_> = root.items().unwrap().iter().map(|item| item.scalar().unwrap()).collect();
    let types: Vec<_> = found.iter().map(|scalar| scalar.ty).collect();
    let expected = [
        Float, String, Integer, Float, Float, String, String, Boolean, Null, String, Float, String,
    ];
    assert_eq!(types, expected);
    assert_eq!(&*found[0].text, "1.10");
    assert_eq!(integer_value(&found[2].text), Some(31));
    assert_eq!(float_value(&found[4].text), Some(f64::NEG_INFINITY));
}

#[test]
fn own_keys_win_over_merged_ones_and_earlier_merges_over_later() {
    let root = root("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  <<: [*a, *b]\n  x: 3\n");
    let merged = root.get("c").unwrap();
    assert_eq!(
        ["x", "y", "z"].map(|key| merged.get(key).unwrap().text().unwrap()),
        ["3", "1", "2"]
    );
    assert_eq!(merged.entries().unwrap().len(), 3);
    assert_eq!(merged.written_entries().unwrap().len(), 2);
}

#[test]
fn a_duplicate_key_is_reported_and_the_rest_is_read() {
    let text = "a: 1\nb: 2\n'a': 3\n";
    assert_eq!(only_problem(text), (Rule::DuplicateKey, "'a'"));
    assert_eq!(read(text).root.unwrap().get("a").unwrap().text(), Some("3"));
    assert!(read(text).readable);
}

#[test]
fn bad_aliases_are_reported() {
    assert_eq!(only_problem("a: &base 1\nb: *bsae\n"), (Rule::UnknownAnchor, "*bsae"));
    assert_eq!(only_problem("a: &a [*a]\n"), (Rule::YamlSyntax, "*a"));
    assert_eq!(only_problem("a: &a 1\nb: {<<: *a}\n"), (Rule::YamlSyntax, "*a"));
}

#[test]
fn document_markers_are_fine_and_a_second_document_is_not() {
    assert!(root("---\n---\na: 1\n...\n---\n# nothing\n").get("a").is_some());
    assert_eq!(only_problem("a: 1\n---\nb: 2\n"), (Rule::ExtraDocument, "b: 2"));
    assert!(read("# only a comment\n").root.is_none());
}

#[test]
fn limits_hold_through_aliases() {
    assert_eq!(only_problem(&("[".repeat(200) + &"]".repeat(200))).0, Rule::LimitExceeded);
    assert_eq!(only_problem(&"[".repeat(100_000)).0, Rule::LimitExceeded);
    let chain = |item: fn(usize) -> String| {
        (1..200).fold("a0: &a0 x\n".to_owned(), |text, n| {
            text + &format!("a{n}: &a{n} {}\n", item(n - 1))
        })
    };
    assert_eq!(only_problem(&chain(|n| format!("[*a{n}]"))).0, Rule::LimitExceeded);
    assert_eq!(only_problem(&chain(|n| format!("[*a{n}, *a{n}]"))).0, Rule::LimitExceeded);
}
