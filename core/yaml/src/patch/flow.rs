//! Replaces, inserts and removes the members of collections in brackets.

use std::ops::Range;

use super::habits::Habits;
use super::layout::{Layout, Member};
use super::splices::Splice;
use super::value::Value;
use super::writer::NewMember;
use super::written;
use crate::tree::Node;

/// Gives `member` a new value and the anchor `anchor`. Comments inside `dropped` go.
pub(super) fn replace(
    layout: Layout,
    habits: &Habits,
    member: &Member,
    (value, anchor): (&Value, Option<&str>),
    dropped: Option<&Node>,
) -> Vec<Splice> {
    let old = member.value;
    let start = written::start_of(old).min(member.end);
    let on_one_line = written::count(old) > 0 && layout.line(start).end >= member.end;
    let margin = own_margin(layout, member).filter(|_| !on_one_line);
    let gap = match (member.key, member.lead) {
        (Some(_), None) => ": ",
        (_, Some(lead)) if lead == start && !(habits.tight_colons && habits.json) => " ",
        _ => "",
    };
    let comments = comment_lines(layout, start, &layout.comments(start..member.end, old, dropped));
    let anchor = anchor.map(|name| format!("&{name} ")).unwrap_or_default();
    vec![(start..member.end, format!("{gap}{comments}{anchor}{}", habits.flow(value, margin)))]
}

/// Puts `members` before the one at `index`, or after the last.
pub(super) fn insert(
    layout: Layout,
    habits: &Habits,
    parent: &Node,
    index: usize,
    members: &[NewMember],
) -> Vec<Splice> {
    let members: Vec<_> = members.iter().map(|(key, value)| (key.as_ref(), value)).collect();
    if written::count(parent) == 0 {
        return fill(layout, habits, parent, &members);
    }
    let neighbour = layout.member(parent, index.saturating_sub(1));
    let margin = own_margin(layout, &neighbour);
    let comma = margin.map_or(habits.comma().into(), |margin| format!(",\n{margin}"));
    let new: Vec<_> = members.iter().map(|(key, v)| habits.flow_member(*key, v, margin)).collect();
    let new = new.join(&comma);
    if index == 0 {
        return vec![(neighbour.start..neighbour.start, new + &comma)];
    }
    let end = closed_end(layout, &neighbour);
    let line_end = layout.line(end).end;
    let its_comma = layout.after(end, ',').filter(|&at| at <= line_end);
    match margin {
        // A comment beside the neighbour stays beside it.
        Some(margin) if layout.next_token(its_comma.unwrap_or(end)) > line_end => match its_comma {
            Some(_) => vec![(line_end..line_end, format!("\n{margin}{new},"))],
            None => vec![
                (end..end, format!("{},", colon_gap(layout, end))),
                (line_end..line_end, format!("\n{margin}{new}")),
            ],
        },
        _ => vec![(end..end, format!("{}{comma}{new}", colon_gap(layout, end)))],
    }
}

/// Puts the first members into empty brackets.
fn fill(
    layout: Layout,
    habits: &Habits,
    parent: &Node,
    members: &[(Option<&Value>, &Value)],
) -> Vec<Splice> {
    let inside = inside(parent);
    let margin = layout.margin(inside.start);
    if layout.starts_line(inside.end) {
        let margin = format!("{margin}{}", " ".repeat(habits.indent));
        let new = members.iter().map(|(key, value)| habits.flow_member(*key, value, Some(&margin)));
        let new: Vec<_> = new.map(|member| format!("\n{margin}{member}")).collect();
        let at = layout.previous_line_end(inside.end).unwrap_or(inside.start);
        return vec![(at..at, new.join(","))];
    }
    let rest = layout.after(inside.end + 1, ',').unwrap_or(inside.end + 1);
    let ends_line = layout.is_blank(rest..layout.line(rest).end) && !margin.is_empty();
    vec![(inside, habits.flow_members(members, ends_line.then_some(margin)))]
}

/// Takes out a member and one comma. Comments inside `dropped` go, and the others stay.
pub(super) fn remove(
    layout: Layout,
    parent: &Node,
    index: usize,
    dropped: Option<&Node>,
) -> Vec<Splice> {
    let member = layout.member(parent, index);
    let earlier = index.checked_sub(1).map(|index| layout.member(parent, index));
    let later = (index + 1 < written::count(parent)).then(|| layout.member(parent, index + 1));
    let comments = |range: Range<usize>| layout.comments(range, parent, dropped);
    let comma = layout.after(member.end, ',');
    let line_end = layout.line(member.end).end;
    let own_line = layout.starts_line(member.start);
    let next = later.as_ref().map_or(inside(parent).end, |later| later.start);

    let whole = match (&earlier, &later) {
        (Some(_), _) if own_line && !comments(member.end..line_end.min(next)).is_empty() => None,
        (Some(earlier), _) => Some(closed_end(layout, earlier)..member.end),
        (None, Some(later)) => Some(member.start..later.start),
        (None, None) => Some(inside(parent)),
    };
    if let Some(whole) = whole.filter(|whole| comments(whole.clone()).is_empty()) {
        let gap = colon_gap(layout, whole.start);
        return vec![(whole, gap.into())];
    }

    let kept = comment_lines(layout, member.start, &comments(member.start..member.end));
    let adjoining = comma.filter(|&at| layout.is_blank(member.end..at - 1));
    let end = layout.after_blanks(adjoining.unwrap_or(member.end));
    let mut splices = vec![if own_line && end == line_end && kept.is_empty() {
        (layout.line(member.start).start..layout.next_line_start(end), kept)
    } else if !own_line && kept.is_empty() {
        (layout.before_blanks(member.start)..adjoining.unwrap_or(member.end), kept)
    } else {
        (member.start..end, kept)
    }];
    if adjoining.is_none() {
        let spare = comma.or_else(|| layout.after(earlier?.end, ','));
        splices.extend(spare.map(|at| (at - 1..at, String::new())));
    }
    splices
}

/// Writes the braces around a pair that stands in a list without them.
pub(super) fn embrace(layout: Layout, habits: &Habits, pair: &Node) -> Vec<Splice> {
    let member = layout.member(pair, 0);
    let pad = if habits.padded_braces { " " } else { colon_gap(layout, member.end) };
    vec![
        (member.start..member.start, format!("{{{pad}")),
        (member.end..member.end, format!("{pad}}}")),
    ]
}

fn inside(collection: &Node) -> Range<usize> {
    collection.span().start as usize + 1..collection.span().end as usize - 1
}

/// The margin of the member's line, if it is the first on it.
fn own_margin<'a>(layout: Layout<'a>, member: &Member) -> Option<&'a str> {
    layout.starts_line(member.start).then(|| layout.margin(member.start))
}

/// Where the member ends, with the blank that sets off the colon of an omitted value.
fn closed_end(layout: Layout, member: &Member) -> usize {
    let (end, text) = (member.end, layout.text());
    let spaced = member.lead == Some(end) && text[end..].starts_with(' ');
    if spaced && !text[end + 1..].starts_with('#') { end + 1 } else { end }
}

/// Readers of YAML 1.1 take no comma or bracket right after a colon.
fn colon_gap(layout: Layout, at: usize) -> &'static str {
    if layout.text()[..at].ends_with(':') { " " } else { "" }
}

/// Each comment and a line end after it, to be written at `at`.
fn comment_lines(layout: Layout, at: usize, comments: &[Range<usize>]) -> String {
    let line = |comment: &Range<usize>| {
        let margin = layout.margin(layout.next_token(comment.end));
        format!("{}\n{margin}", &layout.text()[comment.clone()])
    };
    let touches = !comments.is_empty() && layout.before_blanks(at) == at && !layout.starts_line(at);
    String::from(if touches { " " } else { "" }) + &comments.iter().map(line).collect::<String>()
}
