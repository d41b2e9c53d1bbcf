//! Adds, changes and removes types and their members, in any of the user's own files.

mod add;
mod constrain;
mod dotted_path;
mod extract;
mod members;
mod remove;
mod users;

use toscope_base::ItemPath;
use toscope_model::NewValue;

pub use dotted_path::{type_called, type_intent_at};
pub use users::{still_used, users_of};

use crate::definition::{home_of, is_in_type, type_at, why_types_are_fixed};
use crate::detail::{self, Detail};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::new_errors::new_grammar_error;
use crate::refusal::Refusal;

pub(super) fn concerns(detail: &Detail) -> bool {
    matches!(detail, Detail::ExtractType { .. })
        || subject(detail).is_some_and(|it| is_in_type(&it))
}

/// The patches lie in the file of the type.
pub(super) fn edit(editor: Editor, detail: &Detail) -> Result<Edit, Refusal> {
    let editor = in_file_of(editor, detail)?;
    let edit = match detail {
        Detail::Create { item, value: NewValue::Text(given) | NewValue::Yaml(given) } => {
            match item.as_top_level() {
                Some(_) => add::add(editor, item, given.trim()),
                None => members::add(editor, item, given.trim()),
            }
        }
        Detail::Refine { item } => members::refine(editor, item),
        Detail::Constrain { item, operator, operand } => {
            constrain::add(editor, item, operator, operand)
        }
        Detail::ExtractType { node, name } => extract::extract(editor, node, name),
        Detail::Remove { item } => return remove::remove(editor, item),
        // A value that is wrong is written all the same, and gets its problem.
        _ => return detail::edit(editor, detail),
    }?;
    match new_grammar_error(editor.file, editor.dialect(), &edit.patches) {
        Some(message) => {
            Err(Refusal::new(format!("{} cannot say this: {message}", editor.dialect().title)))
        }
        None => Ok(edit),
    }
}

fn subject(detail: &Detail) -> Option<ItemPath> {
    match detail {
        Detail::Create { item, .. }
        | Detail::Remove { item }
        | Detail::Refine { item }
        | Detail::Constrain { item, .. } => Some(item.clone()),
        other => other.clone().path_mut().cloned(),
    }
}

fn in_file_of<'a>(editor: Editor<'a>, detail: &Detail) -> Result<Editor<'a>, Refusal> {
    let (types, graph) = (editor.types, editor.types.graph());
    let unit = match (detail, subject(detail)) {
        (Detail::Create { .. }, Some(item)) if item.as_top_level().is_some() => {
            let named = |file| {
                let paths: Vec<_> = graph.units.iter().map(|it| it.source.path()).collect();
                graph.units.iter().find(|it| it.source.path() == file).ok_or_else(|| {
                    Refusal::unknown("the template does not import", file, paths.into_iter())
                })
            };
            item.file().map(named).transpose()?
        }
        (_, Some(path)) => home_of(types, type_at(types, &path)?),
        (_, None) => None,
    };
    let unit = unit.unwrap_or(graph.entry());
    why_types_are_fixed(types, unit).map_or_else(|| editor.in_unit(unit), Err)
}
