//! How much a rule counts.

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Rule, Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Off,
    On(Severity),
}

impl Level {
    pub(super) const NAMES: [(&str, Self); 4] = [
        ("off", Self::Off),
        ("info", Self::On(Severity::Info)),
        ("warning", Self::On(Severity::Warning)),
        ("error", Self::On(Severity::Error)),
    ];
}

/// The rules whose level is set.
#[derive(Clone, Default)]
pub struct Levels(FxHashMap<Rule, Level>);

impl Levels {
    pub fn of(&self, rule: Rule) -> Option<Level> {
        self.0.get(&rule).copied()
    }

    pub(super) fn set(&mut self, rule: Rule, level: Level) {
        self.0.insert(rule, level);
    }

    pub(super) fn overlay(&mut self, later: &Self) {
        self.0.extend(&later.0);
    }
}

/// False for the rules which tell that toscope has not done what it was asked to.
pub fn is_adjustable(rule: Rule) -> bool {
    !matches!(rule, Rule::LimitExceeded | Rule::InvalidConfig)
}
