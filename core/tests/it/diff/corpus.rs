//! Seeded changes of public files: of form, of one known part, and of any one key or scalar.

use serde_json::json;
use toscope_base::TypeKind;
use toscope_core::model::Type;
use toscope_core::{Analysis, Change, ChangeKind, Diff, Intent, ItemKind, ItemPath, Rename};

use super::implied::{names_same_parent, was_implied};
use super::sides::listing;
use super::tree::Tree;
use crate::support::cases::{Corpus, shared, table};
use crate::support::dice::{Dice, rolls};

/// One file, and the means to analyse other texts in its place.
struct Case<'c> {
    corpus: &'c mut Corpus,
    path: String,
    analysis: Analysis,
    tree: Tree,
    dice: Dice<'c>,
}

impl Case<'_> {
    fn analyze(&mut self, text: String) -> Analysis {
        self.corpus.analyze_as(&self.path, text.into_bytes())
    }

    fn after(&mut self, tree: &Tree) -> (Analysis, Diff) {
        let text = tree.write(&mut self.dice);
        let new = self.analyze(text);
        let diff = Diff::between(&self.analysis, &new);
        (new, diff)
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        let at = self.dice.below(256) * 256 + self.dice.below(256);
        all.get(at % all.len().max(1)).cloned()
    }
}

fn is_exhaustive() -> bool {
    std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some()
}

/// `check` gives how many trials it made, and adds their faults. It sees every `stride`th file.
fn for_files(
    stride: usize,
    needs_nodes: bool,
    mut check: impl FnMut(&mut Case, &mut Vec<String>) -> usize,
) {
    let (mut files, mut trials, mut faults) = (0, 0, Vec::new());
    for set in ["corpus", "field"].map(|it| shared().join(it)) {
        let mut corpus = Corpus::new(set.clone());
        let rows = table(&set.join("cases.tsv")).into_iter().filter(|it| it["expect"] != "invalid");
        let rows = rows.filter(|it| !needs_nodes || it.get("nodes").is_none_or(|it| it != "0"));
        for (seed, row) in (0..).zip(rows).step_by(if is_exhaustive() { 1 } else { stride }) {
            if !set.join(&row["path"]).is_file() {
                continue;
            }
            let (path, analysis) = (row["path"].clone(), corpus.analyze(&row["path"]));
            // The entry file of an archive cannot be put back into it here.
            let is_usable =
                analysis.entry().path() == path && analysis.is_readable() && analysis.is_tosca();
            let root = analysis.as_ref().entry_unit().document.root.as_ref();
            let is_small = is_exhaustive() || analysis.entry().text().len() < 20_000;
            let Some(tree) = root.filter(|_| is_usable && is_small).map(Tree::of) else { continue };
            let (rolls, before) = (rolls(seed), faults.len());
            let mut case = Case {
                corpus: &mut corpus,
                path: path.clone(),
                analysis,
                tree,
                dice: Dice(&rolls),
            };
            trials += check(&mut case, &mut faults);
            corpus.restore(&path);
            faults[before..].iter().for_each(|it| println!("{path}: {it}"));
            files += 1;
        }
    }
    println!("{trials} trials in {files} files");
    assert!(trials > 20, "only {trials} trials");
    assert!(faults.is_empty(), "{} of {trials} went wrong", faults.len());
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn a_change_of_form_is_no_change() {
    for_files(40, false, |case, faults| {
        let mut tree = case.tree.clone();
        reform(&mut tree, &mut Vec::new(), &case.analysis, &mut case.dice);
        let diff = case.after(&tree).1;
        faults.extend(diff.changes.first().map(|it| it.message.clone()));
        1
    });
}

/// Shuffles keys and sets, and takes other forms, names and units.
fn reform(tree: &mut Tree, keys: &mut Vec<String>, analysis: &Analysis, dice: &mut Dice) {
    for (key, child) in tree.children() {
        keys.push(key.into());
        reform(child, keys, analysis, dice);
        keys.pop();
    }
    let keys: Vec<_> = keys.iter().map(String::as_str).collect();
    let is_data = keys
        .iter()
        .any(|it| ["metadata", "default", "value", "inputs", "dsl_definitions"].contains(it));
    let in_topology = keys.iter().position(|it| *it == "node_templates").map(|at| &keys[at + 1..]);
    match (&mut *tree, &keys[..], in_topology) {
        // Files start with their version, and the drafts start an item of a list with its name.
        (Tree::Map(entries), [] | [.., "-"], _) => {
            shuffle(entries.get_mut(1..).unwrap_or_default(), dice)
        }
        (Tree::Map(entries), ..) if !keys.ends_with(&["requirements"]) => shuffle(entries, dice),
        (
            Tree::List(items),
            [.., "constraints", "-", "valid_values"]
            | [_, "groups", _, "members"]
            | [_, "policies", "-", _, "targets"],
            _,
        ) if !is_data || keys[1] == "inputs" && keys.len() == 6 => {
            shuffle(items, dice);
        }
        (Tree::List(items), _, Some([_, "requirements"])) => {
            let name = |it: &Tree| {
                let mut it = it.clone();
                let places = it.places();
                let of_label =
                    places.iter().find(|it| it.1.last().is_some_and(|it| it == "type_requirement"));
                of_label
                    .map(|place| it.at(&place.0).text().to_owned())
                    .or(places.first().map(|it| it.1[0].clone()))
            };
            items.sort_by_key(name);
        }
        (Tree::Scalar(_, false), _, Some([_, "requirements", "-", name]))
            if !is_keyname(name) && dice.one_in(2) =>
        {
            *tree = Tree::entry("node", tree.clone());
        }
        (Tree::Scalar(_, false), [.., "entry_schema"], None) if !is_data => {
            *tree = Tree::entry("type", tree.clone())
        }
        (
            Tree::Scalar(_, false),
            _,
            Some([_, "interfaces", _, "create" | "start" | "configure"]),
        ) => {
            *tree = Tree::entry("implementation", tree.clone());
        }
        (Tree::Scalar(name, _), _, Some([_, "type"])) => {
            let full = |name: &str| Some(analysis.type_named(TypeKind::Node, name)?.span());
            let short = name.trim_start_matches("tosca.nodes.").to_owned();
            if full(name).is_some() && full(&short) == full(name) {
                *name = short;
            }
        }
        (
            Tree::Scalar(size, _),
            _,
            Some([node, "capabilities", "host", "properties", "mem_size" | "disk_size"]),
        ) => {
            let is_compute = analysis
                .topology()
                .node(node)
                .is_some_and(|it| it.type_name() == "tosca.nodes.Compute");
            let is_standard = analysis.dialect().starts_with("tosca_simple_yaml");
            if let Some(number) = size.strip_suffix(" GB").filter(|_| is_compute && is_standard) {
                *size = format!("{number}e3 MB");
            }
        }
        _ => {}
    }
}

fn is_keyname(name: &str) -> bool {
    ["node", "capability", "relationship", "relationship_type", "type"].contains(&name)
}

fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    (1..items.len()).rev().for_each(|at| items.swap(at, dice.below(at + 1)));
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn each_edit_is_exactly_that_change() {
    for_files(50, true, |case, faults| {
        let trials = [set_a_property(case), add_a_node(case, false), add_a_node(case, true)];
        let kinds = [
            ItemKind::Node,
            ItemKind::Input,
            ItemKind::Group,
            ItemKind::Type(TypeKind::Node),
            ItemKind::Property,
            ItemKind::Capability,
            ItemKind::Requirement,
        ];
        let trials: Vec<_> =
            trials.into_iter().chain(kinds.map(|it| rename(case, it))).flatten().collect();
        for (diff, kind, path) in &trials {
            // A requirement that names no target may well find another one now.
            let is_match = |it: &Change| it.path.ends_with(&["match".into()]);
            // The editor renames the attribute that has a property's name with it.
            let is_twin = |it: &Change| match (&it.path[..], &path[..]) {
                ([owner @ .., a, name], [same @ .., b, new]) => {
                    (it.kind, owner, name) == (ChangeKind::Renamed, same, new)
                        && [a, b] == ["attributes", "properties"]
                }
                _ => false,
            };
            let edits: Vec<_> =
                diff.changes.iter().filter(|it| !is_match(it) && !is_twin(it)).collect();
            if !matches!(edits[..], [only] if only.kind == *kind && only.path == *path) {
                faults.push(format!("{kind:?} {path:?} gave\n{}", listing(diff)));
            }
        }
        trials.len()
    });
}

/// With the one change that is expected.
type Trial = Option<(Diff, ChangeKind, Vec<String>)>;

/// The places in the node templates, with the keys from there on. Copies would change too.
fn places_in_nodes(tree: &mut Tree) -> Vec<(Vec<usize>, Vec<String>)> {
    let places = tree.places().into_iter().filter_map(|(indices, keys)| {
        let at = keys.iter().take(2).position(|it| it == "node_templates")?;
        Some((indices, keys[at + 1..].to_vec()))
    });
    let places: Vec<_> = places.collect();
    if places.iter().any(|it| it.1.get(1).is_some_and(|it| it == "copy")) {
        Vec::new()
    } else {
        places
    }
}

fn set_a_property(case: &mut Case) -> Trial {
    let mut tree = case.tree.clone();
    let mut places = places_in_nodes(&mut tree);
    places.retain(|(at, keys)| {
        keys.len() == 3
            && keys[1] == "properties"
            && !tree.at(at).text().is_empty()
            && !tree.at(at).is_void()
    });
    let (at, keys) = case.pick(&places)?;
    *tree.at(&at) = Tree::Scalar("47110815".into(), true);
    let diff = case.after(&tree).1;
    let is_shown =
        |it: &Change| [json!(47_110_815), json!("47110815"), json!("***")].contains(&it.new);
    assert!(
        diff.changes.is_empty() || diff.changes.iter().any(is_shown),
        "{}: {diff:?}",
        case.path
    );
    Some((diff, ChangeKind::Changed, [vec!["nodes".into()], keys].concat()))
}

/// A twin of one that is there, which is the hardest to tell from a rename. Or the way back.
fn add_a_node(case: &mut Case, is_reversed: bool) -> Trial {
    let mut tree = case.tree.clone();
    let mut places = places_in_nodes(&mut tree);
    places.retain(|it| it.1.len() == 1 && it.1[0] != "-");
    let (at, _) = case.pick(&places)?;
    let twin = tree.at(&at).clone();
    let Tree::Map(nodes) = tree.at(&at[..at.len() - 1]) else { return None };
    nodes.insert(0, (Tree::string("newcomer"), twin));
    let (new, diff) = case.after(&tree);
    let path = vec!["nodes".into(), "newcomer".into()];
    Some(match is_reversed {
        true => (Diff::between(&new, &case.analysis), ChangeKind::Removed, path),
        false => (diff, ChangeKind::Added, path),
    })
}

fn rename(case: &mut Case, kind: ItemKind) -> Trial {
    let topology = case.analysis.topology();
    let types = || case.analysis.types().filter(|it| it.kind() == TypeKind::Node);
    let (section, names): (_, Vec<ItemPath>) = match kind {
        ItemKind::Node => ("nodes", topology.nodes().map(|it| it.path()).collect()),
        ItemKind::Input => ("inputs", topology.inputs().map(|it| it.path()).collect()),
        ItemKind::Group => ("groups", topology.groups().map(|it| it.path()).collect()),
        ItemKind::Property => {
            ("properties", own_members(types(), |it| it.properties().map(|it| it.path()).collect()))
        }
        ItemKind::Capability => (
            "capabilities",
            own_members(types(), |it| it.capabilities().map(|it| it.path()).collect()),
        ),
        ItemKind::Requirement => (
            "requirements",
            own_members(types(), |it| it.requirements().map(|it| it.path()).collect()),
        ),
        _ => ("node_types", types().map(|it| it.path()).collect()),
    };
    let own: Vec<_> = names.into_iter().filter(|it| it.file().is_none()).collect();
    let item = case.pick(&own)?;
    let owner = item.parent().and_then(|it| Some(["node_types".to_owned(), it.name()?.into()]));
    let path = owner.into_iter().flatten().chain([section.into(), "renamed".into()]).collect();
    let edit = case.analysis.edit(&Intent::Rename(Rename::new(item, "renamed"))).ok();
    let new = case
        .analyze(case.analysis.entry().patched(&edit.filter(|it| it.caution.is_none())?.patches));
    Some((Diff::between(&case.analysis, &new), ChangeKind::Renamed, path))
}

/// Those that are not inherited.
fn own_members<'a>(
    types: impl Iterator<Item = Type<'a>>,
    all: fn(Type) -> Vec<ItemPath>,
) -> Vec<ItemPath> {
    let own = |ty: Type<'a>| {
        let inherited = ty.parent().map(all).unwrap_or_default();
        all(ty).into_iter().filter(move |it| inherited.iter().all(|old| old.name() != it.name()))
    };
    types.filter(|it| it.is_complete() && it.path().file().is_none()).flat_map(own).collect()
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn no_change_of_a_scalar_and_no_lost_key_is_missed() {
    let tries = 3;
    for_files(60, false, |case, faults| {
        let mut places = case.tree.places();
        // Aliases are written out here, and imports count by what they bring.
        places.retain(|it| !["dsl_definitions", "imports"].contains(&&*it.1[0]));
        for _ in 0..tries {
            let Some((at, keys)) = case.pick(&places) else { return 0 };
            let mut tree = case.tree.clone();
            let removed = match tree.at(&at) {
                Tree::Scalar(text, is_plain) if case.dice.one_in(2) => {
                    (*text, *is_plain) = (format!("other {text}"), false);
                    None
                }
                _ => Some(tree.remove(&at)),
            };
            let (new, diff) = case.after(&tree);
            let sides = [&case.analysis, &new];
            let is_form = || match &removed {
                Some(removed) => was_implied(removed, &keys, sides),
                None => names_same_parent(&keys, sides),
            };
            let is_refused = !new.is_tosca() && !diff.gaps.is_empty();
            if diff.changes.is_empty() && !is_refused && !is_form() {
                faults.push(format!(
                    "{} {}",
                    keys.join("."),
                    removed.map_or("changed".into(), |it| it.write(&mut Dice(&[])))
                ));
            }
        }
        tries
    });
}
