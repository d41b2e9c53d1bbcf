//! Upgrades as a host does, and judges the result by the graph and the text alone.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use toscope_core::{Analysis, Supply, Upgrade, UpgradeHost, UpgradeTarget, Workspace};
use toscope_model::workspace;

struct Host<'a>(&'a mut dyn FnMut(&str) -> Supply);

impl UpgradeHost for Host<'_> {
    fn analyze(
        &mut self,
        files: &mut workspace::Workspace,
        entry: &str,
    ) -> toscope_check::Analysis {
        toscope_check::analyze_with(files, entry, self.0)
    }

    fn may_change(&self, _: &str) -> bool {
        true
    }
}

/// Leaves the upgraded texts in the workspace.
pub fn upgrade(
    workspace: &mut Workspace,
    entries: &[String],
    target: UpgradeTarget,
    supply: &mut dyn FnMut(&str) -> Supply,
) -> Upgrade {
    let upgrade = workspace.upgrade_with(entries, target, &mut Host(supply));
    for file in &upgrade.files {
        workspace.set_file(file.source.path(), file.source.patched(&file.patches));
    }
    upgrade
}

/// The comments that the upgraded files lack. It takes each ` #` for the start of one.
pub fn lost_comments(upgrade: &Upgrade) -> Vec<String> {
    let mut lost = Vec::new();
    for file in &upgrade.files {
        let new = file.source.patched(&file.patches);
        let comments = file.source.text().lines().filter_map(|line| {
            let at = line.find('#').filter(|&at| at == 0 || line[..at].ends_with([' ', '\t']))?;
            Some(line[at..].trim_end())
        });
        lost.extend(comments.filter(|it| !new.contains(it)).map(str::to_owned));
    }
    lost
}

/// The nodes with their hosts, the edges and the values, each as one line. A call that is not
/// evaluated, and the spelling of a scalar, are left out.
pub fn facts(analysis: &Analysis) -> BTreeSet<String> {
    let (graph, mut facts) = (analysis.graph(), BTreeSet::new());
    for node in graph["nodes"].as_array().unwrap() {
        facts.insert(format!("node {} on {}", node["name"], node["host"]));
        values(&node["properties"], format!("{}", node["name"]), &mut facts);
        for (name, capability) in node["capabilities"].as_object().into_iter().flatten() {
            values(capability, format!("{}.{name}", node["name"]), &mut facts);
        }
    }
    for edge in graph["edges"].as_array().unwrap() {
        let name = json!([edge["source"], edge["requirement"], edge["target"], edge["capability"]]);
        facts.insert(format!("edge {name}"));
        values(&edge["properties"], name.to_string(), &mut facts);
    }
    ["inputs", "outputs"].iter().for_each(|it| values(&graph[it], it.to_string(), &mut facts));
    facts
}

fn values(value: &Value, path: String, facts: &mut BTreeSet<String>) {
    let is_call = |key: &String| {
        let name = key.trim_start_matches('$');
        name.starts_with("get_") || ["concat", "join", "token"].contains(&name)
    };
    match value {
        Value::Null => {}
        Value::Object(map) if map.len() == 1 && map.keys().all(is_call) => {
            _ = facts.insert(format!("{path} is a call"))
        }
        Value::Object(map) => map
            .iter()
            .for_each(|(key, it)| values(it, format!("{path}.{}", key.replace('$', "")), facts)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| values(it, format!("{path}.{at}"), facts))
        }
        scalar => {
            let text = scalar
                .as_str()
                .map_or(scalar.to_string(), str::to_owned)
                .to_lowercase()
                .replace(' ', "");
            facts.insert(format!("{path} = {}", text.trim_end_matches(".0")));
        }
    }
}
