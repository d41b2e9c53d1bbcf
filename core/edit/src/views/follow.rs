//! Keeps the names and the paths in views true when those change.

use toscope_base::source::Patch;
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_model::config::{Config, KEY_SEPARATOR, Mention, Mentioned, NamedView};
use toscope_model::workspace::location;

/// `item` names its file.
pub fn follow_rename(analysis: &Analysis, item: &ItemPath, new: &str) -> Vec<Patch> {
    let graph = analysis.types.graph();
    let Some(config) = graph.config_of_views() else { return Vec::new() };
    let Some((kind, old)) = item.kind().zip(item.name()) else { return Vec::new() };
    let patch = |mention: &Mention| {
        let (view, text) = (&config.views[mention.view], mention.text.as_str());
        let shown = view.kind.as_deref().unwrap_or_default();
        let (of_types, workflow) = (shown == "types", shown.strip_prefix("workflow:"));
        let whole = || (text == old).then(|| new.to_owned());
        let renamed = match (kind, mention.of) {
            _ if !graph.is_drawn_by(view) => None,
            (ItemKind::Node, Mentioned::Box) if of_types || workflow.is_some() => None,
            (ItemKind::Node, Mentioned::Node | Mentioned::Box) => {
                in_key(analysis, view, item, text, new)
            }
            (ItemKind::Type(_), Mentioned::Type) => whole(),
            (ItemKind::Type(_), Mentioned::Box) if of_types => whole(),
            (ItemKind::Step, Mentioned::Box) if workflow == Some(item.top_level()?.1) => whole(),
            (ItemKind::Workflow, Mentioned::Kind) if workflow == Some(old) => {
                Some(format!("workflow:{new}"))
            }
            _ => None,
        };
        Some(mention.replaced_by(&renamed?))
    };
    config.mentions.iter().filter_map(patch).collect()
}

/// A node of the drawn file starts a key, and one of a substitute comes later in it.
fn in_key(
    analysis: &Analysis,
    view: &NamedView,
    node: &ItemPath,
    key: &str,
    new: &str,
) -> Option<String> {
    let (graph, old) = (analysis.types.graph(), node.name()?);
    let mut names: Vec<_> = key.split(KEY_SEPARATOR).collect();
    let drawn = graph.outer.and_then(|it| graph.source(it)).unwrap_or(analysis.entry());
    let is_outermost = node.file() == Some(drawn.path()) || analysis.topology.dialect.blueprint;
    // Flavours have many names in common.
    let is_shown = || {
        let homes = analysis.topologies().filter(|it| it.file != drawn.path());
        let homes: Vec<_> = homes.filter(|it| it.topology.node_named(old).is_some()).collect();
        let is_chosen = |file: &str| {
            view.topologies
                .iter()
                .any(|name| analysis.topology_named(name).is_ok_and(|it| it.file == file))
        };
        node.file().is_some_and(is_chosen)
            || homes.len() <= 1
            || !homes.iter().any(|it| is_chosen(it.file))
    };
    let at = match is_outermost {
        true => (names[0] == old).then_some(0)?,
        false => (1..names.len()).find(|&at| names[at] == old).filter(|_| is_shown())?,
    };
    names[at] = new;
    Some(names.join(KEY_SEPARATOR))
}

/// `new_path` gives the path that a file is to have.
pub fn follow_moves(config: &Config, new_path: &dyn Fn(&str) -> String) -> Vec<Patch> {
    let folder = location::folder_of(&new_path(config.source.path()));
    let patch = |mention: &Mention| {
        let template = config.views[mention.view].template.as_ref()?;
        let path = location::relative(&folder, &new_path(template));
        (path != location::relative(&config.folder, template)).then(|| mention.replaced_by(&path))
    };
    config.mentions.iter().filter(|it| it.of == Mentioned::File).filter_map(patch).collect()
}
