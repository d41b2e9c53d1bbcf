//! What all reports of a diff share: its groups, and the words around the changes.

use rustc_hash::FxHashMap;

use crate::diff::change::{Change, ChangeKind, Gap, Side};

/// How many of the nodes that a default reaches are named.
const NAMED_NODES: usize = 10;

/// The changes of one section.
pub(super) struct Group<'a> {
    /// With the user's names in backticks, as in a message.
    pub title: String,
    pub changes: Vec<&'a Change>,
}

/// In the order of their first changes.
pub(super) fn groups<'a>(changes: impl IntoIterator<Item = &'a Change>) -> Vec<Group<'a>> {
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for change in changes {
        let section = section_title(change.path.first().map_or("", String::as_str));
        let at = *places.entry((section, &change.file)).or_insert_with(|| {
            let file = change.file.as_ref().map(|it| format!(" in `{it}`")).unwrap_or_default();
            groups.push(Group { title: format!("{section}{file}"), changes: Vec::new() });
            groups.len() - 1
        });
        groups[at].changes.push(change);
    }
    groups
}

fn section_title(section: &str) -> &'static str {
    match section {
        "nodes" => "Nodes",
        "relationship_templates" => "Relationship templates",
        "inputs" => "Inputs",
        "outputs" => "Outputs",
        "groups" => "Groups",
        "policies" => "Policies",
        "workflows" => "Workflows",
        "substitution_mappings" => "Substitution mappings",
        "functions" => "Functions",
        "imports" | "repositories" => "Imports",
        "files" => "Files",
        _ if section.ends_with("_types") => "Types",
        _ => "General",
    }
}

/// Where it is written, or else where it was.
pub(super) fn place(change: &Change) -> Option<String> {
    let place = change.new_place.as_ref().or(change.old_place.as_ref())?;
    Some(format!("{}:{}:{}", place.file, place.line, place.column))
}

/// Such as "2 nodes: `a`, `b`".
pub(super) fn reach(change: &Change) -> Option<String> {
    let count = Some(change.reaches.len()).filter(|&it| it > 0)?;
    let named = change.reaches.iter().take(NAMED_NODES).map(|it| format!("`{it}`"));
    let rest = (count > NAMED_NODES).then(|| format!("and {} more", count - NAMED_NODES));
    let names = Vec::from_iter(named.chain(rest)).join(", ");
    Some(format!("{}: {names}", counted(count, "node")))
}

pub(super) const INCOMPLETE: &str = "The comparison may be incomplete";

pub(super) fn gap(Gap { side, file, message }: &Gap) -> String {
    format!("{} side, `{file}`: {message}", side_name(*side))
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Old => "old",
        Side::New => "new",
    }
}

/// What a picture says below itself, since not every change has a shape.
pub(in crate::diff) fn captions(changes: &[Change], gaps: &[Gap]) -> Vec<String> {
    let sides = [Side::Old, Side::New].into_iter();
    let sides = sides.filter(|side| gaps.iter().any(|it| it.side == *side)).map(side_name);
    let warnings =
        sides.map(|it| format!("The {it} side has errors, or was not compared in full."));
    [summary(changes, gaps)].into_iter().chain(warnings).collect()
}

pub(super) fn summary(changes: &[Change], gaps: &[Gap]) -> String {
    if changes.is_empty() {
        let limit = if gaps.is_empty() { "" } else { " in what could be compared" };
        return format!("No changes{limit}.");
    }
    let kinds = [ChangeKind::Added, ChangeKind::Changed, ChangeKind::Renamed, ChangeKind::Removed];
    let counts = kinds.into_iter().filter_map(|kind| {
        let count = changes.iter().filter(|it| it.kind == kind).count();
        (count > 0).then(|| format!("{count} {}", verb(kind)))
    });
    let breaking = match changes.iter().filter(|it| it.breaking).count() {
        0 => "None is".into(),
        1 => "1 is".into(),
        count => format!("{count} are"),
    };
    let counts = Vec::from_iter(counts).join(", ");
    format!("{}: {counts}. {breaking} breaking.", counted(changes.len(), "change"))
}

fn verb(kind: ChangeKind) -> &'static str {
    match kind {
        ChangeKind::Added => "added",
        ChangeKind::Removed => "removed",
        ChangeKind::Changed => "changed",
        ChangeKind::Renamed => "renamed",
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
