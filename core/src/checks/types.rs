//! The definition of a type as a whole (1.3, section 3.7).

use super::Context;
use super::properties::Role;
use crate::diagnostic::{Diagnostic, Rule};
use crate::grammar::{TypeDefinition, TypeKind};
use crate::topology::Entity;
use crate::types::{Primitive, Schema, Type, TypeId};
use crate::value::Version;
use crate::yaml::Node;

impl<'a> Context<'a> {
    pub(super) fn template_version(&mut self) {
        if let Some(version) = &self.unit.template.template_version {
            self.version("template_version", version.node());
        }
    }

    /// These only label things, so the loose forms of Maven and the like pass.
    fn version(&mut self, keyname: &str, node: &Node) {
        if node.text().is_none_or(|text| Version::parse(text).is_none())
            && !self.dialect.draft_forms
        {
            let message = format!(
                "`{keyname}` takes {}, but this is {}",
                Primitive::Version.described(),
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
        definition.version.iter().for_each(|version| self.version("version", version));
        for (role, own, inherited, refined) in [
            (Role::Property, &definition.properties, &base.properties, &ty.properties),
            (Role::Attribute, &definition.attributes, &base.attributes, &ty.attributes),
        ] {
            // A data type does not know what will hold its values.
            let this = if definition.kind == TypeKind::Data {
                Some(Entity::AnyOf(TypeId::UNKNOWN))
            } else {
                this
            };
            self.definitions(role, own, inherited, refined, this);
            if ty.complete {
                self.untyped(role, own, inherited);
            }
        }
        for name in definition.valid_types.iter().flatten() {
            self.type_reference(definition.kind.valid_kinds(), name);
        }
        if definition.kind == TypeKind::Data {
            self.data_type(id, definition);
        }
        if let Some(body) = &definition.interface {
            self.interface_type(ty, base, body);
        }
        self.capability_definitions(id, base, &definition.capabilities);
        self.requirement_definitions(base, &definition.requirements);
        self.interface_definitions(id, &base.interfaces, base.complete, &definition.interfaces);
        self.artifacts(Entity::AnyOf(id), base, &definition.artifacts);
        definition.triggers.iter().for_each(|trigger| self.trigger(trigger));
    }

    fn data_type(&mut self, id: TypeId, definition: &TypeDefinition) {
        let ty = &self.types[id];
        self.schema(&definition.schema, &Schema { ty: Some(id), ..ty.schema.clone() });
        if let Some((primitive, first)) = ty.primitive.zip(definition.properties.first()) {
            let message = format!(
                "a data type that derives from `{}` cannot have properties",
                primitive.name()
            );
            self.report.push(Diagnostic::error(
                Rule::InvalidRefinement,
                first.name.span(),
                message,
            ));
        }
    }
}
