//! The sections of fields that nodes, relationships, groups and policies have.

use toscope_base::{ItemKind, ItemPath};
use toscope_model::topology::Entity;
use toscope_model::types::{Interface, TypeId};
use toscope_syntax::grammar::InterfaceDefinition;
use toscope_syntax::keynames::DefinitionKind;

use super::cloudify;
use crate::data::{AddButton, Field, PickerKind, Section, SectionKind, Widget};
use crate::inspector::Inspector;

impl<'a> Inspector<'a> {
    pub(super) fn properties(
        self,
        item: &ItemPath,
        this: Entity<'a>,
        capability: Option<&str>,
    ) -> Section {
        let (_, definitions, assigned) = self.finder().properties(this, capability);
        let assigned = assigned.iter().map(|it| it.name.as_str());
        let scales = self.topology.dialect.blueprint
            && (capability.is_some() || item.kind() == Some(ItemKind::Policy));
        let names: Vec<_> = match scales {
            true => cloudify::SCALING.into(),
            false => definitions
                .names()
                .chain(assigned.filter(|it| definitions.get(it).is_none()))
                .collect(),
        };
        let owner = capability.map_or_else(|| item.clone(), |name| item.capability(name));
        let field = |name: &str| self.field_at(name, owner.property(name));
        let kind =
            capability.map_or(SectionKind::Properties, |name| SectionKind::Capability(name.into()));
        Section {
            kind,
            fields: names.into_iter().filter_map(field).collect(),
            add_button: None,
            inherited: Vec::new(),
        }
    }

    /// A keyname that this dialect lacks has a field only if the text has it all the same.
    pub(super) fn keynames(self, item: &ItemPath, keynames: &[(&str, bool)]) -> Vec<Field> {
        let field = |&(name, is_offered): &(&str, bool)| {
            let field = self.field_at(name, item.keyname(name))?;
            let dialect = self.topology.dialect;
            let is_offered =
                is_offered && (!dialect.blueprint || cloudify::has_keyname(dialect, item, name));
            (is_offered || field.value.is_some()).then_some(field)
        };
        keynames.iter().filter_map(field).collect()
    }

    pub(super) fn definition(self, item: &ItemPath, keynames: &[(&str, bool)]) -> Section {
        Section {
            kind: SectionKind::Definition,
            fields: self.keynames(item, keynames),
            add_button: None,
            inherited: Vec::new(),
        }
    }

    pub(super) fn artifacts(self, node: usize) -> Section {
        let template = &self.topology.nodes[node].template;
        let item = ItemPath::node(&template.name);
        let keyname = |name: &str, keyname: &str, label: &str| {
            self.field_at(label, item.artifact(name).keyname(keyname))
        };
        let others = [
            ("type", true),
            (
                "deploy_path",
                self.topology.dialect.has_keyname(DefinitionKind::Artifact, "deploy_path"),
            ),
            ("repository", true),
            ("description", true),
            ("properties", false),
        ];
        let artifact = |name: &str| {
            let children = others.iter().filter_map(|&(other, is_offered)| {
                let field = keyname(name, other, other)?;
                (is_offered || field.is_collapsed || field.value.is_some()).then_some(field)
            });
            Some(Field { children: children.collect(), ..keyname(name, "file", name)? })
        };
        Section {
            kind: SectionKind::Artifacts,
            fields: template.artifacts.iter().filter_map(|it| artifact(&it.name)).collect(),
            add_button: Some(AddButton::new(PickerKind::Artifact(template.name.as_str().into()))),
            inherited: Vec::new(),
        }
    }

    /// One for each that the type has, by the name that the template gives it; then any others.
    pub(super) fn interfaces(self, item: &ItemPath, this: Entity<'a>) -> Vec<Section> {
        let (defined, assigned) = self.finder().interfaces(this);
        let (anonymous, named): (Vec<_>, Vec<_>) = assigned.iter().partition(|it| it.anonymous);
        let stands_for = |own: &InterfaceDefinition, name: &str| {
            self.types.find_interface(defined, &own.name).is_some_and(|it| *it.name == *name)
        };
        let mut names = Vec::new();
        for name in defined.names().filter(|_| anonymous.is_empty()) {
            let own = named.iter().find(|own| stands_for(own, name));
            names.push(own.map_or(name, |own| own.name.as_str()));
        }
        for own in &named {
            if !names.contains(&own.name.as_str()) {
                names.push(&own.name);
            }
        }
        let sections = names.into_iter().filter_map(|name| {
            let own = named.iter().find(|own| *own.name == *name).map(|own| &***own);
            Some(self.interface(item, this, name, &self.finder().interface(this, name)?, own))
        });
        let mut sections: Vec<_> = sections.filter(|it| !it.fields.is_empty()).collect();
        if !anonymous.is_empty() {
            let fields = anonymous.iter().filter_map(|it| self.operation(item, "", &it.name));
            let kind = SectionKind::Interface(String::new());
            sections.push(Section {
                kind,
                fields: fields.collect(),
                add_button: None,
                inherited: Vec::new(),
            });
        }
        sections
    }

    fn interface(
        self,
        item: &ItemPath,
        this: Entity<'a>,
        name: &str,
        interface: &Interface,
        own: Option<&InterfaceDefinition>,
    ) -> Section {
        let defined = &interface.operations;
        let called =
            defined.names().filter(|it| defined.get(it).is_some_and(|it| !it.notification));
        let mut operations: Vec<_> = called.collect();
        for assigned in own.iter().flat_map(|own| &own.operations) {
            if !operations.contains(&assigned.name.as_str()) {
                operations.push(&assigned.name);
            }
        }
        let ty = self.finder().type_of(this);
        let operation = |operation: &str| {
            let default = self.inherited_implementation(ty, interface, operation);
            Some(Field { default, ..self.operation(item, name, operation)? })
        };
        let mut fields: Vec<_> = operations.into_iter().filter_map(operation).collect();
        let shared = item.interface(name).keyname("inputs");
        let shared =
            self.field_at("inputs", shared).filter(|_| !fields.is_empty() || own.is_some());
        fields.extend(shared.map(|it| Field { type_name: Some("of all operations".into()), ..it }));
        Section {
            kind: SectionKind::Interface(name.into()),
            fields,
            add_button: None,
            inherited: Vec::new(),
        }
    }

    /// The field of its implementation, with its inputs inside.
    fn operation(self, item: &ItemPath, interface: &str, name: &str) -> Option<Field> {
        let operation = item.interface(interface).operation(name);
        let inputs = self.expanded_field(&operation.keyname("inputs"))?;
        let own = self.field_at(name, operation.keyname("implementation"))?;
        if own.widget != Widget::Text {
            return Some(own);
        }
        let secrecy = Default::default();
        Some(Field {
            children: inputs.children,
            insertion_point: inputs.insertion_point,
            secrecy,
            ..own
        })
    }

    fn inherited_implementation(self, ty: TypeId, of: &Interface, name: &str) -> Option<String> {
        let types = self.types;
        let definitions = types.ancestors(ty).filter_map(|ty| types[ty].definition.as_ref());
        let interfaces = definitions.flat_map(|it| &it.interfaces).filter(|it| {
            types
                .find_interface(&types[ty].interfaces, &it.name)
                .is_some_and(|it| it.name == of.name)
        });
        let operations = interfaces.flat_map(|it| &it.operations).filter(|it| *it.name == *name);
        operations.flat_map(|it| &it.implementation).next().map(|it| it.name.as_str().into())
    }
}
