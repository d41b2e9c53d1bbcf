//! What the page and the worker say to each other. Both ends are always of the same build.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toscope_core::{
    Field, FileStates, Form, Intent, NewValue, Output, Position, Rule, Scene, Selection, Severity,
    Summary, SymbolKind, Unread,
};

use crate::queries::AnyQuery;
use crate::sealed::Sealed;

/// Counts the changes of the files, of the active tab, and of the input overrides.
pub type Revision = u32;

/// A request, or its response, with the revision of the text that it is about.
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

/// `Inspect`, `Edit` and `Query` are about the text of the last `Analyze`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is only one at a time")]
pub enum Request {
    Analyze {
        update: ProjectUpdate,
        target: AnalysisTarget,
        overrides: InputOverrides,
        focus: InspectTarget,
    },
    Inspect(InspectTarget),
    Edit(EditTask),
    Query(AnyQuery),
    /// An encoded diagram, for the second worker.
    Layout(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Response {
    Analyzed(Box<Report>, Option<Box<Inspection>>),
    Inspected(Option<Box<Inspection>>),
    Edited(Result<WorkspaceEdit, Refusal>),
    /// The encoded result of a query; empty when nothing has been analysed.
    QueryResult(Vec<u8>),
    LaidOut(Result<Scene, String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextFile {
    pub name: String,
    pub text: String,
}

/// What has become of the project since the worker was last updated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProjectUpdate {
    /// The worker is to forget all that it had.
    pub is_whole: bool,
    /// The texts that are new or changed, each named by its path.
    pub texts: Vec<TextFile>,
    /// Sent when a file has come or gone.
    pub listing: Option<FileList>,
    /// Sent when they have changed.
    pub states: Option<FileStates>,
}

impl ProjectUpdate {
    /// A project of just these texts.
    pub fn whole(texts: Vec<TextFile>) -> Self {
        let paths = texts.iter().map(|file| file.name.clone()).collect();
        Self {
            is_whole: true,
            texts,
            listing: Some(FileList { texts: paths, ..FileList::default() }),
            states: None,
        }
    }
}

/// The paths of all files of the project.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileList {
    pub texts: Vec<String>,
    /// Those whose content stays with the page.
    pub carried: Vec<String>,
    /// They came from a packed archive.
    pub is_packed: bool,
}

/// What decides which file is analysed: the first of `entry_override` and `entry` that is or imports
/// `tab`, and otherwise `tab` itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnalysisTarget {
    /// `TOSCA.meta` wins over it. With neither, the worker picks a file.
    pub entry: Option<String>,
    pub entry_override: Option<String>,
    pub tab: Option<String>,
}

/// A change that the worker is to work out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditTask {
    Intent(Sealed<Intent>),
    /// Gives files new paths, each from the first of its pair to the second.
    Move(Vec<(String, String)>),
    ChooseEntry(String),
}

/// Values for inputs that are not written in the text. Every analysis is sent all of them, so a new
/// worker loses none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputOverrides {
    /// By name. One whose input has left the text is passed over, and counts again after an undo.
    pub values: Vec<(String, NewValue)>,
    pub file: Option<TextFile>,
}

impl InputOverrides {
    pub fn value(&self, input: &str) -> Option<&NewValue> {
        self.values.iter().find(|(name, _)| name == input).map(|(_, value)| value)
    }
}

/// What to inspect: that which holds `cursor`, or else `selection`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InspectTarget {
    /// With the path of its file.
    pub cursor: Option<(String, u32)>,
    pub selection: Option<Selection>,
}

/// A part of a text as the editor counts: in UTF-16 units, where a line end is one unit and a
/// byte order mark none. Where no path goes with it, it is in the file that was analysed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub from: u32,
    pub to: u32,
}

/// Of a built-in profile, or of a fetched import.
pub fn is_read_only(path: &str) -> bool {
    is_built_in(path) || is_url(path)
}

pub fn is_built_in(path: &str) -> bool {
    path.starts_with("built-in:")
}

pub fn is_url(path: &str) -> bool {
    path.contains("://")
}

/// A range in any file, built-in ones too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub path: String,
    pub range: Range,
    /// Of its start.
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextEdit {
    pub path: String,
    pub from: u32,
    pub to: u32,
    pub insert: String,
}

/// What the page shows of one revision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The path of the file that was analysed, which the diagram and the inspector show.
    pub entry: String,
    /// The project's own entry file; `None` while it has no YAML file.
    pub project_entry: Option<String>,
    /// The paths and URLs of the imports that were not found.
    pub missing: Vec<String>,
    pub packing: ArchiveLayout,
    /// The carried files that the page is to read, with its archive's CRCs. Until it has, `problems`
    /// may lack some.
    pub unread: Option<Vec<Unread>>,
    /// The text that a new YAML file starts with.
    pub starter: String,
    /// The title of the dialect; `None` for a text that is not TOSCA.
    pub dialect: Option<String>,
    /// False while the text has a syntax error.
    pub is_readable: bool,
    /// Only values can be edited, as in another tool's language.
    pub is_structure_fixed: bool,
    pub problems: Vec<Problem>,
    /// Of the rules that `problems` break. They are sent, to keep their text out of the page.
    pub explanations: Vec<Explanation>,
    /// Their problems are indices into `problems`.
    pub inputs: Sealed<Vec<Field>>,
    pub outputs: Sealed<Vec<(Output, Option<Range>)>>,
}

/// What must be added to the project's files to make a CSAR of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ArchiveLayout {
    /// The folder of the archive that the project's paths start from.
    pub folder: String,
    /// A `TOSCA.meta`, named by its path in the archive.
    pub meta: Option<TextFile>,
}

/// A diagnostic with its places as the editor counts them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
    /// `None` for a problem of an input override, or of an archive as a whole.
    pub path: Option<String>,
    pub range: Range,
    pub position: Position,
    /// For a problem of an input override, which has no place in the text: where that was given.
    pub override_origin: Option<String>,
    pub hints: Vec<Hint>,
    pub fixes: Vec<Fix>,
    /// For an import that leads to no file: the path or URL that the file would have.
    pub missing: Option<String>,
    pub subject: Option<Selection>,
}

impl Problem {
    pub fn location(&self) -> Option<Location> {
        Some(Location { path: self.path.clone()?, range: self.range, position: self.position })
    }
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
    /// The second place that it speaks of.
    pub place: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub label: String,
    pub changes: Vec<TextEdit>,
}

/// What is selected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub selection: Selection,
    pub range: Option<Range>,
    /// The nodes that depend on it.
    pub dependents: Vec<String>,
    /// For the app. Its problems are indices into the report's.
    pub form: Option<Sealed<Form>>,
    /// For the element.
    pub summary: Option<Sealed<Summary>>,
}

/// What would carry out a task, as one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkspaceEdit {
    /// They name their files as they are before `moves`.
    pub changes: Vec<TextEdit>,
    pub moves: Vec<(String, String)>,
    pub created: Option<TextFile>,
    /// The project's new entry file.
    pub entry: Option<String>,
    /// What the user must agree to first.
    pub caution: Option<String>,
    /// For what is kept under these names outside the text.
    pub renames: Vec<Renamed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Renamed {
    pub what: RenameTarget,
    pub from: String,
    pub to: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RenameTarget {
    /// Its names are paths.
    File,
    /// `file` is the path of the topology that has it, or for a type that uses it.
    Symbol { kind: SymbolKind, workflow: Option<String>, file: String },
}

impl Renamed {
    /// What is left under the new name from earlier takes the old one, so an undo loses nothing.
    pub fn apply(&self, name: &mut String) {
        if *name == self.from {
            name.clone_from(&self.to);
        } else if *name == self.to {
            name.clone_from(&self.from);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub message: String,
    pub hint: Option<String>,
}
