//! Workflows, their steps and what those act on (1.3, sections 3.6.23 to 3.6.27 and 3.8.7).

use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Rule, describe_cycle};
use toscope_model::topology::{Entity, Topology, cycles};
use toscope_model::types::{Interface, Members, Schema, TypeId};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Activity, Assertion, STATES, WorkflowStep};
use toscope_yaml::{Name, Suggest};

use super::context::Context;
use super::properties::PropertyKind;

impl<'a> Context<'a> {
    pub(super) fn workflows(&mut self, topology: &'a Topology) {
        let none = Members::default();
        for workflow in &topology.template.workflows {
            let inputs = self.types.properties(&none, &workflow.inputs, None);
            self.definitions(PropertyKind::Parameter, &workflow.inputs, &none, &inputs, None);
            self.workflow_inputs = inputs;
            let anything = Some(Entity::AnyOf(TypeId::UNKNOWN));
            workflow.precondition.iter().for_each(|it| self.condition(anything, it));
            let outputs = self.types.properties(&none, &workflow.output_definitions, None);
            self.definitions(
                PropertyKind::Parameter,
                &workflow.output_definitions,
                &none,
                &outputs,
                anything,
            );
            let names = || workflow.steps.iter().map(|(name, _)| name.as_str());
            let known: FxHashSet<_> = names().collect();
            for step in
                workflow.preconditions.iter().chain(workflow.steps.iter().map(|(_, step)| step))
            {
                self.step(topology, step);
                for next in step
                    .on_success
                    .iter()
                    .chain(&step.on_failure)
                    .filter(|it| !known.contains(it.as_str()))
                {
                    let message = format!("the workflow `{}` has no step `{next}`", workflow.name);
                    self.report.push(self.unknown_name(Rule::UnknownStep, next, message, names()));
                }
            }
            workflow.implementation.iter().for_each(|artifact| self.artifact(None, artifact));
            self.attribute_mappings(anything, &workflow.outputs);
        }
        self.workflow_inputs = none;
        let workflows = topology.template.workflows.iter();
        for workflow in workflows.clone() {
            // `on_failure` may well lead back, to try again.
            let steps =
                workflow.steps.iter().map(|(name, step)| (name, step.on_success.iter().collect()));
            self.report_cycles(steps.collect(), "step", "follows itself");
        }
        let inlined = |activity: &'a Activity| {
            if let Activity::Inline { workflow, .. } = activity { Some(workflow) } else { None }
        };
        let calls = workflows.map(|it| {
            (
                &it.name,
                it.steps
                    .iter()
                    .flat_map(|(_, step)| &step.activities)
                    .filter_map(inlined)
                    .collect(),
            )
        });
        self.report_cycles(calls.collect(), "workflow", "inlines itself");
    }

    /// Reports the cycles among names, each of which leads to some others.
    fn report_cycles(&mut self, successors: Vec<(&Name, Vec<&Name>)>, what: &str, predicate: &str) {
        let mut graph = DiGraph::new();
        let vertices: FxHashMap<_, _> =
            successors.iter().map(|(name, _)| (*name, graph.add_node(*name))).collect();
        for (name, next) in
            successors.iter().flat_map(|(name, all)| all.iter().map(move |next| (name, *next)))
        {
            vertices
                .get(next)
                .into_iter()
                .for_each(|&to| _ = graph.add_edge(vertices[name], to, next));
        }
        for cycle in cycles(&graph) {
            let names: Vec<_> = cycle.iter().map(|(at, _)| graph[*at].as_str()).collect();
            let message =
                format!("the {what} `{}` {predicate}, so it cannot finish", graph[cycle[0].0]);
            self.report.push(
                Diagnostic::warning(Rule::DependencyCycle, cycle[0].1.span(), message)
                    .hint(describe_cycle(&names)),
            );
        }
    }

    fn step(&mut self, topology: &'a Topology, step: &'a WorkflowStep) {
        let (this, interfaces) = self
            .step_target(topology, step)
            .unwrap_or((Entity::AnyOf(TypeId::UNKNOWN), Members::default()));
        let id = self.scope(None).type_of(this);
        let ty = &self.types[id];
        for Assertion { attribute, constraints } in &step.assertions {
            match ty.attributes.get(attribute).or_else(|| ty.properties.get(attribute)) {
                Some(known) => self.values().constraints(constraints, known.schema.ty),
                // An orchestrator may keep attributes of its own.
                None => self.warn_unless_typo(attribute, |this| {
                    this.unknown_attribute(id, attribute, &ty.attributes, &ty.properties)
                }),
            }
        }
        // The standard calls these validation clauses, and does not say what their `$value` is.
        step.conditions.iter().for_each(|it| self.validation(Some(this), &Schema::default(), it));
        for activity in &step.activities {
            match activity {
                Activity::CallOperation { operation, inputs } => {
                    self.called_operation(this, &interfaces, operation, inputs);
                    continue;
                }
                Activity::Inline { workflow, inputs } => {
                    self.inlined_workflow(topology, this, workflow, inputs);
                    continue;
                }
                // Orchestrators have states of their own, so only a likely typo is reported.
                Activity::SetState { state } if !STATES.contains(&state.as_str()) => {
                    if let Some(meant) = self.closest(state, STATES.into_iter()) {
                        let message = format!("the standard has no node state `{state}`");
                        self.report.push(
                            Diagnostic::warning(Rule::NonstandardForm, state.span(), message)
                                .suggest(state, meant),
                        );
                    }
                }
                _ => {}
            }
            activity.inputs().iter().for_each(|input| self.calls(Some(this), &input.value));
        }
    }

    /// What a step acts on, with its interfaces. A group stands for members of any type.
    fn step_target(
        &mut self,
        topology: &'a Topology,
        step: &WorkflowStep,
    ) -> Option<(Entity<'a>, Members<Interface>)> {
        let name = step.target.as_ref()?;
        self.node_or_group(topology, name)?;
        let index = topology.node_named(name)?;
        let node = &topology.nodes[index];
        let ty = &self.types[node.ty];
        let Some(requirement) = &step.target_relationship else {
            return Some((
                Entity::Node(index),
                self.types.interfaces(&ty.interfaces, &node.template.interfaces),
            ));
        };
        let Some(relationship) = topology
            .relationships_of(index)
            .iter()
            .find(|it| topology.assignment(it).name == *requirement)
        else {
            // Alien4Cloud gives each relationship a name of its own.
            if ty.requirements.get(requirement).is_none()
                && !self.dialect.tolerates(Tolerance::NamedRelationships)
            {
                self.unknown_member(
                    Rule::UnknownRequirement,
                    "requirement",
                    node.ty,
                    requirement,
                    ty.requirements.names(),
                );
            }
            return None;
        };
        let this = Entity::Relationship(relationship);
        let mut interfaces = match relationship.ty {
            Some(_) => relationship.members.interfaces.clone(),
            None => self.types[self.scope(None).type_of(this)].interfaces.clone(),
        };
        if let Some(template) = relationship.template.filter(|_| self.dialect.binds_parameters()) {
            interfaces = self
                .types
                .interfaces(&interfaces, &topology.relationship_templates[template].interfaces);
        }
        Some((
            this,
            self.types.interfaces(&interfaces, &topology.assignment(relationship).interfaces),
        ))
    }

    pub(super) fn workflow_name(&mut self, topology: &Topology, name: &Name) {
        let known = topology.template.workflows.iter().map(|workflow| workflow.name.as_str());
        // 7.1: an orchestrator makes these itself.
        let generated = ["deploy", "undeploy", "install", "uninstall"].contains(&name.as_str());
        if known.clone().all(|it| it != name.as_str())
            && !generated
            && !topology.template.has_errors
        {
            self.report.push(self.unknown_name(
                Rule::UnknownWorkflow,
                name,
                format!("there is no workflow `{name}`"),
                known,
            ));
        }
    }
}
