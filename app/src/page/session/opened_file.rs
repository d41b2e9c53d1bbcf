//! Leads from the items of the drawn file, which may lie in its substitutes, to those of the opened
//! file, and back.

use leptos::prelude::*;
use toscope_base::ItemPath;

use super::Session;

impl Session {
    /// What the drawn file calls an item of the opened one.
    pub fn as_drawn(self, item: ItemPath) -> ItemPath {
        match &*self.substitute.read() {
            Some(file) if item.file().is_none() => item.in_file(file),
            _ => item,
        }
    }

    pub fn drawn_selection(self) -> Option<ItemPath> {
        Some(self.as_drawn(self.selection.get()?))
    }

    /// Whether an item of the drawn file lies in the opened one.
    pub fn is_opened(self, item: &ItemPath) -> bool {
        self.substitute.read().as_deref() == item.file()
    }

    /// Selects an item of the drawn file.
    pub fn select_drawn(self, item: &ItemPath) {
        self.turn_to(item, move |item| self.select(Some(item)));
    }

    /// Opens the file that has an item of the drawn one. `then` is given the item in its terms, as
    /// soon as intents can be about it.
    pub fn open_at(self, item: &ItemPath, then: impl FnOnce(ItemPath) + 'static) {
        self.turn_to(item, move |item| self.when_opened(move || then(item)));
    }

    /// Runs `then` once the report is of the file that was last asked for.
    pub fn when_opened(self, then: impl FnOnce() + 'static) {
        let is_there = self.report.get_untracked().is_none_or(|report| {
            report.entry == *self.substitute.read_untracked().as_ref().unwrap_or(&report.drawn)
        });
        if is_there { then() } else { self.after_analysis(then) }
    }

    /// Like [`open_at`](Self::open_at), but it does not wait for the report. So `then` may only
    /// select, ask, and perform a task that needs no rebasing.
    pub fn turn_to(self, item: &ItemPath, then: impl FnOnce(ItemPath) + 'static) {
        let Some(report) = self.report.get_untracked() else { return then(item.clone()) };
        let substitute = item.file().and_then(|it| Some(report.substitute(it)?.path.clone()));
        let item = match substitute {
            Some(_) => ItemPath::entry_file().join(item.segments()),
            None => item.clone(),
        };
        if self.substitute.read_untracked() == substitute {
            return then(item);
        }
        // The click that asks for this may have committed a field of the other file.
        self.after_edits(move || {
            if self.project().open_tab(substitute.as_ref().unwrap_or(&report.drawn)) {
                self.substitute.set(substitute);
                // The same name in this file is another item.
                self.select_in_place(None);
                then(item);
            }
        });
    }
}
