//! Tells which values hold a secret, or draw on one.

use toscope_model::types::Types;
use toscope_model::value::is_secret;
use toscope_syntax::grammar::Call;
use toscope_yaml::Node;

/// Whether the text of `node` shows a secret. `secret` is whether it stands in the place of one.
pub(crate) fn holds_secret(types: &Types, node: &Node, secret: bool) -> bool {
    if Call::of(node, types.graph().dialect_at(node)).is_some() {
        return false;
    }
    let mut entries = node.entries().unwrap_or_default().iter();
    let mut items = node.items().unwrap_or_default().iter();
    let is_named = |key: &Node| key.text().is_some_and(is_secret);
    secret && node.scalar().is_some()
        || items.any(|item| holds_secret(types, item, secret))
        || entries.any(|it| holds_secret(types, &it.value, secret || is_named(&it.key)))
}

/// Whether a call in `node` asks for a secret, or for a credential as a whole.
pub(crate) fn draws_on_secret(types: &Types, node: &Node) -> bool {
    let mut found = false;
    visit_calls(types, node, &mut |call| {
        let asked = call.arguments().last().and_then(Node::text);
        let asks = call.name().trim_start_matches('$').starts_with("get_");
        found |= asks && asked.is_some_and(is_secret);
    });
    found
}

fn visit_calls<'n>(types: &Types, node: &'n Node, visit: &mut dyn FnMut(Call<'n>)) {
    Call::of(node, types.graph().dialect_at(node)).into_iter().for_each(&mut *visit);
    let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
    for inner in node.items().unwrap_or_default().iter().chain(values) {
        visit_calls(types, inner, visit);
    }
}
