//! A workspace that has all the files which its templates need, for any thread to analyse them.
//!
//! Files are read and downloaded beforehand, in the order of the templates. So no result depends on
//! which thread comes first.

use std::collections::HashMap;

use toscope_base::diagnostic::Report;
use toscope_core::{Analysis, Supply, Workspace};

use super::supplier::Supplier;
use crate::parallel::map_in_order;

/// What the core has been told of the paths that it did not get a file for.
#[derive(Default)]
pub struct Answers(HashMap<String, Supply>);

pub struct Snapshot {
    workspace: Workspace,
    answers: Answers,
}

impl Answers {
    /// Gives a workspace what `entry` imports, and returns the paths that are missing. `observe` sees
    /// each request and its answer.
    pub fn load(
        &mut self,
        workspace: &mut Workspace,
        supplier: &mut Supplier,
        entry: &str,
        mut observe: impl FnMut(&Supplier, &str, &Supply),
    ) -> Vec<String> {
        let mut supply = |wanted: &str| {
            let answer = self.0.get(wanted).cloned().unwrap_or_else(|| supplier.supply(wanted));
            observe(supplier, wanted, &answer);
            if !is_file(&answer) {
                self.0.insert(wanted.into(), answer.clone());
            }
            answer
        };
        workspace.as_mut().import_graph(entry, &mut supply, &mut Report::default()).missing
    }
}

impl Snapshot {
    pub fn new(workspace: &Workspace, answers: Answers) -> Self {
        Self { workspace: copy(workspace), answers }
    }

    /// `own` is where a thread keeps its copy of the workspace.
    pub fn analyze(&self, own: &mut Option<Workspace>, entry: &str) -> Analysis {
        let answer = &mut |path: &str| self.answers.0.get(path).cloned().unwrap_or(Supply::Absent);
        own.get_or_insert_with(|| copy(&self.workspace)).analyze_with(entry, answer)
    }
}

pub fn is_file(answer: &Supply) -> bool {
    matches!(answer, Supply::Bytes(_) | Supply::Redirected { .. })
}

/// Parses those that are TOSCA on all cores. The copies of a workspace share what they parse.
pub fn parse_ahead(workspace: &Workspace, paths: &[String]) {
    let parse = |own: &mut Option<Workspace>, paths: &&[String]| {
        let own = own.get_or_insert_with(|| copy(workspace)).as_mut();
        paths.iter().for_each(|path| drop(own.survey(path)));
    };
    map_in_order(&Vec::from_iter(paths.chunks(16)), parse, |_, ()| {});
}

fn copy(workspace: &Workspace) -> Workspace {
    workspace.as_ref().clone().into()
}
