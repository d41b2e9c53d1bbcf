//! The worker's side: answers each request from the core.

mod analyses;
mod analyzed;
mod bulk_fix;
mod folder;
mod input_binding;
mod offsets;
mod project;
mod project_check;
mod queries;
mod substitutes;

use toscope_diagram::LayoutCache;
use toscope_model::archive::digests::Renewal;

use crate::protocol::{
    AnalysisTarget, EditTask, Envelope, InputOverrides, InspectTarget, Inspection, ProjectUpdate,
    Refusal, Request, Response, WorkspaceEdit,
};
use analyses::Analyses;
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
    last: Option<Analyses>,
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
        if let (Response::Analyzed(report, _), Some(last)) = (&mut body, &self.last) {
            last.add_panels(report);
            report.packing = self.project.packing();
            report.is_folder = self.project.is_folder();
            report.has_other_templates = self.project.has_templates_besides(last.drawn.analysis());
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
                let analyses = self.analyze(update, &target, overrides, features);
                let mut report = analyses.report(self.project.entry().map(str::to_owned));
                report.digest_requests = self.project.digest_requests(analyses.drawn.analysis());
                let inspection = inspect(self.last.insert(analyses).opened(), focus);
                Response::Analyzed(Box::new(report), inspection)
            }
            Request::Inspect(focus) => Response::Inspected(
                self.last.as_ref().and_then(|last| inspect(last.opened(), focus)),
            ),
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
                let shown = self.last.as_ref().ok_or_else(nothing_to_edit)?.drawn.name();
                let entries = self.project.roots_that_read(&task.paths, shown);
                bulk_fix::fix_all(&mut self.project.workspace, &entries, &task)
            }
        }
    }

    fn run_query(&mut self, handle: impl FnOnce(Context) -> Vec<u8>) -> Response {
        let layouts = &mut self.layouts;
        let result = self.last.as_ref().map(|last| handle(Context::new(last, layouts)));
        Response::QueryResult(result.unwrap_or_default())
    }

    fn analyze(
        &mut self,
        update: ProjectUpdate,
        target: &AnalysisTarget,
        overrides: InputOverrides,
        features: Features,
    ) -> Analyses {
        if update.is_whole {
            *self = Self::default();
        }
        // Going from tab to tab need not cost an analysis.
        let is_unchanged = !std::mem::take(&mut self.is_outdated)
            && update == ProjectUpdate::default()
            && self.overrides == overrides;
        self.overrides = overrides;
        (features.update)(&mut self.project, update);
        let last = self.last.take();
        let entry = self.project.choose_target(target, last.as_ref());
        let last = last.filter(|last| last.drawn.name() == entry);
        let was_open = last.as_ref().and_then(|it| Some(it.substitute.as_ref()?.name().to_owned()));
        let mut analyses = last.filter(|_| is_unchanged).unwrap_or_else(|| {
            let drawn = self.analyze_file(&entry, None);
            Analyses { substitutes: substitutes::of(drawn.analysis()), drawn, substitute: None }
        });
        let wanted = analyses.substitute_for(target.tab.as_deref(), was_open.as_deref());
        let kept = analyses.substitute.take().filter(|it| Some(it.name()) == wanted);
        analyses.substitute =
            kept.or_else(|| Some(self.analyze_file(wanted?, Some(&analyses.drawn))));
        analyses
    }

    fn analyze_file(&mut self, path: &str, whole: Option<&Analyzed>) -> Analyzed {
        let mut overrides = self.overrides.clone();
        // Its names are those of the entry file's inputs.
        overrides.file.take_if(|_| self.project.entry() != Some(path));
        let root = self.project.root_of(path).to_owned();
        let (workspace, whole) = (&mut self.project.workspace, whole.map(Analyzed::analysis));
        Analyzed::new(self.binding.analyze(workspace, &root, whole, &overrides))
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
mod substitute_tests;
#[cfg(test)]
mod tests;
