//! Gives a requirement a target: a further one, another one, or another host.

use toscope_base::diagnostic::{excerpt, list_names};
use toscope_check::Analysis;
use toscope_model::topology::{Relationship, Topology};
use toscope_model::types::TypeId;
use toscope_model::value::EvalBudget;
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Value};

use super::change::Connection;
use super::disconnect::{self, note_on_copies};
use super::dry_run::{self, Capacity, DryRun};
use super::lookup::{assigned, hosting, named, named_target};
use super::required_properties;
use super::style::NodeStyle;
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::sections::{NODES, keyname};

pub(super) fn connect(editor: Editor, new: &Connection) -> Result<Edit, Refusal> {
    let (analysis, topology) = (editor.analysis, editor.topology);
    let (source, target) = (named(topology, &new.source)?, named(topology, &new.target)?);
    let ty = &editor.types[topology.nodes[source].ty];
    if ty.complete && ty.requirements.get(&new.requirement).is_none() {
        let lack = format!("`{}` has no requirement", topology.nodes[source].name());
        return Err(Refusal::unknown(&lack, &new.requirement, ty.requirements.names()));
    }
    let is_short = new.capability.is_none() && new.answers.is_empty();
    let assigned = assigned(topology, source, &new.requirement);
    if is_short && assigned.iter().any(|it| named_target(it) == Some(target)) {
        return Ok(Edit { patches: Vec::new(), caution: None });
    }
    match dry_run::capacity(analysis, source, &new.requirement) {
        Capacity::Free => {}
        Capacity::Open(open) if is_short => return retarget(editor, open, target),
        _ => return Err(over_capacity(topology, new, &assigned)),
    }
    let mut assignment = dry_run::assignment(analysis, &new.requirement);
    assignment.capability =
        new.capability.as_ref().map(|name| dry_run::synthetic_name(analysis, name));
    let dry_run = DryRun::of_node(analysis, source, vec![assignment], None);
    dry_run.check_target(editor.budget, &dry_run.all()[0], target).map_err(Refusal::new)?;

    let (style, mut draft) = (NodeStyle::of(editor), Draft::new(editor.file, editor.root));
    let value = assignment_value(editor, &style, new, &dry_run.all()[0])?;
    append(editor, &style, &mut draft, (source, &new.requirement), value)?;
    Ok(caution::with_notes(draft, note_on_copies(topology, source, &new.requirement)))
}

fn over_capacity(topology: &Topology, new: &Connection, assigned: &[&Relationship]) -> Refusal {
    let (source, requirement) = (excerpt(&new.source, 120), excerpt(&new.requirement, 120));
    let refusal = Refusal::new(format!("`{source}` can have no further `{requirement}`"));
    let targets = assigned.iter().filter_map(|it| topology.assignment(it).node.as_deref());
    match list_names(targets, "or") {
        names if names.is_empty() => refusal,
        names => refusal.hint(format!("disconnect it from {names} first")),
    }
}

/// The short form where that says all, and else the long one.
fn assignment_value(
    editor: Editor,
    style: &NodeStyle,
    new: &Connection,
    proposed: &Relationship,
) -> Result<Value, Refusal> {
    let owner = (proposed.ty.unwrap_or(TypeId::UNKNOWN), &proposed.members.properties);
    let properties = required_properties::properties(editor, owner, new.answers.iter())?;
    if properties.is_none() && new.capability.is_none() {
        return Ok(style.target(&new.target));
    }
    let mut entries = vec![("node", style.target(&new.target))];
    entries.extend(new.capability.as_ref().map(|name| ("capability", style.target(name))));
    // The tools that read the drafts look for the properties beside `node`.
    entries.extend(properties.map(|properties| {
        match editor
            .topology
            .dialect
            .has_keyname(DefinitionKind::RequirementAssignment, "properties")
        {
            true => ("properties", properties),
            false => ("relationship", Value::map([("properties", properties)])),
        }
    }));
    Ok(Value::map(entries))
}

/// Writes an assignment after the others of its node.
fn append(
    editor: Editor,
    style: &NodeStyle,
    draft: &mut Draft,
    (source, name): (usize, &str),
    value: Value,
) -> Result<(), Refusal> {
    // An assignment of its own would hide those of the same name that it has as a copy.
    if let Some(first) = assigned(editor.topology, source, name).first() {
        editor.own_assignment(draft, first)?;
    }
    let node = editor.topology.nodes[source].name();
    let section = style.keyname(&editor.template_path(NODES, node), "requirements");
    let written = draft.get(&section).cloned();
    let is_filled_map = |it: &Node| it.entries().is_some_and(|entries| !entries.is_empty());
    match written {
        Some(map) if map.get(name).is_some() => {
            let name = excerpt(name, 120);
            let message =
                format!("the requirements of `{node}` are a map, with one `{name}` at most");
            return Err(Refusal::new(message).hint("make a list of them: put `- ` before each"));
        }
        Some(map) if is_filled_map(&map) => draft.set(&section.key(name), value)?,
        Some(list) if list.entries().is_none() && !list.is_null() => {
            let items = list.items().unwrap_or_default();
            draft.set(&section.index(items.len()), style.requirement(name, value, items))?;
        }
        _ => draft.set(&section, style.requirements(name, value))?,
    }
    Ok(())
}

/// What a relationship needs to end at another node.
pub(super) enum Adaptation {
    None,
    /// The capability that it names has to give way to this one.
    Capability(String),
}

/// `dry_run` is that [of the relationship](DryRun::of_relationship).
pub(super) fn adaptation(
    budget: &EvalBudget,
    dry_run: &DryRun,
    target: usize,
) -> Result<Adaptation, String> {
    let (same, looser) = (&dry_run.all()[0], &dry_run.all()[1]);
    dry_run.check_target(budget, same, target).map(|_| Adaptation::None).or_else(|reason| {
        let other = dry_run.check_target(budget, looser, target).ok().flatten().ok_or(reason)?;
        Ok(Adaptation::Capability(other.name.as_str().into()))
    })
}

pub(super) fn retarget(editor: Editor, old: &Relationship, target: usize) -> Result<Edit, Refusal> {
    let mut draft = Draft::new(editor.file, editor.root);
    let note = write_target(editor, &mut draft, old, target)?;
    Ok(caution::with_notes(draft, note))
}

/// Gives the note on the copies that change too.
fn write_target(
    editor: Editor,
    draft: &mut Draft,
    old: &Relationship,
    target: usize,
) -> Result<Option<String>, Refusal> {
    let topology = editor.topology;
    if named_target(old) == Some(target) {
        return Ok(None);
    }
    let dry_run = DryRun::of_relationship(editor.analysis, old);
    let adaptation = adaptation(editor.budget, &dry_run, target).map_err(Refusal::new)?;
    let path = editor.own_assignment(draft, old)?.path().clone();
    set_target(editor, draft, &path, topology.nodes[target].name())?;
    if let Adaptation::Capability(name) = adaptation {
        draft.set(&keyname_of(editor, draft, &path, "capability"), Value::text(&name))?;
    }
    Ok(note_on_copies(topology, old.source, &topology.assignment(old).name))
}

/// In the assignment at `path`, be it of the short or the long form.
pub(super) fn set_target(
    editor: Editor,
    draft: &mut Draft,
    path: &Path,
    target: &str,
) -> Result<(), Refusal> {
    let name = if editor.topology.dialect.blueprint { "target" } else { "node" };
    let node = keyname_of(editor, draft, path, name);
    let is_long = draft.get(&node).is_some() || draft.get(path).and_then(Node::entries).is_some();
    Ok(draft.set(if is_long { &node } else { path }, NodeStyle::of(editor).target(target))?)
}

/// The drafts have the keynames of an assignment beside the requirement's name.
fn keyname_of(editor: Editor, draft: &Draft, assignment: &Path, name: &str) -> Path {
    let beside = assignment.parent().key(name);
    let is_beside = editor.topology.dialect.tolerates(Tolerance::LooseCollections)
        && draft.get(&beside).is_some();
    if is_beside { beside } else { keyname(assignment, name) }
}

/// The ways in which a node can get another host.
pub(super) struct HostOptions<'a> {
    old: Option<(&'a Relationship, DryRun<'a>)>,
    /// Its requirements that can take a further assignment.
    others: DryRun<'a>,
}

pub(super) enum HostChange<'a> {
    Retarget(&'a Relationship),
    Assign(&'a str),
}

impl<'a> HostOptions<'a> {
    pub fn of(analysis: &'a Analysis, node: usize) -> Self {
        let old = hosting(&analysis.topology, node);
        let old_name = old.map(|it| analysis.topology.assignment(it).name.as_str());
        let mut names = dry_run::requirement_names(analysis, analysis.topology.nodes[node].ty);
        names.retain(|name| {
            Some(*name) != old_name
                && matches!(dry_run::capacity(analysis, node, name), Capacity::Free)
        });
        let assignments =
            names.into_iter().map(|name| dry_run::assignment(analysis, name)).collect();
        Self {
            old: old.map(|old| (old, DryRun::of_relationship(analysis, old))),
            others: DryRun::of_node(analysis, node, assignments, None),
        }
    }

    /// The error is `None` if the node has no hosting requirement at all.
    pub fn change_to(
        &self,
        budget: &EvalBudget,
        host: usize,
    ) -> Result<HostChange<'_>, Option<String>> {
        let mut reason = None;
        if let Some((old, dry_run)) = &self.old {
            match adaptation(budget, dry_run, host) {
                Ok(_) => return Ok(HostChange::Retarget(old)),
                Err(why) => reason = Some(why),
            }
        }
        for proposed in self.others.hosting() {
            match self.others.check_target(budget, proposed, host) {
                Ok(_) => return Ok(HostChange::Assign(self.others.name(proposed))),
                Err(why) => _ = reason.get_or_insert(why),
            }
        }
        Err(reason)
    }
}

pub(super) fn takes_no_host(topology: &Topology, node: usize) -> String {
    format!("`{}` has no requirement for a host", topology.nodes[node].name())
}

pub(super) fn move_to(editor: Editor, nodes: &[usize], host: usize) -> Result<Edit, Refusal> {
    let (topology, mut draft) = (editor.topology, Draft::new(editor.file, editor.root));
    let mut notes = Vec::new();
    for &node in nodes {
        let old = hosting(topology, node);
        if old.and_then(named_target) == Some(host) {
            continue;
        }
        let host_options = HostOptions::of(editor.analysis, node);
        let refuse =
            |why: Option<_>| Refusal::new(why.unwrap_or_else(|| takes_no_host(topology, node)));
        notes.extend(match host_options.change_to(editor.budget, host).map_err(refuse)? {
            HostChange::Retarget(old) => write_target(editor, &mut draft, old, host)?,
            HostChange::Assign(requirement) => {
                let style = NodeStyle::of(editor);
                let target = style.target(topology.nodes[host].name());
                append(editor, &style, &mut draft, (node, requirement), target)?;
                old.map(|old| disconnect::remove_assignment(editor, &mut draft, old))
                    .transpose()?;
                note_on_copies(topology, node, requirement)
            }
        });
    }
    Ok(caution::with_notes(draft, notes))
}
