//! A prompt that opens in place, under what it is about: a name to type, or something to pick.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use toscope_base::{ItemKind, ItemPath};
use toscope_edit::{Detail, Intent, StepLink};
use toscope_ide::{AddButton, FollowUp, PickerKind};
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlInputElement, KeyboardEvent, MouseEvent};

use super::edits::Edits;
use super::navigator::FormNavigator;
use super::picker::Picker;
use super::{focus, notes};
use crate::protocol::Refusal;

#[derive(Clone)]
pub enum PromptKind {
    Name {
        label: String,
        suggested: String,
        then: Arc<dyn Fn(String) + Send + Sync>,
    },
    /// `answer` is the name that was typed before.
    Pick {
        picker_kind: PickerKind,
        answer: String,
    },
}

#[derive(Clone, Copy)]
pub struct InlinePrompt {
    kind: RwSignal<Option<PromptKind>>,
    refusal: RwSignal<Option<Refusal>>,
    /// While an answer is carried out, the focus may be in a dialog, and the prompt stays.
    is_waiting: StoredValue<bool>,
    /// Takes the focus when the prompt goes.
    back: Callback<()>,
    edits: Edits,
    pub(super) navigator: FormNavigator,
}

impl PromptKind {
    pub fn name(
        label: String,
        suggested: String,
        then: impl Fn(String) + Send + Sync + 'static,
    ) -> Self {
        Self::Name { label, suggested, then: Arc::new(then) }
    }

    pub fn pick(picker_kind: PickerKind) -> Self {
        Self::Pick { picker_kind, answer: String::new() }
    }
}

impl InlinePrompt {
    pub fn new(back: Callback<()>) -> Self {
        Self::with(Edits::current(), back)
    }

    /// Its answers are carried out by `edits`.
    pub fn with(edits: Edits, back: Callback<()>) -> Self {
        let (kind, refusal) = (RwSignal::default(), RwSignal::default());
        Self {
            kind,
            refusal,
            is_waiting: StoredValue::new(false),
            back,
            edits,
            navigator: FormNavigator::current(),
        }
    }

    pub fn open(self, kind: PromptKind) {
        self.refusal.set(None);
        // The focus leaves an earlier prompt that is replaced, which must not close this one.
        self.is_waiting.set_value(true);
        self.kind.set(Some(kind));
    }

    /// Closes the prompt, or keeps it open with the reason why its answer will not do.
    pub fn finish(self, refusal: Option<Refusal>) {
        let is_done = refusal.is_none();
        self.is_waiting.try_set_value(false);
        if let Some(Some(Refusal { message, .. })) = self.refusal.try_set(refusal) {
            self.edits.warn(format!("Not changed: {message}."));
        }
        if is_done {
            self.kind.try_set(None);
            self.back.try_run(());
        }
    }

    /// Carries out the answer. `then` is called if that is not refused.
    pub fn submit(self, intent: Intent, then: impl FnOnce() + 'static) {
        if self.is_waiting.try_update_value(|it| std::mem::replace(it, true)) != Some(false) {
            return;
        }
        self.edits.make(intent, move |refusal| {
            let is_made = refusal.is_none();
            self.finish(refusal);
            if is_made {
                then();
            }
        });
    }

    pub fn view(self) -> AnyView {
        (move || self.kind.get().map(|kind| self.render(kind))).into_any()
    }

    fn render(self, kind: PromptKind) -> AnyView {
        let root = NodeRef::<html::Div>::new();
        root.on_load(move |_| {
            focus::first(root, "input");
            self.is_waiting.set_value(false);
        });
        let key_down = move |event: KeyboardEvent| match event.key().as_str() {
            "Escape" => self.finish(None),
            // What is typed here is undone by the browser and not in the text.
            "z" | "Z" | "y" => event.stop_propagation(),
            _ => {}
        };
        let focus_out = move |event: FocusEvent| {
            if focus::leaves(&event, root) && self.is_waiting.try_get_value() == Some(false) {
                self.kind.set(None);
            }
        };
        // A click beside the input would take the focus away, and so close the prompt.
        let mouse_down = |event: MouseEvent| {
            if event.target().is_none_or(|it| !it.has_type::<HtmlInputElement>()) {
                event.prevent_default();
            }
        };
        let body = match kind {
            PromptKind::Name { label, suggested, then } => name_input(label, suggested, then),
            PromptKind::Pick { picker_kind, answer } => {
                let picked = Callback::new(move |detail| self.pick(detail));
                view! { <Picker picker_kind answer picked /> }.into_any()
            }
        };
        view! {
            <div
                node_ref=root
                class="inline-prompt edits"
                on:keydown=key_down
                on:mousedown=mouse_down
                on:focusout=focus_out
            >
                {body}
                {notes::refusal(self.refusal)}
            </div>
        }
        .into_any()
    }

    /// A new group, policy, type or workflow is selected, as there is more to say about it.
    fn pick(self, detail: Detail) {
        match FollowUp::of(&detail) {
            Some(FollowUp::Pick(picker_kind, answer)) => {
                return self.open(PromptKind::Pick { picker_kind, answer });
            }
            Some(FollowUp::Ask(label)) => {
                return self.open(PromptKind::name(label.into(), String::new(), move |answer| {
                    self.submit(Intent::Detail(detail.clone().with_answer(answer)), || ());
                }));
            }
            None => {}
        }
        let new = match &detail {
            Detail::Create { item, .. } | Detail::Refine { item } => Some(item.clone()),
            Detail::Workflow(change) => change.added(),
            Detail::Join { item, name }
                if let Some(link @ StepLink { next: Some(_), .. }) = StepLink::of(item) =>
            {
                Some(StepLink { next: Some(name), ..link }.path())
            }
            _ => None,
        };
        self.navigator.added.set_value(new.clone());
        let is_selectable = |new: &ItemPath| {
            new.lies_in(ItemKind::Workflow)
                || matches!(
                    new.kind(),
                    Some(ItemKind::Group | ItemKind::Policy | ItemKind::Type(_))
                )
        };
        let new = new.filter(is_selectable).map(|new| ItemPath::entry_file().join(new.segments()));
        self.submit(Intent::Detail(detail), move || _ = new.map(|new| self.navigator.to(new)));
    }
}

fn name_input(
    label: String,
    suggested: String,
    then: Arc<dyn Fn(String) + Send + Sync>,
) -> AnyView {
    let key_down = move |event: KeyboardEvent| {
        let typed = event_target_value(&event);
        if event.key() == "Enter" && !event.is_composing() && !typed.trim().is_empty() {
            event.prevent_default();
            then(typed.trim().into());
        }
    };
    let select_all = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    view! {
        <label>
            <span>{label}</span>
            <input
                type="text"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                value=suggested
                on:focus=select_all
                on:keydown=key_down
            />
        </label>
        <p class="field-note">"Enter to go on, Esc to cancel"</p>
    }
    .into_any()
}

/// The button that adds to a list, with its prompts.
pub fn add_button(
    AddButton { label, prompt: name_label, kind: picker_kind, .. }: AddButton,
) -> AnyView {
    let root = NodeRef::<html::Div>::new();
    let prompt = InlinePrompt::new(Callback::new(move |()| focus::first(root, "button")));
    let start = move |_| {
        let picker_kind = picker_kind.clone();
        prompt.open(match name_label.clone() {
            Some(label) => PromptKind::name(label, String::new(), move |answer| {
                prompt.open(PromptKind::Pick { picker_kind: picker_kind.clone(), answer });
            }),
            None => PromptKind::pick(picker_kind),
        });
    };
    view! {
        <div node_ref=root class="adder edits">
            <button class="link" on:click=start>
                {label}
            </button>
            {prompt.view()}
        </div>
    }
    .into_any()
}
