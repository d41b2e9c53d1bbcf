//! The overview of what is drawn, and the commands of its cells, whichever file they are of.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_check::overview::{Editing, Overview};
use toscope_edit::{Detail, Intent};
use toscope_model::NewValue;

use super::session::Session;
use crate::protocol::queries::overview::OverviewTables;
use crate::protocol::{EditTask, Problem, Refusal, Report, Revision};

/// It is fetched after each analysis for as long as its owner lives.
#[derive(Clone, Copy)]
pub struct LiveOverview {
    /// It stays while the text cannot be read.
    pub tables: RwSignal<Option<Arc<Overview>>>,
    /// The one that the indices of its problems are of.
    report: RwSignal<Option<Arc<Report>>>,
    session: Session,
}

impl LiveOverview {
    pub fn new(session: Session) -> Self {
        let this = Self { tables: RwSignal::default(), report: RwSignal::default(), session };
        Effect::new(move |queried: Option<Revision>| {
            // A query that kills the worker must not be asked again when the new one reports.
            let (is_there, revision) = (session.report.read().is_some(), session.revision());
            let is_wanted = !session.is_stale() || this.tables.read_untracked().is_none();
            if is_there && is_wanted && queried != Some(revision) {
                this.reload(Box::new(|| ()));
            }
            session.reported.get_value()
        });
        this
    }

    pub fn problems_at(self, indices: &[usize]) -> Vec<Problem> {
        let Some(report) = (!indices.is_empty()).then(|| self.report.get()).flatten() else {
            return Vec::new();
        };
        indices.iter().filter_map(|&index| report.problems.get(index).cloned()).collect()
    }

    /// Selects the node, the policy or the input that `item` is or lies in, and shows its text.
    pub fn select(self, item: &ItemPath) {
        let session = self.session;
        self.turn_to(&item.truncated(1), move |item| session.select(Some(item)));
    }

    /// `then` is called when the tables show the result.
    pub fn enter(
        self,
        editing: &Editing,
        typed: &str,
        then: impl FnOnce(Option<Refusal>) + 'static,
    ) {
        // With its file in its path, the edit is refused should another be open by then.
        let at = editing.path.clone();
        let intent = Intent::Detail(match editing.value_of(typed) {
            Some(NewValue::Text(text)) => Detail::Enter { at, text },
            Some(value) => Detail::Set { at, value },
            None => Detail::Unset { at },
        });
        let done = move |refusal: Option<Refusal>| match refusal {
            None => self.reload(Box::new(move || then(None))),
            refusal => then(refusal),
        };
        // It is queued at once, so that an undo or a download that follows waits for it.
        self.turn_to(&editing.path, move |_| self.session.perform(EditTask::Intent(intent), done));
    }

    /// Opens the file of `item`. One that is no part of the picture takes the picture's place.
    fn turn_to(self, item: &ItemPath, then: impl FnOnce(ItemPath) + 'static) {
        let (session, own) = (self.session, ItemPath::entry_file().join(item.segments()));
        let Some(report) = session.report.get_untracked() else { return };
        match item.file().filter(|file| *file != report.drawn) {
            None => session.turn_to(&own, then),
            Some(file) if report.substitute(file).is_some() => session.turn_to(item, then),
            Some(file) => {
                session.override_entry(Some(file.into()));
                session.after_edits(move || then(own));
            }
        }
    }

    fn reload(self, then: Box<dyn FnOnce()>) {
        self.session.query(OverviewTables, move |result| {
            if let Ok(tables) = result {
                self.tables.try_set(Some(Arc::new(tables)));
                self.report.try_set(self.session.report.get_untracked());
            }
            then();
        });
    }
}
