//! The edits of the inspector's forms: any value at any depth, and the parts beside the nodes.

mod artifact;
mod artifact_type;
mod extract;
mod finder;
mod found;
mod free_name;
mod inherited;
mod members;
mod route;
mod top_level;
mod value;
mod value_draft;
mod value_path;

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;

pub use artifact_type::artifact_type_for;
pub use finder::ValueFinder;
pub use found::{FoundValue, ValueKind};
pub use free_name::free_name;
pub use members::members_path;

use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use toscope_model::NewValue;
use value_path::Member;
use value_path::ValuePath;

/// An edit of what a path names: a value at any depth, or a part beside the nodes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Detail {
    /// Sets a value. The index just past the end of a list appends to it.
    Set { at: ItemPath, value: NewValue },
    /// Sets a string to what was typed for it: that text, or a function call where one may stand.
    /// Text that looks like a call stands in quotes.
    Enter { at: ItemPath, text: String },
    /// Removes a value, or an entry of a list or a map. An artifact goes with its `file`.
    Unset { at: ItemPath },
    /// Swaps an entry of a list or a map with the one before it, or the one after it.
    Move { at: ItemPath, up: bool },
    /// Renames an entry of a map, or the artifact whose `file` is there.
    RenameKey { at: ItemPath, to: String },
    /// Declares an input whose default is the value, and calls for that input in its place.
    Extract { at: ItemPath, input: String },
    /// Adds an input, a group or a policy of the type `value`, or an output with that value. In
    /// a Cloudify blueprint, `value` is the first member of a group, or the target of a policy.
    Create { item: ItemPath, value: NewValue },
    /// Removes an input, an output, a group or a policy.
    Remove { item: ItemPath },
    /// Makes `name` a member of a group, or a target of a policy.
    Join { item: ItemPath, name: String },
    /// Takes `name` out of the members of a group, or the targets of a policy.
    Leave { item: ItemPath, name: String },
    /// Adds an artifact to a node template, and names it after its file.
    AddArtifact { node: String, file: String, type_name: String },
}

impl Detail {
    /// Of the value that it changes, if it changes one.
    pub fn path_mut(&mut self) -> Option<&mut ItemPath> {
        match self {
            Self::Set { at, .. }
            | Self::Enter { at, .. }
            | Self::Unset { at }
            | Self::Move { at, .. }
            | Self::RenameKey { at, .. }
            | Self::Extract { at, .. } => Some(at),
            _ => None,
        }
    }

    /// Whether it adds, removes or renames something that the file may name elsewhere.
    pub(crate) fn is_structural(&self) -> bool {
        match self {
            Self::RenameKey { at, .. } => matches!(
                ValuePath::parse(at),
                Ok(ValuePath { member: Member::Artifact { .. }, keys: [], .. })
            ),
            Self::Create { .. }
            | Self::Remove { .. }
            | Self::Extract { .. }
            | Self::AddArtifact { .. } => true,
            _ => false,
        }
    }
}

pub(super) fn edit(editor: Editor, detail: &Detail) -> Result<Edit, Refusal> {
    match detail {
        Detail::Set { at, value } => value::set(editor, &ValuePath::parse(at)?, value),
        Detail::Enter { at, text } => value::enter(editor, &ValuePath::parse(at)?, text),
        Detail::Unset { at } => value::unset(editor, &ValuePath::parse(at)?),
        Detail::Move { at, up } => value::move_entry(editor, &ValuePath::parse(at)?, *up),
        Detail::RenameKey { at, to } => match ValuePath::parse(at)? {
            ValuePath { owner, member: Member::Artifact { name, .. }, keys: [] } => {
                artifact::rename(editor, &owner, name, to)
            }
            at => value::rename_key(editor, &at, to),
        },
        Detail::Extract { at, input } => extract::to_input(editor, &ValuePath::parse(at)?, input),
        Detail::Create { item, value } => top_level::create(editor, item, value),
        Detail::Remove { item } => top_level::remove(editor, item),
        Detail::Join { item, name } => members::join(editor, item, name),
        Detail::Leave { item, name } => members::leave(editor, item, name),
        Detail::AddArtifact { node, file, type_name } => {
            artifact::add(editor, node, file, type_name)
        }
    }
}
