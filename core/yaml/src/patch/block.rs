//! Replaces, inserts and removes the members of block collections.

use std::ops::Range;

use super::habits::Habits;
use super::layout::{self, Following, Layout, Member};
use super::splices::Splice;
use super::value::Value;
use super::writer::{Holder, NewMember, Slot, new_line};
use super::written::{self, is_block_collection, is_block_scalar};
use crate::tree::Node;

/// Gives `member` a new value and the anchor `anchor`. Comments inside `dropped` go.
pub(super) fn replace(
    layout: Layout,
    habits: &Habits,
    member: &Member,
    (value, anchor): (&Value, Option<&str>),
    dropped: Option<&Node>,
) -> Vec<Splice> {
    let (old, text) = (member.value, layout.text());
    let indent = layout.column(member.start);
    let end = layout.line(member.end).end;
    let lead = member.lead.unwrap_or(member.end);
    let old_start = old.span().start as usize;
    let mut comments = layout.comments(lead..end, old, dropped);
    let inner = inner_column(layout, old, value).filter(|_| member.key.is_some());
    let holder = holder(layout, member.parent);
    let written =
        habits.block(value, Slot { holder, indent, inner, following: layout.following(end) });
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
    let mut new = if member.lead.is_some() { String::new() } else { new_line(indent) + ":" };
    if !head.is_empty() {
        new = format!("{new} {head}");
    }
    let about_last_member = |at: &Range<usize>| {
        written.is_collection && is_block_collection(old) && at.start > old_start
    };
    let beside =
        comments.first().filter(|at| !layout.starts_line(at.start) && !about_last_member(at));
    if let Some(comment) = beside.cloned() {
        new += &text[layout.before_blanks(comment.start)..comment.end];
        comments.remove(0);
    }
    let above = comments.iter().take_while(|at| written.is_collection && at.start < old_start);
    let (above, below) = comments.split_at(above.count());
    let body_indent = written.body.bytes().skip(1).take_while(|&byte| byte == b' ').count();
    new += &comment_lines(layout, above, body_indent);
    if holder == Holder::Dash && new.is_empty() {
        new = " ".repeat(habits.dash_width - 1) + written.body.trim_start();
    } else {
        new += &written.body;
    }
    vec![(lead..end, new + &comment_lines(layout, below, indent))]
}

/// The column of the lines of `old`, if those of `value` are of the same kind.
fn inner_column(layout: Layout, old: &Node, value: &Value) -> Option<usize> {
    match value {
        Value::List { .. } | Value::Map { .. } => {
            let alike = is_block_collection(old) && value.is_map() == old.entries().is_some();
            alike.then(|| layout.column(layout.member(old, 0).start))
        }
        Value::Scalar { .. } if is_block_scalar(old) => content_indent(layout, old),
        _ => None,
    }
}

/// The indentation of a block scalar's text; `None` when it has none.
fn content_indent(layout: Layout, scalar: &Node) -> Option<usize> {
    let spaces = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let first =
        scalar.text()?.split('\n').find(|line| !line.trim_matches(layout::BLANKS).is_empty())?;
    let mut lines = layout.lines_after(scalar.span().start as usize);
    let written = lines.find(|line| !layout.is_blank(line.clone()))?;
    spaces(&layout.text()[written]).checked_sub(spaces(first))
}

/// Puts `members` before the one at `index`, or after the last.
pub(super) fn insert(
    layout: Layout,
    habits: &Habits,
    parent: &Node,
    index: usize,
    members: &[NewMember],
) -> Vec<Splice> {
    let neighbour = layout.member(parent, index.saturating_sub(1));
    let indent = layout.column(neighbour.start);
    let lines = |following| {
        let slot = Slot { holder: holder(layout, parent), indent, inner: None, following };
        habits.block_members(members.iter().map(|(key, value)| (key.as_ref(), value)), slot)
    };
    if index == 0 {
        let new = lines(Following::default()).trim_start().to_owned() + &new_line(indent);
        return vec![(neighbour.start..neighbour.start, new)];
    }
    // Readers disagree on whether a block scalar at the very end of the text has a line end, so
    // some would see it change if it got one.
    let scalar = written::closing_block_scalar(neighbour.value);
    let stays_last = scalar.is_some_and(|scalar| !layout.header(scalar).contains('-'));
    if stays_last && neighbour.end == layout.text().len() && neighbour.key.is_some() {
        return insert(layout, habits, parent, index - 1, members);
    }
    // Comments that are indented further are about the neighbour.
    let is_deeper = |line: &Range<usize>| {
        layout.is_comment(line.clone()) && layout.margin(line.start).len() > indent
    };
    let below = layout.lines_after(neighbour.end);
    let below = below.take_while(|line| is_deeper(line) || layout.is_blank(line.clone()));
    let at = below.filter(is_deeper).last().unwrap_or(layout.line(neighbour.end)).end;
    vec![(at..at, lines(layout.following(at)))]
}

/// Takes out the lines of a member that is not the only one. Comments inside `dropped` go, and
/// the others stay on lines of their own.
pub(super) fn remove(
    layout: Layout,
    parent: &Node,
    index: usize,
    dropped: Option<&Node>,
) -> Vec<Splice> {
    let member = layout.member(parent, index);
    let (start, end) = (member.start, layout.line(member.end).end);
    let indent = layout.column(start);
    let comments = layout.comments(start..end, parent, dropped);
    if !comments.is_empty() {
        return vec![(start..end, comment_lines(layout, &comments, indent).trim_start().into())];
    }
    if !layout.starts_line(start) {
        // What comes next moves up beside the dash.
        let next = layout.lines_after(end).find(|line| !layout.is_blank(line.clone()));
        return vec![(
            start..next.map_or(end, |line| layout.after_blanks(line.start)),
            String::new(),
        )];
    }
    let earlier = index.checked_sub(1).map(|index| layout.member(parent, index));
    let exposed =
        earlier.filter(|earlier| layout.next_token(earlier.end) == start).and_then(|earlier| {
            let gap = &layout.text()[layout.line(earlier.end).end..start];
            written::closing_block_scalar(earlier.value).filter(|_| !gap.contains('#'))
        });
    let needs_line_end = exposed.is_some_and(|scalar| !layout.header(scalar).contains('-'));
    let lines = match layout.previous_line_end(start) {
        Some(above) if end == layout.text().len() && !needs_line_end => above..end,
        _ => layout.line(start).start..layout.next_line_start(end),
    };
    let mut splices = vec![(lines, String::new())];
    splices
        .extend(exposed.map(|scalar| fence_off(layout, scalar, end, indent)).unwrap_or_default());
    splices
}

/// Keeps the blank lines and comments after `end` out of a block scalar that they come to follow.
fn fence_off(layout: Layout, scalar: &Node, end: usize, indent: usize) -> Vec<Splice> {
    let keeps_blank_lines = layout.header(scalar).contains('+');
    let content = content_indent(layout, scalar).unwrap_or(indent + 1);
    let mut splices = Vec::new();
    for line in layout.lines_after(end) {
        let margin = layout.margin(line.start);
        let tabbed = margin.contains('\t');
        if !layout.is_blank(line.clone()) {
            if layout.is_comment(line.clone()) && (tabbed || margin.len() >= content) {
                splices.push((line.start..line.start + margin.len(), " ".repeat(indent)));
            }
            break;
        } else if keeps_blank_lines {
            splices.push((line.start..layout.next_line_start(line.start), String::new()));
        } else if tabbed || margin.len() > content {
            splices.push((line, String::new()));
        }
    }
    splices
}

fn holder(layout: Layout, parent: &Node) -> Holder {
    match parent.entries() {
        None => Holder::Dash,
        Some(_) if layout.starts_line(layout.member(parent, 0).start) => Holder::Key,
        Some(_) => Holder::KeyInItem,
    }
}

fn comment_lines(layout: Layout, comments: &[Range<usize>], indent: usize) -> String {
    comments.iter().map(|comment| new_line(indent) + &layout.text()[comment.clone()]).collect()
}
