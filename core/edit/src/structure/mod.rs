//! Changes which nodes there are and how they are joined, and says beforehand what can be done.

mod add;
mod change;
mod connect;
mod disconnect;
mod duplicate;
mod loose_ends;
mod naming;
mod palette;
mod probe;
mod prospects;
mod questions;
mod remove;
mod spelling;
mod style;

pub(super) use add::{is_blank, start};
pub use change::{Connection, NewNode, Structure};
pub use naming::{name_for_duplicate, names_for_duplicates};
pub use palette::{PaletteItem, palette};
pub use prospects::{Aim, Fit, Verdict, verdicts};
pub use questions::{Answer, Question};
pub(crate) use spelling::node_type_meant;
pub use spelling::type_spellings;

use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_model::topology::{Relationship, Topology};
use toscope_model::value::EvalBudget;
use toscope_yaml::patch::Draft;

use super::{Edit, Editor, Refusal, caution};
use crate::entry_file::must_be_in_entry_file;
use crate::owner::Part;
use crate::why_structure_is_fixed;

pub(super) fn edit(editor: Editor, change: &Structure) -> Result<Edit, Refusal> {
    let topology = editor.topology;
    match change {
        Structure::Add(node) => add::add(editor, node),
        Structure::Duplicate { node, name } => duplicate::duplicate(editor, &[(node, name)]),
        Structure::DuplicateAll { nodes } => {
            let pairs: Vec<_> = nodes.iter().map(|(node, name)| (&**node, &**name)).collect();
            duplicate::duplicate(editor, &pairs)
        }
        Structure::Remove { nodes } => remove::remove(editor, nodes),
        Structure::Connect(connection) => connect::connect(editor, connection),
        Structure::Retarget { relationship, target } => {
            connect::retarget(editor, selected(editor, relationship)?, named(topology, target)?)
        }
        Structure::Disconnect { source, requirement, target } => {
            disconnect::from_target(editor, named(topology, source)?, requirement, target)
        }
        Structure::Unassign { relationship } => {
            disconnect::unassign(editor, selected(editor, relationship)?)
        }
        Structure::Move { node, host } => {
            rehost(editor, std::slice::from_ref(node), host.as_deref())
        }
        Structure::MoveAll { nodes, host } => rehost(editor, nodes, host.as_deref()),
    }
}

fn rehost(editor: Editor, names: &[String], host: Option<&str>) -> Result<Edit, Refusal> {
    let nodes = outermost(editor.topology, names)?;
    match host {
        Some(host) => connect::move_to(editor, &nodes, named(editor.topology, host)?),
        None => disconnect::unhost(editor, &nodes),
    }
}

/// The nodes of these names, but for those that are hosted on another of them.
fn outermost(topology: &Topology, names: &[String]) -> Result<Vec<usize>, Refusal> {
    let all = names.iter().map(|name| named(topology, name)).collect::<Result<Vec<_>, _>>()?;
    let hosts = |node| std::iter::successors(topology.host_of(node), |&it| topology.host_of(it));
    Ok(all.iter().copied().filter(|&node| !hosts(node).any(|it| all.contains(&it))).collect())
}

/// Why nodes can be neither added nor changed, if that is so. An empty text can be started.
pub fn why_read_only(analysis: &Analysis) -> Option<Refusal> {
    Editor::new(analysis, &EvalBudget::default())
        .err()
        .filter(|_| !is_blank(analysis))
        .or_else(|| why_structure_is_fixed(analysis))
}

fn named(topology: &Topology, name: &str) -> Result<usize, Refusal> {
    let unknown = || Refusal::unknown("there is no node template", name, topology.node_names());
    topology.node_named(name).ok_or_else(unknown)
}

fn selected<'a>(editor: Editor<'a>, path: &ItemPath) -> Result<&'a Relationship, Refusal> {
    must_be_in_entry_file(editor.types, path)?;
    match editor.owner_in(path, None).map(|owner| owner.part) {
        Ok(Part::Relationship(relationship)) => Ok(relationship),
        // It says how to tell several assignments apart.
        Err(refusal) if path.kind() == Some(ItemKind::Requirement) => Err(refusal),
        _ => Err(Refusal::new("there is no such requirement assignment")),
    }
}

/// The node template that an assignment names, which a matched one does not.
fn named_target(relationship: &Relationship) -> Option<usize> {
    relationship.target.node().filter(|_| !relationship.matched)
}

/// The edit that `draft` comes to. Each note is a line of its caution, or several.
fn finish(draft: Draft, notes: impl IntoIterator<Item = String>) -> Edit {
    let mut edit = caution::of_aliases(draft);
    let notes: Vec<_> = edit.caution.take().into_iter().chain(notes).collect();
    edit.caution = (!notes.is_empty()).then(|| notes.join("\n"));
    edit
}
