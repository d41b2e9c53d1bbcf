//! The results of the queries about a text, as plain data.

use serde::{Deserialize, Serialize};
use toscope_base::source::{FileId, Span};
use toscope_base::{ItemKind, ItemPath};

/// All that may stand at a place. The editor narrows it down by what is typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completions {
    /// The word that the cursor is in, which an item replaces.
    pub span: Span,
    /// The likeliest first.
    pub items: Vec<CompletionItem>,
    /// Any other word would do here too, so no item should be taken unasked.
    pub open: bool,
    /// Words that are right without being listed, such as the short names of types.
    pub synonyms: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompletionItem {
    pub label: String,
    pub kind: CompletionItemKind,
    /// A few words to stand beside the label.
    pub detail: Option<String>,
    pub description: Option<String>,
    /// It has to be given, and has not been.
    pub required: bool,
    /// What is inserted before the cursor. Lines end in LF, and have all their indentation.
    pub before: String,
    /// What is inserted after the cursor.
    pub after: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CompletionItemKind {
    Keyname,
    Type,
    Property,
    Capability,
    Requirement,
    /// Or an interface.
    Operation,
    /// A node template, or another part of a topology.
    Template,
    Function,
    Value,
    File,
}

/// What a word of the text stands for. Names in its texts stand in backticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hover {
    pub span: Span,
    pub title: String,
    /// Such as "node template", or "property of `tosca.nodes.DBMS`".
    pub what: String,
    pub description: Option<String>,
    pub rows: Vec<HoverRow>,
}

/// One row of a hover, such as "Default" and "`8080`".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HoverRow {
    pub label: String,
    pub text: String,
}

/// One place where something is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reference {
    pub span: Span,
    pub is_definition: bool,
}

/// A name in the text that can be changed by [`Rename`](toscope_edit::Rename).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RenameRange {
    pub span: Span,
    pub item: ItemPath,
}

/// Something that a file defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub kind: ItemKind,
    /// Its type, the parent of a type, or the target of a step.
    pub detail: Option<String>,
    pub name_span: Span,
    /// From its name to the end of its definition.
    pub span: Span,
    pub children: Vec<Symbol>,
}

/// A call, and what it comes to as one short line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallValue {
    pub span: Span,
    pub value: String,
}

/// The name in an import, and the file that it has led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImportLink {
    pub span: Span,
    pub target: FileId,
}
