//! Changes what a template has beside its nodes: imports, repositories and substitution mappings.

mod change;
mod header;
mod imported_names;
mod imports;
mod mapping_targets;
mod mappings;
mod repositories;

pub use change::{ImportName, MappedMember, TemplateChange};
pub use mapping_targets::{mappable_members, mapping_targets};
pub use mappings::{WrittenMapping, written_mappings};

use crate::edit::Edit;
use crate::editor::Editor;
use crate::new_errors::new_grammar_error;
use crate::refusal::Refusal;

pub(super) fn edit(editor: Editor, change: &TemplateChange) -> Result<Edit, Refusal> {
    let edit = match change {
        TemplateChange::AddImport { import, is_profile, repository } => {
            imports::add(editor, import, *is_profile, repository.as_deref())
        }
        TemplateChange::RemoveImport(import) => imports::remove(editor, import),
        TemplateChange::SetPrefix { import, prefix } => {
            imports::set_prefix(editor, import, prefix.as_deref())
        }
        TemplateChange::SetImportRepository { import, repository } => {
            imports::set_repository(editor, import, repository.as_deref())
        }
        TemplateChange::AddRepository { name, url } => repositories::add(editor, name, url),
        TemplateChange::SetRepositoryUrl { name, url } => repositories::set_url(editor, name, url),
        TemplateChange::RemoveRepository { name } => repositories::remove(editor, name),
        TemplateChange::Substitute { node_type } => mappings::substitute(editor, node_type),
        TemplateChange::RemoveMappings => mappings::remove_all(editor),
        TemplateChange::Map { member, to } => mappings::map(editor, member, to),
        TemplateChange::MapToNewInput { property } => mappings::map_to_new_input(editor, property),
        TemplateChange::Unmap(member) => mappings::unmap(editor, member),
    }?;
    // The grammar knows which keynames may stand together, and which names are reserved.
    let error = new_grammar_error(editor.file, editor.topology.dialect, &edit.patches);
    error.map_or(Ok(edit), |message| Err(Refusal::new(message)))
}
