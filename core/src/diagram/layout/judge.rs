//! Tells which of two drawings of a small graph is easier to read.

use super::flat::Drawing;
use crate::diagram::geometry::Rect;
use crate::diagram::route::segments;

/// The lengths of line that are as bad as a bend, and as a crossing.
const BEND: f64 = 50.0;
const CROSSING: f64 = 200.0;
/// The second must be clearly better, or small edits would flip the picture between the two.
const CLEARLY: f64 = 0.88;

pub(super) fn better(usual: Drawing, other: Drawing) -> Drawing {
    if cost(&other) < CLEARLY * cost(&usual) { other } else { usual }
}

fn cost(drawing: &Drawing) -> f64 {
    let lines: Vec<Rect> = drawing.links.iter().flat_map(|it| segments(&it.points)).collect();
    let length: f64 = lines.iter().map(|line| line.width + line.height).sum();
    let bends = lines.len().saturating_sub(drawing.links.len());
    let crossed =
        |(at, line): (usize, &Rect)| lines[..at].iter().filter(|it| it.overlaps(*line)).count();
    let crossings: usize = lines.iter().enumerate().map(crossed).sum();
    let extent = drawing.size.width + drawing.size.height;
    length + extent + BEND * bends as f64 + CROSSING * crossings as f64
}
