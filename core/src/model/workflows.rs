//! Imperative workflows and their steps.

use toscope_base::ItemPath;
use toscope_base::source::Span;
use toscope_syntax::grammar;
use toscope_yaml::Name;

use super::description::description_of;
use super::place::Place;

/// An imperative workflow.
#[derive(Clone, Copy)]
pub struct Workflow<'a> {
    place: Place<'a>,
    workflow: &'a grammar::Workflow,
}

/// A step of a workflow. Its names are as they are written, whether or not they lead anywhere.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    workflow: Workflow<'a>,
    name: &'a Name,
    step: &'a grammar::WorkflowStep,
}

/// One thing that a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity<'a> {
    /// Leaves the target to the orchestrator's own workflow of this name.
    Delegate(&'a str),
    /// Puts the target in this state.
    SetState(&'a str),
    /// Calls this operation of the target, such as `Standard.create`.
    CallOperation(&'a str),
    /// Runs this workflow of the topology.
    Inline(&'a str),
}

impl<'a> Workflow<'a> {
    pub(super) fn new(place: Place<'a>, workflow: &'a grammar::Workflow) -> Self {
        Self { place, workflow }
    }

    /// Its key under `workflows`.
    pub fn name(self) -> &'a str {
        &self.workflow.name
    }

    /// Names it in an edit.
    pub fn path(self) -> ItemPath {
        self.place.path(ItemPath::workflow(self.name()))
    }

    /// From its name to its last value.
    pub fn span(self) -> Span {
        self.place.analysis.types.graph().definition_span(&self.workflow.name)
    }

    /// What it is for.
    pub fn description(self) -> Option<&'a str> {
        description_of(self.place.analysis, &self.workflow.name)
    }

    /// The names of its own inputs.
    pub fn inputs(self) -> impl Iterator<Item = &'a str> {
        self.workflow.inputs.iter().map(|input| input.name.as_str())
    }

    /// In the file's order.
    pub fn steps(self) -> impl Iterator<Item = Step<'a>> {
        self.workflow.steps.iter().map(move |(name, step)| Step { workflow: self, name, step })
    }
}

impl<'a> Step<'a> {
    /// Its key under `steps`.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Names it in an edit, as the subject of a diagnostic does.
    pub fn path(self) -> ItemPath {
        self.workflow.path().step(self.name)
    }

    /// From its name to its last value.
    pub fn span(self) -> Span {
        self.workflow.place.analysis.types.graph().definition_span(self.name)
    }

    /// A node template or a group.
    pub fn target(self) -> Option<&'a str> {
        self.step.target.as_deref()
    }

    /// The requirement of the target, when the step acts on a relationship.
    pub fn target_relationship(self) -> Option<&'a str> {
        self.step.target_relationship.as_deref()
    }

    /// In the order in which they are done.
    pub fn activities(self) -> impl Iterator<Item = Activity<'a>> {
        self.step.activities.iter().map(|activity| match activity {
            grammar::Activity::Delegate { workflow, .. } => Activity::Delegate(workflow),
            grammar::Activity::SetState { state } => Activity::SetState(state),
            grammar::Activity::CallOperation { operation, .. } => {
                Activity::CallOperation(operation)
            }
            grammar::Activity::Inline { workflow, .. } => Activity::Inline(workflow),
        })
    }

    /// The steps that follow when it succeeds.
    pub fn on_success(self) -> impl Iterator<Item = &'a str> {
        self.step.on_success.iter().map(Name::as_str)
    }

    /// The steps that follow when it fails.
    pub fn on_failure(self) -> impl Iterator<Item = &'a str> {
        self.step.on_failure.iter().map(Name::as_str)
    }
}
