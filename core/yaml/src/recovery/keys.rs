//! Guesses about the punctuation of keys and list items: a missing colon, a missing space.

use super::diagnosis::{Diagnosis, error};
use super::line::{Line, LineKind, is_block_header, is_name, quoted_length, short_excerpt};
use super::window::Window;

pub(super) fn guesses(window: &Window) -> Vec<Diagnosis> {
    let mut guesses = Vec::new();
    // `-name: x` is a valid key, so the parser goes on until the next item.
    let tight_dashes =
        window.upwards().filter(|(_, line)| !matches!(line.kind, LineKind::Text { .. }));
    guesses.extend(tight_dashes.filter_map(|(_, line)| tight_dash(line)).take(3));
    let bare = window.unread().filter(|(_, line)| {
        matches!(line.kind, LineKind::Start | LineKind::Continued) && line.colon.is_none()
    });
    for (index, line) in bare {
        guesses.extend(non_yaml_comment(line));
        guesses.extend(missing_colon(window, index));
    }
    // In `name { a: b }` and `name "a: b"` the colon belongs to the value.
    let keyed =
        window.unread().filter(|(_, line)| line.kind == LineKind::Start && line.colon.is_some());
    guesses.extend(keyed.filter_map(|(index, _)| missing_colon(window, index)));
    guesses
}

/// `name >`, `name {` and `name:{`, which would otherwise show as problems of the lines below them.
pub(super) fn before_structure(window: &Window) -> Vec<Diagnosis> {
    let opens = |line: &Line| {
        let rest = line.text[line.body..line.value.end]
            .split_once([' ', ':'])
            .filter(|(key, _)| is_name(key));
        rest.is_some_and(|(_, rest)| rest.starts_with(['[', '{']) || is_block_header(rest))
    };
    let lines = window.unread().filter(|(_, line)| line.kind == LineKind::Start && opens(line));
    lines.filter_map(|(index, _)| missing_colon(window, index)).collect()
}

fn tight_dash(line: &Line) -> Option<Diagnosis> {
    let rest = line.text[line.body..].strip_prefix(['-', '\u{2013}', '\u{2014}', '\u{2022}'])?;
    let dash = line.body..line.text.len() - rest.len();
    if rest.starts_with('-') {
        return None;
    }
    let repaired = format!("- {}", short_excerpt(rest.trim_start()));
    let (message, label) = match &line.text[dash.clone()] {
        "-" => ("a list item needs a space after its `-`".into(), "Add a space"),
        other => (format!("a list item starts with `-`, not with `{other}`"), "Change to `-`"),
    };
    let problem = error(line.span(dash.clone()), message).hint(format!("write `{repaired}`"));
    let patch = line.replace(dash, if rest.starts_with(' ') { "-" } else { "- " });
    Some(Diagnosis::fixed(problem, label, vec![patch]))
}

fn non_yaml_comment(line: &Line) -> Option<Diagnosis> {
    let marker =
        ["//", "/*", "--", ";"].into_iter().find(|&marker| line.content().starts_with(marker))?;
    let marker = line.indent_end..line.indent_end + marker.len();
    let message = format!("a comment starts with `#`, not with `{}`", &line.text[marker.clone()]);
    let problem = error(line.span(marker.clone()), message);
    Some(Diagnosis::fixed(problem, "Change to `#`", vec![line.replace(marker, "#")]))
}

fn missing_colon(window: &Window, index: usize) -> Option<Diagnosis> {
    let line = &window.lines[index];
    let text = line.text[line.body..line.value.end].trim_end();
    let word = text.split([' ', '\t', '=', ';', '\u{ff1a}']).next()?;
    // Names of types have colons too, so the one that lacks its space is taken to be the first.
    let tight =
        word.split_once(':').filter(|(_, value)| !value.is_empty() && !value.starts_with("//"));
    let has_children = window.below(index).next().is_some_and(|next| {
        next.is_entry() && next.indent() + usize::from(next.is_item()) > line.column(line.body)
    });
    let length = match (quoted_length(text), tight) {
        (Some(length), _) => length,
        (None, Some((key, _))) if is_name(key) && !(has_children && word == text) => key.len(),
        (None, _) if word.split(':').all(is_name) => word.len(),
        (None, _) => return None,
    };
    let (key, rest) = (short_excerpt(&text[..length]), &text[length..]);
    let end = line.body + length;
    if let Some(value) = rest.strip_prefix(':') {
        let problem =
            error(line.span(end..end + 1), format!("the `:` after `{key}` needs a space after it"))
                .hint(format!("write `{key}: {}`", short_excerpt(value)));
        return Some(Diagnosis::fixed(problem, "Add a space", vec![line.insert(end + 1, " ")]));
    }
    if let Some(value) = rest.trim_start().strip_prefix(['=', ';', '\u{ff1a}']) {
        let sign =
            line.body + text.len() - rest.trim_start().len()..line.body + text.len() - value.len();
        let message = format!("`{key}` needs a `:` after it, not `{}`", &line.text[sign.clone()]);
        let colon = if value.is_empty() || value.starts_with(' ') { ":" } else { ": " };
        let patch = line.replace(end..sign.end, colon);
        return Some(Diagnosis::fixed(
            error(line.span(sign), message),
            "Change to `:`",
            vec![patch],
        ));
    }
    if !rest.is_empty() && continues_text(window, index) {
        return None;
    }
    let problem = error(line.span(line.body..end), format!("`{key}` needs a `:` after it"));
    let problem = match rest.trim_start() {
        "" => problem
            .hint(format!("a key is written `{key}: value`, or `{key}:` with its content below")),
        value => problem
            .hint(format!("write `{key}: {}`", short_excerpt(value)))
            .hint("if this line is a comment, start it with `#`"),
    };
    Some(Diagnosis::fixed(problem, "Add the `:`", vec![line.insert(end, ":")]))
}

/// Whether the line at `index` reads like more of a text above it, which it has slipped out of.
fn continues_text(window: &Window, index: usize) -> bool {
    let line = &window.lines[index];
    let above = window.lines[..index].iter().rev().filter(|above| above.kind != LineKind::Blank);
    let Some(previous) = above.clone().next() else { return false };
    let in_text = previous.kind != LineKind::Start || is_block_header(previous.value());
    let column = line.indent();
    let beside_keys = above
        .clone()
        .any(|above| above.kind == LineKind::Start && above.column(above.body) == column);
    let mut words = line.content().split(' ');
    let starts_sentence =
        words.next().is_some_and(|first| !first.contains('_') && first != "description");
    in_text
        && (!beside_keys
            || line.kind == LineKind::Continued
            || (starts_sentence && words.count() > 2))
}
