//! The tables of the overview, as plain data. Nothing here reads an analysis.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_base::limits::OVERVIEW_ROWS;

use super::editing::Editing;

/// In characters. It leaves room for the address of an image.
const LONGEST_TEXT: usize = 300;

/// What a network function or service is made of, and what it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    /// A row for each instantiation level of each flavour. `None` when no flavour has a VDU.
    pub totals: Option<Table>,
    /// Each topology that has something to list, in the order of the analysis.
    pub flavours: Vec<FlavourTables>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FlavourTables {
    /// That of its topology: the flavour's id, or else the file's path in the package.
    pub name: String,
    /// The path of its file in the workspace.
    pub file: String,
    /// Those that have rows, in the order of [`TableKind`].
    pub tables: Vec<Table>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub kind: TableKind,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// Sentences that stand under it, such as what a total lacks. Names stand in backticks.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TableKind {
    Totals,
    /// The VNFs and PNFs of a network service.
    Functions,
    Vdus,
    /// The instances of each VDU at each instantiation level.
    Levels,
    ConnectionPoints,
    Links,
    Storage,
    Aspects,
    Images,
}

impl TableKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Totals => "Totals",
            Self::Functions => "Network functions",
            Self::Vdus => "VDUs",
            Self::Levels => "Instances at each level",
            Self::ConnectionPoints => "Connection points",
            Self::Links => "Virtual links",
            Self::Storage => "Storage",
            Self::Aspects => "Scaling aspects",
            Self::Images => "Images",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub heading: String,
    /// Whether it holds counts or sizes, which stand to the right.
    pub is_numeric: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// One for each column. The first names the row.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// All that has to be shown, on one line: `4 GB`, `at least 6`, or nothing. Never a secret.
    pub text: String,
    pub origin: Origin,
    /// The node or the policy that it names. Each path here has its file, even the entry file.
    pub link: Option<ItemPath>,
    /// `None` if it cannot be edited.
    pub editing: Option<Editing>,
    /// Indices into the analysis's diagnostics.
    pub problems: Vec<usize>,
}

/// Where the text of a cell comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// It stands in the template, or follows from what does.
    #[default]
    Template,
    /// The template gives none, and its type does.
    Default,
    /// The input of this name gives it, by its default.
    Input(String),
    /// The same, but the input has been given a value, so that its default does not count.
    GivenInput(String),
    /// Another function gives it.
    Function,
    /// It is a total that lacks a value. The table's notes say which.
    Incomplete,
}

impl Table {
    /// A heading that starts with `#` is that of a numeric column. Columns with nothing to show and
    /// nothing to edit are left out, and so is a table without rows.
    pub(super) fn new<'h>(
        kind: TableKind,
        headings: impl IntoIterator<Item = &'h str>,
        mut rows: impl Iterator<Item = Row>,
    ) -> Option<Self> {
        let mut listed: Vec<_> = rows.by_ref().take(OVERVIEW_ROWS).collect();
        let cut = rows.next().map(|_| format!("Only the first {OVERVIEW_ROWS} rows are listed."));
        let mut columns = Vec::new();
        for heading in headings {
            let at = columns.len();
            if listed.iter().all(|row| row.cells[at].is_blank()) {
                listed.iter_mut().for_each(|row| _ = row.cells.remove(at));
                continue;
            }
            let numeric = heading.strip_prefix('#');
            let heading = numeric.unwrap_or(heading).into();
            columns.push(Column { heading, is_numeric: numeric.is_some() });
        }
        (!columns.is_empty()).then(|| Self {
            kind,
            columns,
            rows: listed,
            notes: Vec::from_iter(cut),
        })
    }
}

impl Cell {
    pub(super) fn plain(text: &str) -> Self {
        Self { text: excerpt(text, LONGEST_TEXT).into(), ..Self::default() }
    }

    fn is_blank(&self) -> bool {
        self.text.is_empty() && self.editing.is_none() && self.problems.is_empty()
    }
}
