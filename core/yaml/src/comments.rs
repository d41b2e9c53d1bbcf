//! Tells a comment from text that only looks like one.

use crate::scalar::ScalarStyle;
use crate::tree::Node;

/// Whether the `#` at `offset` starts a comment, or a part of one after a blank. `root` is the tree
/// of `text`.
pub fn is_comment_at(text: &str, root: Option<&Node>, offset: usize) -> bool {
    let before = &text[..offset];
    if !before.is_empty() && !before.ends_with([' ', '\t', '\n', '\r', '\u{feff}']) {
        return false;
    }
    let Some(scalar) = root.and_then(|root| scalar_at(root, offset as u32)) else { return true };
    // The header of a block scalar may have one.
    let is_block = |style| matches!(style, ScalarStyle::Literal | ScalarStyle::Folded);
    scalar.scalar().is_some_and(|it| is_block(it.style))
        && !before[scalar.span().start as usize..].contains(['\n', '\r'])
}

fn scalar_at(mut node: &Node, offset: u32) -> Option<&Node> {
    while node.alias_target().is_none() {
        if let Some(items) = node.items() {
            node = &items[items.partition_point(|it| it.span().start <= offset).checked_sub(1)?];
        } else if let Some(entries) = node.written_entries() {
            let after = entries.partition_point(|it| it.key.span().start <= offset);
            let entry = &entries[after.checked_sub(1)?];
            node = if offset < entry.key.span().end { &entry.key } else { &entry.value };
        } else {
            return (node.span().start..node.span().end).contains(&offset).then_some(node);
        }
    }
    None
}
