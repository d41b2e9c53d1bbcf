//! Asks for the new name of a node, a group, a policy, an input, a step, a type or the like.

use leptos::prelude::*;
use toscope_base::{ItemKind, ItemPath};
use toscope_edit::{Intent, Rename};

use super::inline_prompt::{InlinePrompt, PromptKind};

/// The selection stays on it under its new name.
pub fn prompt_for_name(item: ItemPath, prompt: InlinePrompt) {
    let Some((kind, name)) = item.kind().zip(item.name()) else { return };
    let (name, navigator) = (name.to_owned(), prompt.navigator);
    prompt.open(PromptKind::name("New name".into(), name, move |to| {
        let old = item.clone();
        let new = match old.as_step() {
            Some((workflow, _)) => ItemPath::workflow(workflow).step(&to),
            None => ItemPath::named(kind, &to),
        };
        prompt.submit(Intent::Rename(Rename::new(item.clone(), to)), move || {
            let is_member = old.as_top_level().is_none() && kind != ItemKind::Step;
            if matches!(kind, ItemKind::Input | ItemKind::Output) || is_member {
                navigator.hold_focus();
            // If it is still selected, the user has declined a warning.
            } else if navigator.session.selection.get_untracked() != Some(old) {
                navigator.to(new);
            }
        });
    }));
}
