//! Leads an edge around the boxes that have come to lie in its way.
//!
//! The route is searched by A* on the lines that run beside those boxes. Where an end is shut in,
//! or faces away, the edge takes another side of its box.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;
use toscope_layout::route::{corners, distance};
use toscope_layout::{Point, Rect};

/// The length of a first or last segment: that of an arrowhead.
const STUB: f64 = 12.0;
/// How far from a box a detour runs. They take turns, so that they seldom lie on each other.
const CLEARANCES: [f64; 3] = [14.0, 20.0, 8.0];
/// A route along the very border of a box would look like a part of it.
const MARGIN: f64 = 4.0;
/// The detours that are as bad as a bend, and as another side of a box.
const BEND: f64 = 40.0;
const OTHER_SIDE: f64 = 120.0;
/// The search makes for its goal this much more than the shortest route needs, and is much sooner done.
const GREED: f64 = 1.5;
/// A step of the search costs as much as this many crossings of the grid.
const STEP_WORK: usize = 100;
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(super) struct ObstacleRouter {
    work_left: usize,
    found: usize,
}

/// A column, a row, and which of [`DIRECTIONS`] led there.
type State = (usize, usize, usize);

/// Where an edge may meet a box.
#[derive(Clone, Copy)]
struct Port {
    at: Point,
    /// Away from the border.
    direction: usize,
    cost: f64,
}

/// The lines that a route may take.
struct Grid {
    xs: Vec<f64>,
    ys: Vec<f64>,
    /// For each crossing, whether the way to the right is blocked, and the way down.
    blocked: Vec<[bool; 2]>,
}

impl ObstacleRouter {
    pub fn new(work: usize) -> Self {
        Self { work_left: work, found: 0 }
    }

    /// Takes `work` from what is left. `None` if that is not enough.
    pub fn spend(&mut self, work: usize) -> Option<()> {
        let left = self.work_left.checked_sub(work);
        self.work_left = left.unwrap_or(0);
        left.map(|_| ())
    }

    /// Another route than `route`, within `area`. `frames` are those of its two ends, if it may
    /// meet them anywhere.
    pub fn around(
        &mut self,
        route: &[Point],
        frames: [Option<Rect>; 2],
        area: Rect,
        obstacles: &[Rect],
    ) -> Option<Vec<Point>> {
        let (&[start, second, ..], &[.., last_but_one, tip]) = (route, route) else { return None };
        let obstacles: Vec<_> = obstacles.iter().map(|it| it.grown(MARGIN)).collect();
        let clearance = CLEARANCES[self.found % CLEARANCES.len()];
        let ports = |at: Point, next: Point, frame: Option<Rect>, shift: f64| -> Vec<Port> {
            let own = Port { at, direction: heading(at, next), cost: 0.0 };
            let others = frame.into_iter().flat_map(|it| sides(it, shift));
            let is_free = |port: &Port| {
                let stub = Rect::at(port.ahead(MARGIN + 1.0)).union(Rect::at(port.ahead(STUB)));
                !obstacles.iter().any(|it| it.overlaps(stub))
            };
            [own].into_iter().chain(others).filter(is_free).collect()
        };
        let starts = ports(start, second, frames[0], clearance - 4.0);
        let tips = ports(tip, last_but_one, frames[1], 4.0 - clearance);
        let stubs = starts.iter().chain(&tips).map(|it| it.ahead(STUB));
        self.spend(4 * (obstacles.len() + 4).pow(2))?;
        let grid = Grid::new(area, &obstacles, clearance - MARGIN, stubs);
        let points = self.search(&grid, &starts, &tips)?;
        self.found += 1;
        Some(corners(points))
    }

    fn search(&mut self, grid: &Grid, starts: &[Port], tips: &[Port]) -> Option<Vec<Point>> {
        let state = |port: &Port| grid.state(port.ahead(STUB), port.direction);
        let estimate = |at: Point| {
            let ways = tips.iter().map(|it| GREED * distance(at, it.ahead(STUB)) + it.cost);
            ways.fold(f64::INFINITY, f64::min)
        };
        let mut reached: FxHashMap<State, (f64, Option<State>)> = FxHashMap::default();
        // With the port at which the route ends there, if it does.
        let mut open = BinaryHeap::<Reverse<(u64, State, Option<usize>)>>::new();
        for port in starts.iter().filter(|_| !tips.is_empty()) {
            reached.entry(state(port)).or_insert((port.cost, None));
            open.push(Reverse((
                (port.cost + estimate(port.ahead(STUB))) as u64,
                state(port),
                None,
            )));
        }
        while let Some(Reverse((_, here, tip))) = open.pop() {
            if let Some(tip) = tip {
                let mut way: Vec<_> =
                    std::iter::successors(Some(here), |it| reached[it].1).collect();
                way.reverse();
                let start = starts.iter().find(|it| state(it) == way[0])?.at;
                let between = way.into_iter().map(|it| grid.point(it));
                return Some([start].into_iter().chain(between).chain([tips[tip].at]).collect());
            }
            self.spend(STEP_WORK)?;
            let (from, so_far, came_by) = (grid.point(here), reached[&here].0, here.2);
            let bend = |direction: usize| if direction == came_by { 0.0 } else { BEND };
            for (at, port) in tips.iter().enumerate() {
                if port.ahead(STUB) == from && port.direction != came_by {
                    let cost = so_far + port.cost + bend(opposite(port.direction));
                    open.push(Reverse((cost as u64, here, Some(at))));
                }
            }
            let onward = (0..DIRECTIONS.len()).filter(|&it| it != opposite(came_by));
            for next in onward.filter_map(|direction| grid.step(here, direction)) {
                let cost = so_far + distance(from, grid.point(next)) + bend(next.2);
                if reached.get(&next).is_none_or(|known| cost < known.0) {
                    reached.insert(next, (cost, Some(here)));
                    open.push(Reverse(((cost + estimate(grid.point(next))) as u64, next, None)));
                }
            }
        }
        None
    }
}

impl Grid {
    /// Its lines run `clearance` from the obstacles, around `area`, and through `points`.
    fn new(
        area: Rect,
        obstacles: &[Rect],
        clearance: f64,
        points: impl Iterator<Item = Point>,
    ) -> Self {
        let (mut xs, mut ys): (Vec<_>, Vec<_>) = points.map(|it| (it.x, it.y)).unzip();
        for side in obstacles.iter().map(|it| it.grown(clearance)).chain([area]) {
            xs.extend([side.x, side.right()].map(|x| x.clamp(area.x, area.right())));
            ys.extend([side.y, side.bottom()].map(|y| y.clamp(area.y, area.bottom())));
        }
        for lines in [&mut xs, &mut ys] {
            lines.lean_sort_by(f64::total_cmp);
            lines.dedup();
        }
        let mut blocked = vec![[false; 2]; xs.len() * ys.len()];
        let inside = |lines: &[f64], from: f64, to: f64| {
            lines.partition_point(|&it| it <= from)..lines.partition_point(|&it| it < to)
        };
        for it in obstacles {
            let (columns, rows) = (inside(&xs, it.x, it.right()), inside(&ys, it.y, it.bottom()));
            for row in rows.start.saturating_sub(1)..rows.end {
                for column in columns.start.saturating_sub(1)..columns.end {
                    let [right, down] = &mut blocked[row * xs.len() + column];
                    *right |= rows.contains(&row);
                    *down |= columns.contains(&column);
                }
            }
        }
        Self { xs, ys, blocked }
    }

    /// `at` is one of its crossings.
    fn state(&self, at: Point, direction: usize) -> State {
        (self.xs.partition_point(|&x| x < at.x), self.ys.partition_point(|&y| y < at.y), direction)
    }

    fn point(&self, (column, row, _): State) -> Point {
        Point::new(self.xs[column], self.ys[row])
    }

    fn step(&self, (column, row, _): State, direction: usize) -> Option<State> {
        let (right, down) = DIRECTIONS[direction];
        let next_column = column.checked_add_signed(right).filter(|&it| it < self.xs.len())?;
        let next_row = row.checked_add_signed(down).filter(|&it| it < self.ys.len())?;
        let blocked = self.blocked[row.min(next_row) * self.xs.len() + column.min(next_column)];
        (!blocked[direction % 2]).then_some((next_column, next_row, direction))
    }
}

impl Port {
    fn ahead(self, by: f64) -> Point {
        let (x, y) = DIRECTIONS[self.direction];
        self.at.moved(Point::new(x as f64, y as f64).times(by))
    }
}

/// One on each side, `shift` from its middle.
fn sides(frame: Rect, shift: f64) -> impl Iterator<Item = Port> {
    let Point { x, y } = frame.center().moved(Point::new(shift, shift));
    let (x, y) = (x.round(), y.round());
    let places = [(frame.right(), y), (x, frame.bottom()), (frame.x, y), (x, frame.y)];
    let ports = places.into_iter().enumerate();
    ports.map(|(direction, (x, y))| Port { at: Point::new(x, y), direction, cost: OTHER_SIDE })
}

fn opposite(direction: usize) -> usize {
    (direction + 2) % DIRECTIONS.len()
}

/// Which of [`DIRECTIONS`] leads from one point to the other.
fn heading(from: Point, to: Point) -> usize {
    match (to.x - from.x, to.y - from.y) {
        (x, y) if x.abs() > y.abs() => 2 * usize::from(x < 0.0),
        (_, y) => 1 + 2 * usize::from(y < 0.0),
    }
}
