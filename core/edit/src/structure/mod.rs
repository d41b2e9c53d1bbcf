//! Changes which nodes there are and how they are joined, and says beforehand what can be done.

mod add;
mod change;
mod cloudify;
mod connect;
mod dangling_references;
mod disconnect;
mod dry_run;
mod duplicate;
mod lookup;
mod naming;
mod palette;
mod port;
mod port_name;
mod read_only;
mod remove;
mod required_properties;
mod style;
mod targets;
mod type_names;

pub use change::{Answer, Connection, NewNode, NewPort, Structure};
pub use naming::{name_for_duplicate, names_for_duplicates};
pub use palette::{PaletteItem, palette};
pub use read_only::{is_blank, why_read_only};
pub use required_properties::RequiredProperty;
pub use targets::{Candidate, TargetOption, TargetQuery, candidates};
pub use type_names::writable_type_names;
pub(crate) use type_names::{resolve_node_type, type_names_in};

use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::workflow;
use lookup::{named, outermost, selected};

pub(super) fn edit(editor: Editor, change: &Structure) -> Result<Edit, Refusal> {
    let (topology, is_blueprint) = (editor.topology, editor.topology.dialect.blueprint);
    match change {
        Structure::AddPort(_) if is_blueprint => Err(Refusal::new(
            "in a blueprint, each plugin has its own way to put a machine on a network",
        )
        .hint("add a node of the plugin's type of port, and connect it")),
        Structure::Connect(connection) if is_blueprint => cloudify::connect(editor, connection),
        Structure::Retarget { relationship, target } if is_blueprint => {
            cloudify::retarget(editor, selected(editor, relationship)?, named(topology, target)?)
        }
        Structure::Disconnect { source, requirement, target } if is_blueprint => {
            cloudify::disconnect(editor, named(topology, source)?, requirement, target)
        }
        Structure::Link { at, next } => workflow::link(editor, at, next),
        Structure::Add(node) => add::add(editor, node),
        Structure::AddPort(port) => port::add(editor, port),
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
        Some(host) if editor.topology.dialect.blueprint => {
            cloudify::move_to(editor, &nodes, named(editor.topology, host)?)
        }
        Some(host) => connect::move_to(editor, &nodes, named(editor.topology, host)?),
        None => disconnect::unhost(editor, &nodes),
    }
}
