//! The nodes whose types suit a requirement, found once for all requirements that ask the same.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::sort::LeanSort;
use toscope_syntax::grammar::Restriction;

use crate::topology::work::Work;
use crate::topology::{Relationship, Topology};
use crate::types::{Capability, TypeId, Types};

const STEPS_PER_TYPE: usize = 20;

/// A node, and the capability at which the relationship would end.
pub(super) type Offer = (usize, Option<Arc<Capability>>);

/// All of a relationship that `offered_capability` depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Demand<'a> {
    nodes: Vec<TypeId>,
    capability: Option<TypeId>,
    /// The capability that the assignment and the definition name, and the type of that name.
    named: [Option<(&'a str, Option<TypeId>)>; 2],
    /// Only where some capability is called the same.
    name: Option<&'a str>,
    /// Of the source's type and the relationship's, the ancestors that some capability asks for.
    lineages: [Option<Vec<TypeId>>; 2],
    /// The capabilities and the nodes at which the relationship's type may end.
    ends: [Option<&'a [TypeId]>; 2],
}

/// The node types that the topology uses, by what they derive from and by what they offer.
pub(super) struct TypeIndex<'a> {
    types: &'a Types,
    topology: &'a Topology,
    nodes: FxHashMap<TypeId, Vec<usize>>,
    /// From a type to its children and its copies, and from a capability type to the node types
    /// that offer it.
    below: FxHashMap<TypeId, Vec<TypeId>>,
    by_capability_name: FxHashMap<&'a str, Vec<TypeId>>,
    /// The types that capabilities name as their valid sources and relationships.
    asked_for: FxHashSet<TypeId>,
    /// The node types in use that `below` leads to.
    reached: FxHashMap<TypeId, Rc<[TypeId]>>,
}

impl<'a> TypeIndex<'a> {
    pub fn new(types: &'a Types, topology: &'a Topology) -> Self {
        let mut index = Self {
            types,
            topology,
            nodes: FxHashMap::default(),
            below: FxHashMap::default(),
            by_capability_name: FxHashMap::default(),
            asked_for: FxHashSet::from_iter([TypeId::UNKNOWN]),
            reached: FxHashMap::default(),
        };
        let mut linked = FxHashSet::default();
        for (at, node) in topology.nodes.iter().enumerate() {
            let of_type = index.nodes.entry(node.ty).or_default();
            of_type.push(at);
            if of_type.len() > 1 {
                continue;
            }
            index.link(node.ty, &mut linked);
            for capability in types[node.ty].capabilities.iter() {
                index.link(capability.ty, &mut linked);
                index.below.entry(capability.ty).or_default().push(node.ty);
                index.by_capability_name.entry(&capability.name).or_default().push(node.ty);
                let lists = [&capability.valid_source_types, &capability.valid_relationship_types];
                let listed = lists.into_iter().flatten().flat_map(|all| all.iter());
                index.asked_for.extend(listed.map(|&it| types.original(it)));
            }
        }
        index
    }

    fn link(&mut self, ty: TypeId, linked: &mut FxHashSet<TypeId>) {
        for ty in self.types.ancestors(ty).take_while(|&it| linked.insert(it)) {
            let original = Some(self.types.original(ty)).filter(|&it| it != ty);
            for above in self.types[ty].parent.into_iter().chain(original) {
                self.below.entry(above).or_default().push(ty);
            }
        }
    }

    pub fn demand(&self, open: &'a Relationship) -> Demand<'a> {
        let (types, assignment) = (self.types, self.topology.assignment(open));
        let definition = open.definition.as_deref();
        let named =
            [assignment.capability.as_ref(), definition.and_then(|it| it.capability_name.as_ref())];
        let lineage = |ty| {
            let ancestors = types.ancestors(ty).map(|it| types.original(it));
            ancestors.filter(|it| self.asked_for.contains(it)).collect()
        };
        let relationship = open.ty.map(|it| &types[it]);
        Demand {
            nodes: self.topology.wanted_types(types, open).collect(),
            capability: definition.and_then(|it| it.capability),
            named: named
                .map(|it| it.map(|it| (it.as_str(), types.lookup(TypeKind::Capability, it)))),
            name: Some(assignment.name.as_str())
                .filter(|it| self.by_capability_name.contains_key(it)),
            lineages: [Some(self.topology.nodes[open.source].ty), open.ty]
                .map(|it| it.map(lineage)),
            ends: [
                relationship.and_then(|it| it.valid_types.as_deref()),
                relationship.and_then(|it| it.restriction(Restriction::TargetNodes)),
            ],
        }
    }

    /// In the file's order. `None` when the budget runs out.
    pub fn offers(
        &mut self,
        work: &Work,
        open: &Relationship,
        demand: &Demand,
    ) -> Option<Vec<Offer>> {
        let (types, topology) = (self.types, self.topology);
        let mut offers = Vec::new();
        for &ty in self.likely_types(work, demand)?.iter() {
            let nodes = &self.nodes[&ty];
            work.add(STEPS_PER_TYPE + types.ancestors(ty).count() / 4 + nodes.len())?;
            if let Ok(capability) = topology.offered_capability(types, open, nodes[0]) {
                let serves =
                    |&&it: &&usize| topology.serves_own_template(it, capability.as_deref());
                offers.extend(nodes.iter().filter(serves).map(|&it| (it, capability.clone())));
            }
        }
        offers.lean_sort_by_key(|(node, _)| *node);
        Some(offers)
    }

    /// The shortest list at hand that has all node types that meet `demand`.
    fn likely_types(&mut self, work: &Work, demand: &Demand) -> Option<Rc<[TypeId]>> {
        let named = demand.named[0].or(demand.named[1]);
        let capability = demand.capability.filter(|_| named.is_none());
        let mut lists = Vec::new();
        for &wanted in demand.nodes.iter().chain(&capability) {
            lists.push(self.reach(work, wanted)?);
        }
        if let Some((name, ty)) = named {
            let mut all = self.by_capability_name.get(name).cloned().unwrap_or_default();
            if let Some(ty) = ty {
                let of_type = self.reach(work, ty)?;
                let lacks_name = |it: &&TypeId| self.types[**it].capabilities.get(name).is_none();
                all.extend(of_type.iter().filter(lacks_name));
            }
            work.add(all.len() / 16)?;
            lists.push(all.into());
        }
        let shortest = lists.into_iter().min_by_key(|it| it.len());
        Some(shortest.unwrap_or_else(|| self.nodes.keys().copied().collect()))
    }

    fn reach(&mut self, work: &Work, from: TypeId) -> Option<Rc<[TypeId]>> {
        let from = self.types.original(from);
        if let Some(known) = self.reached.get(&from) {
            return Some(known.clone());
        }
        let (mut pending, mut seen, mut found) = (vec![from], FxHashSet::default(), Vec::new());
        while let Some(ty) = pending.pop() {
            if seen.insert(ty) {
                let below = self.below.get(&ty).map_or(&[][..], Vec::as_slice);
                work.add(1 + below.len())?;
                pending.extend(below);
                found.extend(Some(ty).filter(|it| self.nodes.contains_key(it)));
            }
        }
        Some(self.reached.entry(from).or_insert(found.into()).clone())
    }
}
