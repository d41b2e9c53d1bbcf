//! Adds an import to a file, in the manner of those that it has.

use toscope_model::workspace::location;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Value};

use crate::refusal::Refusal;

/// The keynames that stand before `imports`.
const BEFORE_IMPORTS: [&str; 10] = [
    "tosca_definitions_version",
    "profile",
    "namespace",
    "template_name",
    "template_author",
    "template_version",
    "description",
    "metadata",
    "dsl_definitions",
    "repositories",
];

pub(crate) const LOCATIONS: [&str; 3] = ["url", "file", "profile"];
pub(crate) const PREFIXES: [&str; 2] = ["namespace", "namespace_prefix"];

#[derive(Clone, Copy)]
pub(crate) enum Imported<'a> {
    /// A path from the importing file, or a URL.
    File(&'a str),
    Profile(&'a str),
}

/// Nothing changes if the file has that import already.
pub(crate) fn add_import(
    draft: &mut Draft,
    dialect: &Dialect,
    imported: Imported,
    prefix: Option<&str>,
) -> Result<(), Refusal> {
    let written = draft.get(&section("imports")).cloned();
    let others = written.as_ref().and_then(Node::items).unwrap_or_default();
    let (Imported::File(name) | Imported::Profile(name)) = imported;
    if others.iter().all(|it| location_of(it).text() != Some(name)) {
        append_import(draft, dialect, imported, prefix, None)?;
    }
    if written.is_none() {
        draft.set_apart(&section("imports"));
    }
    Ok(())
}

pub(crate) fn append_import(
    draft: &mut Draft,
    dialect: &Dialect,
    imported: Imported,
    prefix: Option<&str>,
    repository: Option<&str>,
) -> Result<(), Refusal> {
    let written = draft.get(&section("imports")).cloned();
    let others = written.as_ref().and_then(Node::items).unwrap_or_default();
    let (last, body) = (others.last(), others.last().map(body_of));
    let text =
        |text: &str| last.map(location_of).into_iter().fold(Value::text(text), Value::styled_like);
    let (key, location) = match imported {
        Imported::File(location) => (keyname(dialect, None, &LOCATIONS), location),
        Imported::Profile(name) => ("profile", name),
    };
    let mut entries = vec![(key, text(location))];
    entries.extend(repository.map(|it| ("repository", text(it))));
    entries.extend(prefix.map(|it| (keyname(dialect, None, &PREFIXES), text(it))));
    let is_usual = body.map_or(dialect.has_namespaces(), |it| it.entries().is_some());
    let is_long = key == "profile" || entries.len() > 1 || is_usual;
    let value = match prefix {
        Some(prefix) if dialect.blueprint => text(&format!("{prefix}--{location}")),
        _ if dialect.blueprint || !is_long => text(location),
        _ => body.into_iter().fold(Value::map(entries), Value::styled_like),
    };
    let has_name = last.and_then(named).is_some() || is_long && dialect.names_imports();
    let value = match has_name && !dialect.blueprint {
        true => Value::map([(stem(location), value)]),
        false => value,
    };
    Ok(draft.set(&section("imports").index(others.len()), value)?)
}

/// Where `imports` or `repositories` stands, or belongs.
pub(crate) fn section(keyname: &str) -> Path {
    let earlier = BEFORE_IMPORTS.iter().take_while(|it| **it != keyname).count();
    Path::default().key_after(keyname, &BEFORE_IMPORTS[..earlier])
}

fn body_of(item: &Node) -> &Node {
    named(item).map_or(item, |(_, body)| body)
}

fn location_of(item: &Node) -> &Node {
    LOCATIONS.iter().find_map(|key| body_of(item).get(key)).unwrap_or(body_of(item))
}

/// Of keynames that mean the same, the one that `body` has, or else the dialect's.
pub(crate) fn keyname(
    dialect: &Dialect,
    body: Option<&Node>,
    all: &[&'static str],
) -> &'static str {
    let is_offered = |it: &&&str| dialect.has_keyname(DefinitionKind::Import, it);
    let written = all.iter().find(|it| body.is_some_and(|body| body.get(it).is_some()));
    written.or(all.iter().find(is_offered)).unwrap_or(&all[0])
}

/// The name and the body of an import that stands under a name.
pub(crate) fn named(item: &Node) -> Option<(&str, &Node)> {
    let entry = item.only_entry()?;
    Some((entry.key.text().filter(|it| !LOCATIONS.contains(it))?, &entry.value))
}

/// A name for an import: `types` for `lib/types.yaml`.
pub(crate) fn stem(location: &str) -> &str {
    let stem = location::file_name(location).split(['.', '?', '#', ':']).next();
    let keynames = ["repository", "description", "namespace_uri"];
    let is_keyname = |it: &&str| [&LOCATIONS[..], &PREFIXES, &keynames].concat().contains(it);
    stem.filter(|it| !it.is_empty() && !is_keyname(it)).unwrap_or("types")
}
