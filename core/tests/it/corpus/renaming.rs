//! Renames what the valid topologies define, and renames it back.

use serde_json::Value;
use toscope_base::TypeKind;
use toscope_core::{Analysis, Intent, ItemKind, ItemPath, Rename};

use crate::support::cases::{Corpus, errors, shared, table};

const NEW_NAME: &str = "renamed_by_the_test";

/// With `TOSCOPE_EXHAUSTIVE`, other kinds of name too, and the topologies that have no verdict.
#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn renaming_keeps_the_meaning_and_renaming_back_restores_the_bytes() {
    let shared = shared();
    let exhaustive = std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some();
    let folder = shared.join("corpus");
    let mut corpus = Corpus::new(folder.clone());
    let is_taken = |verdict: &str| verdict == "valid" || exhaustive && verdict == "open";
    let cases = table(&folder.join("cases.tsv")).into_iter();
    let (mut renamed, mut faults) = (0, Vec::new());
    for case in cases.filter(|case| is_taken(&case["expect"]) && case["nodes"] != "0") {
        let path = &case["path"];
        let analysis = corpus.analyze(path);
        // The entry file of an archive cannot be put back into it here.
        if analysis.entry().path() != path || !analysis.is_readable() {
            continue;
        }
        let mut symbols = nodes(&analysis);
        symbols.extend(exhaustive.then(|| other_symbols(&analysis)).into_iter().flatten());
        for symbol in symbols {
            renamed += 1;
            if let Err(fault) = there_and_back(&mut corpus, path, &analysis, &symbol) {
                faults.push(format!("{path}: {symbol}: {fault}"));
            }
        }
    }
    println!("{renamed} names were changed and changed back");
    assert!(renamed > 300, "only {renamed} names were found");
    assert!(faults.is_empty(), "{} of {renamed} names:\n{}", faults.len(), faults.join("\n"));
}

fn nodes(analysis: &Analysis) -> Vec<ItemPath> {
    let graph = analysis.graph();
    let nodes = graph["nodes"].as_array().unwrap().iter();
    nodes.map(|node| ItemPath::node(node["name"].as_str().unwrap())).collect()
}

/// The first of each section.
fn other_symbols(analysis: &Analysis) -> Vec<ItemPath> {
    let file: serde_yaml::Value = serde_yaml::from_str(analysis.entry().text()).unwrap_or_default();
    let topology = file.get("service_template").unwrap_or(&file["topology_template"]);
    let sections = [
        (&topology["inputs"], ItemKind::Input),
        (&topology["groups"], ItemKind::Group),
        (&topology["relationship_templates"], ItemKind::RelationshipTemplate),
        (&topology["workflows"], ItemKind::Workflow),
        (&file["node_types"], ItemKind::Type(TypeKind::Node)),
        (&file["capability_types"], ItemKind::Type(TypeKind::Capability)),
        (&file["interface_types"], ItemKind::Type(TypeKind::Interface)),
    ];
    let first = |(section, kind): (&serde_yaml::Value, _)| {
        Some(ItemPath::named(kind, section.as_mapping()?.keys().next()?.as_str()?))
    };
    sections.into_iter().filter_map(first).collect()
}

fn there_and_back(
    corpus: &mut Corpus,
    path: &str,
    before: &Analysis,
    symbol: &ItemPath,
) -> Result<(), String> {
    let (kind, name) = symbol.as_top_level().unwrap();
    let rename = |analysis: &Analysis, from: &str, to: &str| {
        let intent = Intent::Rename(Rename::new(ItemPath::named(kind, from), to));
        let edit =
            analysis.edit(&intent).map_err(|refusal| format!("to `{to}`: {}", refusal.message))?;
        Ok::<_, String>((analysis.entry().patched(&edit.patches), edit.caution))
    };
    let (text, caution) = rename(before, name, NEW_NAME)?;
    let after = corpus.analyze_as(path, text.into_bytes());
    if let Some(caution) = caution.as_ref().filter(|_| kind == ItemKind::Node) {
        return Err(caution.clone());
    }
    // Only the entry file is patched here, and a caution says that this is not all.
    if caution.is_none() {
        let problems = |analysis: &Analysis| (errors(analysis).len(), analysis.diagnostics().len());
        if problems(&after) != problems(before) {
            return Err(format!("the problems are now {:?}", after.diagnostics()));
        }
        let meaning: Value =
            serde_json::from_str(&after.graph().to_string().replace(NEW_NAME, name)).unwrap();
        let differs = |section: &&str| meaning[section] != before.graph()[section];
        if let Some(section) =
            ["nodes", "edges", "groups", "policies", "outputs"].into_iter().find(differs)
        {
            return Err(format!("its {section} differ"));
        }
    }
    let (restored, _) = rename(&after, NEW_NAME, name)?;
    if restored == before.entry().text() {
        Ok(())
    } else {
        Err("renaming back gives other bytes".into())
    }
}
