//! Templates with words and lines cut, replaced and repeated at seeded places.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use toscope_core::Workspace;

use super::exercise::exercise;

/// The YAML files at any depth of `folder`, which is relative to the crate.
fn yaml_files(folder: &str) -> Vec<PathBuf> {
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        let entries = folder.read_dir().unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
        for path in entries.map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it == "yaml") {
                files.push(path);
            }
        }
    }
    assert!(!files.is_empty(), "{folder} has no YAML files");
    files.sort();
    files
}

/// The texts of the diagnostics' cases, which between them use the whole grammar.
fn cases() -> Vec<String> {
    let sample = |case: &str, version: &str| {
        let lines = case.lines().skip(1).take_while(|line| !line.starts_with("# file:"));
        let text =
            lines.filter(|line| !line.trim_start().starts_with('#')).collect::<Vec<_>>().join("\n");
        let has_version = text.contains("tosca_definitions_version");
        if has_version { text } else { format!("tosca_definitions_version: {version}\n{text}") }
    };
    let of_file = |path: &PathBuf| {
        let is_2_0 = path.file_name().unwrap().to_string_lossy().starts_with("v2-");
        let version = if is_2_0 { "tosca_2_0" } else { "tosca_simple_yaml_1_3" };
        let text = std::fs::read_to_string(path).unwrap();
        text.split("# case: ").map(|case| sample(case, version)).collect::<Vec<_>>()
    };
    yaml_files("tests/it/diagnostics").iter().flat_map(of_file).collect()
}

#[test]
fn damaged_cases_give_an_answer() {
    damage(&cases(), 600);
}

#[test]
fn damaged_examples_give_an_answer() {
    let paths = yaml_files("../static/examples");
    let texts: Vec<_> = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    damage(&texts, 60);
}

fn damage(samples: &[String], times: u32) {
    const VALUES: [&str; 16] = [
        "",
        "~",
        "[]",
        "{}",
        "[[]]",
        "-1",
        "1e999",
        "🙂",
        "''",
        "{ a: b }",
        "[SELF]",
        "$value",
        "ALL",
        "$",
        "{ $sum: [] }",
        "|\n",
    ];
    let cases = std::env::var("PROPTEST_CASES").map_or(times, |cases| cases.parse().unwrap());
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let workspace = std::cell::RefCell::new(Workspace::new());
    let changes = prop::collection::vec((0..5, any::<Index>(), any::<Index>()), 1..5);
    let outcome = runner.run(&(any::<Index>(), changes), |(sample, changes)| {
        let mut text = sample.get(samples).clone();
        for (kind, here, there) in changes {
            let is_word = |c: char| c.is_alphanumeric() || "_.$".contains(c);
            let mut words: Vec<_> =
                text.split_inclusive(|c| !is_word(c)).map(str::to_owned).collect();
            let mut lines: Vec<_> = text.split('\n').collect();
            words.push(String::new());
            let (word, line) = (here.index(words.len()), here.index(lines.len()));
            let ending = words[word].trim_start_matches(is_word).to_owned();
            match kind {
                0 => words[word] = format!("{}{ending}", there.get(&VALUES)),
                1 => {
                    words[word] =
                        format!("{}{ending}", there.get(&words).trim_end_matches(|c| !is_word(c)))
                }
                2 => words.truncate(word),
                3 => drop(lines.remove(line)),
                _ => lines.insert(line, *there.get(&lines)),
            }
            text = if kind < 3 { words.concat() } else { lines.join("\n") };
        }
        exercise(&mut workspace.borrow_mut(), text);
        Ok(())
    });
    outcome.unwrap();
}
