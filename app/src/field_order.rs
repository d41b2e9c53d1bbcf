//! Which fields of a big form come first, and which are folded away.
//!
//! A field gets its place when it is first seen and keeps it, and one that has been shown stays
//! shown. So none moves or goes while it is edited.

use std::collections::HashMap;

use toscope_ide::Field;

/// Of the fields of one section or one record. The default leaves all as they come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldOrder {
    places: HashMap<String, Place>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Place {
    rank: Rank,
    is_folded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Required,
    Set,
    /// An entry that is about to be added.
    New,
    /// Under the button that unfolds them.
    Other,
}

impl FieldOrder {
    /// The order for `fields` of a later revision. Unless it `may_fold_all`, fields of which none
    /// stands out are all shown.
    pub fn update(&self, fields: &[Field], may_fold_all: bool) -> Self {
        let shows_all =
            self.places.is_empty() && !may_fold_all && !fields.iter().any(Field::is_prominent);
        let mut places = self.places.clone();
        for field in fields {
            let is_shown = shows_all || field.is_prominent();
            let rank = match (field.required, is_shown) {
                (true, _) => Rank::Required,
                (_, true) => Rank::Set,
                _ => Rank::Other,
            };
            let place = places.entry(field.name.clone()).or_insert(Place { rank, is_folded: true });
            place.is_folded &= !is_shown;
        }
        Self { places }
    }

    pub fn rank(&self, name: &str) -> Rank {
        self.places.get(name).map_or(Rank::New, |place| place.rank)
    }

    pub fn is_folded(&self, name: &str) -> bool {
        self.places.get(name).is_some_and(|place| place.is_folded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A name ends in `!` if it is required, in `=` if it is set, and in `?` if it has a problem.
    fn fields(names: &str) -> Vec<Field> {
        let field = |name: &str| Field {
            name: name[..1].into(),
            required: name.ends_with('!'),
            value: name.ends_with('=').then(String::new),
            problems: Vec::from_iter(name.ends_with('?').then_some(0)),
            ..Field::default()
        };
        names.split(' ').map(field).collect()
    }

    /// Folded fields are in capitals.
    fn shown(order: &FieldOrder) -> String {
        let mut names = ["a", "b", "c", "d"];
        names.sort_by_key(|name| order.rank(name));
        names.map(|it| if order.is_folded(it) { it.to_uppercase() } else { it.into() }).concat()
    }

    #[test]
    fn a_field_keeps_its_place_and_stays_shown() {
        let mut order = FieldOrder::default();
        let steps = [("a b= c d!", "dbAC"), ("a b c= d!", "dbAc"), ("a? b c d!", "dbac")];
        for (names, expected) in steps {
            order = order.update(&fields(names), false);
            assert_eq!(shown(&order), expected, "{names}");
        }
    }

    #[test]
    fn a_record_with_nothing_that_stands_out_shows_all() {
        let (none, unset) = (FieldOrder::default(), fields("a b c d"));
        assert_eq!(shown(&none.update(&[], false).update(&unset, false)), "abcd");
        assert_eq!(shown(&none.update(&unset, true)), "ABCD");
    }
}
