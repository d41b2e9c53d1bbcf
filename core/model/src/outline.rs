//! Where each thing that can be selected stands in the text.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_base::source::Span;
use toscope_yaml::Name;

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
        let is_own = name.span().file == unit.source.id();
        items.extend(is_own.then(|| OutlineItem { path, span: unit.definition_span(name) }));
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
    // Those that a fragment has from its parent stand in another text.
    items.retain(|item| item.span.file == unit.source.id());
    items
}
