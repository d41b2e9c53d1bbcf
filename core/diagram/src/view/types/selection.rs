//! Which types get a box, and how much each box says.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::sort::LeanSort;
use toscope_check::{Analysis, NamedTopology};
use toscope_model::family::family;
use toscope_model::topology::named_type;
use toscope_model::types::{TypeId, Types, short_name};

use super::links::{Link, is_root, links, original, parent};
use crate::edge_family::EdgeFamily;
use crate::options::{TypeSet, ViewOptions};

/// A file or a library of no more types than this is drawn whole.
const FEW: usize = 30;
/// Of a larger one that no topology uses, the picture starts from about so many.
const PRINCIPAL: usize = 7;
/// What those types hold and need is added while the picture has no more boxes than this.
const ROOM: usize = 20;
/// Up to so many boxes, all list their members, and built-in types are added too.
const SMALL: usize = 14;
/// A more distant ancestor is only named.
const ANCESTORS: usize = 8;

/// From what a topology is made of to what only serves that.
const KINDS: [TypeKind; 8] = {
    use TypeKind::*;
    [Node, Relationship, Policy, Group, Capability, Interface, Artifact, Data]
};

pub(super) type TypeIds = IndexSet<TypeId, FxBuildHasher>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    /// It is there for context.
    Name,
    /// Long lists are counted.
    Members,
    /// The user has chosen it.
    Everything,
}

pub(super) struct Selection<'a> {
    types: &'a Types,
    pub boxes: IndexMap<TypeId, Detail, FxBuildHasher>,
    /// Those that are not built in.
    pub defined: TypeIds,
    /// Among those.
    children: FxHashMap<TypeId, Vec<TypeId>>,
}

/// Whether the types view can show a type of this full or short name.
pub fn has_type(analysis: &Analysis, name: &str) -> bool {
    !named(&analysis.types, &everything(analysis), &[name.into()]).is_empty()
}

impl<'a> Selection<'a> {
    pub fn of(analysis: &'a Analysis, drawn: NamedTopology, options: &ViewOptions) -> Self {
        let types = &analysis.types;
        let defined = defined(types);
        let mut children = FxHashMap::<_, Vec<_>>::default();
        for (child, parent) in defined.iter().filter_map(|&it| Some((it, parent(types, it)?))) {
            children.entry(parent).or_default().push(child);
        }
        let mut this = Self { types, boxes: IndexMap::default(), defined, children };
        let chosen = match options.types.is_empty() {
            true => TypeIds::default(),
            false => named(types, &everything(analysis), &options.types),
        };
        match options.type_set {
            TypeSet::Chosen if !chosen.is_empty() => {}
            TypeSet::All => this.add(&with_used(this.defined.clone(), analysis), Detail::Members),
            _ => this.start_from(&this.usual(analysis, drawn)),
        }
        // Last, so that choosing a type never takes another out of the picture.
        this.add(&chosen, Detail::Everything);
        for &ty in &chosen {
            for neighbour in this.neighbours(ty) {
                this.raise(neighbour, Detail::Name);
            }
        }
        this
    }

    /// What it derives from, holds and needs, and what derives from it.
    pub fn neighbours(&self, ty: TypeId) -> Vec<TypeId> {
        let linked = links(self.types, ty).into_iter().map(|it| it.target);
        let children = self.children.get(&ty).into_iter().flatten().copied();
        parent(self.types, ty).into_iter().chain(linked).chain(children).collect()
    }

    /// A few types of the file's own; or else those that are used; or else a library's principal ones.
    fn usual(&self, analysis: &Analysis, drawn: NamedTopology) -> TypeIds {
        let (types, file) = (self.types, drawn.unit.source.id());
        let own = types.defined().filter(|(_, it)| it.name.span().file == file);
        let own: TypeIds = own.map(|(ty, _)| original(types, ty)).collect();
        let used = with_used(TypeIds::default(), analysis);
        match own.len() {
            1..=FEW => {
                own.into_iter().chain(used.into_iter().filter(|&it| !types[it].built_in)).collect()
            }
            _ if !used.is_empty() => used,
            0 => principal(types, &self.defined),
            _ => principal(types, &own),
        }
    }

    fn start_from(&mut self, subjects: &TypeIds) {
        let types = self.types;
        self.add(subjects, Detail::Members);
        // A built-in type holds much that has nothing to do with this template.
        let all = subjects.iter().flat_map(|&ty| {
            let counts =
                move |it: &Link| !types[ty].built_in || it.family == EdgeFamily::Requirement;
            links(types, ty).into_iter().filter(counts)
        });
        let all: Vec<_> = all.collect();
        let families = [EdgeFamily::Requirement, EdgeFamily::Capability, EdgeFamily::Holding];
        for (is_built_in, room) in [(false, ROOM), (true, SMALL)] {
            for family in families {
                let links = all.iter().filter(|it| it.family == family).map(|it| it.target);
                self.add_if_room(
                    links.filter(|&it| types[it].built_in == is_built_in).collect(),
                    room,
                );
            }
        }
        if self.boxes.len() <= SMALL {
            let own = self.boxes.iter_mut().filter(|(ty, _)| !types[**ty].built_in);
            own.for_each(|(_, detail)| *detail = Detail::Members);
        }
    }

    /// All of them or none, unless that would leave the picture all but empty.
    fn add_if_room(&mut self, mut wanted: TypeIds, room: usize) {
        wanted.retain(|it| !self.boxes.contains_key(it));
        let taken = match self.boxes.len() {
            count if count + wanted.len() <= room => wanted.len(),
            count @ ..=PRINCIPAL => SMALL - count,
            _ => 0,
        };
        wanted.into_iter().take(taken).for_each(|it| self.raise(it, Detail::Name));
    }

    /// With their ancestors.
    fn add(&mut self, subjects: &TypeIds, detail: Detail) {
        let types = self.types;
        subjects.iter().for_each(|&ty| self.raise(ty, detail));
        for &ty in subjects {
            let ancestors = std::iter::successors(parent(types, ty), |&it| parent(types, it));
            for it in ancestors.take(ANCESTORS) {
                self.raise(it, if types[it].built_in { Detail::Name } else { Detail::Members });
            }
        }
    }

    fn raise(&mut self, ty: TypeId, least: Detail) {
        let detail = self.boxes.entry(ty).or_insert(least);
        *detail = least.max(*detail);
    }
}

/// All that can be chosen: those that are defined or used, and the built-in ones that they lead to.
pub(super) fn everything(analysis: &Analysis) -> TypeIds {
    let types = &analysis.types;
    let (mut all, mut at) = (with_used(defined(types), analysis), 0);
    while let Some(&ty) = all.get_index(at) {
        all.extend(parent(types, ty));
        all.extend(links(types, ty).into_iter().map(|it| it.target));
        at += 1;
    }
    all
}

fn defined(types: &Types) -> TypeIds {
    types.defined().map(|(ty, _)| original(types, ty)).collect()
}

/// A name that is no type's full name may be a short one.
fn named(types: &Types, all: &TypeIds, names: &[String]) -> TypeIds {
    let full: FxHashSet<_> = all.iter().map(|&it| types[it].name()).collect();
    let (long, short): (FxHashSet<_>, FxHashSet<_>) =
        names.iter().map(String::as_str).partition(|it| full.contains(it));
    let is_named = |name: &str| long.contains(name) || short.contains(short_name(name));
    all.iter().copied().filter(|&it| is_named(types[it].name())).collect()
}

/// Adds the types of all templates. Of the built-in ones, only those of nodes are worth a box.
fn with_used(mut all: TypeIds, analysis: &Analysis) -> TypeIds {
    let types = &analysis.types;
    for NamedTopology { topology, .. } in analysis.topologies() {
        let mappings = topology.template.substitution_mappings.iter();
        let substituted =
            mappings.map(|it| named_type(types, TypeKind::Node, it.node_type.as_ref()));
        let others = (topology.relationships.iter().filter_map(|it| it.ty))
            .chain(topology.groups_and_policies(types).map(|(_, ty, _)| ty))
            .filter(|&it| !types[it].built_in && !is_root(types, it));
        let used = substituted.chain(topology.nodes.iter().map(|it| it.ty)).chain(others);
        all.extend(used.filter(|&it| types[it].definition.is_some()).map(|it| original(types, it)));
    }
    all
}

/// The first kinds of `library`, while they are few. Of a kind that is too large by itself, those
/// with the most lines to the others, and one of each family before a second of any.
fn principal(types: &Types, library: &TypeIds) -> TypeIds {
    if library.len() <= FEW {
        return library.clone();
    }
    let mut all = TypeIds::default();
    for kind in KINDS {
        let mut next: Vec<_> =
            library.iter().copied().filter(|&it| types[it].kind() == kind).collect();
        if all.is_empty() && next.len() > PRINCIPAL {
            let degrees = degrees(types, library);
            next.lean_sort_by_key(|it| Reverse(degrees.get(it).copied()));
            let mut seen = FxHashSet::default();
            let is_first = |&ty: &TypeId| seen.insert(family(types, ty, types[ty].name()));
            let (firsts, others): (Vec<_>, Vec<_>) = next.into_iter().partition(is_first);
            return firsts.into_iter().chain(others).take(PRINCIPAL).collect();
        }
        if all.len() + next.len() <= PRINCIPAL {
            all.extend(next);
        }
    }
    all
}

fn degrees(types: &Types, library: &TypeIds) -> FxHashMap<TypeId, usize> {
    let mut degrees = FxHashMap::default();
    for &ty in library {
        let linked = links(types, ty).into_iter().map(|it| it.target).chain(parent(types, ty));
        for other in linked.collect::<TypeIds>().into_iter().filter(|it| library.contains(it)) {
            [ty, other].into_iter().for_each(|end| *degrees.entry(end).or_default() += 1);
        }
    }
    degrees
}
