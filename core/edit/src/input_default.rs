//! Sets the default of an input.

use toscope_model::NewValue;
use toscope_model::types::Primitive;
use toscope_yaml::patch::Draft;

use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::sections::INPUTS;
use crate::{caution, typed_value};

pub(super) fn set(editor: Editor, name: &str, typed: &NewValue) -> Result<Edit, Refusal> {
    let inputs = &editor.topology.inputs;
    let found = inputs
        .get(name)
        .ok_or_else(|| Refusal::unknown("there is no input", name, inputs.names()))?;
    if found.definition.value.is_some() {
        let message =
            format!("`{}` has a fixed value, so a default would have no effect", found.name());
        return Err(Refusal::new(message).hint("change its value in the text"));
    }
    let value = typed_value::value(
        typed,
        editor.types.primitive(&found.schema) == Some(Primitive::String),
        editor.topology.dialect,
    )?;
    let mut draft = Draft::new(editor.file, editor.root);
    if !found.definition.default.as_ref().is_some_and(|old| value.is_equal_to(editor.file, old)) {
        let before = ["type", "entry_schema", "key_schema", "description", "required"];
        draft.set(&editor.template_path(INPUTS, name).key_after("default", &before), value)?;
    }
    Ok(caution::of_aliases(draft))
}
