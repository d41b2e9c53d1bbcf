//! What the templates of one type, taken together, say of its members.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_model::topology::{Topology, named_type, template_type};
use toscope_model::types::{TypeId, Types};
use toscope_syntax::grammar::{
    ArtifactDefinition, Assignment, InterfaceDefinition, PropertyDefinition, Template,
    TypeDefinition,
};
use toscope_yaml::Node;

/// By the name of a property or an attribute, the values that it is given.
pub(super) type Given<'a> = FxHashMap<&'a str, Vec<&'a Node>>;

#[derive(Default)]
pub(super) struct Instances<'a> {
    /// A default is taken unless this many values are given.
    pub count: usize,
    pub values: Given<'a>,
    /// Those that are assigned, or that a relationship ends at.
    pub capabilities: FxHashMap<&'a str, Given<'a>>,
    /// A relationship ends at one of them, and it is not known at which capability.
    pub has_unknown_end: bool,
    pub requirements: FxHashSet<&'a str>,
    pub interfaces: Vec<&'a InterfaceDefinition>,
    pub artifacts: Vec<&'a ArtifactDefinition>,
}

impl<'a> Instances<'a> {
    /// Adds all that `topology` makes to `all`.
    pub fn gather(types: &Types, topology: &'a Topology, all: &mut FxHashMap<TypeId, Self>) {
        for node in &topology.nodes {
            all.entry(node.ty).or_default().add_template(&node.template);
        }
        for template in &topology.relationship_templates {
            let ty = template_type(types, TypeKind::Relationship, template);
            all.entry(ty).or_default().add_template(template);
        }
        for relationship in &topology.relationships {
            let assignment = topology.assignment(relationship);
            let name = relationship.definition.as_ref().map_or(&assignment.name, |it| &it.name);
            let source = all.entry(topology.nodes[relationship.source].ty).or_default();
            source.requirements.insert(name);
            if let Some(target) = relationship.target.node() {
                let target = all.entry(topology.nodes[target].ty).or_default();
                match &relationship.capability {
                    Some(capability) => {
                        _ = target.capabilities.entry(&capability.name).or_default()
                    }
                    None => target.has_unknown_end = true,
                }
            }
            let values =
                topology.relationship_properties(relationship).chain(&assignment.attributes);
            if let Some(ty) = relationship.ty {
                all.entry(ty).or_default().add(values, &assignment.interfaces);
            }
        }
        let template = &topology.template;
        let mut of = |kind, name, values: &'a [Assignment], interfaces| {
            all.entry(named_type(types, kind, name)).or_default().add(values, interfaces);
        };
        for it in &template.groups {
            of(TypeKind::Group, it.type_name.as_ref(), &it.properties, &it.interfaces);
        }
        for it in &template.policies {
            of(TypeKind::Policy, it.type_name.as_ref(), &it.properties, &[]);
        }
        if let Some(mappings) = &template.substitution_mappings {
            all.entry(named_type(types, TypeKind::Node, mappings.node_type.as_ref())).or_default();
        }
    }

    /// A type is no instance, but it too depends on the members that it refines.
    pub fn refinements(definition: &'a TypeDefinition) -> Self {
        let given = |sections: [&'a Vec<Arc<PropertyDefinition>>; 2]| {
            let all = sections.into_iter().flatten();
            all.map(|it| (it.name.as_str(), it.default.iter().chain(&it.value).collect())).collect()
        };
        let capabilities = definition.capabilities.iter();
        Self {
            values: given([&definition.properties, &definition.attributes]),
            capabilities: capabilities
                .map(|it| (it.name.as_str(), given([&it.properties, &it.attributes])))
                .collect(),
            requirements: definition.requirements.iter().map(|it| it.name.as_str()).collect(),
            interfaces: definition.interfaces.iter().map(|it| &**it).collect(),
            artifacts: definition.artifacts.iter().map(|it| &**it).collect(),
            ..Self::default()
        }
    }

    pub fn add(
        &mut self,
        values: impl IntoIterator<Item = &'a Assignment>,
        interfaces: &'a [Arc<InterfaceDefinition>],
    ) {
        self.count += 1;
        give(&mut self.values, values);
        self.interfaces.extend(interfaces.iter().map(|it| &**it));
    }

    fn add_template(&mut self, template: &'a Template) {
        self.add(template.properties.iter().chain(&template.attributes), &template.interfaces);
        for it in &template.capabilities {
            let given = self.capabilities.entry(&it.name).or_default();
            give(given, it.properties.iter().chain(&it.attributes));
        }
        self.artifacts.extend(template.artifacts.iter().map(|it| &**it));
    }
}

fn give<'a>(given: &mut Given<'a>, values: impl IntoIterator<Item = &'a Assignment>) {
    for Assignment { name, value } in values {
        given.entry(name).or_default().extend(Some(value).filter(|it| !it.is_null()));
    }
}
