//! What the page and the worker say to each other. Both ends are always of the same build.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toscope_core::{
    Deployment, Diagnostic, Field, Form, Intent, NewValue, Output, Position, Rule, Scene,
    Selection, Severity,
};

use crate::queries::Question;

/// Counts the changes of the text, and of the values tried for its inputs.
pub type Revision = u32;

/// A request, or its answer, with the revision of the text that it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope<T> {
    pub revision: Revision,
    pub body: T,
}

impl<T: Serialize> Envelope<T> {
    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }
}

impl<T: DeserializeOwned> Envelope<T> {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        decode(bytes)
    }
}

pub fn encode(data: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(data).expect("plain data can be encoded")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// `Inspect`, `Edit` and `Ask` are about the text of the last `Analyze`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Analyze {
        file: File,
        trial: Trial,
        focus: Focus,
    },
    Inspect(Focus),
    Edit(Intent),
    Ask(Question),
    /// An encoded diagram, for the second worker.
    Layout(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Analyzed(Box<Report>, Option<Box<Inspection>>),
    Inspected(Option<Box<Inspection>>),
    Edited(Result<Proposal, Refusal>),
    /// The encoded reply to a question; empty when nothing has been analysed.
    Told(Vec<u8>),
    LaidOut(Result<Scene, String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// The values that are tried for a template's inputs. Every analysis is sent all of them, so a new
/// worker loses none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// By name. One whose input has left the text is passed over, and counts again after an undo.
    pub values: Vec<(String, NewValue)>,
    pub file: Option<File>,
}

impl Trial {
    pub fn value(&self, input: &str) -> Option<&NewValue> {
        self.values.iter().find(|(name, _)| name == input).map(|(_, value)| value)
    }
}

/// What to inspect: that which holds `cursor`, or else `selection`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub cursor: Option<u32>,
    pub selection: Option<Selection>,
}

/// A part of the text as the editor counts: in UTF-16 units, where a line end is one unit and a
/// byte order mark none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub from: u32,
    pub to: u32,
    pub insert: String,
}

/// What the page shows of one revision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The title of the dialect; `None` for a text that is not TOSCA.
    pub dialect: Option<String>,
    /// False while the text has a syntax error.
    pub is_readable: bool,
    pub problems: Vec<Problem>,
    /// The same problems as the core gave them, from which a scene works out its badges.
    pub diagnostics: Vec<Diagnostic>,
    /// Of the rules that `problems` break. They are sent, to keep their text out of the page.
    pub explanations: Vec<Explanation>,
    /// Their problems are indices into `problems`.
    pub inputs: Vec<Field>,
    pub outputs: Vec<(Output, Option<Range>)>,
    pub order: Vec<Deployment>,
}

/// A diagnostic with its places as the editor counts them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
    pub range: Range,
    pub position: Position,
    /// For a problem of a tried value, which has no place in the text: where that was given.
    pub in_trial: Option<String>,
    pub hints: Vec<Hint>,
    pub fixes: Vec<Fix>,
    pub subject: Option<Selection>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub rule: Rule,
    pub title: String,
    pub text: String,
    pub section: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub message: String,
    /// The second place that it speaks of, when that is in the text being edited.
    pub place: Option<(Range, Position)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub label: String,
    pub changes: Vec<Change>,
}

/// The selected node or relationship. The form's problems are indices into the report's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub form: Form,
    pub range: Option<Range>,
}

/// The changes that would carry out an intent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub changes: Vec<Change>,
    /// What the user must agree to first.
    pub caution: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub message: String,
    pub hint: Option<String>,
}
