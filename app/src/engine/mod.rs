//! The worker's side: answers each request from the core.

mod analyzed;
mod binding;
mod offsets;
mod project;

use toscope_core::{Layouts, Renewal};

use crate::protocol::{
    Answer, Envelope, Focus, Inspection, Proposal, Refusal, Request, Subject, Task, Trial, Update,
};
use crate::queries::{Context, diagram};
pub use analyzed::Analyzed;
use binding::Binding;

use project::Project;

type Inspect = fn(&Analyzed, Focus) -> Option<Box<Inspection>>;

#[derive(Default)]
pub struct Engine {
    project: Project,
    binding: Binding,
    last: Option<Analyzed>,
    /// The values that `last` was analysed with.
    trial: Trial,
    layouts: Layouts,
}

impl Engine {
    pub fn answer(&mut self, Envelope { revision, body }: Envelope<Request>) -> Envelope<Answer> {
        let mut body = match body {
            Request::Edit(task) => Answer::Edited(self.edit(task)),
            Request::Ask(question) => self.tell(|context| question.answer(context)),
            request => self.read(request, Analyzed::inspect),
        };
        if let (Answer::Analyzed(report, _), Some(analyzed)) = (&mut body, &self.last) {
            analyzed.add_panels(report);
            report.packing = self.project.packing();
        }
        Envelope { revision, body }
    }

    /// Answers only what the element asks, so that its worker links no code that edits.
    pub fn answer_viewer(&mut self, request: Envelope<Request>) -> Envelope<Answer> {
        Envelope { revision: request.revision, body: self.read(request.body, Analyzed::summarize) }
    }

    /// The digests that must be written with the project, once it has had `update`.
    pub fn renew(&mut self, update: Update) -> Renewal {
        self.project.update(update);
        self.project.workspace.renewal()
    }

    fn read(&mut self, request: Request, inspect: Inspect) -> Answer {
        match request {
            Request::Analyze { update, subject, trial, focus } => {
                let analyzed = self.analyze(update, &subject, trial);
                let mut report = analyzed.report(self.project.entry().map(str::to_owned));
                report.unread = self.project.unread(analyzed.analysis());
                Answer::Analyzed(Box::new(report), inspect(self.last.insert(analyzed), focus))
            }
            Request::Inspect(focus) => {
                Answer::Inspected(self.last.as_ref().and_then(|last| inspect(last, focus)))
            }
            Request::Edit(_) => Answer::Edited(Err(nothing_to_edit())),
            Request::Ask(question) => self.tell(|context| question.answer_viewer(context)),
            Request::Layout(encoded) => {
                Answer::LaidOut(diagram::lay_out(&encoded, &mut self.layouts))
            }
        }
    }

    fn edit(&mut self, task: Task) -> Result<Proposal, Refusal> {
        match task {
            Task::Intent(intent) => {
                self.last.as_ref().ok_or_else(nothing_to_edit)?.edit(&intent.open())
            }
            Task::Move(moves) => self.project.move_files(moves),
            Task::ChooseEntry(path) => self.project.choose_entry(path),
        }
    }

    fn tell(&mut self, reply: impl FnOnce(Context) -> Vec<u8>) -> Answer {
        let layouts = &mut self.layouts;
        let reply = self.last.as_ref().map(|analyzed| reply(Context { analyzed, layouts }));
        Answer::Told(reply.unwrap_or_default())
    }

    fn analyze(&mut self, update: Update, subject: &Subject, mut trial: Trial) -> Analyzed {
        if update.is_whole {
            *self = Self::default();
        }
        let is_unchanged = update == Update::default();
        self.project.update(update);
        let entry = self.project.choose_subject(subject, self.last.as_ref().map(Analyzed::name));
        if self.project.entry() != Some(&entry) {
            // Its names are those of the entry file's inputs.
            trial.file = None;
        }
        // Going from tab to tab need not cost an analysis.
        let holds = |last: &Analyzed| is_unchanged && last.name() == entry && self.trial == trial;
        let analyzed = self.last.take().filter(holds).unwrap_or_else(|| {
            let analysis = self.binding.analyze(&mut self.project.workspace, &entry, &trial);
            Analyzed::new(analysis)
        });
        self.trial = trial;
        analyzed
    }
}

fn nothing_to_edit() -> Refusal {
    Refusal { message: "there is no text to edit".into(), hint: None }
}

#[cfg(test)]
mod project_tests;
#[cfg(test)]
mod tests;
