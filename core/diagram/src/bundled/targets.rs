//! The line of each box that names the targets of its edges.

use rustc_hash::FxHashSet;

use crate::change::is_gone;
use crate::model::Diagram;
use crate::text::{Font, Line};

const WIDTH: f64 = 240.0;

/// By node, such as `→ db, cache +2`.
pub(crate) fn target_lines(diagram: &Diagram) -> Vec<Option<Line>> {
    let mut names = vec![Vec::new(); diagram.nodes.len()];
    let mut seen = FxHashSet::default();
    for (source, target) in diagram
        .edges
        .iter()
        .filter(|it| !is_gone(&it.change))
        .map(|it| it.ends())
        .filter(|&it| seen.insert(it))
    {
        if let (Some(names), Some(target)) = (names.get_mut(source), diagram.nodes.get(target)) {
            names.push(target.title());
        }
    }
    let font = Font::SUBTITLE.within(WIDTH);
    names.iter().map(|names| (!names.is_empty()).then(|| font.list("→ ", names))).collect()
}
