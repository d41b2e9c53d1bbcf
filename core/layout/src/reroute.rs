//! Finds a new route for an edge whose ends have been dragged. It knows only those two boxes.

use crate::geometry::{Point, Rect, Size};
use crate::route::{corners, distance, label_on, segments};

/// The least length of a first or last segment, where there is room: that of an arrowhead.
const STUB: f64 = 12.0;
/// The width of the band in which parallel edges run side by side.
const BAND: f64 = 60.0;
/// How far from a dragged box its edges step aside. Beyond that they keep their way.
const REACH: f64 = 96.0;
/// A route this long was laid out round other boxes, so its middle is worth keeping.
const LONG: f64 = 400.0;
/// The detour that is as bad as a bend.
const BEND: f64 = 30.0;
/// Dragging leaves fractions of pixels, and with them rounding errors.
const EPSILON: f64 = 0.01;

/// The corners of an edge, and the top left corner of its label, once its ends have moved.
///
/// `points`, `source` and `target` are as laid out. Each end keeps its place on its border, unless
/// the other box covers that.
pub fn reroute(
    points: &[Point],
    source: Rect,
    target: Rect,
    source_by: Point,
    target_by: Point,
    label: Size,
) -> (Vec<Point>, Point) {
    let points = corners(points.iter().copied());
    let (source, target) = (source.moved(source_by), target.moved(target_by));
    let (route, lane) = match points[..] {
        [first, .., last] if source_by != target_by => {
            let start = End::new(first, source, source_by, target);
            let end = End::new(last, target, target_by, source);
            let ends = Ends { start, end, lane: (start.share() + end.share()) / 2.0 };
            (ends.keep_middle(&points).unwrap_or_else(|| ends.join()), ends.lane)
        }
        _ => (points.iter().map(|point| point.moved(source_by)).collect(), 0.5),
    };
    let corner = label_on(&route, label, lane);
    (route, corner)
}

/// Where an edge meets a box that has moved.
#[derive(Clone, Copy)]
struct End {
    at: Point,
    /// A step of one pixel along the edge, away from the border.
    normal: Point,
    frame: Rect,
    moved_by: f64,
    /// Whether the other end is inside this box, and so the edge is too.
    contains_other: bool,
}

impl End {
    fn new(original: Point, frame: Rect, by: Point, other: Rect) -> Self {
        let at = original.moved(by);
        let sides = [
            (at.y - frame.bottom(), Point::new(0.0, 1.0)),
            (at.y - frame.y, Point::new(0.0, -1.0)),
            (at.x - frame.right(), Point::new(1.0, 0.0)),
            (at.x - frame.x, Point::new(-1.0, 0.0)),
        ];
        let nearest = sides.into_iter().min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
        let outward = nearest.unwrap_or_default().1;
        let contains_other = frame.holds(other);
        let normal = if contains_other { outward.times(-1.0) } else { outward };
        Self { at, normal, frame, moved_by: by.x.abs() + by.y.abs(), contains_other }
    }

    fn is_vertical(self) -> bool {
        self.normal.x == 0.0
    }

    /// How far along its side it is, from 0 to 1.
    fn share(self) -> f64 {
        if self.is_vertical() {
            (self.at.x - self.frame.x) / self.frame.width.max(1.0)
        } else {
            (self.at.y - self.frame.y) / self.frame.height.max(1.0)
        }
    }

    fn ahead(self, by: f64) -> Point {
        self.at.moved(self.normal.times(by))
    }

    /// How far a point is in front of it.
    fn distance_ahead(self, point: Point) -> f64 {
        (point.x - self.at.x) * self.normal.x + (point.y - self.at.y) * self.normal.y
    }

    /// The same place on each side of the box, its own side first.
    fn on_each_side(self) -> [Self; 4] {
        let Rect { x, y, width, height } = self.frame;
        let along = Point::new((self.share() * width).round(), (self.share() * height).round());
        let sign = if self.contains_other { -1.0 } else { 1.0 };
        let mut ends = [
            (Point::new(x + along.x, y + height), Point::new(0.0, sign)),
            (Point::new(x + along.x, y), Point::new(0.0, -sign)),
            (Point::new(x + width, y + along.y), Point::new(sign, 0.0)),
            (Point::new(x, y + along.y), Point::new(-sign, 0.0)),
        ]
        .map(|(at, normal)| Self { at, normal, ..self });
        let own = ends.iter().position(|end| end.normal == self.normal).unwrap_or(0);
        ends[own] = ends[0];
        ends[0] = self;
        ends
    }

    /// Bends a route's first segments over to this end, and leaves the rest.
    fn attach(self, route: &mut [Point], stub: f64) {
        let [first, second, third, ..] = route else { return };
        if self.moved_by > 0.0 {
            (*first, *second) = (self.at, self.ahead(stub));
            if self.is_vertical() { third.y = second.y } else { third.x = second.x }
        }
    }
}

#[derive(Clone, Copy)]
struct Ends {
    start: End,
    end: End,
    /// From 0 to 1, and different for each of some parallel edges.
    lane: f64,
}

impl Ends {
    fn keep_middle(self, points: &[Point]) -> Option<Vec<Point>> {
        if points.len() < 6 || length(points) < LONG {
            return None;
        }
        let mut route = points.to_vec();
        for end in [self.start, self.end] {
            end.attach(&mut route, STUB + (self.lane * BAND / 2.0).round());
            route.reverse();
        }
        Some(corners(route)).filter(|route| self.allows(route, STUB))
    }

    fn join(self) -> Vec<Point> {
        for start in self.start.on_each_side() {
            for end in self.end.on_each_side() {
                let ends = Self { start, end, ..self };
                let rooms = [(STUB, BAND), (STUB / 2.0, STUB), (0.5, 0.0)];
                let route = rooms.into_iter().find_map(|(stub, band)| ends.shortest(stub, band));
                if let Some(route) = route {
                    return route;
                }
            }
        }
        // One box all but hides the other.
        let (from, to) = (self.start.ahead(STUB), self.end.ahead(STUB));
        corners([self.start.at, from, Point::new(to.x, from.y), to, self.end.at])
    }

    /// The best route that goes out from both ends, and across by one line.
    fn shortest(self, stub: f64, band: f64) -> Option<Vec<Point>> {
        let clear = stub + (self.lane * band).round();
        let (start, end) = (self.start, self.end);
        let by_x = |from: Point, x, to: Point| {
            corners([start.at, from, Point::new(x, from.y), Point::new(x, to.y), to, end.at])
        };
        let by_y = |from: Point, y, to: Point| {
            corners([start.at, from, Point::new(from.x, y), Point::new(to.x, y), to, end.at])
        };
        let step = self.step(stub);
        let direct = if start.is_vertical() {
            by_y(start.at, step.y, end.at)
        } else {
            by_x(start.at, step.x, end.at)
        };
        if self.allows(&direct, stub) {
            return Some(direct);
        }
        let (from, to) = (start.ahead(clear), end.ahead(clear));
        let (a, b) = (start.frame, end.frame);
        let lines = |a: (f64, f64), b: (f64, f64)| {
            let (near, far) = (a.1.min(b.1), a.0.max(b.0));
            let between = (near + (far - near) * self.lane).round();
            [between, a.0 - clear, a.1 + clear, b.0 - clear, b.1 + clear]
        };
        let xs = lines((a.x, a.right()), (b.x, b.right())).map(|x| by_x(from, x, to));
        let ys = lines((a.y, a.bottom()), (b.y, b.bottom())).map(|y| by_y(from, y, to));
        let cost = |route: &[Point]| length(route) + BEND * route.len() as f64;
        let routes = xs.into_iter().chain(ys).filter(|route| self.allows(route, stub));
        routes.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// Where an edge between ends that face each other steps aside: near the one that has moved.
    fn step(self, stub: f64) -> Point {
        let is_start = self.start.moved_by >= self.end.moved_by;
        let (near, far) = if is_start { (self.start, self.end) } else { (self.end, self.start) };
        let aside = if near.is_vertical() { far.at.x - near.at.x } else { far.at.y - near.at.y };
        // Of parallel edges, the one on the inside of the turn turns first.
        let share = if aside > 0.0 { 1.0 - self.lane } else { self.lane };
        let room = (near.distance_ahead(far.at) - 2.0 * stub).clamp(0.0, REACH);
        near.ahead(stub + (room * share).floor())
    }

    /// Whether a route leaves both borders squarely, and stays out of both boxes.
    fn allows(self, route: &[Point], stub: f64) -> bool {
        let (&[_, second, ..], &[.., last_but_one, _]) = (route, route) else { return false };
        let is_clear = |end: End| {
            if end.contains_other {
                segments(route).all(|segment| end.frame.grown(EPSILON).holds(segment))
            } else {
                segments(route).all(|segment| !segment.overlaps(end.frame.grown(-EPSILON)))
            }
        };
        let least = stub - EPSILON;
        self.start.distance_ahead(second) >= least
            && self.end.distance_ahead(last_but_one) >= least
            && is_clear(self.start)
            && is_clear(self.end)
    }
}

fn length(route: &[Point]) -> f64 {
    route.windows(2).map(|ends| distance(ends[0], ends[1])).sum()
}

#[cfg(test)]
mod tests;
