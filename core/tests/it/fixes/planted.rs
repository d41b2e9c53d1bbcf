//! Plants mistakes in valid templates, takes the first fix, and compares by another YAML reader.
//!
//! `TOSCOPE_PLANTS=N` plants N of each kind in each file of the corpus, and lists what goes wrong.

use std::collections::BTreeMap;
use std::path::Path;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_yaml::Value;
use toscope_core::{Analysis, Severity};

use super::keys::keys;
use super::mistakes::MISTAKES;
use crate::support::cases::{Corpus, describe, errors, shared, table};

#[test]
fn every_first_fix_restores_an_example() {
    let tallies = plant_in_examples(6, &|text| text);
    let wrong: Vec<_> = tallies.values().flat_map(|it| it.wrong.clone()).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let untried = MISTAKES.iter().map(|it| it.name).filter(|name| tallies[name].restored == 0);
    assert_eq!(untried.collect::<Vec<_>>(), [""; 0]);
}

/// A fix must not come first because it hides them.
#[test]
fn other_errors_do_not_mislead_a_fix() {
    let with_errors = |text: String| {
        let keys = keys(&text);
        let types =
            keys.iter().filter(|key| matches!(key.path()[1..], ["node_templates", _, "type"]));
        let mut damaged = text.clone();
        for key in types.rev() {
            let margin = &text[key.line.start..key.start];
            damaged.insert_str(key.line.end, &format!("\n{margin}colour: red\n{margin}mood: 1"));
        }
        damaged
    };
    assert_nearly_all(&plant_in_examples(3, &with_errors));
}

fn plant_in_examples(times: usize, prepare: &dyn Fn(String) -> String) -> Tallies {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = own.join("../static/examples");
    let names = folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| name.ends_with(".yaml")).collect();
    names.sort();
    names.extend(["service", "types/library"].map(|it| format!("lending-library/{it}.yaml")));
    names.push(own.join("tests/it/fixes/sample.yaml").display().to_string());
    plant(&folder, &names, times, prepare)
}

/// Real files are untidy, and some mistakes in them could as well be another mistake nearby.
#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn nearly_every_first_fix_restores_a_file_of_the_corpus() {
    let shared = shared();
    let cases = table(&shared.join("corpus/cases.tsv"));
    let valid = cases.iter().filter(|case| case["expect"] == "valid");
    let times = std::env::var("TOSCOPE_PLANTS").ok().map(|it| it.parse().unwrap());
    let names = valid.map(|case| case["path"].clone()).step_by(if times.is_some() { 1 } else { 9 });
    let (folder, names) = (shared.join("corpus"), names.collect::<Vec<_>>());
    assert_nearly_all(&plant(&folder, &names, times.unwrap_or(1), &|text| text));
}

/// 98 in 100, and of each kind 9 in 10.
#[track_caller]
fn assert_nearly_all(tallies: &Tallies) {
    let wrong: Vec<_> = tallies.values().flat_map(|it| it.wrong.clone()).collect();
    println!("{}", wrong.join("\n"));
    let failing = tallies.iter().filter(|(_, it)| it.wrong.len() * 9 > it.restored);
    assert_eq!(failing.map(|(name, _)| *name).collect::<Vec<_>>(), [""; 0]);
    assert!(wrong.len() * 49 < tallies.values().map(|it| it.restored).sum());
}

type Tallies = BTreeMap<&'static str, Tally>;

#[derive(Default)]
struct Tally {
    restored: usize,
    without_fix: usize,
    /// Each fix that gives another meaning, or that is lacking where it is needed.
    wrong: Vec<String>,
}

/// Each kind of mistake up to `times` times in each file. One that brings no problem does not count.
fn plant(
    folder: &Path,
    names: &[String],
    times: usize,
    prepare: &dyn Fn(String) -> String,
) -> Tallies {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut tallies = BTreeMap::<_, Tally>::new();
    let mut corpus = Corpus::new(folder.into());
    for name in names {
        let Ok(text) = std::fs::read_to_string(folder.join(name)) else { continue };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n") + "\n";
        if text.len() > 20_000 || !errors(&corpus.analyze_as(name, text.clone().into())).is_empty()
        {
            continue;
        }
        let text = prepare(text);
        let Some(meant) = meaning(&text) else { continue };
        let sound = corpus.analyze_as(name, text.clone().into());
        let mut keys = keys(&text);
        // Where a key belongs that is wrong anywhere, nobody can tell.
        let faulty: Vec<_> = errors(&sound).iter().map(|it| it.span.start as usize).collect();
        keys.retain(|key| !faulty.contains(&key.start));
        for mistake in MISTAKES {
            let tally = tallies.entry(mistake.name).or_default();
            keys.sort_by_cached_key(|_| random.next_u32());
            let planted = keys.iter().filter_map(|key| Some((key, (mistake.make)(key)?)));
            for (key, broken) in planted.take(times) {
                let broken = if random.next_u32().is_multiple_of(4) {
                    broken.replace('\n', "\r\n")
                } else {
                    broken
                };
                let analysis = corpus.analyze_as(name, broken.into());
                let mut new = new_problems(&sound, &analysis);
                let Some(first) = new.clone().next() else { continue };
                let line = text[..key.start].matches('\n').count() + 1;
                let place = format!("{}, {name}:{line}", mistake.name);
                match new.find_map(|it| it.fixes.first()) {
                    Some(fix)
                        if meaning(&analysis.entry().patched(&fix.patches)).as_ref()
                            == Some(&meant) =>
                    {
                        tally.restored += 1
                    }
                    Some(fix) => tally.wrong.push(format!("{place}: {}", fix.label)),
                    None if mistake.needs_fix => tally
                        .wrong
                        .push(format!("{place}: no fix for {}", describe(&analysis, first))),
                    None => tally.without_fix += 1,
                }
            }
        }
        corpus.analyze(name);
    }
    println!("{:32} restored  no fix   wrong", "");
    for (name, Tally { restored, without_fix, wrong }) in &tallies {
        println!("{name:32} {restored:8} {without_fix:7} {:7}", wrong.len());
    }
    tallies
}

fn new_problems<'a>(
    sound: &'a Analysis,
    broken: &'a Analysis,
) -> impl Iterator<Item = &'a toscope_core::Diagnostic> + Clone {
    broken.diagnostics().iter().filter(|problem| {
        problem.severity != Severity::Info
            && sound.diagnostics().iter().all(|old| old.message != problem.message)
    })
}

/// The order of a map's keys means nothing.
fn meaning(text: &str) -> Option<Value> {
    serde_yaml::from_str(text).ok()
}
