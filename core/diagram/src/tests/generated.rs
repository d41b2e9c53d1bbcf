//! Large topologies of services that call one another, and how they are laid out.

use std::fmt::Write;

use toscope_check::Analysis;
use toscope_layout::Direction;
use toscope_layout::route::distance;

use super::diagrams::{all_views, analyze_nodes};
use super::invariants::{check_twice, checked};
use crate::diagram_with;
use crate::options::{Collapse, ViewOptions};
use crate::scene::Scene;

/// Each eight nodes are a service on two servers, which depends on two of the twelve before it.
fn services(nodes: usize) -> Analysis {
    let mut text = String::new();
    let mut seed = 1u64;
    let mut below = |limit: usize| {
        seed = seed * 48_271 % 2_147_483_647;
        seed as usize % limit
    };
    for n in 0..nodes / 8 {
        let mut needs = format!("{{host: web_{n}}}, {{dependency: db_{n}}}");
        for _ in 0..n.min(2) {
            write!(needs, ", {{dependency: app_{}}}", n - 1 - below(n.min(12))).unwrap();
        }
        let parts = [
            ("volume", "Root", String::new()),
            ("db_vm", "Compute", format!("{{dependency: volume_{n}}}")),
            ("dbms", "DBMS", format!("{{host: db_vm_{n}}}")),
            ("db", "Database", format!("{{host: dbms_{n}}}")),
            ("web_vm", "Compute", String::new()),
            ("web", "WebServer", format!("{{host: web_vm_{n}}}")),
            ("cache", "SoftwareComponent", format!("{{host: web_vm_{n}}}")),
            ("app", "WebApplication", needs),
        ];
        for (name, ty, needs) in parts {
            writeln!(text, "    {name}_{n}: {{type: {ty}, requirements: [{needs}]}}").unwrap();
        }
    }
    analyze_nodes(&text)
}

#[test]
fn generated_topologies_are_legible_and_repeatable() {
    for nodes in [24, 96] {
        let (once, again) = (all_views(&services(nodes)), all_views(&services(nodes)));
        assert_eq!(once[0].nodes.len(), nodes);
        once.iter().zip(&again).for_each(|(once, again)| check_twice(once, again));
    }
}

#[test]
fn a_thousand_nodes_have_short_edges_and_about_the_shape_of_the_pane() {
    let analysis = services(1_000);
    for (collapse, direction) in
        [(Collapse::Always, Direction::Right), (Collapse::Never, Direction::Down)]
    {
        let options = ViewOptions { collapse, direction, ..ViewOptions::default() };
        let scene = checked(&diagram_with(&analysis, &options));
        assert!(!scene.is_bundled);
        assert!((0.5..2.6).contains(&(scene.width / scene.height)), "{} wide", scene.width);
        let lengths = scene
            .edges
            .iter()
            .map(|edge| edge.points.windows(2).map(|ends| distance(ends[0], ends[1])).sum::<f64>());
        let short = lengths.filter(|&length| length < 2_000.0).count();
        assert!(10 * short > 8 * scene.edges.len(), "only {short} short edges");
    }
}

#[test]
fn expanding_a_host_leaves_the_rest_in_their_order() {
    let analysis = services(1_000);
    let scene = |hosts| {
        diagram_with(&analysis, &ViewOptions { hosts, ..ViewOptions::default() }).layout().unwrap()
    };
    let (before, after) = (scene(vec![]), scene(vec![("web_vm_60".into(), false)]));
    assert_eq!(after.nodes.len(), before.nodes.len() + 3);
    let (before, after) = (rows(&before), rows(&after));
    let kept = before.iter().filter(|row| after.contains(row)).count();
    assert!(10 * kept >= 9 * before.len(), "{kept} of {} rows", before.len());
}

/// The names of the outermost nodes that stand at each height, from left to right.
fn rows(scene: &Scene) -> Vec<Vec<&str>> {
    let mut nodes: Vec<_> = scene.nodes.iter().filter(|node| node.host.is_none()).collect();
    nodes.sort_by_key(|node| (node.frame.y as i64, node.frame.x as i64));
    let rows = nodes.chunk_by(|a, b| a.frame.y == b.frame.y);
    rows.map(|row| row.iter().map(|node| node.name.as_str()).collect()).collect()
}
