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
    let sample = |case: &str, version: &str| {
        let lines = case.lines().skip(1).take_while(|line| !line.starts_with("# file:"));
        let text =
            lines.filter(|line| !line.trim_start().starts_with('#')).collect::<Vec<_>>().join("\n");
        let has_version = text.contains("tosca_definitions_version");
        if has_version { text } else { format!("tosca_definitions_version: {version}\n{text}") }
    };
    let of_file = |path: &std::path::PathBuf| {
        let is_2_0 = path.file_name().unwrap().to_string_lossy().starts_with("v2-");
        let version = if is_2_0 { "tosca_2_0" } else { "tosca_simple_yaml_1_3" };
        let text = std::fs::read_to_string(path).unwrap();
        text.split("# case: ").map(|case| sample(case, version)).collect::<Vec<_>>()
    };
    paths.iter().flat_map(of_file).collect()
}

#[test]
fn damaged_templates_give_an_answer() {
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
    let samples = samples();
    let cases = std::env::var("PROPTEST_CASES").map_or(600, |cases| cases.parse().unwrap());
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

#[test]
fn expressions_that_multiply_their_work_end_soon() {
    let nested = (0..55).fold("$value".to_owned(), |inner, _| format!("{{ $union: [{inner}] }}"));
    let round = ", RELATIONSHIP, next, ALL, TARGET".repeat(25);
    let text = format!(
        "tosca_definitions_version: tosca_2_0
imports: [{{ url: a.yaml, namespace: a }}, {{ url: a.yaml, namespace: 'a:a' }}]
data_types:
  Tree: {{ properties: {{ a: {{ type: Tree, default: {{}} }}, b: {{ type: Tree, default: {{}} }} }} }}
  Lists: {{ derived_from: list, entry_schema: Lists, validation: {{ $equal: [{nested}, []] }} }}
capability_types: {{ Link: {{}} }}
relationship_types: {{ Next: {{}} }}
node_types:
  Far: {{ derived_from: '{}Loop' }}
  Loop:
    properties: {{ size: {{ type: integer, default: 1 }} }}
    capabilities: {{ link: Link }}
    requirements: [next: {{ capability: Link, relationship: Next }}]
service_template:
  inputs: {{ lists: {{ type: Lists }} }}
  node_templates:
    a: {{ type: Loop, count: 99999999999, requirements: [next: {{ node: a, count: 99999999999 }}] }}
  outputs:
    all: {{ value: {{ $get_property: [a, ALL{round}, size] }} }}
    lists: {{ type: Lists, value: {{ $get_input: lists }} }}
    tree: {{ type: Tree, value: {{}}, validation: {{ $has_key: [$value, a] }} }}\n",
        "a:".repeat(40),
    );
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    let graph = small_stack.spawn(|| exercise(&mut Workspace::new(), text).graph());
    assert!(graph.unwrap().join().unwrap()["outputs"]["all"]["$get_property"].is_array());
}
