//! Finds the nodes and the requirement assignments that a change is about.

use toscope_base::{ItemKind, ItemPath};
use toscope_model::topology::{Relationship, Topology};

use crate::editor::Editor;
use crate::entry_file::must_be_in_entry_file;
use crate::owner::Part;
use crate::refusal::Refusal;

pub(super) fn named(topology: &Topology, name: &str) -> Result<usize, Refusal> {
    let unknown = || Refusal::unknown("there is no node template", name, topology.node_names());
    topology.node_named(name).ok_or_else(unknown)
}

pub(super) fn selected<'a>(
    editor: Editor<'a>,
    path: &ItemPath,
) -> Result<&'a Relationship, Refusal> {
    must_be_in_entry_file(editor.types, path)?;
    match editor.owner_in(path, None).map(|owner| owner.part) {
        Ok(Part::Relationship(relationship)) => Ok(relationship),
        // It says how to tell several assignments apart.
        Err(refusal) if path.kind() == Some(ItemKind::Requirement) => Err(refusal),
        _ => Err(Refusal::new("there is no such requirement assignment")),
    }
}

/// The nodes of these names, but for those that are hosted on another of them.
pub(super) fn outermost(topology: &Topology, names: &[String]) -> Result<Vec<usize>, Refusal> {
    let all = names.iter().map(|name| named(topology, name)).collect::<Result<Vec<_>, _>>()?;
    let hosts = |node| std::iter::successors(topology.host_of(node), |&it| topology.host_of(it));
    Ok(all.iter().copied().filter(|&node| !hosts(node).any(|it| all.contains(&it))).collect())
}

/// The node template that an assignment names, which a matched one does not.
pub(super) fn named_target(relationship: &Relationship) -> Option<usize> {
    relationship.target.node().filter(|_| !relationship.matched)
}

/// The assignments that the node `source` has of one requirement.
pub(super) fn assigned<'a>(
    topology: &'a Topology,
    source: usize,
    requirement: &str,
) -> Vec<&'a Relationship> {
    let all = topology.relationships_of(source).iter();
    all.filter(|it| topology.assignment(it).name.as_str() == requirement).collect()
}

/// The assignment that gives `node` its host, or is meant to.
pub(super) fn hosting(topology: &Topology, node: usize) -> Option<&Relationship> {
    let settled = topology.nodes[node].hosting.map(|index| &topology.relationships[index]);
    settled.or_else(|| topology.relationships_of(node).iter().find(|it| it.hosts))
}
