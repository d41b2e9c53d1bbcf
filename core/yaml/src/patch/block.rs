//! Replaces, inserts and removes the members of block collections.

use std::ops::Range;

use super::file_style::FileStyle;
use super::scanner::{self, FollowingLines, Member, Scanner};
use super::text_edit::TextEdit;
use super::value::Value;
use super::writer::{BlockContext, NewMember, Prefix, new_line};
use super::written::{self, is_block_collection, is_block_scalar};
use crate::tree::Node;

/// Gives `member` a new value and the anchor `anchor`. Comments inside `dropped` go.
pub(super) fn replace(
    scanner: Scanner,
    file_style: &FileStyle,
    member: &Member,
    (value, anchor): (&Value, Option<&str>),
    dropped: Option<&Node>,
) -> Vec<TextEdit> {
    let (old, text) = (member.value, scanner.text());
    let indent = scanner.column(member.start);
    let end = scanner.line(member.end).end;
    let indicator_end = member.indicator_end.unwrap_or(member.end);
    let old_start = old.span().start as usize;
    let mut comments = scanner.comments(indicator_end..end, old, dropped);
    let inner = inner_column(scanner, old, value).filter(|_| member.key.is_some());
    let prefix = prefix(scanner, member.parent);
    let written = file_style
        .block(value, BlockContext { prefix, indent, inner, following: scanner.following(end) });
    let marks = anchor.map(|name| format!("&{name}"));
    let head: Vec<_> =
        marks.iter().chain([&written.head]).filter(|part| !part.is_empty()).collect();
    let head = head.into_iter().map(String::as_str).collect::<Vec<_>>().join(" ");

    let start = written::start_of(old);
    let old_is_inline = !is_block_collection(old) && !is_block_scalar(old) && start < member.end;
    let no_comment_inside = !comments.iter().any(|at| (start..member.end).contains(&at.start));
    if written.body.is_empty() && old_is_inline && no_comment_inside {
        // The anchor stays as it is spaced, if it is all that stands before the value.
        return vec![match old.anchor().filter(|_| anchor.is_some() && old.tag().is_none()) {
            Some(_) if !old.is_omitted() => (old_start..member.end, written.head),
            _ => (start..member.end, head),
        }];
    }

    // A key that stands alone after `?` has no colon yet.
    let mut new =
        if member.indicator_end.is_some() { String::new() } else { new_line(indent) + ":" };
    if !head.is_empty() {
        new = format!("{new} {head}");
    }
    let about_last_member = |at: &Range<usize>| {
        written.is_collection && is_block_collection(old) && at.start > old_start
    };
    let beside =
        comments.first().filter(|at| !scanner.starts_line(at.start) && !about_last_member(at));
    if let Some(comment) = beside.cloned() {
        new += &text[scanner.before_blanks(comment.start)..comment.end];
        comments.remove(0);
    }
    let above = comments.iter().take_while(|at| written.is_collection && at.start < old_start);
    let (above, below) = comments.split_at(above.count());
    let body_indent = written.body.bytes().skip(1).take_while(|&byte| byte == b' ').count();
    new += &comment_lines(scanner, above, body_indent);
    if prefix == Prefix::Dash && new.is_empty() {
        new = " ".repeat(file_style.dash_width - 1) + written.body.trim_start();
    } else {
        new += &written.body;
    }
    vec![(indicator_end..end, new + &comment_lines(scanner, below, indent))]
}

/// The column of the lines of `old`, if those of `value` are of the same kind.
fn inner_column(scanner: Scanner, old: &Node, value: &Value) -> Option<usize> {
    match value {
        Value::List { .. } | Value::Map { .. } => {
            let alike = is_block_collection(old) && value.is_map() == old.entries().is_some();
            alike.then(|| scanner.column(scanner.member(old, 0).start))
        }
        Value::Scalar { .. } if is_block_scalar(old) => content_indent(scanner, old),
        _ => None,
    }
}

/// The indentation of a block scalar's text; `None` when it has none.
fn content_indent(scanner: Scanner, scalar: &Node) -> Option<usize> {
    let spaces = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let first =
        scalar.text()?.split('\n').find(|line| !line.trim_matches(scanner::BLANKS).is_empty())?;
    let mut lines = scanner.lines_after(scalar.span().start as usize);
    let written = lines.find(|line| !scanner.is_blank(line.clone()))?;
    spaces(&scanner.text()[written]).checked_sub(spaces(first))
}

/// Puts `members` before the one at `index`, or after the last.
pub(super) fn insert(
    scanner: Scanner,
    file_style: &FileStyle,
    parent: &Node,
    index: usize,
    members: &[NewMember],
) -> Vec<TextEdit> {
    let neighbour = scanner.member(parent, index.saturating_sub(1));
    let indent = scanner.column(neighbour.start);
    let lines = |following| {
        let context =
            BlockContext { prefix: prefix(scanner, parent), indent, inner: None, following };
        file_style.block_members(members.iter().map(|(key, value)| (key.as_ref(), value)), context)
    };
    if index == 0 {
        let new = lines(FollowingLines::default()).trim_start().to_owned() + &new_line(indent);
        return vec![(neighbour.start..neighbour.start, new)];
    }
    // Readers disagree on whether a block scalar at the very end of the text has a line end, so
    // some would see it change if it got one.
    let scalar = written::closing_block_scalar(neighbour.value);
    let stays_last = scalar.is_some_and(|scalar| !scanner.header(scalar).contains('-'));
    if stays_last && neighbour.end == scanner.text().len() && neighbour.key.is_some() {
        return insert(scanner, file_style, parent, index - 1, members);
    }
    // Comments that are indented further are about the neighbour.
    let is_deeper = |line: &Range<usize>| {
        scanner.is_comment(line.clone()) && scanner.margin(line.start).len() > indent
    };
    let below = scanner.lines_after(neighbour.end);
    let below = below.take_while(|line| is_deeper(line) || scanner.is_blank(line.clone()));
    let at = below.filter(is_deeper).last().unwrap_or(scanner.line(neighbour.end)).end;
    vec![(at..at, lines(scanner.following(at)))]
}

/// Takes out the lines of a member that is not the only one. Comments inside `dropped` go, and
/// the others stay on lines of their own.
pub(super) fn remove(
    scanner: Scanner,
    parent: &Node,
    index: usize,
    dropped: Option<&Node>,
) -> Vec<TextEdit> {
    let member = scanner.member(parent, index);
    let (start, end) = (member.start, scanner.line(member.end).end);
    let indent = scanner.column(start);
    let comments = scanner.comments(start..end, parent, dropped);
    if !comments.is_empty() {
        return vec![(start..end, comment_lines(scanner, &comments, indent).trim_start().into())];
    }
    if !scanner.starts_line(start) {
        // What comes next moves up beside the dash.
        let next = scanner.lines_after(end).find(|line| !scanner.is_blank(line.clone()));
        return vec![(
            start..next.map_or(end, |line| scanner.after_blanks(line.start)),
            String::new(),
        )];
    }
    let earlier = index.checked_sub(1).map(|index| scanner.member(parent, index));
    let exposed =
        earlier.filter(|earlier| scanner.next_token(earlier.end) == start).and_then(|earlier| {
            let gap = &scanner.text()[scanner.line(earlier.end).end..start];
            written::closing_block_scalar(earlier.value).filter(|_| !gap.contains('#'))
        });
    let needs_line_end = exposed.is_some_and(|scalar| !scanner.header(scalar).contains('-'));
    let lines = match scanner.previous_line_end(start) {
        Some(above) if end == scanner.text().len() && !needs_line_end => above..end,
        _ => scanner.line(start).start..scanner.next_line_start(end),
    };
    let mut edits = vec![(lines, String::new())];
    edits.extend(
        exposed
            .map(|scalar| protect_block_scalar(scanner, scalar, end, indent))
            .unwrap_or_default(),
    );
    edits
}

/// Keeps the blank lines and comments after `end` out of a block scalar that they come to follow.
fn protect_block_scalar(
    scanner: Scanner,
    scalar: &Node,
    end: usize,
    indent: usize,
) -> Vec<TextEdit> {
    let keeps_blank_lines = scanner.header(scalar).contains('+');
    let content = content_indent(scanner, scalar).unwrap_or(indent + 1);
    let mut edits = Vec::new();
    for line in scanner.lines_after(end) {
        let margin = scanner.margin(line.start);
        let tabbed = margin.contains('\t');
        if !scanner.is_blank(line.clone()) {
            if scanner.is_comment(line.clone()) && (tabbed || margin.len() >= content) {
                edits.push((line.start..line.start + margin.len(), " ".repeat(indent)));
            }
            break;
        } else if keeps_blank_lines {
            edits.push((line.start..scanner.next_line_start(line.start), String::new()));
        } else if tabbed || margin.len() > content {
            edits.push((line, String::new()));
        }
    }
    edits
}

fn prefix(scanner: Scanner, parent: &Node) -> Prefix {
    match parent.entries() {
        None => Prefix::Dash,
        Some(_) if scanner.starts_line(scanner.member(parent, 0).start) => Prefix::Key,
        Some(_) => Prefix::KeyInItem,
    }
}

fn comment_lines(scanner: Scanner, comments: &[Range<usize>], indent: usize) -> String {
    comments.iter().map(|comment| new_line(indent) + &scanner.text()[comment.clone()]).collect()
}
