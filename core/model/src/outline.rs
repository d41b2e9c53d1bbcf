//! Where each thing that can be selected stands in the text.

use serde::{Deserialize, Serialize};
use toscope_base::selection::Selection;
use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node};

use crate::topology::Topology;
use crate::workspace::Unit;

/// The text of one thing, from its name to its last value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutlineItem {
    pub selection: Selection,
    pub span: Span,
}

/// Each node, followed by those of its requirement assignments that stand in its own text; then
/// the groups, policies, steps and types.
pub fn outline(unit: &Unit, topology: &Topology) -> Vec<OutlineItem> {
    let mut items = Vec::with_capacity(topology.nodes.len() + topology.relationships.len());
    for (index, node) in topology.nodes.iter().enumerate() {
        items.push(OutlineItem { selection: node.selection(), span: node.template.span });
        for relationship in topology.relationships_of(index) {
            let span = topology.assignment(relationship).span;
            if node.template.span.contains(span) {
                items.push(OutlineItem { selection: topology.selection(relationship), span });
            }
        }
    }
    let mut add = |name: &Name, select: &dyn Fn(String) -> Selection| {
        let entry = unit.document.root.as_ref().and_then(|root| entry_at(root, name.span()));
        let span = entry.map_or(name.span(), Entry::span);
        items.push(OutlineItem { selection: select(name.as_str().into()), span });
    };
    let template = &topology.template;
    template.groups.iter().for_each(|it| add(&it.name, &|name| Selection::Group { name }));
    template.policies.iter().for_each(|it| add(&it.name, &|name| Selection::Policy { name }));
    for workflow in &template.workflows {
        let step = |name| Selection::Step { workflow: workflow.name.as_str().into(), name };
        workflow.steps.iter().for_each(|(name, _)| add(name, &step));
    }
    for ty in &unit.template.types {
        add(&ty.name, &|name| Selection::Type { kind: ty.kind, name });
    }
    items
}

/// The entry whose key stands at `key`.
fn entry_at(mut node: &Node, key: Span) -> Option<&Entry> {
    loop {
        if let Some(items) = node.items() {
            let after = items.partition_point(|item| item.span().start <= key.start);
            node = items.get(after.checked_sub(1)?)?;
            continue;
        }
        let entries = node.written_entries()?;
        let after = entries.partition_point(|entry| entry.key.span().start <= key.start);
        let entry = entries.get(after.checked_sub(1)?)?;
        if entry.key.span().contains(key) {
            return Some(entry);
        }
        node = &entry.value;
    }
}
