//! Puts each problem of a form at the innermost field that it is about.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::Span;

use crate::data::{Field, Form};

/// A problem that lies in `text` is the form's, whatever its subject.
pub(super) fn assign_to_fields(form: &mut Form, text: Option<Span>, diagnostics: &[Diagnostic]) {
    for (index, problem) in diagnostics.iter().enumerate() {
        let belongs_to_form = match &problem.subject {
            _ if text.is_some_and(|it| it.contains(problem.span)) => !place(form, index, problem),
            Some(subject) if *subject == form.path => !place(form, index, problem),
            subject => subject.as_ref().is_some_and(|it| it.starts_with(&form.path)),
        };
        if belongs_to_form {
            form.problems.push(index);
        }
    }
}

/// False when no field takes it.
fn place(form: &mut Form, index: usize, problem: &Diagnostic) -> bool {
    let mut fields = form.sections.iter_mut().flat_map(|section| &mut section.fields);
    if let Some(field) = fields.find(|it| it.path.is_some() && it.path == problem.property) {
        place_inside(field, index, problem);
        return true;
    }
    // An error in the type concerns the whole form, and must not hide in a collapsed section.
    let details = form.details.iter_mut().filter(|_| problem.rule != Rule::UnknownType);
    let mut sections = form.sections.iter_mut().chain(details);
    sections.any(|section| place_by_span(&mut section.fields, index, problem))
        || form
            .sections
            .first_mut()
            .is_some_and(|own| place_missing(&mut own.fields, index, problem))
}

pub(super) fn place_by_span(fields: &mut [Field], index: usize, problem: &Diagnostic) -> bool {
    let field = fields.iter_mut().find(|field| covers(field, problem));
    field.map(|field| place_inside(field, index, problem)).is_some()
}

fn place_inside(field: &mut Field, index: usize, problem: &Diagnostic) {
    let children = &mut field.children;
    // In lines, a map with one entry has the very span of that entry.
    let is_whole = children.iter().any(|child| child.span == Some(problem.span));
    let is_placed = is_whole && place_missing(children, index, problem)
        || place_by_span(children, index, problem)
        || place_missing(children, index, problem);
    if !is_placed {
        field.problems.push(index);
    }
}

/// What is missing has no text to point at, so only the message says which it is.
fn place_missing(fields: &mut [Field], index: usize, problem: &Diagnostic) -> bool {
    let is_meant = |field: &&mut Field| {
        problem.rule == Rule::MissingProperty
            && field.required
            && problem.message.ends_with(&format!("property `{}`", field.name))
    };
    fields.iter_mut().find(is_meant).map(|field| field.problems.push(index)).is_some()
}

/// The parts of an alias, and the inputs of an operation, lie outside the field's own text.
fn covers(field: &Field, problem: &Diagnostic) -> bool {
    field.span.is_some_and(|span| span.contains(problem.span))
        || field.children.iter().any(|child| covers(child, problem))
}
