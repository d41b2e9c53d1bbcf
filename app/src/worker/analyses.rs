//! The two analyses that answer the page: that of the drawn file, and that of the substitute in it
//! that is opened.
//!
//! A substitute is opened by analysing it as the entry file. So forms and edits know of one
//! topology only, and the picture and the problems stay those of the whole.

use std::collections::HashMap;

use toscope_base::diagnostic::Diagnostic;
use toscope_check::overview::Overview;
use toscope_edit::{Intent, Rename};

use super::analyzed::Analyzed;
use crate::protocol::{Problem, Refusal, Report, SubstituteFile, WorkspaceEdit};

pub struct Analyses {
    pub drawn: Analyzed,
    pub(super) substitutes: Vec<SubstituteFile>,
    pub(super) substitute: Option<Analyzed>,
}

impl Analyses {
    pub fn opened(&self) -> &Analyzed {
        self.substitute.as_ref().unwrap_or(&self.drawn)
    }

    /// The one that knows most of the text at `path`.
    pub fn of_file(&self, path: &str) -> &Analyzed {
        self.substitute.as_ref().filter(|it| it.name() == path).unwrap_or(&self.drawn)
    }

    /// Whether the file at `path` is a substitute in the drawn one, or is open as one.
    pub(super) fn can_open(&self, path: &str) -> bool {
        self.substitutes.iter().any(|it| it.path == path)
            || self.substitute.as_ref().is_some_and(|it| it.name() == path)
    }

    /// The substitute to open for `tab`. One that was open stays so behind the tab of a type or a
    /// script, and while a mistake that is being typed in it makes it fit no node.
    pub(super) fn substitute_for<'a>(
        &self,
        tab: Option<&'a str>,
        was_open: Option<&'a str>,
    ) -> Option<&'a str> {
        let is_substitute = |path: &&str| self.substitutes.iter().any(|it| it.path == *path);
        match tab {
            Some(tab) if tab == self.drawn.name() => None,
            Some(tab) if is_substitute(&tab) || was_open == Some(tab) => Some(tab),
            _ => was_open.filter(is_substitute),
        }
    }

    pub(super) fn report(&self, project_entry: Option<String>) -> Report {
        let mut report = self.drawn.report(project_entry);
        for problem in &mut report.problems {
            problem.subject.take_if(|subject| subject.file().is_some_and(|it| !self.can_open(it)));
        }
        report.substitutes = self.substitutes.clone();
        if let Some(opened) = &self.substitute {
            opened.describe_opened(&mut report);
            report.opened_problems = Some(self.place_problems(opened, &mut report));
        }
        report
    }

    /// What holds of a substitute only when it stands alone is left out, but for the problems of
    /// the values that the user has given its inputs, and those that keep it from being read.
    fn place_problems(&self, opened: &Analyzed, report: &mut Report) -> Vec<Option<usize>> {
        let drawn = self.drawn.analysis().diagnostics().iter().enumerate();
        let places: HashMap<_, _> =
            drawn.map(|(at, it)| ((it.span, it.rule, it.message.as_str()), at)).collect();
        let place = |it: &Diagnostic| {
            places.get(&(it.span, it.rule, it.message.as_str())).copied().or_else(|| {
                let problem = Problem { subject: None, ..opened.problem(it) };
                let is_wanted =
                    problem.override_origin.is_some() || !opened.analysis().is_readable();
                report.problems.push(is_wanted.then_some(problem)?);
                Some(report.problems.len() - 1)
            })
        };
        opened.analysis().diagnostics().iter().map(place).collect()
    }

    /// Adds what the inspector's other panels list.
    pub(super) fn add_panels(&self, report: &mut Report) {
        self.opened().add_panels(report);
        report.has_overview = Overview::exists_for(self.drawn.analysis());
        let of_drawn = self.substitute.as_ref().map(|_| toscope_ide::inputs(self.drawn.analysis()));
        let inputs = of_drawn.as_ref().unwrap_or(&report.inputs).iter();
        report.overridden_inputs = inputs.filter(|it| it.value.is_some()).count();
    }

    /// An item that names its file may lie in one that the opened file does not read.
    pub(super) fn edit(&self, intent: &Intent) -> Result<WorkspaceEdit, Refusal> {
        match intent {
            Intent::Rename(Rename { item, .. }) if item.file().is_some() => self.drawn.edit(intent),
            _ => self.opened().edit(intent),
        }
    }
}
