//! Tells the forms that are too big to show whole, and finds fields in them by name.

use toscope_base::{ItemPath, Segment};
use toscope_edit::FoundValue;
use toscope_model::types::{Schema, TypeId};
use toscope_yaml::Node;

use crate::data::{FieldMatches, Section};
use crate::inspector::Inspector;

/// A form is big with more than this in one section, or in all with those of data types. No
/// normative type has as many.
const MOST_IN_SECTION: usize = 16;
const MOST_IN_FORM: usize = 45;

/// Where a search gives up. Data types that nest can define very many fields in a few lines.
const MAX_MATCHES: usize = 100;
const MAX_VISITS: usize = 20_000;
const MAX_DEPTH: usize = 32;

impl<'a> Inspector<'a> {
    /// It follows from the types, so that setting a value does not change it.
    pub(super) fn is_big(self, sections: &[Section]) -> bool {
        let mut left = MOST_IN_FORM;
        let mut paths = sections.iter().flat_map(|it| &it.fields).filter_map(|it| it.path.as_ref());
        sections.iter().any(|section| section.fields.len() > MOST_IN_SECTION)
            || !paths.all(|path| {
                let schema = self.finder().find(path).map(|it| it.schema).unwrap_or_default();
                self.take_fields(&schema, &mut Vec::new(), &mut left)
            })
    }

    /// Takes a field and all that its type defines from `left`. False when that runs out.
    fn take_fields(self, schema: &Schema, outer: &mut Vec<TypeId>, left: &mut usize) -> bool {
        let Some(less) = left.checked_sub(1) else { return false };
        *left = less;
        let ty = self.types.entry_schema(schema).unwrap_or(schema).ty;
        let Some(ty) = ty.filter(|ty| !outer.contains(ty)) else { return true };
        outer.push(ty);
        let fits =
            self.types[ty].properties.iter().all(|it| self.take_fields(&it.schema, outer, left));
        outer.pop();
        fits
    }

    pub(super) fn matching_fields(self, sections: &[Section], text: &str) -> FieldMatches {
        let words = text.to_lowercase();
        let words = words.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let mut search = Search {
            inspector: self,
            words: words.collect(),
            outer: Vec::new(),
            visits_left: MAX_VISITS,
            matches: FieldMatches { paths: Vec::new(), is_complete: true },
        };
        for path in sections.iter().flat_map(|it| &it.fields).filter_map(|it| it.path.as_ref()) {
            if let Ok(found) = self.finder().find(path) {
                search.visit(path, &found, None);
            }
        }
        search.matches
    }
}

struct Search<'a, 'w> {
    inspector: Inspector<'a>,
    words: Vec<&'w str>,
    /// The types of the values that the visited one lies in.
    outer: Vec<Option<TypeId>>,
    visits_left: usize,
    matches: FieldMatches,
}

impl<'a> Search<'a, '_> {
    /// `stand_in` is the empty list or map whose field is found for those that its entries would have.
    fn visit(&mut self, path: &ItemPath, found: &FoundValue<'a>, stand_in: Option<&ItemPath>) {
        let is_over = self.matches.paths.len() == MAX_MATCHES || self.outer.len() == MAX_DEPTH;
        if is_over || self.visits_left == 0 {
            self.matches.is_complete = false;
            return;
        }
        self.visits_left -= 1;
        let shown = stand_in.unwrap_or(path);
        if self.is_match(path) && self.matches.paths.last() != Some(shown) {
            self.matches.paths.push(shown.clone());
        }
        let (types, value) = (self.inspector.types, found.effective());
        // A type that holds itself has no end but that of its value.
        if value.is_none() && !found.members.is_empty() && self.outer.contains(&found.schema.ty) {
            return;
        }
        let entries = value.and_then(Node::entries).unwrap_or_default();
        let written = entries.iter().filter_map(|entry| entry.key.text());
        let names =
            found.members.names().chain(written.filter(|it| found.members.get(it).is_none()));
        let items = 0..value.and_then(Node::items).map_or(0, <[_]>::len);
        let mut keys: Vec<_> =
            names.map(|name| Segment::Key(name.into())).chain(items.map(Segment::Index)).collect();
        let entry = types.entry_schema(&found.schema).filter(|_| keys.is_empty());
        let has_entries = entry.is_some_and(|entry| !self.outer.contains(&entry.ty));
        keys.extend(has_entries.then_some(Segment::Index(0)));
        let stand_in = if has_entries { Some(shown) } else { stand_in };
        self.outer.push(found.schema.ty);
        for key in keys {
            self.visit(&path.child(key.clone()), &found.child(types, &key), stand_in);
        }
        self.outer.pop();
    }

    /// Each word is in a name on the way to it, and one is in its own.
    fn is_match(&self, path: &ItemPath) -> bool {
        let inside = path.segments().iter().skip(1).filter_map(Segment::name);
        let names: Vec<_> = inside.map(str::to_lowercase).collect();
        let own = names.last().filter(|_| path.name().is_some());
        self.words.iter().all(|word| names.iter().any(|name| name.contains(word)))
            && self.words.iter().any(|word| own.is_some_and(|own| own.contains(word)))
    }
}
