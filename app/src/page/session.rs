//! One project being edited: joins the editor, the schedule and the workers, and offers components
//! the signals to show and the commands to call.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_core::{Intent, Selection};
use wasm_bindgen::prelude::*;

use super::host::{Channel, Editor, Host, from_js, to_js};
use super::tabs::Contents;
use super::ui::Notices;
use crate::protocol::{
    Change, Envelope, Inspection, Problem, Refusal, Report, Revision, Subject, Task, Trial, decode,
};
use crate::queries::Query;
use crate::schedule::{Event, Next, Schedule, Unanswered};

/// Far more than the largest file takes, so a worker that is still at it has hung.
const ANALYSIS_SECONDS: u32 = 60;
/// More squiggles than this help nobody, and would hold up typing.
const MAX_SQUIGGLES: usize = 1000;

type Action = Box<dyn FnOnce(Option<Refusal>)>;

#[derive(Clone, Copy)]
pub struct Session {
    pub file_name: RwSignal<String>,
    pub contents: RwSignal<Arc<Contents>>,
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
            file_name: RwSignal::default(),
            contents: RwSignal::default(),
            history: RwSignal::default(),
            report: RwSignal::default(),

            selection: RwSignal::default(),
            inspection: RwSignal::default(),
            panel: RwSignal::default(),
            trial: RwSignal::default(),
            caution: RwSignal::default(),
            failure: RwSignal::default(),
            is_busy: RwSignal::new(true),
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

    /// Turns to another file, which `load` puts in the editor.
    #[allow(dead_code)]
    pub(super) fn switch_to(self, name: String, load: impl FnOnce(&Editor)) {
        self.editor().set_name(&name);
        self.file_name.set(name);
        load(&self.editor());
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

    /// Carries out `intent`. `then` is called when the page shows the result.
    pub fn edit(self, intent: Intent, then: impl FnOnce(Option<Refusal>) + 'static) {
        self.perform(Task::Intent(intent), then);
    }

    pub(super) fn perform(self, task: Task, then: impl FnOnce(Option<Refusal>) + 'static) {
        self.command(|schedule| schedule.queue(Some(task), Box::new(then)));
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

    fn connect(self, host: &Host) -> Glue {
        let on_change = Closure::<dyn Fn(bool, bool)>::new(move |can_undo, can_redo| {
            self.history.set(History { can_undo, can_redo });
            self.command(Schedule::text_changed);
        });
        let on_cursor = Closure::<dyn Fn(String, u32)>::new(move |path, at| {
            self.reveal_next_inspection.set_value(false);
            self.command(|schedule| schedule.move_cursor(path, at));
        });
        Glue {
            editor: host.create_editor(on_change.into_js_value(), on_cursor.into_js_value()),
            worker: self.open_channel(host),
        }
    }

    fn follow_project(self) {
        let notices = Notices::current();
        let on_obstacle = Closure::<dyn Fn(String)>::new(move |message| notices.warn(message));
        self.editor().set_on_obstacle(on_obstacle.into_js_value());
        let on_change = Closure::<dyn Fn(String, bool)>::new(move |change: String, is_reshaped| {
            if is_reshaped {
                self.contents.set(Arc::new(from_js(self.project().contents())));
            }
            if change == "load" {
                self.start_over();
            }
        });
        self.project().subscribe(on_change.into_js_value());
        self.contents.set(Arc::new(from_js(self.project().contents())));
        self.start_over();
    }

    fn start_over(self) {
        self.report.set(None);
        self.selection.set(None);
        self.inspection.set(None);
        self.looking_into.set_value(None);
        self.load_trial();
        self.command(Schedule::start_over);
    }

    fn open_channel(self, host: &Host) -> Channel {
        let on_answer = Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| {
            self.tell(|schedule| match Envelope::decode(&bytes) {
                Some(answer) => schedule.answered(answer),
                None => Vec::from_iter(schedule.worker_died("its answer made no sense")),
            });
        });
        let on_death = Closure::<dyn Fn(String)>::new(move |cause: String| {
            self.tell(|schedule| Vec::from_iter(schedule.worker_died(&cause)));
        });
        host.open_channel(
            on_answer.into_js_value(),
            on_death.into_js_value(),
            Some(ANALYSIS_SECONDS),
        )
    }

    fn glue(self) -> Glue {
        self.glue.get_value().expect("set by `new`")
    }

    fn command(self, command: impl FnOnce(&mut Schedule<Action>)) {
        self.tell(|schedule| {
            command(schedule);
            Vec::new()
        });
    }

    /// The schedule is never borrowed while the editor is called, since the editor calls back.
    fn tell(self, news: impl FnOnce(&mut Schedule<Action>) -> Vec<Event>) {
        for event in self.schedule.try_update_value(news).unwrap_or_default() {
            self.show(event);
        }
        // A keystroke changes the text and then moves the cursor; one request takes both.
        queue_microtask(move || self.proceed());
    }

    fn proceed(self) {
        let news = |is_whole| {
            let contents = self.contents.get_untracked();
            let (entry, tab) = (contents.entry.clone(), contents.active.clone());
            let subject = Subject { entry, looking_into: self.looking_into.get_value(), tab };
            (from_js(self.project().take_update(is_whole)), subject, self.trial.get_untracked())
        };
        while let Some(next) = self.schedule.try_update_value(|it| it.next(news)).flatten() {
            match next {
                Next::Send(request) => self.glue().worker.send(request.encode()),
                Next::Run(action, refusal) => action(refusal),
                Next::Tell(listener, reply) => listener(reply),
            }
        }
        if let Some(is_busy) = self.schedule.try_with_value(Schedule::is_busy) {
            self.is_busy.set(is_busy);
        }
    }

    fn show(self, event: Event) {
        match event {
            Event::Report(report) => self.show_report(Arc::from(report)),
            Event::Inspection(inspection) => self.show_inspection(inspection.map(Arc::from)),
            Event::Apply(proposal) => self.editor().carry_out(to_js(&proposal)),
            Event::Caution(caution) => self.caution.set(Some(caution)),
            Event::Failure(cause) => self.failure.set(Some(cause)),
        }
    }

    fn show_report(self, report: Arc<Report>) {
        let active = self.contents.read_untracked().active.clone();
        let in_tab = report.problems.iter().filter(|it| it.path.is_some() && it.path == active);
        self.editor().annotate(to_js(&in_tab.take(MAX_SQUIGGLES).collect::<Vec<_>>()));
        self.looking_into.write_value().take_if(|path| *path != report.entry);
        self.failure.set(None);
        self.inspection_is_current.set(false);
        self.report.set(Some(report.clone()));
        self.project().note_entry(report.project_entry.as_deref());
    }

    fn show_inspection(self, inspection: Option<Arc<Inspection>>) {
        let range = inspection.as_ref().and_then(|it| it.range);
        if let Some(report) = self.report.get_untracked() {
            self.editor().tint(&report.entry, to_js(&range));
        }
        if let Some(range) = range.filter(|_| self.reveal_next_inspection.get_value()) {
            self.go_to(range, false);
        }
        self.reveal_next_inspection.set_value(false);
        self.selection.set(inspection.as_ref().map(|it| it.form.selection.clone()));
        self.inspection_is_current.set(true);
        self.inspection.set(inspection);
    }
}
