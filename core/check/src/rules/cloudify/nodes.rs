//! The node templates of a blueprint, and their relationships.

use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Relationship, Topology};
use toscope_model::types::TypeId;
use toscope_model::value::PropertySet;
use toscope_syntax::grammar::Assignment;
use toscope_yaml::Name;

use super::operations::Plugins;
use crate::rules::context::Context;

impl<'a> Context<'a> {
    pub(super) fn blueprint_nodes(&mut self, topology: &'a Topology, plugins: &mut Plugins<'a>) {
        for (index, node) in topology.nodes.iter().enumerate() {
            self.with_subject(|| node.path(), |it| it.blueprint_node(topology, index, plugins));
            let mut container = None;
            for relationship in topology.relationships_of(index) {
                self.with_subject(
                    || topology.path_of(relationship),
                    |it| {
                        it.blueprint_relationship(topology, relationship, plugins);
                        it.only_container(topology, relationship, &mut container);
                    },
                );
            }
        }
    }

    fn blueprint_node(&mut self, topology: &'a Topology, index: usize, plugins: &mut Plugins<'a>) {
        let node = &topology.nodes[index];
        let (template, ty, this) = (&*node.template, &self.types[node.ty], Entity::Node(index));
        let who = format_args!("`{}`", template.name);
        let report_missing =
            (!template.has_errors).then_some((&who as _, template.name.span(), Severity::Error));
        let owner = PropertySet {
            ty: node.ty,
            definitions: &ty.properties,
            report_missing,
            capability: None,
        };
        self.properties(this, &owner, template.properties.iter());
        for scaling in template.capabilities.iter().flat_map(|it| &it.properties) {
            self.calls(Some(this), &scaling.value);
        }
        let holder = Some(&template.name).filter(|_| !template.has_errors);
        self.blueprint_operations(this, holder, &ty.interfaces, &template.interfaces, plugins);
    }

    fn blueprint_relationship(
        &mut self,
        topology: &'a Topology,
        relationship: &'a Relationship,
        plugins: &mut Plugins<'a>,
    ) {
        let (assignment, members) = (topology.assignment(relationship), &relationship.members);
        let (this, source) = (Entity::Relationship(relationship), relationship.source);
        if let (None, Some(target)) = (relationship.target.node(), &assignment.node) {
            let others =
                topology.node_names().filter(|it| *it != topology.nodes[source].name().as_str());
            self.unknown_part(Rule::UnknownTarget, "node template", target, others);
        }
        let who = format_args!("this relationship of `{}`", topology.nodes[source].name());
        let holder = Some(&assignment.name).filter(|_| !assignment.has_errors);
        let owner = PropertySet {
            ty: relationship.ty.unwrap_or(TypeId::UNKNOWN),
            definitions: &members.properties,
            report_missing: holder.map(|it| (&who as _, it.span(), Severity::Error)),
            capability: None,
        };
        let before = self.report.len();
        self.values_of(Some(this)).assignments(&owner, assignment.properties.iter());
        if self.report.len() == before {
            self.awaited_operation(topology, relationship);
        }
        for Assignment { name, value } in &assignment.properties {
            self.with_property(None, name, |it| it.unparsed_calls(Some(this), value));
        }
        self.blueprint_operations(
            this,
            holder,
            &members.interfaces,
            &assignment.interfaces,
            plugins,
        );
    }

    /// `first` is the earlier relationship of its source that is a containment.
    fn only_container(
        &mut self,
        topology: &'a Topology,
        relationship: &Relationship,
        first: &mut Option<&'a Name>,
    ) {
        let name = &topology.assignment(relationship).name;
        // Of a type that is not at hand, only the name says that it contains.
        if !relationship.hosts || relationship.ty.is_none_or(|it| !self.types[it].complete) {
            return;
        }
        let Some(first) = first else { return *first = Some(name) };
        let source = topology.nodes[relationship.source].name();
        let message = format!("`{source}` can be contained in only one node");
        let error = Diagnostic::error(Rule::TooManyRelationships, name.span(), message);
        self.report.push(error.hint_at(first.span(), "this relationship contains it already"));
    }

    /// A node can only wait for an operation that the template of its target has itself.
    fn awaited_operation(&mut self, topology: &Topology, relationship: &Relationship) {
        let assignment = topology.assignment(relationship);
        let awaits = assignment.relationship.as_deref()
            == Some("cloudify.relationships.depends_on_lifecycle_operation");
        let operation = Assignment::find(&assignment.properties, "operation").filter(|_| awaits);
        let (Some(name), Some(target)) =
            (operation.and_then(|it| Name::of(&it.value)), relationship.target.node())
        else {
            return;
        };
        let target = &topology.nodes[target].template;
        let lifecycle =
            target.interfaces.iter().filter(|it| it.name.ends_with(".interfaces.lifecycle"));
        let known = lifecycle.flat_map(|it| &it.operations).map(|it| it.name.as_str());
        if !target.has_errors && known.clone().all(|it| it != name.as_str()) {
            let message = format!(
                "the target `{}` has no lifecycle operation `{name}` of its own",
                target.name
            );
            self.report.push(self.unknown_name(Rule::UnknownOperation, &name, message, known));
        }
    }
}
