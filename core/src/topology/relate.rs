//! Turns requirement assignments into relationships (1.3, section 3.8.2), and finds each node's host.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Relationship, Target, Topology, template_type};
use crate::diagnostic::{Diagnostic, Report, Rule, closest, describe_cycle};
use crate::grammar::{RequirementAssignment, TypeKind};
use crate::types::{Capability, TypeId, Types};

impl Topology {
    pub(super) fn relate(&mut self, types: &Types) {
        self.graph.reserve_nodes(self.nodes.len());
        self.nodes.iter().for_each(|_| _ = self.graph.add_node(()));
        let hosted_on =
            types.built_in(TypeKind::Relationship, "HostedOn").unwrap_or(TypeId::UNKNOWN);
        let mut counts = FxHashMap::<&str, u32>::default();
        let templates: Vec<_> = self.nodes.iter().map(|node| node.template.clone()).collect();
        for (source, template) in templates.iter().enumerate() {
            let first = self.relationships.len();
            counts.clear();
            for (position, assignment) in template.requirements.iter().enumerate() {
                let count = counts.entry(&assignment.name).or_default();
                let mut relationship = self.relationship(types, source, position, *count);
                *count += 1;
                let name = relationship.definition.as_ref().map_or(&assignment.name, |it| &it.name);
                // Where the type does not tell, the customary name does.
                relationship.hosts = match relationship.ty {
                    Some(ty) if types.derives(ty, hosted_on) => true,
                    Some(ty) if types[ty].complete => false,
                    _ => name.as_str() == "host",
                };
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
                None => types
                    .lookup(TypeKind::Node, name)
                    .map_or(Target::Unknown, |ty| Target::Open(Some(ty))),
            },
        };
        let template = assignment
            .relationship
            .as_ref()
            .and_then(|name| self.relationship_template_named(name));
        let ty = match (template, &assignment.relationship) {
            (Some(at), _) => {
                Some(template_type(types, TypeKind::Relationship, &self.relationship_templates[at]))
            }
            (None, Some(name)) => Some(types.resolve(TypeKind::Relationship, name)),
            (None, None) => definition.as_ref().and_then(|definition| definition.relationship),
        };
        let mut relationship = Relationship {
            source,
            position,
            index,
            definition,
            target,
            capability: None,
            ty,
            template,
            hosts: false,
        };
        relationship.capability = self.choose_capability(types, &relationship, assignment);
        relationship
    }

    /// The one that is named, or else the best of those of the wanted type.
    fn choose_capability(
        &self,
        types: &Types,
        relationship: &Relationship,
        assignment: &RequirementAssignment,
    ) -> Option<Arc<Capability>> {
        let offered = &types[self.nodes[relationship.target.node()?].ty].capabilities;
        let required =
            relationship.definition.as_ref().and_then(|definition| definition.capability);
        let wanted = match &assignment.capability {
            Some(name) => match offered.get(name) {
                Some(named) => return Some(named.clone()),
                None => Some(types.resolve(TypeKind::Capability, name)),
            },
            None => required,
        };
        let valid_targets = relationship.ty.and_then(|ty| types[ty].valid_types.as_deref());
        let source = self.nodes[relationship.source].ty;
        let merit = |capability: &&Arc<Capability>| {
            (
                required.is_none_or(|required| types.derives(capability.ty, required)),
                types.may_be_among(source, capability.valid_source_types.as_deref()),
                types.may_be_among(capability.ty, valid_targets),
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
        offered.iter().filter(fits).min_by_key(|it| std::cmp::Reverse(merit(it))).cloned()
    }

    /// A node's host is the target of its first hosting relationship, unless that closes a cycle.
    pub(super) fn settle_hosts(&mut self, report: &mut Report) {
        for node in &mut self.nodes {
            let hosts = |&at: &usize| {
                self.relationships[at].hosts && self.relationships[at].target.node().is_some()
            };
            node.hosting = node.relationships.clone().find(hosts);
        }
        let mut visited = vec![false; self.nodes.len()];
        for start in 0..self.nodes.len() {
            let mut path = Vec::new();
            let mut next = Some(start);
            while let Some(node) = next.filter(|&node| !std::mem::replace(&mut visited[node], true))
            {
                path.push(node);
                next = self.host_of(node);
            }
            let Some(cycle) =
                path.iter().position(|&node| Some(node) == next).map(|at| &mut path[at..])
            else {
                continue;
            };
            cycle.rotate_right(1);
            let Some(closing) =
                self.nodes[cycle[0]].hosting.take().map(|at| &self.relationships[at])
            else {
                continue;
            };
            let names: Vec<_> =
                cycle.iter().map(|&node| self.nodes[node].name().as_str()).collect();
            let assignment = self.assignment(closing);
            let span = assignment.node.as_ref().unwrap_or(&assignment.name).span();
            let mut error = Diagnostic::error(
                Rule::HostingCycle,
                span,
                format!("`{}` is hosted on itself", self.nodes[cycle[0]].name()),
            );
            error.subject = Some(self.selection(closing));
            report.push(if names.len() > 1 { error.hint(describe_cycle(&names)) } else { error });
        }
    }
}
