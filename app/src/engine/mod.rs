//! The worker's side: answers each request from the core.

mod analyzed;
mod binding;
mod offsets;

use toscope_core::{Layouts, Workspace};

use crate::protocol::{Answer, Envelope, Refusal, Request};
use crate::queries::{Context, diagram};
pub use analyzed::Analyzed;
use binding::Binding;

pub struct Engine {
    workspace: Workspace,
    binding: Binding,
    last: Option<Analyzed>,
    layouts: Layouts,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            workspace: Workspace::new(),
            binding: Binding::default(),
            last: None,
            layouts: Layouts::default(),
        }
    }
}

impl Engine {
    pub fn answer(&mut self, request: Envelope<Request>) -> Envelope<Answer> {
        let body = match request.body {
            Request::Analyze { file, trial, focus } => {
                // A workspace keeps its files, and the page has just one at a time.
                if self.last.take().is_some_and(|last| last.name() != file.name) {
                    *self = Self::default();
                }
                self.workspace.set_file(&file.name, file.text);
                let analysis = self.binding.analyze(&mut self.workspace, &file.name, trial);
                let last = self.last.insert(Analyzed::new(analysis));
                Answer::Analyzed(Box::new(last.report()), last.inspect(focus))
            }
            Request::Inspect(focus) => {
                Answer::Inspected(self.last.as_ref().and_then(|last| last.inspect(focus)))
            }
            Request::Edit(intent) => Answer::Edited(match &self.last {
                Some(last) => last.edit(&intent),
                None => Err(Refusal { message: "there is no text to edit".into(), hint: None }),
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
}

#[cfg(test)]
mod tests;
