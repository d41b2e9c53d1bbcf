//! The edits of the inspector's forms: any value at any depth, and the parts beside the nodes.

mod artifact;
mod artifact_type;
mod extract;
mod finder;
mod found;
mod in_type;
mod inherited;
mod members;
mod refinement;
mod route;
mod schema_text;
mod template;
mod top_level;
mod value;
mod value_draft;
mod value_path;

use serde::{Deserialize, Serialize};
use toscope_base::{ItemKind, ItemPath};

use crate::rename::{self, Rename};

pub use artifact_type::artifact_type_for;
pub use finder::ValueFinder;
pub use found::{FoundValue, ValueKind};
pub(crate) use in_type::{no_member, open, refine, write_member};
pub use members::members_path;
pub(crate) use refinement::refinement;
pub(crate) use schema_text::Entries;
pub use template::{
    ImportName, MappedMember, TemplateChange, WrittenMapping, mappable_members, mapping_targets,
    written_mappings,
};

use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::workflow::{self, WorkflowChange};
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
    ///
    /// It also adds a type that derives from `value`, or from none if that is empty, to the file
    /// of `item`; and to a type a member of the type `value`, or an artifact with that file.
    Create { item: ItemPath, value: NewValue },
    /// Removes an input, an output, a group, a policy, a type or a member of one, a workflow, a step
    /// or a link between steps.
    Remove { item: ItemPath },
    /// Makes `name` a member of a group, a target of a policy, or one of a step's `on_success` or
    /// `on_failure`.
    Join { item: ItemPath, name: String },
    /// Takes `name` out of the members of a group, or the targets of a policy.
    Leave { item: ItemPath, name: String },
    /// Adds an artifact to a node template, and names it after its file.
    AddArtifact { node: String, file: String, type_name: String },
    /// Defines a member that a type inherits again in that type, with the same meaning.
    Refine { item: ItemPath },
    /// Adds a constraint to a data type, or to a property or a schema in a type. `operator` is as
    /// in 1.x, such as `min_length`. Several values in `operand` are parted by commas.
    Constrain { item: ItemPath, operator: String, operand: String },
    /// Derives the type `name` from that of a node template, moves the node's plain values into
    /// it, and makes it the node's type.
    ExtractType { node: String, name: String },
    /// Adds a workflow, a step or an activity. `Unset` and `Move` take the path of an activity.
    Workflow(WorkflowChange),
    /// Changes the imports, the repositories or the substitution mappings.
    Template(TemplateChange),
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
            | Self::Extract { at, .. }
            | Self::Workflow(WorkflowChange::SetActivity { at, .. }) => Some(at),
            _ => None,
        }
    }

    /// The same edit with `answer` for its text, if it is one for which a text is typed.
    pub fn with_answer(mut self, answer: String) -> Self {
        if let Self::Constrain { operand: text, .. }
        | Self::Template(
            TemplateChange::SetPrefix { prefix: Some(text), .. }
            | TemplateChange::SetRepositoryUrl { url: text, .. },
        ) = &mut self
        {
            *text = answer;
        }
        self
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
            | Self::ExtractType { .. }
            | Self::AddArtifact { .. }
            | Self::Workflow(_)
            | Self::Template(_) => true,
            _ => false,
        }
    }
}

pub(super) fn edit(editor: Editor, detail: &Detail) -> Result<Edit, Refusal> {
    let is_of_workflow = |path: &ItemPath| path.lies_in(ItemKind::Workflow);
    match detail {
        Detail::Workflow(change) => workflow::edit(editor, change),
        Detail::Remove { item: at } | Detail::Unset { at } if is_of_workflow(at) => {
            workflow::remove(editor, at)
        }
        Detail::Move { at, up } if is_of_workflow(at) => workflow::move_activity(editor, at, *up),
        Detail::Join { item, name } if is_of_workflow(item) => workflow::link(editor, item, name),
        Detail::Template(change) => template::edit(editor, change),
        Detail::Set { at, value } => value::set(editor, &ValuePath::parse(at)?, value),
        Detail::Enter { at, text } => value::enter(editor, &ValuePath::parse(at)?, text),
        Detail::Unset { at } => value::unset(editor, &ValuePath::parse(at)?),
        Detail::Move { at, up } => value::move_entry(editor, &ValuePath::parse(at)?, *up),
        Detail::RenameKey { at, to } => match ValuePath::parse(at)? {
            ValuePath { owner, member: Member::Artifact { name, .. }, keys: [] } => {
                rename::edit(editor.analysis, &Rename::new(owner.artifact(name), to))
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
        Detail::Refine { .. } | Detail::Constrain { .. } | Detail::ExtractType { .. } => {
            Err(Refusal::new("this can only be done in a type"))
        }
    }
}
