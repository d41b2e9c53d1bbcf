//! Reads one entry of the metadata of a type or a template.

use toscope_model::types::Types;
use toscope_yaml::{Name, Node};

/// The first of `keys` that has a text. Alien4Cloud has `tags` in the place of `metadata`.
pub(super) fn entry<'a>(body: &'a Node, keys: &[&str]) -> Option<&'a str> {
    let sections = ["metadata", "tags"].into_iter().filter_map(|it| body.get(it));
    let values = sections.flat_map(|section| keys.iter().filter_map(|key| section.get(key)));
    let mut texts = values.filter(|it| !it.is_null()).filter_map(Node::text).map(str::trim);
    texts.find(|it| !it.is_empty())
}

/// What is written under the name of a template.
pub(super) fn body<'a>(types: &'a Types, name: &Name) -> Option<&'a Node> {
    types.graph().unit(name.span().file)?.definition(name)
}
