//! Carries events between the editor, the scheduler and the worker, and into the session's signals.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use leptos::reactive::graph::Source;
use wasm_bindgen::prelude::*;

use super::{Action, ChangeCause, Glue, History, Session};
use crate::page::host::{Channel, Host, from_js, to_js};
use crate::page::notices::Notices;
use crate::protocol::{AnalysisTarget, EditTask, Envelope, Inspection, Report, WorkspaceEdit};
use crate::rebase::LogEntry;
use crate::scheduler::{Event, Next, Scheduler};

/// Far more than the largest file takes, so a worker that is still at it has hung.
const ANALYSIS_SECONDS: u32 = 60;
/// More squiggles than this help nobody, and would hold up typing.
const MAX_SQUIGGLES: usize = 1000;

/// For so long the last verdict stands, so that it does not flicker at each key.
const OVERDUE_MS: u32 = 400;

impl Session {
    pub(super) fn connect(self, host: &Host) -> Glue {
        let on_change = Closure::<dyn Fn(bool, bool)>::new(move |can_undo, can_redo| {
            self.history.set(History { can_undo, can_redo });
            self.command(Scheduler::text_changed);
            self.record_change();
        });
        let on_cursor = Closure::<dyn Fn(String, u32)>::new(move |path, at| {
            self.reveal_next_inspection.set_value(false);
            self.command(|scheduler| scheduler.move_cursor(path, at));
        });
        Glue {
            editor: host.create_editor(on_change.into_js_value(), on_cursor.into_js_value()),
            worker: self.open_channel(host),
        }
    }

    pub(super) fn follow_project(self) {
        let notices = Notices::current();
        let on_error = Closure::<dyn Fn(String)>::new(move |message| notices.warn(message));
        self.editor().set_on_error(on_error.into_js_value());
        let on_change =
            Closure::<dyn Fn(String, bool)>::new(move |change: String, has_new_contents| {
                if has_new_contents {
                    self.contents.set(Arc::new(from_js(self.project().contents())));
                }
                match change.as_str() {
                    "load" => self.reset(),
                    "inputs" => {
                        self.load_overrides();
                        self.analyze_again();
                    }
                    _ => {}
                }
            });
        self.project().subscribe(on_change.into_js_value());
        self.contents.set(Arc::new(from_js(self.project().contents())));
        self.reset();
    }

    fn reset(self) {
        self.report.set(None);
        self.substitute.set(None);
        self.selection.set(None);
        self.inspection.set(None);
        self.entry_override.set_value(None);
        self.load_overrides();
        self.loads.notify();
        self.command(Scheduler::reset);
        self.command(Scheduler::text_changed);
        self.record(LogEntry::OtherFile);
    }

    fn record_change(self) {
        let cause =
            std::mem::replace(&mut *self.change_cause.write_value(), ChangeCause::LoggedIntent);
        match cause {
            ChangeCause::User => {
                self.change_cause.set_value(ChangeCause::User);
                self.record(LogEntry::Unknown);
            }
            ChangeCause::Intent(intent) => self.record(LogEntry::Intent(intent)),
            ChangeCause::LoggedIntent => {}
        }
    }

    fn record(self, change: LogEntry) {
        let revision = self.revision();
        self.log.write_value().record(revision, change);
    }

    /// The editor tells of one edit several times, and of none if there is nothing to change.
    fn apply(self, workspace_edit: &WorkspaceEdit, task: EditTask) {
        if let EditTask::Intent(intent) = task {
            self.change_cause.set_value(ChangeCause::Intent(intent.into()));
        }
        self.editor().apply_edit(to_js(workspace_edit));
        self.change_cause.set_value(ChangeCause::User);
    }

    fn open_channel(self, host: &Host) -> Channel {
        let on_response = Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| {
            self.update_scheduler(|scheduler| match Envelope::decode(&bytes) {
                Some(response) => scheduler.handle_response(response),
                None => Vec::from_iter(scheduler.worker_died("its answer made no sense")),
            });
        });
        let on_failure = Closure::<dyn Fn(String)>::new(move |cause: String| {
            self.update_scheduler(|scheduler| Vec::from_iter(scheduler.worker_died(&cause)));
        });
        host.open_channel(
            on_response.into_js_value(),
            on_failure.into_js_value(),
            Some(ANALYSIS_SECONDS),
        )
    }

    pub(super) fn glue(self) -> Glue {
        self.glue.get_value().expect("set by `new`")
    }

    pub(super) fn command(self, command: impl FnOnce(&mut Scheduler<Action>)) {
        self.update_scheduler(|scheduler| {
            command(scheduler);
            Vec::new()
        });
    }

    /// The scheduler is never borrowed while the editor is called, since the editor calls back.
    fn update_scheduler(self, update: impl FnOnce(&mut Scheduler<Action>) -> Vec<Event>) {
        for event in self.scheduler.try_update_value(update).unwrap_or_default() {
            self.show(event);
        }
        // A keystroke changes the text and then moves the cursor; one request takes both.
        queue_microtask(move || self.run_scheduler());
    }

    fn run_scheduler(self) {
        let snapshot = |is_whole| {
            let contents = self.contents.get_untracked();
            let (entry, tab) = (contents.entry.clone(), contents.active.clone());
            let target =
                AnalysisTarget { entry, entry_override: self.entry_override.get_value(), tab };
            (from_js(self.project().take_update(is_whole)), target, self.overrides.get_untracked())
        };
        while let Some(next) = self.scheduler.try_update_value(|it| it.next(snapshot)).flatten() {
            match next {
                Next::Send(request) => self.glue().worker.send(request.encode()),
                Next::Run(action, refusal) => action(refusal),
                Next::Deliver(callback, result) => callback(result),
            }
        }
        if let Some(is_busy) = self.scheduler.try_with_value(Scheduler::is_busy) {
            self.is_busy.set(is_busy);
            self.watch_analysis();
        }
    }

    fn watch_analysis(self) {
        if !self.scheduler.with_value(Scheduler::is_analyzing) {
            self.overdue_timer.set_value(None);
            self.is_overdue.maybe_update(std::mem::take);
        } else if self.overdue_timer.with_value(Option::is_none) {
            let timer = Timeout::new(OVERDUE_MS, move || _ = self.is_overdue.try_set(true));
            self.overdue_timer.set_value(Some(timer));
        }
    }

    fn show(self, event: Event) {
        match event {
            Event::Report(report) => self.show_report(Arc::from(report)),
            Event::Inspection(inspection) => self.show_inspection(inspection.map(Arc::from)),
            Event::Apply(workspace_edit, task) => self.apply(&workspace_edit, *task),
            Event::Warning(warning) => self.warning.set(Some(warning)),
            Event::Failure(cause) => self.failure.set(Some(cause)),
        }
    }

    fn show_report(self, report: Arc<Report>) {
        let active = self.contents.read_untracked().active.clone();
        let in_tab = report.problems.iter().filter(|it| it.path.is_some() && it.path == active);
        let most = if self.hides_problems.get_untracked() { 0 } else { MAX_SQUIGGLES };
        self.editor().annotate(to_js(&in_tab.take(most).collect::<Vec<_>>()));
        self.entry_override.write_value().take_if(|path| *path != report.drawn);
        let substitute = Some(report.entry.clone()).filter(|path| *path != report.drawn);
        if self.substitute.read_untracked() != substitute {
            self.substitute.set(substitute);
        }
        if self.report.get_untracked().is_some_and(|last| last.entry != report.entry) {
            self.record(LogEntry::OtherFile);
        }
        self.reported.set_value(self.revision());
        set_and_prune(self.failure, None);
        set_and_prune(self.inspection_is_current, false);
        set_and_prune(self.report, Some(report.clone()));
        self.project().set_detected_entry(report.project_entry.as_deref());
        self.project().read_images(to_js(&report.icon_files));
        if let Some(requests) = &report.digest_requests {
            self.project().verify(to_js(requests));
        }
    }

    fn show_inspection(self, inspection: Option<Arc<Inspection>>) {
        let range = inspection.as_ref().and_then(|it| it.range);
        if let Some(report) = self.report.get_untracked() {
            self.editor().highlight(&report.entry, to_js(&range));
        }
        if let Some(range) = range.filter(|_| self.reveal_next_inspection.get_value()) {
            self.go_to(range, false);
        }
        self.reveal_next_inspection.set_value(false);
        set_and_prune(self.selection, inspection.as_ref().map(|it| it.selection.clone()));
        self.inspection_is_current.set(true);
        self.inspected.set_value(self.reported.get_value());
        set_and_prune(self.inspection, inspection);
    }
}

/// Leptos keeps a signal's subscribers after they are gone, so each closed form would stay in memory
/// and be notified for ever. The living ones run again now, and so subscribe again.
fn set_and_prune<T: Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    signal.set(value);
    signal.clear_subscribers();
}
