//! Carries news between the editor, the schedule and the worker, and into the session's signals.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::reactive::graph::Source;
use wasm_bindgen::prelude::*;

use super::{Action, Glue, History, Session};
use crate::identity::Change;
use crate::page::host::{Channel, Host, from_js, to_js};
use crate::page::ui::Notices;
use crate::protocol::{Envelope, Inspection, Proposal, Report, Subject, Task};
use crate::schedule::{Event, Next, Schedule};

/// Far more than the largest file takes, so a worker that is still at it has hung.
const ANALYSIS_SECONDS: u32 = 60;
/// More squiggles than this help nobody, and would hold up typing.
const MAX_SQUIGGLES: usize = 1000;

impl Session {
    pub(super) fn connect(self, host: &Host) -> Glue {
        let on_change = Closure::<dyn Fn(bool, bool)>::new(move |can_undo, can_redo| {
            self.history.set(History { can_undo, can_redo });
            self.command(Schedule::text_changed);
            let change = self.next_change.write_value().take_if(|it| *it != Change::Unknown);
            if let Some(change) = change.or_else(|| self.next_change.get_value()) {
                self.record(change);
            }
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

    pub(super) fn follow_project(self) {
        let notices = Notices::current();
        let on_obstacle = Closure::<dyn Fn(String)>::new(move |message| notices.warn(message));
        self.editor().set_on_obstacle(on_obstacle.into_js_value());
        let on_change = Closure::<dyn Fn(String, bool)>::new(move |change: String, is_reshaped| {
            if is_reshaped {
                self.contents.set(Arc::new(from_js(self.project().contents())));
            }
            match change.as_str() {
                "load" => self.start_over(),
                "inputs" => {
                    self.load_trial();
                    self.analyze_again();
                }
                _ => {}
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
        self.loads.notify();
        self.command(Schedule::start_over);
        self.command(Schedule::text_changed);
        self.record(Change::OtherFile);
    }

    fn record(self, change: Change) {
        let revision = self.revision();
        self.log.write_value().record(revision, change);
    }

    /// The editor tells of one edit several times, and of none if there is nothing to change.
    fn apply(self, proposal: &Proposal, task: Task) {
        if let Task::Intent(intent) = task {
            self.next_change.set_value(Some(Change::Made(intent.open().into())));
        }
        self.editor().carry_out(to_js(proposal));
        self.next_change.set_value(Some(Change::Unknown));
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

    pub(super) fn glue(self) -> Glue {
        self.glue.get_value().expect("set by `new`")
    }

    pub(super) fn command(self, command: impl FnOnce(&mut Schedule<Action>)) {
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
            Event::Apply(proposal, task) => self.apply(&proposal, task),
            Event::Caution(caution) => self.caution.set(Some(caution)),
            Event::Failure(cause) => self.failure.set(Some(cause)),
        }
    }

    fn show_report(self, report: Arc<Report>) {
        let active = self.contents.read_untracked().active.clone();
        let in_tab = report.problems.iter().filter(|it| it.path.is_some() && it.path == active);
        self.editor().annotate(to_js(&in_tab.take(MAX_SQUIGGLES).collect::<Vec<_>>()));
        self.looking_into.write_value().take_if(|path| *path != report.entry);
        if self.report.get_untracked().is_some_and(|last| last.entry != report.entry) {
            self.record(Change::OtherFile);
        }
        self.reported.set_value(self.revision());
        renew(self.failure, None);
        renew(self.inspection_is_current, false);
        renew(self.report, Some(report.clone()));
        self.project().note_entry(report.project_entry.as_deref());
        if let Some(unread) = &report.unread {
            self.project().verify(to_js(unread));
        }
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
        renew(self.selection, inspection.as_ref().map(|it| it.selection.clone()));
        self.inspection_is_current.set(true);
        self.inspected.set_value(self.reported.get_value());
        renew(self.inspection, inspection);
    }
}

/// Leptos keeps a signal's subscribers after they are gone, so each closed form would stay in memory
/// and be notified for ever. The living ones run again now, and so subscribe again.
fn renew<T: Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    signal.set(value);
    signal.clear_subscribers();
}
