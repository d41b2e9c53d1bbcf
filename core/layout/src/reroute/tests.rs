//! Drags the ends of edges all round each other.

use super::*;

const LABEL: Size = Size { width: 60.0, height: 20.0 };
const STILL: Point = Point { x: 0.0, y: 0.0 };
const UPPER: Rect = Rect { x: 0.0, y: 0.0, width: 168.0, height: 52.0 };
const LOWER: Rect = Rect { y: 120.0, ..UPPER };

fn route(points: &[(i32, i32)]) -> Vec<Point> {
    points.iter().map(|&(x, y)| Point::new(x.into(), y.into())).collect()
}

fn drags() -> impl Iterator<Item = Point> {
    let steps = || (-12..=12).map(|step| f64::from(step) * 37.25);
    steps().flat_map(move |x| steps().map(move |y| Point::new(x, y)))
}

/// Drags the source, and checks the route unless the boxes then collide.
fn dragged(points: &[Point], source: Rect, target: Rect, by: Point) -> Option<Vec<Point>> {
    let (route, label) = reroute(points, source, target, by, STILL, LABEL);
    let source = source.moved(by);
    let is_inside = target.grown(-2.0).holds(source);
    if source.grown(2.0).overlaps(target) && !is_inside {
        return None;
    }
    let lines: Vec<_> = segments(&route).collect();
    assert!(lines.iter().all(|it| it.width == 0.0 || it.height == 0.0), "{route:?} slants");
    for (frame, end) in [(source, route[0]), (target, route[route.len() - 1])] {
        assert!(frame.holds(Rect::at(end)) && !frame.overlaps(Rect::at(end)), "{route:?}");
    }
    assert!(lines.iter().all(|it| !it.overlaps(source)), "{route:?} crosses its source");
    let is_clear = |it: &Rect| if is_inside { target.holds(*it) } else { !it.overlaps(target) };
    assert!(lines.iter().all(is_clear), "{route:?} crosses its target");
    let center = Rect::at(Rect::new(label, LABEL).center());
    assert!(lines.iter().any(|it| it.grown(1.0).holds(center)), "the label is off {route:?}");
    Some(route)
}

#[test]
fn parallel_edges_follow_and_stay_apart() {
    let twins = [route(&[(56, 52), (56, 120)]), route(&[(112, 52), (112, 120)])];
    for by in drags() {
        let routes = twins.each_ref().map(|points| dragged(points, UPPER, LOWER, by));
        let [Some(left), Some(right)] = routes else { continue };
        let together = |a: Rect, b: Rect| {
            let both = a.union(b);
            both.width * both.height == 0.0
                && both.width + both.height < a.width + a.height + b.width + b.height
        };
        let is_merged = segments(&left).any(|a| segments(&right).any(|b| together(a, b)));
        let is_cramped = UPPER.moved(by).grown(2.0 * STUB).overlaps(LOWER);
        assert!(is_cramped || !is_merged, "{left:?} and {right:?}");
    }
}

#[test]
fn an_edge_to_a_cluster_follows_its_child_in_and_out() {
    let cluster = Rect { x: -100.0, y: -100.0, width: 500.0, height: 300.0 };
    let points = route(&[(84, 52), (84, 200)]);
    assert!(drags().filter_map(|by| dragged(&points, UPPER, cluster, by)).count() > 300);
}

#[test]
fn a_long_edge_keeps_its_way_round_other_boxes() {
    let far = Rect { y: 900.0, ..UPPER };
    let points = route(&[(84, 52), (84, 70), (300, 70), (300, 880), (84, 880), (84, 900)]);
    drags().for_each(|by| _ = dragged(&points, UPPER, far, by));
    let nudged = dragged(&points, UPPER, far, Point::new(-30.0, 10.0)).unwrap();
    assert_eq!(nudged[3..], points[3..]);
}

#[test]
fn a_loop_moves_with_its_node() {
    let by = Point::new(5.0, -7.0);
    let points = route(&[(168, 15), (256, 15), (256, 37), (168, 37)]);
    let moved = route(&[(173, 8), (261, 8), (261, 30), (173, 30)]);
    assert_eq!(reroute(&points, UPPER, UPPER, by, by, LABEL), (moved, Point::new(187.0, -2.0)));
}
