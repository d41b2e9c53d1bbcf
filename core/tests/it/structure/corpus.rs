//! Adds, connects and removes a node in the valid topologies under `$TOSCOPE_SHARED/corpus`.
//! To stay quick it takes a sample of them, unless `TOSCOPE_EXHAUSTIVE` is set.

use std::io::Write;

use toscope_core::{Analysis, Intent, NewNode, Rule, Structure};
use toscope_edit::TargetQuery;

use crate::support::cases::{Corpus, errors, shared, table};

const NEW: &str = "a_new_node";
const SAMPLE: usize = 16;

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn adding_connecting_and_removing_restores_the_bytes() {
    let shared = shared();
    let folder = shared.join("corpus");
    let mut corpus = Corpus::new(folder.clone());
    let step = if std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some() { 1 } else { SAMPLE };
    let cases = table(&folder.join("cases.tsv"));
    let cases = cases.iter().filter(|case| case["nodes"] != "0").step_by(step);
    let (mut files, mut connections, mut faults) = (0, 0, Vec::new());
    for name in cases.map(|case| &case["path"]) {
        let Ok(text) = std::fs::read_to_string(folder.join(name)) else { continue };
        let analysis = corpus.analyze(name);
        let is_plain_file = analysis.entry().text() == text;
        if is_plain_file && errors(&analysis).is_empty() && !analysis.as_ref().outline().is_empty()
        {
            files += 1;
            match round_trip(&mut Case { corpus: &mut corpus, name, analysis }) {
                Ok(count) => connections += count,
                Err(fault) => faults.push(format!("{name}: {fault}")),
            }
        }
    }
    writeln!(std::io::stderr(), "{files} topologies, {connections} connections").unwrap();

    assert!(faults.is_empty(), "{} of {files}:\n{}", faults.len(), faults.join("\n"));
    assert!(files * step > 300 && connections > files, "too few were found");
}

struct Case<'a> {
    corpus: &'a mut Corpus,
    name: &'a str,
    analysis: Analysis,
}

impl Case<'_> {
    fn change(&mut self, change: Structure) -> Result<(), String> {
        let edit = self.analysis.edit(&Intent::Structure(change.clone()));
        let edit = edit.map_err(|refusal| format!("{change:?} is refused: {}", refusal.message))?;
        let text = self.analysis.entry().patched(&edit.patches);
        self.analysis = self.corpus.analyze_as(self.name, text.into());
        Ok(())
    }

    /// The first further relationship that the diagram would offer from `source` to `target`.
    fn offer(&self, source: &str, target: &str) -> Option<Structure> {
        let candidates = toscope_edit::candidates(
            self.analysis.as_ref(),
            &TargetQuery::Connect { source: source.into() },
        )
        .unwrap();
        let options = candidates.into_iter().find(|it| it.node == target)?.options.ok()?;
        options
            .into_iter()
            .filter_map(|it| it.change)
            .find(|it| matches!(it, Structure::Connect(_)))
    }

    fn count(&self, what: &str) -> usize {
        self.analysis.graph()[what].as_array().unwrap().len()
    }
}

/// Joins a node of the last one's type to the others, and each of them to it. Gives the number of
/// those connections.
fn round_trip(case: &mut Case) -> Result<usize, String> {
    let (first, graph) = (case.analysis.entry().text().to_owned(), case.analysis.graph());
    let nodes = graph["nodes"].as_array().unwrap();
    let names: Vec<_> = nodes.iter().map(|node| node["name"].as_str().unwrap()).collect();
    let ty = nodes.last().unwrap()["type"].as_str().unwrap();
    case.change(Structure::Add(NewNode::new(NEW, ty)))?;
    if case.count("nodes") != names.len() + 1 {
        return Err("the node is not there".into());
    }
    let pairs = names.iter().rev().take(6).map(|&name| (name, NEW)).chain([(NEW, names[0])]);
    let mut connections = 0;
    for (source, target) in pairs {
        let (Some(change), edges) = (case.offer(source, target), case.count("edges")) else {
            continue;
        };
        case.change(change)?;
        connections += 1;
        if case.count("edges") <= edges {
            return Err(format!("there is no edge from `{source}` to `{target}`"));
        }
    }
    // Values are not given, and one assignment may be too few.
    let excused = [Rule::MissingProperty, Rule::TooFewRelationships, Rule::UnboundConnectionPoint];
    if let Some(error) = errors(&case.analysis).iter().find(|it| !excused.contains(&it.rule)) {
        return Err(format!("what was offered is an error: {}", error.message));
    }
    case.change(Structure::Remove { nodes: vec![NEW.into()] })?;
    let last = case.analysis.entry().text();
    match first.split('\n').zip(last.split('\n')).position(|(old, new)| old != new) {
        _ if last == first => Ok(connections),
        // Once it has had an item, nothing tells it from a section that was not there.
        _ if last.lines().eq(first.lines().filter(|it| it.trim() != "requirements: null")) => {
            Ok(connections)
        }
        line => Err(format!("the text differs, from line {:?}", line.map(|it| it + 1))),
    }
}
