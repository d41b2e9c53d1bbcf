//! Says who would miss a type or a member of one.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use toscope_base::ItemPath;
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::source::Span;
use toscope_check::Analysis;
use toscope_yaml::{Entry, Node};

use crate::definition::Definition;
use crate::symbols::Symbols;

/// Each top-level item that names `item`, with the path of its file. Nobody misses a refinement, or
/// one of several copies of a type.
pub fn users_of(analysis: &Analysis, item: &ItemPath) -> Vec<(String, String)> {
    let (types, name) = (&analysis.types, item.name().unwrap_or_default());
    let Ok(definition) = Definition::find(types, item) else { return Vec::new() };
    let (ty, is_type) = (&types[definition.ty], item.as_top_level().is_some());
    let has_copy = || {
        let mut namesakes = types.all_named(ty.kind(), name).chain(types.built_in(ty.kind(), name));
        namesakes.any(|it| it != definition.ty && types.derives(it, definition.ty))
    };
    let symbols = match is_type {
        true if has_copy() => return Vec::new(),
        true => Symbols::new(types),
        false if definition.inherited.is_some() => return Vec::new(),
        false => Symbols::of_members(types, &[name]),
    };
    let found = symbols.find(types, &item.clone().in_file(definition.unit.source.path()));
    let places = found.into_iter().flat_map(|id| symbols.uses(id)).map(|it| it.name.span());
    let users = places.filter(|it| !definition.span().is_some_and(|own| own.contains(*it)));
    let users = users.filter_map(|place| {
        let unit = types.graph().unit(place.file)?;
        Some((item_around(unit.document.root.as_ref()?, place)?.into(), unit.source.path().into()))
    });
    users.collect::<IndexSet<_, FxBuildHasher>>().into_iter().collect()
}

/// The warning for `users`, which are as [`users_of`] gives them.
pub fn still_used(item: &ItemPath, users: &[(String, String)]) -> Option<String> {
    let files: IndexSet<_, FxBuildHasher> = users.iter().map(|it| it.1.as_str()).collect();
    let in_file = |file: &&str| {
        let names = list_names(users.iter().filter(|it| it.1 == *file).map(|it| &*it.0), "and");
        format!("{names} in `{}`", excerpt(file, 200))
    };
    let mut places: Vec<_> = files.iter().take(MOST_FILES).map(in_file).collect();
    places.extend(
        (files.len() > MOST_FILES)
            .then(|| format!("others in {} more files", files.len() - MOST_FILES)),
    );
    let name = excerpt(item.name()?, 120);
    (!users.is_empty()).then(|| {
        format!(
            "`{name}` is still used by {}, which will be an error there",
            places.join(", and by ")
        )
    })
}

const MOST_FILES: usize = 4;

/// The name of the type, the template or the like whose text has `place`.
fn item_around(root: &Node, place: Span) -> Option<&str> {
    let mut section = entry_around(root, place)?;
    if matches!(section.key.text(), Some("topology_template" | "service_template")) {
        section = entry_around(&section.value, place)?;
    }
    let is_one_item = section.key.text() == Some("substitution_mappings");
    entry_around(&section.value, place).filter(|_| !is_one_item).unwrap_or(section).key.text()
}

/// Of a map, or of a list of maps that start with their names.
fn entry_around(node: &Node, place: Span) -> Option<&Entry> {
    if let Some(items) = node.items() {
        let after = items.partition_point(|it| it.span().start <= place.start);
        return items.get(after.checked_sub(1)?)?.entries()?.first();
    }
    let entries = node.written_entries()?;
    entries.get(entries.partition_point(|it| it.key.span().start <= place.start).checked_sub(1)?)
}
