//! What a document says, in no format yet.

use toscope_diagram::{Badges, Diagram, Scene};

use super::text::Text;

pub(super) struct Content {
    /// On one line, and safe to show.
    pub title: String,
    /// What stands between the title and the table of contents.
    pub front: Vec<Block>,
    pub sections: Vec<Section>,
}

pub(super) struct Section {
    /// Unique in the document, and made of ASCII letters, digits and hyphens.
    pub anchor: String,
    pub title: Text,
    pub blocks: Vec<Block>,
    pub sections: Vec<Section>,
}

pub(super) enum Block {
    Paragraph(Text),
    /// A remark of the document about itself, such as what it leaves out.
    Note(Text),
    /// Each a label and what it has.
    Facts(Vec<(Text, Text)>),
    Table(Table),
    Picture(Box<Picture>),
}

pub(super) struct Table {
    pub columns: Vec<Column>,
    pub items: Vec<Rows>,
}

pub(super) struct Column {
    pub heading: Text,
    pub is_numeric: bool,
}

/// The rows about one item, each with a cell for every column. Only the first names the item.
pub(super) type Rows = Vec<Vec<Text>>;

pub(super) struct Picture {
    pub caption: Text,
    pub diagram: Diagram,
    pub scene: Scene,
    pub badges: Badges,
}

impl Block {
    /// Of those that have something; `None` if none has.
    pub fn facts(all: impl IntoIterator<Item = (Text, Text)>) -> Option<Self> {
        let facts: Vec<_> = all.into_iter().filter(|(_, text)| !text.is_empty()).collect();
        (!facts.is_empty()).then_some(Self::Facts(facts))
    }
}

impl Table {
    /// Without the columns that are empty in every row.
    pub fn new(mut columns: Vec<Column>, mut items: Vec<Rows>) -> Self {
        for column in (1..columns.len()).rev() {
            if items.iter().flatten().all(|row| row[column].is_empty()) {
                columns.remove(column);
                items.iter_mut().flatten().for_each(|row| _ = row.remove(column));
            }
        }
        Self { columns, items }
    }
}
