//! The worker's side: answers each request from the core.

mod analyzed;
mod binding;
mod offsets;
mod project;

use toscope_core::Layouts;

use crate::protocol::{Answer, Envelope, Refusal, Request, Subject, Task, Trial, Update};
use crate::queries::{Context, diagram};
pub use analyzed::Analyzed;
use binding::Binding;

use project::Project;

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
    pub fn answer(&mut self, request: Envelope<Request>) -> Envelope<Answer> {
        let body = match request.body {
            Request::Analyze { update, subject, trial, focus } => {
                let analyzed = self.analyze(update, &subject, trial);
                let project_entry = self.project.entry().map(str::to_owned);
                let report = analyzed.report(project_entry, self.project.packing());
                Answer::Analyzed(Box::new(report), self.last.insert(analyzed).inspect(focus))
            }
            Request::Inspect(focus) => {
                Answer::Inspected(self.last.as_ref().and_then(|last| last.inspect(focus)))
            }
            Request::Edit(task) => Answer::Edited(match (task, &self.last) {
                (Task::Intent(intent), Some(last)) => last.edit(&intent),
                (Task::Intent(_), None) => {
                    Err(Refusal { message: "there is no text to edit".into(), hint: None })
                }
                (Task::Move(moves), _) => self.project.move_files(moves),
                (Task::ChooseEntry(path), _) => self.project.choose_entry(path),
            }),
            Request::Ask(question) => Answer::Told(match &self.last {
                Some(analyzed) => question.answer(Context { analyzed, layouts: &mut self.layouts }),
                None => Vec::new(),
            }),
            Request::Layout(encoded) => {
                Answer::LaidOut(diagram::lay_out(&encoded, &mut self.layouts))
            }
        };
        Envelope { revision: request.revision, body }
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

#[cfg(test)]
mod project_tests;
#[cfg(test)]
mod tests;
