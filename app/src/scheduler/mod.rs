//! Decides what the worker is asked next, and which of its responses still count.
//!
//! The worker has one request at a time. A response about an older text is dropped. An intent stays
//! first in the queue until it has been worked out against the newest text. A query is about the
//! text as it was when it was asked, and is cancelled when that changes.

use std::collections::VecDeque;
use std::rc::Rc;

use toscope_base::ItemPath;

use crate::protocol::queries::AnyQuery;
use crate::protocol::{
    AnalysisTarget, EditTask, Envelope, InputOverrides, InspectTarget, Inspection, ProjectUpdate,
    Refusal, Report, Request, Response, Revision, WorkspaceEdit,
};

/// `A` is what is done once an intent has been dealt with and the page shows the result.
pub struct Scheduler<A> {
    revision: Revision,
    /// The revision that the worker has analysed.
    analyzed: Option<Revision>,
    /// Whether it has been sent the project, so that it needs only what has changed.
    has_files: bool,
    /// Why the current text cannot be analysed.
    failure: Option<String>,
    focus: InspectTarget,
    focus_changed: bool,
    is_readable: bool,
    queue: VecDeque<QueuedChange<A>>,
    queries: VecDeque<PendingQuery>,
    running: Option<InFlight>,
    /// The task that the worker was last sent.
    task: Option<EditTask>,
    /// What the worker last died of. It gets one more try.
    last_crash: Option<InFlight>,
}

#[derive(Clone, Copy, PartialEq)]
struct InFlight {
    revision: Revision,
    kind: RequestKind,
}

#[derive(Clone, Copy, PartialEq)]
enum RequestKind {
    Analyze,
    Inspect,
    Edit,
    Query,
}

/// Takes the encoded result of a query.
pub type QueryCallback = Box<dyn FnOnce(Result<Vec<u8>, QueryError>)>;

#[derive(Clone, Debug, PartialEq)]
pub enum QueryError {
    /// The text has changed since.
    Stale,
    /// The worker stopped, for this cause.
    Failed(String),
}

struct PendingQuery {
    revision: Revision,
    query: AnyQuery,
    result: Option<Result<Vec<u8>, QueryError>>,
    callback: QueryCallback,
}

struct QueuedChange<A> {
    state: ChangeState,
    then: A,
}

/// Gives a task in terms of the newest text, each time that it is to be worked out. It may find
/// that the task must be refused, or that nothing is left to do.
pub type TaskBuilder = Rc<dyn Fn() -> Result<EditTask, Option<Refusal>>>;

enum ChangeState {
    /// With the warning that the user has agreed to.
    Pending(TaskBuilder, Option<String>),
    /// Until the user answers the warning.
    AwaitingConfirmation(TaskBuilder, String),
    Done(Option<Refusal>),
}

pub enum Next<A> {
    Send(Box<Envelope<Request>>),
    /// With the refusal of its intent, if there was one.
    Run(A, Option<Refusal>),
    Deliver(QueryCallback, Result<Vec<u8>, QueryError>),
}

/// What the page must show or do.
#[derive(Debug, PartialEq)]
pub enum Event {
    Report(Box<Report>),
    Inspection(Option<Box<Inspection>>),
    /// With the task that it carries out.
    Apply(WorkspaceEdit, Box<EditTask>),
    /// To be answered with [`Scheduler::confirm`].
    Warning(String),

    /// The current text cannot be analysed, for this cause.
    Failure(String),
}

impl<A> Default for Scheduler<A> {
    fn default() -> Self {
        Self {
            revision: 0,
            analyzed: None,
            has_files: false,
            failure: None,
            focus: InspectTarget::default(),
            focus_changed: false,
            is_readable: true,
            queue: VecDeque::new(),
            queries: VecDeque::new(),
            running: None,
            task: None,
            last_crash: None,
        }
    }
}

impl<A> Scheduler<A> {
    /// Also for a change of the input overrides, which makes a response just as stale.
    pub fn text_changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.failure = None;
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Forgets the selection, for a text that has nothing to do with the last.
    pub fn reset(&mut self) {
        self.focus = InspectTarget::default();
    }

    pub fn query(&mut self, query: AnyQuery, callback: QueryCallback) {
        let revision = self.revision;
        self.queries.push_back(PendingQuery { revision, query, result: None, callback });
    }

    pub fn select(&mut self, selection: Option<ItemPath>) {
        self.focus = InspectTarget { cursor: None, selection };
        self.focus_changed = true;
    }

    pub fn move_cursor(&mut self, path: String, to: u32) {
        self.focus.cursor = Some((path, to));
        // In a text that cannot be read, where a node ends is only a guess.
        self.focus_changed |= self.is_readable;
    }

    /// Queues `then` behind all earlier intents, and behind `intent` if there is one.
    pub fn queue(&mut self, intent: Option<TaskBuilder>, then: A) {
        let state = intent.map_or(ChangeState::Done(None), |it| ChangeState::Pending(it, None));
        self.queue.push_back(QueuedChange { state, then });
    }

    pub fn has_queue(&self) -> bool {
        !self.queue.is_empty()
    }

    /// The tasks that the worker has yet to work out.
    pub fn waiting(&self) -> Vec<TaskBuilder> {
        let wanted = |step: &QueuedChange<A>| match &step.state {
            ChangeState::Pending(build_task, _) => Some(build_task.clone()),
            ChangeState::AwaitingConfirmation(..) | ChangeState::Done(_) => None,
        };
        self.queue.iter().filter_map(wanted).collect()
    }

    /// The user's answer to a warning.
    pub fn confirm(&mut self, confirmed: bool) {
        if let Some(QueuedChange { state, .. }) = self.queue.front_mut()
            && let ChangeState::AwaitingConfirmation(intent, warning) = state
        {
            *state = match confirmed {
                true => ChangeState::Pending(intent.clone(), Some(warning.clone())),
                false => ChangeState::Done(None),
            };
        }
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_analyzing(&self) -> bool {
        self.running.is_some_and(|it| it.kind == RequestKind::Analyze)
    }

    /// To be called after every other method, until it gives `None`. `snapshot` is told whether the
    /// worker needs the whole project.
    pub fn next(
        &mut self,
        snapshot: impl FnOnce(bool) -> (ProjectUpdate, AnalysisTarget, InputOverrides),
    ) -> Option<Next<A>> {
        if self.running.is_some() {
            return None;
        }
        if let Some(finished) = self.finished_query() {
            return Some(finished);
        }
        if let Some(cause) = &self.failure {
            let QueuedChange { state, then } = self.queue.pop_front()?;
            let refusal = match state {
                ChangeState::Done(refusal) => refusal,
                _ => Some(worker_stopped(cause)),
            };
            return Some(Next::Run(then, refusal));
        }
        if self.analyzed != Some(self.revision) {
            self.focus_changed = false;
            let (update, target, overrides) =
                snapshot(!std::mem::replace(&mut self.has_files, true));
            return self.send(Request::Analyze {
                update,
                target,
                overrides,
                focus: self.focus.clone(),
            });
        }
        let outcome = match self.queue.front_mut().map(|step| &mut step.state) {
            Some(ChangeState::Pending(build_task, _)) => Some(build_task()),
            Some(ChangeState::Done(refusal)) => Some(Err(refusal.take())),
            Some(ChangeState::AwaitingConfirmation(..)) | None => None,
        };
        match outcome {
            Some(Ok(task)) => {
                self.task = Some(task.clone());
                return self.send(Request::Edit(task));
            }
            Some(Err(refusal)) => {
                return self.queue.pop_front().map(|step| Next::Run(step.then, refusal));
            }
            None => {}
        }
        if std::mem::take(&mut self.focus_changed) {
            return self.send(Request::Inspect(self.focus.clone()));
        }
        let query = self.queries.front()?.query.clone();
        self.send(Request::Query(query))
    }

    /// The first query, if it has its result or will never get one.
    fn finished_query(&mut self) -> Option<Next<A>> {
        let pending = self.queries.front_mut()?;
        let result = match &self.failure {
            _ if pending.revision != self.revision => Err(QueryError::Stale),
            Some(cause) => Err(QueryError::Failed(cause.clone())),
            None => pending.result.take()?,
        };
        Some(Next::Deliver(self.queries.pop_front()?.callback, result))
    }

    fn set_result(&mut self, result: Result<Vec<u8>, QueryError>) {
        if let Some(pending) = self.queries.front_mut() {
            pending.result = Some(result);
        }
    }

    /// Takes a response of the worker.
    pub fn handle_response(&mut self, response: Envelope<Response>) -> Vec<Event> {
        let in_flight = self.running.take();
        self.last_crash = self.last_crash.filter(|&last_crash| Some(last_crash) != in_flight);
        match response.body {
            Response::LaidOut(_) => Vec::new(),
            _ if response.revision != self.revision => Vec::new(),
            Response::Analyzed(report, inspection) => self.take_report(report, inspection),
            Response::Inspected(inspection) => Vec::from_iter(self.take_inspection(inspection)),
            Response::QueryResult(result) => {
                self.set_result(Ok(result));
                Vec::new()
            }
            Response::Edited(workspace_edit) => {
                let Some(QueuedChange { state, .. }) = self.queue.front_mut() else {
                    return Vec::new();
                };
                let ChangeState::Pending(intent, confirmed) = state else { return Vec::new() };
                let (next, event) = match workspace_edit {
                    Err(refusal) => (ChangeState::Done(Some(refusal)), None),
                    Ok(workspace_edit) => match workspace_edit.warning.clone() {
                        Some(warning) if confirmed.as_ref() != Some(&warning) => (
                            ChangeState::AwaitingConfirmation(intent.clone(), warning.clone()),
                            Some(Event::Warning(warning)),
                        ),
                        _ => (
                            ChangeState::Done(None),
                            self.task.take().map(|it| Event::Apply(workspace_edit, Box::new(it))),
                        ),
                    },
                };
                *state = next;
                Vec::from_iter(event)
            }
        }
    }

    /// The next request goes to a new worker.
    pub fn worker_died(&mut self, cause: &str) -> Option<Event> {
        self.analyzed = None;
        self.has_files = false;
        let in_flight = self.running.take()?;
        if self.last_crash.replace(in_flight) != Some(in_flight) {
            return None;
        }
        self.last_crash = None;
        match in_flight.kind {
            _ if in_flight.revision != self.revision => None,
            RequestKind::Query => {
                self.set_result(Err(QueryError::Failed(cause.to_owned())));
                None
            }
            RequestKind::Edit => {
                self.queue.front_mut()?.state = ChangeState::Done(Some(worker_stopped(cause)));
                None
            }
            RequestKind::Analyze | RequestKind::Inspect => {
                // In case it is the selection that the worker cannot bear.
                self.focus = InspectTarget::default();
                self.failure = Some(cause.to_owned());

                Some(Event::Failure(cause.to_owned()))
            }
        }
    }

    fn take_report(
        &mut self,
        report: Box<Report>,
        inspection: Option<Box<Inspection>>,
    ) -> Vec<Event> {
        self.analyzed = Some(self.revision);
        self.is_readable = report.is_readable;
        // While the text cannot be read, the form stays as it was.
        let inspection = report.is_readable.then(|| self.take_inspection(inspection)).flatten();
        [Event::Report(report)].into_iter().chain(inspection).collect()
    }

    fn take_inspection(&mut self, inspection: Option<Box<Inspection>>) -> Option<Event> {
        if self.focus_changed {
            return None;
        }
        self.focus.cursor = None;
        // A selection that has left the text is kept, so that undo brings it back.
        if let Some(inspection) = &inspection {
            self.focus.selection = Some(inspection.selection.clone());
        }
        Some(Event::Inspection(inspection))
    }

    fn send(&mut self, body: Request) -> Option<Next<A>> {
        let request = Envelope { revision: self.revision, body };
        let kind = match request.body {
            Request::Analyze { .. } => RequestKind::Analyze,
            Request::Inspect(_) => RequestKind::Inspect,
            Request::Edit(_) => RequestKind::Edit,
            Request::Query(_) | Request::Layout(_) => RequestKind::Query,
        };
        self.running = Some(InFlight { revision: request.revision, kind });
        Some(Next::Send(Box::new(request)))
    }
}

fn worker_stopped(cause: &str) -> Refusal {
    Refusal { message: format!("the worker stopped: {cause}"), hint: None }
}

#[cfg(test)]
mod tests;
