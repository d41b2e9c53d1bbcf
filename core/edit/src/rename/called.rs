//! Tells which item a command line means by a name.

use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_check::Analysis;

use crate::refusal::Refusal;
use crate::symbols::Symbols;

/// The node template of this name, or else the only item that has it. An item can also be written
/// with its kind and its owners, as in `input:NAME` and `property:TYPE:NAME`, or as `TYPE.NAME`.
pub fn item_called(analysis: &Analysis, name: &str) -> Result<Option<ItemPath>, Refusal> {
    if analysis.topology.node_named(name).is_some() {
        return Ok(Some(ItemPath::node(name)));
    }
    let (types, entry) = (&analysis.types, analysis.entry());
    let ends = name.match_indices([':', '.']).map(|(at, _)| &name[at + 1..]);
    let names: Vec<_> = ends.chain([name]).collect();
    let mut meant = Vec::new();
    for symbols in [Symbols::new(types), Symbols::of_members(types, &names)] {
        let mut seen = rustc_hash::FxHashSet::default();
        for id in symbols.all() {
            let (path, definition) = (symbols.path(types, id), symbols.definition(id));
            let is_of_type = matches!(path.top_level(), Some((ItemKind::Type(_), _)));
            let file = types.graph().unit(definition.name.span().file);
            let is_own = file.is_some_and(|it| {
                it.source.id() == entry.id() || is_of_type && !it.is_from_profile()
            });
            if is_own && is_called(&path, name) && seen.insert(symbols.find(types, &path)) {
                meant.push(path);
            }
        }
        // A topology's own names come before those of members.
        if !meant.is_empty() {
            break;
        }
    }
    // Aspects, levels and deltas are often the names of groups and policies too.
    let is_scaling = |it: &ItemPath| {
        matches!(it.kind(), Some(ItemKind::Aspect | ItemKind::Level | ItemKind::Delta))
    };
    if meant.iter().any(is_scaling) {
        meant.retain(is_scaling);
    }
    if meant.len() > 1 {
        let spellings: Vec<_> = meant.iter().map(spelling).collect();
        let choices = list_names(spellings.iter().map(String::as_str), "or");
        let message = format!("several items are called `{}`", excerpt(name, 120));
        return Err(Refusal::new(message).hint(format!("write {choices}")));
    }
    Ok(meant.pop())
}

fn is_called(path: &ItemPath, name: &str) -> bool {
    let is_near = path.name().is_some_and(|own| name.ends_with(own));
    is_near
        && (path.name() == Some(name) || spelling(path) == name || names(path).join(".") == name)
}

/// What tells it from its namesakes.
fn spelling(path: &ItemPath) -> String {
    let kind = match path.kind() {
        Some(ItemKind::Type(_)) => "type".into(),
        Some(ItemKind::Node) => "node".into(),
        Some(ItemKind::RelationshipTemplate) => "relationship".into(),
        Some(ItemKind::Aspect) => "aspect".into(),
        Some(ItemKind::Level) => "level".into(),
        kind => kind.map(|it| it.to_string()).unwrap_or_default(),
    };
    format!("{kind}:{}", names(path).join(":"))
}

fn names(path: &ItemPath) -> Vec<&str> {
    path.segments().iter().filter_map(Segment::name).collect()
}
