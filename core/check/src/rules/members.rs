//! Definitions of capabilities and requirements in a node type (1.3, sections 3.7.2 and 3.7.3).

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::Entity;
use toscope_model::types::{Requirement, Sought, Type, TypeId};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{
    CapabilityDefinition, Occurrences, RequirementDefinition, Restriction,
};
use toscope_yaml::{Name, Suggest};

use super::context::Context;
use super::properties::PropertyKind;

impl<'a> Context<'a> {
    pub(super) fn capability_definitions(
        &mut self,
        owner: TypeId,
        base: &Type,
        own: &'a [Arc<CapabilityDefinition>],
    ) {
        for definition in own {
            let Some(capability) = self.types[owner].capabilities.get(&definition.name) else {
                continue;
            };
            let inherited = base.capabilities.get(&definition.name).map(|it| &**it);
            match (&definition.type_name, inherited) {
                (None, None) if base.complete && !definition.has_errors => {
                    self.missing_keyname(
                        "capability",
                        &definition.name,
                        "type",
                        base.capabilities.names(),
                    );
                }
                (Some(written), Some(inherited)) => self.narrowed_type(
                    TypeKind::Capability,
                    written,
                    Some(inherited.ty),
                    &inherited.name,
                ),
                _ => {}
            }
            self.narrows_occurrences(
                definition.occurrences,
                inherited.and_then(|it| it.occurrences),
            );
            let (properties, attributes) = self.types.capability_members(inherited, capability.ty);
            for (value_kind, own, inherited, refined) in [
                (
                    PropertyKind::Property,
                    &definition.properties,
                    &properties,
                    &capability.properties,
                ),
                (
                    PropertyKind::Attribute,
                    &definition.attributes,
                    &attributes,
                    &capability.attributes,
                ),
            ] {
                self.definitions(value_kind, own, inherited, refined, Some(Entity::AnyOf(owner)));
                if self.dialect.must_narrow() {
                    self.added_members(value_kind, capability.ty, own, inherited);
                } else if self.types[capability.ty].complete {
                    self.untyped_members(value_kind, own, inherited);
                }
            }
            let relationships = self.types[capability.ty].restriction(Restriction::Relationships);
            self.narrowed_list(
                &[TypeKind::Relationship],
                definition.valid_relationship_types.as_deref(),
                relationships,
            );
            let of_type = self.types[capability.ty].valid_types.as_deref();
            for name in definition.valid_source_types.iter().flatten() {
                if !self.types.may_be_among(self.types.resolve(TypeKind::Node, name), of_type) {
                    let message = format!(
                        "`{name}` is not a valid source type of `{}`",
                        self.name_of(capability.ty)
                    );
                    self.report.push(Diagnostic::error(
                        Rule::InvalidRefinement,
                        name.span(),
                        message,
                    ));
                }
            }
        }
    }

    pub(super) fn requirement_definitions(
        &mut self,
        owner: TypeId,
        base: &Type,
        own: &'a [Arc<RequirementDefinition>],
    ) {
        let mut seen = FxHashMap::default();
        for definition in own {
            let name = &definition.name;
            if let Some(first) = seen.insert(name, name.span()) {
                let error = Diagnostic::error(
                    Rule::DuplicateKey,
                    name.span(),
                    format!("the requirement `{name}` is defined twice"),
                );
                self.report.push(error.hint_at(first, "this definition is lost"));
            }
            definition
                .node_or_capability
                .iter()
                .for_each(|it| self.type_reference(&[TypeKind::Capability, TypeKind::Node], it));
            match base.requirements.get(name) {
                Some(inherited) => {
                    for (kind, written, old) in [
                        (TypeKind::Capability, &definition.capability, inherited.capability),
                        (TypeKind::Node, &definition.node, inherited.node),
                        (TypeKind::Relationship, &definition.relationship, inherited.relationship),
                    ] {
                        written.iter().for_each(|written| {
                            self.narrowed_type(kind, written, old, &inherited.name)
                        });
                    }
                    self.narrows_occurrences(definition.occurrences, inherited.occurrences);
                }
                None if definition.capability.is_none()
                    && base.complete
                    && !definition.has_errors
                    && !self.dialect.tolerates(Tolerance::UntypedDefinitions) =>
                {
                    self.missing_keyname(
                        "requirement",
                        name,
                        "capability",
                        base.requirements.names(),
                    );
                }
                None => {}
            }
            let Some(requirement) = self.types[owner].requirements.get(name) else { continue };
            self.offered_capability(definition, requirement);
            if self.dialect.must_narrow() {
                self.required_capability(definition, requirement, base);
                self.refined_relationship(owner, definition, requirement, base);
                continue;
            }
            if let Some(filter) = &definition.node_filter {
                self.node_filter(Some(Entity::AnyOf(owner)), requirement.node, filter);
            }
            if let Some(ty) = requirement.relationship {
                self.interface_definitions(
                    Entity::AnyOf(ty),
                    &self.types[ty].interfaces,
                    self.types[ty].complete,
                    &definition.interfaces,
                );
            }
        }
    }

    /// 2.0, Requirement Definition: `capability` names a type, or a capability of `node`.
    fn required_capability(
        &mut self,
        own: &RequirementDefinition,
        requirement: &Requirement,
        base: &Type,
    ) {
        let (types, node) = (self.types, requirement.node.filter(|it| self.types[*it].complete));
        let defined_name =
            base.requirements.get(&own.name).and_then(|it| it.capability_name.as_ref());
        match (&own.capability, requirement.capability) {
            (Some(name), _) if defined_name.is_some() => self.same_capability(name, defined_name),
            (Some(name), Some(TypeId::UNKNOWN)) if requirement.capability_name.is_none() => {
                match node.and_then(|node| self.closest(name, types[node].capabilities.names())) {
                    Some(meant)
                        if self
                            .closest(
                                name,
                                self.type_names(TypeKind::Capability, name)
                                    .iter()
                                    .flatten()
                                    .map(String::as_str),
                            )
                            .is_none_or(|ty| {
                                strsim::osa_distance(name, ty) > strsim::osa_distance(name, meant)
                            }) =>
                    {
                        let message = format!("there is no capability or capability type `{name}`");
                        self.report.push(
                            Diagnostic::error(Rule::UnknownCapability, name.span(), message)
                                .suggest(name, meant),
                        );
                    }
                    _ if node == requirement.node => {
                        self.type_reference(&[TypeKind::Capability], name)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// The type of node that a requirement asks for should have the capability that it asks for.
    fn offered_capability(&mut self, own: &RequirementDefinition, requirement: &Requirement) {
        let types = self.types;
        // 1.x names its root to say that any node will do.
        let is_any_node = |node| types.built_in(TypeKind::Node, "Root") == Some(node);
        let offers = |node: TypeId, wanted| {
            types[node].capabilities.any(&|it| types.may_derive(it.ty, wanted))
        };
        // Its profiles also name an abstract type, and leave the capability to those below it.
        let is_offered_below = |node, wanted| {
            let mut all = types.defined().inspect(|_| self.report.searched(1));
            self.report.may_search()
                && all.any(|(ty, _)| types.derives(ty, node) && offers(ty, wanted))
        };
        if let Some(node) = requirement.node.filter(|&it| types[it].complete && !is_any_node(it))
            && let Some(wanted) = requirement.capability.filter(|it| *it != TypeId::UNKNOWN)
            && let Some(place) = own.node.as_ref().or(own.capability.as_ref())
            && !offers(node, wanted)
            && (self.dialect.must_narrow() || !is_offered_below(node, wanted))
        {
            types.note_absent(Sought::CapabilityOfType);
            let message = format!(
                "`{}` has no capability of type `{}`",
                self.name_of(node),
                self.name_of(wanted)
            );
            // A type that derives from it may have one.
            self.report.push(Diagnostic::warning(Rule::MissingCapability, place.span(), message));
        }
    }

    /// A capability that a definition has chosen by its name stays chosen.
    pub(super) fn same_capability(&mut self, written: &Name, defined_name: Option<&Name>) {
        if let Some(defined_name) = defined_name.filter(|it| *it != written) {
            let message = format!(
                "the requirement is defined for the capability `{defined_name}`, and that may not be changed"
            );
            let error = Diagnostic::error(Rule::InvalidRefinement, written.span(), message);
            self.report.push(
                error
                    .hint_at(defined_name.span(), "it is chosen here")
                    .replace_name(written, defined_name),
            );
        }
    }

    fn refined_relationship(
        &mut self,
        owner: TypeId,
        own: &'a RequirementDefinition,
        requirement: &'a Requirement,
        base: &Type,
    ) {
        let (types, this) = (self.types, Some(Entity::Requirement(owner, requirement)));
        // The standard's test suite has many a valid file without one.
        if requirement.relationship.is_none()
            && own.capability.is_some()
            && !own.has_errors
            && base.complete
        {
            let message =
                format!("the requirement `{}` needs the keyname `relationship`", own.name);
            self.report.push(Diagnostic::warning(Rule::MissingKeyname, own.name.span(), message));
        }
        let ty = requirement.relationship.unwrap_or(TypeId::UNKNOWN);
        let inherited = types.relationship_members(
            ty,
            base.requirements.get(&own.name).map_or(&[], |it| &it.refinements),
        );
        for (value_kind, own, inherited) in [
            (PropertyKind::Property, &own.properties, &inherited.properties),
            (PropertyKind::Attribute, &own.attributes, &inherited.attributes),
        ] {
            self.definitions(
                value_kind,
                own,
                inherited,
                &types.properties(inherited, own, None),
                this,
            );
            self.added_members(value_kind, ty, own, inherited);
        }
        let (known, added): (Vec<_>, Vec<_>) =
            own.interfaces.iter().partition(|it| inherited.interfaces.get(&it.name).is_some());
        self.interface_definitions(
            Entity::Requirement(owner, requirement),
            &inherited.interfaces,
            types[ty].complete,
            known,
        );
        for interface in added {
            self.unknown_member(
                Rule::UnknownInterface,
                "interface",
                ty,
                &interface.name,
                inherited.interfaces.names(),
            );
        }
        own.node_filter.iter().for_each(|filter| self.node_filter(this, requirement.node, filter));
        if requirement.is_past_limit {
            let most = toscope_base::limits::REQUIREMENT_REFINEMENTS;
            let message =
                format!("`{}` is refined more often than the limit of {most} times", own.name);
            let error = Diagnostic::error(Rule::LimitExceeded, own.name.span(), message);
            self.report.push(error.hint("this filter and these refinements do not count"));
        }
    }

    fn missing_keyname<'n>(
        &mut self,
        what: &str,
        name: &Name,
        keyname: &str,
        inherited: impl Iterator<Item = &'n str>,
    ) {
        let message = format!("the {what} `{name}` needs the keyname `{keyname}`");
        let error = Diagnostic::error(Rule::MissingKeyname, name.span(), message);
        self.report.push(error.maybe_suggest(name, self.closest(name, inherited)));
    }

    /// 1.3 has no rule for refining these, and its own types break the obvious one. So a type
    /// that does not narrow the inherited one is only a warning before 2.0.
    pub(super) fn narrowed_type(
        &mut self,
        kind: TypeKind,
        written: &Name,
        inherited: Option<TypeId>,
        member: &Name,
    ) {
        let new = self.types.resolve(kind, written);
        if let Some(old) = inherited.filter(|&old| {
            !self.types.may_derive(new, old)
                && !self.dialect.tolerates(Tolerance::UnrelatedRefinements)
        }) {
            let message = format!(
                "`{member}` is inherited with `{}`, and `{written}` does not derive from that",
                self.name_of(old)
            );
            let problem = Diagnostic::new(
                Rule::InvalidRefinement,
                self.widening_severity(),
                written.span(),
                message,
            );
            self.report.push(problem.hint_at(member.span(), "it refines this definition"));
        }
    }

    fn narrows_occurrences(&mut self, own: Option<Occurrences>, inherited: Option<Occurrences>) {
        if let Some((own, inherited)) =
            own.zip(inherited).filter(|(own, inherited)| !own.is_within(inherited))
        {
            let message = format!(
                "`{own}` is not within the inherited {}, `{inherited}`",
                if self.dialect.counts_relationships() { "range" } else { "occurrences" }
            );
            self.report.push(Diagnostic::new(
                Rule::InvalidRefinement,
                self.widening_severity(),
                own.span,
                message,
            ));
        }
    }
}
