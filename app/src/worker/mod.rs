//! The worker's side: answers each request from the core.

mod analyses;
mod analyzed;
mod bulk_fix;
mod comparison;
mod folder;
mod input_binding;
mod offsets;
mod project;
mod project_check;
mod queries;
mod removal;
mod rename;
mod saved_views;
mod substitutes;
mod upgrade;

use toscope_diagram::LayoutCache;
use toscope_edit::{Detail, Intent, is_in_type};
use toscope_model::archive::digests::Renewal;

use crate::protocol::queries::AnyQuery;
use crate::protocol::{
    AnalysisTarget, EditTask, Envelope, InputOverrides, InspectTarget, Inspection, ProjectUpdate,
    Refusal, Request, Response, WorkspaceEdit,
};
use analyses::Analyses;
use analyzed::Analyzed;
use comparison::{Comparison, Current};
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
    comparison: Option<Comparison>,
}

impl Worker {
    pub fn handle(&mut self, Envelope { revision, body }: Envelope<Request>) -> Envelope<Response> {
        let mut body = match body {
            Request::Edit(task) => Response::Edited(self.edit(task)),
            Request::Query(query) => self.run_query(APP, |context| queries::handle(query, context)),
            request => self.handle_read_only(request, APP),
        };
        if let (Response::Analyzed(report, _), Some(last)) = (&mut body, &self.last) {
            last.add_panels(report);
            report.packing = self.project.packing();
            report.upgrade_targets = upgrade::targets(last.drawn.analysis());
            report.is_folder = self.project.is_folder();
            report.has_other_templates = self.project.has_templates_besides(last.drawn.analysis());
        }
        Envelope { revision, body }
    }

    /// Answers only what the element asks, so that its worker links no code that edits.
    pub fn handle_for_viewer(&mut self, request: Envelope<Request>) -> Envelope<Response> {
        Envelope { revision: request.revision, body: self.handle_read_only(request.body, VIEWER) }
    }

    /// The same for an element that compares, which loads the app's worker for that.
    pub fn handle_for_comparing_viewer(
        &mut self,
        request: Envelope<Request>,
    ) -> Envelope<Response> {
        match request.body {
            Request::Query(query @ AnyQuery::Compare(_)) => {
                let body = self.run_query(VIEWER, |context| queries::handle(query, context));
                Envelope { revision: request.revision, body }
            }
            _ => self.handle_for_viewer(request),
        }
    }

    /// Has the next request for an analysis make a new one, even if nothing has changed.
    pub fn outdate(&mut self) {
        self.is_outdated = true;
        self.comparison.iter_mut().for_each(Comparison::start_over);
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
                report.icon_files = self.project.icon_files(analyses.drawn.analysis());
                let inspection = inspect(self.last.insert(analyses).opened(), focus);
                Response::Analyzed(Box::new(report), inspection)
            }
            Request::Inspect(focus) => Response::Inspected(
                self.last.as_ref().and_then(|last| inspect(last.opened(), focus)),
            ),
            Request::Edit(_) => Response::Edited(Err(nothing_to_edit())),
            Request::Query(query) => {
                self.run_query(features, |context| queries::handle_for_viewer(query, context))
            }
            Request::Layout(encoded) => {
                Response::LaidOut(queries::lay_out(&encoded, &mut self.layouts))
            }
        }
    }

    fn edit(&mut self, task: EditTask) -> Result<WorkspaceEdit, Refusal> {
        match task {
            EditTask::Intent(Intent::Rename(rename)) if is_in_type(&rename.item) => {
                let drawn = &self.last.as_ref().ok_or_else(nothing_to_edit)?.drawn;
                self.project.rename(drawn, &rename)
            }
            EditTask::Intent(ref intent @ Intent::Detail(Detail::Remove { ref item }))
                if is_in_type(item) =>
            {
                let opened = self.last.as_ref().ok_or_else(nothing_to_edit)?.opened();
                let mut edit = opened.edit(intent)?;
                let others = self.project.other_users(opened.analysis(), item);
                let warnings: Vec<_> = edit.warning.take().into_iter().chain(others).collect();
                Ok(WorkspaceEdit {
                    warning: (!warnings.is_empty()).then(|| warnings.join("\n")),
                    ..edit
                })
            }
            EditTask::Intent(intent) => {
                self.last.as_ref().ok_or_else(nothing_to_edit)?.edit(&intent)
            }
            EditTask::Move(moves) => self.project.move_files(moves),
            EditTask::ChooseEntry(path) => self.project.choose_entry(path),
            EditTask::MapImport { prefix, folder } => self.project.map_import(&prefix, &folder),
            EditTask::SaveView(settings) => {
                let drawn = &self.last.as_ref().ok_or_else(nothing_to_edit)?.drawn;
                self.project.save_view(drawn.analysis(), &settings)
            }
            EditTask::RemoveView(name) => {
                let drawn = &self.last.as_ref().ok_or_else(nothing_to_edit)?.drawn;
                self.project.remove_view(drawn.analysis(), &name)
            }
            EditTask::FixAll(task) => {
                let shown = self.last.as_ref().ok_or_else(nothing_to_edit)?.drawn.name();
                let entries = self.project.roots_that_read(&task.paths, shown);
                bulk_fix::fix_all(&mut self.project.workspace, &entries, &task)
            }
            EditTask::Revert(key) => {
                let both = self.last.as_ref().zip(self.comparison.as_mut());
                let ended = || Refusal { message: "the comparison has ended".into(), hint: None };
                let (last, comparison) = both.ok_or_else(ended)?;
                let (project, overrides) = (&mut self.project, &self.overrides);
                comparison
                    .revert(&mut Current { project, drawn: last.drawn.whole(), overrides }, &key)
            }
            EditTask::Upgrade(target) => {
                let shown = self.last.as_ref().ok_or_else(nothing_to_edit)?.drawn.name();
                self.project.upgrade_edit(shown, target)
            }
        }
    }

    fn run_query(
        &mut self,
        features: Features,
        handle: impl FnOnce(Context) -> Vec<u8>,
    ) -> Response {
        let Self { project, last, overrides, layouts, comparison, .. } = self;
        let result = last.as_ref().map(|analyses| {
            let (analyzed, drawn, update) = (analyses.opened(), &analyses.drawn, features.update);
            handle(Context {
                analyzed,
                drawn,
                analyses,
                layouts,
                project,
                overrides,
                comparison,
                update,
            })
        });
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
            self.comparison.iter_mut().for_each(Comparison::outdate);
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
