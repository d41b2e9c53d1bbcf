//! Moves a value into the default of a new input.

use toscope_base::{ItemPath, TypeKind};
use toscope_model::types::{Schema, TypeId};
use toscope_model::value::Literal;
use toscope_syntax::grammar::{Call, Constraint, Function, Operator};
use toscope_yaml::Node;
use toscope_yaml::patch::Value;

use super::finder::{ValueFinder, finder};
use super::found::{FoundValue, ValueKind};
use super::top_level;
use super::value_draft::{ValueDraft, copy_of};
use super::value_path::ValuePath;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::structure::writable_type_names;

pub(super) fn to_input(editor: Editor, at: &ValuePath, name: &str) -> Result<Edit, Refusal> {
    let (found, dialect) = (finder(editor).value(at)?, editor.topology.dialect);
    if found.value_kind != ValueKind::Data {
        return Err(Refusal::new("an input cannot stand here"));
    }
    if found.effective().is_some_and(|value| Call::is_within(value, dialect)) {
        return Err(Refusal::new("the value has a function call, which a default may not have")
            .hint("extract its plain parts one by one"));
    }
    let input = ItemPath::topology_input(name);
    top_level::must_be_new(editor, &input)?;
    let mut value_draft = ValueDraft::open(editor, at)?;
    let function = if dialect.has_expressions() { "$get_input" } else { "get_input" };
    let call = Value::Map { entries: vec![(Value::text(function), Value::text(name))], flow: true };
    // In two steps, or a map in lines would lend its style to the call.
    if value_draft.draft.get(&value_draft.path).is_some_and(|old| old.entries().is_some()) {
        value_draft.draft.set(&value_draft.path, Value::text(""))?;
    }
    value_draft.draft.set(&value_draft.path, call)?;
    top_level::declare(editor, &mut value_draft.draft, &input, definition(editor, &found))?;
    Ok(value_draft.finish())
}

type Entries = Vec<(&'static str, Value)>;

fn definition(editor: Editor, found: &FoundValue) -> Entries {
    let names = writable_type_names(editor.analysis, TypeKind::Data);
    let implied = found.effective().map(|value| Literal::type_of(value).id());
    let schema = Schema { ty: found.schema.ty.or(implied), ..found.schema.clone() };
    let mut entries = schema_entries(editor, &schema, &names);
    entries.extend(found.effective().map(|value| ("default", copy_of(editor, value))));
    entries.extend(constraints(editor, &schema));
    entries
}

/// A type that this file cannot name is left out: a parameter needs none.
fn schema_entries(editor: Editor, schema: &Schema, names: &[(TypeId, String)]) -> Entries {
    let named = names.iter().find(|(ty, _)| Some(*ty) == schema.ty);
    let mut entries = Vec::from_iter(named.map(|(_, name)| ("type", Value::text(name))));
    for (keyname, inner) in [("key_schema", &schema.key), ("entry_schema", &schema.entry)] {
        let Some(inner) = inner.as_deref().filter(|_| named.is_some()) else { continue };
        let mut nested = schema_entries(editor, inner, names);
        if nested.is_empty() {
            continue;
        }
        nested.extend(constraints(editor, inner));
        let has_short_form = editor.topology.dialect.has_short_schemas() && nested.len() == 1;
        let value = if has_short_form { nested.remove(0).1 } else { Value::map(nested) };
        entries.push((keyname, value));
    }
    entries
}

/// Those of the schema itself. The ones of its data type come with the type.
fn constraints(editor: Editor, schema: &Schema) -> Option<(&'static str, Value)> {
    let as_clauses = editor.topology.dialect.has_expressions();
    let written = |constraint: &Constraint| match (as_clauses, constraint.operator) {
        _ if reads_properties(finder(editor), &constraint.operand) => None,
        (true, Operator::Clause) => Some(copy_of(editor, &constraint.operand)),
        (true, _) => None,
        (false, _) => {
            let (operator, operand) = constraint.plain()?;
            Some(Value::map([(operator.keyname(), copy_of(editor, operand))]))
        }
    };
    let mut items: Vec<_> = schema.stated_constraints().filter_map(written).collect();
    Some(match (items.len(), as_clauses) {
        (0, _) => return None,
        (1, true) => ("validation", items.remove(0)),
        (_, true) => ("validation", Value::map([("$and", Value::List { items, flow: false })])),
        (_, false) => ("constraints", Value::List { items, flow: false }),
    })
}

/// Whether it asks for other properties, which an input has no way to reach.
fn reads_properties(finder: ValueFinder, node: &Node) -> bool {
    let call = Call::of(node, finder.types.graph().dialect_at(node));
    let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
    call.is_some_and(|it| matches!(it.function, Function::GetProperty | Function::GetAttribute))
        || node
            .items()
            .unwrap_or_default()
            .iter()
            .chain(values)
            .any(|it| reads_properties(finder, it))
}
