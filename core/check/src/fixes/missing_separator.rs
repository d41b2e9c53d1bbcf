//! `{ get_input:x }` and `{ get_input x }`, which YAML reads as one key without a value.

use toscope_base::diagnostic::{Diagnostic, excerpt};
use toscope_base::source::Span;
use toscope_model::workspace::Unit;
use toscope_yaml::{Entry, Node};

pub(super) fn separate_key(unit: &Unit, problem: &mut Diagnostic) {
    let (file, root) = (&unit.source, unit.document.root.as_ref());
    let Some(entry) = root.and_then(|root| entry_at(root, problem.span)) else { return };
    let span = entry.key.span().range();
    let has_colon = file.text()[span.end..].trim_start().starts_with(':');
    let written = file.slice(entry.key.span());
    let Some(at) = written.find([':', ' ']).filter(|_| !has_colon) else { return };
    let (key, value) = (&written[..at], written[at + 1..].trim_start());
    let is_name = key.chars().all(|c| c.is_alphanumeric() || "_-.$".contains(c));
    if key.is_empty() || !is_name || value.starts_with("//") {
        return;
    }
    let (cause, label) = match &written[at..=at] {
        ":" => ("a key needs a space after its colon", "Add the space"),
        _ => ("a key needs a colon after it", "Add the `:`"),
    };
    let hint = format!("{cause}: `{}: {}`", excerpt(key, 40), excerpt(value, 40));
    let gap = file.span(span.start + at..span.end - value.len());
    (problem.hints, problem.fixes) = Default::default();
    *problem = problem.clone().hint(hint).fix(label, gap, ": ");
}

/// The entry in braces whose key is at `span`, or that is all there is at `span`.
fn entry_at(node: &Node, span: Span) -> Option<&Entry> {
    if node.span() == span && node.is_flow() {
        return node.only_entry();
    }
    let Some(entries) = node.written_entries() else {
        let items = node.items().filter(|_| node.alias_target().is_none())?;
        let before = items.partition_point(|item| item.span().start <= span.start);
        return entry_at(items[..before].last()?, span);
    };
    let before = entries.partition_point(|entry| entry.key.span().start <= span.start);
    let entry = entries[..before].last()?;
    match entry.key.span() == span {
        true => node.is_flow().then_some(entry),
        false => entry_at(&entry.value, span),
    }
}
