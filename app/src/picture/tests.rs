//! Pictures of small templates.

use toscope_base::{ItemKind, ItemPath};
use toscope_diagram::{Collapse, View};
use toscope_model::workspace::Workspace;

use super::*;
use crate::protocol::{RenameTarget, Renamed};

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
    Picture::new(
        toscope_diagram::diagram_with(&toscope_check::analyze(&mut workspace, "a.yaml"), &options)
            .layout()
            .unwrap(),
        options,
    )
}

fn picture(nodes: &str) -> Picture {
    picture_with(nodes, &ViewState::default())
}

fn machines(numbers: std::ops::Range<usize>) -> Picture {
    picture(&numbers.map(|n| format!("    n{n}: {{ type: Compute }}\n")).collect::<String>())
}

fn node(name: &str) -> ItemPath {
    ItemPath::node(name)
}

#[test]
fn arrows_lead_into_a_host_and_hosting_is_shown_on_the_hosted_node() {
    let picture = picture(STACK);
    let [vm, db] = ["vm", "db"].map(|name| picture.with_id(&node(name)).unwrap());
    assert_eq!(picture.neighbour(vm, NavigationStep::Down), Some(db));
    assert_eq!(picture.neighbour(vm, NavigationStep::Up), None);
    assert_eq!(picture.neighbour(db, NavigationStep::Next), Some(vm));
    let hosting = ItemPath::relationship("db", "host", 0);
    assert_eq!(picture.representative(&hosting), Some(db));
    let inside = picture.scene().nodes[db].frame.center();
    assert_eq!(
        [&[][..], &[db], &[vm]].map(|it| picture.node_at(inside, it)),
        [Some(db), Some(vm), None]
    );
}

#[test]
fn a_collapsed_host_stands_for_the_nodes_on_it() {
    let mut state = ViewState::default();
    state.set_collapsed("vm", true);
    let collapsed = picture_with(STACK, &state);
    assert_eq!(
        (collapsed.with_id(&node("db")), collapsed.representative(&node("db"))),
        (None, Some(0))
    );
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

fn renamed(kind: ItemKind, file: &str, from: &str, to: &str) -> Renamed {
    let what = RenameTarget::Item { kind, workflow: None, file: file.into() };
    Renamed { what, from: from.into(), to: to.into() }
}

const MOVES: [Point; 2] = [Point { x: 5.0, y: 1.0 }, Point { x: 40.0, y: 20.0 }];

#[test]
fn an_arrangement_holds_for_one_view_and_pins_the_shape_of_its_pane() {
    let flat_state = ViewState { flat: true, ..ViewState::default() };
    let (nested, flat) = (picture(STACK), picture_with(STACK, &flat_state));
    let all = Arrangements::default().with(&nested, &MOVES);
    assert_eq!((all.moves(&nested, None), all.moves(&flat, None)), (MOVES.into(), Vec::new()));
    assert_eq!(all.pin(ViewState::default().options(Some(60))).aspect, None);
    assert_eq!(all.pin(flat_state.options(Some(60))).aspect, Some(60));
    assert_eq!(all.without(&flat), all);
    assert_eq!(all.without(&nested), Arrangements::default());
}

#[test]
fn a_drag_keeps_the_places_inside_a_collapsed_host() {
    let mut state = ViewState::default();
    state.set_collapsed("vm", true);
    let all = Arrangements::default().with(&picture(STACK), &MOVES);
    let all = all.with(&picture_with(STACK, &state), &[Point::default()]);
    assert_eq!(all.moves(&picture(STACK), None), [Point::default(), MOVES[1]]);
}

#[test]
fn an_arrangement_in_focus_follows_the_renames_of_its_nodes() {
    let mut state = ViewState { focus: Some("vm".into()), ..ViewState::default() };
    state.switch_to_file("a.yaml");
    let mut all = Arrangements::default().with(&picture_with(STACK, &state), &MOVES);
    for (kind, from, to) in [
        (ItemKind::Node, "vm", "box"),
        (ItemKind::Node, "db", "sql"),
        (ItemKind::Input, "sql", "x"),
    ] {
        all.follow(&renamed(kind, "a.yaml", from, to));
        state.follow(&renamed(kind, "a.yaml", from, to));
    }
    assert_eq!(
        all.moves(&picture_with(&STACK.replace("vm", "box").replace("db", "sql"), &state), None),
        MOVES
    );
}

#[test]
fn collapsed_hosts_and_the_focus_belong_to_one_file_and_follow_renames() {
    let view = |name: &str| Some(View::Workflow(name.into()));
    let mut state =
        ViewState { focus: Some("vm".into()), view: view("up"), ..ViewState::default() };
    state.set_collapsed("vm", true);
    state.switch_to_file("a.yaml");
    state.switch_to_file("b.yaml");
    assert_eq!((&state.focus, state.hosts.len()), (&None, 0));
    state.follow(&renamed(ItemKind::Node, "b.yaml", "vm", "wrong"));
    state.follow(&renamed(ItemKind::Node, "a.yaml", "vm", "box"));
    state.follow(&renamed(ItemKind::Workflow, "b.yaml", "up", "deploy"));
    state.follow(&Renamed { what: RenameTarget::File, from: "a.yaml".into(), to: "c.yaml".into() });
    state.switch_to_file("c.yaml");
    assert_eq!((state.focus, state.hosts), (Some("box".into()), vec![("box".into(), true)]));
    assert_eq!(state.view, view("deploy"));
}

/// `left` and `right` have the same two substitutes, each with a node `vm`.
fn package(state: &ViewState) -> Picture {
    let mut workspace = Workspace::new();
    let mut add = |path: &str, body: &str| {
        workspace
            .set_file(path, format!("tosca_definitions_version: tosca_simple_yaml_1_3\n{body}"))
    };
    add("types.yaml", "node_types: { Part: { derived_from: tosca.nodes.Root } }");
    for path in ["a.yaml", "b.yaml"] {
        let topology = "{ substitution_mappings: { node_type: Part }, node_templates: { vm: { type: Compute } } }";
        add(path, &format!("imports: [types.yaml]\ntopology_template: {topology}"));
    }
    let nodes = "{ node_templates: { left: { type: Part }, right: { type: Part } } }";
    add("main.yaml", &format!("imports: [types.yaml, a.yaml, b.yaml]\ntopology_template: {nodes}"));
    let options = state.options(None);
    let diagram = toscope_diagram::diagram_with(
        &toscope_check::analyze(&mut workspace, "main.yaml"),
        &options,
    );
    Picture::new(diagram.layout().unwrap(), options)
}

fn state_of_package() -> ViewState {
    ViewState { file: Some("main.yaml".into()), ..ViewState::default() }
}

fn renamed_node(file: &str, from: &str, to: &str) -> Renamed {
    let what = RenameTarget::Item { kind: ItemKind::Node, workflow: None, file: file.into() };
    Renamed { what, from: from.into(), to: to.into() }
}

#[test]
fn each_copy_of_a_substitute_stands_for_its_nodes_and_the_last_visited_comes_first() {
    let (mut state, vm) = (state_of_package(), node("vm").in_file("a.yaml"));
    state.set_collapsed("left", true);
    state.set_collapsed("right", true);
    assert_eq!(package(&state).representatives(&vm).len(), 2);

    let picture = package(&state_of_package());
    for key in ["node left › vm", "node right › vm"] {
        assert_eq!(picture.representative_near(&vm, Some(&key.into())), picture.with_key(key));
    }
    assert_eq!(picture.representative(&node("vm")), None);
}

#[test]
fn a_choice_and_a_key_follow_the_rename_of_a_node_and_of_a_file() {
    let mut state = state_of_package();
    state.choose(&node("left"), "old.yaml");
    state.focus = Some("left › vm".into());
    state.follow(&renamed_node("main.yaml", "left", "right"));
    state.follow(&Renamed {
        what: RenameTarget::File,
        from: "old.yaml".into(),
        to: "b.yaml".into(),
    });
    let picture = package(&state);
    let right = picture.shape(picture.with_id(&node("right")).unwrap()).node().unwrap();
    assert_eq!(right.substitute.as_deref(), Some("b.yaml"));

    for (file, focus) in [("a.yaml", "right › vm"), ("b.yaml", "right › box")] {
        state.follow_inside(&KeyRename::inside(&renamed_node(file, "vm", "box"), file, &picture));
        assert_eq!(state.focus.as_deref(), Some(focus));
    }
}

#[test]
fn each_choice_of_substitutes_has_its_own_arrangement() {
    let mut state = state_of_package();
    let first = package(&state);
    let moves = first.shifted(Vec::new(), &[0], Point { x: -400.0, y: 0.0 });
    let arrangements = Arrangements::default().with(&first, &moves);
    state.choose(&node("left"), "b.yaml");
    assert_eq!(arrangements.moves(&package(&state), None), []);
    state.choose(&node("left"), "a.yaml");
    assert_eq!(arrangements.moves(&package(&state), None), moves);
}
