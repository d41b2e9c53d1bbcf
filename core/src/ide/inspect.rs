//! Builds the inspector's form for a selection.

use super::field::field;
use super::{Explainer, Form, Link, Section, TypeLabel};
use crate::diagnostic::Diagnostic;
use crate::diagram::family;
use crate::grammar::Assignment;
use crate::selection::{PropertyOwner, Selection, WhichAssignment};
use crate::topology::{Entity, Relationship, Target, Topology};
use crate::types::{Members, Property, TypeId, Types, short_name};

pub(crate) fn inspect(
    types: &Types,
    topology: &Topology,
    diagnostics: &[Diagnostic],
    selection: &Selection,
) -> Option<Form> {
    let inspector = Explainer { types, topology };
    let mut form = match selection {
        Selection::Node { name } => inspector.node(topology.node_named(name)?),
        Selection::Relationship { source, requirement, index } => {
            inspector.relationship(topology.relationship_named(source, requirement, *index)?)
        }
        _ => return None,
    };
    for (index, problem) in diagnostics.iter().enumerate() {
        let Some(subject) = &problem.subject else { continue };
        if subject == selection {
            let field = problem.property.as_ref().and_then(|path| {
                let mut sections = form.sections.iter_mut();
                let section = sections
                    .find(|section| capability_of(&section.owner) == path.capability.as_deref())?;
                section.fields.iter_mut().find(|field| field.name == path.name)
            });
            field.map_or(&mut form.problems, |field| &mut field.problems).push(index);
        } else if matches!((subject, selection), (Selection::Relationship { source, .. }, Selection::Node { name }) if source == name)
        {
            form.problems.push(index);
        }
    }
    Some(form)
}

fn capability_of(owner: &PropertyOwner) -> Option<&str> {
    if let PropertyOwner::Capability { capability, .. } = owner { Some(capability) } else { None }
}

impl<'a> Explainer<'a> {
    fn node(&self, index: usize) -> Form {
        let Self { types, topology } = *self;
        let node = &topology.nodes[index];
        let (template, ty, name) = (&node.template, &types[node.ty], node.name().as_str());
        let owner = PropertyOwner::Node { node: name.into() };
        let mut sections = vec![self.section(
            Entity::Node(index),
            owner,
            node.ty,
            &ty.properties,
            template.properties.iter(),
        )];
        let undefined = template
            .capabilities
            .iter()
            .map(|it| it.name.as_str())
            .filter(|it| ty.capabilities.get(it).is_none());
        for capability in ty.capabilities.names().chain(undefined) {
            let (id, definitions) = match ty.capabilities.get(capability) {
                Some(defined) => (defined.ty, &defined.properties),
                None => (TypeId::UNKNOWN, &types[TypeId::UNKNOWN].properties),
            };
            let assigned = template.capability(capability).map_or(&[][..], |it| &it.properties);
            let owner =
                PropertyOwner::Capability { node: name.into(), capability: capability.into() };
            sections.extend(
                Some(self.section(Entity::Node(index), owner, id, definitions, assigned.iter()))
                    .filter(|it| !it.fields.is_empty()),
            );
        }
        let mut links: Vec<_> = topology
            .relationships_of(index)
            .iter()
            .map(|it| self.link(it, it.target.node()))
            .collect();
        for requirement in ty
            .requirements
            .iter()
            .filter(|it| template.requirements.iter().all(|own| own.name != it.name))
        {
            let wanted = requirement
                .node
                .or(requirement.capability)
                .map_or("", |ty| short_name(types[ty].name()));
            links.push(Link {
                label: requirement.name.as_str().into(),
                node: None,
                detail: wanted.into(),
                wanting: topology.wanting(types, index).any(|it| it == requirement.name.as_str()),
                matched: false,
                relationship: None,
            });
        }
        Form {
            selection: node.selection(),
            title: name.into(),
            family: Some(family(types, node.ty, node.type_name(types))),
            types: self.lineage(node.ty, node.type_name(types)),
            description: template
                .description
                .as_deref()
                .or_else(|| self.description(node.ty))
                .map(|it| it.trim().into()),
            sections,
            links,
            used_by: topology
                .relationships_to(index)
                .into_iter()
                .map(|it| self.link(it, Some(it.source)))
                .collect(),
            matching: None,
            deployment: topology
                .waves()
                .iter()
                .position(|wave| wave.contains(&index))
                .map(|wave| self.deployment(index, wave)),
            dependents: topology
                .dependents(index)
                .into_iter()
                .map(|it| topology.nodes[it].name().as_str().into())
                .collect(),
            substitutes: self.substitutes(index),
            problems: Vec::new(),
        }
    }

    fn relationship(&self, relationship: &'a Relationship) -> Form {
        let Self { types, topology } = *self;
        let (ty, requirement) = (
            relationship.ty.unwrap_or(TypeId::UNKNOWN),
            topology.assignment(relationship).name.as_str(),
        );
        let owner = PropertyOwner::Relationship {
            node: topology.nodes[relationship.source].name().as_str().into(),
            requirement: requirement.into(),
            which: WhichAssignment::Index(relationship.index),
        };
        let end = |label: &str, node: Option<usize>| {
            let link =
                Link { label: label.into(), relationship: None, ..self.link(relationship, node) };
            let type_name =
                node.map(|node| short_name(topology.nodes[node].type_name(types)).into());
            Link { detail: type_name.unwrap_or(link.detail), ..link }
        };
        let own_description = relationship
            .template
            .and_then(|it| topology.relationship_templates[it].description.as_deref());
        Form {
            selection: topology.selection(relationship),
            title: requirement.into(),
            family: None,
            types: self.lineage(ty, topology.relationship_type_name(types, relationship)),
            description: own_description
                .or_else(|| self.description(ty))
                .map(|it| it.trim().into()),
            sections: vec![self.section(
                Entity::Relationship(relationship),
                owner,
                ty,
                &relationship.members.properties,
                topology.relationship_properties(relationship),
            )],
            links: vec![
                end("source", Some(relationship.source)),
                end("target", relationship.target.node()),
            ],
            used_by: Vec::new(),
            matching: self.matching(relationship),
            deployment: None,
            dependents: Vec::new(),
            substitutes: None,
            problems: Vec::new(),
        }
    }

    fn section<'v>(
        &self,
        this: Entity<'a>,
        owner: PropertyOwner,
        ty: TypeId,
        definitions: &Members<Property>,
        assigned: impl Iterator<Item = &'v Assignment> + Clone,
    ) -> Section {
        let undefined =
            assigned.clone().map(|it| it.name.as_str()).filter(|it| definitions.get(it).is_none());
        let fields = definitions.names().chain(undefined).map(|name| {
            let assignment = assigned.clone().find(|it| it.name.as_str() == name);
            let property = definitions.get(name).map(|it| &**it);
            let written = assignment
                .map(|it| &it.value)
                .filter(|it| !it.is_null())
                .or_else(|| property?.preset.as_ref());
            let evaluated = written
                .and_then(|it| self.call_result(Some(this), property.map(|it| &it.schema), it));
            super::Field { evaluated, ..field(self.types, ty, name, property, assignment) }
        });
        Section { owner, fields: fields.collect() }
    }

    fn link(&self, relationship: &Relationship, other_end: Option<usize>) -> Link {
        let assignment = self.topology.assignment(relationship);
        let detail = match (
            other_end,
            relationship.target,
            assignment.node.as_ref().or(assignment.capability.as_ref()),
        ) {
            (Some(_), ..) => {
                short_name(self.topology.relationship_type_name(self.types, relationship)).into()
            }
            (None, Target::Unknown, Some(name)) => format!("{name} (not found)"),
            (None, _, Some(name)) => format!("any {}", short_name(name)),
            (None, _, None) => "open".into(),
        };
        Link {
            label: assignment.name.as_str().into(),
            node: other_end.map(|node| self.topology.nodes[node].name().as_str().into()),
            detail,
            wanting: false,
            matched: relationship.matched,
            relationship: Some(self.topology.selection(relationship)),
        }
    }

    fn lineage(&self, ty: TypeId, written: &str) -> Vec<TypeLabel> {
        let ancestors = self.types.lineage(ty).skip(1).map(|ty| self.types[ty].name());
        let names = [written].into_iter().chain(ancestors).filter(|name| !name.is_empty());
        names.map(|name| TypeLabel { full: name.into(), short: short_name(name).into() }).collect()
    }

    fn description(&self, ty: TypeId) -> Option<&str> {
        self.types[ty].definition.as_ref()?.description.as_deref()
    }
}
