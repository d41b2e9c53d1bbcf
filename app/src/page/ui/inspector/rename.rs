//! Asks for the new name of a node, a group, a policy, an input or an output.

use leptos::prelude::*;
use toscope_edit::symbols::{Symbol, SymbolKind};
use toscope_edit::{Holder, Intent, Rename};

use super::inline_prompt::{InlinePrompt, PromptKind};

/// The selection stays on it under its new name.
pub fn prompt_for_name(holder: Holder, prompt: InlinePrompt) {
    let (kind, name, named): (_, _, fn(String) -> Holder) = match holder {
        Holder::Node(name) => (SymbolKind::Node, name, Holder::Node),
        Holder::Group(name) => (SymbolKind::Group, name, Holder::Group),
        Holder::Policy(name) => (SymbolKind::Policy, name, Holder::Policy),
        Holder::Input(name) => (SymbolKind::Input, name, Holder::Input),
        Holder::Output(name) => (SymbolKind::Output, name, Holder::Output),
        _ => return,
    };
    let navigator = prompt.navigator;
    prompt.open(PromptKind::name("New name".into(), name.clone(), move |to| {
        let (old, new) = (named(name.clone()).selection(), named(to.clone()).selection());
        let rename = Rename::new(Symbol::new(kind, name.clone()), to);
        prompt.submit(Intent::Rename(rename), move || match new {
            // If it is still selected, the user has declined a warning.
            Some(_) if navigator.session.selection.get_untracked() == old => {}
            Some(new) => navigator.to(new),
            None => navigator.hold_focus(),
        });
    }));
}
