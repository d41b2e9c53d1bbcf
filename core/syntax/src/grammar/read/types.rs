//! Reads the eight kinds of type (1.3, section 3.7).

use toscope_base::TypeKind;

use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::grammar::ast::{InterfaceOwner, Restriction, TypeDefinition, valid_kinds};
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    pub fn type_definition(&mut self, kind: TypeKind, named: NamedEntry) -> TypeDefinition {
        let NamedEntry { name, entry, .. } = named;
        let definition_kind = DefinitionKind::Type(kind);
        let (fields, interface) = if kind == TypeKind::Interface {
            let (fields, direct) = self.interface_fields(entry, definition_kind);
            let body =
                self.interface_body(name.clone(), &fields, &direct, InterfaceOwner::InterfaceType);
            (fields, Some(body))
        } else {
            (self.fields(entry, definition_kind), None)
        };
        self.text(fields.get("mime_type"));
        self.names(fields.get("file_ext"));
        let lists: &[_] = match kind {
            TypeKind::Capability => &["valid_source_node_types", "valid_source_types"],
            TypeKind::Relationship => &["valid_capability_types", "valid_target_types"],
            _ => &["members", "targets"],
        };
        let valid_types = lists.iter().find_map(|it| fields.get(it)).map(|it| self.names(Some(it)));
        for name in valid_types.iter().flatten() {
            valid_kinds(kind, self.dialect).iter().for_each(|&kind| self.refer(name, kind, false));
        }
        let restrictions = Restriction::ALL.map(|it| {
            let entry = fields.get(it.keyname()).filter(|_| !lists.contains(&it.keyname()));
            self.type_names(entry, it.kind())
        });
        // 3.7.1.1 derives the roots from these.
        let parent = fields.get("derived_from");
        let parent = parent.filter(|it| {
            self.dialect.is_2_0() || !matches!(it.value.text(), Some("None" | "tosca.entity.Root"))
        });
        let derived_from = self.listed_types(parent, kind).unwrap_or_else(|| self.name(parent));
        derived_from.iter().for_each(|it| self.refer(it, kind, !self.dialect.takes_for_root(it)));
        TypeDefinition {
            kind,
            name,
            body: entry.value.clone(),
            has_errors: fields.has_errors
                || parent.is_some() && derived_from.is_none()
                || !fields.is_map("properties"),
            derived_from,
            version: fields.value("version"),
            description: self.description(&fields),
            properties: self.properties(fields.get("properties")),
            attributes: self.attributes(fields.get("attributes")),
            capabilities: self.capability_definitions(fields.get("capabilities")),
            requirements: self.requirement_definitions(fields.get("requirements")),
            interfaces: self.interfaces(fields.get("interfaces"), InterfaceOwner::Type),
            artifacts: self.artifacts(fields.get("artifacts")),
            schema: self.schema_fields(&fields),
            interface,
            valid_types,
            restrictions,
            scalar: self.scalar_definition(&fields),
            triggers: self.triggers(fields.get("triggers")),
        }
    }
}
