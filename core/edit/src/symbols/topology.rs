//! The names that a topology defines, and their uses outside of calls.

use std::sync::Arc;

use toscope_base::ItemKind::{
    self, Group, Input, Node, Output, Policy, RelationshipTemplate, Workflow,
};
use toscope_base::TypeKind;
use toscope_model::workspace::Unit;
use toscope_syntax::grammar::{
    self, Activity, Assignment, InterfaceDefinition, Mapping, NodeFilter, RequirementAssignment,
    SubstitutionMappings, Template, TopologyTemplate, Trigger, WorkflowStep,
};
use toscope_syntax::keynames::OPERATION_HOSTS;
use toscope_yaml::Name;

use super::collect::Collector;
use super::table::Usage;

impl Collector<'_> {
    pub fn define_parts(&mut self, topology: &TopologyTemplate) {
        topology.inputs.iter().for_each(|it| self.define(Input, &it.name));
        topology.nodes.iter().for_each(|it| self.define(Node, &it.name));
        topology.relationships.iter().for_each(|it| self.define(RelationshipTemplate, &it.name));
        topology.groups.iter().for_each(|it| self.define(Group, &it.name));
        topology.policies.iter().for_each(|it| self.define(Policy, &it.name));
        topology.outputs.iter().for_each(|it| self.define(Output, &it.name));
        for workflow in &topology.workflows {
            self.define(Workflow, &workflow.name);
            self.workflow = Some(workflow.name.clone());
            workflow.inputs.iter().for_each(|it| self.define(Input, &it.name));
            workflow.steps.iter().for_each(|(name, _)| self.define(ItemKind::Step, name));
            self.workflow = None;
        }
    }

    /// Any file of a blueprint may name the parts of any other, so all are defined first.
    pub fn define_blueprint(&mut self) {
        for (index, unit) in self.types.graph().units.iter().enumerate() {
            let scope = self.namespaces.scope_of(index);
            let Some((scope, topology)) = scope.zip(unit.template.topology.as_ref()) else {
                continue;
            };
            self.topology_unit = scope;
            let typed = topology.nodes.iter().filter(|it| it.type_name.is_some());
            typed.for_each(|it| self.define(Node, &it.name));
            topology.inputs.iter().for_each(|it| self.define(Input, &it.name));
            topology.groups.iter().for_each(|it| self.define(Group, &it.name));
            topology.policies.iter().for_each(|it| self.define(Policy, &it.name));
            topology.outputs.iter().for_each(|it| self.define(Output, &it.name));
        }
    }

    /// A blueprint's node without a type adds relationships to its namesake in another file.
    pub fn extended_nodes(&mut self, topology: &TopologyTemplate) {
        for node in topology.nodes.iter().filter(|it| it.type_name.is_none()) {
            match self.lookup(None, Node, &node.name) {
                Some(_) => self.refer(&[Node], &node.name, Usage::Target),
                None => self.define(Node, &node.name),
            }
        }
    }

    pub fn topology(&mut self, unit: &Unit, topology: &TopologyTemplate) {
        topology.nodes.iter().for_each(|it| self.template(unit, Node, it));
        topology.relationships.iter().for_each(|it| self.template(unit, RelationshipTemplate, it));
        for group in &topology.groups {
            group.members.iter().for_each(|it| self.refer(&[Node, Group], it, Usage::Member));
            group.listed_in_properties().for_each(|it| self.refer(&[Node], &it, Usage::Listed));
            self.interfaces(&group.interfaces);
        }
        for policy in &topology.policies {
            policy
                .targets
                .iter()
                .for_each(|it| self.refer(&[Node, Group], it, Usage::PolicyTarget));
            policy
                .listed_in_properties()
                .for_each(|it| self.refer(&[Node, Group], &it, Usage::Listed));
            policy.triggers.iter().for_each(|it| self.trigger(it));
        }
        for it in &topology.repeated_names {
            if let Some(symbol) = self.lookup(None, it.kind, &it.meant) {
                self.note(symbol, &it.written, Usage::Repeat);
            }
        }
        let parameters = topology.inputs.iter().chain(&topology.outputs);
        parameters.filter_map(|it| it.mapping.as_ref()).for_each(|it| self.attribute_path(it));
        topology.workflows.iter().for_each(|it| self.steps(it));
        topology.substitution_mappings.iter().for_each(|it| self.substitution(it));
    }

    fn template(&mut self, unit: &Unit, kind: ItemKind, template: &Template) {
        template.copy.iter().for_each(|original| self.refer(&[kind], original, Usage::Copy));
        template.requirements.iter().for_each(|it| self.requirement(unit, it));
        self.interfaces(&template.interfaces);
        self.filter(template.node_filter.as_deref());
    }

    fn requirement(&mut self, unit: &Unit, assignment: &RequirementAssignment) {
        assignment.node.iter().for_each(|target| self.refer(&[Node], target, Usage::Target));
        assignment.capability.iter().for_each(|name| self.capability(name));
        // 2.0 looks for a type first.
        let is_type = |name: &Name| {
            unit.template.dialect.has_namespaces()
                && self.types.lookup(TypeKind::Relationship, name).is_some()
        };
        if let Some(name) = assignment.relationship.as_ref().filter(|name| !is_type(name)) {
            self.refer(&[RelationshipTemplate], name, Usage::Relationship);
        }
        self.interfaces(&assignment.interfaces);
        self.filter(assignment.node_filter.as_deref());
    }

    fn filter(&mut self, filter: Option<&NodeFilter>) {
        let capabilities = filter.iter().flat_map(|it| &it.capabilities);
        capabilities.for_each(|(name, _)| self.capability(name));
    }

    /// The name of a capability hides a type of that name.
    fn capability(&mut self, name: &Name) {
        if self.capability_names.contains(name.as_str()) {
            self.not_types.insert(name.span());
        }
    }

    pub fn interfaces(&mut self, interfaces: &[Arc<InterfaceDefinition>]) {
        for operation in interfaces.iter().flat_map(|it| &it.operations) {
            operation.outputs.iter().for_each(|it| self.attribute_path(&it.value));
        }
    }

    fn attribute_path(&mut self, path: &toscope_yaml::Node) {
        if let Some([start, _, ..]) = path.items() {
            self.path_start(start, Usage::Output);
        }
    }

    fn trigger(&mut self, trigger: &Trigger) {
        let is_template = |name: &&Name| self.types.lookup(TypeKind::Node, name).is_none();
        if let Some(name) = trigger.node.as_ref().filter(is_template) {
            self.refer(&[Node], name, Usage::Trigger);
        }
        trigger.actions.iter().for_each(|it| self.activity(it));
    }

    fn steps(&mut self, workflow: &grammar::Workflow) {
        self.workflow = Some(workflow.name.clone());
        workflow.preconditions.iter().for_each(|it| self.step(it));
        workflow.steps.iter().for_each(|(_, step)| self.step(step));
        workflow.outputs.iter().for_each(|it| self.attribute_path(&it.value));
        self.workflow = None;
    }

    fn step(&mut self, step: &WorkflowStep) {
        step.target.iter().for_each(|it| self.refer(&[Node, Group], it, Usage::StepTarget));
        // For the members of a group, it may name a node template.
        let host = step.operation_host.iter().filter(|it| !OPERATION_HOSTS.contains(&it.as_str()));
        host.for_each(|it| self.refer(&[Node], it, Usage::StepTarget));
        step.activities.iter().for_each(|it| self.activity(it));
        for next in step.on_success.iter().chain(&step.on_failure) {
            self.refer(&[ItemKind::Step], next, Usage::NextStep);
        }
    }

    /// What `delegate` names is a workflow of the orchestrator's, and not of the topology.
    fn activity(&mut self, activity: &Activity) {
        match activity {
            Activity::Inline { workflow, inputs } => {
                self.refer(&[Workflow], workflow, Usage::Inline);
                for Assignment { name, .. } in inputs {
                    if let Some(input) = self.lookup(Some(workflow), Input, name) {
                        self.note(input, name, Usage::Inline);
                    }
                }
            }
            Activity::CallOperation { operation, .. } => {
                let interface = operation.rfind('.').unwrap_or_default();
                self.interface_by_type(operation, interface);
            }
            _ => {}
        }
    }

    fn substitution(&mut self, mappings: &SubstitutionMappings) {
        self.filter(mappings.filter.as_deref());
        mappings.properties.iter().for_each(|it| self.value_mapping(Input, it));
        mappings.attributes.iter().for_each(|it| self.value_mapping(Output, it));
        mappings.inputs.iter().for_each(|it| self.refer(&[Input], &it.parameter, Usage::Mapping));
        mappings.outputs.iter().for_each(|it| self.refer(&[Output], &it.parameter, Usage::Mapping));
        let members = mappings.capabilities.iter().chain(&mappings.requirements);
        let nodes = members.filter_map(|it| it.path.first()).chain(&mappings.interface_nodes);
        nodes.for_each(|node| self.refer(&[Node], node, Usage::Mapping));
        for mapping in &mappings.targets {
            for (node, second) in &mapping.targets {
                self.refer(&[Node], node, Usage::Mapping);
                let second =
                    second.as_ref().filter(|it| mapping.is_pair && self.are_nodes(node, it));
                second.iter().for_each(|node| self.refer(&[Node], node, Usage::Mapping));
            }
        }
        let operations = mappings.interfaces.iter().flat_map(|(_, operations)| operations);
        for operation in operations {
            match Name::of(&operation.value) {
                Some(workflow) => self.refer(&[Workflow], &workflow, Usage::Mapping),
                None => self.mapped_node(operation.value.items().unwrap_or_default()),
            }
        }
    }

    fn mapped_node(&mut self, path: &[toscope_yaml::Node]) {
        if let Some(node) = path.first().and_then(Name::of) {
            self.refer(&[Node], &node, Usage::Mapping);
        }
    }

    fn value_mapping(&mut self, parameter: ItemKind, mapping: &Mapping) {
        let bare = mapping.value.as_ref().filter(|_| !mapping.is_constant).and_then(Name::of);
        match (&mapping.path[..], &bare) {
            ([name], _) | ([], Some(name)) => self.refer(&[parameter], name, Usage::Mapping),
            ([node, ..], _) => self.refer(&[Node], node, Usage::Mapping),
            ([], None) => {}
        }
    }

    /// Whether a pair is two selectable nodes, rather than a node and its requirement.
    fn are_nodes(&self, first: &Name, second: &Name) -> bool {
        let topology = self.types.graph().units[self.topology_unit].template.topology.as_ref();
        let selectable = |name: &Name| {
            topology?.nodes.iter().find(|node| node.name == *name && node.is_selected())
        };
        let is_requirement = |node: &Arc<Template>| {
            let ty = node.type_name.as_ref().and_then(|it| self.types.lookup(TypeKind::Node, it));
            ty.is_some_and(|ty| self.types[ty].requirements.get(second).is_some())
        };
        selectable(second).is_some() && selectable(first).is_some_and(|it| !is_requirement(it))
    }
}
