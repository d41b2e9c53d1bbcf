//! The edits that the commands for workflows, imports, repositories and mappings stand for.

use toscope_core::{
    Analysis, Detail, ImportName, ItemPath, Lifecycle, MappedMember, NewStep, StepTarget,
    TemplateChange, WorkflowChange,
};
use toscope_edit::StepLink;

use crate::args::{
    ImportCommand, Imported, LifecycleName, MappingCommand, Member, MemberKind, RepositoryCommand,
    StepPair, WorkflowCommand,
};

pub fn workflow(analysis: &Analysis, command: &WorkflowCommand) -> Detail {
    let item = |workflow: &str, step: &Option<String>| {
        step.iter().fold(ItemPath::workflow(workflow), |workflow, step| workflow.step(step))
    };
    let list = |StepPair { workflow, step, on_failure, .. }: &StepPair| {
        let step = ItemPath::workflow(workflow).step(step);
        StepLink { step, on_failure: *on_failure, next: None }.path()
    };
    match command {
        WorkflowCommand::Generate { lifecycle, name } => {
            let lifecycle = match lifecycle {
                LifecycleName::Deploy => Lifecycle::Deploy,
                LifecycleName::Undeploy => Lifecycle::Undeploy,
            };
            let usual = || toscope_edit::workflow_name(analysis.as_ref(), Some(lifecycle));
            let name = name.clone().unwrap_or_else(usual);
            Detail::Workflow(WorkflowChange::Generate { name, lifecycle })
        }
        WorkflowCommand::Add { workflow } => {
            Detail::Workflow(WorkflowChange::Add { name: workflow.clone() })
        }
        WorkflowCommand::Remove { workflow, step } => Detail::Remove { item: item(workflow, step) },
        WorkflowCommand::AddStep { workflow, step, target, activities, requirement, after } => {
            let target = StepTarget { name: target.clone(), requirement: requirement.clone() };
            let step = NewStep::new(item(workflow, after), step, target, activities.clone());
            Detail::Workflow(WorkflowChange::AddStep(step))
        }
        WorkflowCommand::Link(pair) => Detail::Join { item: list(pair), name: pair.next.clone() },
        WorkflowCommand::Unlink(pair) => Detail::Remove { item: list(pair).key(&pair.next) },
    }
}

pub fn import(command: &ImportCommand) -> Detail {
    let name =
        |it: &Imported| ImportName { location: it.location.clone(), prefix: it.prefix.clone() };
    Detail::Template(match command {
        ImportCommand::Add { import, profile, repository } => TemplateChange::AddImport {
            import: name(import),
            is_profile: *profile,
            repository: repository.clone(),
        },
        ImportCommand::Remove(import) => TemplateChange::RemoveImport(name(import)),
    })
}

pub fn repository(command: &RepositoryCommand) -> Detail {
    Detail::Template(match command {
        RepositoryCommand::Add { name, url } => {
            TemplateChange::AddRepository { name: name.clone(), url: url.clone() }
        }
        RepositoryCommand::Remove { name } => {
            TemplateChange::RemoveRepository { name: name.clone() }
        }
    })
}

pub fn mapping(command: &MappingCommand) -> Detail {
    let mapped = |Member { kind, name }: &Member| match kind {
        MemberKind::Property => MappedMember::Property(name.clone()),
        MemberKind::Attribute => MappedMember::Attribute(name.clone()),
        MemberKind::Capability => MappedMember::Capability(name.clone()),
        MemberKind::Requirement => MappedMember::Requirement(name.clone()),
        MemberKind::Operation => {
            let (interface, name) = name.rsplit_once('.').unwrap_or(("Standard", name));
            MappedMember::Operation { interface: interface.into(), name: name.into() }
        }
    };
    Detail::Template(match command {
        MappingCommand::Type { node_type } => {
            TemplateChange::Substitute { node_type: node_type.clone() }
        }
        MappingCommand::Set { member, to } => {
            TemplateChange::Map { member: mapped(member), to: to.clone() }
        }
        MappingCommand::Unset(member) => TemplateChange::Unmap(mapped(member)),
    })
}
