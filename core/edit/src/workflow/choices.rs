//! What a step may act on and do, and the names that new workflows and steps get.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemPath, TypeKind};
use toscope_check::Analysis;
use toscope_model::topology::{Entity, Lifecycle, Scope, Topology, named_type};
use toscope_model::types::{Interface, Members, TypeId, Types};
use toscope_model::value::{EvalBudget, NoTopology, violated_constraint};
use toscope_syntax::grammar::{Activity, STATES, Workflow};
use toscope_yaml::Node;

use super::change::{NewActivity, NewStep, StepTarget};
use super::lookup::{self, steps};
use crate::free_name::free_name;
use crate::refusal::Refusal;

/// The nodes, then the groups, then the relationships, each with its type.
pub fn step_targets(analysis: &Analysis) -> Vec<(StepTarget, TypeId)> {
    let (types, topology) = (&analysis.types, &analysis.topology);
    let whole = |name: &str| StepTarget { name: name.into(), requirement: None };
    let nodes = topology.nodes.iter().map(|it| (whole(it.name()), it.ty));
    let groups = topology.template.groups.iter();
    let groups = groups
        .map(|it| (whole(&it.name), named_type(types, TypeKind::Group, it.type_name.as_ref())));
    let relationships = topology.relationships.iter().filter(|it| it.index == 0).map(|it| {
        let requirement = Some(topology.assignment(it).name.as_str().into());
        let target = StepTarget { requirement, ..whole(topology.nodes[it.source].name()) };
        (target, it.ty.unwrap_or(TypeId::UNKNOWN))
    });
    nodes.chain(groups).chain(relationships).collect()
}

/// What the step that `item` is or lies in could do.
pub fn activities_for(analysis: &Analysis, item: &ItemPath) -> Result<Vec<NewActivity>, Refusal> {
    let step = lookup::step(analysis, item)?;
    Ok(activities(analysis, step.workflow, StepTarget::of(step.read).as_ref()))
}

/// A step for each thing that it could do first, with a free name. `at` is as in [`NewStep`].
pub fn new_steps(
    analysis: &Analysis,
    at: &ItemPath,
    target: &StepTarget,
) -> Result<Vec<NewStep>, Refusal> {
    let workflow = lookup::workflow(analysis, at)?;
    must_exist(&analysis.topology, target)?;
    let taken: FxHashSet<_> = steps(workflow).map(|it| it.name.as_str()).collect();
    let step = |activity: NewActivity| {
        let verb = activity.parts().1.rsplit('.').next().unwrap_or_default();
        let name = free_name(&step_name(verb, target), &|name| taken.contains(name));
        NewStep::new(at.clone(), &name, target.clone(), vec![activity])
    };
    Ok(activities(analysis, workflow, Some(target)).into_iter().map(step).collect())
}

/// Such as `start_db`.
pub(super) fn step_name(verb: &str, target: &StepTarget) -> String {
    let parts = [verb, &target.name].into_iter().chain(target.requirement.as_deref());
    parts.collect::<Vec<_>>().join("_")
}

/// A free name for a workflow that is generated, or else for an empty one.
pub fn workflow_name(analysis: &Analysis, lifecycle: Option<Lifecycle>) -> String {
    let (topology, workflows) = (&analysis.topology, &analysis.topology.template.workflows);
    let wanted = lifecycle.map_or("untitled", |it| usual_name(topology, it));
    free_name(wanted, &|name| workflows.iter().any(|it| *it.name == *name))
}

pub(super) fn usual_name(topology: &Topology, lifecycle: Lifecycle) -> &'static str {
    let [deploy, undeploy] = topology.dialect.lifecycle_workflows;
    if lifecycle == Lifecycle::Deploy { deploy } else { undeploy }
}

fn activities(
    analysis: &Analysis,
    workflow: &Workflow,
    target: Option<&StepTarget>,
) -> Vec<NewActivity> {
    let (types, topology) = (&analysis.types, &analysis.topology);
    let subjects = target.map(|it| subjects(analysis, it)).unwrap_or_default();
    let calls = calls(&subjects).into_iter().map(NewActivity::CallOperation);
    let is_relationship = target.is_some_and(|it| it.requirement.is_some());
    let has =
        |state: &&str| !is_relationship && subjects.iter().any(|it| has_state(types, it.0, state));
    let states = STATES.into_iter().filter(has).map(|it| NewActivity::SetState(it.into()));
    let delegated = topology.dialect.lifecycle_workflows.into_iter().filter(|_| target.is_some());
    let delegated = delegated.map(|it| NewActivity::Delegate(it.into()));
    let inlined = inlinable(topology, workflow).map(|it| NewActivity::Inline(it.into()));
    calls.chain(states).chain(delegated).chain(inlined).collect()
}

/// Whether the type has the attribute `state`, and that may have this value.
pub(super) fn has_state(types: &Types, ty: TypeId, state: &str) -> bool {
    let Some(attribute) = types[ty].attributes.get("state") else { return !types[ty].complete };
    let value = Node::string(attribute.name().span(), state);
    violated_constraint(types, &EvalBudget::default(), &NoTopology, &attribute.schema, &value)
        .is_none()
}

/// The type and the interfaces of a node or a relationship, or of a group and each of its members.
fn subjects(analysis: &Analysis, target: &StepTarget) -> Vec<(TypeId, Members<Interface>)> {
    let (types, topology) = (&analysis.types, &analysis.topology);
    let scope = Scope { types, topology: Some(topology), this: None };
    let subject = |this| (scope.type_of(this), scope.interfaces_of(this));
    let of_node = |node: usize| subject(Entity::Node(node));
    match (topology.node_named(&target.name), topology.group_named(&target.name)) {
        (Some(node), _) if let Some(requirement) = &target.requirement => {
            let mut all = topology.relationships_of(node).iter();
            let first = all.find(|it| *topology.assignment(it).name == **requirement);
            Vec::from_iter(first.map(|it| subject(Entity::Relationship(it))))
        }
        (Some(node), _) => vec![of_node(node)],
        (None, Some(group)) => {
            let ty = named_type(types, TypeKind::Group, group.type_name.as_ref());
            let members = group.members.iter().filter_map(|it| topology.node_named(it));
            let own = (ty, types.interfaces(&types[ty].interfaces, &group.interfaces));
            members.map(of_node).chain([own]).collect()
        }
        (None, None) => Vec::new(),
    }
}

fn calls(subjects: &[(TypeId, Members<Interface>)]) -> IndexSet<String, FxBuildHasher> {
    let mut calls = IndexSet::default();
    for interface in subjects.iter().flat_map(|(_, interfaces)| interfaces.iter()) {
        let all = interface.operations.names().zip(interface.operations.iter());
        let called = all.filter(|(_, operation)| !operation.notification);
        calls.extend(called.map(|(name, _)| format!("{}.{name}", interface.name.as_str())));
    }
    calls
}

/// The workflows that do not inline `workflow`, at any remove.
fn inlinable<'a>(topology: &'a Topology, workflow: &'a Workflow) -> impl Iterator<Item = &'a str> {
    let all = &topology.template.workflows;
    let (mut callers, mut pending) = (FxHashSet::default(), vec![&workflow.name]);
    while let Some(callee) = pending.pop() {
        let inlines =
            |it: &Activity| matches!(it, Activity::Inline { workflow, .. } if workflow == callee);
        let calls = |it: &&Workflow| steps(it).flat_map(|it| &it.read.activities).any(inlines);
        if callers.insert(callee) {
            pending.extend(all.iter().filter(calls).map(|it| &it.name));
        }
    }
    all.iter().map(|it| &it.name).filter(move |it| !callers.contains(it)).map(|it| it.as_str())
}

pub(super) fn must_exist(topology: &Topology, target: &StepTarget) -> Result<(), Refusal> {
    let StepTarget { name, requirement } = target;
    match (topology.node_named(name), requirement) {
        (Some(node), Some(requirement)) => {
            let firsts = topology.relationships_of(node).iter().filter(|it| it.index == 0);
            let known = firsts.map(|it| topology.assignment(it).name.as_str());
            let lack = format!("`{}` does not assign", excerpt(name, 120));
            let is_known = known.clone().any(|it| it == requirement);
            is_known.then_some(()).ok_or_else(|| Refusal::unknown(&lack, requirement, known))
        }
        (Some(_), None) => Ok(()),
        (None, None) if topology.group_named(name).is_some() => Ok(()),
        (None, _) => {
            Err(Refusal::unknown("there is no node template", name, topology.node_names()))
        }
    }
}

/// Orchestrators have states and workflows of their own, so any of those will do.
pub(super) fn must_be_possible(
    analysis: &Analysis,
    workflow: &Workflow,
    target: Option<&StepTarget>,
    activity: &NewActivity,
) -> Result<(), Refusal> {
    match (activity, target) {
        _ if activity.parts().1.trim().is_empty() => {
            Err(Refusal::new(format!("`{}` needs a name", activity.parts().0)))
        }
        (NewActivity::Inline(name), _) => {
            let callee = &lookup::workflow(analysis, &ItemPath::workflow(name))?.name;
            let message = || Refusal::new(format!("`{}` would inline itself", workflow.name));
            inlinable(&analysis.topology, workflow)
                .find(|it| *it == &**callee)
                .map(drop)
                .ok_or_else(message)
        }
        (_, None) => Err(Refusal::new("a step without a target can only inline a workflow")
            .hint("give it a target first")),
        (NewActivity::CallOperation(call), Some(target)) => {
            let subjects = subjects(analysis, target);
            let calls = calls(&subjects);
            if calls.contains(call) || subjects.iter().any(|it| !analysis.types[it.0].complete) {
                return Ok(());
            }
            let lack = format!("`{}` has no operation", excerpt(&target.to_string(), 120));
            Err(Refusal::unknown(&lack, call, calls.iter().map(String::as_str)))
        }
        _ => Ok(()),
    }
}
