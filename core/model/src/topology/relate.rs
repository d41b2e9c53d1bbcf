//! Turns requirement assignments into relationships (1.3, section 3.8.2; 2.0, Requirement Assignment).

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_base::diagnostic::closest;
use toscope_syntax::grammar::RequirementAssignment;

use super::expansion_budget::ExpansionBudget;
use super::{Relationship, Target, Topology, count_of, template_type};
use crate::types::{Capability, TypeId, Types};

impl Topology {
    pub(super) fn relate(&mut self, types: &Types, expansion: &mut ExpansionBudget) {
        let count = self.nodes.iter().map(|node| node.template.requirements.len()).sum();
        self.relationships.reserve_exact(count);
        self.graph.reserve_edges(count);
        self.graph.reserve_nodes(self.nodes.len());
        self.nodes.iter().for_each(|_| _ = self.graph.add_node(()));
        let mut counts = FxHashMap::<&str, (u32, Option<u64>)>::default();
        let templates: Vec<_> = self.nodes.iter().map(|node| node.template.clone()).collect();
        for (source, template) in templates.iter().enumerate() {
            let first = self.relationships.len();
            counts.clear();
            for (position, assignment) in template.requirements.iter().enumerate() {
                let (index, preceding) = counts.entry(&assignment.name).or_insert((0, Some(0)));
                let mut relationship = self.relationship(types, source, position, *index);
                let shared = relationship.template.map(|it| self.relationship_templates[it].weight);
                let weight =
                    relationship.members.properties.weight().saturating_add(shared.unwrap_or(0));
                if !expansion.admits(weight, assignment.name.span()) {
                    (relationship.members, relationship.template) = Default::default();
                }
                relationship.preceding = *preceding;
                relationship.hosts = self.hosts(types, &relationship);
                *index += 1;
                *preceding = preceding
                    .zip(count_of(assignment.count.as_ref()))
                    .map(|(sum, count)| sum.saturating_add(count));
                if let Target::Node(target) = relationship.target {
                    self.graph.add_edge(
                        (source as u32).into(),
                        (target as u32).into(),
                        self.relationships.len(),
                    );
                }
                self.relationships.push(relationship);
            }
            self.nodes[source].relationships = first..self.relationships.len();
        }
    }

    fn relationship(
        &self,
        types: &Types,
        source: usize,
        position: usize,
        index: u32,
    ) -> Relationship {
        let node = &self.nodes[source];
        let assignment = &node.template.requirements[position];
        let known = &types[node.ty].requirements;
        let meant = || {
            known.get(closest(&assignment.name, known.names()).filter(|_| types[node.ty].complete)?)
        };
        let definition = known.get(&assignment.name).or_else(meant).cloned();
        let target = match &assignment.node {
            None => Target::Open(None),
            Some(name) => match self.node_named(name) {
                Some(target) => Target::Node(target),
                None if self.dialect.blueprint => Target::Unknown,
                None => types
                    .lookup(TypeKind::Node, name)
                    .map_or(Target::Unknown, |ty| Target::Open(Some(ty))),
            },
        };
        // 2.0 looks for a type first, and 1.x does not say.
        let is_type = |name: &&_| {
            self.dialect.has_namespaces() && types.lookup(TypeKind::Relationship, name).is_some()
        };
        let template = assignment
            .relationship
            .as_ref()
            .filter(|name| !is_type(name))
            .and_then(|name| self.relationship_template_named(name));
        let ty = match (template, &assignment.relationship) {
            (Some(at), _) => {
                Some(template_type(types, TypeKind::Relationship, &self.relationship_templates[at]))
            }
            (None, Some(name)) => Some(types.resolve(TypeKind::Relationship, name)),
            (None, None) => definition.as_ref().and_then(|definition| definition.relationship),
        };
        let refinements = definition.as_ref().map_or(&[][..], |it| &it.refinements);
        let members = types.relationship_members(ty.unwrap_or(TypeId::UNKNOWN), refinements);
        let mut relationship = Relationship {
            members,
            preceding: None,
            source,
            position,
            index,
            definition,
            target,
            capability: None,
            ty,
            template,
            hosts: false,
            matched: false,
            open_reason: super::OpenReason::NotSearched,
        };
        relationship.capability = self.choose_capability(types, &relationship, assignment);
        relationship
    }

    /// The one that is named, or else the best of those of the wanted type.
    pub(super) fn choose_capability(
        &self,
        types: &Types,
        relationship: &Relationship,
        assignment: &RequirementAssignment,
    ) -> Option<Arc<Capability>> {
        let offered = &types[self.nodes[relationship.target.node()?].ty].capabilities;
        let required =
            relationship.definition.as_ref().and_then(|definition| definition.capability);
        let defined = relationship.definition.as_ref().and_then(|it| it.capability_name.as_ref());
        let wanted = match assignment.capability.as_ref().or(defined) {
            Some(name) => match offered.get(name) {
                Some(named) => return Some(named.clone()),
                None => Some(types.resolve(TypeKind::Capability, name)),
            },
            None => required,
        };
        let valid_targets = relationship.ty.and_then(|ty| types[ty].valid_types.as_deref());
        let source = self.nodes[relationship.source].ty;
        let rank = |capability: &&Arc<Capability>| {
            (
                required.is_none_or(|required| types.derives(capability.ty, required)),
                types.may_be_among(source, capability.valid_source_types.as_deref()),
                types.may_be_among(capability.ty, valid_targets),
                relationship.ty.is_none_or(|ty| {
                    types.may_be_among(ty, capability.valid_relationship_types.as_deref())
                }),
                capability.name == assignment.name,
                Some(capability.ty) == wanted,
            )
        };
        let fits = |capability: &&Arc<Capability>| match wanted {
            Some(wanted) => types.derives(capability.ty, wanted),
            None => {
                capability.name == assignment.name
                    || valid_targets
                        .is_some_and(|all| all.iter().any(|&it| types.derives(capability.ty, it)))
            }
        };
        offered.iter().filter(fits).min_by_key(|it| std::cmp::Reverse(rank(it))).cloned()
    }
}
