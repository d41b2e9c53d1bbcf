//! What the inspector and its panels show of an analysis.

use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_edit::is_in_entry_file;
use toscope_model::value::EvalBudget;

use super::problems;
use crate::data::{Deployment, Field, Form, Output, Sheet};
use crate::inspector::Explainer;

/// `None` when the topology has no such part.
pub fn form(analysis: &Analysis, selection: &ItemPath) -> Option<Form> {
    if !is_in_entry_file(&analysis.types, selection) {
        return None;
    }
    let (topology, budget) = (&analysis.topology, &EvalBudget::default());
    let inspector = Explainer::new(analysis, budget);
    let mut form = match selection.as_top_level() {
        Some((ItemKind::Node, name)) => inspector.node(topology.node_named(name)?),
        Some((ItemKind::Group, name)) => inspector.group(name)?,
        Some((ItemKind::Policy, name)) => inspector.policy(name)?,
        Some((ItemKind::Type(kind), name)) => inspector.type_form(kind, name)?,
        _ if let Some((workflow, name)) = selection.as_step() => inspector.step(workflow, name)?,
        _ => inspector.relationship(topology.relationship_at(selection)?),
    };
    problems::share_out(&mut form, analysis.diagnostics());
    Some(form)
}

/// `None` when there is no such part, or it has a [`form`] instead.
pub fn sheet(analysis: &Analysis, holder: &ItemPath) -> Option<Sheet> {
    let budget = &EvalBudget::default();
    let mut sheet =
        Explainer::new(analysis, budget).sheet(holder).filter(|_| analysis.is_tosca())?;
    for (index, problem) in analysis.diagnostics().iter().enumerate() {
        problems::place_by_span(&mut sheet.fields, index, problem);
    }
    Some(sheet)
}

/// The field at any address, with its members even if it is not set, and without problems.
pub fn field(analysis: &Analysis, address: &ItemPath) -> Option<Field> {
    Explainer::new(analysis, &EvalBudget::default()).opened_field(address)
}

/// One field for each input. Its value is the one being tried, and its span its definition.
pub fn inputs(analysis: &Analysis) -> Vec<Field> {
    Explainer::new(analysis, &EvalBudget::default()).inputs(analysis.diagnostics())
}

pub fn outputs(analysis: &Analysis) -> Vec<Output> {
    Explainer::new(analysis, &EvalBudget::default()).outputs()
}

/// Every node, wave by wave.
pub fn order(analysis: &Analysis) -> Vec<Deployment> {
    Explainer::new(analysis, &EvalBudget::default()).order()
}
