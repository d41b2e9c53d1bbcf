//! The members that steps and triggers watch and call.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_model::topology::Entity;
use toscope_model::types::{Interface, Members, Property, Schema, TypeId};
use toscope_syntax::grammar::{Activity, Assertion, Assignment, Trigger, Workflow, WorkflowStep};
use toscope_yaml::{Name, Node};

use super::definitions::operation_name;
use super::finder::{Finder, Values};

impl<'a> Finder<'a> {
    pub fn workflow(&mut self, workflow: &Workflow) {
        let resolve = |written| self.types.properties(&Members::default(), written, None);
        let (inputs, outputs) = (resolve(&workflow.inputs), resolve(&workflow.output_definitions));
        self.parameters(&[], &workflow.inputs, &inputs);
        self.workflow_inputs = inputs;
        self.parameters(&[], &workflow.output_definitions, &outputs);
        self.attribute_mappings(&[], &workflow.outputs);
        workflow.precondition.iter().for_each(|it| self.value(&[], &Schema::default(), it));
        workflow.implementation.iter().for_each(|it| self.artifact_properties(&[], it));
        let steps = workflow.steps.iter().map(|(_, step)| step);
        workflow.preconditions.iter().chain(steps).for_each(|it| self.step(it));
        self.workflow_inputs = Members::default();
    }

    /// The node templates and the groups of these names, with one member of each type.
    pub fn targets(&self, names: &[Name]) -> Vec<Entity<'a>> {
        let (scope, topology) = (self.scope(None), self.topology);
        let members =
            names.iter().filter_map(|it| topology.group_named(it)).flat_map(|it| &it.members);
        let named = names.iter().chain(members).take_while(|_| self.budget.spend(1));
        let mut seen = FxHashSet::default();
        let is_special = |it: Entity| match it {
            Entity::Node(node) => !topology.nodes[node].template.interfaces.is_empty(),
            _ => false,
        };
        let all = named.filter_map(|it| scope.named(it));
        all.filter(|&it| seen.insert(scope.type_of(it)) || is_special(it)).collect()
    }

    fn step(&mut self, step: &WorkflowStep) {
        let mut targets = self.targets(step.target.as_slice());
        if let Some(requirement) = &step.target_relationship {
            targets = self.along(&targets, requirement);
        }
        let this = &[&[Entity::AnyOf(TypeId::UNKNOWN)], &targets[..]].concat();
        let watched: Vec<_> = targets.iter().map(|&it| self.scope(None).members_of(it)).collect();
        step.assertions.iter().for_each(|it| self.assertion(this, &watched, it));
        step.conditions.iter().for_each(|it| self.value(this, &Schema::default(), it));
        step.activities.iter().for_each(|it| self.activity(this, &targets, it));
    }

    pub fn trigger(&mut self, policy: Entity<'a>, targets: &[Entity<'a>], trigger: &Trigger) {
        let (types, scope) = (self.types, self.scope(None));
        let named = trigger.node.as_ref().and_then(|name| {
            types.lookup(TypeKind::Node, name).map(Entity::AnyOf).or_else(|| scope.named(name))
        });
        let acted_on = &[targets, named.as_slice()].concat();
        let this = &[&[policy], &acted_on[..]].concat();
        let mut nodes = if trigger.node.is_some() { named.as_slice() } else { targets }.to_vec();
        if let Some(requirement) = &trigger.requirement {
            let target = |it| match it {
                Entity::Relationship(it) if let Some(node) = it.target.node() => {
                    Some(Entity::Node(node))
                }
                Entity::Relationship(it) => it.definition.as_ref()?.node.map(Entity::AnyOf),
                Entity::Requirement(_, it) => it.node.map(Entity::AnyOf),
                _ => None,
            };
            nodes = self.along(&nodes, requirement).into_iter().filter_map(target).collect();
        }
        let mut watched: Vec<_> = nodes.iter().map(|&it| scope.members_of(it)).collect();
        if let Some(name) = &trigger.capability {
            let offered =
                nodes.iter().find_map(|&it| types[scope.type_of(it)].capabilities.get(name));
            watched = match (offered, types.lookup(TypeKind::Capability, name)) {
                (None, Some(ty)) => vec![scope.members_of(Entity::AnyOf(ty))],
                _ => {
                    self.refer(name, offered.map(|it| &it.name));
                    Vec::from_iter(offered.map(|it| [&it.properties, &it.attributes]))
                }
            };
        }
        trigger.event.iter().for_each(|it| self.event(acted_on, it));
        trigger.assertions.iter().for_each(|it| self.assertion(this, &watched, it));
        let times = trigger.period.iter().chain(&trigger.schedule).map(|it| &it.value);
        times.chain(&trigger.condition).for_each(|it| self.value(this, &Schema::default(), it));
        trigger.actions.iter().for_each(|it| self.activity(this, acted_on, it));
    }

    /// The relationships of the requirement `name` of the first of `nodes`.
    fn along(&mut self, nodes: &[Entity<'a>], name: &Name) -> Vec<Entity<'a>> {
        let (types, topology) = (self.types, self.topology);
        let ty = nodes.first().map_or(TypeId::UNKNOWN, |&it| self.scope(None).type_of(it));
        let definition = types[ty].requirements.get(name);
        self.refer(name, definition.map(|it| &it.name));
        let own = match nodes.first() {
            Some(&Entity::Node(node)) => topology.relationships_of(node),
            _ => &[],
        };
        let assigned = own.iter().find(|it| topology.assignment(it).name == *name);
        let defined = definition.map(|it| Entity::Requirement(ty, it));
        Vec::from_iter(assigned.map(Entity::Relationship).or(defined))
    }

    fn assertion(&mut self, this: &[Entity<'a>], watched: &[Values], assertion: &Assertion) {
        let Assertion { attribute: name, constraints } = assertion;
        let all = watched.iter().filter_map(|[also, own]| own.get(name).or(also.get(name)));
        let all: Vec<_> = all.collect();
        all.iter().for_each(|it| self.refer(name, Some(it.name())));
        match all.first() {
            Some(first) => self.constraints(this, &first.schema, constraints),
            None => {
                self.doubt(name, None);
                self.constraints(this, &Schema::default(), constraints);
            }
        }
    }

    fn activity(&mut self, this: &[Entity<'a>], targets: &[Entity<'a>], activity: &Activity) {
        let mut defined = Vec::new();
        match activity {
            Activity::CallOperation { operation, .. } => {
                for &target in targets {
                    let inputs = self.called_operation(target, operation).unwrap_or_default();
                    for Assignment { name, .. } in activity.inputs() {
                        let input = inputs.iter().find_map(|it| it.get(name));
                        input.iter().for_each(|it| self.refer(name, Some(it.name())));
                    }
                    defined.extend(inputs);
                }
            }
            Activity::Inline { workflow, .. } => {
                let mut all = self.topology.template.workflows.iter();
                let inputs = all.find(|it| it.name == *workflow).map_or(&[][..], |it| &it.inputs);
                defined.push(self.types.properties(&Members::default(), inputs, None));
            }
            _ => {}
        }
        self.arguments(this, activity.inputs(), &defined);
    }

    /// The values that are passed to inputs.
    pub fn arguments(
        &mut self,
        this: &[Entity<'a>],
        written: &[Assignment],
        defined: &[Members<Property>],
    ) {
        for Assignment { name, value } in written {
            let input = defined.iter().find_map(|it| it.get(name));
            self.value(this, input.map_or(&Schema::default(), |it| &it.schema), value);
        }
    }

    /// Notes both parts of `Interface.operation`, and gives the inputs of each.
    fn called_operation(
        &mut self,
        target: Entity<'a>,
        call: &Name,
    ) -> Option<[Members<Property>; 2]> {
        let (dot, interfaces) = (call.rfind('.')?, self.scope(None).interfaces_of(target));
        let interface = self.types.called_interface(&interfaces, call)?;
        let operation = interface.operations.get(&call[dot + 1..])?;
        self.refer_within(call, dot + 1..call.len(), &operation.definition.as_ref()?.name);
        self.refer_within(call, 0..dot, &interface.name);
        Some([operation.inputs.clone(), interface.inputs.clone()])
    }

    /// It may be the name of a notification, with or without that of its interface.
    fn event(&mut self, targets: &[Entity<'a>], event: &Name) {
        for &target in targets {
            self.called_operation(target, event);
            let interfaces = self.scope(None).interfaces_of(target);
            let notifies =
                |it: &&Arc<Interface>| it.operations.get(event).is_some_and(|it| it.notification);
            for name in interfaces
                .iter()
                .filter(notifies)
                .filter_map(|it| operation_name(&it.operations, event))
            {
                self.refer(event, Some(name));
            }
        }
    }

    pub fn interface_and_operation(
        &mut self,
        of: Option<Entity<'a>>,
        interface: &Node,
        operation: &Node,
    ) {
        let Some((interface, operation)) = Name::of(interface).zip(Name::of(operation)) else {
            return;
        };
        let all = of.map(|it| self.scope(None).interfaces_of(it)).unwrap_or_default();
        let found = self.types.find_interface(&all, &interface);
        self.refer(&interface, found.map(|it| &it.name));
        self.refer(&operation, found.and_then(|it| operation_name(&it.operations, &operation)));
    }
}
