//! How regular the indentation of some lines is, which tells a likely layout from a legal one.

use super::line::{Line, Role};

/// What matters of a line for its place among the others.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub indent: usize,
    /// How far the dashes of a list item push its content to the right; 0 for other lines.
    pub dash: usize,
    pub key: Option<&'a str>,
    /// Whether its value is still to come.
    pub opens: bool,
}

impl<'a> Row<'a> {
    pub fn of(line: &Line<'a>) -> Option<Self> {
        (line.role == Role::Own).then(|| Self {
            indent: line.indent(),
            dash: line.column(line.body) - line.indent(),
            key: line.key(),
            opens: line.value.is_empty(),
        })
    }

    fn column(&self) -> usize {
        self.indent + self.dash
    }
}

/// By how much keys are most often indented under their parents.
pub(super) fn usual_step(rows: &[Row]) -> usize {
    // The faulty line must not outvote the custom in a short text.
    let mut counts = [0, 0, 1, 0, 0, 0, 0, 0, 0];
    for pair in rows.windows(2).filter(|pair| pair[0].opens && pair[1].dash == 0) {
        if let Some(count) = counts.get_mut(pair[1].indent.saturating_sub(pair[0].column())) {
            *count += 1;
        }
    }
    [2, 4, 3, 8, 1].into_iter().rev().max_by_key(|&step| counts[step]).unwrap_or(2)
}

/// The number of things that a tidy file would not have: unusual steps, lines that line up with
/// nothing, keys with nothing under them, keys that come twice.
pub(super) fn oddities(rows: &[Row], step: usize) -> usize {
    let mut levels: Vec<(usize, Vec<&str>)> = Vec::new();
    let mut count = 0;
    let mut previous: Option<&Row> = None;
    for row in rows {
        let kept = levels.partition_point(|level| level.0 <= row.indent);
        let closes = kept < levels.len();
        levels.truncate(kept);
        let outer = levels.last().map(|level| level.0);
        let opened = previous.is_some_and(|previous| previous.opens);
        if outer == Some(row.indent) {
            count += usize::from(opened && (closes || row.dash == 0));
        } else {
            count += match outer {
                Some(_) if closes || !opened => 2,
                Some(outer) => usize::from(row.indent - outer != step),
                None => usize::from(row.indent > 0),
            };
            levels.push((row.indent, Vec::new()));
        }
        if row.dash > 0 {
            levels.push((row.column(), Vec::new()));
        }
        if let (Some(key), Some((_, keys))) = (row.key, levels.last_mut()) {
            count += usize::from(keys.iter().rev().take(32).any(|&other| other == key));
            keys.push(key);
        }
        previous = Some(row);
    }
    count
}
