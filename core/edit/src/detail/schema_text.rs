//! Writes a schema out again, for an input or a refinement that is to have the same.

use toscope_model::types::{Schema, TypeId};
use toscope_syntax::grammar::{Call, Constraint, Function, Operator};
use toscope_yaml::Node;
use toscope_yaml::patch::Value;

use crate::editor::Editor;

pub(crate) type Entries = Vec<(&'static str, Value)>;

/// Its type and its inner schemas. A type that `name_of` has no name for is left out.
pub(super) fn schema_entries(
    editor: Editor,
    schema: &Schema,
    with_constraints: bool,
    name_of: &mut dyn FnMut(TypeId) -> Option<String>,
) -> Entries {
    let Some(name) = schema.ty.and_then(&mut *name_of) else { return Vec::new() };
    let mut entries = vec![("type", Value::text(&name))];
    for (keyname, inner) in [("key_schema", &schema.key), ("entry_schema", &schema.entry)] {
        let Some(inner) = inner.as_deref() else { continue };
        let mut nested = schema_entries(editor, inner, with_constraints, name_of);
        if nested.is_empty() {
            continue;
        }
        nested.extend(constraints(editor, inner).filter(|_| with_constraints));
        let has_short_form = editor.dialect().has_short_schemas() && nested.len() == 1;
        let value = if has_short_form { nested.remove(0).1 } else { Value::map(nested) };
        entries.push((keyname, value));
    }
    entries
}

/// Those of the schema itself. The ones of its data type come with the type.
pub(super) fn constraints(editor: Editor, schema: &Schema) -> Option<(&'static str, Value)> {
    let as_clauses = editor.dialect().has_expressions();
    let written = |constraint: &Constraint| match (as_clauses, constraint.operator) {
        _ if reads_properties(editor, &constraint.operand) => None,
        (true, Operator::Clause) => Some(editor.copy_of(&constraint.operand)),
        (true, _) => None,
        (false, _) => {
            let (operator, operand) = constraint.plain()?;
            Some(Value::map([(operator.keyname(), editor.copy_of(operand))]))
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
fn reads_properties(editor: Editor, node: &Node) -> bool {
    let call = Call::of(node, editor.types.graph().dialect_at(node));
    let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
    call.is_some_and(|it| matches!(it.function, Function::GetProperty | Function::GetAttribute))
        || node
            .items()
            .unwrap_or_default()
            .iter()
            .chain(values)
            .any(|it| reads_properties(editor, it))
}
