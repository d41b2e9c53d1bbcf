//! Adds and removes the members of a group and the targets of a policy, by name.

use toscope_model::NewValue;
use toscope_yaml::Node;

use super::place::finder;
use super::{Holder, Key, change};
use crate::{Edit, Editor, Refusal};

pub(super) fn join(editor: Editor, holder: &Holder, name: &str) -> Result<Edit, Refusal> {
    match find(editor, holder, name)? {
        Ok(_) => Ok(change::NOTHING),
        Err(end) => {
            let at = holder.members().then(Key::Index(end));
            change::set(editor, &at, &NewValue::Text(name.into()))
        }
    }
}

pub(super) fn leave(editor: Editor, holder: &Holder, name: &str) -> Result<Edit, Refusal> {
    match find(editor, holder, name)? {
        Ok(index) => change::unset(editor, &holder.members().then(Key::Index(index))),
        Err(_) => Ok(change::NOTHING),
    }
}

/// The index of `name` in the list, or else the list's length.
fn find(editor: Editor, holder: &Holder, name: &str) -> Result<Result<usize, usize>, Refusal> {
    let list = finder(editor).find(&holder.members())?.value;
    let items = list.as_ref().and_then(Node::items).unwrap_or_default();
    Ok(items.iter().position(|item| item.text() == Some(name)).ok_or(items.len()))
}
