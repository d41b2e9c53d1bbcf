//! Tells which values hold a secret, or ask for one.

use toscope_model::types::Types;
use toscope_model::value::is_secret;
use toscope_syntax::grammar::Call;
use toscope_yaml::Node;

/// Whether the text of `node` shows a secret. `secret` is whether it stands in the place of one.
pub(crate) fn holds_secret(types: &Types, node: &Node, secret: bool) -> bool {
    let is_call = |node: &Node| Call::of(node, types.graph().dialect_at(node)).is_some();
    let secrets = if secret { vec![node] } else { under_secret_keys(node, &is_call) };
    secrets.into_iter().any(|secret| has_literal(secret, &is_call))
}

/// The outermost values in `node` whose keys say that they are secrets, outside what is `skipped`.
pub(crate) fn under_secret_keys<'n>(
    node: &'n Node,
    skipped: &dyn Fn(&Node) -> bool,
) -> Vec<&'n Node> {
    if skipped(node) {
        return Vec::new();
    }
    let entries = node.entries().unwrap_or_default().iter().flat_map(|entry| {
        let is_secret = entry.key.text().is_some_and(is_secret);
        if is_secret { vec![&entry.value] } else { under_secret_keys(&entry.value, skipped) }
    });
    let items = node.items().unwrap_or_default().iter();
    items.flat_map(|item| under_secret_keys(item, skipped)).chain(entries).collect()
}

/// Whether a call in `node` asks for a secret, or for a credential as a whole.
pub(crate) fn asks_for_secret(types: &Types, node: &Node) -> bool {
    let asks = |call: Call| {
        call.name().trim_start_matches('$').starts_with("get_")
            && call.arguments().last().and_then(Node::text).is_some_and(is_secret)
    };
    Call::of(node, types.graph().dialect_at(node)).is_some_and(asks)
        || children(node).any(|child| asks_for_secret(types, child))
}

fn has_literal(node: &Node, is_call: &dyn Fn(&Node) -> bool) -> bool {
    !is_call(node) && (node.scalar().is_some() || children(node).any(|it| has_literal(it, is_call)))
}

fn children(node: &Node) -> impl Iterator<Item = &Node> {
    let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
    node.items().unwrap_or_default().iter().chain(values)
}
