//! Renames what the valid topologies define, and renames it back.

use serde_json::Value;
use toscope_core::{Analysis, Archive, Intent, Rename, Symbol, SymbolKind};

use crate::cases::{Corpus, errors, shared, table};

const NEW_NAME: &str = "renamed_by_the_test";

/// Every node, unless `TOSCOPE_EXHAUSTIVE` is unset: then the first and the last of every fourth topology.
#[test]
fn renaming_keeps_the_meaning_and_renaming_back_restores_the_bytes() {
    let Some(shared) = shared("renaming in the corpus") else { return };
    let (folder, exhaustive) =
        (shared.join("corpus"), std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some());
    let mut corpus = Corpus::new(folder.clone());
    let cases = table(&folder.join("cases.tsv")).into_iter();
    let cases = cases.filter(|case| case["expect"] == "valid" && case["nodes"] != "0");
    let (mut renamed, mut faults) = (0, Vec::new());
    for case in cases.step_by(if exhaustive { 1 } else { 4 }) {
        let path = &case["path"];
        if Archive::looks_like(path, &std::fs::read(folder.join(path)).unwrap()) {
            continue;
        }
        let analysis = corpus.analyze(path);
        let mut symbols = symbols(&analysis);
        if !exhaustive && symbols.len() > 2 {
            symbols.drain(1..symbols.len() - 1);
        }
        for symbol in symbols {
            renamed += 1;
            if let Err(fault) = there_and_back(&mut corpus, path, &analysis, &symbol) {
                faults.push(format!("{path}: {} `{}`: {fault}", symbol.kind, symbol.name));
            }
        }
    }
    println!("{renamed} names were changed and changed back");
    assert!(renamed > 200, "only {renamed} names were found");
    assert!(faults.is_empty(), "{} of {renamed} names:\n{}", faults.len(), faults.join("\n"));
}

fn symbols(analysis: &Analysis) -> Vec<Symbol> {
    let graph = analysis.graph();
    let named = |section: &str, kind| {
        let all = graph[section].as_array().into_iter().flatten();
        all.map(|it| Symbol::new(kind, it["name"].as_str().unwrap())).collect::<Vec<_>>()
    };
    let inputs = analysis.inputs().into_iter().map(|it| Symbol::new(SymbolKind::Input, it.name));
    [named("nodes", SymbolKind::Node), named("groups", SymbolKind::Group), inputs.take(2).collect()]
        .concat()
}

fn there_and_back(
    corpus: &mut Corpus,
    path: &str,
    before: &Analysis,
    symbol: &Symbol,
) -> Result<(), String> {
    let rename = |analysis: &Analysis, from: &str, to: &str| {
        let intent = Intent::Rename(Rename::new(Symbol::new(symbol.kind, from), to));
        let edit =
            analysis.edit(&intent).map_err(|refusal| format!("to `{to}`: {}", refusal.message))?;
        Ok::<_, String>((analysis.entry().patched(&edit.patches), edit.caution))
    };
    let (text, caution) = rename(before, &symbol.name, NEW_NAME)?;
    let after = corpus.analyze_as(path, text.into_bytes());
    // Only the entry file is patched here, and a caution says that this is not all.
    if caution.is_none() {
        let problems = |analysis: &Analysis| (errors(analysis).len(), analysis.diagnostics().len());
        if problems(&after) != problems(before) {
            return Err(format!("the problems are now {:?}", after.diagnostics()));
        }
        let meaning: Value =
            serde_json::from_str(&after.graph().to_string().replace(NEW_NAME, &symbol.name))
                .unwrap();
        let differs = |section: &&str| meaning[section] != before.graph()[section];
        if let Some(section) =
            ["nodes", "edges", "groups", "policies", "outputs"].into_iter().find(differs)
        {
            return Err(format!("its {section} differ"));
        }
    }
    let (restored, _) = rename(&after, NEW_NAME, &symbol.name)?;
    if restored == before.entry().text() {
        Ok(())
    } else {
        Err("renaming back gives other bytes".into())
    }
}
