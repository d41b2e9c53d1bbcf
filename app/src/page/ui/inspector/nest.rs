//! The members and entries inside a field, and the entry that is about to join them.

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Address, Field, Growth, Key, Slot};

use super::asking::{Asking, Question};
use super::field::fields;
use super::focus::{self, CONTROL};
use super::tool::Tool;
use crate::page::session::Session;
use crate::page::ui::icon::{self, Icon};
use crate::protocol::Refusal;
use crate::queries::form::FieldAt;

#[derive(Clone, Copy)]
pub struct Nest {
    field: Memo<Field>,
    is_open: RwSignal<bool>,
    /// A new entry, which is not in the text until it has a value.
    pending: RwSignal<Option<Field>>,
    /// Those of a record that is not set.
    members: RwSignal<Vec<Field>>,
    /// The child that is to get the focus, once it is there.
    focus_for: RwSignal<Option<String>>,
    asking: Asking,
    frame: NodeRef<html::Div>,
    session: Session,
}

impl Nest {
    pub fn new(
        field: Memo<Field>,
        asking: Asking,
        frame: NodeRef<html::Div>,
        is_nested: bool,
    ) -> Self {
        let first = field.read_untracked();
        let is_artifact =
            matches!(&first.address, Some(at) if matches!(at.slot, Slot::Artifact { .. }));
        let has_parts = first.children.iter().any(|child| child.value.is_some());
        let is_new_record = is_nested
            && first.value.is_none()
            && first.default.is_none()
            && !first.children.is_empty();
        let this = Self {
            field,
            is_open: RwSignal::new(has_parts && !is_nested && !is_artifact || is_new_record),
            pending: RwSignal::default(),
            members: RwSignal::default(),
            focus_for: RwSignal::default(),
            asking,
            frame,
            session: Session::current(),
        };
        let hides_problem = Memo::new(move |_| has_problem(&field.read().children));
        Effect::new(move || {
            if hides_problem.get() {
                this.is_open.set(true);
            }
        });
        Effect::new(move || this.drop_outdated_pending());
        Effect::new(move || this.fetch_members());
        this
    }

    pub fn name(self) -> String {
        self.field.read_untracked().name.clone()
    }

    pub fn is_pending(self, name: &str) -> bool {
        self.pending.read_untracked().as_ref().is_some_and(|it| it.name == name)
    }

    pub fn cancel(self) {
        self.focus_self();
        self.pending.set(None);
    }

    pub fn focus_self(self) {
        focus::first(self.frame, CONTROL);
    }

    pub fn focus_child(self, name: String) {
        self.focus_for.try_set(Some(name));
    }

    /// Lets the child of this name, whose control stands in `frame`, be given the focus.
    pub fn lend_focus(self, name: String, frame: NodeRef<html::Div>) {
        Effect::new(move || {
            if frame.get().is_some() && self.focus_for.read().as_ref() == Some(&name) {
                self.focus_for.set(None);
                focus::first(frame, CONTROL);
            }
        });
    }

    pub fn toggle(self, name: &str) -> AnyView {
        let has_parts = Memo::new(move |_| {
            let field = self.field.read();
            field.is_folded || !field.children.is_empty() || self.pending.read().is_some()
        });
        let label = format!("Parts of {name}");
        let button = move || {
            view! {
                <button
                    class="tool fold"
                    aria-label=label.clone()
                    aria-expanded=move || self.is_open.get().to_string()
                    on:click=move |_| *self.is_open.write() ^= true
                >
                    <Icon path=icon::CHEVRON />
                </button>
            }
        };
        (move || has_parts.get().then(&button)).into_any()
    }

    pub fn add_button(self, name: &str) -> AnyView {
        let noun = Memo::new(move |_| match self.field.read().growth.as_ref()? {
            Growth::Entry(_, noun) => Some(noun.clone()),
            _ => Some("item".into()),
        });
        let name = name.to_owned();
        // What is being typed may be the entry before the new one.
        let add = move || {
            self.focus_self();
            self.session.after_edits(move || self.add());
        };
        let button = move |noun| {
            let hidden = Signal::derive(move || self.session.is_stale());
            let label = format!("Add {noun} to {name}");
            view! { <Tool icon=icon::PLUS label hidden action=add /> }
        };
        (move || noun.get().map(&button)).into_any()
    }

    pub fn view(self) -> AnyView {
        let children = Memo::new(move |_| {
            let field = self.field.read();
            let mut all = if field.is_folded { self.members.get() } else { field.children.clone() };
            let pending = self.pending.get().filter(|new| all.iter().all(|it| it.name != new.name));
            all.extend(pending);
            all
        });
        let is_shown = Memo::new(move |_| self.is_open.get() && !children.read().is_empty());
        let parts = move || view! { <div class="parts">{fields(children, Some(self))}</div> };
        (move || is_shown.get().then(parts)).into_any()
    }

    fn add(self) {
        match self.field.try_get_untracked().and_then(|field| field.growth) {
            Some(Growth::Item(at)) => self.offer(at),
            Some(Growth::Entry(map, noun)) => {
                let question =
                    Question::name(format!("Name of the {noun}"), String::new(), move |name| {
                        if self.field.read_untracked().children.iter().any(|it| it.name == name) {
                            let message = format!("there is `{name}` already");
                            return self.asking.settle(Some(Refusal { message, hint: None }));
                        }
                        self.asking.settle(None);
                        self.offer(map.then(Key::Name(name)));
                    });
                self.asking.ask(question);
            }
            _ => {}
        }
    }

    fn offer(self, at: Address) {
        self.session.ask(FieldAt(at), move |reply| {
            if let Ok(Some(new)) = reply {
                self.focus_child(new.name.clone());
                self.pending.try_set(Some(new));
                self.is_open.try_set(true);
            }
        });
    }

    /// It is in the text now, or the list has another length.
    fn drop_outdated_pending(self) {
        let field = self.field.read();
        let is_outdated = |new: &Field| match &field.growth {
            Some(Growth::Item(next)) => new.address.as_ref() != Some(next),
            Some(_) => field.children.iter().any(|it| it.name == new.name),
            None => true,
        };
        if self.pending.read_untracked().as_ref().is_some_and(is_outdated) {
            self.pending.set(None);
        }
    }

    fn fetch_members(self) {
        let field = self.field.read();
        let Some(at) = field.address.clone().filter(|_| field.is_folded && self.is_open.get())
        else {
            return;
        };
        self.session.report.track();
        self.session.ask(FieldAt(at), move |reply| {
            if let Ok(Some(opened)) = reply {
                self.members.try_set(opened.children);
            }
        });
    }
}

pub fn has_problem(fields: &[Field]) -> bool {
    fields.iter().any(|field| !field.problems.is_empty() || has_problem(&field.children))
}
