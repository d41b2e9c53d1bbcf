//! What a host says to have a project upgraded, and what it gets back.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use toscope_base::source::{Position, Span};
use toscope_check::Analysis;
use toscope_model::workspace::Workspace;
use toscope_syntax::dialect::{self, Dialect};

use crate::bulk_fix::FixedFile;

/// The version of TOSCA to upgrade to. It is spelled `1.3` or `2.0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UpgradeTarget {
    #[serde(rename = "1.3")]
    V1_3,
    #[serde(rename = "2.0")]
    V2_0,
}

impl UpgradeTarget {
    /// Whether a file of this dialect can be upgraded to it, and is not there yet.
    pub fn is_later_than(self, dialect: &Dialect) -> bool {
        let own = self.dialect();
        dialect.is_upgradable() && !dialect.is_later_than(own) && !dialect.declares(own)
    }

    pub(super) fn dialect(self) -> &'static Dialect {
        match self {
            Self::V1_3 => &dialect::V1_3,
            Self::V2_0 => &dialect::V2_0,
        }
    }
}

impl fmt::Display for UpgradeTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.dialect().title.trim_start_matches("TOSCA "))
    }
}

impl FromStr for UpgradeTarget {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = [Self::V1_3, Self::V2_0].into_iter().find(|it| it.to_string() == text);
        named.ok_or_else(|| "the versions to upgrade to are `1.3` and `2.0`".into())
    }
}

/// Loads the files of an upgrade, and says which of them may change.
pub trait UpgradeHost {
    fn analyze(&mut self, workspace: &mut Workspace, entry: &str) -> Analysis {
        toscope_check::analyze(workspace, entry)
    }

    /// A library's files are never changed, whatever this says.
    fn may_change(&self, path: &str) -> bool;
}

/// Tells how the meaning of a template differs, before and after. That is made above this crate.
pub type Comparison<'a> = &'a dyn Fn(Analysis, Analysis) -> Vec<Difference>;

pub struct Difference {
    pub message: String,
    /// In the text as it was, and in the upgraded one.
    pub old: Option<Span>,
    pub new: Option<Span>,
}

/// The patches that upgrade a project, and all that they leave undone.
#[derive(Default)]
pub struct Upgrade {
    /// In the order of their paths, as is all below.
    pub files: Vec<FixedFile>,
    /// The project's files that have the target's version already.
    pub up_to_date: Vec<String>,
    /// The files that others wrote or that may not change, which keep their version.
    pub libraries: Vec<String>,
    pub refused: Vec<RefusedFile>,
    pub manual_steps: Vec<ManualStep>,
}

impl Upgrade {
    /// Whether nothing is left to do by hand.
    pub fn is_complete(&self) -> bool {
        self.refused.is_empty() && self.manual_steps.is_empty()
    }
}

/// A file of the project that stays as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RefusedFile {
    pub path: String,
    pub reason: String,
}

/// Something that the upgrade leaves to the author.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ManualStep {
    pub path: String,
    /// In the text as it was.
    pub span: Span,
    /// Where it starts in the text as it was.
    pub before: Position,
    /// Where it starts in the upgraded text.
    pub after: Position,
    pub problem: String,
    pub advice: String,
}
