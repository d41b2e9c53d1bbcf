//! Moves a value into the default of a new input.

use toscope_base::{ItemPath, TypeKind};
use toscope_model::types::Schema;
use toscope_model::value::Literal;
use toscope_syntax::grammar::Call;
use toscope_yaml::patch::Value;

use super::finder::finder;
use super::found::{FoundValue, ValueKind};
use super::schema_text::{Entries, constraints, schema_entries};
use super::top_level;
use super::value_draft::ValueDraft;
use super::value_path::ValuePath;
use crate::definition::is_in_type;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::structure::writable_type_names;

pub(super) fn to_input(editor: Editor, at: &ValuePath, name: &str) -> Result<Edit, Refusal> {
    let (found, dialect) = (finder(editor).value(at)?, editor.topology.dialect);
    if found.value_kind != ValueKind::Data || is_in_type(&at.owner) {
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

fn definition(editor: Editor, found: &FoundValue) -> Entries {
    let names = writable_type_names(editor.analysis, TypeKind::Data);
    let implied = found.effective().map(|value| Literal::type_of(value).id());
    let schema = Schema { ty: found.schema.ty.or(implied), ..found.schema.clone() };
    // A parameter needs no type, so one that this file cannot name is left out.
    let mut name_of = |ty| names.iter().find(|it| it.0 == ty).map(|it| it.1.clone());
    let mut entries = schema_entries(editor, &schema, true, &mut name_of);
    entries.extend(found.effective().map(|value| ("default", editor.copy_of(value))));
    entries.extend(constraints(editor, &schema));
    entries
}
