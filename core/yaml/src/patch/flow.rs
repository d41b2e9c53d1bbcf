//! Replaces, inserts and removes the members of collections in brackets.

use std::ops::Range;

use super::file_style::FileStyle;
use super::scanner::{Member, Scanner};
use super::text_edit::TextEdit;
use super::value::Value;
use super::writer::NewMember;
use super::written;
use crate::tree::Node;

/// Gives `member` a new value and the anchor `anchor`. Comments inside `dropped` go.
pub(super) fn replace(
    scanner: Scanner,
    file_style: &FileStyle,
    member: &Member,
    (value, anchor): (&Value, Option<&str>),
    dropped: Option<&Node>,
) -> Vec<TextEdit> {
    let old = member.value;
    let start = written::start_of(old).min(member.end);
    let on_one_line = written::count(old) > 0 && scanner.line(start).end >= member.end;
    let margin = own_margin(scanner, member).filter(|_| !on_one_line);
    let gap = match (member.key, member.indicator_end) {
        (Some(_), None) => ": ",
        (_, Some(indicator_end))
            if indicator_end == start && !(file_style.tight_colons && file_style.json) =>
        {
            " "
        }
        _ => "",
    };
    let comments =
        comment_lines(scanner, start, &scanner.comments(start..member.end, old, dropped));
    let anchor = anchor.map(|name| format!("&{name} ")).unwrap_or_default();
    vec![(start..member.end, format!("{gap}{comments}{anchor}{}", file_style.flow(value, margin)))]
}

/// Puts `members` before the one at `index`, or after the last.
pub(super) fn insert(
    scanner: Scanner,
    file_style: &FileStyle,
    parent: &Node,
    index: usize,
    members: &[NewMember],
) -> Vec<TextEdit> {
    let members: Vec<_> = members.iter().map(|(key, value)| (key.as_ref(), value)).collect();
    if written::count(parent) == 0 {
        return fill(scanner, file_style, parent, &members);
    }
    let neighbour = scanner.member(parent, index.saturating_sub(1));
    let margin = own_margin(scanner, &neighbour);
    let comma = margin.map_or(file_style.comma().into(), |margin| format!(",\n{margin}"));
    let new: Vec<_> =
        members.iter().map(|(key, v)| file_style.flow_member(*key, v, margin)).collect();
    let new = new.join(&comma);
    if index == 0 {
        return vec![(neighbour.start..neighbour.start, new + &comma)];
    }
    let end = closed_end(scanner, &neighbour);
    let line_end = scanner.line(end).end;
    let its_comma = scanner.after(end, ',').filter(|&at| at <= line_end);
    match margin {
        // A comment beside the neighbour stays beside it.
        Some(margin) if scanner.next_token(its_comma.unwrap_or(end)) > line_end => {
            match its_comma {
                Some(_) => vec![(line_end..line_end, format!("\n{margin}{new},"))],
                None => vec![
                    (end..end, format!("{},", colon_gap(scanner, end))),
                    (line_end..line_end, format!("\n{margin}{new}")),
                ],
            }
        }
        _ => vec![(end..end, format!("{}{comma}{new}", colon_gap(scanner, end)))],
    }
}

/// Puts the first members into empty brackets.
fn fill(
    scanner: Scanner,
    file_style: &FileStyle,
    parent: &Node,
    members: &[(Option<&Value>, &Value)],
) -> Vec<TextEdit> {
    let inside = inside(parent);
    let margin = scanner.margin(inside.start);
    if scanner.starts_line(inside.end) {
        let margin = format!("{margin}{}", " ".repeat(file_style.indent));
        let new =
            members.iter().map(|(key, value)| file_style.flow_member(*key, value, Some(&margin)));
        let new: Vec<_> = new.map(|member| format!("\n{margin}{member}")).collect();
        let at = scanner.previous_line_end(inside.end).unwrap_or(inside.start);
        return vec![(at..at, new.join(","))];
    }
    let rest = scanner.after(inside.end + 1, ',').unwrap_or(inside.end + 1);
    let ends_line = scanner.is_blank(rest..scanner.line(rest).end) && !margin.is_empty();
    vec![(inside, file_style.flow_members(members, ends_line.then_some(margin)))]
}

/// Takes out a member and one comma. Comments inside `dropped` go, and the others stay.
pub(super) fn remove(
    scanner: Scanner,
    parent: &Node,
    index: usize,
    dropped: Option<&Node>,
) -> Vec<TextEdit> {
    let member = scanner.member(parent, index);
    let earlier = index.checked_sub(1).map(|index| scanner.member(parent, index));
    let later = (index + 1 < written::count(parent)).then(|| scanner.member(parent, index + 1));
    let comments = |range: Range<usize>| scanner.comments(range, parent, dropped);
    let comma = scanner.after(member.end, ',');
    let line_end = scanner.line(member.end).end;
    let own_line = scanner.starts_line(member.start);
    let next = later.as_ref().map_or(inside(parent).end, |later| later.start);

    let whole = match (&earlier, &later) {
        (Some(_), _) if own_line && !comments(member.end..line_end.min(next)).is_empty() => None,
        (Some(earlier), _) => Some(closed_end(scanner, earlier)..member.end),
        (None, Some(later)) => Some(member.start..later.start),
        (None, None) => Some(inside(parent)),
    };
    if let Some(whole) = whole.filter(|whole| comments(whole.clone()).is_empty()) {
        let gap = colon_gap(scanner, whole.start);
        return vec![(whole, gap.into())];
    }

    let kept = comment_lines(scanner, member.start, &comments(member.start..member.end));
    let adjoining = comma.filter(|&at| scanner.is_blank(member.end..at - 1));
    let end = scanner.after_blanks(adjoining.unwrap_or(member.end));
    let mut edits = vec![if own_line && end == line_end && kept.is_empty() {
        (scanner.line(member.start).start..scanner.next_line_start(end), kept)
    } else if !own_line && kept.is_empty() {
        (scanner.before_blanks(member.start)..adjoining.unwrap_or(member.end), kept)
    } else {
        (member.start..end, kept)
    }];
    if adjoining.is_none() {
        let spare = comma.or_else(|| scanner.after(earlier?.end, ','));
        edits.extend(spare.map(|at| (at - 1..at, String::new())));
    }
    edits
}

/// Writes the braces around a pair that stands in a list without them.
pub(super) fn add_braces(scanner: Scanner, file_style: &FileStyle, pair: &Node) -> Vec<TextEdit> {
    let member = scanner.member(pair, 0);
    let pad = if file_style.padded_braces { " " } else { colon_gap(scanner, member.end) };
    vec![
        (member.start..member.start, format!("{{{pad}")),
        (member.end..member.end, format!("{pad}}}")),
    ]
}

fn inside(collection: &Node) -> Range<usize> {
    collection.span().start as usize + 1..collection.span().end as usize - 1
}

/// The margin of the member's line, if it is the first on it.
fn own_margin<'a>(scanner: Scanner<'a>, member: &Member) -> Option<&'a str> {
    scanner.starts_line(member.start).then(|| scanner.margin(member.start))
}

/// Where the member ends, with the blank that sets off the colon of an omitted value.
fn closed_end(scanner: Scanner, member: &Member) -> usize {
    let (end, text) = (member.end, scanner.text());
    let spaced = member.indicator_end == Some(end) && text[end..].starts_with(' ');
    if spaced && !text[end + 1..].starts_with('#') { end + 1 } else { end }
}

/// Readers of YAML 1.1 take no comma or bracket right after a colon.
fn colon_gap(scanner: Scanner, at: usize) -> &'static str {
    if scanner.text()[..at].ends_with(':') { " " } else { "" }
}

/// Each comment and a line end after it, to be written at `at`.
fn comment_lines(scanner: Scanner, at: usize, comments: &[Range<usize>]) -> String {
    let line = |comment: &Range<usize>| {
        let margin = scanner.margin(scanner.next_token(comment.end));
        format!("{}\n{margin}", &scanner.text()[comment.clone()])
    };
    let touches =
        !comments.is_empty() && scanner.before_blanks(at) == at && !scanner.starts_line(at);
    String::from(if touches { " " } else { "" }) + &comments.iter().map(line).collect::<String>()
}
