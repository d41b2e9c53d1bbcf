//! The definition of a type as a whole (1.3, section 3.7).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Type, TypeId};
use toscope_model::value::{ValueLabel, Version};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Restriction, Trigger, TypeDefinition, valid_kinds};
use toscope_yaml::{Name, Node};

use super::context::Context;
use super::properties::PropertyKind;

impl<'a> Context<'a> {
    pub(super) fn template_version(&mut self) {
        if let Some(version) = &self.unit.template.template_version {
            self.version("template_version", version.node());
        }
    }

    /// These only label things, so the loose forms of Maven and the like pass.
    fn version(&mut self, keyname: &str, node: &Node) {
        if node.text().is_none_or(|text| Version::parse(text).is_none())
            && !self.dialect.tolerates(Tolerance::FreeFormVersions)
        {
            let message = format!(
                "`{keyname}` takes {}, but this is {}",
                Primitive::Version.value_description(),
                node.describe()
            );
            self.report.push(Diagnostic::error(Rule::WrongValueType, node.span(), message));
        }
    }

    pub(super) fn type_definition(&mut self, id: TypeId, definition: &'a TypeDefinition) {
        let root = Type::root();
        let ty = &self.types[id];
        let base = ty.parent.map_or(&root, |parent| &self.types[parent]);
        let this = Some(Entity::AnyOf(id));
        match (
            &definition.version,
            definition.body.entry("version").and_then(|it| Name::of(&it.key)),
        ) {
            (Some(version), Some(keyname)) if self.dialect.has_exact_types() => {
                _ = self.values().of_type(
                    ValueLabel::Named(&keyname),
                    &Primitive::Version.schema(),
                    version,
                )
            }
            (Some(version), _) => self.version("version", version),
            (None, _) => {}
        }
        for (value_kind, own, inherited, refined) in [
            (PropertyKind::Property, &definition.properties, &base.properties, &ty.properties),
            (PropertyKind::Attribute, &definition.attributes, &base.attributes, &ty.attributes),
        ] {
            // A data type does not know what will hold its values.
            let this = if definition.kind == TypeKind::Data {
                Some(Entity::AnyOf(TypeId::UNKNOWN))
            } else {
                this
            };
            self.definitions(value_kind, own, inherited, refined, this);
            if ty.complete {
                self.untyped_members(value_kind, own, inherited);
            }
        }
        let kinds = valid_kinds(definition.kind, self.dialect);
        definition.valid_types.iter().flatten().for_each(|name| self.type_reference(kinds, name));
        self.narrowed_list(kinds, definition.valid_types.as_deref(), base.valid_types.as_deref());
        for restriction in Restriction::ALL {
            let own = definition.restrictions[restriction as usize].as_deref();
            self.narrowed_list(&[restriction.kind()], own, base.restriction(restriction));
        }
        self.inherited_triggers(id, &definition.triggers);
        if definition.kind == TypeKind::Data {
            self.data_type(id, base, definition);
        }
        if let Some(body) = &definition.interface {
            self.interface_type(ty, base, body);
        }
        self.capability_definitions(id, base, &definition.capabilities);
        self.requirement_definitions(id, base, &definition.requirements);
        self.interface_definitions(
            Entity::AnyOf(id),
            &base.interfaces,
            base.complete,
            &definition.interfaces,
        );
        self.artifacts(Entity::AnyOf(id), base, &definition.artifacts);
        self.triggers_of_type(id, &definition.triggers);
    }

    /// 2.0, Policy Type: triggers may be added, but not changed.
    fn inherited_triggers(&mut self, id: TypeId, own: &[Trigger]) {
        for Trigger { name, .. } in own.iter().filter(|_| self.dialect.must_narrow()) {
            let ancestors = self
                .types
                .ancestors(id)
                .skip(1)
                .filter_map(|ty| self.types[ty].definition.as_ref());
            if let Some(old) = ancestors.flat_map(|it| &it.triggers).find(|it| it.name == *name) {
                let message = format!("the trigger `{name}` is inherited, and may not be changed");
                let error = Diagnostic::error(Rule::InvalidRefinement, name.span(), message);
                self.report.push(error.hint_at(old.name.span(), "it is defined here"));
            }
        }
    }
}
