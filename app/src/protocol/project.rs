//! What an analysis is of: the files, the one to start from, and values for its inputs.

use serde::{Deserialize, Serialize};
use toscope_model::NewValue;
use toscope_model::workspace::FileStates;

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
    /// The icons that a report has asked for, and that are new or changed.
    pub images: Option<Vec<ImageFile>>,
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
            images: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImageFile {
    pub path: String,
    /// Empty if it is too large, or cannot be read.
    pub bytes: Vec<u8>,
}

/// The paths of all files of the project.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileList {
    pub texts: Vec<String>,
    /// Those whose content stays with the page.
    pub opaque: Vec<String>,
    /// They came from a packed archive.
    pub is_packed: bool,
}

/// What decides which file is drawn: the first of `entry_override` and `entry` that is or reads
/// `tab`, and otherwise `tab` itself. If `tab` is a substitute in it, that file is opened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnalysisTarget {
    /// `TOSCA.meta` wins over it. With neither, the worker picks a file.
    pub entry: Option<String>,
    pub entry_override: Option<String>,
    pub tab: Option<String>,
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
