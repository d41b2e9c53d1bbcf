//! The target of a requirement assignment: whether it exists, and can do what is asked of it.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity, list_names};
use toscope_model::topology::{Relationship, Topology};
use toscope_model::types::TypeId;
use toscope_syntax::grammar::RequirementAssignment;
use toscope_yaml::{Name, Suggest};

use super::context::Context;

impl Context<'_> {
    pub(super) fn unknown_target(
        &mut self,
        topology: &Topology,
        relationship: &Relationship,
        name: &Name,
    ) {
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
            let ty = topology.node_named(near).map(|node| topology.nodes[node].ty);
            let is_fitting = ty.is_some_and(|ty| self.fits(topology, relationship, ty));
            (!is_fitting && self.report.may_search())
                .then(|| self.closest(name, fitting()))
                .flatten()
                .filter(|it| distance(it) <= distance(near))
                .unwrap_or(near)
        });
        self.report.push(match meant {
            _ if topology.template.has_errors => return,
            // A template is often called after its type, but for a capital letter.
            Some(meant)
                if let Some(ty) =
                    self.near_node_type(name).filter(|ty| distance(ty) < distance(meant)) =>
            {
                error.suggest(name, &ty)
            }
            Some(meant) => error.suggest(name, meant),
            None if !like_type && let Some(meant) = self.near_node_type(name) => {
                error.suggest(name, &meant)
            }
            None if like_type && self.may_be_imported_type(&[TypeKind::Node], name) => return,
            None if like_type => {
                let error =
                    error.with_message(format!("there is no node template or node type `{name}`"));
                self.with_type_hints(error, &[TypeKind::Node], name)
            }
            None => self.with_candidates(error, topology, relationship),
        });
    }

    fn near_node_type(&self, name: &Name) -> Option<String> {
        let capitalized = name.starts_with(char::is_uppercase);
        let names = capitalized.then(|| self.type_names(TypeKind::Node, name))??;
        self.closest(name, names.iter().map(String::as_str)).map(Into::into)
    }

    fn fits(&self, topology: &Topology, relationship: &Relationship, ty: TypeId) -> bool {
        self.report.searched(2);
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
        if !self.report.may_search() {
            return error;
        }
        let others = topology.nodes.iter().enumerate().filter(|(at, _)| *at != relationship.source);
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

    pub(super) fn target(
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
                let shown = |all: Option<&[TypeId]>| self.names_of(all);
                if let Some(required) = required.filter(|&it| !types.may_derive(capability.ty, it))
                {
                    let message = format!(
                        "`{requirement}` needs a capability of type `{}`, but `{}` is of type `{}`",
                        self.name_of(required),
                        capability.name,
                        self.name_of(capability.ty)
                    );
                    // Every node has the `feature` that `dependency` asks for, so naming another
                    // says more, not less.
                    let is_any_capability = types
                        .built_in(TypeKind::Capability, "Node")
                        .is_some_and(|it| types.derives(it, required));
                    if is_any_capability {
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
                    // The normative types allow so few sources that orchestrators ignore their
                    // lists.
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
                    self.unknown_name(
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
                let has_same_name =
                    |ty: TypeId| ty != required && self.name_of(ty) == self.name_of(required);
                let same_name = types[ty]
                    .capabilities
                    .iter()
                    .flat_map(|it| types.ancestors(it.ty))
                    .find(|it| has_same_name(*it));
                match same_name.and_then(|it| types[it].definition.as_ref()) {
                    Some(other) => error(Rule::MissingCapability, message).hint_at(
                        other.name.span(),
                        "it has one of another type of that name, from another file",
                    ),
                    None => error(Rule::MissingCapability, message),
                }
            }
        };
        self.report.push(problem);
    }

    pub(super) fn open_target(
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
        let required = relationship
            .definition
            .as_ref()
            .and_then(|it| it.capability)
            // Every node has the `feature` that `dependency` asks for.
            .filter(|&it| self.types.built_in(TypeKind::Capability, "Node") != Some(it));
        if let Some((name, required)) = assignment.capability.as_ref().zip(required)
            && self
                .types
                .lookup(TypeKind::Capability, name)
                .is_some_and(|ty| !self.types.may_derive(ty, required))
            && wanted
                .or(defined)
                .is_none_or(|node| self.types[node].capabilities.get(name).is_none())
        {
            let message = format!(
                "`{requirement}` needs a capability of type `{}`, and `{name}` does not derive from that",
                self.name_of(required)
            );
            let error = Diagnostic::error(Rule::MissingCapability, name.span(), message);
            self.report.push(error.at_most(self.dialect.unenforced_rule()));
        }
    }
}
