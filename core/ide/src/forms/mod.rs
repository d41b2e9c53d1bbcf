//! Builds the inspector's forms and the offers of its pickers.

mod calls;
mod field;
mod offers;
mod parts;
mod problems;
mod rows;
mod secret;
mod sections;
mod sheet;
mod step;
mod summarize;
mod topology;
mod types;
mod widget;

pub(super) use field::tried_field;
pub use offers::offers;
pub(super) use secret::{draws_on_secret, holds_secret, is_secret};
pub use summarize::summary;
pub use widget::split_amount;
pub(super) use widget::yaml_text;

use toscope_base::diagnostic::Diagnostic;
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_edit::{Finder, is_in_entry_file};
use toscope_model::value::EvalBudget;

use super::{Explainer, Field, Form, Sheet};

pub(crate) fn inspect(
    inspector: Explainer,
    diagnostics: &[Diagnostic],
    selection: &ItemPath,
) -> Option<Form> {
    let topology = inspector.topology;
    if !is_in_entry_file(inspector.types, selection) {
        return None;
    }
    let mut form = match selection.as_top_level() {
        Some((ItemKind::Node, name)) => inspector.node(topology.node_named(name)?),
        Some((ItemKind::Group, name)) => inspector.group(name)?,
        Some((ItemKind::Policy, name)) => inspector.policy(name)?,
        Some((ItemKind::Type(kind), name)) => inspector.type_form(kind, name)?,
        _ if let Some((workflow, name)) = selection.as_step() => inspector.step(workflow, name)?,
        _ => inspector.relationship(topology.relationship_at(selection)?),
    };
    problems::share_out(&mut form, diagnostics);
    Some(form)
}

/// `None` when there is no such part, or it has a [form](Self::form) instead.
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

impl<'a> Explainer<'a> {
    fn finder(self) -> Finder<'a> {
        Finder { types: self.types, topology: self.topology }
    }
}

impl Form {
    fn new(selection: ItemPath, title: &str) -> Self {
        Form {
            selection,
            is_editable: false,
            title: title.into(),
            family: None,
            types: Vec::new(),
            description: None,
            sections: Vec::new(),
            details: Vec::new(),
            listings: Vec::new(),
            links: Vec::new(),
            used_by: Vec::new(),
            matching: None,
            deployment: None,
            dependents: Vec::new(),
            substitutes: None,
            problems: Vec::new(),
        }
    }
}
