//! What each change should do to the document that serde_yaml reads, worked out apart from the core.

use serde_yaml::{Mapping, Value};

use crate::support::oracle::change;

#[derive(Clone, Debug)]
pub enum Step {
    Add {
        node: String,
    },
    Duplicate {
        node: String,
        name: String,
    },
    Remove {
        nodes: Vec<String>,
    },
    Rename {
        node: String,
        name: String,
    },
    Connect {
        node: String,
        requirement: String,
        target: String,
    },
    /// Of the assignment at this position among all of the node's, as is the next.
    Retarget {
        node: String,
        position: usize,
        target: String,
    },
    Unassign {
        node: String,
        position: usize,
    },
    Set {
        node: String,
        property: String,
        value: Option<String>,
    },
}

pub fn nodes(document: &mut Value) -> &mut Mapping {
    document["topology_template"]["node_templates"].as_mapping_mut().unwrap()
}

/// Each as its requirement and its target.
pub fn assignments(node: &Value) -> Vec<(String, String)> {
    let items = node["requirements"].as_sequence().into_iter().flatten();
    let pair = |mut item: Value| {
        let name = item.as_mapping()?.keys().next()?.as_str()?.to_owned();
        Some((name, target_of(&mut item).as_str()?.to_owned()))
    };
    items.map(|item| pair(item.clone()).unwrap()).collect()
}

pub fn apply(document: &mut Value, step: &Step) {
    match step {
        Step::Add { node } => {
            nodes(document).insert(node.as_str().into(), pair("type", "N"));
        }
        Step::Duplicate { node, name } => {
            let copy = nodes(document)[node].clone();
            nodes(document).insert(name.as_str().into(), copy);
        }
        Step::Remove { nodes: names } => {
            let stays = |name: &Value| !names.iter().any(|it| name == it);
            nodes(document).retain(|name, _| stays(name));
            for node in nodes(document).values_mut() {
                requirements(node).retain_mut(|item| stays(target_of(item)));
            }
            lists_of_nodes(document).into_iter().for_each(|list| list.retain(stays));
        }
        Step::Rename { node, name } => {
            let value = nodes(document).remove(node).unwrap();
            nodes(document).insert(name.as_str().into(), value);
            let follow = |old: &mut Value| {
                if old == node {
                    *old = name.as_str().into();
                }
            };
            nodes(document).values_mut().flat_map(requirements).map(target_of).for_each(follow);
            lists_of_nodes(document).into_iter().flatten().for_each(follow);
        }
        Step::Connect { node, requirement, target } => {
            requirements(&mut nodes(document)[node]).push(pair(requirement, target));
        }
        Step::Retarget { node, position, target } => {
            let item = &mut requirements(&mut nodes(document)[node])[*position];
            *target_of(item) = target.as_str().into();
        }
        Step::Unassign { node, position } => {
            requirements(&mut nodes(document)[node]).remove(*position);
        }
        Step::Set { node, property, value } => {
            let path = ["properties".into(), property.clone()];
            change(&mut nodes(document)[node], &path, value.clone().map(Value::from).as_ref());
        }
    }
}

/// Drops the empty sections of nodes, which mean the same as none.
pub fn tidy(document: &mut Value) {
    let is_empty = |value: &Value| {
        value.is_null()
            || value.as_sequence().is_some_and(Vec::is_empty)
            || value.as_mapping().is_some_and(Mapping::is_empty)
    };
    for node in nodes(document).values_mut() {
        node.as_mapping_mut().unwrap().retain(|_, section| !is_empty(section));
    }
}

fn requirements(node: &mut Value) -> &mut Vec<Value> {
    if node["requirements"].is_null() {
        node["requirements"] = Value::Sequence(Vec::new());
    }
    node["requirements"].as_sequence_mut().unwrap()
}

fn target_of(item: &mut Value) -> &mut Value {
    let value = item.as_mapping_mut().unwrap().values_mut().next().unwrap();
    if value.is_mapping() { &mut value["node"] } else { value }
}

fn lists_of_nodes(document: &mut Value) -> Vec<&mut Vec<Value>> {
    let sections = document["topology_template"].as_mapping_mut().unwrap().iter_mut();
    let lists = sections.filter_map(|(name, section)| match name.as_str()? {
        "groups" => section["g"]["members"].as_sequence_mut(),
        "policies" => section[0]["p"]["targets"].as_sequence_mut(),
        _ => None,
    });
    lists.collect()
}

fn pair(key: &str, value: &str) -> Value {
    Mapping::from_iter([(key.into(), value.into())]).into()
}
