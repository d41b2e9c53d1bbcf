//! The layout of random diagrams, and of the shapes that are hard to get right.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use toscope_layout::{Direction, LayoutError};

use super::diagrams::{numbered, parse, random, random_with_meaning};
use super::invariants::{checked, corners, crossings};
use crate::model::Diagram;
use crate::scene::Scene;

fn both_ways(diagram: Diagram) -> [Diagram; 2] {
    [Direction::Down, Direction::Right].map(|direction| Diagram { direction, ..diagram.clone() })
}

fn legible(diagram: &Diagram) {
    checked(diagram);
}

/// Takes the labels off all edges but every so many.
fn with_few_labels(mut diagram: Diagram, every: usize) -> Diagram {
    let edges = diagram.edges.iter_mut().zip(1..).filter(|(_, number)| number % every != 0);
    edges.for_each(|(edge, _)| edge.label.clear());
    diagram
}

/// A random diagram in which most edges have an end at one of a few nodes.
fn with_hubs() -> impl Strategy<Value = Diagram> {
    (random(40, 60), 1..4usize, 1..4usize).prop_map(|(mut diagram, hubs, every)| {
        let last = diagram.nodes.len() - 1;
        for (index, edge) in diagram.edges.iter_mut().enumerate().filter(|it| it.0 % 5 > 0) {
            let end = if index % 7 < 5 { &mut edge.target } else { &mut edge.source };
            *end = last - last * (index % hubs) / hubs;
        }
        with_few_labels(diagram, every)
    })
}

/// A long band, in which each node has edges to some of the few before it.
fn band() -> impl Strategy<Value = Diagram> {
    let steps = prop::collection::vec((1..4usize, prop::option::weighted(0.3, 1..9usize)), 20..70);
    (steps, any::<bool>()).prop_map(|(steps, is_hosted)| {
        let count = steps.len();
        let edges = steps.into_iter().enumerate().skip(1).flat_map(|(node, (near, far))| {
            [Some(near), far].into_iter().flatten().map(move |it| (node, node.saturating_sub(it)))
        });
        // The two ends are outside the host, so edges cross its border.
        let host = |node| Some(count).filter(|_| is_hosted && (2..count - 2).contains(&node));
        numbered((0..=count).map(host), edges)
    })
}

fn assert_shape(scene: &Scene, aspect: f64, leeway: f64) {
    let off = scene.width / scene.height / aspect;
    assert!((1.0 / leeway..leeway).contains(&off), "{} by {}", scene.width, scene.height);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_diagrams_are_legible_and_repeatable(diagram in random(16, 20)) {
        for diagram in both_ways(diagram) {
            prop_assert_eq!(checked(&diagram), diagram.layout().unwrap());
        }
    }

    #[test]
    fn placeholders_counts_and_marks_have_room(diagram in random_with_meaning(6, 6)) {
        for diagram in both_ways(diagram) {
            checked(&diagram);
        }
    }

    #[test]
    fn larger_diagrams_with_few_labels_are_legible(diagram in random(30, 40), every in 1..4usize) {
        both_ways(with_few_labels(diagram, every)).iter().for_each(legible);
    }

    #[test]
    fn trunks_are_legible(diagram in with_hubs()) {
        both_ways(diagram).iter().for_each(legible);
    }

    #[test]
    fn folded_bands_are_legible(diagram in band()) {
        both_ways(diagram).iter().for_each(legible);
    }
}

#[test]
fn the_empty_diagram_has_a_size() {
    let scene = checked(&Diagram::default());
    assert!(scene.width > 0.0 && scene.height > 0.0);
}

#[test]
fn an_edge_between_two_stacks_is_one_straight_line_down() {
    let scene = checked(&parse("web_vm/nginx/shop -database-> database_server/postgres/orders"));
    let points = corners(&scene.edges[0]);
    assert!(points.len() == 2 && points[0].y < points[1].y, "{points:?}");
}

#[test]
fn edges_that_need_not_cross_do_not() {
    let diagrams = [
        "a -x-> vm/p; b -x-> vm/q; c -x-> vm/p",
        "vm/p vm/q; a -x-> q; a -x-> b; c -x-> p; c -x-> d",
        "one/a -x-> two/b; b -x-> a; a -x-> b",
        "lb -x-> v1/w1/a1; lb -x-> v2/w2/a2; a2 -x-> v3/dbms/db; a1 -x-> db; v3 -x-> disk",
    ];
    for text in diagrams {
        assert_eq!(crossings(&checked(&parse(text))), 0, "{text}");
    }
}

#[test]
fn loops_parallel_edges_and_edges_to_a_host_are_legible() {
    let diagram = parse(
        "vm/os/app -self-> app; app -again-> app; vm -self-> vm; app -up-> vm; vm -down-> app
         app -up-> os; app -twin-> db; app -twin-> db; db -back-> app",
    );
    for diagram in both_ways(diagram) {
        let edges = checked(&diagram).edges;
        let (one, other) = (&edges[6].points, &edges[7].points);
        assert!(one[0] != other[0] && one.last() != other.last());
    }
}

#[test]
fn to_the_right_an_edge_between_two_stacks_is_one_horizontal_line() {
    let diagram = parse("web_vm/nginx/shop -database-> database_server/postgres/orders");
    let points = corners(&checked(&Diagram { direction: Direction::Right, ..diagram }).edges[0]);
    assert!(points.len() == 2 && points[0].x < points[1].x, "{points:?}");
}

#[test]
fn an_edge_with_no_label_takes_less_room() {
    let labelled = parse("a -a_long_requirement-> b");
    let [bare, labelled] = [with_few_labels(labelled.clone(), 2), labelled].map(both_ways);
    assert!(checked(&bare[0]).height < checked(&labelled[0]).height);
    assert!(checked(&bare[1]).width < checked(&labelled[1]).width);
}

#[test]
fn only_an_edge_on_a_cycle_points_up_and_one_with_a_label_first() {
    let scene = checked(&parse("a --> b; b --> c; c -x-> a; c -x-> d; d -x-> e; e -x-> d"));
    let points_up = scene.edges.iter().map(|it| it.points[0].y > it.points[it.points.len() - 1].y);
    assert_eq!(points_up.take(4).collect::<Vec<_>>(), [false, false, true, false]);
}

#[test]
fn unconnected_parts_fill_the_pane() {
    let parts = |host: Option<usize>| {
        let hosts = (0..60).map(|node| host.filter(|_| node > 0));
        both_ways(numbered(hosts, (1..10).map(|pair| (2 * pair, 2 * pair + 1))))
    };
    parts(Some(0)).iter().for_each(|hosted| assert_shape(&checked(hosted), 1.3, 1.3));
    for (diagram, aspect) in parts(None).into_iter().cycle().zip([50, 50, 130, 130, 300, 300]) {
        let scene = checked(&Diagram { aspect: Some(aspect), ..diagram });
        assert_shape(&scene, f64::from(aspect) / 100.0, 1.3);
        let filled: f64 = scene.nodes.iter().map(|it| it.frame.width * it.frame.height).sum();
        assert!(filled > 0.35 * scene.width * scene.height, "{filled} of {}", scene.width);
    }
}

#[test]
fn hubs_chains_and_zigzags_are_no_endless_line() {
    let hosted = (0..41).map(|node| (node > 1).then_some(1));
    let zigzag =
        (1..80).map(|node| if node % 2 == 0 { (node - 1, node) } else { (node, node - 1) });
    let diagrams = [
        numbered([None; 31], (1..31).map(|node| (node, 0))),
        numbered([None; 201], (1..201).map(|node| (0, node))),
        with_few_labels(numbered([None; 91], (1..91).map(|node| (node / 60, node))), 99),
        numbered(hosted, (2..41).map(|node| (node, 0))),
        numbered([None; 50], (1..50).map(|node| (node - 1, node))),
        numbered([None; 80], zigzag),
    ];
    for diagram in diagrams.into_iter().flat_map(both_ways) {
        assert_shape(&checked(&diagram), 1.3, 2.2);
    }
}

#[test]
fn hosted_nodes_that_each_have_their_own_way_out_are_no_endless_row() {
    let hosts = (0..62).map(|node| (node > 1).then_some(node % 2));
    let diagram = numbered(hosts, (1..31).map(|pair| (2 * pair, 2 * pair + 1)));
    assert!(checked(&diagram).nodes.iter().all(|node| node.frame.width < 3_000.0));
}

#[test]
fn the_fallback_to_rows_is_legible() {
    // A chain in a host, with so many long edges that only rows will do, and a trunk out of it.
    let hosts = (0..402).map(|node| (node > 1).then_some(1));
    let chain = (3..402).map(|node| (node - 1, node));
    let long = (2..202).map(|node| (node, node + 200));
    let scene = checked(&numbered(hosts, chain.chain(long).chain((2..12).map(|node| (node, 0)))));
    let (first, second) = (scene.nodes[2].frame, scene.nodes[3].frame);
    assert_eq!(first.y, second.y, "a chain is in one row only in the last resort");
}

/// Runs on the stack that WebAssembly has.
fn on_a_small_stack(diagram: Diagram) {
    let count = diagram.nodes.len();
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let scene = thread.spawn(move || diagram.layout()).unwrap().join().unwrap().unwrap();
    assert_eq!(scene.nodes.len(), count);
}

#[test]
fn no_depth_of_hosting_overflows_the_stack() {
    let hosts = |count: usize| (0..count).map(|node| node.checked_sub(1));
    checked(&numbered(hosts(50).chain([None]), [(49, 50), (50, 40), (49, 0)]));
    on_a_small_stack(numbered(hosts(20_000), [(19_999, 0)]));
}

#[test]
fn no_length_of_chain_overflows_the_stack() {
    for count in [60, 5_000] {
        on_a_small_stack(numbered(vec![None; count], (1..count).map(|node| (node - 1, node))));
        let zigzag =
            (1..count).map(|node| if node % 2 == 0 { (node - 1, node) } else { (node, node - 1) });
        on_a_small_stack(numbered(vec![None; count], zigzag));
    }
}

#[test]
fn a_diagram_that_contradicts_itself_is_refused() {
    assert_eq!(numbered([Some(1), Some(0)], []).layout(), Err(LayoutError::HostingCycle));
    assert_eq!(numbered([Some(1)], []).layout(), Err(LayoutError::MissingNode));
    assert_eq!(numbered([None], [(0, 1)]).layout(), Err(LayoutError::MissingNode));
}
