//! What the text editor asks. `app/web/editor/assist/assistant.ts` has the same results.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_ide::{CompletionItem, HoverRow};

use crate::protocol::location::{Location, Range};

/// A position of the editor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextPosition {
    pub path: String,
    pub offset: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Complete {
    pub at: TextPosition,
    /// The paths that an import could name.
    pub files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct CompletionList {
    pub range: Range,
    pub items: Vec<CompletionItem>,
    pub open: bool,
    pub synonyms: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hover(pub TextPosition);

#[derive(Serialize, Deserialize)]
pub struct HoverCard {
    pub range: Range,
    pub title: String,
    pub what: String,
    pub description: Option<String>,
    pub rows: Vec<HoverRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoToDefinition(pub TextPosition);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindReferences(pub TextPosition);

#[derive(Serialize, Deserialize)]
pub struct References {
    pub listed: Vec<ReferenceLine>,
    /// How many there are, the definition among them.
    pub count: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReferenceLine {
    pub place: Location,
    pub is_definition: bool,
    /// Its line: before the name, the name, and after it.
    pub line: [String; 3],
}

/// Asks for what a rename at this place would be of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrepareRename(pub TextPosition);

#[derive(Serialize, Deserialize)]
pub struct RenameCandidate {
    pub range: Range,
    pub item: ItemPath,
    pub name: String,
    /// Such as "node template".
    pub what: String,
}
