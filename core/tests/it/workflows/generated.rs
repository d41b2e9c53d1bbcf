//! Holds a generated workflow against the topology, by a reading of its own.

use std::collections::{BTreeMap, BTreeSet};

use serde_yaml::Value;
use toscope_core::{Analysis, Detail, Intent, Lifecycle, WorkflowChange};

use crate::support::dice::{Dice, rolls};
use crate::support::oracle::{analyze, carry_out, read};

type Links = BTreeMap<String, Vec<String>>;

#[test]
fn steps_wait_for_just_what_their_nodes_need() {
    for seed in 0..12 {
        let rolls = rolls(seed);
        let mut dice = Dice(&rolls);
        let mut text = String::from(
            "tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates:\n",
        );
        for node in (0..2 + dice.below(14)).rev() {
            let needs =
                (0..node.min(dice.below(5))).map(|_| format!("dependency: n{}", dice.below(node)));
            let needs = needs.collect::<Vec<_>>().join(", ");
            text += &format!("    n{node}: {{ type: Compute, requirements: [{needs}] }}\n");
        }
        let analysis = analyze(&text);
        for lifecycle in [Lifecycle::Deploy, Lifecycle::Undeploy] {
            let change = WorkflowChange::Generate { name: "w".into(), lifecycle };
            let (text, _) =
                carry_out(&analysis, &Intent::Detail(Detail::Workflow(change))).unwrap();
            let steps = &read(&text).unwrap()["topology_template"]["workflows"]["w"]["steps"];
            assert_eq!(check_order(&analysis, steps, lifecycle), Ok(()), "{text}");
        }
    }
}

/// A step of one node comes before a step of another just where the topology says so, and no link
/// follows from the others.
pub fn check_order(analysis: &Analysis, steps: &Value, lifecycle: Lifecycle) -> Result<(), String> {
    let graph = analysis.graph();
    let mut wanted: Links =
        analysis.as_ref().topology.node_names().map(|it| (it.into(), Vec::new())).collect();
    for edge in graph["edges"].as_array().unwrap() {
        if let Some((source, target)) = edge["source"].as_str().zip(edge["target"].as_str()) {
            let (first, then) =
                if lifecycle == Lifecycle::Deploy { (target, source) } else { (source, target) };
            wanted.get_mut(first).unwrap().push(then.into());
        }
    }
    let links = links_of(steps, "on_success");
    let node_of = |step: &String| steps[step]["target"].as_str().unwrap().to_owned();
    if links.keys().map(node_of).collect::<BTreeSet<_>>() != wanted.keys().cloned().collect() {
        return Err("not every node has a step".into());
    }
    for (step, next) in &links {
        let later = after(&links, step).into_iter().map(node_of).filter(|it| *it != node_of(step));
        if later.collect::<BTreeSet<_>>()
            != after(&wanted, &node_of(step)).into_iter().cloned().collect()
        {
            return Err(format!("other nodes wait for `{step}` than for its node"));
        }
        let is_repeated = BTreeSet::from_iter(next).len() < next.len();
        if is_repeated
            || next.iter().any(|one| next.iter().any(|other| after(&links, other).contains(one)))
        {
            return Err(format!("`{step}` has a link that follows from the others"));
        }
    }
    Ok(())
}

pub fn links_of(steps: &Value, keyname: &str) -> Links {
    let text = |it: &Value| it.as_str().unwrap().to_owned();
    let next = |step: &Value| match &step[keyname] {
        Value::Sequence(names) => names.iter().map(text).collect(),
        one => Vec::from_iter(one.as_str().map(String::from)),
    };
    steps.as_mapping().unwrap().iter().map(|(name, step)| (text(name), next(step))).collect()
}

/// All that follows `start`, at any remove.
pub fn after<'a>(links: &'a Links, start: &String) -> BTreeSet<&'a String> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(&links[start]));
    while let Some(name) = pending.pop() {
        if found.insert(name) {
            pending.extend(&links[name]);
        }
    }
    found
}
