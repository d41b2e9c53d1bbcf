//! What is wrong, where, and how to fix it.

mod display;
mod quote;
mod report;
mod rule;
mod suggest;

use serde::{Deserialize, Serialize};

pub use display::{HIDDEN, credentials_in, displayed, is_bidi_control, without_credentials};
pub use quote::{describe_cycle, excerpt, list_names};
pub use report::{Findings, Report, UnresolvedName};
pub use rule::Rule;
pub use suggest::closest;

use crate::ItemPath;
use crate::source::{Patch, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The file breaks the standard of its own dialect, or something that it uses cannot be checked.
    Error,
    /// Legal but probably wrong, deprecated, or a convention of real tools with one clear meaning.
    Warning,
    /// Left to the orchestrator, or not checked.
    Info,
}

/// One problem. Names in its texts stand in backticks, and URLs are without their credentials.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    pub hints: Vec<Hint>,
    pub fixes: Vec<Fix>,
    /// The node template, relationship, group, policy, step or type that it is about. The path
    /// names its file if that is not the entry file.
    pub subject: Option<ItemPath>,
    /// The property that it is about, if that is of a node template, a capability or a relationship.
    pub property: Option<ItemPath>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    pub message: String,
    /// A second place, in any file, that the hint speaks of.
    pub span: Option<Span>,
}

/// Patches that fix a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fix {
    pub label: String,
    pub patches: Vec<Patch>,
    /// It is no guess, and keeps the meaning and every comment, so it may be applied unseen.
    #[serde(default)]
    pub is_safe: bool,
}

impl Diagnostic {
    pub fn new(rule: Rule, severity: Severity, span: Span, message: String) -> Self {
        let (message, hints, fixes) = (displayed(&message).into(), Vec::new(), Vec::new());
        Self { rule, severity, message, span, hints, fixes, subject: None, property: None }
    }

    pub fn error(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        Self::new(rule, Severity::Error, span, message.into())
    }

    pub fn warning(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        Self::new(rule, Severity::Warning, span, message.into())
    }

    pub fn info(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        Self::new(rule, Severity::Info, span, message.into())
    }

    pub fn with_message(self, message: String) -> Self {
        Self { message, ..self }
    }

    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Lowers the severity to `severity` if it is higher.
    pub fn at_most(mut self, severity: Severity) -> Self {
        self.severity = self.severity.max(severity);
        self
    }

    pub fn hint(mut self, message: impl Into<String>) -> Self {
        self.hints.push(Hint { message: displayed(&message.into()).into(), span: None });
        self
    }

    pub fn hint_at(mut self, span: Span, message: impl Into<String>) -> Self {
        self.hints.push(Hint { message: displayed(&message.into()).into(), span: Some(span) });
        self
    }

    pub fn fix(self, label: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.fix_with(label, vec![Patch { span, text: text.into() }])
    }

    pub fn maybe_fix(self, label: impl Into<String>, patches: Option<Vec<Patch>>) -> Self {
        match patches {
            Some(patches) => self.fix_with(label, patches),
            None => self,
        }
    }

    pub fn fix_with(mut self, label: impl Into<String>, patches: Vec<Patch>) -> Self {
        self.fixes.push(Fix::new(displayed(&label.into()).into(), patches));
        self
    }

    /// Adds a fix that only respells what is read already.
    pub fn safe_fix(self, label: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.fix(label, span, text).safe_if(true)
    }

    /// Says whether the fix that was added last is [safe](Fix::is_safe).
    pub fn safe_if(mut self, is_safe: bool) -> Self {
        if let Some(fix) = self.fixes.last_mut() {
            fix.is_safe = is_safe;
        }
        self
    }
}

impl Hint {
    pub fn new(message: String, span: Option<Span>) -> Self {
        Self { message, span }
    }
}

impl Fix {
    pub fn new(label: String, patches: Vec<Patch>) -> Self {
        Self { label, patches, is_safe: false }
    }
}

/// A check seldom knows the subject, so the path lacks it until [`complete_property`].
pub fn set_property(problem: &mut Diagnostic, capability: Option<&str>, name: &str) {
    problem.property = Some(property_path(capability, name));
}

/// The path that [`set_property`] gives.
pub fn property_path(capability: Option<&str>, name: &str) -> ItemPath {
    let owner = match capability {
        Some(capability) => ItemPath::entry_file().capability(capability),
        None => ItemPath::entry_file(),
    };
    owner.property(name)
}

/// Puts the path of the subject before that of the property, once the subject is known.
pub fn complete_property(problem: &mut Diagnostic) {
    let both = problem.subject.as_ref().zip(problem.property.take());
    problem.property = both.map(|(subject, property)| subject.join(property.segments()));
}
