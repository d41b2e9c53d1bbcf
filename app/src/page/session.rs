//! One project being edited: joins the editor, the schedule and the workers, and offers components
//! the signals to show and the commands to call.

mod queued;
mod wiring;

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use toscope_core::{Intent, Selection};

use super::host::{Channel, Editor, Host, to_js};
use crate::identity::{self, EditLog, Lost, Seen};
use crate::project::Contents;
use crate::protocol::{
    Change, Inspection, Problem, Refusal, Report, Revision, Task, Trial, decode,
};
use crate::queries::Query;
use crate::schedule::{Schedule, Unanswered};

type Action = Box<dyn FnOnce(Option<Refusal>)>;

#[derive(Clone, Copy)]
pub struct Session {
    pub contents: RwSignal<Arc<Contents>>,
    /// Notified when another project is opened.
    pub loads: Trigger,
    /// Of the tab in front. Notified at each change of a text.
    pub history: RwSignal<History>,
    /// `None` until the text has been analysed.
    pub report: RwSignal<Option<Arc<Report>>>,
    pub selection: RwSignal<Option<Selection>>,
    pub inspection: RwSignal<Option<Arc<Inspection>>>,
    pub panel: RwSignal<Panel>,
    /// Changed by the commands in [`super::trial`].
    pub trial: RwSignal<Trial>,
    /// What the user must agree to, with [`Session::decide`], before an edit is made.
    pub caution: RwSignal<Option<String>>,
    /// Why the text cannot be analysed.
    pub failure: RwSignal<Option<String>>,
    pub is_busy: RwSignal<bool>,
    /// The revisions that `report` and `inspection` are of.
    pub reported: StoredValue<Revision>,
    pub inspected: StoredValue<Revision>,
    pub log: StoredValue<EditLog>,
    /// What the editor's next news of a change stands for. `None` once that is in the log.
    next_change: StoredValue<Option<identity::Change>>,
    pub(super) looking_into: StoredValue<Option<String>>,
    /// Whether the inspection came with the report, so that its indices hold.
    inspection_is_current: RwSignal<bool>,
    reveal_next_inspection: StoredValue<bool>,
    schedule: StoredValue<Schedule<Action>, LocalStorage>,
    glue: StoredValue<Option<Glue>, LocalStorage>,
}

/// What the inspector's pane shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Panel {
    #[default]
    Selection,
    Inputs,
    Outputs,
    Order,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct History {
    pub can_undo: bool,
    pub can_redo: bool,
}

#[derive(Clone)]
struct Glue {
    editor: Editor,
    worker: Channel,
}

impl Session {
    pub fn new(host: &Host) -> Self {
        let this = Self {
            contents: RwSignal::default(),
            loads: Trigger::new(),
            history: RwSignal::default(),
            report: RwSignal::default(),

            selection: RwSignal::default(),
            inspection: RwSignal::default(),
            panel: RwSignal::default(),
            trial: RwSignal::default(),
            caution: RwSignal::default(),
            failure: RwSignal::default(),
            is_busy: RwSignal::new(true),
            reported: StoredValue::default(),
            inspected: StoredValue::default(),
            log: StoredValue::default(),
            next_change: StoredValue::new(Some(identity::Change::Unknown)),
            looking_into: StoredValue::default(),
            inspection_is_current: RwSignal::default(),
            reveal_next_inspection: StoredValue::default(),
            schedule: StoredValue::new_local(Schedule::default()),
            glue: StoredValue::new_local(None),
        };
        this.glue.set_value(Some(this.connect(host)));
        this.follow_project();
        this
    }

    /// The session of the component that calls this.
    pub fn current() -> Self {
        expect_context()
    }

    pub(super) fn editor(self) -> Editor {
        self.glue().editor
    }

    /// Selects from outside the editor, which scrolls to the selection.
    pub fn select(self, selection: Option<Selection>) {
        if selection.is_some() {
            self.panel.set(Panel::Selection);
        }
        self.select_from_panel(selection);
    }

    /// The same, but the inspector's pane stays on its panel.
    pub fn select_from_panel(self, selection: Option<Selection>) {
        self.reveal_next_inspection.set_value(true);
        self.select_in_place(selection);
    }

    /// Puts the cursor on a problem and selects what it is about. That of a tried value leads to
    /// the inputs.
    pub fn go_to_problem(self, problem: &Problem, focus: bool) {
        if problem.in_trial.is_some() {
            return self.panel.set(Panel::Inputs);
        }
        if problem.subject.is_some() {
            self.panel.set(Panel::Selection);
            self.reveal_next_inspection.set_value(false);
            self.select_in_place(problem.subject.clone());
        }
        if let Some(place) = problem.place() {
            self.go_to_place(&place, focus);
        }
    }

    /// The problems at `indices` of the inspected form.
    pub fn problems_at(self, indices: &[usize]) -> Vec<Problem> {
        self.reported_at(if self.inspection_is_current.get() { indices } else { &[] })
    }

    /// The problems at `indices` that came with the report itself.
    pub fn reported_at(self, indices: &[usize]) -> Vec<Problem> {
        let Some(report) = self.report.get() else { return Vec::new() };
        indices.iter().filter_map(|&index| report.problems.get(index).cloned()).collect()
    }

    /// Whether what is shown is of an earlier text, since this one cannot be read.
    pub fn is_stale(self) -> bool {
        self.failure.read().is_some() || self.report.get().is_some_and(|it| !it.is_readable)
    }

    /// Carries out `intent`, which is about the text that the page shows. `then` is called when
    /// the page shows the result.
    pub fn edit(self, intent: Intent, then: impl FnOnce(Option<Refusal>) + 'static) {
        let seen = Seen { revision: self.reported.get_value(), value: intent };
        self.edit_seen(seen, || None, then);
    }

    /// The same for an intent about any revision. `later` may know it in terms of a later one.
    pub fn edit_seen(
        self,
        seen: Seen<Intent>,
        later: impl Fn() -> Option<Seen<Intent>> + 'static,
        then: impl FnOnce(Option<Refusal>) + 'static,
    ) {
        let gesture = move || {
            if self.log.read_value().has_left(seen.revision) {
                return Err(Some(Lost::OtherFile.into()));
            }
            let latest = later().unwrap_or_else(|| seen.clone());
            Ok(Task::Intent(self.log.read_value().rebase(latest)?.into()))
        };
        self.command(|schedule| schedule.queue(Some(Rc::new(gesture)), Box::new(then)));
    }

    pub(super) fn perform(self, task: Task, then: impl FnOnce(Option<Refusal>) + 'static) {
        let gesture = Rc::new(move || Ok(task.clone()));
        self.command(|schedule| schedule.queue(Some(gesture), Box::new(then)));
    }

    /// Asks about the text as it is now.
    pub fn ask<Q: Query>(
        self,
        query: Q,
        then: impl FnOnce(Result<Q::Reply, Unanswered>) + 'static,
    ) {
        let nonsense = || Unanswered::Failed("its answer made no sense".into());
        let listener = move |reply: Result<Vec<u8>, _>| {
            then(reply.and_then(|bytes| decode(&bytes).ok_or_else(nonsense)))
        };
        self.command(|schedule| schedule.ask(query.into(), Box::new(listener)));
    }

    pub fn revision(self) -> Revision {
        self.schedule.with_value(Schedule::revision)
    }

    pub fn decide(self, agreed: bool) {
        self.caution.set(None);
        self.command(|schedule| schedule.decide(agreed));
    }

    pub fn fix(self, changes: &[Change]) {
        self.editor().apply(to_js(changes));
    }

    pub fn undo(self) {
        self.after_edits(move || self.editor().undo());
    }

    pub fn redo(self) {
        self.after_edits(move || self.editor().redo());
    }

    /// Runs `action` once the text has every edit that was asked for so far. A click on a button
    /// commits the field that had focus, and the button must see the result.
    pub fn after_edits(self, action: impl FnOnce() + 'static) {
        match self.has_queued_edits() {
            true => self.after_analysis(action),
            false => action(),
        }
    }

    pub fn has_queued_edits(self) -> bool {
        self.schedule.with_value(Schedule::has_queue)
    }

    pub fn analyze_again(self) {
        self.failure.set(None);
        self.command(Schedule::text_changed);
    }

    /// Runs `then` when the page shows the newest text and tried values.
    pub(super) fn after_analysis(self, then: impl FnOnce() + 'static) {
        self.command(|schedule| schedule.queue(None, Box::new(|_| then())));
    }

    fn select_in_place(self, selection: Option<Selection>) {
        self.selection.set(selection.clone());
        self.command(|schedule| schedule.select(selection));
    }
}
