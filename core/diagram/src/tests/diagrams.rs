//! Makes diagrams to test with.

use proptest::prelude::*;
use toscope_base::ItemPath;
use toscope_check::Analysis;
use toscope_layout::Direction;
use toscope_model::family::NodeFamily;
use toscope_model::workspace::Workspace;

use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode, Resolution};
use crate::options::{Collapse, View, ViewOptions};
use crate::{diagram_with, views};

const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
";

/// Of a template whose text goes on from its `node_templates`.
pub fn analyze_nodes(text: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", HEAD.to_owned() + text);
    toscope_check::analyze(&mut workspace, "a.yaml")
}

/// Reads `vm/db` as `db` inside `vm`, and `app -label-> db` as an edge.
pub fn parse(text: &str) -> Diagram {
    let mut diagram = Diagram::default();
    let find = |diagram: &mut Diagram, path: &str| {
        path.split('/').fold(None, |host, name| {
            let known = diagram.nodes.iter().position(|node| node.name == name);
            Some(known.unwrap_or_else(|| add_node(diagram, name, host)))
        })
    };
    for item in text.split([';', '\n']) {
        let words: Vec<_> = item.split_whitespace().collect();
        match words[..] {
            [source, arrow, target] if arrow.ends_with("->") => {
                let source = find(&mut diagram, source).unwrap();
                let target = find(&mut diagram, target).unwrap();
                add_edge(&mut diagram, source, target, arrow.trim_matches(['-', '>']));
            }
            _ => words.iter().for_each(|path| _ = find(&mut diagram, path)),
        }
    }
    diagram
}

/// Nodes with the given hosts, and edges between them, with names of many lengths.
pub fn numbered(
    hosts: impl IntoIterator<Item = Option<usize>>,
    edges: impl IntoIterator<Item = (usize, usize)>,
) -> Diagram {
    let mut diagram = Diagram::default();
    for (index, host) in hosts.into_iter().enumerate() {
        let name = format!("n{index}{}", "_wide".repeat(index * 7 % 11 / 3));
        add_node(&mut diagram, &name, host);
    }
    for (source, target) in edges {
        let label = ["db", "dependency", "a_rather_long_requirement"][(source + target) % 3];
        add_edge(&mut diagram, source, target, label);
    }
    diagram
}

/// Any nesting, with any edges: loops, parallel edges, cycles, and edges to a node's own host.
pub fn random(max_nodes: usize, max_edges: usize) -> impl Strategy<Value = Diagram> {
    (1..=max_nodes, 0.01..0.99).prop_flat_map(move |(count, hosted)| {
        let hosts = prop::collection::vec(prop::option::weighted(hosted, 0..count), count);
        let edges = prop::collection::vec((0..count, 0..count), 0..=max_edges);
        (hosts, edges).prop_map(|(hosts, edges)| {
            let earlier = |(node, host): (usize, Option<usize>)| host?.checked_rem(node);
            numbered(hosts.into_iter().enumerate().map(earlier), edges)
        })
    })
}

/// A random diagram in which any node may have a count, a mark, a matched host or open edges.
pub fn random_with_meaning(max_nodes: usize, max_edges: usize) -> impl Strategy<Value = Diagram> {
    let traits = prop::collection::vec((any::<[bool; 3]>(), 0..3), max_nodes);
    (random(max_nodes, max_edges), traits).prop_map(|(mut diagram, traits)| {
        for (index, ([is_multiple, is_wanting, is_matched], open)) in
            (0..diagram.nodes.len()).zip(traits)
        {
            let node = &mut diagram.nodes[index];
            node.multiplicity = is_multiple.then(|| (index * 99).to_string());
            node.unassigned.extend(is_wanting.then(|| "host".into()));
            node.host_matched = is_matched && node.host.is_some();
            (0..open).for_each(|_| add_open_edge(&mut diagram, index, "cache"));
        }
        diagram
    })
}

pub fn add_node(diagram: &mut Diagram, name: &str, host: Option<usize>) -> usize {
    use NodeFamily::*;
    let families = [
        Compute,
        Software,
        Application,
        Database,
        Storage,
        Network,
        Container,
        LoadBalancer,
        Other,
    ];
    let family = families[diagram.nodes.len() % families.len()];
    let (type_name, subtitle) = (format!("test.{family:?}"), format!("{family:?}"));
    diagram.nodes.push(DiagramNode {
        id: Some(ItemPath::node(name)),
        name: name.into(),
        type_name,
        subtitle,
        family,
        host,
        ..DiagramNode::default()
    });
    diagram.nodes.len() - 1
}

pub fn add_edge(diagram: &mut Diagram, source: usize, target: usize, label: &str) {
    let id = ItemPath::relationship(&diagram.nodes[source].name, label, diagram.edges.len() as u32);
    let plain = DiagramEdge::plain(source, target, EdgeFamily::Connection, label);
    let (relationships, type_name) = (vec![id], "test.ConnectsTo".into());
    diagram.edges.push(DiagramEdge { relationships, type_name, ..plain });
}

/// An open requirement. All have placeholders of the same name.
pub fn add_open_edge(diagram: &mut Diagram, source: usize, label: &str) {
    let placeholder = add_node(diagram, "any Endpoint", None);
    add_edge(diagram, source, placeholder, label);
    let edge = diagram.edges.last_mut().unwrap();
    edge.resolution = Resolution::Open;
    diagram.nodes[placeholder].placeholder_for = Some(edge.relationships[0].clone());
    diagram.nodes[placeholder].id = None;
}

/// Nested, flat, collapsed and each other view, in both directions.
pub fn all_views(analysis: &Analysis) -> Vec<Diagram> {
    let of = |view| ViewOptions { view: Some(view), ..ViewOptions::default() };
    let mut all = vec![
        of(View::Topology),
        ViewOptions { flat: true, ..of(View::Topology) },
        ViewOptions { collapse: Collapse::Always, ..of(View::Topology) },
        ViewOptions { values: true, ..of(View::Topology) },
        of(View::Types),
        of(View::Order),
    ];
    all.extend(views(analysis).has_network.then(|| of(View::Network)));
    all.extend(views(analysis).workflows.into_iter().map(View::Workflow).map(of));
    let down = all.iter().map(|options| diagram_with(analysis, options));
    down.flat_map(|it| [it.clone(), Diagram { direction: Direction::Right, ..it }]).collect()
}
