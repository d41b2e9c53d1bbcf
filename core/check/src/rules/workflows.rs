//! Workflows, their steps and what those act on (1.3, sections 3.6.23 to 3.6.27 and 3.8.7).

use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Rule, describe_cycle};
use toscope_model::topology::{Entity, Topology, cycles};
use toscope_model::types::{Members, Schema, TypeId};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Activity, Assignment, STATES, WorkflowStep};
use toscope_yaml::{Name, Suggest};

use super::context::Context;
use super::properties::PropertyKind;
use super::subjects::Subject;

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
            self.attribute_mappings(anything, &workflow.outputs, &outputs);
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
        let subjects = self.step_subjects(topology, step);
        let this = match &subjects[..] {
            [only] => only.entity,
            _ => Entity::AnyOf(TypeId::UNKNOWN),
        };
        self.step_host(topology, step);
        step.assertions.iter().for_each(|it| self.assertion(this, &subjects, it));
        // The standard calls these validation clauses, and does not say what their `$value` is.
        step.conditions.iter().for_each(|it| self.validation(Some(this), &Schema::default(), it));
        for activity in &step.activities {
            match (activity, &subjects[..]) {
                (Activity::CallOperation { operation, inputs }, [only]) => {
                    self.called_operation(this, &only.interfaces, operation, inputs)
                }
                (Activity::CallOperation { operation, inputs }, _) => {
                    self.operation_of_any(this, &subjects, operation, inputs)
                }
                _ => self.activity(this, activity),
            }
        }
    }

    /// One that calls no operation, and so does not depend on what it acts on.
    pub(super) fn activity(&mut self, this: Entity<'a>, activity: &'a Activity) {
        match (activity, self.topology) {
            (Activity::Inline { workflow, inputs }, Some(topology)) => {
                self.inlined_workflow(topology, this, workflow, inputs)
            }
            // Orchestrators have states of their own, so only a likely typo is reported.
            (Activity::SetState { state }, _) if !STATES.contains(&state.as_str()) => {
                if let Some(meant) = self.closest(state, STATES.into_iter()) {
                    let message = format!("the standard has no node state `{state}`");
                    self.report.push(
                        Diagnostic::warning(Rule::NonstandardForm, state.span(), message)
                            .suggest(state, meant),
                    );
                }
            }
            _ => activity.inputs().iter().for_each(|input| self.calls(Some(this), &input.value)),
        }
    }

    /// An operation that is called on several `subjects` should be one that some of them have.
    pub(super) fn operation_of_any(
        &mut self,
        this: Entity<'a>,
        subjects: &[Subject<'a>],
        call: &Name,
        inputs: &'a [Assignment],
    ) {
        if !self.may_visit(subjects.len() * (1 + inputs.len()), call) {
            return;
        }
        let offers = |it: &&Subject| self.types.called_interface(&it.interfaces, call).is_some();
        let offering: Vec<_> = subjects.iter().filter(offers).collect();
        for subject in &offering {
            self.called_operation(this, &subject.interfaces, call, inputs);
        }
        if !offering.is_empty() {
            return;
        }
        inputs.iter().for_each(|input| self.calls(Some(this), &input.value));
        let is_known = |it: &Subject| self.types[self.scope(None).type_of(it.entity)].complete;
        let (interface, _) = call.rsplit_once('.').unwrap_or_default();
        let nearest = subjects.iter().find(|it| it.interfaces.get(interface).is_some());
        if let Some(it) = nearest.or(subjects.first()).filter(|_| subjects.iter().all(is_known)) {
            // Orchestrators offer operations of their own to policies and groups.
            self.warn_unless_typo(call, |this| {
                this.called_operation(it.entity, &it.interfaces, call, &[])
            });
        }
    }

    /// A node or a relationship alone, or a group with its members.
    fn step_subjects(&mut self, topology: &'a Topology, step: &WorkflowStep) -> Vec<Subject<'a>> {
        let target = step.target.as_ref().filter(|it| self.node_or_group(topology, it).is_some());
        let subject = match (target, &step.target_relationship) {
            (None, _) => None,
            (Some(name), None) => return self.subjects(topology, std::slice::from_ref(name)),
            (Some(name), Some(requirement)) => self.step_relationship(topology, name, requirement),
        };
        vec![subject.unwrap_or_else(|| self.unknown_subject())]
    }

    fn step_relationship(
        &mut self,
        topology: &'a Topology,
        name: &Name,
        requirement: &Name,
    ) -> Option<Subject<'a>> {
        let Some(index) = topology.node_named(name) else {
            let message = format!("`target_relationship` is for a node, but `{name}` is a group");
            self.report.push(Diagnostic::error(
                Rule::MisplacedKeyname,
                requirement.span(),
                message,
            ));
            return None;
        };
        let node = &topology.nodes[index];
        let ty = &self.types[node.ty];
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
        let interfaces = self.scope(None).interfaces_of(this);
        Some(Subject { entity: this, interfaces, capability: None })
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
