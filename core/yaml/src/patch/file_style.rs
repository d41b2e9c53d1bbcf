//! Infers how a file is indented, spaced and quoted, so that new text can look like the old.

use std::collections::BTreeMap;

use toscope_base::source::SourceFile;

use super::path::PathSegment;
use super::scanner::{self, Scanner};
use super::written::{self, is_block_collection};
use crate::scalar::ScalarStyle;
use crate::tree::Node;

#[derive(Clone, Copy)]
pub(super) struct FileStyle {
    /// From a key to the keys under it.
    pub indent: usize,
    /// The same for a key that follows a dash, where files often differ.
    pub indent_in_item: usize,
    /// From a key to the dashes under it.
    pub dash_indent: usize,
    /// From a dash to its item.
    pub dash_width: usize,
    pub padded_braces: bool,
    pub padded_brackets: bool,
    /// No space follows a comma in brackets.
    pub tight_commas: bool,
    /// No space follows the colon of a quoted key in brackets.
    pub tight_colons: bool,
    pub single_quotes: bool,
    pub json: bool,
}

/// Whether the whole document is in brackets, with its keys in double quotes.
pub(super) fn is_json(root: &Node) -> bool {
    root.is_flow() && has_json_keys(root).unwrap_or(false)
}

/// `None` for what has no keys.
fn has_json_keys(node: &Node) -> Option<bool> {
    let entries = node.written_entries().filter(|entries| !entries.is_empty())?;
    let mut styles = entries.iter().map(|entry| entry.key.scalar().map(|key| key.style));
    Some(styles.all(|style| style == Some(ScalarStyle::DoubleQuoted)))
}

impl FileStyle {
    /// What is most common in the file, unless the maps along `path` do otherwise.
    pub fn of(file: &SourceFile, root: &Node, path: &[PathSegment]) -> FileStyle {
        let scanner = Scanner(file);
        let mut tally = StyleVotes::default();
        written::walk(root, &mut |node| tally.count(scanner, node));
        let (mut near, mut json, mut node) = (None, is_json(root), root);
        for (depth, segment) in path.iter().enumerate() {
            json |= node.is_flow() && has_json_keys(node) == Some(true);
            let Some(child) = segment.child_of(node) else { break };
            let in_item = depth > 0 && path[depth - 1].name().is_none();
            if !in_item && depth + 1 < path.len() && child.entries().is_some() {
                near = offset(scanner, node, child).or(near);
            }
            node = child;
        }
        let indent = near.or(tally.indent.winner()).filter(|&width| width > 0).unwrap_or(2);
        FileStyle {
            indent,
            indent_in_item: tally.indent_in_item.winner().filter(|&n| n > 0).unwrap_or(indent),
            dash_indent: tally.dash_indent.winner().unwrap_or(indent),
            dash_width: tally.dash_width.winner().unwrap_or(2),
            padded_braces: tally.padded_braces.winner().map_or(!json, |padded| padded == 1),
            padded_brackets: tally.padded_brackets.winner() == Some(1),
            tight_commas: tally.tight_commas.winner() == Some(1),
            tight_colons: tally.tight_colons.winner() == Some(1),
            single_quotes: tally.single_quotes.winner() == Some(1),
            json,
        }
    }
}

/// How much further in than the keys of `map` the members of its value `child` stand.
fn offset(scanner: Scanner, map: &Node, child: &Node) -> Option<usize> {
    let column = |node: &Node| {
        let first = (written::count(node) > 0).then(|| scanner.member(node, 0).start)?;
        (!node.is_flow() || scanner.starts_line(first)).then(|| scanner.column(first))
    };
    let alike = map.written_entries().is_some() && map.is_flow() == child.is_flow();
    alike.then(|| column(child)?.checked_sub(column(map)?))?
}

#[derive(Default)]
struct StyleVotes {
    indent: Votes,
    indent_in_item: Votes,
    dash_indent: Votes,
    dash_width: Votes,
    padded_braces: Votes,
    padded_brackets: Votes,
    tight_commas: Votes,
    tight_colons: Votes,
    single_quotes: Votes,
}

impl StyleVotes {
    fn count(&mut self, scanner: Scanner, node: &Node) {
        let style = node.scalar().map(|scalar| scalar.style);
        if let Some(quoted @ (ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted)) = style {
            self.single_quotes.add(quoted == ScalarStyle::SingleQuoted);
        }
        if written::count(node) == 0 || scanner.is_bare_pair(node) {
            return;
        }
        let first = scanner.member(node, 0);
        if node.is_flow() {
            self.count_brackets(scanner, &first);
        } else if first.key.is_none() && !first.value.is_omitted() {
            let width = written::start_of(first.value).saturating_sub(first.start);
            if width > 1 && scanner.is_blank(first.start + 1..first.start + width) {
                self.dash_width.add(width);
            }
        }
        let in_item = is_block_collection(node) && !scanner.starts_line(first.start);
        for entry in node.written_entries().unwrap_or_default() {
            let votes = match entry.value.items() {
                Some(_) => &mut self.dash_indent,
                None if in_item => &mut self.indent_in_item,
                None => &mut self.indent,
            };
            offset(scanner, node, &entry.value).into_iter().for_each(|width| votes.add(width));
        }
    }

    fn count_brackets(&mut self, scanner: Scanner, first: &scanner::Member) {
        let next = |at: usize| scanner.text()[at..].chars().next().unwrap_or(' ');
        if !scanner.starts_line(first.start) {
            let is_map = first.key.is_some();
            let votes = if is_map { &mut self.padded_braces } else { &mut self.padded_brackets };
            votes.add(next(first.parent.span().start as usize + 1) == ' ');
        }
        if let Some(at) = scanner.after(first.end, ',').filter(|&at| !"\r\n]}".contains(next(at))) {
            self.tight_commas.add(next(at) != ' ');
        }
        if let Some(at) = first.indicator_end {
            self.tight_colons.add(!next(at).is_whitespace());
        }
    }
}

#[derive(Default)]
struct Votes(BTreeMap<usize, usize>);

impl Votes {
    fn add(&mut self, choice: impl Into<usize>) {
        *self.0.entry(choice.into()).or_default() += 1;
    }

    fn winner(&self) -> Option<usize> {
        self.0.iter().max_by_key(|(_, votes)| **votes).map(|(choice, _)| *choice)
    }
}
