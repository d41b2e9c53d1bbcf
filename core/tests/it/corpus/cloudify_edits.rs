//! Seeded edits of public blueprints, against an independent reader and Cloudify's own parser.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_yaml::{Mapping, Value};
use toscope_core::{Connection, Intent, ItemPath, NewNode, NewValue, Rename, Structure};
use toscope_edit::Detail;

use super::cloudify::Field;
use crate::support::cases::{describe, errors, shared};
use crate::support::dice::{Dice, rolls};
use crate::support::oracle::{carry_out, change, read};

const KINDS: [&str; 8] =
    ["set", "add", "connect", "disconnect", "move", "duplicate", "remove", "rename"];
const NEW: &str = "a_new_node";
const CONTAINED_IN: &str = "cloudify.relationships.contained_in";
const DEPENDS_ON: &str = "cloudify.relationships.depends_on";

/// An edit may break what the grammar cannot tell, as by leaving an agent's task without a host.
/// The parser must accept exactly the results in which toscope finds no error.
#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn an_edit_of_a_blueprint_changes_only_what_is_meant_and_cloudify_accepts_it() {
    let (mut field, mut faults, mut results) = (Field::new(true), Vec::new(), Vec::new());
    let mut tallies = BTreeMap::<_, usize>::new();
    for (seed, (path, _)) in field.cases(&["valid"]).into_iter().enumerate() {
        let (text, rolls) = (field.text(&path), rolls(seed as u64));
        let Ok(before) = read(&text) else { continue };
        // Most have a single node, and are much alike.
        if before["node_templates"].as_mapping().is_none_or(|it| it.len() < 2) && seed % 10 != 0 {
            continue;
        }
        let analysis = field.analyze(&path, &text);
        let (topology, mut dice) = (&analysis.as_ref().topology, Dice(&rolls));
        let nodes = before["node_templates"].as_mapping().into_iter().flatten();
        let names: Vec<_> = nodes.filter_map(|it| it.0.as_str()).collect();
        for kind in KINDS.into_iter().filter(|_| !names.is_empty()) {
            let planned = (0..8).find_map(|_| {
                let (node, other, mut expected) =
                    (dice.pick(&names), dice.pick(&names), before.clone());
                let hosting = topology.node_named(node).and_then(|it| topology.nodes[it].hosting);
                let hosting = hosting.map(|it| topology.relationships[it].position);
                Some((plan(kind, [node, other], hosting, &mut expected)?, expected))
            });
            let Some((intent, expected)) = planned else { continue };
            let outcome = match carry_out(&analysis, &intent) {
                Err(it) if it.message.contains("cycle") => "refused",
                Err(it) => {
                    faults.push(format!("{path}: {intent:?}: {}", it.message));
                    continue;
                }
                Ok((_, edit))
                    if edit.patches.iter().any(|it| it.span.file != analysis.entry().id()) =>
                {
                    "in several files"
                }
                Ok((text, edit)) => {
                    let is_shared = edit.caution.is_some_and(|it| it.contains("YAML anchor"));
                    if !is_shared && read(&text).unwrap() != expected {
                        faults.push(format!("{path}: {intent:?} changes something else"));
                    }
                    let after = field.analyze(&path, &text);
                    let error = errors(&after).first().map(|it| describe(&after, it));
                    let outcome = if error.is_some() { "leaves an error" } else { "clean" };
                    results.push(Edited { path: path.clone(), kind, text, error });
                    outcome
                }
            };
            *tallies.entry((kind, outcome)).or_default() += 1;
        }
    }
    println!("{} edits: {tallies:?}", results.len());
    faults.extend(disagreements(&results));
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(KINDS.iter().all(|kind| tallies[&(*kind, "clean")] > 10));
    let is_harmless = |it: &&Edited| !matches!(it.kind, "remove" | "disconnect" | "move");
    assert_eq!(results.iter().filter(is_harmless).find_map(|it| it.error.as_ref()), None);
}

struct Edited {
    path: String,
    kind: &'static str,
    text: String,
    error: Option<String>,
}

/// Gives the intent, and does to `blueprint` what that is to do.
fn plan(
    kind: &str,
    [node, other]: [&str; 2],
    hosting: Option<usize>,
    blueprint: &mut Value,
) -> Option<Intent> {
    let item = |ty: &str| {
        Value::from(Mapping::from_iter([
            ("type".into(), ty.into()),
            ("target".into(), other.into()),
        ]))
    };
    let nodes = &mut blueprint["node_templates"];
    let old = nodes[node]["relationships"].as_sequence().cloned().unwrap_or_default();
    let with = |new| Value::Sequence([old.clone(), vec![new]].concat());
    Some(Intent::Structure(match kind {
        "set" => {
            let (keys, call) =
                (plain_value(&nodes[node]["properties"])?, "{ get_secret: 'a: #b' }");
            change(&mut nodes[node]["properties"], &keys, read(call).ok().as_ref());
            let property = ItemPath::node(node).property(&keys[0]);
            let at = keys[1..].iter().fold(property, |path, key| path.key(key));
            return Some(Intent::Detail(Detail::Set { at, value: NewValue::Yaml(call.into()) }));
        }
        "add" => {
            let mut new = NewNode::new(NEW, "cloudify.nodes.Root");
            new.host = Some(other.into());
            nodes[NEW]["type"] = new.type_name.as_str().into();
            nodes[NEW]["relationships"] = vec![item(CONTAINED_IN)].into();
            Structure::Add(new)
        }
        "connect" if node != other && old.iter().all(|it| it["target"] != other) => {
            nodes[node]["relationships"] = with(item(DEPENDS_ON));
            Structure::Connect(Connection::new(node, "depends_on", other))
        }
        "disconnect" => {
            let (last, rest) = old.split_last()?;
            set_relationships(&mut nodes[node], rest.to_vec());
            let (requirement, target) =
                (last["type"].as_str()?.into(), last["target"].as_str()?.into());
            Structure::Disconnect { source: node.into(), requirement, target }
        }
        "move" if node != other => {
            match hosting {
                Some(at) => nodes[node]["relationships"][at]["target"] = other.into(),
                None => nodes[node]["relationships"] = with(item(CONTAINED_IN)),
            }
            Structure::Move { node: node.into(), host: Some(other.into()) }
        }
        "duplicate" => {
            nodes[NEW] = nodes[node].clone();
            Structure::Duplicate { node: node.into(), name: NEW.into() }
        }
        "remove" if nodes.as_mapping()?.len() > 1 => {
            nodes.as_mapping_mut()?.remove(node);
            for template in nodes.as_mapping_mut()?.values_mut() {
                let all = template["relationships"].as_sequence().cloned().unwrap_or_default();
                if all.iter().any(|it| it["target"] == node) {
                    set_relationships(
                        template,
                        all.into_iter().filter(|it| it["target"] != node).collect(),
                    );
                }
            }
            for group in blueprint
                .get_mut("groups")
                .and_then(Value::as_mapping_mut)
                .into_iter()
                .flat_map(Mapping::values_mut)
            {
                let members = group["members"].as_sequence_mut()?;
                members.retain(|it| it != node);
                // What goes with an empty group is among the worked examples.
                members.first()?;
            }
            Structure::Remove { nodes: vec![node.into()] }
        }
        "rename" => {
            nodes[NEW] = nodes.as_mapping_mut()?.remove(node)?;
            rename(blueprint, &[], node);
            return Some(Intent::Rename(Rename::node(node, NEW)));
        }
        _ => return None,
    }))
}

/// The keys that lead to the first string or input in `map`.
fn plain_value(map: &Value) -> Option<Vec<String>> {
    map.as_mapping()?.iter().find_map(|(key, value)| {
        let is_call = |it: &&str| it.starts_with("get_") || ["concat", "merge"].contains(it);
        let key = key.as_str().filter(|it| !is_call(it))?;
        let is_plain = value.is_string() || value.get("get_input").is_some();
        let rest = if is_plain { Vec::new() } else { plain_value(value)? };
        Some([vec![key.to_owned()], rest].concat())
    })
}

fn set_relationships(node: &mut Value, all: Vec<Value>) {
    change(node, &["relationships".into()], (!all.is_empty()).then(|| all.into()).as_ref());
}

fn rename(value: &mut Value, path: &[&str], old: &str) {
    let names_node = matches!(
        path,
        [.., "relationships", _, "target"]
            | ["groups", _, "members", _]
            | [
                ..,
                "get_property" | "get_attribute" | "get_attributes_list" | "get_attributes_dict",
                "0"
            ]
    );
    match value {
        Value::String(name) if names_node && name == old => *name = NEW.into(),
        Value::Sequence(items) => {
            for (at, item) in items.iter_mut().enumerate() {
                rename(item, &[path, &[&at.to_string()]].concat(), old);
            }
        }
        Value::Mapping(map) => {
            for (key, value) in map {
                rename(value, &[path, &[key.as_str().unwrap_or_default()]].concat(), old);
            }
        }
        _ => {}
    }
}

/// The parser takes a second or two for a blueprint, so it judges a sample.
fn disagreements(results: &[Edited]) -> Vec<String> {
    let Some(tools) = std::env::var_os("TOSCOPE_CLOUDIFY").map(PathBuf::from) else {
        println!("TOSCOPE_CLOUDIFY is not set, so Cloudify's parser is not asked");
        return Vec::new();
    };
    let step = if std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some() { 1 } else { 77 };
    // The script gives a blueprint of 1.4 the base types of 1.5, which the parser then refuses.
    let judged = results.iter().filter(|it| !it.text.contains("cloudify_dsl_1_4"));
    let sample: Vec<_> = judged.step_by(step).collect();
    // Each result stands beside its original, whose imports it has.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("edited-blueprints");
    copy(&shared().join("field/cloudify"), &folder.join("cloudify"));
    let mut parser = Command::new(tools.join("bin/python"));
    parser.arg(shared().join("tools/cloudify-verdict"));
    for it in &sample {
        let path = folder.join(format!("{}.{}.yaml", it.path, it.kind));
        std::fs::write(&path, &it.text).unwrap();
        parser.arg(path);
    }
    let verdicts = String::from_utf8(parser.output().unwrap().stdout).unwrap();
    std::fs::remove_dir_all(folder).unwrap();
    assert_eq!(verdicts.lines().count(), sample.len());
    let accepted = verdicts.matches(r#""verdict": "valid""#).count();
    println!("Cloudify's parser accepts {accepted} of {}", sample.len());
    let differing = sample.iter().zip(verdicts.lines());
    differing
        .filter(|(it, verdict)| verdict.contains(r#""verdict": "valid""#) != it.error.is_none())
        .map(|(it, verdict)| format!("{:?}, but {verdict:.400}", it.error))
        .collect()
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for path in std::fs::read_dir(from).unwrap().map(|it| it.unwrap().path()) {
        let to = to.join(path.file_name().unwrap());
        match path.is_dir() {
            true => copy(&path, &to),
            false => std::fs::write(to, std::fs::read(path).unwrap()).unwrap(),
        }
    }
}
