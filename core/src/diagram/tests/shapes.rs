//! The layout of random diagrams, and of the shapes that are hard to get right.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::diagrams::{numbered, parse, random, random_with_meaning};
use super::rules::{check, checked, corners, crossings};
use crate::diagram::layout::Budget;
use crate::diagram::{Diagram, LayoutError};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_diagrams_are_legible_and_repeatable(diagram in random(16, 20)) {
        prop_assert_eq!(checked(&diagram), diagram.layout().unwrap());
    }

    #[test]
    fn placeholders_counts_and_marks_have_room(diagram in random_with_meaning(6, 6)) {
        checked(&diagram);
        check(&diagram, &diagram.layout_within(Budget::SPENT).unwrap());
    }

    #[test]
    fn random_diagrams_are_legible_without_elk(diagram in random(30, 40)) {
        check(&diagram, &diagram.layout_within(Budget::SPENT).unwrap());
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
fn loops_twins_and_edges_to_a_host_are_legible() {
    checked(&parse(
        "vm/os/app -self-> app; app -again-> app; vm -self-> vm; app -up-> vm; vm -down-> app
         app -up-> os; app -twin-> db; app -twin-> db; db -back-> app",
    ));
}

#[test]
fn unconnected_parts_form_a_block() {
    for host in [None, Some(0)] {
        let hosts = (0..60).map(|node| host.filter(|_| node > 0));
        let scene = checked(&numbered(hosts, (1..10).map(|pair| (2 * pair, 2 * pair + 1))));
        let shape = scene.width / scene.height;
        assert!((0.7..2.0).contains(&shape), "{} by {}", scene.width, scene.height);
    }
}

#[test]
fn a_tangle_is_kept_from_elk() {
    let tangle = numbered([None; 60], (0..60).flat_map(|a| (0..a).map(move |b| (a, b))));
    assert!(tangle.layout() == tangle.layout_within(Budget::SPENT));
    let chain = parse("a -x-> b; b -x-> c");
    assert!(chain.layout() != chain.layout_within(Budget::SPENT));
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
    // The first is the longest that ELK is given.
    for count in [750, 20_000] {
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
