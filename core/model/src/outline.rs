//! Where each thing that can be selected stands in the text.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node};

use crate::topology::Topology;
use crate::workspace::Unit;

/// The text of one thing, from its name to its last value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutlineItem {
    pub path: ItemPath,
    pub span: Span,
}

/// Each node, followed by those of its requirement assignments that stand in its own text; then
/// the groups, policies, steps and types.
pub fn outline(unit: &Unit, topology: &Topology) -> Vec<OutlineItem> {
    let mut items = Vec::with_capacity(topology.nodes.len() + topology.relationships.len());
    for (index, node) in topology.nodes.iter().enumerate() {
        items.push(OutlineItem { path: node.path(), span: node.template.span });
        for relationship in topology.relationships_of(index) {
            let span = topology.assignment(relationship).span;
            if node.template.span.contains(span) {
                items.push(OutlineItem { path: topology.path_of(relationship), span });
            }
        }
    }
    let mut add = |name: &Name, path: ItemPath| {
        let entry = unit.document.root.as_ref().and_then(|root| entry_at(root, name.span()));
        items.push(OutlineItem { path, span: entry.map_or(name.span(), Entry::span) });
    };
    let template = &topology.template;
    template.groups.iter().for_each(|it| add(&it.name, ItemPath::group(&it.name)));
    template.policies.iter().for_each(|it| add(&it.name, ItemPath::policy(&it.name)));
    for workflow in &template.workflows {
        let path = ItemPath::workflow(&workflow.name);
        workflow.steps.iter().for_each(|(name, _)| add(name, path.step(name)));
    }
    for ty in &unit.template.types {
        add(&ty.name, ItemPath::type_definition(ty.kind, &ty.name));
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
