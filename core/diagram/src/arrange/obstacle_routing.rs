//! Leads an edge around the boxes that have come to lie in its way.
//!
//! The route is searched by A* on the lines that run beside those boxes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;
use toscope_layout::route::{corners, distance, segments};
use toscope_layout::{Point, Rect};

/// The length of a first or last segment: that of an arrowhead.
const STUB: f64 = 12.0;
/// How far from a box a detour runs. They take turns, so that they seldom lie on each other.
const CLEARANCES: [f64; 3] = [14.0, 20.0, 8.0];
/// The detour that is as bad as a bend.
const BEND: f64 = 40.0;
/// Boxes that are farther than this from the old route offer no lines.
const REACH: f64 = 160.0;
/// How many times a step is tested against a box, for one scene: a few milliseconds.
const MAX_WORK: usize = 4_000_000;
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(super) struct ObstacleRouter {
    work_left: usize,
    found: usize,
}

/// A column, a row, and which of [`DIRECTIONS`] led there.
type State = (usize, usize, usize);

impl ObstacleRouter {
    pub fn new() -> Self {
        Self { work_left: MAX_WORK, found: 0 }
    }

    /// A route between the same ends. `None` if `route` is clear, or no other is found.
    pub fn around(&mut self, route: &[Point], obstacles: &[Rect]) -> Option<Vec<Point>> {
        if !segments(route).any(|segment| is_blocked(segment, obstacles)) {
            return None;
        }
        let (&[start, second, ..], &[.., last_but_one, tip]) = (route, route) else { return None };
        let (leaving, arriving) = (heading(start, second), heading(last_but_one, tip));
        let (from, to) = (ahead(start, leaving, STUB), ahead(tip, arriving, -STUB));
        let area = segments(route).reduce(Rect::union)?.grown(REACH);
        let clearance = CLEARANCES[self.found % CLEARANCES.len()];
        let (mut xs, mut ys) = (vec![from.x, to.x], vec![from.y, to.y]);
        for side in obstacles.iter().filter(|it| it.overlaps(area)).map(|it| it.grown(clearance)) {
            xs.extend([side.x, side.right()]);
            ys.extend([side.y, side.bottom()]);
        }
        for lines in [&mut xs, &mut ys] {
            lines.lean_sort_by(f64::total_cmp);
            lines.dedup();
        }
        let state = |at: Point, direction: usize| {
            Some((
                xs.iter().position(|&x| x == at.x)?,
                ys.iter().position(|&y| y == at.y)?,
                direction,
            ))
        };
        // A route along the very border of a box would look like a part of it.
        let obstacles: Vec<_> = obstacles.iter().map(|it| it.grown(4.0)).collect();
        let points =
            self.search((&xs, &ys), state(from, leaving)?, state(to, arriving)?, &obstacles)?;
        self.found += 1;
        Some(corners([start].into_iter().chain(points).chain([tip])))
    }

    fn search(
        &mut self,
        (xs, ys): (&[f64], &[f64]),
        start: State,
        goal: State,
        obstacles: &[Rect],
    ) -> Option<Vec<Point>> {
        let point = |(column, row, _): State| Point::new(xs[column], ys[row]);
        let mut reached: FxHashMap<State, (f64, Option<State>)> = FxHashMap::default();
        reached.insert(start, (0.0, None));
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((_, here))) = open.pop() {
            if here == goal {
                let back = std::iter::successors(Some(here), |state| reached[state].1);
                let mut points: Vec<_> = back.map(point).collect();
                points.reverse();
                return Some(points);
            }
            self.work_left =
                self.work_left.checked_sub(DIRECTIONS.len() * (obstacles.len() + 50))?;
            let (column, row, came_by) = here;
            for (direction, (right, down)) in DIRECTIONS.into_iter().enumerate() {
                let onward = column.checked_add_signed(right).zip(row.checked_add_signed(down));
                let onward = onward.filter(|&(column, row)| column < xs.len() && row < ys.len());
                // At the goal, the last step is the stub itself.
                let turn = ((column, row, direction) == goal).then_some((column, row));
                let Some((column, row)) = turn.or(onward) else { continue };
                let (next, from) = ((column, row, direction), point(here));
                let segment = Rect::at(from).union(Rect::at(point(next)));
                if direction == (came_by + 2) % 4 || is_blocked(segment, obstacles) {
                    continue;
                }
                let bend = if direction == came_by { 0.0 } else { BEND };
                let cost = reached[&here].0 + distance(from, point(next)) + bend;
                if reached.get(&next).is_none_or(|known| cost < known.0) {
                    reached.insert(next, (cost, Some(here)));
                    open.push(Reverse(((cost + distance(point(next), point(goal))) as u64, next)));
                }
            }
        }
        None
    }
}

fn is_blocked(segment: Rect, obstacles: &[Rect]) -> bool {
    obstacles.iter().any(|it| it.overlaps(segment))
}

/// Which of [`DIRECTIONS`] leads from one point to the other.
fn heading(from: Point, to: Point) -> usize {
    match (to.x - from.x, to.y - from.y) {
        (x, y) if x.abs() > y.abs() => 2 * usize::from(x < 0.0),
        (_, y) => 1 + 2 * usize::from(y < 0.0),
    }
}

fn ahead(from: Point, direction: usize, by: f64) -> Point {
    let (x, y) = DIRECTIONS[direction];
    from.moved(Point::new(x as f64, y as f64).times(by))
}
