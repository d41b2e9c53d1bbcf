//! The full parser is the judge of all that the fast path takes.

use std::path::{Path, PathBuf};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use toscope_base::source::{FileId, SourceFile};

use super::{assert_agrees, read};

const EVERYDAY: &[&str] = &[
    "a: b\nc:\nd:\n  e: 1.10 # f\n  'g''s': \"h\"\n",
    "\u{feff}# a\r\n---\r\né: 🙂\r\nb:\r\n- c\r\n-   d: e\r\n    f:\r\n- - -1\r\n  - g",
    "a: one\n  two\n\n  - three # b\nc:\n  http://d#e\n  f\ng:\n  -\n    h\n",
    "a: |\n  one\n\n   two \n  # three\n\n# b\nc:\n  - >- # d\n    one\n    two\n\n    three\n     four\n    five\n",
    "a: [ b: 1 GB, c, 'd': [ e: [ f ] ] ]\ng: [h: {i: j}]\n",
    "a:\n  - b: [c,\n    d, 'e',\n    {f:\n    g}\n    ]\n  - [h,\n  i,\nj]\n",
    "a: [b, 'c', {d: e f, \"g\": [], h:i: {}},]\nj:\n  - { k: [ 1, # l\n    2 ]\n    }\n",
];
const PIECES: &[&str] = &[
    " ", "  ", "\n", "\n ", "\n  ", "\r\n", "\r", ":", ": ", "-", "- ", "#", " #", "'", "\"", "\\",
    "[", "]", "{", "}", ",", "|", ">", "+", "2", "?", "? ", "&a ", "*a", "!", "%", "<<", "---",
    "...", "\t", "a", "é", "\u{85}", "\u{a0}", "\u{feff}", "",
];

fn is_accepted(text: &str) -> bool {
    let file = SourceFile::new(FileId(0), "a.yaml".into(), text.into());
    read(&file).inspect(|root| assert_agrees(&file, root)).is_some()
}

#[test]
fn everyday_yaml_is_accepted() {
    EVERYDAY.iter().for_each(|text| assert!(is_accepted(text), "{text}"));
}

#[test]
fn damaged_text_is_read_as_the_parser_reads_it_or_not_at_all() {
    let rounds = if std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some() { 3_000_000 } else { 30_000 };
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut below = |count: usize| random.next_u32() as usize % count;
    let mut damaged = || {
        let mut text = EVERYDAY[below(EVERYDAY.len())].to_owned();
        for _ in 0..=below(3) {
            let from = text.floor_char_boundary(below(text.len() + 1));
            let to = text.floor_char_boundary(from + [0, 0, 1, 1, 2, 5, 99][below(7)]);
            text.replace_range(from..to, PIECES[below(PIECES.len())]);
        }
        text
    };
    let accepted = (0..rounds).filter(|_| is_accepted(&damaged())).count();
    assert!(accepted > rounds / 10, "only {accepted} were taken");
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn most_files_of_the_corpus_are_accepted() {
    let shared = std::env::var_os("TOSCOPE_SHARED").expect("TOSCOPE_SHARED is not set");
    let (mut folders, mut verdicts) = (vec![Path::new(&shared).join("corpus")], Vec::new());
    while let Some(folder) = folders.pop() {
        let paths = folder.read_dir().unwrap().map(|it| it.unwrap().path());
        let (inner, files): (Vec<PathBuf>, _) = paths.partition(|it| it.is_dir());
        folders.extend(inner);
        let files = files.iter().filter(|it| it.extension().is_some_and(|it| it == "yaml"));
        let texts = files.filter_map(|path| std::fs::read_to_string(path).ok());
        verdicts.extend(texts.map(|text| is_accepted(&text)));
    }
    let accepted = verdicts.iter().filter(|&&it| it).count();
    assert!(accepted * 4 > verdicts.len() * 3, "{accepted} of {}", verdicts.len());
}
