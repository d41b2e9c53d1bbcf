//! What a host says to have problems fixed in bulk, and what it gets back.

use std::sync::Arc;

use toscope_base::diagnostic::Rule;
use toscope_base::source::{Patch, SourceFile};
use toscope_check::Analysis;
use toscope_model::encoding::Encoding;
use toscope_model::workspace::Workspace;

/// Which problems to fix.
#[derive(Clone, Copy, Debug, Default)]
pub struct FixScope {
    /// Only those of this rule.
    pub rule: Option<Rule>,
    pub with_unsafe: bool,
}

pub trait FixHost {
    fn analyze(&mut self, workspace: &mut Workspace, entry: &str) -> Analysis {
        toscope_check::analyze(workspace, entry)
    }

    /// A library's files are never changed, whatever this says.
    fn may_change(&self, path: &str) -> bool;

    /// What `toscope graph` prints, which is made above this crate. No safe fix may change it.
    fn graph(&self, analysis: Analysis) -> String;
}

#[derive(Default)]
pub struct Fixed {
    /// In the order of their paths.
    pub files: Vec<FixedFile>,
    /// The label of each unsafe fix that was applied.
    pub guesses: Vec<String>,
    /// How many fixes were left out, since they bring an error or change the meaning.
    pub rejected: usize,
    /// A limit of work was met, so another run may fix more.
    pub is_unfinished: bool,
}

pub struct FixedFile {
    /// As it was.
    pub source: Arc<SourceFile>,
    pub encoding: Encoding,
    /// For `source`: those of all rounds, in order and apart from each other.
    pub patches: Vec<Patch>,
    /// How many fixes they are made of.
    pub fixes: usize,
}
