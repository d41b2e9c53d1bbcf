//! Public blueprints, against what Cloudify's own parser makes of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde_json::{Value, json};
use toscope_core::{Analysis, Supply, Workspace};

use super::misspelling::{misspell, names_by};
use crate::support::cases::{describe, errors, line, shared, table};

pub(super) struct Field {
    folder: PathBuf,
    workspace: Workspace,
}

impl Field {
    pub(super) fn new(has_plugins: bool) -> Self {
        let mut workspace = Workspace::new();
        if has_plugins {
            workspace.add_import_path("cloudify/plugins");
        }
        Self { folder: shared().join("field"), workspace }
    }

    /// The path and the note of each blueprint whose verdict is among these.
    pub(super) fn cases(&self, verdicts: &[&str]) -> Vec<(String, String)> {
        let all = table(&self.folder.join("cases.tsv")).into_iter();
        let chosen = all.filter(|it| it["set"] == "cloudify" && verdicts.contains(&&*it["expect"]));
        chosen.map(|it| (it["path"].clone(), it["note"].clone())).collect()
    }

    pub(super) fn text(&self, path: &str) -> String {
        std::fs::read_to_string(self.folder.join(path)).unwrap()
    }

    pub(super) fn analyze(&mut self, path: &str, text: &str) -> Analysis {
        self.workspace.set_file(path, text.into());
        let analysis = self.workspace.analyze_with(path, &mut |path| {
            std::fs::read(self.folder.join(path)).map_or(Supply::Absent, Supply::Bytes)
        });
        self.workspace.remove_file(path);
        analysis
    }
}

/// The nodes, and the edges as `[source, target, is hosting]`, each in order.
fn shape(analysis: &Analysis) -> [Vec<String>; 2] {
    let topology = &analysis.as_ref().topology;
    let name = |node: usize| topology.nodes[node].name().as_str();
    let edges = topology.relationships.iter().map(|it| {
        let is_host = it.hosts && topology.host_of(it.source) == it.target.node();
        json!([name(it.source), it.target.node().map(name), is_host])
    });
    [sorted(topology.node_names().map(Value::from)), sorted(edges)]
}

fn sorted(all: impl Iterator<Item = Value>) -> Vec<String> {
    let mut all: Vec<_> = all.map(|it| it.to_string()).collect();
    all.sort();
    all
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn a_valid_blueprint_has_no_error_and_the_graph_that_cloudify_finds() {
    let (mut field, mut faults, mut warnings) = (Field::new(true), Vec::new(), BTreeSet::new());
    let graphs = field.text("cloudify/graphs.jsonl");
    assert_eq!(graphs.lines().count(), field.cases(&["valid"]).len());
    for graph in graphs.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()) {
        let path = graph["path"].as_str().unwrap();
        let analysis = field.analyze(path, &field.text(path));
        faults.extend(errors(&analysis).iter().map(|it| describe(&analysis, it)));
        warnings.extend(analysis.diagnostics().iter().map(|it| describe(&analysis, it)));
        let expected =
            ["nodes", "edges"].map(|it| sorted(graph[it].as_array().unwrap().iter().cloned()));
        if shape(&analysis) != expected {
            faults.push(format!("{path} has another graph"));
        }
    }
    println!(
        "{} blueprints, with\n{}",
        graphs.lines().count(),
        Vec::from_iter(warnings).join("\n")
    );
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn an_invalid_blueprint_has_an_error_at_the_property_that_cloudify_names() {
    let mut field = Field::new(true);
    let cases = field.cases(&["invalid"]);
    assert!(!cases.is_empty());
    for (path, note) in cases {
        let [node, property] = [1, 3].map(|at| note.split('\'').nth(at).unwrap());
        let analysis = field.analyze(&path, &field.text(&path));
        let topology = &analysis.as_ref().topology;
        let template = topology.nodes[topology.node_named(node).unwrap()].template.span;
        let name = format!("{}`", property.rsplit('.').next().unwrap());
        let errors = errors(&analysis);
        let is_found =
            errors.iter().any(|it| template.contains(it.span) && it.message.ends_with(&name));
        assert!(is_found, "{path}: {note}: {errors:#?}");
    }
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn every_relationship_is_drawn_without_the_plugins() {
    let (mut field, mut faults, mut drawn) = (Field::new(false), Vec::new(), 0);
    for (path, _) in field.cases(&["valid", "invalid", "open"]) {
        let text = field.text(&path);
        let Ok(blueprint) = serde_yaml::from_str::<serde_yaml::Value>(&text) else { continue };
        let analysis = field.analyze(&path, &text);
        let graph = analysis.graph();
        let edges = graph["edges"].as_array().unwrap();
        for (source, node) in blueprint["node_templates"].as_mapping().into_iter().flatten() {
            for written in node["relationships"].as_sequence().into_iter().flatten() {
                let (source, target) = (source.as_str(), written["target"].as_str());
                // A target may be in a file that is not at hand.
                let target =
                    target.filter(|it| analysis.as_ref().topology.node_named(it).is_some());
                let is_it = |it: &&Value| {
                    it["source"].as_str() == source && it["target"].as_str() == target
                };
                match edges.iter().find(is_it) {
                    Some(_) => drawn += usize::from(target.is_some()),
                    None => faults.push(format!("{path}: {source:?} to {target:?}")),
                }
            }
        }
    }
    println!("{drawn} relationships");
    assert!(drawn > 1000 && faults.is_empty(), "{drawn} are drawn, but not\n{}", faults.join("\n"));
}

/// With `TOSCOPE_TYPOS` set to a folder, each misspelt file is also written there, for Cloudify's
/// parser to judge.
#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn a_typo_in_a_blueprint_gives_one_error_on_its_line() {
    let (mut field, mut misses) = (Field::new(true), Vec::new());
    let mut tallies = BTreeMap::<_, (usize, usize)>::new();
    for (path, _) in field.cases(&["valid"]) {
        let text = field.text(&path);
        for (kind, places) in names_by(&text, kind_of) {
            let place = places[text.len() % places.len()].clone();
            let Some(typo) = misspell(&text[place.clone()], place.start, &text) else { continue };
            let mutated = format!("{}{typo}{}", &text[..place.start], &text[place.end..]);
            let analysis = field.analyze(&path, &mutated);
            let expected = text[..place.start].matches('\n').count() as u32 + 1;
            let errors = errors(&analysis);
            let is_found = matches!(errors[..], [only] if line(&analysis, only) == expected);
            if !is_found {
                let found: Vec<_> =
                    errors.iter().take(3).map(|it| describe(&analysis, it)).collect();
                misses.push(format!("{kind} `{typo}` at {path}:{expected}: {found:?}"));
            }
            let tally = tallies.entry(kind).or_default();
            *tally = (tally.0 + usize::from(is_found), tally.1 + 1);
            if let Some(folder) = std::env::var_os("TOSCOPE_TYPOS").map(PathBuf::from) {
                let name = format!(
                    "{kind}-{}-{}.yaml",
                    tally.1,
                    if is_found { "found" } else { "missed" }
                );
                std::fs::write(folder.join(name), mutated).unwrap();
            }
        }
    }
    println!("found and planted: {tallies:?}\n{}", misses.join("\n"));
    assert_eq!(tallies.len(), 6);
    assert!(tallies.values().all(|(found, planted)| found * 100 >= planted * 95));
}

fn kind_of(path: &[&str], is_key: bool) -> Option<&'static str> {
    Some(match (path, is_key) {
        (["dsl_definitions" | "metadata", _, ..], _) | ([.., "<<"], _) => return None,
        (
            [_]
            | [
                "node_templates" | "node_types" | "inputs" | "outputs" | "capabilities" | "groups",
                _,
                _,
            ]
            | ["node_templates", _, "relationships", "-", _]
            | ["node_templates", _, "interfaces", _, _, _],
            true,
        ) => "keyname",
        (
            ["node_templates" | "inputs", _, "type"]
            | ["node_templates", _, "relationships", "-", "type"]
            | ["node_types" | "relationships" | "data_types", _, "derived_from"],
            false,
        ) => "type",
        (["node_templates", _, "relationships", "-", "target"], false) => "target",
        ([.., "get_input" | "get_property" | "get_attribute" | "get_secret" | "concat"], true) => {
            "function"
        }
        (["node_templates", _, "properties", _], true) => "property",
        ([.., "get_input"], false) => "input",
        _ => return None,
    })
}
