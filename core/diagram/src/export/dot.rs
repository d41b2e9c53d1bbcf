//! Writes a diagram in Graphviz's DOT language.

use toscope_layout::Direction;
use toscope_model::family::NodeFamily;

use super::graph_language::{Visit, label, plain};
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, Part, Resolution};

const DEFAULTS: &str = r##"  graph [fontname="Helvetica", style="rounded,filled", color="#c3cedc", fillcolor="#eef2f7"];
  node [fontname="Helvetica", fontsize=11, shape=box, style="rounded,filled", color="#64748b", fillcolor="white"];
  edge [fontname="Helvetica", fontsize=10, color="#64748b"];"##;

impl Diagram {
    /// A host is a cluster, with a node of its own inside for edges to end at. Names stand only
    /// in labels, so any name will do.
    pub fn to_dot(&self) -> String {
        let direction = if self.direction == Direction::Down { "TB" } else { "LR" };
        let mut lines = vec![format!("digraph tosca {{\n  rankdir={direction};\n{DEFAULTS}")];
        for (visit, depth) in self.walk() {
            let indent = "  ".repeat(depth + 1);
            lines.push(match visit {
                Visit::Leaf(node) => format!("{indent}{}", self.dot_node(node)),
                Visit::Enter(node) => {
                    format!("{indent}subgraph cluster_{node} {{\n{indent}  {}", self.dot_node(node))
                }
                Visit::Leave => format!("{indent}}}"),
            });
        }
        lines.extend(self.edges.iter().map(dot_edge));
        lines.join("\n") + "\n}\n"
    }

    fn dot_node(&self, index: usize) -> String {
        let node = &self.nodes[index];
        let look = match node.family {
            _ if node.placeholder_for.is_some() => r#", style="rounded,dashed""#,
            _ if node.part == Part::Bus => ", shape=hexagon",
            _ if node.part.is_port() || node.part.is_exit() => ", shape=ellipse",
            NodeFamily::Database | NodeFamily::Storage => ", shape=cylinder",
            _ => "",
        };
        let lines = label(node).into_iter().filter(|line| !line.is_empty());
        let label = lines.map(|line| escaped(&line)).collect::<Vec<_>>().join("\\n");
        let dimmed = if node.parent_file.is_some() { ", color=gray, fontcolor=gray40" } else { "" };
        let dashed = if node.is_conditional { r#", style="rounded,dashed""# } else { "" };
        format!("n{index} [label=\"{label}\"{look}{dimmed}{dashed}];")
    }
}

fn dot_edge(edge: &DiagramEdge) -> String {
    let head = match edge.family {
        EdgeFamily::Hosting => "diamond",
        EdgeFamily::Attachment => "box",
        EdgeFamily::Link | EdgeFamily::Capability => "dot",
        EdgeFamily::Derivation => "empty",
        EdgeFamily::Connection | EdgeFamily::Next | EdgeFamily::Success => "normal",
        _ => "vee",
    };
    let style = match edge.family {
        _ if edge.resolution != Resolution::Explicit || edge.is_conditional => ", style=dashed",
        EdgeFamily::Failure | EdgeFamily::Requirement => ", style=dashed",
        EdgeFamily::Dependency | EdgeFamily::Capability => ", style=dotted",
        _ => "",
    };
    let end = if edge.is_reversed { "dir=back, arrowtail" } else { "arrowhead" };
    let (source, target, label) = (edge.source, edge.target, escaped(&plain(&edge.label)));
    format!("  n{source} -> n{target} [label=\"{label}\", {end}={head}{style}];")
}

/// Graphviz reads escapes and HTML's entities in a quoted label.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
