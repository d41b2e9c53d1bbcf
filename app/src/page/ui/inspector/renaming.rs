//! Asks for the new name of a node, a group, a policy, an input or an output.

use leptos::prelude::*;
use toscope_core::{Holder, Intent, Rename, Symbol, SymbolKind};

use super::asking::{Asking, Question};

/// The selection stays on it under its new name.
pub fn ask(holder: Holder, asking: Asking) {
    let (kind, name, named): (_, _, fn(String) -> Holder) = match holder {
        Holder::Node(name) => (SymbolKind::Node, name, Holder::Node),
        Holder::Group(name) => (SymbolKind::Group, name, Holder::Group),
        Holder::Policy(name) => (SymbolKind::Policy, name, Holder::Policy),
        Holder::Input(name) => (SymbolKind::Input, name, Holder::Input),
        Holder::Output(name) => (SymbolKind::Output, name, Holder::Output),
        _ => return,
    };
    let pane = asking.follow;
    asking.ask(Question::name("New name".into(), name.clone(), move |to| {
        let (old, new) = (named(name.clone()).selection(), named(to.clone()).selection());
        let rename = Rename::new(Symbol::new(kind, name.clone()), to);
        asking.make(Intent::Rename(rename), move || match new {
            // If it is still selected, the user has declined a caution.
            Some(_) if pane.session.selection.get_untracked() == old => {}
            Some(new) => pane.to(new),
            None => pane.hold_focus(),
        });
    }));
}
