//! Requirement assignments: whether a target can do what is asked of it (1.3, section 3.8.2).

use rustc_hash::FxHashMap;

use super::Context;
use crate::diagnostic::{Diagnostic, Rule, Severity, list_names};
use crate::grammar::{RequirementAssignment, TypeKind};
use crate::topology::{Entity, Relationship, Target, Topology};
use crate::types::TypeId;
use crate::value::Owner;
use crate::yaml::Name;

impl<'a> Context<'a> {
    pub(super) fn relationship(&mut self, topology: &'a Topology, relationship: &'a Relationship) {
        let assignment = topology.assignment(relationship);
        let source = topology.nodes[relationship.source].ty;
        let known = &self.types[source].requirements;
        let before = self.report.len();
        if known.get(&assignment.name).is_none() {
            self.unknown_member(
                Rule::UnknownRequirement,
                "requirement",
                source,
                &assignment.name,
                known.names(),
            );
        }
        let defined = self.report.len() == before;
        self.relationship_name(topology, relationship);
        match (relationship.target, &assignment.node) {
            (Target::Unknown, Some(name)) => self.unknown_target(topology, relationship, name),
            (Target::Node(target), Some(name)) if defined => {
                self.target(topology, relationship, name, topology.nodes[target].ty)
            }
            (Target::Open(wanted), _) if defined => {
                self.open_target(assignment, relationship, wanted)
            }
            _ => {}
        }
        let sound =
            self.report.since(before).iter().all(|problem| problem.severity != Severity::Error);
        self.within_occurrences(
            assignment.occurrences,
            relationship.definition.as_ref().and_then(|it| it.occurrences),
        );
        self.relationship_values(topology, relationship, sound);
        if let Some(filter) = &assignment.node_filter {
            let wanted = match relationship.target {
                Target::Node(node) => Some(topology.nodes[node].ty),
                Target::Open(wanted) => {
                    wanted.or(relationship.definition.as_ref().and_then(|it| it.node))
                }
                Target::Unknown => None,
            };
            self.node_filter(Some(Entity::Node(relationship.source)), wanted, filter);
        }
    }

    fn relationship_name(&mut self, topology: &Topology, relationship: &Relationship) {
        let Some(name) = &topology.assignment(relationship).relationship else { return };
        let ty = relationship.ty.unwrap_or(TypeId::UNKNOWN);
        if relationship.template.is_none() && ty == TypeId::UNKNOWN {
            let templates = topology.relationship_templates.iter().map(|it| it.name.as_str());
            let error = Diagnostic::error(
                Rule::UnknownType,
                name.span(),
                format!("there is no relationship type or template `{name}`"),
            );
            match self.closest(name, templates) {
                Some(meant) => self.report.push(error.suggest(name, meant)),
                None if self.types.may_be_missing(name) || topology.template.garbled => {}
                None => {
                    self.report.push(self.with_type_hints(error, &[TypeKind::Relationship], name))
                }
            }
        }
        // `dependency` is the customary way to add a relationship of any type.
        let general = |ty| {
            self.types
                .built_in(TypeKind::Relationship, "DependsOn")
                .is_some_and(|it| self.types.derives(it, ty))
        };
        let defined =
            relationship.definition.as_ref().and_then(|definition| definition.relationship);
        if let Some(defined) = defined.filter(|&it| !general(it) && !self.types.may_derive(ty, it))
        {
            let (requirement, defined) =
                (&topology.assignment(relationship).name, self.name_of(defined));
            let message = format!(
                "`{requirement}` is defined with `{defined}`, and `{}` does not derive from that",
                self.name_of(ty)
            );
            self.report.push(Diagnostic::warning(
                Rule::WrongRelationshipType,
                name.span(),
                message,
            ));
        }
    }

    fn unknown_target(&mut self, topology: &Topology, relationship: &Relationship, name: &Name) {
        let error = Diagnostic::error(
            Rule::UnknownTarget,
            name.span(),
            format!("there is no node template `{name}`"),
        );
        let others = || {
            topology
                .nodes
                .iter()
                .enumerate()
                .filter(|(at, _)| *at != relationship.source)
                .map(|(_, node)| node)
        };
        let fitting = || {
            others()
                .filter(|node| self.fits(topology, relationship, node.ty))
                .map(|node| node.name().as_str())
        };
        let like_type = name.contains(['.', ':']);
        let near = self.closest(name, others().map(|node| node.name().as_str()));
        let distance = |other: &str| strsim::osa_distance(name, other);
        // Of two names that are as near, the one that would do is the one that was meant.
        let meant = near.map(|near| {
            self.closest(name, fitting())
                .filter(|it| distance(it) <= distance(near))
                .unwrap_or(near)
        });
        self.report.push(match meant {
            _ if topology.template.garbled => return,
            Some(meant) => error.suggest(name, meant),
            None if !like_type && let Some(meant) = self.near_node_type(name) => {
                error.suggest(name, &meant)
            }
            None if like_type && self.types.may_be_missing(name) => return,
            None if like_type => {
                let error = Diagnostic {
                    message: format!("there is no node template or node type `{name}`"),
                    ..error
                };
                self.with_type_hints(error, &[TypeKind::Node], name)
            }
            None => self.with_candidates(error, topology, relationship),
        });
    }

    fn near_node_type(&self, name: &Name) -> Option<String> {
        let capitalized = name.starts_with(char::is_uppercase) && !self.report.is_full();
        let names =
            if capitalized { self.types.visible_names(TypeKind::Node, name) } else { Vec::new() };
        self.closest(name, names.iter().map(String::as_str)).map(Into::into)
    }

    fn fits(&self, topology: &Topology, relationship: &Relationship, ty: TypeId) -> bool {
        relationship.definition.as_ref().is_some_and(|definition| {
            let source = topology.nodes[relationship.source].ty;
            let offered = self.types[ty]
                .capabilities
                .iter()
                .filter(|it| self.types.may_be_among(source, it.valid_source_types.as_deref()));
            let has = |wanted| offered.clone().any(|it| self.types.derives(it.ty, wanted));
            definition.node.is_none_or(|node| self.types.derives(ty, node))
                && definition.capability.is_none_or(has)
        })
    }

    fn with_candidates(
        &self,
        error: Diagnostic,
        topology: &Topology,
        relationship: &Relationship,
    ) -> Diagnostic {
        let others = topology
            .nodes
            .iter()
            .enumerate()
            .filter(|(at, _)| *at != relationship.source && !self.report.is_full());
        let fitting: Vec<_> = others
            .filter(|(_, node)| self.fits(topology, relationship, node.ty))
            .map(|(_, node)| node.name().as_str())
            .take(7)
            .collect();
        match (&fitting[..], &topology.assignment(relationship).node) {
            ([only], Some(name)) => {
                error.hint(format!("`{only}` would do")).replace_name(name, only)
            }
            (_, _) if fitting.is_empty() || fitting.len() == 7 => error,
            _ => error.hint(format!("{} would do", list_names(fitting, "or"))),
        }
    }

    fn target(
        &mut self,
        topology: &Topology,
        relationship: &Relationship,
        name: &Name,
        ty: TypeId,
    ) {
        let (types, assignment) = (self.types, topology.assignment(relationship));
        let (requirement, definition) = (&assignment.name, relationship.definition.as_deref());
        let error = |rule, message| {
            self.with_candidates(
                Diagnostic::error(rule, name.span(), message),
                topology,
                relationship,
            )
        };
        let required = definition.and_then(|it| it.capability).filter(|&it| it != TypeId::UNKNOWN);
        let problem = match (
            definition.and_then(|it| it.node),
            &relationship.capability,
            &assignment.capability,
        ) {
            (Some(wanted), ..) if !types.may_derive(ty, wanted) => error(
                Rule::WrongTargetType,
                format!(
                    "`{requirement}` needs a node of type `{}`, but `{name}` is of type `{}`",
                    self.name_of(wanted),
                    self.name_of(ty)
                ),
            ),
            (_, Some(capability), written) => {
                let source = &topology.nodes[relationship.source];
                let valid_targets = relationship.ty.and_then(|it| types[it].valid_types.as_deref());
                let takes = |offered| types.may_be_among(offered, valid_targets);
                let shown = |all: Option<&[TypeId]>| {
                    list_names(all.unwrap_or_default().iter().map(|&it| self.name_of(it)), "or")
                };
                if let Some(required) = required.filter(|&it| !types.may_derive(capability.ty, it))
                {
                    let message = format!(
                        "`{requirement}` needs a capability of type `{}`, but `{}` is of type `{}`",
                        self.name_of(required),
                        capability.name,
                        self.name_of(capability.ty)
                    );
                    // Every node has the `feature` that `dependency` asks for, so naming another says more, not less.
                    let general = types
                        .built_in(TypeKind::Capability, "Node")
                        .is_some_and(|it| types.derives(it, required));
                    if general {
                        return;
                    }
                    Diagnostic::error(
                        Rule::MissingCapability,
                        written.as_ref().unwrap_or(name).span(),
                        message,
                    )
                } else if !types.may_be_among(source.ty, capability.valid_source_types.as_deref()) {
                    let message = format!(
                        "the capability `{}` of `{name}` only serves nodes of type {}",
                        capability.name,
                        shown(capability.valid_source_types.as_deref())
                    );
                    let error = Diagnostic::error(Rule::WrongSourceType, name.span(), message);
                    let error = error.hint(format!(
                        "`{}` is of type `{}`",
                        source.name(),
                        self.name_of(source.ty)
                    ));
                    // The normative types allow so few sources that orchestrators ignore their lists.
                    let mut valid = capability.valid_source_types.iter().flat_map(|all| all.iter());
                    if valid.all(|&it| types[it].built_in) {
                        error.at_most(Severity::Warning)
                    } else {
                        error
                    }
                } else if types[ty].complete
                    && !takes(ty)
                    && !types[ty].capabilities.iter().any(|it| takes(it.ty))
                {
                    let message = format!(
                        "`{}` must end at a capability of type {}, and `{name}` has none",
                        topology.relationship_type_name(types, relationship),
                        shown(valid_targets)
                    );
                    Diagnostic::error(
                        Rule::MissingCapability,
                        assignment.relationship.as_ref().unwrap_or(name).span(),
                        message,
                    )
                } else {
                    return;
                }
            }
            (_, None, _)
                if !types[ty].complete
                    || types[ty].capabilities.iter().any(|it| !types[it.ty].complete) =>
            {
                return;
            }
            (_, None, Some(written)) => match types.lookup(TypeKind::Capability, written) {
                Some(wanted) => {
                    let message =
                        format!("`{name}` has no capability of type `{}`", self.name_of(wanted));
                    Diagnostic::error(Rule::MissingCapability, written.span(), message)
                }
                None if written.contains(['.', ':']) => {
                    return self.type_reference(&[TypeKind::Capability], written);
                }
                None => {
                    let message = format!("`{name}` has no capability `{written}`");
                    self.unknown(
                        Rule::UnknownCapability,
                        written,
                        message,
                        types[ty].capabilities.names(),
                    )
                }
            },
            (_, None, None) => {
                let Some(required) = required else { return };
                let message = format!(
                    "`{requirement}` needs a capability of type `{}`, and `{name}` has none",
                    self.name_of(required)
                );
                error(Rule::MissingCapability, message)
            }
        };
        self.report.push(problem);
    }

    fn open_target(
        &mut self,
        assignment: &RequirementAssignment,
        relationship: &Relationship,
        wanted: Option<TypeId>,
    ) {
        let requirement = &assignment.name;
        let defined = relationship.definition.as_ref().and_then(|definition| definition.node);
        if let (Some(name), Some(wanted), Some(defined)) = (&assignment.node, wanted, defined)
            && !self.types.may_derive(wanted, defined)
        {
            let message = format!(
                "`{requirement}` needs a node of type `{}`, and `{name}` does not derive from that",
                self.name_of(defined)
            );
            return self.report.push(Diagnostic::error(
                Rule::WrongTargetType,
                name.span(),
                message,
            ));
        }
        // A plain word may be a capability of some node that is not known here.
        if let Some(name) = assignment.capability.as_ref().filter(|name| name.contains(['.', ':']))
        {
            self.type_reference(&[TypeKind::Capability], name);
        }
        if !assignment.garbled {
            let message = format!(
                "`{requirement}` names no node template, so an orchestrator has to find its target"
            );
            self.report.push(Diagnostic::info(Rule::OpenRequirement, requirement.span(), message));
        }
    }

    /// `sound` is false when the relationship has a fault that its values may follow from.
    fn relationship_values(
        &mut self,
        topology: &'a Topology,
        relationship: &'a Relationship,
        sound: bool,
    ) {
        let (assignment, this) =
            (topology.assignment(relationship), Entity::Relationship(relationship));
        let template = relationship.template.map(|it| &*topology.relationship_templates[it]);
        let ty = relationship.ty.unwrap_or(TypeId::UNKNOWN);
        let whole = sound
            && !assignment.garbled
            && template.is_none_or(|it| !it.garbled)
            && relationship.target.node().is_some();
        let who = format_args!(
            "the relationship `{}` of `{}`",
            assignment.name,
            topology.nodes[relationship.source].name()
        );
        let needy = whole.then_some((&who as _, assignment.name.span(), Severity::Error));
        let owner = Owner { ty, definitions: &self.types[ty].properties, needy, capability: None };
        self.properties(this, &owner, topology.relationship_properties(relationship));
        self.interface_assignments(this, &assignment.interfaces);
        if let Some(template) = template {
            self.attributes(this, &owner, &self.types[ty].attributes, &template.attributes);
            self.interface_assignments(this, &template.interfaces);
        }
    }

    /// Too few is no fault: an orchestrator may fulfil what is left.
    pub(super) fn occurrences(&mut self, topology: &Topology, node: usize) {
        let incoming = topology.relationships_to(node);
        let mut counts = FxHashMap::<&Name, u64>::default();
        for (relationship, capability) in
            incoming.iter().filter_map(|it| Some((it, it.capability.as_ref()?)))
        {
            let Some(allowed) = capability.occurrences.filter(|it| it.most.is_some()) else {
                continue;
            };
            let count = counts.entry(&capability.name).and_modify(|count| *count += 1).or_insert(1);
            if allowed.most == Some(*count - 1) {
                let message = format!(
                    "more relationships end at the capability `{}` of `{}` than its occurrences, `{allowed}`, allow",
                    capability.name,
                    topology.nodes[node].name()
                );
                let error = Diagnostic::error(
                    Rule::TooManyRelationships,
                    topology.assignment(relationship).name.span(),
                    message,
                );
                self.about(
                    || topology.selection(relationship),
                    |this| this.report.push(error.hint_at(allowed.span, "they are defined here")),
                );
            }
        }
        for relationship in topology.relationships_of(node) {
            let name = &topology.assignment(relationship).name;
            let Some(definition) = relationship.definition.as_ref().filter(|it| it.name == *name)
            else {
                continue;
            };
            let most = definition.occurrences.map_or(Some(1), |occurrences| occurrences.most);
            if most != Some(relationship.index.into()) {
                continue;
            }
            let times = match relationship.index {
                0 => "not be assigned".to_owned(),
                1 => "be assigned only once".to_owned(),
                most => format!("be assigned only {most} times"),
            };
            let error = Diagnostic::error(
                Rule::TooManyRelationships,
                name.span(),
                format!("`{name}` may {times}"),
            );
            let error = match definition.occurrences {
                Some(occurrences) => {
                    error.hint_at(occurrences.span, format!("its occurrences are `{occurrences}`"))
                }
                None => error.hint_at(
                    definition.name.span(),
                    "its definition has no `occurrences`, which means `[1, 1]`",
                ),
            };
            // Where nothing is stated and nothing is joined yet, tools disagree.
            let doubtful = definition.occurrences.is_none() && relationship.target.node().is_none();
            let error = if doubtful { error.at_most(Severity::Warning) } else { error };
            self.about(|| topology.selection(relationship), |this| this.report.push(error));
        }
    }
}
