//! Decides what the worker is asked next, and which of its answers still count.
//!
//! The worker has one request at a time. An answer about an older text is dropped. An intent stays
//! first in the queue until it has been worked out against the newest text. A question is about the
//! text as it was when it was asked, and lapses with it.

use std::collections::VecDeque;
use std::rc::Rc;

use toscope_core::Selection;

use crate::protocol::{
    Answer, Envelope, Focus, Inspection, Proposal, Refusal, Report, Request, Revision, Subject,
    Task, Trial, Update,
};
use crate::queries::Question;

/// `A` is what is done once an intent has been dealt with and the page shows the result.
pub struct Schedule<A> {
    revision: Revision,
    /// The revision that the worker has analysed.
    analyzed: Option<Revision>,
    /// Whether it has been sent the project, so that it needs only what has changed.
    has_files: bool,
    /// Why the current text cannot be analysed.
    failure: Option<String>,
    focus: Focus,
    focus_changed: bool,
    is_readable: bool,
    queue: VecDeque<Step<A>>,
    questions: VecDeque<Asked>,
    running: Option<Job>,
    /// The task that the worker was last sent.
    task: Option<Task>,
    /// What the worker last died of. It gets one more try.
    fatal: Option<Job>,
}

#[derive(Clone, Copy, PartialEq)]
struct Job {
    revision: Revision,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Analyze,
    Inspect,
    Edit,
    Ask,
}

/// Takes the encoded reply to a question.
pub type Listener = Box<dyn FnOnce(Result<Vec<u8>, Unanswered>)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Unanswered {
    /// The text has changed since.
    Stale,
    /// The worker stopped, for this cause.
    Failed(String),
}

struct Asked {
    revision: Revision,
    question: Question,
    reply: Option<Result<Vec<u8>, Unanswered>>,
    listener: Listener,
}

struct Step<A> {
    state: StepState,
    then: A,
}

/// Gives a task in terms of the newest text, each time that it is to be worked out. It may find
/// that the task must be refused, or that nothing is left to do.
pub type Gesture = Rc<dyn Fn() -> Result<Task, Option<Refusal>>>;

enum StepState {
    /// With the caution that the user has agreed to.
    Wanted(Gesture, Option<String>),
    /// Until the user answers the caution.
    Asking(Gesture, String),
    Done(Option<Refusal>),
}

pub enum Next<A> {
    Send(Box<Envelope<Request>>),
    /// With the refusal of its intent, if there was one.
    Run(A, Option<Refusal>),
    Tell(Listener, Result<Vec<u8>, Unanswered>),
}

/// What the page must show or do.
#[derive(Debug, PartialEq)]
pub enum Event {
    Report(Box<Report>),
    Inspection(Option<Box<Inspection>>),
    /// With the task that it carries out.
    Apply(Proposal, Task),
    /// To be answered with [`Schedule::decide`].
    Caution(String),

    /// The current text cannot be analysed, for this cause.
    Failure(String),
}

impl<A> Default for Schedule<A> {
    fn default() -> Self {
        Self {
            revision: 0,
            analyzed: None,
            has_files: false,
            failure: None,
            focus: Focus::default(),
            focus_changed: false,
            is_readable: true,
            queue: VecDeque::new(),
            questions: VecDeque::new(),
            running: None,
            task: None,
            fatal: None,
        }
    }
}

impl<A> Schedule<A> {
    /// Also for a change of the tried values, which makes an answer just as stale.
    pub fn text_changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.failure = None;
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Forgets the selection, for a text that has nothing to do with the last.
    pub fn start_over(&mut self) {
        self.focus = Focus::default();
    }

    pub fn ask(&mut self, question: Question, listener: Listener) {
        let revision = self.revision;
        self.questions.push_back(Asked { revision, question, reply: None, listener });
    }

    pub fn select(&mut self, selection: Option<Selection>) {
        self.focus = Focus { cursor: None, selection };
        self.focus_changed = true;
    }

    pub fn move_cursor(&mut self, path: String, to: u32) {
        self.focus.cursor = Some((path, to));
        // In a text that cannot be read, where a node ends is only a guess.
        self.focus_changed |= self.is_readable;
    }

    /// Queues `then` behind all earlier intents, and behind `intent` if there is one.
    pub fn queue(&mut self, intent: Option<Gesture>, then: A) {
        let state = intent.map_or(StepState::Done(None), |it| StepState::Wanted(it, None));
        self.queue.push_back(Step { state, then });
    }

    pub fn has_queue(&self) -> bool {
        !self.queue.is_empty()
    }

    /// The gestures that the worker has yet to work out.
    pub fn waiting(&self) -> Vec<Gesture> {
        let wanted = |step: &Step<A>| match &step.state {
            StepState::Wanted(gesture, _) => Some(gesture.clone()),
            StepState::Asking(..) | StepState::Done(_) => None,
        };
        self.queue.iter().filter_map(wanted).collect()
    }

    /// The user's answer to a caution.
    pub fn decide(&mut self, agreed: bool) {
        if let Some(Step { state, .. }) = self.queue.front_mut()
            && let StepState::Asking(intent, caution) = state
        {
            *state = match agreed {
                true => StepState::Wanted(intent.clone(), Some(caution.clone())),
                false => StepState::Done(None),
            };
        }
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// To be called after every other method, until it gives `None`. `news` is told whether the
    /// worker needs the whole project.
    pub fn next(&mut self, news: impl FnOnce(bool) -> (Update, Subject, Trial)) -> Option<Next<A>> {
        if self.running.is_some() {
            return None;
        }
        if let Some(settled) = self.settled_question() {
            return Some(settled);
        }
        if let Some(cause) = &self.failure {
            let Step { state, then } = self.queue.pop_front()?;
            let refusal = match state {
                StepState::Done(refusal) => refusal,
                _ => Some(worker_stopped(cause)),
            };
            return Some(Next::Run(then, refusal));
        }
        if self.analyzed != Some(self.revision) {
            self.focus_changed = false;
            let (update, subject, trial) = news(!std::mem::replace(&mut self.has_files, true));
            return self.send(Request::Analyze {
                update,
                subject,
                trial,
                focus: self.focus.clone(),
            });
        }
        let outcome = match self.queue.front_mut().map(|step| &mut step.state) {
            Some(StepState::Wanted(gesture, _)) => Some(gesture()),
            Some(StepState::Done(refusal)) => Some(Err(refusal.take())),
            Some(StepState::Asking(..)) | None => None,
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
        let question = self.questions.front()?.question.clone();
        self.send(Request::Ask(question))
    }

    /// The first question, if it has its reply or will never get one.
    fn settled_question(&mut self) -> Option<Next<A>> {
        let asked = self.questions.front_mut()?;
        let reply = match &self.failure {
            _ if asked.revision != self.revision => Err(Unanswered::Stale),
            Some(cause) => Err(Unanswered::Failed(cause.clone())),
            None => asked.reply.take()?,
        };
        Some(Next::Tell(self.questions.pop_front()?.listener, reply))
    }

    fn reply(&mut self, reply: Result<Vec<u8>, Unanswered>) {
        if let Some(asked) = self.questions.front_mut() {
            asked.reply = Some(reply);
        }
    }

    /// Takes an answer of the worker.
    pub fn answered(&mut self, answer: Envelope<Answer>) -> Vec<Event> {
        let job = self.running.take();
        self.fatal = self.fatal.filter(|&fatal| Some(fatal) != job);
        match answer.body {
            Answer::LaidOut(_) => Vec::new(),
            _ if answer.revision != self.revision => Vec::new(),
            Answer::Analyzed(report, inspection) => self.take_report(report, inspection),
            Answer::Inspected(inspection) => Vec::from_iter(self.take_inspection(inspection)),
            Answer::Told(reply) => {
                self.reply(Ok(reply));
                Vec::new()
            }
            Answer::Edited(proposal) => {
                let Some(Step { state, .. }) = self.queue.front_mut() else { return Vec::new() };
                let StepState::Wanted(intent, agreed) = state else { return Vec::new() };
                let (next, event) = match proposal {
                    Err(refusal) => (StepState::Done(Some(refusal)), None),
                    Ok(proposal) => match proposal.caution.clone() {
                        Some(caution) if agreed.as_ref() != Some(&caution) => (
                            StepState::Asking(intent.clone(), caution.clone()),
                            Some(Event::Caution(caution)),
                        ),
                        _ => (
                            StepState::Done(None),
                            self.task.take().map(|it| Event::Apply(proposal, it)),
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
        let job = self.running.take()?;
        if self.fatal.replace(job) != Some(job) {
            return None;
        }
        self.fatal = None;
        match job.kind {
            _ if job.revision != self.revision => None,
            Kind::Ask => {
                self.reply(Err(Unanswered::Failed(cause.to_owned())));
                None
            }
            Kind::Edit => {
                self.queue.front_mut()?.state = StepState::Done(Some(worker_stopped(cause)));
                None
            }
            Kind::Analyze | Kind::Inspect => {
                // In case it is the selection that the worker cannot bear.
                self.focus = Focus::default();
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
            Request::Analyze { .. } => Kind::Analyze,
            Request::Inspect(_) => Kind::Inspect,
            Request::Edit(_) => Kind::Edit,
            Request::Ask(_) | Request::Layout(_) => Kind::Ask,
        };
        self.running = Some(Job { revision: request.revision, kind });
        Some(Next::Send(Box::new(request)))
    }
}

fn worker_stopped(cause: &str) -> Refusal {
    Refusal { message: format!("the worker stopped: {cause}"), hint: None }
}

#[cfg(test)]
mod tests;
