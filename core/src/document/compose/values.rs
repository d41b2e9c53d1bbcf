//! How values and descriptions are put in words.

use toscope_base::limits::DOCUMENT_ROWS;

use crate::document::content::{Block, Rows};
use crate::document::text::Text;
use crate::model::{Evaluator, Part, Shown, Value, ValueSource};

/// One more than a table takes, so that it says that it is cut.
pub(super) const MOST_ROWS: usize = DOCUMENT_ROWS + 1;

pub(super) fn description(text: Option<&str>) -> Vec<Block> {
    let text = Some(Text::prose(text)).filter(|text| !text.is_empty());
    text.map(Block::Paragraph).into_iter().collect()
}

/// A row of a path and a value for each part of those `values` that the user's own files give.
/// Each path starts with `prefix`.
pub(super) fn rows<'a>(
    evaluator: &mut Evaluator,
    prefix: &str,
    values: impl Iterator<Item = Value<'a>>,
) -> Rows {
    let mut rows = Vec::new();
    for value in values.filter(|it| it.is_own()) {
        if rows.len() >= MOST_ROWS {
            break;
        }
        let is_default = value.source() == ValueSource::Definition;
        for part in evaluator.parts(value) {
            let path = Text::code(&format!("{prefix}{}{}", value.name(), part.path));
            let text = part_as(Text::code, &part);
            rows.push(vec![
                path,
                if is_default { text + " " + Text::remark("default") } else { text },
            ]);
        }
    }
    rows
}

/// The same on a line each, for one cell.
pub(super) fn lines(rows: Rows) -> Text {
    Text::list(rows.into_iter().map(|row| Text::list(row, ": ")), "\n")
}

/// Puts `name` before the first of the rows, and an empty cell before the others.
pub(super) fn under(name: &str, mut rows: Rows) -> Rows {
    for (at, row) in rows.iter_mut().enumerate() {
        row.insert(0, Text::code(if at == 0 { name } else { "" }));
    }
    rows
}

/// One value in one cell.
pub(super) fn whole(parts: &[Part]) -> Text {
    let row = |part: &Part| {
        vec![
            Text::code(part.path.strip_prefix('.').unwrap_or(&part.path)),
            part_as(Text::code, part),
        ]
    };
    lines(parts.iter().map(row).collect())
}

pub(super) fn part_as(style: fn(&str) -> Text, Part { shown, call, .. }: &Part) -> Text {
    let value = match shown {
        Shown::Text(text) => style(text.trim_end_matches('\n')),
        Shown::Secret => Text::remark("hidden"),
        Shown::Unknown => Text::default(),
    };
    match call {
        None => value,
        Some(call) if value.is_empty() => Text::code(call),
        Some(call) => value + " ← " + Text::code(call),
    }
}
