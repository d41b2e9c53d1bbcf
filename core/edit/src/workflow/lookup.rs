//! Finds the workflow or the step that a change is about, in the model and in the text.

use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_syntax::grammar::{Workflow, WorkflowStep};
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Name;
use toscope_yaml::patch::Path;

use crate::editor::Editor;
use crate::entry_file::must_be_in_entry_file;
use crate::refusal::Refusal;
use crate::sections::member;
use crate::valid_name;

const WORKFLOWS: &str = "workflows";
/// The keynames of a step, in the order in which people write them.
const STEP_ORDER: [&str; 7] = [
    "target",
    "target_relationship",
    "operation_host",
    "filter",
    "activities",
    "on_success",
    "on_failure",
];

#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub workflow: &'a Workflow,
    pub name: &'a Name,
    pub read: &'a WorkflowStep,
}

/// The one that `item` is or lies in.
pub(super) fn workflow<'a>(
    analysis: &'a Analysis,
    item: &ItemPath,
) -> Result<&'a Workflow, Refusal> {
    must_be_in_entry_file(&analysis.types, item)?;
    must_have_workflows(analysis)?;
    let Some((ItemKind::Workflow, name)) = item.top_level() else {
        return Err(Refusal::new(format!("{item} is no part of a workflow")));
    };
    let all = analysis.topology.template.workflows.iter();
    let names = all.clone().map(|it| it.name.as_str());
    let unknown = || Refusal::unknown("there is no workflow", name, names);
    all.clone().find(|it| *it.name == *name).ok_or_else(unknown)
}

/// The one that `item` is or lies in.
pub(super) fn step<'a>(analysis: &'a Analysis, item: &ItemPath) -> Result<Step<'a>, Refusal> {
    let workflow = workflow(analysis, item)?;
    match item.truncated(2).as_step() {
        Some((_, name)) => step_named(workflow, name),
        None => Err(Refusal::new(format!("{item} is no step"))),
    }
}

pub(super) fn step_named<'a>(workflow: &'a Workflow, name: &str) -> Result<Step<'a>, Refusal> {
    steps(workflow).find(|it| **it.name == *name).ok_or_else(|| {
        let lack = format!("the workflow `{}` has no step", workflow.name);
        Refusal::unknown(&lack, name, steps(workflow).map(|it| it.name.as_str()))
    })
}

pub(super) fn steps(workflow: &Workflow) -> impl Iterator<Item = Step<'_>> + Clone {
    workflow.steps.iter().map(move |(name, read)| Step { workflow, name, read })
}

/// A file that has workflows against its dialect's will may still change them.
pub(super) fn must_have_workflows(analysis: &Analysis) -> Result<(), Refusal> {
    let (dialect, template) = (analysis.topology.dialect, &analysis.topology.template);
    let is_bare = dialect.bare_topology && template.path.is_empty();
    let owner = if is_bare { DefinitionKind::File } else { DefinitionKind::Topology };
    if dialect.blueprint {
        Err(Refusal::new("a blueprint's workflows are the code of a plugin, and have no steps"))
    } else if template.workflows.is_empty() && !dialect.has_keyname(owner, WORKFLOWS) {
        Err(Refusal::new(format!("{} has no workflows", dialect.title))
            .hint("they came with TOSCA 1.1"))
    } else {
        Ok(())
    }
}

pub(super) fn must_be_new<'a>(
    editor: Editor,
    (kind, name): (ItemKind, &str),
    mut taken: impl Iterator<Item = &'a Name>,
) -> Result<(), Refusal> {
    valid_name::check(kind, name, editor.topology.dialect)?;
    if taken.any(|it| **it == *name) {
        let message = format!("there is a {kind} `{}` already", excerpt(name, 120));
        return Err(Refusal::new(message).hint("choose another name"));
    }
    Ok(())
}

impl Editor<'_> {
    /// Where the workflows stand, or belong.
    pub(super) fn workflows_path(self) -> Path {
        let inside = self.nodes_path().parent().key(WORKFLOWS);
        // A section that stands at the top level by mistake is read there.
        let is_at_top = inside.find(self.root).is_none() && self.root.get(WORKFLOWS).is_some();
        if is_at_top { Path::default().key(WORKFLOWS) } else { inside }
    }

    pub(super) fn workflow_path(self, name: &str) -> Path {
        let section = self.workflows_path();
        member(&section, section.find(self.root), name)
    }

    pub(super) fn steps_path(self, workflow: &Workflow) -> Path {
        let earlier = ["description", "metadata", "inputs", "preconditions", "precondition"];
        self.workflow_path(&workflow.name).key_after("steps", &earlier)
    }

    pub(super) fn step_path(self, step: Step) -> Path {
        let section = self.steps_path(step.workflow);
        member(&section, section.find(self.root), step.name)
    }

    pub(super) fn step_keyname(self, step: Step, name: &str) -> Path {
        let earlier = STEP_ORDER.iter().take_while(|it| **it != name).count();
        self.step_path(step).key_after(name, &STEP_ORDER[..earlier])
    }
}

impl<'a> Step<'a> {
    pub fn next(self, on_failure: bool) -> &'a [Name] {
        if on_failure { &self.read.on_failure } else { &self.read.on_success }
    }
}
