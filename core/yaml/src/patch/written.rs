//! Looks at a node as it is written, and not through its aliases and merge keys.

use toscope_base::source::SourceFile;

use crate::scalar::ScalarStyle;
use crate::tree::Node;

/// How many members stand in the text of `node`.
pub(super) fn count(node: &Node) -> usize {
    let items = || node.items().filter(|_| node.alias_target().is_none()).map_or(0, <[_]>::len);
    node.written_entries().map_or_else(items, <[_]>::len)
}

/// Calls `visit` on `node` and on all that is written inside it, keys too, in the text's order.
pub(super) fn walk<'n>(node: &'n Node, visit: &mut dyn FnMut(&'n Node)) {
    visit(node);
    if let Some(entries) = node.written_entries() {
        for entry in entries {
            walk(&entry.key, visit);
            walk(&entry.value, visit);
        }
    } else if node.alias_target().is_none() {
        node.items().unwrap_or_default().iter().for_each(|item| walk(item, visit));
    }
}

/// Where `node` starts, with its anchor and its tag.
pub(super) fn start_of(node: &Node) -> usize {
    let marks = node.anchor().into_iter().chain(node.tag());
    marks.map(|mark| mark.start).fold(node.span().start, u32::min) as usize
}

pub(super) fn is_block_collection(node: &Node) -> bool {
    count(node) > 0 && !node.is_flow()
}

pub(super) fn is_block_scalar(node: &Node) -> bool {
    let style = node.scalar().filter(|_| node.alias_target().is_none()).map(|scalar| scalar.style);
    matches!(style, Some(ScalarStyle::Literal | ScalarStyle::Folded))
}

/// The block scalar that the text of `node` ends with, if it ends with one.
pub(super) fn closing_block_scalar(node: &Node) -> Option<&Node> {
    if !is_block_collection(node) {
        return is_block_scalar(node).then_some(node);
    }
    let last_entry = node.written_entries().and_then(<[_]>::last);
    closing_block_scalar(last_entry.map(|entry| &entry.value).or_else(|| node.items()?.last())?)
}

/// The name of the anchor that `node` has.
pub(super) fn anchor_name<'f>(file: &'f SourceFile, node: &Node) -> Option<&'f str> {
    file.slice(node.anchor()?).get(1..)
}
