//! What the inspector and its panels show of an analysis.

use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_edit::{Definition, StepLink, is_blank, is_in_entry_file, is_in_type, parent_defining};
use toscope_model::value::EvalBudget;

use super::problems;
use crate::data::{DefinitionForm, Deployment, Field, FieldMatches, Form, Output};
use crate::inspector::Inspector;

/// `None` when the topology has no such part.
pub fn form(analysis: &Analysis, path: &ItemPath) -> Option<Form> {
    if !is_in_entry_file(&analysis.types, path) {
        return None;
    }
    let (topology, budget) = (&analysis.topology, &EvalBudget::default());
    let inspector = Inspector::new(analysis, budget);
    let mut form = match path.as_top_level() {
        Some((ItemKind::Node, name)) => inspector.node(topology.node_named(name)?),
        Some((ItemKind::Group, name)) => inspector.group(name)?,
        Some((ItemKind::Workflow, name)) => inspector.workflow_form(name)?,
        Some((ItemKind::Policy, name)) => inspector.policy(name)?,
        Some((ItemKind::Type(kind), name)) => inspector.type_form(kind, name)?,
        _ if let Some((workflow, name)) = path.as_step() => inspector.step_form(workflow, name)?,
        _ if let Some(link) = StepLink::of(path) => inspector.link_form(&link)?,
        _ => inspector.relationship(topology.relationship_at(path)?),
    };
    form.is_editable &= parent_defining(&analysis.types, topology, path).is_none();
    form.is_big = !is_in_type(path) && inspector.is_big(&form.sections);
    // The problems of a type in another file have no subject.
    let text = Definition::find(&analysis.types, path).ok().and_then(|it| it.span());
    problems::assign_to_fields(&mut form, text, analysis.diagnostics());
    Some(form)
}

/// `None` when there is no such part, or it has a [`form`] instead.
pub fn definition_form(analysis: &Analysis, item: &ItemPath) -> Option<DefinitionForm> {
    let budget = &EvalBudget::default();
    if is_blank(analysis) && item.segments().is_empty() {
        return Some(Inspector::new(analysis, budget).start_form());
    }
    let mut definition_form = Inspector::new(analysis, budget)
        .definition_form(analysis, item)
        .filter(|_| analysis.is_tosca())?;
    for (index, problem) in analysis.diagnostics().iter().enumerate() {
        problems::place_by_span(&mut definition_form.fields, index, problem);
    }
    Some(definition_form)
}

/// The field at any path, with its members even if it is not set, and without problems.
pub fn field(analysis: &Analysis, path: &ItemPath) -> Option<Field> {
    Inspector::new(analysis, &EvalBudget::default()).expanded_field(path)
}

/// The properties in the form of `item` whose names have the words of `text`, at any depth and
/// whether they are set or not.
pub fn matching_fields(analysis: &Analysis, item: &ItemPath, text: &str) -> Option<FieldMatches> {
    let sections = form(analysis, item)?.sections;
    Some(Inspector::new(analysis, &EvalBudget::default()).matching_fields(&sections, text))
}

/// One field for each input. Its value is its override, and its span its definition.
pub fn inputs(analysis: &Analysis) -> Vec<Field> {
    Inspector::new(analysis, &EvalBudget::default()).inputs(analysis.diagnostics())
}

pub fn outputs(analysis: &Analysis) -> Vec<Output> {
    Inspector::new(analysis, &EvalBudget::default()).outputs()
}

/// Every node, wave by wave.
pub fn order(analysis: &Analysis) -> Vec<Deployment> {
    Inspector::new(analysis, &EvalBudget::default()).order()
}
