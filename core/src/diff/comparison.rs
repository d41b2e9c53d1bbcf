//! Runs the stages of a comparison.

use rustc_hash::FxHashSet;
use toscope_base::ItemKind;

use super::change::{Change, Gap, Side};
use super::contents::changed_contents;
use super::doubts::{Doubts, gaps};
use super::project::Project;
use super::renames::renames;
use super::walk::Walk;
use crate::model::canonical::{self, Role, Root, Term, Value, readers_of, untouched_nodes};

pub(super) fn compare(old: &Project, new: &Project) -> (Vec<Change>, Vec<Gap>) {
    let is_alone = old.roots.len() == 1 && new.roots.len() == 1;
    let [of_old, of_new] = [old, new].map(dialects);
    let is_across = of_old != of_new && !of_old.is_empty() && !of_new.is_empty();
    let mut roots = [old, new].map(|side| {
        side.roots
            .iter()
            .map(|it| Root::new(it.as_ref(), side.folder, is_alone, is_across))
            .collect::<Vec<_>>()
    });
    if let [[before], [after]] = roots.each_mut().map(Vec::as_mut_slice) {
        let sides = [before.analysis, after.analysis];
        [before.untouched, after.untouched] = untouched_nodes(sides, new.content.is_some());
    }
    let roots = [&roots[0][..], &roots[1][..]];
    let mut trees = roots.map(canonical::project);
    if library_types(&trees[0]) == library_types(&trees[1]) {
        trees.iter_mut().for_each(|it| excuse_library_imports(it));
    }
    if is_across {
        excuse_built_in_types(&mut trees[0], roots[1]);
        excuse_built_in_types(&mut trees[1], roots[0]);
    }
    let [before, after] = &trees;
    let renames = &renames(before, after);
    let mut walk =
        Walk { renames, doubts: Doubts::of(roots), changes: Vec::new(), defaults: Vec::new() };
    walk.sections(before, after);
    let Walk { mut changes, defaults, .. } = walk;
    let mut all_gaps = Vec::new();
    for side in [Side::Old, Side::New] {
        let (roots, own) = (roots[side as usize], defaults.iter().filter(|it| it.1 == side));
        all_gaps.extend(gaps(roots, side));
        let Some(readers) = readers_of(roots, own.clone().map(|it| it.2)) else {
            let message = "it is too large to find the nodes that its defaults reach".into();
            let file = roots.first().map_or("", |it| it.analysis.entry().path());
            let file = toscope_base::diagnostic::without_credentials(file).into();
            all_gaps.push(Gap { side, file, message });
            continue;
        };
        for (at, _, default) in own {
            let mut seen = FxHashSet::default();
            let names = readers[default].iter().filter(|it| seen.insert(**it));
            changes[*at].reaches = names.map(|&it| it.into()).collect();
        }
    }
    if let Some((of_old, of_new)) = old.content.zip(new.content) {
        changes.extend(changed_contents([(before, of_old), (after, of_new)]));
    }
    (changes, all_gaps)
}

/// The versions that its entry files declare.
fn dialects(project: &Project) -> FxHashSet<&'static str> {
    let entries = project.roots.iter().map(|it| it.as_ref().entry_unit()).filter(|it| it.is_tosca);
    entries.map(|it| it.template.dialect.name()).collect()
}

/// A project has to define what only the dialect of the `others` has built in.
fn excuse_built_in_types(sections: &mut [Term], others: &[Root]) {
    for section in sections {
        let Value::Map(all) = &mut section.value else { continue };
        for term in &mut all.entries {
            let Role::Definition(ItemKind::Type(kind)) = term.role else { continue };
            term.is_incidental |= others.iter().map(Root::types).any(|types| {
                types
                    .built_in(kind, &term.key)
                    .is_some_and(|it| types[it].built_in && types[it].name() == term.key)
            });
        }
    }
}

fn library_types<'t>(sections: &'t [Term]) -> FxHashSet<&'t str> {
    let is_foreign =
        |it: &&Term| it.is_incidental && matches!(it.role, Role::Definition(ItemKind::Type(_)));
    sections.iter().flat_map(Term::parts).filter(is_foreign).map(|it| &*it.key).collect()
}

/// Where libraries bring the same types, it makes no difference how they are imported.
fn excuse_library_imports(sections: &mut [Term]) {
    for section in sections.iter_mut().filter(|it| it.key == "imports") {
        if let Value::Map(imports) = &mut section.value {
            imports
                .entries
                .iter_mut()
                .for_each(|it| it.is_incidental |= it.role == Role::Named("library"));
        }
    }
}
