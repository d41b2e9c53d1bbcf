//! What all parts of one document share: its anchors, and the room that is left in it.

use std::cell::{Cell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::limits::{DOCUMENT_BYTES, DOCUMENT_ROWS, DOCUMENT_TOPOLOGIES, DOCUMENT_TYPES};
use toscope_base::sort::LeanSort;
use toscope_base::source::Span;
use toscope_check::Analysis;

use super::file_names::FileNames;
use crate::document::content::{Block, Column, Rows, Section, Table};
use crate::document::text::Text;
use crate::model::{Topology, Type, TypeName};

/// About what the markup of a cell takes.
const CELL_BYTES: usize = 30;

pub(super) struct Context<'a> {
    pub analysis: &'a Analysis,
    pub files: FileNames<'a>,
    /// Those that have anything, whether or not all of them get a section.
    pub topologies: Vec<Topology<'a>>,
    /// The user's own, in the same way.
    pub types: Vec<Type<'a>>,
    /// By file.
    topology_anchors: FxHashMap<&'a str, String>,
    type_anchors: FxHashMap<Span, String>,
    /// How often each has been asked for.
    anchors: RefCell<FxHashMap<String, usize>>,
    /// The ids of the icons that a picture has defined, for all others to use.
    pub images: RefCell<FxHashSet<String>>,
    room: Cell<usize>,
}

impl<'a> Context<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let mut this = Self {
            analysis,
            files: FileNames::of(analysis),
            topologies: analysis
                .topologies()
                .map(|it| Topology::new(analysis, it))
                .filter(|it| !it.is_empty())
                .collect(),
            types: own_types(analysis),
            topology_anchors: FxHashMap::default(),
            type_anchors: FxHashMap::default(),
            anchors: RefCell::new(FxHashMap::from_iter([("contents".into(), 1)])),
            images: RefCell::default(),
            room: Cell::new(DOCUMENT_BYTES),
        };
        for topology in this.topologies.iter().take(DOCUMENT_TOPOLOGIES) {
            let anchor = this.anchor(&format!("topology {}", this.name_of(*topology)));
            this.topology_anchors.insert(topology.file(), anchor);
        }
        for ty in this.types.iter().take(DOCUMENT_TYPES) {
            let anchor = this.anchor(&format!("type {}", ty.name()));
            this.type_anchors.extend(ty.span().map(|span| (span, anchor)));
        }
        this
    }

    /// The flavour's id, or else the file.
    pub fn name_of(&self, topology: Topology<'a>) -> &'a str {
        topology.flavour_id().unwrap_or_else(|| self.files.name(topology.file()))
    }

    /// `None` for one that gets no section.
    pub fn topology_anchor(&self, topology: Topology) -> Option<&str> {
        self.topology_anchors.get(topology.file()).map(String::as_str)
    }

    /// `None` for one that gets no section.
    pub fn type_anchor(&self, ty: Type) -> Option<&str> {
        self.type_anchors.get(&ty.span()?).map(String::as_str)
    }

    pub fn topology_link(&self, topology: Topology<'a>) -> Text {
        link(self.name_of(topology), self.topology_anchor(topology))
    }

    /// It leads to the type's section, if that has one.
    pub fn type_link(&self, name: Option<TypeName<'a>>) -> Text {
        let Some(TypeName { name, ty }) = name else { return Text::default() };
        link(name, ty.and_then(|ty| self.type_anchor(ty)))
    }

    /// `None` without blocks. Its anchor starts with that of the section `within`.
    pub fn section(&self, within: &str, title: &str, blocks: Vec<Block>) -> Option<Section> {
        (!blocks.is_empty()).then(|| Section {
            anchor: self.anchor(&format!("{within} {title}")),
            title: Text::plain(title),
            blocks,
            sections: Vec::new(),
        })
    }

    /// The table of the rows of all `items`, unless they have none, and a note if some are left out.
    pub fn table<T>(
        &self,
        headings: &[&str],
        items: impl IntoIterator<Item = T>,
        rows_of: impl FnMut(T) -> Rows,
    ) -> Vec<Block> {
        let column = |heading: &&str| Column { heading: Text::plain(heading), is_numeric: false };
        self.table_of(headings.iter().map(column).collect(), &mut items.into_iter().map(rows_of))
    }

    pub fn table_of(
        &self,
        columns: Vec<Column>,
        items: &mut dyn Iterator<Item = Rows>,
    ) -> Vec<Block> {
        let (mut shown, mut count, mut note) = (Vec::new(), 0, None);
        for rows in items.filter(|rows| !rows.is_empty()) {
            let fits = |row: &Vec<Text>| {
                count += 1;
                let bytes = row.iter().map(|cell| CELL_BYTES + cell.words().len()).sum();
                count <= DOCUMENT_ROWS && self.take_room(bytes)
            };
            let all = rows.len();
            let rows: Rows = rows.into_iter().take_while(fits).collect();
            let is_cut = rows.len() < all;
            shown.extend(Some(rows).filter(|rows| !rows.is_empty()));
            if is_cut {
                note = Some(match self.is_full() {
                    true => Self::no_room("Further rows are"),
                    false => Self::note(&format!(
                        "Further rows are left out, since a table has at most {DOCUMENT_ROWS}."
                    )),
                });
                break;
            }
        }
        let table = (!shown.is_empty()).then(|| Block::Table(Table::new(columns, shown)));
        table.into_iter().chain(note).collect()
    }

    /// False once the document is full.
    pub fn take_room(&self, bytes: usize) -> bool {
        self.room.set(self.room.get().saturating_sub(bytes));
        !self.is_full()
    }

    pub fn is_full(&self) -> bool {
        self.room.get() == 0
    }

    /// `subject` ends with its verb.
    pub fn no_room(subject: &str) -> Block {
        let most = DOCUMENT_BYTES / 1_000_000;
        Self::note(&format!("{subject} left out, since the document has reached {most} MB."))
    }

    pub fn note(message: &str) -> Block {
        Block::Note(Text::message(message))
    }

    /// A new one. `words` start with a word of the document's own.
    pub fn anchor(&self, words: &str) -> String {
        let words = Text::plain(words).words().to_ascii_lowercase();
        let words = words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut anchor = words.collect::<Vec<_>>().join("-");
        anchor.truncate(120);
        let mut anchors = self.anchors.borrow_mut();
        let count = anchors.entry(anchor.clone()).or_default();
        *count += 1;
        // No words give two hyphens in a row.
        if *count == 1 { anchor } else { format!("{anchor}--{count}") }
    }
}

/// The entry file's first, then by file and by place.
fn own_types(analysis: &Analysis) -> Vec<Type<'_>> {
    let all = analysis.types.defined().filter_map(|(id, _)| Type::new(analysis, id));
    let mut types: Vec<_> = all.filter(|ty| ty.is_own()).collect();
    types.lean_sort_by_cached_key(|ty| {
        let file = ty.span().and_then(|span| Some((analysis.file(span.file)?, span.start)));
        file.map(|(file, start)| (file.id() != analysis.entry().id(), file.path(), start))
    });
    types
}

fn link(name: &str, anchor: Option<&str>) -> Text {
    anchor.into_iter().fold(Text::code(name), Text::linked)
}
