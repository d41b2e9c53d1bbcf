//! The forms of nodes and relationships.

use toscope_base::ItemPath;
use toscope_model::family::family;
use toscope_model::topology::{Entity, Relationship, Target};
use toscope_model::types::{TypeId, short_name};
use toscope_syntax::keynames::DefinitionKind;

use crate::data::{Form, Link, Section};
use crate::inspector::Inspector;

impl<'a> Inspector<'a> {
    pub(super) fn node(self, index: usize) -> Form {
        let Self { types, topology, .. } = self;
        let node = &topology.nodes[index];
        let (name, this) = (node.name().as_str(), Entity::Node(index));
        let item = ItemPath::node(name);
        let has_metadata = topology.dialect.has_keyname(DefinitionKind::Node, "metadata");
        let keynames = [("type", true), ("description", true), ("metadata", has_metadata)];
        let mut details = self.interfaces(&item, this);
        details.extend((!topology.dialect.blueprint).then(|| self.artifacts(index)));
        details.push(self.definition(&item, &keynames));
        let stage = topology.stages().into_iter().find(|(_, nodes)| nodes.contains(&index));
        Form {
            family: Some(family(types, node.ty, node.type_name(types))),
            types: self.lineage(node.ty, node.type_name(types)),
            description: self.description(node.template.description.as_deref(), node.ty),
            sections: self.node_sections(&item, index),
            details,
            listings: self.memberships(name).into_iter().collect(),
            links: self.requirements(index),
            used_by: self.users(index),
            deployment: stage.map(|(stage, _)| self.deployment(index, stage)),
            dependents: self.dependents(index),
            substitutes: self.substitutes(index),
            is_editable: true,
            ..Form::new(item.clone(), name)
        }
    }

    fn node_sections(self, item: &ItemPath, index: usize) -> Vec<Section> {
        let (node, this) = (&self.topology.nodes[index], Entity::Node(index));
        let defined = &self.types[node.ty].capabilities;
        let assigned = node.template.capabilities.iter().map(|it| it.name.as_str());
        let capabilities = defined.names().chain(assigned.filter(|it| defined.get(it).is_none()));
        // A blueprint's node may scale, unless it has the older `instances`.
        let dialect = self.topology.dialect;
        let may_scale = dialect.blueprint
            && dialect.has_keyname(DefinitionKind::Node, "capabilities")
            && node.template.capabilities.is_empty()
            && node.template.count.is_none();
        let capabilities = capabilities.chain(may_scale.then_some("scalable"));
        let capabilities = capabilities.map(|name| self.properties(item, this, Some(name)));
        let own = self.properties(item, this, None);
        [own].into_iter().chain(capabilities.filter(|it| !it.fields.is_empty())).collect()
    }

    pub(super) fn users(self, node: usize) -> Vec<Link> {
        let users = self.topology.relationships_to(node).into_iter();
        users.map(|it| self.link(it, Some(it.source))).collect()
    }

    pub(super) fn dependents(self, node: usize) -> Vec<String> {
        let dependents = self.topology.dependents(node).into_iter();
        dependents.map(|it| self.topology.nodes[it].name().as_str().into()).collect()
    }

    pub(super) fn requirements(self, index: usize) -> Vec<Link> {
        let Self { types, topology, .. } = self;
        let (template, ty) = (&topology.nodes[index].template, &types[topology.nodes[index].ty]);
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
                is_unfulfilled: topology
                    .unfulfilled_requirements(types, index)
                    .any(|it| it == requirement.name.as_str()),
                matched: false,
                is_requirement: true,
                relationship: None,
            });
        }
        links
    }

    pub(super) fn relationship(self, relationship: &'a Relationship) -> Form {
        let Self { types, topology, .. } = self;
        let (ty, this) =
            (relationship.ty.unwrap_or(TypeId::UNKNOWN), Entity::Relationship(relationship));
        let requirement = topology.assignment(relationship).name.as_str();
        let item = topology.path_of(relationship);
        let own_description = relationship
            .template
            .and_then(|it| topology.relationship_templates[it].description.as_deref());
        // Only a relationship template has a description and metadata.
        let is_template = relationship.template.is_some();
        let keynames = [("type", true), ("description", is_template), ("metadata", is_template)];
        let mut definition = self.definition(&item, &keynames);
        let implied = relationship.definition.as_ref().and_then(|it| it.relationship);
        if let Some(field) = definition.fields.first_mut().filter(|_| !is_template) {
            field.default = implied.map(|ty| types[ty].name().into());
        }
        let mut details = self.interfaces(&item, this);
        details.push(definition);
        Form {
            types: self.lineage(ty, topology.relationship_type_name(types, relationship)),
            description: self.description(own_description, ty),
            sections: vec![self.properties(&item, this, None)],
            details,
            links: self.ends(relationship),
            matching: self.matching(relationship),
            is_editable: true,
            ..Form::new(item.clone(), requirement)
        }
    }

    pub(super) fn ends(self, relationship: &Relationship) -> Vec<Link> {
        let Self { types, topology, .. } = self;
        let end = |label: &str, node: Option<usize>| {
            let link =
                Link { label: label.into(), relationship: None, ..self.link(relationship, node) };
            let type_name =
                node.map(|node| short_name(topology.nodes[node].type_name(types)).into());
            Link { detail: type_name.unwrap_or(link.detail), ..link }
        };
        vec![end("source", Some(relationship.source)), end("target", relationship.target.node())]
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
            is_unfulfilled: false,
            matched: relationship.matched,
            is_requirement: !self.topology.dialect.blueprint,
            relationship: Some(self.topology.path_of(relationship)),
        }
    }
}
