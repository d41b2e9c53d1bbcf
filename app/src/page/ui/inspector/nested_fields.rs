//! The members and entries inside a field, and the entry that is about to join them.

use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemKind;
use toscope_ide::{Field, InsertionPoint};

use super::field::field;
use super::filter::{FieldFilter, open_while};
use super::focus::{self, CONTROL};
use super::fold::Fold;
use super::inline_prompt::{InlinePrompt, PromptKind, add_button};
use super::sticky_memo::sticky_memo;
use super::tool_button::ToolButton;
use crate::page::session::Session;
use crate::page::ui::icon::{self, Icon};
use crate::protocol::Refusal;
use crate::protocol::queries::form::FieldAt;
use crate::rebase::{RowKey, Rows, Versioned, moved_to};
use crate::scheduler::QueryError;

/// In a big form, a value with more parts set than this starts as its one line.
const MOST_OPEN_PARTS: usize = 5;

#[derive(Clone, Copy)]
pub struct NestedFields {
    versioned: Memo<Versioned<Field>>,
    field: Memo<Field>,
    is_open: RwSignal<bool>,
    /// A new entry, which is not in the text until it has a value.
    pending: RwSignal<Option<Versioned<Field>>>,
    /// Those of a record that is not set.
    members: RwSignal<Vec<Field>>,
    /// The child that is to get the focus, once it is there.
    focus_for: RwSignal<Option<String>>,
    filter: Option<FieldFilter>,
    prompt: InlinePrompt,
    frame: NodeRef<html::Div>,
    session: Session,
}

impl NestedFields {
    pub fn new(
        versioned: Memo<Versioned<Field>>,
        field: Memo<Field>,
        prompt: InlinePrompt,
        frame: NodeRef<html::Div>,
        is_nested: bool,
        outer: Option<Fold>,
    ) -> Self {
        let first = field.read_untracked();
        let is_artifact = first.path.as_ref().is_some_and(|at| at.lies_in(ItemKind::Artifact));
        let filter = outer.and_then(|it| it.filter);
        let parts = first.children.iter().filter(|child| child.value.is_some()).count();
        let is_long = parts > MOST_OPEN_PARTS && untrack(|| outer.is_some_and(Fold::is_big));
        let has_parts = parts > 0 && !is_long;
        let is_new_record = is_nested
            && first.value.is_none()
            && first.default.is_none()
            && !first.children.is_empty();
        let is_added = first.definition.is_some()
            && prompt
                .navigator
                .added
                .try_update_value(|it| it.take_if(|it| Some(&*it) == first.definition.as_ref()))
                .flatten()
                .is_some();
        let starts_open = match first.definition {
            Some(_) => is_added,
            None => {
                has_parts && !is_nested && !is_artifact
                    || is_new_record && first.add_buttons.is_empty()
            }
        };
        let this = Self {
            versioned,
            field,
            is_open: RwSignal::new(starts_open),
            pending: RwSignal::default(),
            members: RwSignal::default(),
            focus_for: RwSignal::default(),
            filter,
            prompt,
            frame,
            session: Session::current(),
        };
        if is_added {
            frame.on_load(move |_| {
                request_animation_frame(move || focus::unless_moved_on(frame, CONTROL))
            });
        }
        let hides_problem =
            Memo::new(move |_| field.read().children.iter().any(Field::has_problem));
        Effect::new(move || {
            if hides_problem.get() {
                this.is_open.set(true);
            }
        });
        let has_match = Memo::new(move |_| {
            filter.zip(field.read().path.as_ref()).is_some_and(|(it, path)| it.opens(path))
        });
        open_while(this.is_open, has_match, hides_problem);
        Effect::new(move || this.drop_outdated_pending());
        Effect::new(move || this.fetch_members());
        this
    }

    pub fn name(self) -> String {
        self.field.read().name.clone()
    }

    pub fn is_pending(self, name: &str) -> bool {
        untrack(|| self.pending_now()).is_some_and(|it| it.name == name)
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
    pub fn register_child(self, name: Memo<String>, frame: NodeRef<html::Div>) {
        Effect::new(move || {
            if frame.get().is_some() && self.focus_for.read().as_ref() == Some(&*name.read()) {
                self.focus_for.set(None);
                focus::first(frame, CONTROL);
            }
        });
    }

    pub fn toggle(self, name: Memo<String>) -> AnyView {
        let has_parts = Memo::new(move |_| {
            let field = self.field.read();
            field.is_collapsed
                || !field.children.is_empty()
                || !field.add_buttons.is_empty()
                || self.pending.read().is_some()
        });
        let label = move || format!("Parts of {}", name.get());
        let button = move || {
            view! {
                <button
                    class="tool fold"
                    aria-label=label
                    aria-expanded=move || self.is_open.get().to_string()
                    on:click=move |_| *self.is_open.write() ^= true
                >
                    <Icon path=icon::CHEVRON />
                </button>
            }
        };
        (move || has_parts.get().then(button)).into_any()
    }

    pub fn add_button(self, name: Memo<String>) -> AnyView {
        let noun = Memo::new(move |_| match self.field.read().insertion_point.as_ref()? {
            InsertionPoint::Entry(_, noun) => Some(noun.clone()),
            _ => Some("item".into()),
        });
        // What is being typed may be the entry before the new one.
        let add = move || {
            self.focus_self();
            self.session.after_edits(move || self.add());
        };
        let button = move |noun| {
            let hidden = Signal::derive(move || self.session.is_stale());
            let label = format!("Add {noun} to {}", name.get());
            view! { <ToolButton icon=icon::PLUS label hidden action=add /> }
        };
        (move || noun.get().map(button)).into_any()
    }

    pub fn view(self) -> AnyView {
        let rows = Memo::new(move |earlier: Option<&Rows>| {
            let children = self.versioned.read().map(|field| self.children(field));
            earlier.unwrap_or(&Rows::default()).update(children, &self.session.log.read_value())
        });
        let keys = Memo::new(move |_| rows.read().keys().to_vec());
        let buttons = Memo::new(move |_| self.field.read().add_buttons.clone());
        let is_shown = Memo::new(move |_| {
            self.is_open.get() && !(keys.read().is_empty() && buttons.read().is_empty())
        });
        let parts = move || {
            let root = NodeRef::<html::Div>::new();
            let known = Signal::derive(move || self.known_children(&self.field.read()));
            let fold = Fold::new(known, self.filter, false);
            let row = move |key: RowKey| {
                field(sticky_memo(move || rows.read().get(&key)), Some(self), Some(fold), None)
            };
            let list = move |are_first: bool| {
                let each = move || {
                    focus::keep_within(root);
                    fold.arrange(keys.get(), RowKey::name, are_first)
                };
                view! { <For each key=Clone::clone children=row /> }
            };
            view! {
                <div node_ref=root class="parts">
                    {list(true)}
                    {fold.button(Signal::derive(move || self.name()))}
                    {list(false)}
                    <For each=move || buttons.get() key=|it| it.label.clone() children=add_button />
                </div>
            }
        };
        (move || is_shown.get().then(parts)).into_any()
    }

    fn children(self, field: &Field) -> Vec<Field> {
        let mut all = self.known_children(field);
        all.extend(self.pending_now());
        all
    }

    fn known_children(self, field: &Field) -> Vec<Field> {
        match field.path.clone().filter(|_| field.is_collapsed) {
            // They were fetched for the path that the field had then.
            Some(at) => {
                let mut opened = field.clone();
                opened.children = self.members.get();
                moved_to(opened, at).children
            }
            None => field.children.clone(),
        }
    }

    /// The new entry at the place that it would take now. `None` once it is in the text.
    fn pending_now(self) -> Option<Field> {
        let (Versioned { revision, value: new }, versioned) =
            (self.pending.get()?, self.versioned.read());
        let asked = new.path.clone()?;
        let at = match versioned.value.insertion_point.as_ref()? {
            InsertionPoint::Item(next) => {
                let now =
                    self.session.log.read_value().follow(&asked, revision, versioned.revision);
                Some(now.unwrap_or(asked)).filter(|now| now == next)?
            }
            InsertionPoint::Entry(map, _)
                if versioned.value.children.iter().all(|it| it.name != new.name) =>
            {
                map.key(&new.name)
            }
            _ => return None,
        };
        Some(moved_to(new, at))
    }

    fn add(self) {
        match self.field.try_get_untracked().and_then(|field| field.insertion_point) {
            Some(InsertionPoint::Item(_)) => self.option(None),
            Some(InsertionPoint::Entry(_, noun)) => {
                let kind =
                    PromptKind::name(format!("Name of the {noun}"), String::new(), move |name| {
                        if self.field.read_untracked().children.iter().any(|it| it.name == name) {
                            let message = format!("there is `{name}` already");
                            return self.prompt.finish(Some(Refusal { message, hint: None }));
                        }
                        self.prompt.finish(None);
                        self.option(Some(name));
                    });
                self.prompt.open(kind);
            }
            _ => {}
        }
    }

    /// Shows a field for a new item, or for the entry of this name.
    fn option(self, name: Option<String>) {
        let place =
            move |name: Option<String>| match self.field.try_get_untracked()?.insertion_point? {
                InsertionPoint::Item(next) => Some(next),
                InsertionPoint::Entry(map, _) => Some(map.key(&name?)),
            };
        let Some(at) = place(name.clone()) else { return };
        self.session.query(FieldAt(at.clone()), move |result| match result {
            Ok(Some(new)) if place(name.clone()) == Some(at) => {
                self.focus_child(new.name.clone());
                self.pending.set(Some(self.versioned.read_untracked().map(|_| new)));
                self.is_open.set(true);
            }
            Ok(Some(_)) | Err(QueryError::Stale) => self.option(name),
            _ => {}
        });
    }

    fn drop_outdated_pending(self) {
        if self.pending.read().is_some() && self.pending_now().is_none() {
            self.pending.set(None);
        }
    }

    fn fetch_members(self) {
        let field = self.field.read();
        let Some(at) = field.path.clone().filter(|_| self.is_open.get()) else { return };
        if !field.is_collapsed {
            // A record goes with its last value. These keep that one's field, and the focus in it.
            let members = field.children.iter().filter(|it| it.position.is_none());
            return self.members.set(members.map(unset).collect());
        }
        self.session.report.track();
        self.session.query(FieldAt(at), move |result| {
            if let Ok(Some(opened)) = result {
                self.members.try_set(opened.children);
            }
        });
    }
}

fn unset(field: &Field) -> Field {
    let children = field.children.iter().filter(|it| it.position.is_none()).map(unset).collect();
    let (value, line, parts, evaluated, problems) = Default::default();
    Field { value, line, parts, evaluated, problems, children, ..field.clone() }
}
