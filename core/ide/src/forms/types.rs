//! The form of a type: its members, each with the type that it comes from, and its uses.

use std::sync::Arc;

use toscope_base::diagnostic::list_names;
use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_edit::{Definition, type_at, why_types_are_fixed};
use toscope_model::family::{NodeFamily, family};
use toscope_model::topology::named_type;
use toscope_model::types::{Members, Operation, Property, Requirement, TypeId, short_name};
use toscope_model::value::{describe_constraint, is_secret};
use toscope_syntax::grammar::{PropertyDefinition, TypeDefinition};
use toscope_yaml::Name;

use super::field::type_name;
use crate::data::{Form, Listing, NameLink, PickerKind, Row};
use crate::inspector::Inspector;
use crate::secret::holds_secret;

/// Whether a definition itself has a member.
type Declares<'d> = &'d dyn Fn(&TypeDefinition) -> bool;

impl Inspector<'_> {
    pub(super) fn type_form(self, kind: TypeKind, name: &str) -> Option<Form> {
        let (types, item) = (self.types, ItemPath::type_definition(kind, name));
        let id = type_at(types, &item).ok()?;
        let ty = &types[id];
        let home = types.graph().unit(ty.definition.as_ref()?.name.span().file)?;
        let why_fixed = why_types_are_fixed(types, home);
        let own = Definition::find(types, &item).ok().filter(|_| why_fixed.is_none());
        let requirements = ty.requirements.iter().map(|it| self.requirement_row(id, it));
        let members = [
            (
                ItemKind::Property,
                "Properties",
                self.property_rows(id, &ty.properties, |it| &it.properties),
            ),
            (
                ItemKind::Attribute,
                "Attributes",
                self.property_rows(id, &ty.attributes, |it| &it.attributes),
            ),
            (ItemKind::Capability, "Capabilities", self.capability_rows(id)),
            (ItemKind::Requirement, "Requirements", requirements.collect()),
            (ItemKind::Interface, "Interfaces", self.interface_rows(id)),
            (ItemKind::Input, "Inputs", self.property_rows(id, &ty.inputs, interface_inputs)),
            (ItemKind::Operation, "Operations", self.operation_rows(id)),
            (ItemKind::Artifact, "Artifacts", self.artifact_rows(id)),
        ];
        // Fields show what a type that may be changed says itself.
        let listed = if own.is_some() { ty.parent } else { Some(id) };
        let says_valid_types = ty.definition.as_ref()?.valid_types.is_some() && own.is_some();
        let mut sections = Vec::from_iter(own.as_ref().map(|own| self.own_section(own, &item)));
        let mut listings =
            vec![("Constraints", listed.map(|it| self.constraint_rows(it)).unwrap_or_default())];
        for (member_kind, caption, rows) in members {
            match own.as_ref().filter(|it| it.takes(member_kind)) {
                Some(own) => {
                    sections.push(self.member_section((own, &item), (member_kind, caption), rows))
                }
                None => listings.push((caption, rows)),
            }
        }
        listings.extend((!says_valid_types).then(|| (joined_caption(kind), self.joined_rows(id))));
        listings.extend([("Subtypes", self.subtype_rows(id)), ("Templates", self.user_rows(id))]);
        let is_elsewhere = home.source.id() != types.graph().entry().source.id();
        let note = match why_fixed {
            Some(_) if home.is_from_profile() => None,
            Some(refusal) => Some(refusal.message),
            None => is_elsewhere.then(|| format!("defined in `{}`", home.source.path())),
        };
        Some(Form {
            is_editable: own.is_some(),
            family: Some(if kind == TypeKind::Node {
                family(types, id, name)
            } else {
                NodeFamily::of_kind(kind)
            }),
            types: self.lineage(id, ty.name()),
            description: self.description(None, id).filter(|_| own.is_none()),
            note,
            sections,
            listings: listings
                .into_iter()
                .filter_map(|(caption, rows)| Listing::of(caption, rows))
                .collect(),
            ..Form::new(item.clone(), name)
        })
    }

    /// The types of the files that may be changed, and the way to add one.
    pub(super) fn own_types(self) -> Option<Listing> {
        let (types, graph) = (self.types, self.types.graph());
        if why_types_are_fixed(types, graph.entry()).is_some() {
            return None;
        }
        let units = graph.units.iter().filter(|it| why_types_are_fixed(types, it).is_none());
        let rows = units.flat_map(|unit| &unit.template.types).map(|it| {
            let name = NameLink::of(&it.name, ItemPath::type_definition(it.kind, &it.name));
            Row::new(name, Some(NameLink::plain(&it.kind.to_string())))
        });
        Some(Listing::with_add_button("Types", rows.collect(), PickerKind::Parent))
    }

    /// The oldest of the lineage of `id` that declares a member, and the newest if that is another.
    fn origins(self, id: TypeId, declares: Declares) -> Vec<NameLink> {
        let has_it = |ty: &TypeId| self.types[*ty].definition.as_deref().is_some_and(declares);
        let mut declaring = self.types.ancestors(id).filter(has_it);
        let (newest, oldest) = (declaring.next(), declaring.last());
        oldest.into_iter().chain(newest).filter_map(|ty| self.type_link(ty)).collect()
    }

    fn member_row(self, id: TypeId, name: &str, ty: Option<NameLink>, declares: Declares) -> Row {
        Row { origins: self.origins(id, declares), ..Row::new(NameLink::plain(name), ty) }
    }

    fn constraint_rows(self, id: TypeId) -> Vec<Row> {
        let own = |ty: TypeId| {
            self.types[ty].schema.stated_constraints().map(move |constraint| Row {
                origins: self.type_link(ty).into_iter().collect(),
                ..Row::new(NameLink::plain(&describe_constraint(constraint).replace('`', "")), None)
            })
        };
        self.types.ancestors(id).flat_map(own).collect()
    }

    fn property_rows(
        self,
        id: TypeId,
        members: &Members<Property>,
        own: fn(&TypeDefinition) -> &[Arc<PropertyDefinition>],
    ) -> Vec<Row> {
        let types = self.types;
        let row = |property: &Property| {
            let (name, schema) = (property.name(), &property.schema);
            let defined = [schema.entry.as_ref().and_then(|it| it.ty), schema.ty].into_iter();
            let path = defined.flatten().find_map(|ty| self.type_path(ty));
            let ty = type_name(types, schema, Some(property)).map(|text| NameLink { text, path });
            let preset = property.preset.as_ref().map(|preset| match property.fixed {
                _ if holds_secret(types, preset, is_secret(name)) => "has a default".into(),
                true => format!("fixed to `{}`", preset.flow_text(80)),
                false => format!("default `{}`", preset.flow_text(80)),
            });
            let is_attribute =
                types[id].attributes.get(name).is_some_and(|it| std::ptr::eq(&**it, property));
            let required = (property.needs_value() && !is_attribute).then(|| "required".to_owned());
            let description = property.description.as_deref().map(|it| it.trim().to_owned());
            let constraints = schema.stated_constraints().map(describe_constraint);
            let facts: Vec<_> =
                required.into_iter().chain(preset).chain(constraints).chain(description).collect();
            self.member_row(id, name, ty, &|it| own(it).iter().any(|it| it.name == *name))
                .with_note(Some(facts.join(" · ")))
        };
        members.iter().map(|property| row(property)).collect()
    }

    fn capability_rows(self, id: TypeId) -> Vec<Row> {
        let rows = self.types[id].capabilities.iter().map(|capability| {
            let declares =
                |it: &TypeDefinition| it.capabilities.iter().any(|it| it.name == capability.name);
            self.member_row(id, &capability.name, self.type_link(capability.ty), &declares)
        });
        rows.collect()
    }

    fn requirement_row(self, id: TypeId, requirement: &Requirement) -> Row {
        let declares =
            |it: &TypeDefinition| it.requirements.iter().any(|it| it.name == requirement.name);
        let named = |words: &str, ty: Option<TypeId>| {
            let name = short_name(self.types[ty?].name());
            (!name.is_empty()).then(|| format!("{words} `{name}`"))
        };
        let facts = [
            named("on", requirement.node.filter(|_| requirement.capability.is_some())),
            named("by", requirement.relationship),
            requirement.occurrences.map(|it| format!("occurs `{it}`")),
        ];
        let wanted = requirement.capability.or(requirement.node).and_then(|it| self.type_link(it));
        self.member_row(id, &requirement.name, wanted, &declares)
            .with_note(Some(facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")))
    }

    /// Each interface, followed by its operations.
    fn interface_rows(self, id: TypeId) -> Vec<Row> {
        let (types, mut rows) = (self.types, Vec::new());
        for interface in types[id].interfaces.iter() {
            let is_it = |name: &Name| {
                types
                    .find_interface(&types[id].interfaces, name)
                    .is_some_and(|it| it.name == interface.name)
            };
            let declares = |it: &TypeDefinition| it.interfaces.iter().any(|it| is_it(&it.name));
            rows.push(self.member_row(
                id,
                &interface.name,
                self.type_link(interface.ty),
                &declares,
            ));
            for name in interface.operations.names() {
                let own = |definition: &TypeDefinition| {
                    let interfaces = definition.interfaces.iter().filter(|it| is_it(&it.name));
                    interfaces.flat_map(|it| &it.operations).find(|it| *it.name == *name).cloned()
                };
                let definitions =
                    types.ancestors(id).filter_map(|ty| types[ty].definition.as_deref());
                let mut files = definitions
                    .filter_map(own)
                    .filter_map(|it| Some(it.implementation.first()?.name.clone()));
                let file = files.next().map(|file| NameLink::plain(&file));
                let mut origins = self.origins(interface.ty, &|it| has_operation(it, name));
                origins.extend(self.origins(id, &|it| own(it).is_some()));
                if origins.len() > 2 {
                    origins.drain(1..origins.len() - 1);
                }
                let label = NameLink::plain(&format!("{}.{name}", short_name(&interface.name)));
                let inputs = interface.operations.get(name).and_then(|it| inputs_note(it));
                rows.push(Row { origins, ..Row::new(label, file) }.with_note(inputs));
            }
        }
        rows
    }

    fn operation_rows(self, id: TypeId) -> Vec<Row> {
        let operations = &self.types[id].operations;
        let rows = operations.names().map(|name| {
            let operation = operations.get(name);
            let kind =
                operation.filter(|it| it.notification).map(|_| NameLink::plain("notification"));
            self.member_row(id, name, kind, &|it| has_operation(it, name))
                .with_note(operation.and_then(|it| inputs_note(it)))
        });
        rows.collect()
    }

    fn artifact_rows(self, id: TypeId) -> Vec<Row> {
        let rows = self.types[id].artifacts.iter().map(|artifact| {
            let ty = self.named_type_link(TypeKind::Artifact, artifact.type_name.as_ref());
            let declares =
                |it: &TypeDefinition| it.artifacts.iter().any(|it| it.name == artifact.name);
            self.member_row(id, &artifact.name, ty, &declares)
                .with_note(artifact.file.as_ref().map(|file| format!("`{file}`")))
        });
        rows.collect()
    }

    fn joined_rows(self, id: TypeId) -> Vec<Row> {
        let valid = self.types[id].valid_types.as_deref().unwrap_or_default().iter();
        valid.filter_map(|&ty| Some(Row::new(self.type_link(ty)?, None))).collect()
    }

    fn subtype_rows(self, id: TypeId) -> Vec<Row> {
        let (types, kind) = (self.types, self.types[id].kind());
        let definitions = types.graph().units.iter().flat_map(|unit| &unit.template.types);
        let all =
            definitions.filter(|it| it.kind == kind).filter_map(|it| types.lookup(kind, &it.name));
        let original = |ty: TypeId| types.first_of_same_name(ty).unwrap_or(ty);
        let is_child = |ty: &TypeId| types[*ty].parent.map(original) == Some(original(id));
        let mut children: Vec<_> =
            all.filter(is_child).map(|ty| (types[ty].built_in, types[ty].name(), ty)).collect();
        children.lean_sort_by_key(|&(built_in, name, _)| (built_in, name));
        children.dedup_by_key(|(_, name, _)| *name);
        let row = |(_, name, ty): (bool, &str, TypeId)| {
            Row::new(NameLink { text: name.into(), path: self.type_path(ty) }, None)
        };
        children.into_iter().map(row).collect()
    }

    /// The parts of the topology that are of this type, or of one derived from it.
    fn user_rows(self, id: TypeId) -> Vec<Row> {
        let Self { types, topology, .. } = self;
        let is_one =
            |kind, name: &Option<Name>| types.derives(named_type(types, kind, name.as_ref()), id);
        let nodes = topology.nodes.iter().filter(|node| types.derives(node.ty, id));
        let groups =
            topology.template.groups.iter().filter(|it| is_one(TypeKind::Group, &it.type_name));
        let targets = nodes.map(|it| it.name()).chain(groups.map(|it| &it.name));
        let policies =
            topology.template.policies.iter().filter(|it| is_one(TypeKind::Policy, &it.type_name));
        let relationships = topology.relationships.iter().filter_map(|it| {
            let ty = it.ty.filter(|&ty| types.derives(ty, id))?;
            let (source, name) = (topology.nodes[it.source].name(), &topology.assignment(it).name);
            let label = NameLink::of(&format!("{source}.{name}"), topology.path_of(it));
            Some(Row::new(label, self.type_link(ty)))
        });
        let rows = targets.map(|name| self.target_row(name));
        rows.chain(policies.map(|it| self.policy_row(it))).chain(relationships).collect()
    }
}

fn interface_inputs(definition: &TypeDefinition) -> &[Arc<PropertyDefinition>] {
    definition.interface.as_ref().map_or(&[], |interface| &interface.inputs)
}

fn has_operation(definition: &TypeDefinition, name: &str) -> bool {
    definition.interface.iter().flat_map(|it| &it.operations).any(|it| *it.name == *name)
}

fn inputs_note(operation: &Operation) -> Option<String> {
    let names = list_names(operation.inputs.names(), "and");
    (!operation.inputs.is_empty()).then(|| format!("takes {names}"))
}

fn joined_caption(kind: TypeKind) -> &'static str {
    match kind {
        TypeKind::Capability => "Valid sources",
        TypeKind::Group => "Valid members",
        _ => "Valid targets",
    }
}
