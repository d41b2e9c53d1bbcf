//! Hands the edits that wait for the worker from a closing page to the next one.

use leptos::prelude::*;

use super::Session;
use crate::identity::Seen;
use crate::page::ui::Notices;
use crate::protocol::{Refusal, Task, decode, encode};
use crate::schedule::Schedule;

/// The file that they are about, unless that is the entry file, and the edits.
type Queued = (Option<String>, Vec<Task>);

impl Session {
    /// Each is in terms of the text as it is now. Only this build can read them.
    pub fn queued_edits(self) -> Option<Vec<u8>> {
        let gestures = self.schedule.with_value(Schedule::waiting);
        let tasks: Vec<_> = gestures.iter().filter_map(|gesture| gesture().ok()).collect();
        let subject = match self.report.get_untracked() {
            Some(it) => {
                Some(it.entry.clone()).filter(|path| Some(path) != it.project_entry.as_ref())
            }
            None => self.looking_into.get_value(),
        };
        let queued: Queued = (subject, tasks);
        (!queued.1.is_empty()).then(|| encode(&queued))
    }

    /// Makes what [`Session::queued_edits`] gave, in a project that has just been loaded.
    pub fn resume_edits(self, queued: &[u8], notices: Notices) {
        let Some((subject, tasks)) = decode::<Queued>(queued) else { return };
        self.looking_into.set_value(subject);
        let revision = self.revision();
        let then = move |refusal: Option<Refusal>| {
            if let Some(Refusal { message, .. }) = refusal {
                notices.warn(format!("Your last change was not made: {message}."));
            }
        };
        for task in tasks {
            match task {
                Task::Intent(it) => {
                    self.edit_seen(Seen { revision, value: it.open() }, || None, then)
                }
                task => self.perform(task, then),
            }
        }
    }
}
