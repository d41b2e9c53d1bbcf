//! How regular the indentation of some lines is, which tells a likely layout from a legal one.

use super::line::{Line, LineKind};

/// What matters of a line for its place among the others.
#[derive(Clone, Copy)]
pub(super) struct LineShape<'a> {
    pub indent: usize,
    /// How far the dashes of a list item push its content to the right; 0 for other lines.
    pub dash: usize,
    pub key: Option<&'a str>,
    /// Whether its value is still to come.
    pub opens: bool,
}

impl<'a> LineShape<'a> {
    pub fn of(line: &Line<'a>) -> Option<Self> {
        (line.kind == LineKind::Start).then(|| Self {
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
pub(super) fn usual_step(shapes: &[LineShape]) -> usize {
    // The faulty line must not outvote the usual step in a short text.
    let mut counts = [0, 0, 1, 0, 0, 0, 0, 0, 0];
    for pair in shapes.windows(2).filter(|pair| pair[0].opens && pair[1].dash == 0) {
        if let Some(count) = counts.get_mut(pair[1].indent.saturating_sub(pair[0].column())) {
            *count += 1;
        }
    }
    [2, 4, 3, 8, 1].into_iter().rev().max_by_key(|&step| counts[step]).unwrap_or(2)
}

/// The number of things that a regular file would not have: unusual steps, lines that line up with
/// nothing, keys with nothing under them, keys that come twice.
pub(super) fn irregularities(shapes: &[LineShape], step: usize) -> usize {
    let mut levels: Vec<(usize, Vec<&str>)> = Vec::new();
    let mut count = 0;
    let mut previous: Option<&LineShape> = None;
    for shape in shapes {
        let kept = levels.partition_point(|level| level.0 <= shape.indent);
        let closes = kept < levels.len();
        levels.truncate(kept);
        let outer = levels.last().map(|level| level.0);
        let opened = previous.is_some_and(|previous| previous.opens);
        if outer == Some(shape.indent) {
            count += usize::from(opened && (closes || shape.dash == 0));
        } else {
            count += match outer {
                Some(_) if closes || !opened => 2,
                Some(outer) => usize::from(shape.indent - outer != step),
                None => usize::from(shape.indent > 0),
            };
            levels.push((shape.indent, Vec::new()));
        }
        if shape.dash > 0 {
            levels.push((shape.column(), Vec::new()));
        }
        if let (Some(key), Some((_, keys))) = (shape.key, levels.last_mut()) {
            count += usize::from(keys.iter().rev().take(32).any(|&other| other == key));
            keys.push(key);
        }
        previous = Some(shape);
    }
    count
}
