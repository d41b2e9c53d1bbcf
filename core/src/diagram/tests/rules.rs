//! What must hold of every scene.

use crate::diagram::text::Font;
use crate::diagram::{Diagram, Point, Rect, Scene, SceneEdge, SceneNode};

/// Lays the diagram out, and panics at the first thing that a reader would find wrong.
pub fn checked(diagram: &Diagram) -> Scene {
    let scene = diagram.layout().unwrap();
    check(diagram, &scene);
    scene
}

pub fn check(diagram: &Diagram, scene: &Scene) {
    let scene = &with_placeholders_as_nodes(scene);
    assert_eq!((scene.nodes.len(), scene.edges.len()), (diagram.nodes.len(), diagram.edges.len()));
    let canvas = Rect { x: 0.0, y: 0.0, width: scene.width, height: scene.height };
    for (index, node) in scene.nodes.iter().enumerate() {
        let name = &node.name;
        assert!(node.host < Some(index), "{name} comes before its host");
        let room = node.host.map_or(canvas, |host| scene.nodes[host].frame);
        assert!(holds(room, node.frame.grown(8.0)), "{name} is not well inside its host");
        assert!(holds(node.frame, header(node)), "the text of {name} leaves its box");
        if let Some(mark) = mark(node) {
            assert!(holds(room, mark), "the mark of {name} leaves its host");
            assert!(!mark.overlaps(header(node)), "the mark of {name} is on its text");
        }
        for other in &scene.nodes[..index] {
            let taken =
                if other.host == node.host { other.frame.grown(8.0) } else { header(other) };
            assert!(!taken.overlaps(node.frame), "{name} is on {}", other.name);
        }
    }
    let routes: Vec<_> = scene.edges.iter().map(segments).collect();
    for (index, (edge, route)) in scene.edges.iter().zip(&routes).enumerate() {
        let name = &edge.tooltip;
        assert!(holds(canvas, edge.bounds), "{name} leaves the canvas");
        check_against_nodes(scene, edge, route);
        let on_route = route.iter().any(|it| it.grown(1.5).overlaps(Rect::at(edge.pill.center())));
        assert!(on_route, "the label of {name} is off its route");
        for (other, theirs) in scene.edges.iter().zip(&routes).skip(index + 1) {
            let names = || format!("{name} and {}", other.tooltip);
            assert!(!edge.pill.overlaps(other.pill), "the labels of {} overlap", names());
            let covered = crosses(route, other.pill) || crosses(theirs, edge.pill);
            assert!(!covered, "of {}, one crosses the other's label", names());
            let merged = route.iter().any(|&a| theirs.iter().any(|&b| run_together(a, b)));
            assert!(!merged, "{} run together", names());
        }
    }
}

/// A placeholder needs as much room as a node.
fn with_placeholders_as_nodes(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    for (index, edge) in scene.edges.iter_mut().enumerate() {
        assert_eq!(edge.target.is_none(), edge.placeholder.is_some());
        if let Some(placeholder) = edge.placeholder.take() {
            assert!(holds(edge.bounds, placeholder.frame), "{} is cut off", edge.tooltip);
            let name = edge.target.insert(format!("placeholder {index}")).clone();
            scene.nodes.push(SceneNode { name, ..*placeholder });
        }
    }
    scene
}

fn check_against_nodes(scene: &Scene, edge: &SceneEdge, route: &[Rect]) {
    let name = &edge.tooltip;
    let find = |name: &str| scene.nodes.iter().position(|node| node.name == name).unwrap();
    let (source, target) = (find(&edge.source), find(edge.target.as_ref().unwrap()));
    let points = corners(edge);
    for (end, point) in [(source, points[0]), (target, points[points.len() - 1])] {
        let (frame, point) = (scene.nodes[end].frame, Rect::at(point));
        let on_border = holds(frame, point) && !holds(frame.grown(-0.5), point);
        assert!(on_border, "{name} does not meet {}", scene.nodes[end].name);
    }
    let hosts =
        |node: usize| std::iter::successors(scene.nodes[node].host, |&it| scene.nodes[it].host);
    let around: Vec<_> = hosts(source).chain(hosts(target)).collect();
    for (index, node) in scene.nodes.iter().enumerate() {
        let closed = if around.contains(&index) { header(node) } else { node.frame };
        assert!(!crosses(route, closed), "{name} crosses {}", node.name);
        assert!(!edge.pill.overlaps(closed), "the label of {name} is on {}", node.name);
        let is_hidden = mark(node).is_some_and(|it| crosses(route, it) || edge.pill.overlaps(it));
        assert!(!is_hidden, "{name} covers the mark of {}", node.name);
        let on_border = edge.pill.overlaps(node.frame) && !holds(node.frame, edge.pill);
        assert!(!on_border, "the label of {name} is on the border of {}", node.name);
    }
}

/// How often two routes cross.
pub fn crossings(scene: &Scene) -> usize {
    let routes: Vec<_> = scene.edges.iter().map(segments).collect();
    let pairs =
        routes.iter().enumerate().flat_map(|(at, a)| routes[..at].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| a.iter().filter(|&&segment| crosses(b, segment)).count()).sum()
}

/// The start, the corners and the arrow's tip, read back from the path data.
pub fn corners(edge: &SceneEdge) -> Vec<Point> {
    let first_point = |data: &str| {
        let mut numbers = data.split(['M', 'L', ' ']).filter_map(|number| number.parse().ok());
        Point::new(numbers.next().unwrap(), numbers.next().unwrap())
    };
    edge.path.split('Q').chain([edge.arrow.as_str()]).map(first_point).collect()
}

fn segments(edge: &SceneEdge) -> Vec<Rect> {
    let segment = |ends: &[Point]| {
        let is_straight = ends[0].x == ends[1].x || ends[0].y == ends[1].y;
        assert!(is_straight, "{} slants: {}", edge.tooltip, edge.path);
        Rect::at(ends[0]).union(Rect::at(ends[1]))
    };
    corners(edge).windows(2).map(segment).collect()
}

fn header(node: &SceneNode) -> Rect {
    let lines = [(Font::TITLE, &node.title), (Font::SUBTITLE, &node.subtitle)];
    let ends = lines.map(|(font, line)| line.at.moved(Point::new(font.fit(&line.text).width, 4.0)));
    ends.into_iter().map(Rect::at).fold(node.tile, Rect::union)
}

fn mark(node: &SceneNode) -> Option<Rect> {
    node.mark.as_ref().map(|mark| Rect::at(mark.at).grown(7.0))
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.union(inner) == outer
}

fn crosses(route: &[Rect], area: Rect) -> bool {
    route.iter().any(|segment| segment.overlaps(area))
}

fn run_together(a: Rect, b: Rect) -> bool {
    let upright = a.x == b.x && a.width + b.width == 0.0 && a.y < b.bottom() && b.y < a.bottom();
    let level = a.y == b.y && a.height + b.height == 0.0 && a.x < b.right() && b.x < a.right();
    upright || level
}
