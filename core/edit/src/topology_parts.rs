//! The named parts of a topology, and which file of a fragment or a blueprint each stands in.

use toscope_base::{ItemKind, ItemPath};
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::workspace::Unit;
use toscope_syntax::grammar::TopologyTemplate;
use toscope_yaml::Name;

/// The parent in whose text the item at `path` stands, if the entry file is a fragment. For a
/// blueprint, the imported file.
pub fn parent_defining<'a>(
    types: &'a Types,
    topology: &Topology,
    path: &ItemPath,
) -> Option<&'a Unit> {
    if topology.dialect.blueprint {
        // Any file may add relationships to a node.
        let relationship = topology.relationship_at(&path.truncated(path.segments().len().min(3)));
        let place = match relationship {
            Some(it) => topology.assignment(it).span,
            None => find(&topology.template, path.top_level()?)?.span(),
        };
        return types
            .graph()
            .unit(place.file)
            .filter(|_| place.file != types.graph().entry().source.id());
    }
    types.graph().parents().next()?;
    types.graph().parent_at(find(&topology.template, path.top_level()?)?.span())
}

pub(crate) fn find<'a>(
    topology: &'a TopologyTemplate,
    (kind, name): (ItemKind, &str),
) -> Option<&'a Name> {
    parts(topology).find(|it| it.0 == kind && it.1.as_str() == name).map(|it| it.1)
}

pub(crate) fn parts(topology: &TopologyTemplate) -> impl Iterator<Item = (ItemKind, &Name)> {
    (topology.nodes.iter().map(|it| (ItemKind::Node, &it.name)))
        .chain(topology.inputs.iter().map(|it| (ItemKind::Input, &it.name)))
        .chain(topology.outputs.iter().map(|it| (ItemKind::Output, &it.name)))
        .chain(topology.relationships.iter().map(|it| (ItemKind::RelationshipTemplate, &it.name)))
        .chain(topology.groups.iter().map(|it| (ItemKind::Group, &it.name)))
        .chain(topology.policies.iter().map(|it| (ItemKind::Policy, &it.name)))
        .chain(topology.workflows.iter().map(|it| (ItemKind::Workflow, &it.name)))
}
