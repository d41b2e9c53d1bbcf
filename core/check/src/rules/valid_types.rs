//! The lists of valid types: how they are inherited, and what they rule out (2.0, Relationship
//! Type).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::{Relationship, Topology};
use toscope_model::types::TypeId;
use toscope_syntax::grammar::Restriction;
use toscope_yaml::Name;

use super::context::Context;

impl Context<'_> {
    /// 2.0 lets a derived type or a definition shorten such a list, and not lengthen it.
    pub(super) fn narrowed_list(
        &mut self,
        kinds: &[TypeKind],
        own: Option<&[Name]>,
        inherited: Option<&[TypeId]>,
    ) {
        for name in own.unwrap_or_default().iter().filter(|_| self.dialect.must_narrow()) {
            let ty = self.types.lookup_among(kinds, name).unwrap_or(TypeId::UNKNOWN);
            if !self.types.may_be_among(ty, inherited) {
                let message = format!(
                    "the inherited list allows only {}, and `{name}` does not derive from that",
                    self.names_of(inherited)
                );
                let error = Diagnostic::error(Rule::InvalidRefinement, name.span(), message);
                self.report
                    .push(error.hint("a list of valid types may be narrowed, but not widened"));
            }
        }
    }

    /// What the relationship's type and the capability say about each other and about the two ends.
    /// `target` is a node's name and type, or a node type's.
    pub(super) fn restrictions(
        &mut self,
        topology: &Topology,
        relationship: &Relationship,
        target: Option<(&Name, TypeId)>,
    ) {
        let (types, assignment) = (self.types, topology.assignment(relationship));
        // In 1.x the lists may hold node types, and tools choose among the capabilities more freely.
        // So it is held only to a capability and a relationship that it names itself.
        let is_specific = |&ty: &TypeId| {
            types[ty].kind() == TypeKind::Capability
                && types.built_in(TypeKind::Capability, "Node") != Some(ty)
        };
        let is_stated = |&ty: &TypeId| {
            assignment.capability.is_some()
                && assignment.relationship.is_some()
                && types[ty].valid_types.iter().flat_map(|all| all.iter()).all(is_specific)
        };
        let Some(id) = relationship.ty.filter(|it| self.dialect.must_narrow() || is_stated(it))
        else {
            return;
        };
        let (ty, source) = (&types[id], &topology.nodes[relationship.source]);
        let place = assignment
            .relationship
            .as_ref()
            .or(target.map(|it| it.0))
            .unwrap_or(&assignment.name)
            .span();
        let (sources, targets) =
            (ty.restriction(Restriction::SourceNodes), ty.restriction(Restriction::TargetNodes));
        // An open target may turn out to be of a derived type.
        let is_open = relationship.target.node().is_none();
        let may_be = |target| {
            types.may_be_among(target, targets)
                || is_open
                    && targets.unwrap_or_default().iter().any(|&it| types.derives(it, target))
        };
        let problem = match (target, &relationship.capability) {
            _ if !types.may_be_among(source.ty, sources) => {
                let message = format!(
                    "`{}` starts only at nodes of type {}, but `{}` is of type `{}`",
                    ty.name(),
                    self.names_of(sources),
                    source.name(),
                    self.name_of(source.ty)
                );
                Diagnostic::error(Rule::WrongSourceType, place, message)
            }
            (Some((name, target)), _) if !may_be(target) => {
                let message = format!(
                    "`{}` ends only at nodes of type {}, but `{name}` is of type `{}`",
                    ty.name(),
                    self.names_of(targets),
                    self.name_of(target)
                );
                Diagnostic::error(Rule::WrongTargetType, name.span(), message)
            }
            (_, Some(capability))
                if !types.may_be_among(capability.ty, ty.valid_types.as_deref()) =>
            {
                let valid = self.names_of(ty.valid_types.as_deref());
                let message = format!(
                    "`{}` must end at a capability of type {valid}, but `{}` is of type `{}`",
                    ty.name(),
                    capability.name,
                    self.name_of(capability.ty)
                );
                Diagnostic::error(Rule::MissingCapability, place, message)
            }
            (_, Some(capability))
                if !types.may_be_among(id, capability.valid_relationship_types.as_deref()) =>
            {
                let valid = self.names_of(capability.valid_relationship_types.as_deref());
                let message = format!(
                    "the capability `{}` only takes relationships of type {valid}, but this is of type `{}`",
                    capability.name,
                    ty.name()
                );
                Diagnostic::error(Rule::WrongRelationshipType, place, message)
            }
            _ => return,
        };
        self.report.push(problem.at_most(self.dialect.unenforced_rule()));
    }
}
