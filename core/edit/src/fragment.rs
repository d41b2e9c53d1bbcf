//! Keeps the edits of a fragment off the parts that it has from its parent, and those of a
//! blueprint off the parts that it imports.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::excerpt;
use toscope_base::source::SourceFile;
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_model::workspace::Unit;

use crate::detail::Detail;
use crate::edit::Edit;
use crate::entry_file::is_in_entry_file;
use crate::intent::Intent;
use crate::refusal::Refusal;
use crate::rename::Rename;
use crate::structure::Structure;
use crate::topology_parts::{find, parent_defining, parts};

/// Writing to a part of the parent would make a new one here, which replaces the whole of it.
pub(super) fn refuse_if_of_parent(analysis: &Analysis, intent: &Intent) -> Result<(), Refusal> {
    // A rename that names the file patches that one too.
    let is_across_files = analysis.topology.dialect.blueprint
        && matches!(intent, Intent::Rename(it) if it.item.file().is_some());
    for path in changed_by(intent).into_iter().filter(|_| !is_across_files) {
        let parent = parent_defining(&analysis.types, &analysis.topology, &path);
        if let Some((parent, (_, name))) = parent.zip(path.top_level()) {
            return Err(of_parent(name, parent));
        }
    }
    let Intent::Rename(Rename { item, new_name }) = intent else { return Ok(()) };
    let Some((kind, old_name)) = item.as_top_level().filter(|it| it.1 != new_name) else {
        return Ok(());
    };
    let is_taken = |&kind: &ItemKind| {
        let taken = find(&analysis.topology.template, (kind, new_name));
        taken.is_some_and(|it| {
            it.span().file != analysis.entry().id() || !is_in_entry_file(&analysis.types, item)
        })
    };
    let rivals = match kind {
        ItemKind::Node | ItemKind::Group => &[ItemKind::Node, ItemKind::Group][..],
        _ => std::slice::from_ref(&kind),
    };
    if analysis.topology.dialect.blueprint && rivals.iter().any(is_taken) {
        let message = format!("a file of this blueprint has `{}` already", excerpt(new_name, 120));
        return Err(Refusal::new(message).hint("choose another name"));
    }
    // The two files are joined by names alone.
    for parent in analysis.types.graph().parents() {
        let Some(topology) = &parent.template.topology else { continue };
        let path = parent.source.path();
        if find(topology, (kind, old_name)).is_some() {
            let message = format!("the parent `{path}` has `{old_name}` too, so it keeps its name");
            return Err(Refusal::new(message).hint("rename it in the text of both files"));
        } else if find(topology, (kind, new_name)).is_some() {
            return Err(replacing(new_name, parent));
        }
    }
    Ok(())
}

/// Reads the fragment as `edit` leaves it, which must not take the place of more than it did.
pub(super) fn refuse_if_replacing(analysis: &Analysis, edit: &Edit) -> Result<(), Refusal> {
    let (graph, entry) = (analysis.types.graph(), analysis.entry_unit());
    if graph.parents().next().is_none() {
        return Ok(());
    }
    let text = entry.source.patched(&edit.patches);
    let source = SourceFile::new(entry.source.id(), entry.source.path().into(), text);
    let document = toscope_yaml::parse(&source);
    let after = toscope_syntax::read(&source, document.root.as_ref(), entry.template.dialect);
    let (before, after) = (entry.template.topology.as_deref(), after.topology.as_deref());
    let had: FxHashSet<_> = before.into_iter().flat_map(parts).collect();
    for (kind, name) in after.into_iter().flat_map(parts).filter(|it| !had.contains(it)) {
        let has_it = |parent: &&Unit| {
            parent.template.topology.as_ref().is_some_and(|it| find(it, (kind, name)).is_some())
        };
        if let Some(parent) = graph.parents().find(has_it) {
            return Err(replacing(name, parent));
        }
    }
    Ok(())
}

fn of_parent(name: &str, parent: &Unit) -> Refusal {
    let path = parent.source.path();
    let message = match parent.template.dialect.blueprint {
        true => format!("`{name}` comes from the import `{path}`, and not from this file"),
        false => format!("`{name}` belongs to the parent `{path}`, and not to this fragment"),
    };
    Refusal::new(message).hint(format!("edit it in `{path}`"))
}

fn replacing(name: &str, parent: &Unit) -> Refusal {
    let path = parent.source.path();
    Refusal::new(format!("this would take the place of `{name}` of the parent `{path}`"))
        .hint("if that is meant, write it in the text")
}

/// The items whose text `intent` changes or copies. The target of a relationship is not among them.
fn changed_by(intent: &Intent) -> Vec<ItemPath> {
    let nodes = |names: &[String]| names.iter().map(|name| ItemPath::node(name)).collect();
    let path = match intent {
        Intent::SetProperty { owner: path, .. }
        | Intent::UnsetProperty { owner: path, .. }
        | Intent::Rename(Rename { item: path, .. })
        | Intent::Structure(
            Structure::Retarget { relationship: path, .. }
            | Structure::Unassign { relationship: path }
            | Structure::Link { at: path, .. },
        )
        | Intent::Detail(
            Detail::Set { at: path, .. }
            | Detail::Enter { at: path, .. }
            | Detail::Unset { at: path }
            | Detail::Move { at: path, .. }
            | Detail::RenameKey { at: path, .. }
            | Detail::Extract { at: path, .. }
            | Detail::Remove { item: path }
            | Detail::Refine { item: path }
            | Detail::Constrain { item: path, .. }
            | Detail::Join { item: path, .. }
            | Detail::Leave { item: path, .. },
        ) => path.clone(),
        Intent::Detail(Detail::Workflow(change)) => return Vec::from_iter(change.item().cloned()),
        Intent::SetInputDefault { input, .. } => ItemPath::topology_input(input),
        Intent::Structure(Structure::Connect(connection)) => ItemPath::node(&connection.source),
        Intent::Structure(
            Structure::Duplicate { node, .. }
            | Structure::Disconnect { source: node, .. }
            | Structure::Move { node, .. },
        )
        | Intent::Detail(Detail::AddArtifact { node, .. } | Detail::ExtractType { node, .. }) => {
            ItemPath::node(node)
        }
        Intent::Structure(
            Structure::Remove { nodes: all } | Structure::MoveAll { nodes: all, .. },
        ) => {
            return nodes(all);
        }
        Intent::Structure(Structure::DuplicateAll { nodes }) => {
            return nodes.iter().map(|(node, _)| ItemPath::node(node)).collect();
        }
        Intent::Structure(Structure::Add(_) | Structure::AddPort(_))
        | Intent::Detail(Detail::Create { .. } | Detail::Template(_)) => {
            return Vec::new();
        }
    };
    vec![path]
}
