//! What must hold of every scene.

use toscope_layout::{Point, Rect};

use crate::model::Diagram;
use crate::scene::{Scene, SceneEdge, SceneNode};
use crate::text::Font;
use crate::{RenderMode, SvgOptions};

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
    let headers: Vec<_> = scene.nodes.iter().map(header).collect();
    for (index, node) in scene.nodes.iter().enumerate() {
        let name = &node.name;
        assert!(node.host < Some(index), "{name} comes before its host");
        let room = node.host.map_or(canvas, |host| scene.nodes[host].frame);
        assert!(room.holds(node.frame.grown(8.0)), "{name} is not well inside its host");
        assert!(
            node.frame.holds(node.header_area().union(headers[index])),
            "the text of {name} leaves its box"
        );
        check_members(node, headers[index]);
        if let Some(marker) = marker(node) {
            assert!(room.holds(marker), "the mark of {name} leaves its host");
            assert!(!marker.overlaps(headers[index]), "the mark of {name} is on its text");
        }
        for (other, &header) in scene.nodes[..index].iter().zip(&headers) {
            let taken = if other.host == node.host { other.frame.grown(8.0) } else { header };
            assert!(!taken.overlaps(node.frame), "{name} is on {}", other.name);
        }
    }
    let routes: Vec<_> = scene.edges.iter().map(segments).collect();
    for (index, (edge, route)) in scene.edges.iter().zip(&routes).enumerate() {
        let name = &edge.tooltip;
        assert!(canvas.holds(edge.bounds), "{name} leaves the canvas");
        check_against_nodes(scene, &headers, edge, route);
        if scene.is_bundled {
            continue;
        }
        let on_route =
            route.iter().any(|it| it.grown(1.5).overlaps(Rect::at(edge.label_box.center())));
        assert!(on_route, "the label of {name} is off its route");
        let text = Font::MEMBER.fit(&edge.label.text).width;
        assert!(text <= edge.label_box.width, "the label of {name} leaves its pill");
        let others = scene.edges.iter().zip(&routes).skip(index + 1);
        for (other, theirs) in others.filter(|(other, _)| other.bounds.overlaps(edge.bounds)) {
            let names = || format!("{name} and {}", other.tooltip);
            let covers =
                |route: &[Rect], it: &SceneEdge| has_label(it) && crosses(route, it.label_box);
            let collide = has_label(edge) && covers(&[edge.label_box], other);
            assert!(!collide, "the labels of {} overlap", names());
            let covered = covers(route, other) || covers(theirs, edge);
            assert!(!covered, "of {}, one crosses the other's label", names());
            let merged = || route.iter().any(|&a| theirs.iter().any(|&b| run_together(a, b)));
            assert!(share_a_trunk(edge, other) || !merged(), "{} run together", names());
        }
    }
}

/// Each text under the header of a type is whole, inside the box, and clear of the others.
fn check_members(node: &SceneNode, header: Rect) {
    let Some(class) = &node.class else { return };
    assert!(
        ![&node.title, &node.subtitle].iter().any(|it| it.text.contains('…')),
        "{} is cut",
        node.name
    );
    let mut taken = vec![header];
    for text in class.markup(node.frame, RenderMode::Static).iter().filter(|it| it.tag == "text") {
        let [x, y] = [0, 1].map(|at| text.attributes[at].1.parse::<f64>().unwrap());
        let width = Font::MEMBER.fit(&text.text).width;
        let x = if text.class.contains("dg-end") { x - width } else { x };
        let area = Rect { x, y: y - 10.0, width, height: 13.0 };
        assert!(!text.text.trim_start_matches('…').contains('…'), "{} is cut", text.text);
        assert!(node.frame.holds(area), "{} leaves the box of {}", text.text, node.name);
        assert!(!taken.iter().any(|it| it.overlaps(area)), "{} is on other text", text.text);
        taken.push(area);
    }
}

/// A placeholder needs as much room as a node.
fn with_placeholders_as_nodes(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    for edge in &mut scene.edges {
        assert_eq!(edge.ends.1.is_none(), edge.placeholder.is_some());
        if let Some(placeholder) = edge.placeholder.take() {
            assert!(edge.bounds.holds(placeholder.frame), "{} is cut off", edge.tooltip);
            edge.ends.1 = Some(scene.nodes.len());
            scene.nodes.push(*placeholder);
        }
    }
    scene
}

fn check_against_nodes(scene: &Scene, headers: &[Rect], edge: &SceneEdge, route: &[Rect]) {
    let name = &edge.tooltip;
    let (source, target) = (edge.ends.0, edge.ends.1.unwrap());
    let points = corners(edge);
    for (end, point) in [(source, points[0]), (target, points[points.len() - 1])] {
        let (frame, point) = (scene.nodes[end].frame, Rect::at(point));
        let on_border = frame.holds(point) && !frame.grown(-0.5).holds(point);
        assert!(on_border, "{name} does not meet {}", scene.nodes[end].name);
    }
    let hosts =
        |node: usize| std::iter::successors(scene.nodes[node].host, |&it| scene.nodes[it].host);
    let around: Vec<_> = hosts(source).chain(hosts(target)).collect();
    let nodes = scene.nodes.iter().enumerate();
    for (index, node) in nodes.filter(|(_, node)| node.frame.overlaps(edge.bounds)) {
        let closed = if around.contains(&index) { headers[index] } else { node.frame };
        assert!(!crosses(route, closed), "{name} crosses {}", node.name);
        assert!(!edge.label_box.overlaps(closed), "the label of {name} is on {}", node.name);
        let is_hidden =
            marker(node).is_some_and(|it| crosses(route, it) || edge.label_box.overlaps(it));
        assert!(!is_hidden, "{name} covers the mark of {}", node.name);
        let on_border = edge.label_box.overlaps(node.frame) && !node.frame.holds(edge.label_box);
        assert!(!on_border, "the label of {name} is on the border of {}", node.name);
    }
}

/// Edges may run together from one end, as long as each has the other end to itself.
fn share_a_trunk(a: &SceneEdge, b: &SceneEdge) -> bool {
    (a.points.first() == b.points.first()) != (a.points.last() == b.points.last())
}

fn has_label(edge: &SceneEdge) -> bool {
    !edge.label.text.is_empty()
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

fn marker(node: &SceneNode) -> Option<Rect> {
    node.marker.as_ref().map(|marker| Rect::at(marker.at).grown(7.0))
}

pub fn crosses(route: &[Rect], area: Rect) -> bool {
    route.iter().any(|segment| segment.overlaps(area))
}

pub fn run_together(a: Rect, b: Rect) -> bool {
    let is_near = |a: f64, b: f64| (a - b).abs() < 3.0;
    let upright = a.width + b.width == 0.0 && a.y < b.bottom() && b.y < a.bottom();
    let level = a.height + b.height == 0.0 && a.x < b.right() && b.x < a.right();
    (upright && is_near(a.x, b.x)) || (level && is_near(a.y, b.y))
}

/// Also checks that an equal diagram gives the same SVG.
pub fn check_twice(once: &Diagram, again: &Diagram) {
    let options = SvgOptions::default();
    assert!(checked(once).to_svg(&options) == again.layout().unwrap().to_svg(&options));
}
