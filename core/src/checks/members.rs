//! Definitions of capabilities and requirements in a node type (1.3, sections 3.7.2 and 3.7.3).

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Context;
use super::properties::Role;
use crate::diagnostic::{Diagnostic, Rule};
use crate::grammar::{CapabilityDefinition, Occurrences, RequirementDefinition, TypeKind};
use crate::topology::Entity;
use crate::types::{Type, TypeId};
use crate::yaml::Name;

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
                (None, None) if base.complete && !definition.garbled => {
                    self.lacks("capability", &definition.name, "type", base.capabilities.names());
                }
                (Some(written), Some(inherited)) => {
                    self.narrows(TypeKind::Capability, written, Some(inherited.ty), &inherited.name)
                }
                _ => {}
            }
            self.narrows_occurrences(
                definition.occurrences,
                inherited.and_then(|it| it.occurrences),
            );
            let (properties, attributes) = self.types.capability_members(inherited, capability.ty);
            for (role, own, inherited, refined) in [
                (Role::Property, &definition.properties, &properties, &capability.properties),
                (Role::Attribute, &definition.attributes, &attributes, &capability.attributes),
            ] {
                self.definitions(role, own, inherited, refined, Some(Entity::AnyOf(owner)));
                if self.types[capability.ty].complete {
                    self.untyped(role, own, inherited);
                }
            }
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
                        written
                            .iter()
                            .for_each(|written| self.narrows(kind, written, old, &inherited.name));
                    }
                    self.narrows_occurrences(definition.occurrences, inherited.occurrences);
                }
                None if definition.capability.is_none()
                    && base.complete
                    && !definition.garbled
                    && !self.dialect.draft_forms =>
                {
                    self.lacks("requirement", name, "capability", base.requirements.names());
                }
                None => {}
            }
            if let Some(ty) = definition
                .relationship
                .as_ref()
                .map(|it| self.types.resolve(TypeKind::Relationship, it))
            {
                self.interface_definitions(
                    ty,
                    &self.types[ty].interfaces,
                    self.types[ty].complete,
                    &definition.interfaces,
                );
            }
        }
    }

    fn lacks<'n>(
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
    /// that does not narrow the inherited one is only doubtful.
    fn narrows(
        &mut self,
        kind: TypeKind,
        written: &Name,
        inherited: Option<TypeId>,
        member: &Name,
    ) {
        let new = self.types.resolve(kind, written);
        if let Some(old) =
            inherited.filter(|&old| !self.types.may_derive(new, old) && !self.dialect.draft_forms)
        {
            let message = format!(
                "`{member}` is inherited with `{}`, and `{written}` does not derive from that",
                self.name_of(old)
            );
            let warning = Diagnostic::warning(Rule::InvalidRefinement, written.span(), message);
            self.report.push(warning.hint_at(member.span(), "it refines this definition"));
        }
    }

    fn narrows_occurrences(&mut self, own: Option<Occurrences>, inherited: Option<Occurrences>) {
        if let Some((own, inherited)) =
            own.zip(inherited).filter(|(own, inherited)| !own.is_within(inherited))
        {
            let message = format!("`{own}` is not within the inherited occurrences, `{inherited}`");
            self.report.push(Diagnostic::warning(Rule::InvalidRefinement, own.span, message));
        }
    }
}
