//! Nodes that were dragged: where they and their edges stand, also after the text has changed.

use toscope_core::{ViewOptions, Workspace};
use toscope_diagram::{Arrangement, NodePlace, Scene, diagram_with};
use toscope_layout::{Point, Rect};

const SHOP: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    front: { type: Compute }
    web: { type: WebServer, requirements: [ host: front, dependency: api ] }
    back: { type: Compute, requirements: [ dependency: store ] }
    api: { type: WebServer, requirements: [ host: back, dependency: dbms ] }
    dbms: { type: DBMS, requirements: [ host: back ] }
    store: { type: Compute }
    spare: { type: Compute, requirements: [ local_storage: BlockStorage ] }
";

fn lay_out(text: &str, set: impl FnOnce(&mut ViewOptions)) -> Scene {
    let (mut workspace, mut options) = (Workspace::new(), ViewOptions::default());
    workspace.set_file("a.yaml", text.to_owned());
    set(&mut options);
    diagram_with(workspace.analyze("a.yaml").as_ref(), &options).layout().unwrap()
}

fn at(scene: &Scene, name: &str) -> usize {
    scene.nodes.iter().position(|node| node.name == name).unwrap()
}

fn frame(scene: &Scene, name: &str) -> Rect {
    scene.nodes[at(scene, name)].frame
}

fn corner(scene: &Scene, name: &str) -> (f64, f64) {
    (frame(scene, name).x, frame(scene, name).y)
}

/// The places after a drag from `places`.
fn dragged(laid_out: &Scene, places: &[NodePlace], name: &str, x: f64, y: f64) -> Vec<NodePlace> {
    let (mut moves, node) = (laid_out.moves_to(places), at(laid_out, name));
    moves.resize(laid_out.nodes.len(), Point::default());
    moves[node] = Point { x: moves[node].x + x, y: moves[node].y + y };
    laid_out.places(&laid_out.without_overlaps(moves, &[node]))
}

/// Checks that nothing lies on anything else, and that each edge meets its ends and no name.
fn shown(laid_out: &Scene, places: &[NodePlace]) -> Scene {
    let arrangement = Arrangement { moves: laid_out.moves_to(places), ..Default::default() };
    let scene = laid_out.arranged(&arrangement);
    let placeholders = scene.edges.iter().filter_map(|edge| edge.placeholder.as_deref());
    let boxes: Vec<_> = scene.nodes.iter().chain(placeholders).collect();
    for (index, node) in boxes.iter().enumerate() {
        assert!(scene.bounds().holds(node.frame));
        if let Some(host) = node.host.map(|host| &scene.nodes[host]) {
            assert!(host.frame.holds(node.frame) && !host.tile.overlaps(node.frame));
        }
        for other in boxes[..index].iter().filter(|other| other.host == node.host) {
            assert!(!node.frame.overlaps(other.frame), "{} is on {}", node.name, other.name);
        }
    }
    for edge in &scene.edges {
        let target = edge.ends.1.map(|it| &scene.nodes[it]).or(edge.placeholder.as_deref());
        let ends = [
            (&scene.nodes[edge.ends.0], edge.points.first()),
            (target.unwrap(), edge.points.last()),
        ];
        for (end, point) in ends {
            let spot = spanned(*point.unwrap(), *point.unwrap());
            assert!(
                end.frame.holds(spot) && !end.frame.overlaps(spot),
                "{} is loose",
                edge.tooltip
            );
        }
        for node in &boxes {
            let name = node.header_area();
            let is_crossed = edge.points.windows(2).any(|it| spanned(it[0], it[1]).overlaps(name));
            assert!(!is_crossed, "{} runs through the name of {}", edge.tooltip, node.name);
        }
    }
    scene
}

fn spanned(a: Point, b: Point) -> Rect {
    Rect { x: a.x.min(b.x), y: a.y.min(b.y), width: (a.x - b.x).abs(), height: (a.y - b.y).abs() }
}

#[test]
fn a_dragged_node_takes_its_edges_along_and_its_host_grows() {
    let laid_out = lay_out(SHOP, |_| {});
    for (name, x, y) in [("api", 400.0, 30.0), ("api", -300.0, -90.0), ("back", 90.0, -700.0)] {
        let scene = shown(&laid_out, &dragged(&laid_out, &[], name, x, y));
        assert_eq!(frame(&scene, "api"), frame(&laid_out, "api").moved(Point { x, y }));
    }
}

#[test]
fn places_hold_in_the_layout_for_any_pane() {
    let [tall, wide] = [60, 210].map(|aspect| lay_out(SHOP, |it| it.aspect = Some(aspect)));
    assert_ne!(corner(&tall, "spare"), corner(&wide, "spare"));
    let places = dragged(&wide, &[], "store", 300.0, 40.0);
    let (there, here) = (shown(&wide, &places), shown(&tall, &places));
    for node in &there.nodes {
        assert_eq!(corner(&here, &node.name), corner(&there, &node.name));
    }
}

#[test]
fn nodes_stay_when_others_come_go_or_are_typed_over() {
    let laid_out = lay_out(SHOP, |_| {});
    let places = dragged(&laid_out, &[], "store", 500.0, 200.0);
    let before = shown(&laid_out, &places);
    let after = |text: &str| shown(&lay_out(text, |_| {}), &places);
    let new = (0..6)
        .map(|n| format!("    n{n}: {{ type: Compute, requirements: [ dependency: store ] }}\n"));
    let added = after(&(SHOP.to_owned() + &new.collect::<String>()));
    let removed = after(&SHOP.replace("    web:", "    # web:"));
    let retyped = after(&SHOP.replace("back", "rear"));
    for name in ["front", "api", "dbms", "store", "spare"] {
        for scene in [&added, &removed, &retyped] {
            assert_eq!(corner(scene, name), corner(&before, name), "{name}");
        }
    }
    let rehosted = after(
        &SHOP.replace("DBMS, requirements: [ host: back", "DBMS, requirements: [ host: front"),
    );
    assert_eq!(corner(&rehosted, "web"), corner(&before, "web"));
}

#[test]
fn a_host_that_opens_pushes_its_neighbour_aside() {
    let collapsed = lay_out(SHOP, |it| it.hosts.push(("back".into(), true)));
    let (back, spare) = (frame(&collapsed, "back"), frame(&collapsed, "spare"));
    let places = dragged(&collapsed, &[], "spare", back.x - spare.x, back.bottom() + 8.0 - spare.y);
    let (closed, open) = (shown(&collapsed, &places), shown(&lay_out(SHOP, |_| {}), &places));
    assert_eq!(corner(&open, "back"), corner(&closed, "back"));
    assert_ne!(corner(&open, "spare"), corner(&closed, "spare"));
}

#[test]
fn the_places_of_another_topology_do_not_count() {
    let places = dragged(&lay_out(SHOP, |_| {}), &[], "store", 500.0, 200.0);
    let others = ["front", "web", "back", "api", "dbms"];
    let other =
        others.iter().fold(SHOP.to_owned(), |text, name| text.replace(name, &format!("{name}_x")));
    assert_eq!(lay_out(&other, |_| {}).moves_to(&places), []);
}

#[test]
fn an_edge_goes_around_a_node_that_is_dropped_on_it() {
    let laid_out = lay_out(SHOP, |_| {});
    let places = dragged(&laid_out, &[], "store", 0.0, 400.0);
    let scene = shown(&laid_out, &places);
    let route = |scene: &Scene| {
        let edge = scene.edges.iter().find(|edge| edge.source == "back").unwrap();
        (
            edge.points.windows(2).map(|ends| spanned(ends[0], ends[1])).collect::<Vec<_>>(),
            edge.label_box,
        )
    };
    let (label, spare) = (route(&scene).1.center(), frame(&scene, "spare").center());
    let (x, y) = ((label.x - spare.x).round(), (label.y - spare.y).round());
    let scene = shown(&laid_out, &dragged(&laid_out, &places, "spare", x, y));
    let (segments, label) = route(&scene);
    assert!(segments.iter().chain([&label]).all(|it| !it.overlaps(frame(&scene, "spare"))));
}

#[test]
fn no_drags_and_edits_put_one_box_on_another() {
    let mut seed = 7_u64;
    let mut roll = |below: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % below
    };
    for _ in 0..8 {
        let (mut text, mut places) = (SHOP.to_owned(), Vec::new());
        for step in 0..10 {
            let host = ["front", "back", "store", "spare"][roll(4)];
            text += &match roll(4) {
                0 => format!("    n{step}: {{ type: DBMS, requirements: [ host: {host} ] }}\n"),
                1 => format!(
                    "    n{step}: {{ type: Compute, requirements: [ dependency: {host} ] }}\n"
                ),
                _ => String::new(),
            };
            let laid_out = lay_out(&text, |it| it.hosts.push((host.into(), roll(4) == 0)));
            let before = shown(&laid_out, &places);
            let node = &before.nodes[roll(before.nodes.len())];
            let [x, y] = [(); 2].map(|()| roll(600) as f64 - 300.0);
            places = dragged(&laid_out, &places, &node.name, x, y);
            assert_eq!(
                frame(&shown(&laid_out, &places), &node.name),
                node.frame.moved(Point { x, y })
            );
        }
    }
}
