//! Cuts a drawing that is far too long for its viewport into columns, like the text of a newspaper.
//!
//! The edges that are cut go round the foot of their column, up beside it, and into the head of
//! the next. They keep their order, so they do not cross.

use toscope_base::sort::LeanSort;

use crate::flat_graph::{Drawing, EdgeRoute, FlatGraph};
use crate::geometry::{Point, Rect, Size};
use crate::orientation::Viewport;
use crate::route::segments;

/// Between the edges that go round together.
const LANE: f64 = 10.0;
/// Between those edges and the columns.
const GUTTER: f64 = 28.0;
/// Keeps a cut off boxes, labels and bends.
const CLEARANCE: f64 = 5.0;
/// A fold sends arrows against the direction that was asked for, so a drawing is left whole until
/// it is this many times as long as can be read.
const MIN_EXCESS: f64 = 2.0;
/// A fold has to let the picture be shown this much larger.
const MIN_GAIN: f64 = 1.3;
/// Scales the number of edges that may be cut in all.
const TOLERANCE: f64 = 1.4;
/// So many edges can be followed round one fold, however narrow the columns.
const FEW_LINES: f64 = 8.0;
/// How much higher or lower than even a column may be, to have fewer edges cut.
const LEEWAY: f64 = 0.06;

/// Takes a drawing whose top left corner is at the origin, and whose edges all run downward.
pub(crate) fn fold(graph: &FlatGraph, drawing: &mut Drawing, viewport: Viewport) {
    let Size { width, height } = drawing.size;
    if height < MIN_EXCESS * viewport.legible.height || height < MIN_GAIN * width / viewport.aspect
    {
        return;
    }
    let routes = with_open_ends_drawn(graph, drawing);
    let boxes: Vec<_> = graph.boxes(drawing).collect();
    let lines: Vec<_> = routes.iter().flat_map(|route| segments(&route.points)).collect();
    let strip = Strip::new(boxes, lines, height);

    // A strip that winds is wider than its columns will be, so more of them may fit.
    let most = (height / (viewport.legible.height / 2.0)) as usize;
    let guess = (height * viewport.aspect / (width + 2.0 * GUTTER)).sqrt() as usize;
    let counts = guess.clamp(2, most)..=(2 * guess + 1).clamp(2, most);
    // The longer the strip, the more a reader will put up with to see all of it.
    let excess = height / viewport.legible.height;
    let is_acceptable = |all: &Columns| {
        let mut cut = all.columns.iter().map(|column| column.lines.len() as f64);
        cut.clone().sum::<f64>() <= TOLERANCE * excess * excess
            && cut.all(|lines| lines <= FEW_LINES.max(width / (4.0 * LANE)))
    };
    let trials = counts.map(|count| strip.columns(count)).filter(is_acceptable);
    let needed = |columns: &Columns| viewport.needed_for(columns.size);
    let best = trials.min_by(|a, b| needed(a).total_cmp(&needed(b)));
    if let Some(columns) = best.filter(|it| MIN_GAIN * needed(it) <= height) {
        drawing.nodes.iter_mut().for_each(|corner| *corner = columns.place(*corner));
        drawing.edges = routes.iter().map(|route| columns.reroute(route)).collect();
    }
}

fn with_open_ends_drawn(graph: &FlatGraph, drawing: &Drawing) -> Vec<EdgeRoute> {
    let mut routes = drawing.edges.clone();
    for (route, edge) in routes.iter_mut().zip(&graph.edges) {
        if edge.from.is_none() {
            route.points.insert(0, Point::new(route.start().x, 0.0));
        }
        if edge.to.is_none() {
            route.points.push(Point::new(route.end().x, drawing.size.height));
        }
    }
    routes
}

/// A drawing before it is cut.
struct Strip {
    height: f64,
    /// Its boxes, labels and horizontal lines, from the top down.
    parts: Vec<Rect>,
    vertical: Vec<Rect>,
    /// The heights at which it can be cut, and how many lines pass there.
    gaps: Vec<(f64, usize)>,
}

impl Strip {
    fn new(mut parts: Vec<Rect>, lines: Vec<Rect>, height: f64) -> Self {
        let (vertical, horizontal): (Vec<_>, Vec<_>) =
            lines.into_iter().partition(|it| it.width == 0.0);
        parts.extend(horizontal);
        parts.lean_sort_by(|a, b| a.y.total_cmp(&b.y));
        let sorted = |end: fn(&Rect) -> f64| {
            let mut ends: Vec<_> = vertical.iter().map(end).collect();
            ends.lean_sort_by(f64::total_cmp);
            ends
        };
        let (tops, bottoms) = (sorted(|line| line.y), sorted(|line| line.bottom()));
        let mut gaps = Vec::new();
        let mut reached = parts.first().map_or(0.0, |first| first.bottom());
        for part in &parts {
            if part.y - reached >= 2.0 * CLEARANCE {
                let y = ((reached + part.y) / 2.0).round();
                let above = |ends: &[f64]| ends.partition_point(|&end| end < y);
                gaps.push((y, above(&tops) - above(&bottoms)));
            }
            reached = reached.max(part.bottom());
        }
        Self { height, parts, vertical, gaps }
    }

    /// The heights at which to cut it into about so many even pieces.
    fn cuts(&self, count: usize) -> Vec<f64> {
        let even = self.height / count as f64;
        let best_near = |y: f64| {
            let from = self.gaps.partition_point(|gap| gap.0 < y - even / 2.0);
            let near = self.gaps[from..].iter().take_while(|gap| gap.0 < y + even / 2.0);
            let cost = |&&(at, lines): &&(f64, usize)| {
                let off = (at - y) / (LEEWAY * even);
                lines as f64 + off * off
            };
            near.min_by(|a, b| cost(a).total_cmp(&cost(b))).map(|gap| gap.0)
        };
        let mut cuts: Vec<_> =
            (1..count).filter_map(|index| best_near(even * index as f64)).collect();
        cuts.dedup();
        cuts
    }

    fn columns(&self, count: usize) -> Columns {
        let cuts = self.cuts(count);
        let column_at = |y: f64| cuts.partition_point(|&cut| cut < y);
        let mut extents = vec![(f64::INFINITY, f64::NEG_INFINITY); cuts.len() + 1];
        let mut passing = vec![Vec::new(); cuts.len() + 1];
        for part in self.parts.iter().chain(&self.vertical) {
            let (first, last) = (column_at(part.y), column_at(part.bottom()));
            for (left, right) in &mut extents[first..=last] {
                (*left, *right) = (left.min(part.x), right.max(part.right()));
            }
            passing[first..last].iter_mut().for_each(|lines| lines.push(part.x));
        }
        let mut all = Columns { columns: Vec::new(), size: Size::default() };
        let (mut x, mut top, mut head) = (0.0, 0.0, 0.0);
        for (index, ((left, right), mut lines)) in extents.into_iter().zip(passing).enumerate() {
            lines.lean_sort_by(|a, b| b.total_cmp(a));
            lines.dedup();
            let bottom = cuts.get(index).copied().unwrap_or(self.height);
            let lanes = LANE * lines.len() as f64;
            all.size.width = x + right - left;
            all.size.height = all.size.height.max(head + bottom - top + lanes);
            let (shift, gutter) = (Point::new(x - left, -top), all.size.width + GUTTER);
            all.columns.push(Column { bottom, shift, gutter, lines });
            (x, top, head) = (gutter + lanes - LANE + GUTTER, bottom, lanes);
        }
        all
    }
}

struct Columns {
    columns: Vec<Column>,
    size: Size,
}

struct Column {
    /// Where it ends in the strip.
    bottom: f64,
    /// From the strip to its place.
    shift: Point,
    /// The first lane on its right.
    gutter: f64,
    /// Where lines pass its bottom in the strip, from the right.
    lines: Vec<f64>,
}

impl Columns {
    fn index_at(&self, y: f64) -> usize {
        self.columns.partition_point(|column| column.bottom < y).min(self.columns.len() - 1)
    }

    fn place(&self, point: Point) -> Point {
        point.moved(self.columns[self.index_at(point.y)].shift)
    }

    fn reroute(&self, route: &EdgeRoute) -> EdgeRoute {
        let mut points = Vec::with_capacity(route.points.len());
        let mut index = self.index_at(route.start().y);
        for &point in &route.points {
            while index < self.index_at(point.y) {
                let (column, next) = (&self.columns[index], &self.columns[index + 1]);
                let lane = column.lines.partition_point(|&x| x > point.x) as f64;
                let foot = column.bottom + column.shift.y + LANE * (lane + 1.0);
                let head = -LANE * (column.lines.len() as f64 - lane);
                let beside = column.gutter + LANE * lane;
                points.extend([
                    Point::new(point.x + column.shift.x, foot),
                    Point::new(beside, foot),
                    Point::new(beside, head),
                    Point::new(point.x + next.shift.x, head),
                ]);
                index += 1;
            }
            points.push(self.place(point));
        }
        EdgeRoute { points, label: route.label.map(|corner| self.place(corner)) }
    }
}
