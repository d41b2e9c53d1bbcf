//! Writes a diagram in Graphviz's DOT language.

use html_escape::encode_text;
use toscope_layout::Direction;
use toscope_model::family::NodeFamily;

use super::graph_language::{Visit, label, plain};
use crate::class::{Class, Row};
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode, Part, Resolution, omission};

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
        lines.extend(omission(&self.view, self.left_out).map(|it| format!("  label=\"{it}\";")));
        lines.join("\n") + "\n}\n"
    }

    fn dot_node(&self, index: usize) -> String {
        let node = &self.nodes[index];
        if let Some(class) = &node.class {
            return format!("n{index} [label=<{}>, margin=0.04];", class_table(node, class));
        }
        let look = match node.family {
            _ if node.placeholder_for.is_some() => r#", style="rounded,dashed""#,
            _ if node.terminal.is_some() => ", shape=ellipse",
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

/// One of Graphviz's HTML-like labels.
fn class_table(node: &DiagramNode, class: &Class) -> String {
    // Graphviz refuses an element with no text.
    let html = |text: &str| encode_text(&plain(text)).replace('\\', "\\\\") + " ";
    let wide = |align, content: String| {
        format!(r#"<tr><td colspan="2" align="{align}">{content}</td></tr>"#)
    };
    let title = format!(
        "<b>{}</b><br/>{}",
        html(node.alias().unwrap_or(&node.name)),
        html(&node.type_name)
    );
    let mut table = wide("center", title);
    for compartment in &class.compartments {
        table += "<hr/>";
        table.extend(compartment.kind.heading().map(|it| wide("left", format!("<i>{it}</i>"))));
        for Row { name, detail } in &compartment.rows {
            let (name, detail) = (html(name), html(detail));
            table +=
                &format!(r#"<tr><td align="left">{name}</td><td align="right">{detail}</td></tr>"#);
        }
        table.extend(compartment.rest().map(|it| wide("left", it)));
    }
    format!(r#"<table border="0" cellspacing="0">{table}</table>"#)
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
        EdgeFamily::Holding => ", dir=both, arrowtail=diamond",
        EdgeFamily::Failure | EdgeFamily::Requirement | EdgeFamily::Reading => ", style=dashed",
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
