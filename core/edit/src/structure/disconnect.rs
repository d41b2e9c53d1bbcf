//! Removes one requirement assignment.

use toscope_base::diagnostic::{excerpt, list_names};
use toscope_model::topology::{Relationship, Topology};
use toscope_yaml::patch::{Draft, Path, Removal};

use super::dangling_references;
use super::lookup::{assigned, hosting};
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::sections::NODES;

pub(super) fn from_target(
    editor: Editor,
    source: usize,
    requirement: &str,
    target: &str,
) -> Result<Edit, Refusal> {
    let (topology, name) = (editor.topology, editor.topology.nodes[source].name());
    let assigned = assigned(topology, source, requirement);
    if assigned.is_empty() {
        let firsts = topology.relationships_of(source).iter().filter(|it| it.index == 0);
        let known = firsts.map(|it| topology.assignment(it).name.as_str());
        return Err(Refusal::unknown(&format!("`{name}` does not assign"), requirement, known));
    }
    let written = |it: &Relationship| topology.assignment(it).node.as_deref();
    let matched = |it: &Relationship| Some(topology.nodes[it.target.node()?].name().as_str());
    let found = assigned.iter().rfind(|it| written(it) == Some(target));
    match found.or_else(|| assigned.iter().rfind(|it| matched(it) == Some(target))) {
        Some(relationship) => unassign(editor, relationship),
        None => {
            let lack = format!("`{name}` has no `{}` with the target", excerpt(requirement, 120));
            Err(Refusal::unknown(&lack, target, assigned.iter().filter_map(|it| written(it))))
        }
    }
}

pub(super) fn unhost(editor: Editor, nodes: &[usize]) -> Result<Edit, Refusal> {
    let hostings = nodes.iter().filter_map(|&node| hosting(editor.topology, node));
    unassign_all(editor, &hostings.collect::<Vec<_>>())
}

pub(super) fn unassign(editor: Editor, relationship: &Relationship) -> Result<Edit, Refusal> {
    unassign_all(editor, &[relationship])
}

/// No two of them have the same source.
fn unassign_all(editor: Editor, relationships: &[&Relationship]) -> Result<Edit, Refusal> {
    let (topology, mut draft) = (editor.topology, Draft::new(editor.file, editor.root));
    let mut notes = Vec::new();
    for relationship in relationships {
        remove_assignment(editor, &mut draft, relationship)?;
        let name = &topology.assignment(relationship).name;
        notes.extend(note_on_copies(topology, relationship.source, name));
    }
    notes.extend(dangling_references::note(editor, &[], relationships));
    Ok(caution::with_notes(draft, notes))
}

pub(super) fn remove_assignment(
    editor: Editor,
    draft: &mut Draft,
    relationship: &Relationship,
) -> Result<(), Refusal> {
    let topology = editor.topology;
    let (node, name) =
        (&topology.nodes[relationship.source], &topology.assignment(relationship).name);
    // TOSCA has no way to say that a copy lacks something.
    if !editor.is_own(relationship) && assigned(topology, relationship.source, name).len() == 1 {
        let original = excerpt(node.template.copy.as_deref().unwrap_or_default(), 120);
        let message = format!("`{}` has `{name}` as a copy of `{original}`", node.name());
        let hint = format!("give it another target here, or disconnect `{original}`");
        return Err(Refusal::new(message).hint(hint));
    }
    let path = editor.own_assignment(draft, relationship)?.path().clone();
    let is_in_item = path.parent().last().is_some_and(|step| step.name().is_none());
    let path = if is_in_item { path.parent() } else { path };
    Ok(draft.remove_whole(&removal(editor, path, &editor.template_path(NODES, node.name())))?)
}

/// Of the assignment at `path`, from the node template at `node`.
pub(super) fn removal(editor: Editor, path: Path, node: &Path) -> Removal {
    Removal {
        may_leave_null: !editor.topology.dialect.has_exact_types(),
        ..Removal::new(path, node)
    }
}

/// Names the nodes that take `requirement` from `source` by `copy`, at any remove.
pub(super) fn note_on_copies(
    topology: &Topology,
    source: usize,
    requirement: &str,
) -> Option<String> {
    let templates = &topology.template.nodes;
    let original = |&node: &usize| {
        let overrides =
            templates[node].requirements.iter().any(|it| it.name.as_str() == requirement);
        topology.node_named(templates[node].copy.as_ref().filter(|_| !overrides)?)
    };
    let copies = (0..templates.len()).filter(|node| {
        let mut originals = std::iter::successors(original(node), original).take(templates.len());
        *node != source && originals.any(|it| it == source)
    });
    let names = list_names(copies.map(|node| templates[node].name.as_str()), "and");
    (!names.is_empty()).then(|| format!("this also changes {names} through `copy`"))
}
