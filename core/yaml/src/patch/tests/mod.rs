//! Runs the cases of the files beside this one, each also with CRLF and a byte order mark.
//!
//! A case is `=== title`, a text, and then any number of operations, each a line that starts
//! with `>>>` and the text that results. In a text, `∎` takes away the line end after it and `·`
//! is a space. In an operation, `⏎` is a line break.

use toscope_base::source::{FileId, SourceFile};

use super::change::Change;
use super::*;
use crate::{Node, parse};

#[test]
fn scalars() {
    run(include_str!("scalars.txt"));
}

#[test]
fn block_collections() {
    run(include_str!("block.txt"));
}

#[test]
fn flow_collections() {
    run(include_str!("flow.txt"));
}

#[test]
fn anchors_and_merges() {
    run(include_str!("anchors.txt"));
}

#[test]
fn strings_that_any_reader_would_mistake_are_quoted() {
    let quoted = "yes|No|ON|off|y|~|null|true|1|1.10|1e3|0755|089|1_000|0b11|0x1F|1:30|-1:30.5|.5|\
        2024-01-02|2024-1-2 10:00:00|=|<<|- a|a: b|a #b|#a|*a|&a|!a|%a|@a|[a|a:| a|a |---|";
    for text in quoted.split('|') {
        assert_eq!(outcome("a: x\n", &format!("text a = {text}")), format!("a: \"{text}\"\n"));
    }
    for text in ["1.2.3", "10.0.0.1", "2 GB", "-v", "a#b", "a:b", "http://x/?a=1,2", "it's", "é🙂"]
    {
        assert_eq!(outcome("a: x\n", &format!("text a = {text}")), format!("a: {text}\n"));
    }
}

#[test]
fn a_patch_covers_no_more_than_the_value() {
    let file = file("a: 1 # c\nb: [x, y]\n");
    let mut draft = Draft::new(&file, &parse(&file).root.unwrap());
    draft.set(&path("b"), yaml("[x, z]")).unwrap();
    draft.set(&path("a"), yaml("22")).unwrap();
    draft.set(&path("b.0"), yaml("x")).unwrap();
    let patches = draft.finish().patches;
    let patches: Vec<_> = patches.iter().map(|it| (file.slice(it.span), &*it.text)).collect();
    assert_eq!(patches, [("1", "22"), ("y", "z")]);
}

#[test]
fn reading_back_notices_any_other_change() {
    let passes = |before: &str, after: &str| {
        let (old, new) = (parse(&file(before)).root.unwrap(), parse(&file(after)).root.unwrap());
        readback::check(&file(after), &old, &new, &path("a.x"), &Change::Set(yaml("2"))).is_some()
    };
    let before = "{a: {x: 1, y: 1.10}, b: [&p 1, *p]}";
    assert!(passes(before, "{a: {x: 2, y: 1.10}, b: [&p 1, *p]}"));
    for after in [
        "{a: {x: '2', y: 1.10}, b: [&p 1, *p]}",
        "{a: {x: 2, y: 1.1}, b: [&p 1, *p]}",
        "{a: {x: 2}, b: [&p 1, *p]}",
        "{a: {x: 2, y: 1.10}, b: [&p 1, *p], c: 1}",
        "{a: {x: 2, y: 1.10}, b: [1]}",
        "{a: {x: 2, y: &p 1.10}, b: [1, *p]}",
    ] {
        assert!(!passes(before, after), "{after}");
    }
}

#[test]
fn every_value_of_rare_forms_can_be_set_and_removed() {
    let texts = [
        "? a\n: - 1\n  - 2\n? |\n  b\n: c: 1\n  d: 2\n? e\nf: 1\n",
        "a: !!map\n  &k b: !t &v\n    - !!str\n    - &w\n  !!str c: *v\nd: !!seq [*w, *k]\n",
        "a:\t1\t# c\nb :\t[\t1,\t2\t]\n\"c\" : 3\n",
        "a: 1\rb:\r  - x # c\r  - |\r    y\rc: 2\r",
        "a: [b: 1, ? c : 2, \"d\":3, e: ]\nf: {? g, h, i:, \"j\":[]}\nk: 1\n",
        "%YAML 1.2\n--- # c\n  a:\n  - - - 1\n      - 2\n    - b: 1\n      # c\n      c: 2\n  -\n    d: 1\n  e: 1\n...\n",
        "a: [\n1,\n{b: 2\n}\n]\nc: {d: 1\n  , e: 2 # c\n  , f: 3\n  }\n",
        "a:\n  <<: &m\n    b: 1\n    c: &n {d: 2}\n  e: *n\nf:\n  <<: [*m, {g: 1}]\n",
        "a:\n- |+\n\n- >2\n    x\n- |\n  y\n    \nb: |\nc: &p#q 1\nd: *p#q\n",
    ];
    for text in texts {
        let mut places = Vec::new();
        places_in(parse(&file(text)).root.as_ref().unwrap(), "", &mut places);
        for place in places {
            let values = ["= x", "= [x]", "= k: [1]⏎l: 2", "= |⏎ x⏎ y⏎"];
            let sets = values.map(|value| format!("set {place} {value}"));
            let others = [format!("remove {place}"), format!("set {place}.new = 1")];
            for operation in sets.iter().chain(&others) {
                let found = outcome(text, operation);
                assert_ne!(found, "!!! ReadBack\n", "{operation} in {text:?}");
            }
        }
    }
}

fn places_in(node: &Node, prefix: &str, places: &mut Vec<String>) {
    let entries = node.entries().unwrap_or_default().iter();
    let entries = entries.map(|entry| (entry.key.text().unwrap().to_owned(), &entry.value));
    let items = node.items().unwrap_or_default().iter().enumerate();
    for (segment, child) in entries.chain(items.map(|(index, item)| (index.to_string(), item))) {
        places.push(format!("{prefix}{segment}"));
        places_in(child, &format!("{prefix}{segment}."), places);
    }
}

fn run(cases: &str) {
    let mut failures = String::new();
    for case in cases.split("=== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let mut parts = rest.split(">>> ");
        let spell = |text: &str| text.replace("∎\n", "").replace('·', " ");
        let mut text = spell(parts.next().unwrap());
        for part in parts {
            let (operation, expected) = part.split_once('\n').unwrap();
            let (found, expected) = (outcome(&text, operation), spell(expected));
            let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let (body, notes) = expected.split_at(expected.find("!!! ").unwrap_or(expected.len()));
            if found != expected {
                failures += &format!("=== {title}\n{text}>>> {operation}\n{found}\n");
            } else if text.contains('\n') && !body.is_empty() {
                let found = outcome(&windows(&text), operation);
                assert_eq!(found, windows(body) + notes, "{title}: {operation}");
            }
            if !body.is_empty() {
                text = body.into();
            }
        }
    }
    assert!(failures.is_empty(), "these came out otherwise:\n{failures}");
}

/// The new text and a `!!!` line for each other place that changes, or one for the error.
fn outcome(text: &str, operation: &str) -> String {
    let file = file(text);
    let mut draft = Draft::new(&file, &parse(&file).root.unwrap());
    let (verb, rest) = operation.split_once(' ').unwrap();
    let (place, argument) = rest.split_once(" = ").unwrap_or((rest, ""));
    let (place, argument) = (path(place), argument.replace('⏎', "\n"));
    let done = match verb {
        "set" => draft.set(&place, yaml(&argument)),
        "text" => draft.set(&place, Value::text(&argument)),
        "remove" => draft.remove(&place, &place),
        "prune" => draft.remove(&place, &Path::default()),
        "expand" => draft.expand(&place, &argument),
        "collapse" => draft.collapse(&place, &argument),
        _ => panic!("no operation {verb}"),
    };
    if let Err(obstacle) = done {
        return match obstacle {
            PatchError::InTheWay { path, found } => format!("!!! {path} is {found}\n"),
            other => format!("!!! {other:?}\n"),
        };
    }
    let Patched { patches, also_changed } = draft.finish();
    also_changed
        .iter()
        .fold(file.patched(&patches), |text, path| format!("{text}!!! also {path}\n"))
}

/// `a.0.b>c` ends in a key `b` that belongs after `c`.
fn path(text: &str) -> Path {
    text.split('.').fold(Path::default(), |path, segment| {
        match (segment.parse(), segment.split_once('>')) {
            (Ok(index), _) => path.index(index),
            (_, Some((key, sibling))) => path.key_after(key, &[sibling]),
            _ => path.key(segment),
        }
    })
}

fn yaml(text: &str) -> Value {
    let file = file(text);
    Value::of(&file, &parse(&file).root.unwrap())
}

fn file(text: &str) -> SourceFile {
    SourceFile::new(FileId(0), "a.yaml".into(), text.into())
}
