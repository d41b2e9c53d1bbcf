//! What can be done to a field besides typing in it, and the menu that lists it.

use leptos::html;
use leptos::prelude::*;
use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_edit::{Detail, Intent};
use toscope_ide::{CallStatus, Field, PickerKind};
use web_sys::KeyboardEvent;

use super::field_state::FieldState;
use super::focus::{self, CONTROL};
use super::inline_prompt::{InlinePrompt, PromptKind};
use super::nested_fields::NestedFields;
use super::{rename, tool_button};
use crate::page::ui::menu::{Menu, MenuItem};

#[derive(Clone, Copy)]
pub struct Actions {
    pub state: FieldState,
    pub prompt: InlinePrompt,
    pub parent: Option<NestedFields>,
    pub frame: NodeRef<html::Div>,
}

/// The label of a menu's item, and what it does.
pub type Item = (&'static str, Callback<()>);

/// A menu behind three dots. `items` is asked each time that it opens.
pub fn menu<L: Into<String> + 'static>(
    name: impl Into<Signal<String>>,
    items: Callback<(), Vec<(L, Callback<()>)>>,
) -> AnyView {
    let name = name.into();
    let label = Signal::derive(move || format!("Actions for {}", name.get()));
    let item = |(label, action): (L, Callback<()>)| view! { <MenuItem label action /> };
    view! {
        <div class="actions edits">
            <Menu label icon=tool_button::DOTS>
                {untrack(|| items.run(())).into_iter().map(item).collect_view()}
            </Menu>
        </div>
    }
    .into_any()
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Call,
    Literal,
    Extract,
    Reset,
    Rename,
    MoveUp,
    MoveDown,
}

impl Actions {
    pub fn menu(self, name: Memo<String>) -> AnyView {
        let possible = Memo::new(move |_| possible(&self.state.field.read()));
        let has_any = Memo::new(move |_| !possible.read().is_empty());
        let item =
            move |action: Action| (action.label(), Callback::new(move |()| self.run(action)));
        let items = Callback::new(move |()| possible.get().into_iter().map(item).collect());
        (move || has_any.get().then(|| menu(name, items))).into_any()
    }

    /// Whether it is an entry of a list or a map, or an artifact: nothing is left when it is unset.
    pub fn is_entry(self) -> bool {
        let field = self.state.field.read();
        field.position.is_some()
            || self.is_pending()
            || field.path.as_ref().is_some_and(is_artifact)
    }

    pub fn remove(self) {
        let field = self.state.field.get_untracked();
        if let Some(removal) = field.removal {
            self.state.revert();
            match self.parent {
                Some(parent) => parent.focus_self(),
                None => self.prompt.navigator.hold_focus(),
            }
            return self.state.act(removal, || ());
        }
        match (self.parent, field.path) {
            (Some(parent), _) if self.is_pending() => {
                self.state.revert();
                parent.cancel();
            }
            (Some(parent), Some(at)) if field.position.is_some() => {
                self.state.revert();
                // The field goes away, and focus must not go with it.
                parent.focus_self();
                self.state.act(Detail::Unset { at }, || ());
            }
            // The button goes away once it is used, and focus must not go with it.
            _ => {
                self.state.unset();
                focus::first(self.frame, CONTROL);
            }
        }
    }

    pub fn key_down(self, event: &KeyboardEvent) {
        let action = match event.key().as_str() {
            "Escape" if self.is_pending() && !event.default_prevented() => return self.remove(),
            // An entry that was emptied goes away.
            "Enter" if event.default_prevented() && untrack(|| self.is_emptied()) => {
                return self.parent.into_iter().for_each(NestedFields::focus_self);
            }
            "ArrowUp" if event.alt_key() => Action::MoveUp,
            "ArrowDown" if event.alt_key() => Action::MoveDown,
            _ => return,
        };
        // With edits on their way, an entry may no longer be the first or the last.
        let is_behind = self.state.edits.session.has_queued_edits()
            && self.state.field.read().position.is_some();
        if !self.state.is_locked()
            && (is_behind || possible(&self.state.field.read()).contains(&action))
        {
            event.prevent_default();
            self.state.commit();
            self.run(action);
        }
    }

    fn is_emptied(self) -> bool {
        let field = self.state.field.read();
        field.position.is_some() && field.value.is_some() && self.state.value().is_none()
    }

    fn is_pending(self) -> bool {
        self.parent.is_some_and(|it| it.is_pending(&self.state.field.read_untracked().name))
    }

    fn run(self, action: Action) {
        let Self { state, prompt, frame, .. } = self;
        let field = state.field.get_untracked();
        let Some(at) = field.path else { return };
        // The menu takes the focus back to its own button as it closes.
        let refocus = move || focus::unless_moved_on(frame, CONTROL);
        match (action, field.source) {
            (Action::Call, _) => prompt.open(PromptKind::pick(PickerKind::Call(at))),
            (Action::Literal, CallStatus::Call(Some(value))) => {
                state.act(Detail::Set { at, value }, refocus);
            }
            (Action::Literal, _) => {
                state.clear();
                state.edits.session.after_analysis(refocus);
            }
            (Action::Reset, _) => state.act(Detail::Unset { at }, refocus),
            (Action::Extract, _) => {
                let suggested = field.input_name.unwrap_or_default();
                prompt.open(PromptKind::name(
                    "Name of the input".into(),
                    suggested,
                    move |input| {
                        prompt.submit(
                            Intent::Detail(Detail::Extract { at: at.clone(), input }),
                            || (),
                        );
                    },
                ));
            }
            (Action::Rename, _) if let Some(member) = field.definition => {
                rename::prompt_for_name(member, prompt);
            }
            (Action::Rename, _) => self.rename(at, field.name),
            (Action::MoveUp | Action::MoveDown, _) => {
                state.act(Detail::Move { at, up: action == Action::MoveUp }, || ());
            }
        }
    }

    fn rename(self, at: ItemPath, name: String) {
        let Self { prompt, parent, .. } = self;
        prompt.open(PromptKind::name("New name".into(), name, move |to| {
            let intent = Intent::Detail(Detail::RenameKey { at: at.clone(), to: to.clone() });
            prompt.submit(intent, move || _ = parent.map(|parent| parent.focus_child(to)));
        }));
    }
}

impl Action {
    fn label(self) -> &'static str {
        match self {
            Self::Call => "Use an input or a property…",
            Self::Literal => "Use a plain value",
            Self::Extract => "Extract to input…",
            Self::Reset => "Reset to default",
            Self::Rename => "Rename…",
            Self::MoveUp => "Move up",
            Self::MoveDown => "Move down",
        }
    }
}

fn possible(field: &Field) -> Vec<Action> {
    let Some(at) = &field.path else { return Vec::new() };
    // The uses of an artifact or an input of a type are not followed.
    let kind =
        field.definition.as_ref().filter(|_| field.removal.is_some()).and_then(ItemPath::kind);
    let is_member = kind.is_some_and(|it| !matches!(it, ItemKind::Artifact | ItemKind::Input));
    let all = [
        (Action::Call, field.source != CallStatus::Constant),
        (Action::Literal, matches!(field.source, CallStatus::Call(_))),
        (Action::Extract, field.input_name.is_some()),
        (
            Action::Reset,
            field.value.is_some() && field.default.is_some() && field.position.is_none(),
        ),
        (Action::Rename, field.position.is_some() && !is_item(at) || is_artifact(at) || is_member),
        (Action::MoveUp, field.position.is_some_and(|position| !position.is_first)),
        (Action::MoveDown, field.position.is_some_and(|position| !position.is_last)),
    ];
    all.into_iter().filter(|(_, is_possible)| *is_possible).map(|(action, _)| action).collect()
}

pub fn is_item(at: &ItemPath) -> bool {
    matches!(at.last(), Some(Segment::Index(_)))
}

fn is_artifact(at: &ItemPath) -> bool {
    matches!(at.segments(), [Segment::Named(ItemKind::Node, _), Segment::Named(ItemKind::Artifact, _), last]
        if last.as_named() == Some((ItemKind::Keyname, "file")))
}
