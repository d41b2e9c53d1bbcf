//! Writes a diagram of types as a Mermaid class diagram.

use super::graph_language::plain;
use super::mermaid_text::escaped;
use crate::class::{Compartment, CompartmentKind, Row};
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, omission};

impl Diagram {
    pub(super) fn to_mermaid_classes(&self, direction: &str) -> String {
        let mut lines = vec!["classDiagram".into(), format!("  direction {direction}")];
        for (index, node) in self.nodes.iter().enumerate() {
            let name = text(node.alias().unwrap_or(&node.name));
            lines.push(format!("  class n{index}[\"{name}\"] {{"));
            lines.push(format!("    <<{}>>", node.type_name));
            let compartments = node.class.iter().flat_map(|it| &it.compartments);
            lines.extend(compartments.flat_map(members).map(|it| format!("    {it}")));
            lines.push("  }".into());
        }
        for edge in &self.edges {
            let arrow = match edge.family {
                EdgeFamily::Derivation => "<|--",
                EdgeFamily::Holding => "*-->",
                EdgeFamily::Capability if edge.is_reversed => "<--o",
                EdgeFamily::Capability => "o-->",
                _ => "..>",
            };
            let label =
                if edge.label.is_empty() { "".into() } else { format!(" : {}", text(&edge.label)) };
            lines.push(format!("  n{} {arrow} n{}{label}", edge.source, edge.target));
        }
        lines.extend(omission(&self.view, self.left_out).map(|it| format!("  note \"{it}\"")));
        lines.join("\n") + "\n"
    }
}

/// Mermaid has one compartment for operations and one for all else, so each line says what it is.
fn members(compartment: &Compartment) -> impl Iterator<Item = String> {
    let kind = match compartment.kind {
        CompartmentKind::Parent | CompartmentKind::Properties | CompartmentKind::Operations => "",
        CompartmentKind::Attributes => "attribute ",
        CompartmentKind::Capabilities => "capability ",
        CompartmentKind::Requirements => "requirement ",
        CompartmentKind::Inputs => "input ",
        CompartmentKind::Artifacts => "artifact ",
        CompartmentKind::Sources => "source ",
        CompartmentKind::Targets => "target ",
        CompartmentKind::Members => "member ",
    };
    let rows = compartment.rows.iter().map(move |Row { name, detail }| {
        let mark = ["()", "?"].into_iter().find(|it| name.ends_with(it)).unwrap_or_default();
        let name = text(&name[..name.len() - mark.len()]);
        match (mark, detail.is_empty()) {
            (_, true) => format!("{kind}{name}{mark}"),
            ("()", false) => format!("{}.{name}()", text(detail)),
            _ => format!("{kind}{name}{mark}: {}", text(detail)),
        }
    });
    let heading = compartment.kind.heading().unwrap_or_default().to_lowercase();
    rows.chain(compartment.rest().map(|rest| format!("{rest} {heading}")))
}

/// Never empty, which no label may be.
fn text(text: &str) -> String {
    escaped(&plain(if text.is_empty() { " " } else { text }))
}
