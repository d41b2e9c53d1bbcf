//! Puts a diff in the terms of the page's list and of the editor.

use std::collections::{HashMap, HashSet};

use serde_json::Value as Json;
use toscope_base::ItemKind;
use toscope_base::diagnostic::list_names;
use toscope_core::{Change, Diff, Gap, Place, Side};
use toscope_diagram::View;

use crate::protocol::queries::comparison::{ChangeList, ChangeRow, FilePair};
use crate::worker::offsets::Ranges;
use crate::worker::project::Project;

/// A summary shows no longer value in its short form.
const MAX_VALUE: usize = 24;

/// `sides` are the old and the new one, each with the path of its drawn file.
pub(super) fn list(diff: &Diff, sides: [(&Project, &str); 2]) -> ChangeList {
    let paths =
        sides.map(|(project, _)| project.texts.iter().map(String::as_str).collect::<HashSet<_>>());
    let ranges = <[Ranges; 2]>::default();
    let range = |side: usize, place: &Option<Place>| {
        let span = place.as_ref()?.span;
        Some(ranges[side].range(sides[side].0.workspace.source(span.file)?, span))
    };
    let file = |side: usize, places: [&Option<Place>; 2]| {
        let other = places[1 - side].as_ref().map(|it| it.file.as_str());
        let like_other = other.map(|it| if it == sides[1 - side].1 { sides[side].1 } else { it });
        let path = places[side].as_ref().map(|it| it.file.as_str()).or(like_other)?;
        paths[side].contains(path).then(|| path.to_owned())
    };
    let rows = diff.changes.iter().zip(keys(diff)).map(|(change, key)| {
        let places = [&change.old_place, &change.new_place];
        ChangeRow {
            key,
            kind: change.kind,
            message: change.message.clone(),
            is_breaking: change.breaking,
            notes: notes(change, sides[1].1),
            files: FilePair { old: file(0, places), new: file(1, places) },
            old_range: range(0, &change.old_place),
            new_range: range(1, &change.new_place),
            views: views(change),
        }
    });
    let [old, new] = [0, 1].map(|side| paths[side].get(sides[side].1).map(|&it| it.to_owned()));
    let gaps = diff.gaps.iter().map(gap).collect();
    ChangeList { rows: rows.collect(), gaps, drawn: FilePair { old, new } }
}

pub(super) fn keys(diff: &Diff) -> impl Iterator<Item = String> {
    let mut counts = HashMap::<_, usize>::new();
    diff.changes.iter().map(move |Change { kind, path, file, .. }| {
        let key = format!("{kind:?} {} {}", file.as_deref().unwrap_or_default(), path.join("/"));
        let count = counts.entry(key.clone()).or_default();
        *count += 1;
        format!("{key} {count}")
    })
}

/// Such as "`db`: `port` 5432 → 5433, and 2 more". What breaks comes first.
pub(in crate::worker) fn summary(diff: &Diff) -> Option<String> {
    let first = diff.changes.iter().find(|it| it.breaking).or(diff.changes.first())?;
    let words = new_value(first).unwrap_or_else(|| first.message.clone());
    Some(match diff.changes.len() - 1 {
        0 => words,
        more => format!("{words}, and {more} more"),
    })
}

/// The commonest change, in fewer words than its message has.
fn new_value(Change { path, old, new, .. }: &Change) -> Option<String> {
    let [section, node, .., members, property] = &path[..] else { return None };
    let short = |value: &Json| {
        let text = value.as_str().map(str::to_owned);
        let text =
            text.or_else(|| (value.is_number() || value.is_boolean()).then(|| value.to_string()));
        text.filter(|it| (1..=MAX_VALUE).contains(&it.len()) && !it.contains(['\n', '`']))
    };
    let is_value = section == "nodes" && members == "properties" && old != new;
    let (old, new) = short(old).zip(short(new)).filter(|_| is_value)?;
    Some(format!("`{node}`: `{property}` {old} → {new}"))
}

fn gap(Gap { side, file, message, .. }: &Gap) -> String {
    let side = if *side == Side::Old { "Before" } else { "Now" };
    format!("{side}, `{file}`: {message}")
}

fn notes(change: &Change, drawn: &str) -> Vec<String> {
    let reached = change.reaches.iter().map(String::as_str);
    let reach =
        (!change.reaches.is_empty()).then(|| format!("reaches {}", list_names(reached, "and")));
    let place = change.new_place.as_ref().map(|it| it.file.as_str());
    let file =
        place.or(change.file.as_deref()).filter(|&it| it != drawn).map(|it| format!("in `{it}`"));
    [change.reason.clone(), reach, file].into_iter().flatten().collect()
}

fn views(change: &Change) -> Vec<View> {
    let place = change.new_place.as_ref().or(change.old_place.as_ref());
    match place.and_then(|it| it.item.top_level()) {
        Some((ItemKind::Type(_), _)) => vec![View::Types],
        Some((ItemKind::Workflow, name)) => vec![View::Workflow(name.into())],
        Some((ItemKind::Node | ItemKind::Group | ItemKind::Policy, _)) => {
            vec![View::Topology, View::Network]
        }
        _ => Vec::new(),
    }
}
