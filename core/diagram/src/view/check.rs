//! Says what options name that a template does not have.

use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_check::Analysis;
use toscope_model::config::KEY_SEPARATOR;

use super::network::has_network;
use super::routes::choices_for;
use super::types::has_type;
use crate::options::{View, ViewOptions};

/// A file that is so broken that it may well have them passes.
pub fn check_options(analysis: &Analysis, options: &ViewOptions) -> Result<(), String> {
    if !analysis.is_readable() || !analysis.is_tosca() {
        return Ok(());
    }
    let workflows = analysis.topology.template.workflows.iter().map(|it| it.name.as_str());
    match &options.view {
        Some(View::Workflow(name)) if workflows.clone().all(|it| it != name) => {
            let known = Vec::from_iter(workflows.map(|it| format!("`{}`", excerpt(it, 120))));
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            return Err(format!(
                "there is no workflow `{}`; the template has {known}",
                excerpt(name, 120)
            ));
        }
        Some(View::Network) if !has_network(analysis, analysis.entry_topology()) => {
            return Err(
                "the template has no network: no VDU, connection point, port or virtual link"
                    .into(),
            );
        }
        _ => {}
    }
    if let Some(name) = options.types.iter().find(|it| !has_type(analysis, it)) {
        return Err(format!(
            "the template neither defines nor uses a type `{}`",
            excerpt(name, 120)
        ));
    }
    options.focus.iter().try_for_each(|key| check_node(analysis, key))
}

/// The same for the name or the key of a node.
pub fn check_node(analysis: &Analysis, key: &str) -> Result<(), String> {
    let names = [key, key.rsplit(KEY_SEPARATOR).next().unwrap_or(key)];
    let is_known = names.iter().any(|name| choices_to_show(analysis, name).is_some());
    if is_known || !analysis.is_readable() || !analysis.is_tosca() {
        return Ok(());
    }
    Err(format!("there is no node template `{}`", excerpt(key, 120)))
}

/// The substitutes to draw for a node of this name to be among them. `None` if there is no such node.
pub fn choices_to_show(analysis: &Analysis, node: &str) -> Option<Vec<(ItemPath, String)>> {
    let mut homes = analysis.topologies().filter(|it| it.topology.node_named(node).is_some());
    homes.find_map(|it| choices_for(analysis, it.file))
}
