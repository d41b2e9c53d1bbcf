//! Hands the edits that wait for the worker from a closing page to the next one.

use leptos::prelude::*;

use super::Session;
use crate::page::notices::Notices;
use crate::protocol::{EditTask, Refusal, decode, encode};
use crate::rebase::Versioned;
use crate::scheduler::Scheduler;

/// The drawn file unless that is the entry file, the substitute that is opened in it, and the edits.
type Queued = (Option<String>, Option<String>, Vec<EditTask>);

impl Session {
    /// Each is in terms of the text as it is now. Only this build can read them.
    pub fn queued_edits(self) -> Option<Vec<u8>> {
        let builders = self.scheduler.with_value(Scheduler::waiting);
        let tasks: Vec<_> = builders.iter().filter_map(|build_task| build_task().ok()).collect();
        let entry_override = match self.report.get_untracked() {
            Some(it) => {
                Some(it.drawn.clone()).filter(|path| Some(path) != it.project_entry.as_ref())
            }
            None => self.entry_override.get_value(),
        };
        let queued: Queued = (entry_override, self.substitute.get_untracked(), tasks);
        (!queued.2.is_empty()).then(|| encode(&queued))
    }

    /// Makes what [`Session::queued_edits`] gave, in a project that has just been loaded.
    pub fn resume_edits(self, queued: &[u8], notices: Notices) {
        let Some((entry_override, substitute, tasks)) = decode::<Queued>(queued) else { return };
        self.entry_override.set_value(entry_override);
        _ = substitute.map(|path| self.project().open_tab(&path));
        let revision = self.revision();
        let then = move |refusal: Option<Refusal>| {
            if let Some(Refusal { message, .. }) = refusal {
                notices.warn(format!("Your last change was not made: {message}."));
            }
        };
        for task in tasks {
            match task {
                EditTask::Intent(value) => {
                    self.edit_versioned(Versioned { revision, value }, || None, then)
                }
                task => self.perform(task, then),
            }
        }
    }
}
