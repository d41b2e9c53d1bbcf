//! Dense topologies: their grid, what folds from afar, and the edges of the selection.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use toscope_base::ItemPath;
use toscope_base::diagnostic::Severity;
use toscope_layout::route::segments;
use toscope_layout::{Point, Rect};

use super::diagrams::{analyze_nodes, random_with_meaning};
use super::invariants::checked;
use crate::model::Diagram;
use crate::{Arrangement, Bundling, Magnification, Scene, SvgOptions, ViewOptions, diagram_with};

/// Services, five to a server, each of which depends on three earlier ones.
fn mesh(count: usize, options: &ViewOptions) -> Diagram {
    let (mut text, mut seed) = (String::new(), 1usize);
    for n in 0..count {
        if n % 5 == 0 {
            writeln!(text, "    vm_{}: {{ type: Compute }}", n / 5).unwrap();
        }
        let mut needs = format!("host: vm_{}", n / 5);
        for _ in 0..n.min(3) {
            seed = seed * 48_271 % 2_147_483_647;
            write!(needs, ", dependency: s_{}", seed % n).unwrap();
        }
        writeln!(text, "    s_{n}: {{ type: SoftwareComponent, requirements: [{needs}] }}")
            .unwrap();
    }
    diagram_with(&analyze_nodes(&text), options)
}

fn hundred() -> Scene {
    checked(&mesh(100, &ViewOptions::default()))
}

fn at(scene: &Scene, name: &str) -> usize {
    scene.nodes.iter().position(|it| it.name == name).unwrap()
}

fn from_afar(scene: &Scene, selected: Option<usize>) -> Scene {
    let magnification = Magnification::at(0.3);
    scene.arranged(&Arrangement { selected, magnification, ..Arrangement::default() })
}

fn is_on_border(frame: Rect, point: Point) -> bool {
    frame.holds(Rect::at(point)) && !frame.overlaps(Rect::at(point))
}

#[test]
fn a_mesh_is_bundled_and_a_still_picture_has_every_node_and_edge() {
    let scene = hundred();
    assert!(scene.is_bundled && scene.width.max(scene.height) < 3000.0);
    let svg = scene.to_svg(&SvgOptions::default());
    assert_eq!([" data-node=", " data-edge="].map(|it| svg.matches(it).count()), [120, 294]);
    for edge in &scene.edges {
        let line = &scene.nodes[edge.ends.0].targets.as_ref().unwrap().text;
        assert!(line.split([' ', ',']).any(|it| Some(it) == edge.target.as_deref()), "{line}");
    }
}

#[test]
fn the_option_decides_against_the_density() {
    let is_bundled = |count, bundling| {
        mesh(count, &ViewOptions { bundling, ..ViewOptions::default() })
            .layout()
            .unwrap()
            .is_bundled
    };
    assert!(!is_bundled(10, Bundling::WhenDense) && is_bundled(10, Bundling::Always));
    assert!(is_bundled(50, Bundling::WhenDense) && !is_bundled(50, Bundling::Never));
}

#[test]
fn a_large_mesh_folds_with_the_zoom_and_is_not_collapsed() {
    let scene = mesh(300, &ViewOptions::default()).layout().unwrap();
    assert_eq!((scene.is_bundled, scene.nodes.len()), (true, 360));
}

#[test]
fn from_afar_hosts_fold_and_nothing_moves() {
    let scene = hundred();
    let far = from_afar(&scene, None);
    assert!(far.nodes.iter().all(|it| it.is_hidden() == it.host.is_some()));
    assert!(far.nodes.iter().zip(&scene.nodes).all(|(a, b)| a.frame == b.frame));
    assert_eq!(far.bounds(), scene.bounds());
    let hosts = |(source, target): (usize, Option<usize>)| {
        [source, target.unwrap()].map(|it| far.shown_node(it))
    };
    let drawn: Vec<_> = far.edges.iter().filter(|it| !it.is_hidden()).collect();
    for edge in &drawn {
        let [source, target] = hosts(edge.ends).map(|it| far.nodes[it].frame);
        assert!(is_on_border(source, edge.points[0]));
        assert!(is_on_border(target, *edge.points.last().unwrap()));
    }
    for pair in far.edges.iter().map(|it| hosts(it.ends)).filter(|[a, b]| a != b) {
        assert_eq!(drawn.iter().filter(|it| hosts(it.ends) == pair).count(), 1);
    }
    let subject = ItemPath::node("s_42");
    let badges = scene.badges([(&subject, Severity::Error)]).folded(&far);
    assert_eq!(badges.of_node(at(&scene, "vm_8")).unwrap().errors, 1);
    assert_eq!(Magnification::at(0.7), None);
}

#[test]
fn a_selected_node_is_unfolded_with_its_edges_and_their_ends() {
    let scene = hundred();
    let selected = at(&scene, "s_12");
    let far = from_afar(&scene, Some(selected));
    let (mut outgoing, mut incoming) = (0, 0);
    for edge in &far.edges {
        let (source, target) = (edge.ends.0, edge.ends.1.unwrap());
        assert_eq!(edge.is_traced(), source == selected || target == selected);
        if edge.is_traced() {
            *(if source == selected { &mut outgoing } else { &mut incoming }) += 1;
            assert!(!far.nodes[source].is_hidden() && !far.nodes[target].is_hidden());
            assert!(is_on_border(far.nodes[target].frame, *edge.points.last().unwrap()));
            let mut leaves = far.nodes.iter().filter(|it| !it.is_host);
            assert!(leaves.all(|it| segments(&edge.points).all(|part| !part.overlaps(it.frame))));
        }
    }
    assert!(outgoing == 3 && incoming > 0);
    assert_eq!(scene.relationship_counts(selected), (outgoing, incoming));
    let host = from_afar(&scene, Some(at(&scene, "vm_2")));
    assert_eq!(host.nodes.iter().filter(|it| !it.is_hidden()).count(), 25);
}

#[test]
fn the_edges_of_a_dragged_host_go_around_all_other_boxes() {
    let scene = hundred();
    let (host, mut moves) = (at(&scene, "vm_1"), vec![Point::default(); scene.nodes.len()]);
    moves[host] = Point::new(310.0, 940.0);
    let moves = scene.without_overlaps(moves, &[host]);
    let moved = scene.arranged(&Arrangement { moves, ..Arrangement::default() });
    for edge in &moved.edges {
        for node in &moved.nodes {
            let closed = if node.is_host { node.header_area() } else { node.frame };
            let is_crossed = segments(&edge.points).any(|it| it.overlaps(closed));
            assert!(!is_crossed, "{} crosses {}", edge.tooltip, node.name);
        }
    }
}

#[test]
fn a_label_that_only_repeats_is_dropped_from_the_picture_alone() {
    let labels = |count| {
        let diagram = mesh(count, &ViewOptions::default());
        assert!(diagram.to_mermaid().contains("dependency"));
        let scene = checked(&diagram);
        assert!(scene.edges.iter().all(|it| it.tooltip.contains("dependency")));
        scene.edges.iter().filter(|it| it.label.text == "dependency").count()
    };
    assert_eq!([labels(5), labels(10)], [9, 0]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_graph_can_be_bundled_traced_and_folded(diagram in random_with_meaning(24, 40)) {
        let scene = checked(&Diagram { bundling: Some(Bundling::Always), ..diagram });
        for selected in (0..scene.nodes.len() + scene.edges.len()).step_by(7) {
            let far = from_afar(&scene, Some(selected));
            prop_assert!(far.nodes.get(selected).is_none_or(|it| !it.is_hidden()));
            let mut parts = far.edges.iter().flat_map(|it| segments(&it.points));
            prop_assert!(parts.all(|it| it.width == 0.0 || it.height == 0.0));
        }
    }
}
