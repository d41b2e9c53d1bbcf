//! What an engine is asked, and what it answers.

use serde::{Deserialize, Serialize};

/// The same question always gets the same answer, steps included.
pub type Engine = fn(&Question) -> Answer;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Question<'a> {
    pub language: Language,
    /// The pattern or the schema.
    pub source: &'a str,
    /// Without one, the source is only compiled. Only that answer counts the steps of compiling.
    #[serde(borrow)]
    pub subject: Option<Subject<'a>>,
    /// The most that the answer may take. A step is about 50 ns.
    pub steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    /// Unless it is for the whole text, it may match any part.
    Pattern {
        is_whole: bool,
    },
    JsonSchema,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Subject<'a> {
    Text(&'a str),
    /// Text that has to be JSON.
    Json(&'a str),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub verdict: Result<Verdict, Trouble>,
    /// How many it took.
    pub steps: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Fits,
    Mismatch,
    /// The keys and indices that lead to the part at fault, and a sentence that quotes no value.
    Fault {
        path: Vec<String>,
        cause: String,
    },
}

/// Why there is no verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trouble {
    /// The source is wrong, for this cause.
    Malformed(String),
    /// The source may be right, but the engine cannot use it, for this cause.
    Unsupported(String),
    TooCostly,
    /// The host does not have the engine.
    NotLoaded,
}

/// Counts the steps of one answer. Work is paid for before it is done.
pub(crate) struct Meter {
    spent: u64,
    limit: u64,
}

impl Meter {
    pub fn new(limit: u64) -> Self {
        Self { spent: 0, limit }
    }

    pub fn run(limit: u64, work: impl FnOnce(&mut Meter) -> Result<Verdict, Trouble>) -> Answer {
        let mut meter = Self::new(limit);
        Answer { verdict: work(&mut meter), steps: meter.spent }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), Trouble> {
        let total = self.spent.checked_add(steps).filter(|total| *total <= self.limit);
        self.spent = total.ok_or(Trouble::TooCostly)?;
        Ok(())
    }
}
