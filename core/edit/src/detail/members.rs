//! Adds and removes the members of a group and the targets of a policy, by name.

use toscope_base::{ItemKind, ItemPath};
use toscope_model::NewValue;
use toscope_yaml::Node;

use super::finder::finder;
use super::value_path::ValuePath;
use super::{top_level, value};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;

/// The list of the members of a group, or of the targets of a policy.
pub fn members_path(item: &ItemPath) -> ItemPath {
    item.keyname(if item.kind() == Some(ItemKind::Policy) { "targets" } else { "members" })
}

pub(super) fn join(editor: Editor, item: &ItemPath, name: &str) -> Result<Edit, Refusal> {
    match find(editor, item, name)? {
        Ok(_) => Ok(value::NO_CHANGE),
        Err(end) => {
            if editor.topology.dialect.blueprint {
                top_level::must_be_eligible(editor, item, name)?;
            }
            let at = members_path(item).index(end);
            value::set(editor, &ValuePath::parse(&at)?, &NewValue::Text(name.into()))
        }
    }
}

pub(super) fn leave(editor: Editor, item: &ItemPath, name: &str) -> Result<Edit, Refusal> {
    match find(editor, item, name)? {
        Ok(index) => value::unset(editor, &ValuePath::parse(&members_path(item).index(index))?),
        Err(_) => Ok(value::NO_CHANGE),
    }
}

/// The index of `name` in the list, or else the list's length.
fn find(editor: Editor, item: &ItemPath, name: &str) -> Result<Result<usize, usize>, Refusal> {
    let list = finder(editor).find(&members_path(item))?.value;
    let items = list.as_ref().and_then(Node::items).unwrap_or_default();
    Ok(items.iter().position(|it| it.text() == Some(name)).ok_or(items.len()))
}
