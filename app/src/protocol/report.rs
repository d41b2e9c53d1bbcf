//! The result of an analysis: its problems, and what else the page shows of it.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_base::diagnostic::{Rule, Severity};
use toscope_base::source::Position;
use toscope_core::UpgradeTarget;
use toscope_ide::{Field, Output};
use toscope_model::archive::digests::DigestRequest;

use super::edit::TextEdit;
use super::location::{Location, Range};
use super::project::TextFile;

/// What the page shows of one revision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The path of the file that the diagram and the problems are of.
    pub drawn: String,
    /// The path of the file that is opened: selections, forms and intents are in its terms. It is
    /// `drawn`, or one of `substitutes`.
    pub entry: String,
    pub substitutes: Vec<SubstituteFile>,
    /// The project's own entry file; `None` while it has no YAML file.
    pub project_entry: Option<String>,
    /// The project is several YAML files, and no archive.
    pub is_folder: bool,
    /// It has a template or a package that this analysis has not read.
    pub has_other_templates: bool,
    /// The paths and URLs of the imports that were not found.
    pub missing: Vec<String>,
    pub packing: ArchiveLayout,
    /// The carried files that the page is to read, with its archive's CRCs. Until it has, `problems`
    /// may lack some.
    pub digest_requests: Option<Vec<DigestRequest>>,
    /// The files of the project that are icons of nodes or types. The page is to send their bytes.
    pub icon_files: Vec<String>,
    /// The text that a new YAML file starts with.
    pub starter: String,
    /// The title of the dialect; `None` for a text that is not TOSCA.
    pub dialect: Option<String>,
    /// The titles of the built-in profiles that stand in for imports, with their releases.
    pub profiles: Vec<String>,
    /// The later versions that the drawn file can move to.
    pub upgrade_targets: Vec<UpgradeTarget>,
    /// False while the text has a syntax error.
    pub is_readable: bool,
    /// Only values can be edited, as in another tool's language.
    pub is_structure_fixed: bool,
    /// Some topology has VDUs, connection points or the like.
    pub has_overview: bool,
    pub problems: Vec<Problem>,
    /// Of the rules that `problems` break. They are sent, to keep their text out of the page.
    pub explanations: Vec<Explanation>,
    /// While a substitute is opened: where in `problems` each one of its own analysis is.
    pub opened_problems: Option<Vec<Option<usize>>>,
    /// How many inputs of the drawn file have a value that is not in its text.
    pub overridden_inputs: usize,
    /// Those of the opened file.
    pub inputs: Vec<Field>,
    pub outputs: Vec<(Output, Option<Range>)>,
}

impl Report {
    /// Where in `problems` the one is that a form or an input has this index for.
    pub fn problem_index(&self, in_form: usize) -> Option<usize> {
        self.opened_problems.as_ref().map_or(Some(in_form), |places| *places.get(in_form)?)
    }

    pub fn substitute(&self, path: &str) -> Option<&SubstituteFile> {
        self.substitutes.iter().find(|it| it.path == path)
    }

    /// Whether an error says that something could not be checked, so that more may be wrong.
    pub fn is_partly_checked(&self) -> bool {
        let mut errors = self.problems.iter().filter(|it| it.severity == Severity::Error);
        errors.any(|it| matches!(it.rule, Rule::ImportNotLoaded | Rule::LimitExceeded))
    }
}

/// A file whose topology can be drawn inside a node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubstituteFile {
    pub path: String,
    /// Its flavour's id, or else its path in the package.
    pub name: String,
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
    /// For an import that is not loaded: the URL, or the name and version, that it asks for.
    pub unloaded: Option<String>,
    /// In the terms of the drawn file.
    pub subject: Option<ItemPath>,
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
    /// It is no guess, and keeps the meaning and every comment.
    pub is_safe: bool,
    /// It is the one that "Fix all of this kind" would try.
    pub is_bulk: bool,
}
