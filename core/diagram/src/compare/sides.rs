//! Draws both sides in the same view and with the same flavours, and joins them.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_model::value::EvalBudget;

use super::difference::Difference;
use super::pairing::Renames;
use super::subjects::Side;
use super::{network, union};
use crate::change::{ChangeMark, ChangeStatus, absorb};
use crate::model::{Diagram, DiagramNode};
use crate::options::{View, ViewOptions};
use crate::view::substitutes::outermost;
use crate::view::{view_for, whole};

/// Both sides in one picture. `options` name the items of the new side.
pub fn compared(
    old: &Analysis,
    new: &Analysis,
    differences: &[Difference],
    options: &ViewOptions,
) -> Diagram {
    let options = &with_changed_types(new, differences, options);
    let mut old_options = ViewOptions { file: counterpart(old, new, options), ..options.clone() };
    let is_empty = outermost(new, options).topology.nodes.is_empty();
    let view = match (view_for(new, options), view_for(old, &old_options)) {
        (_, view @ View::Workflow(_)) => view,
        (View::Topology, view) if is_empty => view,
        (view, _) => view,
    };
    let drawn = whole(new, &EvalBudget::default(), &view, options);
    let new_side = Side::new(new, options, drawn, differences, false);
    let renames = Renames::new(differences, |path| Side::id(old, &old_options, path));
    follow_choices(&mut old_options, &new_side.diagram, differences);
    let drawn = whole(old, &EvalBudget::default(), &view, &old_options);
    let old_side = Side::new(old, &old_options, drawn, differences, true);

    let mut diagram = union::of(old_side, new_side, &renames, &view, differences);
    count_in_tabs(&mut diagram, new, differences);
    if view == View::Network {
        network::mend(&mut diagram);
        count_in_substitutes(&mut diagram, differences);
    }
    let mut diagram = diagram.finished(view, options);
    let nodes = diagram.nodes.iter_mut().map(|it| &mut it.change);
    for mark in nodes.chain(diagram.edges.iter_mut().map(|it| &mut it.change)).flatten() {
        mark.inside.lean_sort();
        mark.inside.dedup();
    }
    diagram
}

/// The types view of a large library must not leave out those that differ.
fn with_changed_types(
    new: &Analysis,
    differences: &[Difference],
    options: &ViewOptions,
) -> ViewOptions {
    let mut options = options.clone();
    if view_for(new, &options) == View::Types
        && whole(new, &EvalBudget::default(), &View::Types, &options).left_out > 0
    {
        let subjects = differences.iter().flat_map(|it| [&it.old, &it.new]).flatten();
        let types =
            subjects.filter_map(ItemPath::top_level).filter(|it| matches!(it.0, ItemKind::Type(_)));
        options.types.extend(types.map(|(_, name)| name.to_owned()));
    }
    options
}

/// The old side's file for the topology that is drawn in the place of the entry file's.
fn counterpart(old: &Analysis, new: &Analysis, options: &ViewOptions) -> Option<String> {
    let drawn = Some(outermost(new, options)).filter(|it| it.file != new.entry().path())?;
    let same = old.topologies().find(|it| it.path == drawn.path || it.name == drawn.name);
    same.map(|it| it.file.into())
}

/// Has the old side open the substitutes that the new one shows, and close the others.
fn follow_choices(options: &mut ViewOptions, new: &Diagram, differences: &[Difference]) {
    let renames = differences.iter().filter(|it| it.is_rename);
    let former: FxHashMap<_, _> =
        renames.filter_map(|it| it.new.as_ref().zip(it.old.as_ref())).collect();
    for node in new.nodes.iter().filter(|it| it.substitute.is_some()) {
        options.hosts.push((node.key().into(), !node.hidden_nodes.is_empty()));
        if let Some((id, tab)) = node.id.as_ref().zip(node.topologies.iter().find(|it| it.is_shown))
        {
            options
                .substitutes
                .push((former.get(id).copied().unwrap_or(id).clone(), tab.name.clone()));
        }
    }
}

/// The numbers of the differences in each file but the entry file.
fn by_file(differences: &[Difference]) -> FxHashMap<&str, Vec<u32>> {
    let mut files = FxHashMap::<_, Vec<_>>::default();
    for (difference, number) in differences.iter().zip(0..) {
        if let Some(file) =
            difference.new.as_ref().or(difference.old.as_ref()).and_then(ItemPath::file)
        {
            files.entry(file).or_default().push(number);
        }
    }
    files
}

/// A flavour that is not shown says on its tab how many changes it has.
fn count_in_tabs(diagram: &mut Diagram, new: &Analysis, differences: &[Difference]) {
    let files = by_file(differences);
    let counts: FxHashMap<_, _> =
        new.topologies().filter_map(|it| Some((it.name, files.get(it.file)?.len()))).collect();
    for tab in diagram.nodes.iter_mut().flat_map(|it| &mut it.topologies).filter(|it| !it.is_shown)
    {
        tab.changes = counts.get(tab.name.as_str()).copied().unwrap_or_default();
    }
}

/// The network view has no shapes for what a collapsed substitute hides, so its files tell.
fn count_in_substitutes(diagram: &mut Diagram, differences: &[Difference]) {
    let files = by_file(differences);
    for DiagramNode { hidden_ids, change, .. } in &mut diagram.nodes {
        let hidden: FxHashSet<_> = hidden_ids.iter().filter_map(ItemPath::file).collect();
        for numbers in hidden.into_iter().filter_map(|file| files.get(file)) {
            let mark =
                ChangeMark { own: numbers.clone(), ..*ChangeMark::new(ChangeStatus::Inside) };
            absorb(change, Some(&mark));
        }
    }
}
