//! The edits of the inspector's forms: any value at any depth, and the parts beside the nodes.

mod address;
mod artifact;
mod change;
mod extract;
mod finder;
mod inherited;
mod located;
mod members;
mod parts;
mod place;
mod route;

use serde::{Deserialize, Serialize};

pub use address::{Address, Holder, Key, Slot};
pub use artifact::artifact_type_for;
pub use extract::free_name;
pub use finder::Finder;
pub use located::{Located, Role};

use super::Edit;
use super::Editor;
use super::Refusal;
use toscope_model::NewValue;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    /// The index just past the end of a list appends to it.
    Set {
        at: Address,
        value: NewValue,
    },
    /// Sets a string to what was typed for it: that text, or a function call where one may stand.
    /// Text that looks like a call stands in quotes.
    Enter {
        at: Address,
        text: String,
    },
    /// Also removes an entry of a list or a map. An artifact goes with its `file`.
    Unset {
        at: Address,
    },
    /// Swaps an entry of a list or a map with the one before it, or the one after it.
    Move {
        at: Address,
        up: bool,
    },
    /// Of an entry of a map, or of the artifact whose `file` is there.
    RenameKey {
        at: Address,
        to: String,
    },
    /// Declares an input whose default is the value, and calls for that input in its place.
    Extract {
        at: Address,
        input: String,
    },
    /// Adds an input, a group or a policy of the type `value`, or an output with that value.
    Create {
        holder: Holder,
        value: NewValue,
    },
    /// Of an input, an output, a group or a policy.
    Remove {
        holder: Holder,
    },
    /// Makes `name` a member of a group, or a target of a policy.
    Join {
        holder: Holder,
        name: String,
    },
    Leave {
        holder: Holder,
        name: String,
    },
    /// The artifact is named after its file.
    AddArtifact {
        node: String,
        file: String,
        type_name: String,
    },
}

impl Detail {
    /// Of the value that it changes, if it changes one.
    pub fn address_mut(&mut self) -> Option<&mut Address> {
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
}

pub(super) fn edit(editor: Editor, detail: &Detail) -> Result<Edit, Refusal> {
    match detail {
        Detail::Set { at, value } => change::set(editor, at, value),
        Detail::Enter { at, text } => change::enter(editor, at, text),
        Detail::Unset { at } => change::unset(editor, at),
        Detail::Move { at, up } => change::shift(editor, at, *up),
        Detail::RenameKey { at, to } => match &at.slot {
            Slot::Artifact { name, .. } if at.steps.is_empty() => {
                artifact::rename(editor, &at.holder, name, to)
            }
            _ => change::rename_key(editor, at, to),
        },
        Detail::Extract { at, input } => extract::to_input(editor, at, input),
        Detail::Create { holder, value } => parts::create(editor, holder, value),
        Detail::Remove { holder } => parts::remove(editor, holder),
        Detail::Join { holder, name } => members::join(editor, holder, name),
        Detail::Leave { holder, name } => members::leave(editor, holder, name),
        Detail::AddArtifact { node, file, type_name } => {
            artifact::add(editor, node, file, type_name)
        }
    }
}
