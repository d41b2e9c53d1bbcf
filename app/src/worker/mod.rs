//! The worker's side: answers each request from the core.

mod analyzed;
mod bulk_fix;
mod folder;
mod input_binding;
mod offsets;
mod project;
mod project_check;
mod queries;

use toscope_diagram::LayoutCache;
use toscope_model::archive::digests::Renewal;

use crate::protocol::{
    AnalysisTarget, EditTask, Envelope, InputOverrides, InspectTarget, Inspection, ProjectUpdate,
    Refusal, Request, Response, WorkspaceEdit,
};
use analyzed::Analyzed;
use input_binding::InputBinding;
use project::Project;
pub use project_check::ProjectCheck;
use queries::Context;

/// What differs between the app and the element, so that neither links the other's.
#[derive(Clone, Copy)]
struct Features {
    update: fn(&mut Project, ProjectUpdate),
    inspect: fn(&Analyzed, InspectTarget) -> Option<Box<Inspection>>,
}

const APP: Features = Features { update: Project::update_folder, inspect: Analyzed::inspect };
const VIEWER: Features = Features { update: Project::update, inspect: Analyzed::summarize };

#[derive(Default)]
pub struct Worker {
    project: Project,
    binding: InputBinding,
    last: Option<Analyzed>,
    /// The values that `last` was analysed with.
    overrides: InputOverrides,
    /// An engine has come that `last` may have lacked.
    is_outdated: bool,
    layouts: LayoutCache,
}

impl Worker {
    pub fn handle(&mut self, Envelope { revision, body }: Envelope<Request>) -> Envelope<Response> {
        let mut body = match body {
            Request::Edit(task) => Response::Edited(self.edit(task)),
            Request::Query(query) => self.run_query(|context| queries::handle(query, context)),
            request => self.handle_read_only(request, APP),
        };
        if let (Response::Analyzed(report, _), Some(analyzed)) = (&mut body, &self.last) {
            analyzed.add_panels(report);
            report.packing = self.project.packing();
            report.is_folder = self.project.is_folder();
            report.has_other_templates = self.project.has_templates_besides(analyzed.analysis());
        }
        Envelope { revision, body }
    }

    /// Answers only what the element asks, so that its worker links no code that edits.
    pub fn handle_for_viewer(&mut self, request: Envelope<Request>) -> Envelope<Response> {
        Envelope { revision: request.revision, body: self.handle_read_only(request.body, VIEWER) }
    }

    /// Has the next request for an analysis make a new one, even if nothing has changed.
    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    /// The digests that must be written with the project, once it has had `update`.
    pub fn renew(
        &mut self,
        update: ProjectUpdate,
        encode: &dyn Fn(&str, &str) -> Option<Vec<u8>>,
    ) -> Renewal {
        self.project.update(update);
        self.project.workspace.renewal(encode)
    }

    fn handle_read_only(&mut self, request: Request, features: Features) -> Response {
        let inspect = features.inspect;
        match request {
            Request::Analyze { update, target, overrides, focus } => {
                let analyzed = self.analyze(update, &target, overrides, features);
                let mut report = analyzed.report(self.project.entry().map(str::to_owned));
                report.digest_requests = self.project.digest_requests(analyzed.analysis());
                Response::Analyzed(Box::new(report), inspect(self.last.insert(analyzed), focus))
            }
            Request::Inspect(focus) => {
                Response::Inspected(self.last.as_ref().and_then(|last| inspect(last, focus)))
            }
            Request::Edit(_) => Response::Edited(Err(nothing_to_edit())),
            Request::Query(query) => {
                self.run_query(|context| queries::handle_for_viewer(query, context))
            }
            Request::Layout(encoded) => {
                Response::LaidOut(queries::lay_out(&encoded, &mut self.layouts))
            }
        }
    }

    fn edit(&mut self, task: EditTask) -> Result<WorkspaceEdit, Refusal> {
        match task {
            EditTask::Intent(intent) => {
                self.last.as_ref().ok_or_else(nothing_to_edit)?.edit(&intent)
            }
            EditTask::Move(moves) => self.project.move_files(moves),
            EditTask::ChooseEntry(path) => self.project.choose_entry(path),
            EditTask::MapImport { prefix, folder } => self.project.map_import(&prefix, &folder),
            EditTask::FixAll(task) => {
                let shown = self.last.as_ref().ok_or_else(nothing_to_edit)?.name();
                let entries = self.project.roots_that_read(&task.paths, shown);
                bulk_fix::fix_all(&mut self.project.workspace, &entries, &task)
            }
        }
    }

    fn run_query(&mut self, handle: impl FnOnce(Context) -> Vec<u8>) -> Response {
        let layouts = &mut self.layouts;
        let result = self.last.as_ref().map(|analyzed| handle(Context { analyzed, layouts }));
        Response::QueryResult(result.unwrap_or_default())
    }

    fn analyze(
        &mut self,
        update: ProjectUpdate,
        target: &AnalysisTarget,
        mut overrides: InputOverrides,
        features: Features,
    ) -> Analyzed {
        if update.is_whole {
            *self = Self::default();
        }
        let is_unchanged =
            !std::mem::take(&mut self.is_outdated) && update == ProjectUpdate::default();
        (features.update)(&mut self.project, update);
        let entry = self.project.choose_target(target, self.last.as_ref().map(Analyzed::name));
        if self.project.entry() != Some(&entry) {
            // Its names are those of the entry file's inputs.
            overrides.file = None;
        }
        // Going from tab to tab need not cost an analysis.
        let is_up_to_date =
            |last: &Analyzed| is_unchanged && last.name() == entry && self.overrides == overrides;
        let analyzed = self.last.take().filter(is_up_to_date).unwrap_or_else(|| {
            let root = self.project.root_of(&entry).to_owned();
            let analysis = self.binding.analyze(&mut self.project.workspace, &root, &overrides);
            Analyzed::new(analysis)
        });
        self.overrides = overrides;
        analyzed
    }
}

fn nothing_to_edit() -> Refusal {
    Refusal { message: "there is no text to edit".into(), hint: None }
}

#[cfg(test)]
mod config_tests;
#[cfg(test)]
mod folder_tests;
#[cfg(test)]
mod project_tests;
#[cfg(test)]
mod tests;
