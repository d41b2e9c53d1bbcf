//! The base that the picture is compared with, and the changes since.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_diagram::ChangeMark;

use crate::protocol::queries::comparison::{Base, ChangeList, ChangeRow};

#[derive(Clone, Copy)]
pub struct Comparison {
    /// With its id. `None` while nothing is compared.
    pub base: RwSignal<Option<(u32, Arc<Base>)>>,
    /// Of the last text that could be read, or why there are none. `None` until they are known.
    pub changes: RwSignal<Option<Result<Arc<ChangeList>, String>>>,
    /// The key of a row.
    pub chosen: RwSignal<Option<String>>,
    /// The number of that row.
    pub selected: Memo<Option<usize>>,
    /// The picture has yet to be brought to the selected change.
    pub is_to_be_shown: RwSignal<bool>,
    last_id: StoredValue<u32>,
}

impl Comparison {
    pub(super) fn new() -> Self {
        let changes = RwSignal::new(None::<Result<Arc<ChangeList>, String>>);
        let chosen = RwSignal::new(None::<String>);
        let selected = Memo::new(move |_| {
            let (key, list) = (chosen.get()?, changes.get()?.ok()?);
            list.rows.iter().position(|it| it.key == key)
        });
        let (base, is_to_be_shown, last_id) = Default::default();
        Self { base, changes, chosen, selected, is_to_be_shown, last_id }
    }

    /// `None` ends it.
    pub fn start(self, base: Option<Base>) {
        *self.last_id.write_value() += 1;
        self.changes.set(None);
        self.chosen.set(None);
        self.base.set(base.map(|it| (self.last_id.get_value(), Arc::new(it))));
    }

    pub fn id(self) -> Option<u32> {
        self.base.read().as_ref().map(|(id, _)| *id)
    }

    pub fn list(self) -> Option<Arc<ChangeList>> {
        self.changes.get()?.ok()
    }

    pub fn row(self, number: usize) -> Option<ChangeRow> {
        self.list()?.rows.get(number).cloned()
    }

    /// Selects the first change of a shape that was clicked.
    pub fn point_at(self, mark: Option<&ChangeMark>) {
        let first = mark.and_then(|it| it.own.first().or(it.inside.first()));
        if let Some(row) = first.and_then(|&it| untrack(|| self.row(it as usize))) {
            self.chosen.set(Some(row.key));
        }
    }
}
