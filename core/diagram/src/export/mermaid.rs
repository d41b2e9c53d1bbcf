//! Writes a diagram as a Mermaid flowchart, unless it is one of types.

use toscope_layout::Direction;
use toscope_model::family::NodeFamily;

use super::graph_language::{Visit, label, plain};
use super::mermaid_text::escaped;
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, Part, Resolution, omission};
use crate::options::View;

impl Diagram {
    /// Hosts are subgraphs. Names stand only in labels, so any name will do.
    pub fn to_mermaid(&self) -> String {
        let direction = if self.direction == Direction::Down { "TB" } else { "LR" };
        // Mermaid refuses a class diagram with nothing in it.
        if self.view == View::Types && !self.nodes.is_empty() {
            return self.to_mermaid_classes(direction);
        }
        let mut lines = vec![format!("flowchart {direction}")];
        for (visit, depth) in self.walk() {
            let line = match visit {
                Visit::Leaf(index) => {
                    let node = &self.nodes[index];
                    let (open, close) = match node.family {
                        _ if node.placeholder_for.is_some() => ("([", "])"),
                        _ if node.part == Part::Bus => ("{{", "}}"),
                        _ if node.part.is_port() || node.part.is_exit() => ("([", "])"),
                        _ if node.terminal.is_some() => (">", "]"),
                        NodeFamily::Database | NodeFamily::Storage => ("[(", ")]"),
                        _ => ("(", ")"),
                    };
                    format!("n{index}{open}{}{close}", quoted(&label(node), "<br>"))
                }
                // Mermaid leaves room for just one line in a subgraph's title.
                Visit::Enter(index) => {
                    format!("subgraph n{index}[{}]", quoted(&label(&self.nodes[index]), " · "))
                }
                Visit::Leave => "end".into(),
            };
            lines.push("  ".repeat(depth + 1) + &line);
        }
        for edge in &self.edges {
            let arrow = match edge.family {
                _ if edge.resolution != Resolution::Explicit || edge.is_conditional => "-.->",
                EdgeFamily::Dependency | EdgeFamily::Failure | EdgeFamily::Reading => "-.->",
                EdgeFamily::Hosting => "==>",
                EdgeFamily::Link => "--o",
                _ => "-->",
            };
            let label = match edge.label.trim() {
                "" => String::new(),
                text => format!("|{}|", quoted(&[plain(text)], "")),
            };
            let (source, target) = edge.ends();
            lines.push(format!("  n{source} {arrow}{label} n{target}"));
        }
        for (index, _) in self.nodes.iter().enumerate().filter(|(_, it)| it.parent_file.is_some()) {
            lines.push(format!("  style n{index} opacity:0.4"));
        }
        for (index, _) in self.nodes.iter().enumerate().filter(|(_, it)| it.is_conditional) {
            lines.push(format!("  style n{index} stroke-dasharray:8 4"));
        }
        let note = omission(&self.view, self.left_out);
        lines.extend(note.map(|it| format!("  note[{}]", quoted(&[it], ""))));
        lines.join("\n") + "\n"
    }
}

fn quoted(lines: &[String], separator: &str) -> String {
    let lines: Vec<_> =
        lines.iter().filter(|it| !it.trim().is_empty()).map(|it| escaped(it)).collect();
    format!("\"{}\"", if lines.is_empty() { "#32;".into() } else { lines.join(separator) })
}
