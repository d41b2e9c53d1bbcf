//! Pictures of small templates.

use toscope_core::{Collapse, Workspace};

use super::*;

const STACK: &str =
    "    vm: { type: Compute }\n    db: { type: DBMS, requirements: [ host: vm ] }\n";

fn picture_with(nodes: &str, state: &ViewState) -> Picture {
    let head = "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
";
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", head.to_owned() + nodes);
    let options = state.options(None);
    Picture::new(workspace.analyze("a.yaml").diagram_with(&options).layout().unwrap(), options)
}

fn picture(nodes: &str) -> Picture {
    picture_with(nodes, &ViewState::default())
}

fn machines(numbers: std::ops::Range<usize>) -> Picture {
    picture(&numbers.map(|n| format!("    n{n}: {{ type: Compute }}\n")).collect::<String>())
}

fn node(name: &str) -> Selection {
    Selection::Node { name: name.into() }
}

#[test]
fn arrows_lead_into_a_host_and_hosting_is_shown_on_the_guest() {
    let picture = picture(STACK);
    let [vm, db] = ["vm", "db"].map(|name| picture.with_id(&node(name)).unwrap());
    assert_eq!(picture.neighbour(vm, Step::Down), Some(db));
    assert_eq!(picture.neighbour(vm, Step::Up), None);
    assert_eq!(picture.neighbour(db, Step::Next), Some(vm));
    let hosting =
        Selection::Relationship { source: "db".into(), requirement: "host".into(), index: 0 };
    assert_eq!(picture.stand_in(&hosting), Some(db));
    let inside = picture.scene().nodes[db].frame.center();
    assert_eq!(
        [None, Some(db), Some(vm)].map(|it| picture.node_at(inside, it)),
        [Some(db), Some(vm), None]
    );
}

#[test]
fn a_collapsed_host_stands_for_its_guests() {
    let mut state = ViewState::default();
    state.set_collapsed("vm", true);
    let collapsed = picture_with(STACK, &state);
    assert_eq!((collapsed.with_id(&node("db")), collapsed.stand_in(&node("db"))), (None, Some(0)));
    assert!(collapsed.continues(&picture(STACK)));
    state.collapse_all(Collapse::Always);
    assert!(!picture_with(STACK, &state).continues(&collapsed));
}

#[test]
fn only_a_large_picture_is_culled() {
    assert_eq!(machines(0..3).within(Rect::default()).len(), 3);
    let large = machines(0..UNCULLED + 1);
    assert_eq!(large.within(large.shape(7).landmark().unwrap()), [7]);
    let paths = large.overview(true).children;
    let boxes = paths.iter().map(|it| it.children[0].attributes[0].1.matches('z').count());
    assert_eq!(boxes.sum::<usize>(), UNCULLED + 1);
}

#[test]
fn a_picture_continues_one_with_which_it_shares_half_its_nodes() {
    assert!(machines(0..4).continues(&machines(0..2)));
    assert!(!machines(0..4).continues(&machines(3..7)));
    assert!(!machines(0..1).continues(&Picture::default()));
}

#[test]
fn a_move_holds_only_for_the_layout_that_it_was_made_in() {
    let mut state = ViewState::default();
    let nested = picture(STACK);
    let flat = picture_with(STACK, &ViewState { flat: true, ..ViewState::default() });
    (0..2).for_each(|_| state.shift(&nested, "db", Point { x: 5.0, y: 1.0 }));
    assert_eq!(state.moves_in(&nested), [("db".into(), Point { x: 10.0, y: 2.0 })]);
    assert_eq!(state.moves_in(&flat), []);
    state.tidy(&flat, None);
    assert_eq!(state.moves.len(), 1);
    state.tidy(&nested, None);
    assert_eq!(state, ViewState::default());
}
