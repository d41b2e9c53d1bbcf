//! Any text gives an answer: cut, shuffled and very deep templates.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use toscope_core::{Analysis, Rule, Workspace};

/// Asks all that a host would ask, and checks that every span can be sliced.
fn exercise(workspace: &mut Workspace, text: String) -> Analysis {
    workspace.set_file("a.yaml", text);
    let analysis = workspace.analyze("a.yaml");
    for problem in analysis.diagnostics() {
        let patches = problem.fixes.iter().flat_map(|fix| &fix.patches).map(|patch| patch.span);
        for span in
            patches.chain(problem.hints.iter().filter_map(|hint| hint.span)).chain([problem.span])
        {
            assert!(
                analysis.file(span.file).unwrap().text().get(span.range()).is_some(),
                "{problem:?}"
            );
        }
    }
    for item in analysis.outline().iter().take(20) {
        assert!(analysis.form(&item.selection).is_some(), "{item:?}");
    }
    analysis.diagram();
    analysis.graph();
    analysis
}

/// The texts of the diagnostics' cases, which between them use the whole grammar.
fn samples() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/diagnostics");
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let all: String = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let sample = |case: &str| {
        let lines = case.lines().skip(1).take_while(|line| !line.starts_with("# file:"));
        let text =
            lines.filter(|line| !line.trim_start().starts_with('#')).collect::<Vec<_>>().join("\n");
        let has_version = text.contains("tosca_definitions_version");
        if has_version {
            text
        } else {
            format!("tosca_definitions_version: tosca_simple_yaml_1_3\n{text}")
        }
    };
    all.split("# case: ").map(sample).collect()
}

#[test]
fn damaged_templates_give_an_answer() {
    const VALUES: [&str; 12] =
        ["", "~", "[]", "{}", "[[]]", "-1", "1e999", "🙂", "''", "{ a: b }", "[SELF]", "|\n"];
    let samples = samples();
    let cases = std::env::var("PROPTEST_CASES").map_or(400, |cases| cases.parse().unwrap());
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let workspace = std::cell::RefCell::new(Workspace::new());
    let changes = prop::collection::vec((0..5, any::<Index>(), any::<Index>()), 1..5);
    let outcome = runner.run(&(any::<Index>(), changes), |(sample, changes)| {
        let mut text = sample.get(&samples).clone();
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

#[test]
fn long_chains_need_no_deep_stack() {
    const LENGTH: usize = 3_000;
    let chain = |link: &dyn Fn(usize) -> String| {
        (1..LENGTH).rev().map(|n| link(n) + "\n").collect::<String>()
    };
    let text = format!(
        "tosca_definitions_version: tosca_simple_yaml_1_3
node_types:\n{}  T0: {{ derived_from: Root }}
  Box:
    properties: {{ size: {{ type: integer }} }}
    capabilities: {{ host: Container }}
    requirements: [host: {{ capability: Container, relationship: HostedOn }}]
topology_template:\n  node_templates:\n{}{}    b0: {{ type: Box, properties: {{ size: 1 }} }}
    c0: {{ type: T{} }}\n",
        chain(&|n| format!(
            "  T{n}: {{ derived_from: T{}, attributes: {{ a{n}: {{ type: string }} }} }}",
            n - 1
        )),
        chain(&|n| format!("    c{n}: {{ copy: c{} }}", n - 1)),
        chain(&|n| {
            let size = "{ size: { get_property: [HOST, size] } }";
            format!(
                "    b{n}: {{ type: Box, properties: {size}, requirements: [host: b{}] }}",
                n - 1
            )
        }),
        LENGTH - 1,
    );
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    let rules = small_stack.spawn(|| {
        exercise(&mut Workspace::new(), text)
            .diagnostics()
            .iter()
            .map(|it| it.rule)
            .collect::<Vec<_>>()
    });
    let mut rules = rules.unwrap().join().unwrap();
    rules.dedup();
    rules.sort_by_key(|rule| rule.code());
    rules.dedup();
    assert_eq!(rules, [Rule::InvalidCopy, Rule::LimitExceeded]);
}
