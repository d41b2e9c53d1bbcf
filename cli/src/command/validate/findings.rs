//! What one run has found, over all its templates.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use toscope_check::repository::{Identity, Problems};

use super::given_inputs::GivenInputs;
use crate::load::Template;
use crate::outcome::Failure;
use crate::report::{Problem, tell_failure};

#[derive(Default)]
pub struct Findings {
    problems: Problems<Problem>,
    inputs: GivenInputs,
    empty_folders: Vec<Problem>,
    /// Where the files lie that have been checked. A package counts as one.
    files: HashSet<PathBuf>,
    templates: usize,
    failures: usize,
}

impl Findings {
    /// Says that the run is not about one template alone.
    pub fn expect_many(&mut self) {
        self.inputs.has_many_takers = true;
    }

    pub fn add(&mut self, template: &Template) {
        self.templates += 1;
        self.files.insert(template.location(template.analysis.entry()));
        self.inputs.note_declared(template);
        // Each template that imports a file has its problems, whose places are worked out once.
        let (analysis, mut locations) = (&template.analysis, HashMap::new());
        let mut identities = Vec::new();
        let problems = Problem::all(template, |diagnostic| {
            let location = locations.entry(diagnostic.span.file).or_insert_with_key(|&file| {
                let file = analysis.file(file).unwrap_or(analysis.entry());
                template.location(file).display().to_string()
            });
            let identity = Identity::new(location.clone(), diagnostic);
            let is_new = !self.problems.has(&identity);
            identities.push(is_new.then_some(identity));
            is_new
        });
        let new = analysis.diagnostics().iter().zip(identities);
        let new = new.filter_map(|(diagnostic, identity)| Some((diagnostic, identity?)));
        for ((diagnostic, identity), problem) in new.zip(problems) {
            if let Some(problem) = self.inputs.sift(template, diagnostic, problem) {
                self.problems.insert(identity, problem);
            }
        }
    }

    /// For files that are checked along with a template.
    pub fn count(&mut self, files: Vec<PathBuf>) {
        self.files.extend(files);
    }

    /// A pass would hide a wrong path, or a pattern that leaves out too much.
    pub fn add_empty_folder(&mut self, path: &Path) {
        self.empty_folders.push(Problem::of_empty_folder(path));
    }

    /// One path that cannot be read is not to hide the problems of the others.
    pub fn fail(&mut self, failure: &Failure) {
        tell_failure(failure);
        self.failures += 1;
    }

    /// How many templates have been checked, or could not be read.
    pub fn attempts(&self) -> usize {
        self.templates + self.failures
    }

    pub fn files(&self) -> usize {
        self.files.len()
    }

    pub fn is_complete(&self) -> bool {
        self.failures == 0
    }

    pub fn into_problems(self) -> Vec<Problem> {
        let mut problems = self.problems.into_vec();
        problems.extend(self.inputs.into_unknown(self.templates).chain(self.empty_folders));
        problems
    }
}
