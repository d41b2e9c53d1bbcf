//! In a big form, puts the fields that are set or required first, and the rest under a button.

use leptos::prelude::*;
use toscope_ide::Field;

use super::filter::FieldFilter;
use crate::field_order::{FieldOrder, Rank};
use crate::page::ui::icon::{self, Icon};

/// Of the fields of one section or one record.
#[derive(Clone, Copy)]
pub struct Fold {
    /// `None` for fields that are no properties, which are neither folded nor filtered.
    pub filter: Option<FieldFilter>,
    order: Memo<FieldOrder>,
    folded: Memo<usize>,
    is_open: RwSignal<bool>,
}

impl Fold {
    pub fn new(
        fields: Signal<Vec<Field>>,
        filter: Option<FieldFilter>,
        may_fold_all: bool,
    ) -> Self {
        let order = Memo::new(move |earlier: Option<&FieldOrder>| {
            match filter.is_some_and(|it| it.is_big.get()) {
                true => earlier.cloned().unwrap_or_default().update(&fields.read(), may_fold_all),
                false => FieldOrder::default(),
            }
        });
        let folded = Memo::new(move |_| match filter.is_some_and(|it| it.is_big.get()) {
            true => {
                let order = order.get();
                fields.read().iter().filter(|it| order.is_folded(&it.name)).count()
            }
            false => 0,
        });
        Self { filter, order, folded, is_open: RwSignal::new(false) }
    }

    pub fn is_big(self) -> bool {
        self.filter.is_some_and(|it| it.is_big.get())
    }

    pub fn hides(self, field: &Field) -> bool {
        let shows = self.filter.zip(field.path.as_ref()).and_then(|(it, path)| it.shows(path));
        match shows {
            Some(shows) => !shows,
            None => !self.is_open.get() && self.order.read().is_folded(&field.name),
        }
    }

    /// Whether the field stands among the first, where there is no room for its description.
    pub fn is_terse(self, name: &str) -> bool {
        self.filter.is_some_and(|it| it.is_big.get() && !it.is_active())
            && self.order.read().rank(name) != Rank::Other
    }

    /// Those of `keys` that stand before the button, or those after it. One with no name is an
    /// item of a list.
    pub fn arrange<K>(
        self,
        mut keys: Vec<K>,
        name: fn(&K) -> Option<&str>,
        are_first: bool,
    ) -> Vec<K> {
        let order = self.order.read();
        let rank = |key: &K| name(key).map_or(Rank::New, |name| order.rank(name));
        keys.retain(|key| (rank(key) != Rank::Other) == are_first);
        keys.sort_by_key(rank);
        keys
    }

    /// `owner` names what the fields are of, for those who cannot see that.
    pub fn button(self, owner: Signal<String>) -> AnyView {
        let count = move || format!("{} more", self.folded.get());
        let is_needed = Memo::new(move |_| {
            self.folded.get() > 0 && !self.filter.is_some_and(|it| it.is_active())
        });
        let button = move || {
            view! {
                <button
                    class="link more-fields"
                    aria-label=move || format!("{} of {}", count(), owner.get())
                    aria-expanded=move || self.is_open.get().to_string()
                    on:click=move |_| *self.is_open.write() ^= true
                >
                    <Icon path=icon::CHEVRON />
                    {count}
                </button>
            }
        };
        (move || is_needed.get().then(button)).into_any()
    }
}
