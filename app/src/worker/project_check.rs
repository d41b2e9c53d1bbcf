//! Checks all that `toscope validate` would in the project's folder, a few roots at a time.

use std::collections::HashMap;

use toscope_base::diagnostic::{Rule, Severity};
use toscope_check::repository::{Identity, Problems};
use toscope_model::archive::digests::DigestRequest;

use super::analyzed::{Analyzed, explanation};
use super::project::Project;
use crate::protocol::{CheckProgress, CheckedRoot, Problem, ProblemCounts, ProjectUpdate, Report};

/// A check takes at most so many steps, since each sends the list of all roots.
const STEPS: usize = 32;

#[derive(Default)]
pub struct ProjectCheck {
    project: Project,
    roots: Vec<CheckedRoot>,
    done: usize,
    problems: Problems<Problem>,
    digest_requests: Vec<DigestRequest>,
}

impl ProjectCheck {
    /// Checks the next few roots. An `update` starts it over.
    pub fn step(&mut self, update: Option<ProjectUpdate>) -> CheckProgress {
        if let Some(update) = update {
            self.update(update);
        }
        let end = self.roots.len().min(self.done + self.roots.len().div_ceil(STEPS));
        (self.done..end).for_each(|index| self.check(index));
        self.done = end;
        let findings = self.is_done().then(|| self.take_findings());
        CheckProgress { roots: self.roots.clone(), done: self.done, findings }
    }

    pub fn is_done(&self) -> bool {
        self.done == self.roots.len()
    }

    /// Forgets the problems that have been found so far.
    pub fn start_over(&mut self) {
        (self.done, self.problems, self.digest_requests) = Default::default();
    }

    fn update(&mut self, update: ProjectUpdate) {
        if update.is_whole {
            *self = Self::default();
        }
        self.start_over();
        self.project.update(update);
        self.project.search();
        let counts: HashMap<_, _> = self.roots.drain(..).map(|it| (it.path, it.counts)).collect();
        for root in &self.project.roots {
            let counts = counts.get(&root.path).copied().flatten();
            self.roots.push(CheckedRoot { counts, ..root.clone() });
        }
    }

    fn check(&mut self, index: usize) {
        let root = &mut self.roots[index];
        let analyzed =
            Analyzed::new(toscope_check::analyze(&mut self.project.workspace, &root.path));
        let analysis = analyzed.analysis();
        let count =
            |severity| analysis.diagnostics().iter().filter(|it| it.severity == severity).count();
        root.counts = Some(ProblemCounts {
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
        });
        self.digest_requests.extend_from_slice(analysis.digest_requests());
        for diagnostic in analysis.diagnostics() {
            let file = analysis.file(diagnostic.span.file).unwrap_or(analysis.entry());
            // Only what is in the template in front can be selected.
            let problem = Problem { subject: None, ..analyzed.problem(diagnostic) };
            self.problems.insert(Identity::new(file.path().into(), diagnostic), problem);
        }
    }

    fn take_findings(&mut self) -> Report {
        let problems = std::mem::take(&mut self.problems).into_vec();
        let is_broken = |rule: &&Rule| problems.iter().any(|it| it.rule == **rule);
        let explanations = Rule::ALL.iter().filter(is_broken).copied().map(explanation).collect();
        let digest_requests =
            Some(std::mem::take(&mut self.digest_requests)).filter(|it| !it.is_empty());
        Report { problems, explanations, digest_requests, ..Report::default() }
    }
}
