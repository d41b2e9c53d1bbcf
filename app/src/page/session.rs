//! One project being edited: joins the editor, the scheduler and the workers, and offers components
//! the signals to show and the commands to call.

mod event_loop;
mod opened_file;
mod queued_edits;

use std::rc::Rc;
use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_edit::Intent;

use super::host::{Channel, Editor, Host, to_js};
use crate::project::Contents;
use crate::protocol::queries::Query;
use crate::protocol::{
    EditTask, FixAll, InputOverrides, Inspection, Problem, Refusal, Report, Revision, TextEdit,
    decode,
};
use crate::rebase::{EditLog, RebaseError, Versioned};
use crate::scheduler::{QueryError, Scheduler};

type Action = Box<dyn FnOnce(Option<Refusal>)>;

#[derive(Clone, Copy)]
pub struct Session {
    pub contents: RwSignal<Arc<Contents>>,
    /// Notified when another project is opened.
    pub loads: Trigger,
    /// Of the active tab. Notified at each change of a text.
    pub history: RwSignal<History>,
    /// `None` until the text has been analysed.
    pub report: RwSignal<Option<Arc<Report>>>,
    /// The substitute that is opened within the drawn file, or is about to be.
    pub substitute: RwSignal<Option<String>>,
    /// In the terms of the opened file.
    pub selection: RwSignal<Option<ItemPath>>,
    pub inspection: RwSignal<Option<Arc<Inspection>>>,
    pub panel: RwSignal<Panel>,
    /// Changed by the commands in [`super::input_overrides`].
    pub overrides: RwSignal<InputOverrides>,
    /// What the user must agree to, with [`Session::confirm`], before an edit is made.
    pub warning: RwSignal<Option<String>>,
    /// Why the text cannot be analysed.
    pub failure: RwSignal<Option<String>>,
    pub is_busy: RwSignal<bool>,
    /// An element has been asked to show none.
    pub hides_problems: RwSignal<bool>,
    /// The analysis is slow to come, as when it waits for an engine, so `report` says little.
    pub is_overdue: RwSignal<bool>,
    overdue_timer: StoredValue<Option<Timeout>, LocalStorage>,
    /// The revisions that `report` and `inspection` are of.
    pub reported: StoredValue<Revision>,
    pub inspected: StoredValue<Revision>,
    pub log: StoredValue<EditLog>,
    /// Why the editor's texts are changing, if they are.
    change_cause: StoredValue<ChangeCause>,
    pub(super) entry_override: StoredValue<Option<String>>,
    /// Whether the inspection came with the report, so that its indices hold.
    inspection_is_current: RwSignal<bool>,
    reveal_next_inspection: StoredValue<bool>,
    scheduler: StoredValue<Scheduler<Action>, LocalStorage>,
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

enum ChangeCause {
    /// Typing, a fix, undo or redo.
    User,
    Intent(Box<Intent>),
    /// The same intent, once it is in the log.
    LoggedIntent,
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
            substitute: RwSignal::default(),
            selection: RwSignal::default(),
            inspection: RwSignal::default(),
            panel: RwSignal::default(),
            overrides: RwSignal::default(),
            warning: RwSignal::default(),
            failure: RwSignal::default(),
            is_busy: RwSignal::new(true),
            hides_problems: RwSignal::default(),
            is_overdue: RwSignal::new(false),
            overdue_timer: StoredValue::new_local(None),
            reported: StoredValue::default(),
            inspected: StoredValue::default(),
            log: StoredValue::default(),
            change_cause: StoredValue::new(ChangeCause::User),
            entry_override: StoredValue::default(),
            inspection_is_current: RwSignal::default(),
            reveal_next_inspection: StoredValue::default(),
            scheduler: StoredValue::new_local(Scheduler::default()),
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
    pub fn select(self, selection: Option<ItemPath>) {
        if selection.is_some() {
            self.panel.set(Panel::Selection);
        }
        self.select_from_panel(selection);
    }

    /// The same, but the inspector's pane stays on its panel.
    pub fn select_from_panel(self, selection: Option<ItemPath>) {
        self.reveal_next_inspection.set_value(true);
        self.select_in_place(selection);
    }

    /// Puts the cursor on a problem and selects what it is about. That of an input override leads to
    /// the inputs.
    pub fn go_to_problem(self, problem: &Problem, focus: bool) {
        if problem.override_origin.is_some() {
            return self.panel.set(Panel::Inputs);
        }
        let place = problem.location();
        let go = move || _ = place.inspect(|place| self.go_to_location(place, focus));
        let Some(subject) = &problem.subject else { return go() };
        self.turn_to(subject, move |subject| {
            self.panel.set(Panel::Selection);
            self.reveal_next_inspection.set_value(false);
            self.select_in_place(Some(subject));
            go();
        });
    }

    /// The problems at `indices` of the inspected form.
    pub fn problems_at(self, indices: &[usize]) -> Vec<Problem> {
        self.reported_at(if self.inspection_is_current.get() { indices } else { &[] })
    }

    /// The problems at `indices` that came with the report itself.
    pub fn reported_at(self, indices: &[usize]) -> Vec<Problem> {
        let Some(report) = self.report.get().filter(|_| !self.hides_problems.get()) else {
            return Vec::new();
        };
        let places = indices.iter().filter_map(|&index| report.problem_index(index));
        places.filter_map(|at| report.problems.get(at).cloned()).collect()
    }

    /// Whether what is shown is of an earlier text, since this one cannot be read.
    pub fn is_stale(self) -> bool {
        self.failure.read().is_some() || self.report.get().is_some_and(|it| !it.is_readable)
    }

    /// Carries out `intent`, which is about the text that the page shows. `then` is called when
    /// the page shows the result.
    pub fn edit(self, intent: Intent, then: impl FnOnce(Option<Refusal>) + 'static) {
        let versioned = Versioned { revision: self.reported.get_value(), value: intent };
        self.edit_versioned(versioned, || None, then);
    }

    /// The same for an intent about any revision. `later` may know it in terms of a later one.
    pub fn edit_versioned(
        self,
        versioned: Versioned<Intent>,
        later: impl Fn() -> Option<Versioned<Intent>> + 'static,
        then: impl FnOnce(Option<Refusal>) + 'static,
    ) {
        let build_task = move || {
            if self.log.read_value().has_switched_file(versioned.revision) {
                return Err(Some(RebaseError::OtherFile.into()));
            }
            let latest = later().unwrap_or_else(|| versioned.clone());
            Ok(EditTask::Intent(self.log.read_value().rebase(latest)?))
        };
        self.command(|scheduler| scheduler.queue(Some(Rc::new(build_task)), Box::new(then)));
    }

    pub(super) fn perform(self, task: EditTask, then: impl FnOnce(Option<Refusal>) + 'static) {
        let build_task = Rc::new(move || Ok(task.clone()));
        self.command(|scheduler| scheduler.queue(Some(build_task), Box::new(then)));
    }

    /// Asks about the text as it is now.
    pub fn query<Q: Query>(
        self,
        query: Q,
        then: impl FnOnce(Result<Q::Output, QueryError>) + 'static,
    ) {
        let undecodable = || QueryError::Failed("its answer made no sense".into());
        let callback = move |result: Result<Vec<u8>, _>| {
            then(result.and_then(|bytes| decode(&bytes).ok_or_else(undecodable)))
        };
        self.command(|scheduler| scheduler.query(query.into(), Box::new(callback)));
    }

    pub fn revision(self) -> Revision {
        self.scheduler.with_value(Scheduler::revision)
    }

    pub fn confirm(self, confirmed: bool) {
        self.warning.set(None);
        self.command(|scheduler| scheduler.confirm(confirmed));
    }

    pub fn fix(self, changes: &[TextEdit]) {
        self.editor().apply(to_js(changes));
    }

    /// As one step of undo. It asks first if that takes unsafe fixes.
    pub fn fix_all(self, task: FixAll, then: impl FnOnce(Option<Refusal>) + 'static) {
        self.perform(EditTask::FixAll(task), then);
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
        self.scheduler.with_value(Scheduler::has_queue)
    }

    pub fn analyze_again(self) {
        self.failure.set(None);
        self.command(Scheduler::text_changed);
    }

    /// Runs `then` when the page shows the newest text and input overrides.
    pub fn after_analysis(self, then: impl FnOnce() + 'static) {
        self.command(|scheduler| scheduler.queue(None, Box::new(|_| then())));
    }

    fn select_in_place(self, selection: Option<ItemPath>) {
        self.selection.set(selection.clone());
        self.command(|scheduler| scheduler.select(selection));
    }
}
