//! Removes a type, or a member from one.

use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_yaml::patch::{Draft, Path, Removal};

use super::members::split;
use super::users::{still_used, users_of};
use crate::definition::Definition;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::{caution, detail};

/// Its caution says who still uses it.
pub(super) fn remove(editor: Editor, item: &ItemPath) -> Result<Edit, Refusal> {
    let definition = Definition::find(editor.types, item)?;
    let kept = match item.as_top_level() {
        Some(_) => Path::default(),
        None => {
            let (owner, kind, name) = split(item)?;
            let owner = Definition::find(editor.types, &owner)?;
            if definition.inherited.is_some() && !definition.is_written() {
                let ty = excerpt(editor.types[owner.ty].name(), 120);
                return Err(Refusal::new(format!("`{ty}` inherits `{}`", excerpt(name, 120)))
                    .hint("remove it from the type that defines it"));
            } else if !definition.is_written() {
                return Err(detail::no_member(&owner, kind, name));
            }
            owner.at.path
        }
    };
    let mut draft = Draft::new(editor.file, editor.root);
    draft.remove_whole(&Removal::new(definition.whole_path(), &kept))?;
    Ok(caution::with_notes(draft, still_used(item, &users_of(editor.analysis, item))))
}
