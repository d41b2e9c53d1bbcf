//! Writes a diagram as a Mermaid flowchart.

use toscope_layout::Direction;
use toscope_model::family::NodeFamily;

use super::graph_language::{Visit, label, plain};
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, Part, Resolution};

impl Diagram {
    /// Hosts are subgraphs. Names stand only in labels, so any name will do.
    pub fn to_mermaid(&self) -> String {
        let direction = if self.direction == Direction::Down { "TB" } else { "LR" };
        let mut lines = vec![format!("flowchart {direction}")];
        for (visit, depth) in self.walk() {
            let line = match visit {
                Visit::Leaf(index) => {
                    let node = &self.nodes[index];
                    let (open, close) = match node.family {
                        _ if node.placeholder_for.is_some() => ("([", "])"),
                        _ if node.part == Part::Bus => ("{{", "}}"),
                        _ if node.part.is_port() || node.part.is_exit() => ("([", "])"),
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
                EdgeFamily::Dependency | EdgeFamily::Failure | EdgeFamily::Requirement => "-.->",
                EdgeFamily::Hosting => "==>",
                EdgeFamily::Link | EdgeFamily::Capability => "--o",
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
        lines.join("\n") + "\n"
    }
}

fn quoted(lines: &[String], separator: &str) -> String {
    let lines: Vec<_> =
        lines.iter().filter(|it| !it.trim().is_empty()).map(|it| escaped(it)).collect();
    format!("\"{}\"", if lines.is_empty() { "#32;".into() } else { lines.join(separator) })
}

/// Mermaid reads a label as Markdown and as HTML, so all that is not plainly harmless becomes an
/// entity code.
fn escaped(text: &str) -> String {
    let mut result = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_in_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let is_harmless = match c {
            // Its lexer finds `direction TB` even inside quotes.
            _ if c.is_whitespace() => {
                c == ' ' && !before.is_empty() && !before.ends_with("direction")
            }
            '_' | '-' | '.' => is_in_word,
            // It holds entity codes in these while it parses.
            'ﬂ' | '°' | '¶' => false,
            _ => !c.is_ascii() || c.is_alphanumeric() || [',', '/'].contains(&c),
        };
        match is_harmless {
            true => result.push(c),
            false => result += &format!("#{};", u32::from(c)),
        }
    }
    result
}
