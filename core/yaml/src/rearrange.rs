//! Patches that give text another place in the tree, for fixes. They move whole lines, so comments
//! and spelling stay. Each function gives `None` where it cannot be sure of the result.

use std::ops::Range;

use toscope_base::source::{Patch, SourceFile, Span};

use crate::tree::{Entry, Node};

/// No fix is worth moving more lines, each time that the text changes.
const MAX_LINES: usize = 2_000;

/// Makes a list of a map, with one entry to each item.
pub fn add_dashes(file: &SourceFile, map: &Node) -> Option<Vec<Patch>> {
    let is_name =
        |entry: &Entry| !entry.is_merge() && !file.slice(entry.key.span()).starts_with('-');
    let entries = map.written_entries().filter(|it| it.iter().all(is_name))?;
    if map.is_flow() {
        let items = entries.iter().map(|entry| format!("{{ {} }}", file.slice(entry.span())));
        let text = format!("[{}]", items.collect::<Vec<_>>().join(", "));
        return (!file.slice(map.span()).contains(['#', '\n', '\r']))
            .then(|| vec![Patch { span: map.span(), text }]);
    }
    lines_of(file, map.span())?;
    let item = |entry: &Entry| indent(file, entry.span(), column_of(file, entry.span())?, "- ");
    Some(entries.iter().map(item).collect::<Option<Vec<_>>>()?.concat())
}

/// Makes a list of a value without quotes: each of its lines is an item, or each of its parts
/// between commas.
pub fn list_scalar(file: &SourceFile, node: &Node) -> Option<Vec<Patch>> {
    let (span, text) = (node.span(), file.slice(node.span()));
    if column_of(file, span).is_none() {
        let is_simple = !text.contains(['[', ']', '{', '}', '\n', '\r']);
        return is_simple.then(|| vec![Patch { span, text: format!("[{text}]") }]);
    }
    let dash = |line: usize| {
        let line = file.line_range(line);
        let content = file.text()[line.clone()].trim_start();
        (!content.is_empty()).then(|| insert(file, line.end - content.len(), "- "))
    };
    (!text.starts_with(['"', '\'', '|', '>', '-'])).then_some(())?;
    Some(lines_of(file, span)?.filter_map(dash).collect())
}

/// Makes one map of a list of maps.
pub fn remove_dashes(file: &SourceFile, section: &Entry) -> Option<Vec<Patch>> {
    let list = Some(&section.value).filter(|it| it.is_block_collection())?;
    let (dashes, key) = (column_of(file, list.span())?, column_of(file, section.key.span())?);
    let mut patches = Vec::new();
    lines_of(file, list.span())?;
    for item in list.items()? {
        let start = item.span().start as usize;
        let line = file.line_range(file.line_of(start)).start;
        (item.is_block_collection() && file.text()[line..start].trim() == "-").then_some(())?;
        // A list may stand at the column of its key, and a map may not.
        let column = if dashes > key { dashes } else { start - line };
        patches.push(Patch { span: file.span(line..start), text: " ".repeat(column) });
        for later in lines_of(file, item.span())?.skip(1).map(|it| file.line_range(it)) {
            let cut = (start - line - column).min(spaces_at(file, later.clone()));
            patches.push(remove(file, later.start..later.start + cut));
        }
    }
    Some(patches)
}

/// Puts `entry` among the entries under `above`, which it follows.
pub fn indent_under(file: &SourceFile, entry: &Entry, above: &Entry) -> Option<Vec<Patch>> {
    let column = match column_of(file, entry.span())? {
        own if above.value.is_omitted() => own + step_at(file, above.key.span()),
        _ if above.value.is_block_collection() && above.value.entries().is_some() => {
            column_of(file, above.value.span())?
        }
        _ => return None,
    };
    indent(file, entry.span(), column, "")
}

/// Makes `entry`, which stands in a list item, start an item of its own.
pub fn start_item(file: &SourceFile, entry: &Entry) -> Option<Vec<Patch>> {
    let start = entry.span().start as usize;
    column_of(file, entry.span()).filter(|column| *column >= 2)?;
    Some(vec![Patch { span: file.span(start - 2..start), text: "- ".into() }])
}

/// A collection under a key of some map. It need not be there yet.
#[derive(Clone, Copy, PartialEq)]
pub struct Section {
    pub key: &'static str,
    pub is_list: bool,
}

/// Moves those entries of `map` that `is_moved` picks into `section`.
pub fn move_into(
    file: &SourceFile,
    map: &Node,
    section: Section,
    is_moved: &dyn Fn(&Entry) -> bool,
) -> Option<Vec<Patch>> {
    let entries = map.written_entries()?;
    let old = entries.iter().position(|entry| entry.key.text() == Some(section.key));
    let value = old.map(|at| &entries[at].value).filter(|it| !it.is_omitted());
    let fits = |it: &Node| it.alias_target().is_none() && it.items().is_some() == section.is_list;
    let is_merged = old.is_none() && map.get(section.key).is_some();
    let mut moved = entries.iter().filter(|it| is_moved(it)).filter_map(|it| it.key.text());
    let is_taken = |key| value.is_some_and(|it| it.get(key).is_some());
    if is_merged || moved.any(is_taken) || !value.is_none_or(|it| fits(it) && it.scalar().is_none())
    {
        return None;
    }
    if map.is_flow() || value.is_some_and(Node::is_flow) {
        return (old.is_none() || value.is_some())
            .then(|| move_into_brackets(file, map, section, value, is_moved))?;
    }
    lines_of(file, map.span())?;
    let first = old.or_else(|| entries.iter().position(is_moved))?;
    let own = column_of(file, entries[first].span())?;
    let column = match value {
        Some(value) => column_of(file, value.span())?,
        None => own + step_at(file, map.span()),
    };
    let (dash, newline) = (if section.is_list { "- " } else { "" }, file.newline());
    // Those that follow the section's key or its content only have to be indented.
    let start = first + usize::from(old.is_some());
    let run = start..start + entries[start..].iter().take_while(|it| is_moved(it)).count();
    let mut patches = Vec::new();
    for entry in &entries[run.clone()] {
        patches.extend(indent(file, entry.span(), column, dash)?);
    }
    if old.is_none() {
        patches[0].text.insert_str(0, &format!("{:own$}{}:{newline}", "", section.key));
    }
    let mut brought = String::new();
    for (_, entry) in entries.iter().enumerate().filter(|it| !run.contains(&it.0) && is_moved(it.1))
    {
        let lines = whole_lines(file, entry).filter(|_| !has_anchor_or_alias(&entry.value))?;
        let mut done = lines.start;
        for Patch { span, text } in indent(file, entry.span(), column, dash)? {
            brought.extend([&file.text()[done..span.start as usize], &text]);
            done = span.end as usize;
        }
        brought += &file.text()[done..lines.end];
        patches.push(remove(file, lines));
    }
    if !brought.is_empty() {
        let last = lines_of(file, entries[run.end - 1].span())?.last()?;
        patches.push(insert(file, file.line_range(last).end, &brought));
    }
    Some(patches)
}

fn move_into_brackets(
    file: &SourceFile,
    map: &Node,
    section: Section,
    value: Option<&Node>,
    is_moved: &dyn Fn(&Entry) -> bool,
) -> Option<Vec<Patch>> {
    let entries = map.written_entries()?;
    let (mut patches, mut members) = (Vec::new(), Vec::new());
    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| is_moved(entry)) {
        let range = match map.is_flow() {
            true => entries[index.checked_sub(1)?].span().end as usize..entry.span().end as usize,
            false => whole_lines(file, entry)?,
        };
        if file.text()[range.clone()].contains(['#', '!']) || has_anchor_or_alias(&entry.value) {
            return None;
        }
        let [key, value] = [&entry.key, &entry.value].map(|it| it.flow_text(usize::MAX));
        members.push(match section.is_list {
            true => format!("{{ {key}: {value} }}"),
            false => format!("{key}: {value}"),
        });
        patches.push(remove(file, range));
    }
    let members = members.join(", ");
    match value {
        Some(value) => patches.push(append_in_brackets(file, value, &members)?),
        None if section.is_list => {
            patches.first_mut()?.text = format!(", {}: [{members}]", section.key)
        }
        None => patches.first_mut()?.text = format!(", {}: {{ {members} }}", section.key),
    }
    Some(patches)
}

/// Adds an item that is a map to the list under `key` of `root`. A new list stands after `after`.
pub fn add_item(
    file: &SourceFile,
    root: &Node,
    place: (&str, &str),
    item: &[(&str, &str)],
) -> Option<Patch> {
    let pairs: Vec<_> = item.iter().map(|(key, value)| format!("{key}: {value}")).collect();
    add_written_item(file, root, place, &pairs, &format!("{{ {} }}", pairs.join(", ")))
}

/// The same for an item that is a plain scalar.
pub fn add_scalar_item(
    file: &SourceFile,
    root: &Node,
    place: (&str, &str),
    item: &str,
) -> Option<Patch> {
    add_written_item(file, root, place, &[item.into()], item)
}

fn add_written_item(
    file: &SourceFile,
    root: &Node,
    (key, after): (&str, &str),
    as_block: &[String],
    as_flow: &str,
) -> Option<Patch> {
    let (own, newline) = (column_of(file, root.span())?, file.newline());
    let lines = |column: usize| {
        let inside = format!("{newline}{:1$}", "", column + 2);
        format!("{newline}{:column$}- {}", "", as_block.join(&inside))
    };
    let after_line = |entry: &Entry, text: &str| {
        let last = file.line_of(entry.span().end as usize);
        root.is_block_collection().then(|| insert(file, file.line_range(last).end, text))
    };
    match root.entry(key) {
        None => after_line(
            root.entry(after)?,
            &format!("{newline}{newline}{:own$}{key}:{}", "", lines(own + 2)),
        ),
        Some(list) if list.value.is_omitted() => after_line(list, &lines(own + 2)),
        Some(list) if list.value.items().is_none() => None,
        Some(list) if list.value.is_block_collection() => {
            after_line(list, &lines(column_of(file, list.value.span())?))
        }
        Some(list) => append_in_brackets(file, &list.value, as_flow),
    }
}

fn append_in_brackets(file: &SourceFile, collection: &Node, members: &str) -> Option<Patch> {
    let last_entry = collection.written_entries().and_then(<[_]>::last).map(Entry::span);
    let last = last_entry.or(collection.items().and_then(<[_]>::last).map(Node::span));
    collection.is_flow().then(|| match last {
        Some(last) => insert(file, last.end as usize, &format!(", {members}")),
        None => insert(file, collection.span().start as usize + 1, members),
    })
}

/// Moves the lines of `span` right, so that `prefix` starts the first of them at `column`.
fn indent(file: &SourceFile, span: Span, column: usize, prefix: &str) -> Option<Vec<Patch>> {
    let (old, start) = (column_of(file, span)?, span.start as usize);
    let more = " ".repeat((column + prefix.len()).checked_sub(old)?);
    let first =
        Patch { span: file.span(start - old..start), text: format!("{:column$}{prefix}", "") };
    let later = lines_of(file, span)?.skip(1).map(|line| file.line_range(line));
    let later = later.filter(|line| !line.is_empty()).map(|line| insert(file, line.start, &more));
    Some(std::iter::once(first).chain(later).collect())
}

/// `None` unless only spaces stand before it on its line.
fn column_of(file: &SourceFile, span: Span) -> Option<usize> {
    let before = &file.text()[..span.start as usize];
    let rest = before.trim_end_matches(' ');
    (rest.ends_with(['\n', '\r']) || matches!(rest, "" | "\u{feff}"))
        .then_some(before.len() - rest.len())
}

/// How far the line of `span` is indented under its parent, as its children should be under it.
fn step_at(file: &SourceFile, span: Span) -> usize {
    let Some(own) = column_of(file, span) else { return 2 };
    let above = (0..file.line_of(span.start as usize)).rev().take(MAX_LINES);
    let key_column = |line: usize| {
        let text = &file.text()[file.line_range(line)];
        let key = text.trim_start_matches([' ', '-']);
        (!key.is_empty() && !key.starts_with('#')).then_some(text.len() - key.len())
    };
    above.filter_map(key_column).find(|column| *column < own).map_or(2, |column| own - column)
}

fn lines_of(file: &SourceFile, span: Span) -> Option<Range<usize>> {
    let last = span.end.saturating_sub(1).max(span.start);
    let lines = file.line_of(span.start as usize)..file.line_of(last as usize) + 1;
    (lines.len() <= MAX_LINES).then_some(lines)
}

/// With the line end before them, and without their last.
fn whole_lines(file: &SourceFile, entry: &Entry) -> Option<Range<usize>> {
    let lines = lines_of(file, entry.span())?;
    column_of(file, entry.span())?;
    Some(file.line_range(lines.start.checked_sub(1)?).end..file.line_range(lines.end - 1).end)
}

fn spaces_at(file: &SourceFile, line: Range<usize>) -> usize {
    line.len() - file.text()[line].trim_start_matches(' ').len()
}

/// An anchor has to stay before its aliases.
fn has_anchor_or_alias(node: &Node) -> bool {
    let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
    node.anchor().is_some()
        || node.alias_target().is_some()
        || node.entries().is_some() && !node.is_plain_map()
        || node.items().unwrap_or_default().iter().chain(values).any(has_anchor_or_alias)
}

fn insert(file: &SourceFile, at: usize, text: &str) -> Patch {
    Patch { span: file.span(at..at), text: text.into() }
}

fn remove(file: &SourceFile, range: Range<usize>) -> Patch {
    Patch { span: file.span(range), text: String::new() }
}
