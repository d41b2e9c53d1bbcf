//! Writes out the workflow that an orchestrator would derive from a topology (1.3, section 7.2).

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::diagnostic::describe_cycle;
use toscope_model::topology::{Entity, Lifecycle, LifecycleStep, Scope, Topology};
use toscope_model::types::Interface;

use super::change::{NewActivity, StepTarget};
use super::choices::{has_state, step_name, usual_name};
use super::style::StepStyle;
use super::workflows;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::free_name::free_name;
use crate::refusal::Refusal;

/// Leaving out the links that others imply takes memory as the square of this, at worst.
const MOST_NODES: usize = 5_000;

/// Each operation of a node, and its states during and after it (1.3, section 3.4.1).
const STATES: [(&str, &str, &str); 5] = [
    ("create", "creating", "created"),
    ("configure", "configuring", "configured"),
    ("start", "starting", "started"),
    ("stop", "stopping", "stopped"),
    ("delete", "deleting", "deleted"),
];

/// A step, before it has its name and its links.
struct Planned {
    /// What its name starts with.
    verb: &'static str,
    target: StepTarget,
    activities: Vec<NewActivity>,
}

pub(super) fn generate(editor: Editor, name: &str, lifecycle: Lifecycle) -> Result<Edit, Refusal> {
    workflows::must_be_addable(editor, name)?;
    let (topology, style) = (editor.topology, StepStyle::of(editor));
    let following = following(topology, lifecycle)?;
    let mut waves = topology.waves();
    if lifecycle == Lifecycle::Undeploy {
        waves.reverse();
    }

    let (mut chains, mut taken) = (Vec::new(), FxHashSet::default());
    for node in 0..topology.nodes.len() {
        let named = |step: Planned| {
            let name = free_name(&step_name(step.verb, &step.target), &|it| taken.contains(it));
            taken.insert(name.clone());
            (name, step)
        };
        let planner = Planner { editor, style: &style, node, lifecycle, steps: Vec::new() };
        chains.push(planner.plan().into_iter().map(named).collect::<Vec<_>>());
    }

    let mut steps = Vec::new();
    for node in waves.into_iter().flatten() {
        for (at, (name, step)) in chains[node].iter().enumerate() {
            let next: Vec<_> = match chains[node].get(at + 1) {
                Some((next, _)) => vec![next.as_str()],
                None => following[node].iter().map(|&it| chains[it][0].0.as_str()).collect(),
            };
            steps.push((name.as_str(), style.step(&step.target, &step.activities, &next)));
        }
    }
    workflows::write(editor, name, steps)
}

/// For each node, those whose turn comes directly after its own.
fn following(topology: &Topology, lifecycle: Lifecycle) -> Result<Vec<Vec<usize>>, Refusal> {
    if topology.nodes.is_empty() {
        return Err(Refusal::new("there are no nodes to make steps for").hint("add a node first"));
    } else if topology.nodes.len() > MOST_NODES {
        return Err(Refusal::new("a workflow is generated for at most 5,000 nodes"));
    }
    let needs = topology.direct_needs().ok_or_else(|| {
        let cycle = topology.dependency_cycles().into_iter().next().unwrap_or_default();
        let nodes = cycle.iter().map(|&it| &topology.nodes[topology.relationships[it].source]);
        let names: Vec<_> = nodes.map(|it| it.name().as_str()).collect();
        Refusal::new("some nodes need each other, so there is no order of deployment")
            .hint(describe_cycle(&names))
    })?;
    if lifecycle == Lifecycle::Undeploy {
        return Ok(needs);
    }
    let mut users = vec![Vec::new(); needs.len()];
    for (node, needed) in needs.iter().enumerate() {
        needed.iter().for_each(|&it| users[it].push(node));
    }
    Ok(users)
}

/// Whether the interface has the operation, and each input that this needs has a value.
fn can_be_called(interface: &Interface, operation: &str) -> bool {
    interface.operations.get(operation).is_some_and(|operation| {
        let all = [&operation.inputs, &interface.inputs];
        let has_value =
            |name: &str| all.iter().filter_map(|it| it.get(name)).any(|it| it.preset.is_some());
        all.iter().flat_map(|it| it.iter()).all(|input| !input.required || has_value(input.name()))
    })
}

/// Plans the steps of one node, which follow one another.
struct Planner<'a> {
    editor: Editor<'a>,
    style: &'a StepStyle<'a>,
    node: usize,
    lifecycle: Lifecycle,
    steps: Vec<Planned>,
}

impl<'a> Planner<'a> {
    /// Never empty.
    fn plan(mut self) -> Vec<Planned> {
        let (topology, implemented) = (self.editor.topology, self.implemented(self.lifecycle));
        let whole = usual_name(topology, self.lifecycle);
        let both = [Lifecycle::Deploy, Lifecycle::Undeploy];
        let all = both.into_iter().flat_map(|it| self.implemented(it));
        let implements_any = all.into_iter().any(|it| it.relationship.is_none());
        let declared = if implements_any { None } else { self.own_lifecycle() };
        let is_delegated = !implements_any && declared.is_none();

        let sequence = self.lifecycle.sequence();
        let mut own = sequence.iter().filter(|(_, of_relationships)| !of_relationships);
        let (first, last) = (own.next().map(|it| it.0), own.next_back().map(|it| it.0));
        for &(operation, of_relationships) in sequence {
            let mut found = implemented.iter().filter(|it| it.operation == operation);
            if of_relationships {
                found.for_each(|it| self.call_on_relationship(it));
            } else if is_delegated {
                let activity = NewActivity::Delegate(whole.into());
                (Some(operation) == first).then(|| self.push(whole, None, activity));
            } else {
                let declared = declared.as_ref().filter(|it| it.1.contains(&operation));
                let interface = found.next().map(|it| it.interface).or(declared.map(|it| &*it.0));
                self.call_on_node(interface, operation, Some(operation) == last);
            }
        }
        if self.steps.is_empty() {
            self.push(whole, None, NewActivity::Delegate(whole.into()));
        }
        if let [only] = &mut self.steps[..] {
            only.verb = whole;
        }
        self.steps
    }

    /// A step cannot name an operation that has no interface.
    fn implemented(&self, lifecycle: Lifecycle) -> Vec<LifecycleStep<'a>> {
        let mut steps = self.editor.topology.implemented(self.editor.types, self.node, lifecycle);
        steps.retain(|it| !it.interface.is_empty());
        steps
    }

    /// The interface with the most lifecycle operations, and those, unless it is the `Standard`
    /// that every node has whether it uses it or not.
    fn own_lifecycle(&self) -> Option<(String, Vec<&'static str>)> {
        let types = self.editor.types;
        let scope = Scope { types, topology: Some(self.editor.topology), this: None };
        let interfaces = scope.interfaces_of(Entity::Node(self.node));
        let declared = interfaces.iter().map(|interface| {
            let all = STATES.iter().map(|it| it.0);
            (interface, Vec::from_iter(all.filter(|it| can_be_called(interface, it))))
        });
        let (interface, operations) = declared.max_by_key(|(_, operations)| operations.len())?;
        let is_normative = types.ancestors(interface.ty).any(|it| {
            types[it].built_in && !types[it].operations.is_empty()
                || types.is_a(it, TypeKind::Interface, "Standard")
        });
        (!is_normative && !operations.is_empty())
            .then(|| (interface.name.as_str().into(), operations))
    }

    /// The node reaches the state of the last operation, whether it has that or not.
    fn call_on_node(&mut self, interface: Option<&str>, operation: &'static str, is_last: bool) {
        let Some(&(_, during, after)) = STATES.iter().find(|it| it.0 == operation) else { return };
        let (types, ty) = (self.editor.types, self.editor.topology.nodes[self.node].ty);
        let state = |it: &str| has_state(types, ty, it).then(|| NewActivity::SetState(it.into()));
        let call = interface.map(|it| NewActivity::CallOperation(format!("{it}.{operation}")));
        let (before, end) = (call.is_some(), call.is_some() || is_last);
        let activities = [state(during).filter(|_| before), call, state(after).filter(|_| end)];
        activities.into_iter().flatten().for_each(|it| self.push(operation, None, it));
    }

    fn call_on_relationship(&mut self, found: &LifecycleStep) {
        let requirement = found.relationship.map(|it| &self.editor.topology.assignment(it).name);
        let call = NewActivity::CallOperation(format!("{}.{}", found.interface, found.operation));
        let is_same = |it: &Planned| {
            it.target.requirement.as_deref() == requirement.map(|it| it.as_str())
                && it.activities.contains(&call)
        };
        // One step is for all assignments of a requirement.
        if !self.steps.iter().any(is_same) {
            self.push(found.operation, requirement.map(|it| it.as_str().into()), call);
        }
    }

    /// Adds to the last step if that has the same target and host, and else starts another.
    fn push(&mut self, verb: &'static str, requirement: Option<String>, activity: NewActivity) {
        let name = self.editor.topology.nodes[self.node].name().as_str().into();
        let target = StepTarget { name, requirement };
        let host = |activity| self.style.host_for(&target, activity);
        match self.steps.last() {
            Some(last) if last.target == target && host(&last.activities[0]) == host(&activity) => {
            }
            _ => self.steps.push(Planned { verb, target, activities: Vec::new() }),
        }
        self.steps.last_mut().into_iter().for_each(|last| last.activities.push(activity.clone()));
    }
}
