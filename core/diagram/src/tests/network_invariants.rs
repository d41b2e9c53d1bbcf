//! What must hold of every scene of the network view.

use rustc_hash::FxHashMap;
use toscope_layout::route::segments;
use toscope_layout::{Point, Rect};

use super::invariants::{crosses, run_together};
use crate::figure::{Figure, Label, Symbol};
use crate::model::{Diagram, Part};
use crate::scene::{NodeShape, Scene, SceneNode};

/// Lays the diagram out, and panics at the first thing that a reader would find wrong.
pub fn checked(diagram: &Diagram) -> Scene {
    let scene = diagram.layout().unwrap();
    assert!(scene.nodes.len() >= diagram.nodes.len());
    assert_eq!(scene.edges.len(), diagram.edges.len());
    check_nodes(&scene);
    check_labels(&scene);
    check_wires(&scene);
    scene
}

pub fn labels(scene: &Scene) -> impl Iterator<Item = &Label> {
    let of_edges = scene.edges.iter().filter_map(|it| it.figure.as_deref());
    scene.nodes.iter().map(figure).chain(of_edges).flat_map(|it| &it.labels)
}

fn figure(node: &SceneNode) -> &Figure {
    node.figure.as_ref().unwrap()
}

fn check_nodes(scene: &Scene) {
    let mut meanings = FxHashMap::default();
    for (index, node) in scene.nodes.iter().enumerate() {
        let (name, part) = (&node.name, figure(node).part);
        assert!(node.host < Some(index), "{name} comes before its host");
        let has_text = figure(node).labels.iter().all(|it| node.frame.holds(it.bounds()));
        assert!(has_text, "the text of {name} leaves its box");
        if let Some(host) = node.host.map(|host| &scene.nodes[host]) {
            let centre = Rect::at(node.tile.center());
            let is_on_border = host.frame.holds(centre) && !host.frame.grown(-0.5).holds(centre);
            match part.is_exit() || part.is_port() && host.shape == NodeShape::Box {
                true => assert!(is_on_border, "{name} is not on the border of {}", host.name),
                false => assert!(host.frame.holds(node.frame), "{name} leaves {}", host.name),
            }
        }
        let hosts: Vec<_> = scene.with_hosts(index).collect();
        for (_, other) in
            scene.nodes[..index].iter().enumerate().filter(|it| !hosts.contains(&it.0))
        {
            assert!(!other.frame.overlaps(node.frame), "{name} is on {}", other.name);
        }
        if node.title.text.contains('…') && part != Part::Exposure {
            let meaning = meanings.entry(&node.title.text).or_insert(name);
            assert_eq!(*meaning, name, "two names look alike");
        }
    }
}

fn check_labels(scene: &Scene) {
    let tabs = scene.nodes.iter().flat_map(|node| {
        node.topologies.iter().map(|tab| (&tab.label, tab.frame(node.frame.corner())))
    });
    let all: Vec<_> = labels(scene).map(|it| (&it.text, it.bounds())).chain(tabs).collect();
    let wires: Vec<_> = scene.edges.iter().flat_map(|it| segments(&it.points)).collect();
    let symbols = scene.nodes.iter().flat_map(|it| &figure(it).symbols);
    let symbols: Vec<_> = symbols.map(|it| it.1).collect();
    let canvas = scene.bounds();
    for (index, &(text, area)) in all.iter().enumerate() {
        assert!(canvas.holds(area), "{text} leaves the canvas");
        assert!(!crosses(&wires, area), "a wire crosses {text}");
        assert!(!crosses(&symbols, area), "a symbol is on {text}");
        let covered = all[..index].iter().find(|it| it.1.overlaps(area));
        assert_eq!(covered.map(|it| it.0), None, "{text} is on another label");
    }
}

fn check_wires(scene: &Scene) {
    let routes: Vec<Vec<_>> = scene.edges.iter().map(|it| segments(&it.points).collect()).collect();
    for (index, (edge, route)) in scene.edges.iter().zip(&routes).enumerate() {
        let name = &edge.tooltip;
        assert!(route.iter().all(|it| it.width * it.height == 0.0), "{name} slants");
        let (source, target) = (&scene.nodes[edge.ends.0], &scene.nodes[edge.ends.1.unwrap()]);
        let meets =
            |area: Rect, end: Option<&Point>| area.grown(0.5).holds(Rect::at(*end.unwrap()));
        let start =
            if source.shape == NodeShape::Box { source.frame.grown(6.0) } else { source.tile };
        assert!(meets(start, edge.points.first()), "{name} does not start at its port");
        let (symbol, area) = figure(target).symbols[0];
        assert!(meets(area, edge.points.last()), "{name} does not reach its target");
        assert!(symbol == Symbol::Exit || edge.target.as_ref() == Some(&target.name));

        let around: Vec<_> = scene.with_hosts(edge.ends.1.unwrap()).collect();
        for (at, node) in scene.nodes.iter().enumerate() {
            let is_solid = matches!(node.shape, NodeShape::Box | NodeShape::Boundary);
            let is_crossed = is_solid && !around.contains(&at) && crosses(route, node.frame);
            assert!(!is_crossed, "{name} crosses {}", node.name);
        }
        for (other, theirs) in scene.edges.iter().zip(&routes).take(index) {
            let merge = route.iter().any(|&a| theirs.iter().any(|&b| run_together(a, b)));
            let share_a_port = edge.points.first() == other.points.first();
            assert!(share_a_port || !merge, "{name} and {} run together", other.tooltip);
        }
    }
}
