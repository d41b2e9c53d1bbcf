//! The changes to workflows that a user may ask for.

use std::fmt;

use serde::{Deserialize, Serialize};
use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_model::topology::Lifecycle;
use toscope_syntax::grammar::WorkflowStep;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum WorkflowChange {
    /// Adds a workflow without steps.
    Add {
        name: String,
    },
    /// Adds a workflow that takes all nodes through `lifecycle`, in the order of deployment.
    Generate {
        name: String,
        lifecycle: Lifecycle,
    },
    AddStep(NewStep),
    SetTarget {
        step: ItemPath,
        target: StepTarget,
    },
    /// Sets the `operation_host` of a step.
    SetHost {
        step: ItemPath,
        host: String,
    },
    /// After the step's other activities.
    AddActivity {
        step: ItemPath,
        activity: NewActivity,
    },
    /// `at` is an item of a step's `activities`. One of the same kind keeps its inputs.
    SetActivity {
        at: ItemPath,
        activity: NewActivity,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewStep {
    /// A workflow, in which it starts at once; a step, whose success it follows; or a link, in
    /// which it comes between the two ends.
    pub at: ItemPath,
    pub name: String,
    pub target: StepTarget,
    pub activities: Vec<NewActivity>,
}

/// What a step acts on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepTarget {
    /// Of a node template or a group.
    pub name: String,
    /// Of that node, if its relationship is meant.
    pub requirement: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NewActivity {
    /// Such as `Standard.create`.
    CallOperation(String),
    SetState(String),
    /// A workflow of the orchestrator's.
    Delegate(String),
    /// A workflow of the topology.
    Inline(String),
}

/// The parts of a path such as `step.keyname("on_success").key("start")`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepLink<'a> {
    pub step: ItemPath,
    pub on_failure: bool,
    /// `None` where the path ends at the list.
    pub next: Option<&'a str>,
}

impl WorkflowChange {
    /// What it changes, unless that is new.
    pub fn item(&self) -> Option<&ItemPath> {
        match self {
            Self::Add { .. } | Self::Generate { .. } => None,
            Self::AddStep(NewStep { at: item, .. })
            | Self::SetTarget { step: item, .. }
            | Self::SetHost { step: item, .. }
            | Self::AddActivity { step: item, .. }
            | Self::SetActivity { at: item, .. } => Some(item),
        }
    }

    /// The workflow or the step that it adds.
    pub fn added(&self) -> Option<ItemPath> {
        match self {
            Self::Add { name } | Self::Generate { name, .. } => Some(ItemPath::workflow(name)),
            Self::AddStep(step) => Some(step.at.truncated(1).step(&step.name)),
            _ => None,
        }
    }
}

impl NewStep {
    pub fn new(at: ItemPath, name: &str, target: StepTarget, activities: Vec<NewActivity>) -> Self {
        Self { at, name: name.into(), target, activities }
    }
}

impl StepTarget {
    pub fn of(step: &WorkflowStep) -> Option<Self> {
        let requirement = step.target_relationship.as_deref().map(Into::into);
        Some(Self { name: step.target.as_deref()?.into(), requirement })
    }
}

/// `app`, or `app.host` for a relationship.
impl fmt::Display for StepTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.requirement.iter().try_for_each(|requirement| write!(f, ".{requirement}"))
    }
}

impl NewActivity {
    /// Its keyname, and what that names.
    pub fn parts(&self) -> (&'static str, &str) {
        match self {
            Self::CallOperation(name) => ("call_operation", name),
            Self::SetState(name) => ("set_state", name),
            Self::Delegate(name) => ("delegate", name),
            Self::Inline(name) => ("inline", name),
        }
    }
}

impl<'a> StepLink<'a> {
    pub fn of(path: &'a ItemPath) -> Option<Self> {
        let step = path.truncated(2);
        step.as_step()?;
        let (list, next) = match &path.segments()[2..] {
            [list] => (list, None),
            [list, Segment::Key(next)] => (list, Some(next.as_str())),
            _ => return None,
        };
        match list.as_named()? {
            (ItemKind::Keyname, "on_success") => Some(Self { step, on_failure: false, next }),
            (ItemKind::Keyname, "on_failure") => Some(Self { step, on_failure: true, next }),
            _ => None,
        }
    }

    pub fn keyname(&self) -> &'static str {
        if self.on_failure { "on_failure" } else { "on_success" }
    }

    pub fn path(&self) -> ItemPath {
        self.next.into_iter().fold(self.step.keyname(self.keyname()), |list, next| list.key(next))
    }
}
