//! The changes of `toscope edit` to what a template has beside its nodes. The doc comments here are
//! the help text.

use clap::{Args, Subcommand, ValueEnum};
use toscope_core::NewActivity;

#[derive(Subcommand)]
pub enum WorkflowCommand {
    /// Add a workflow that follows the order of deployment
    Generate {
        lifecycle: LifecycleName,
        /// Its name; by default, the usual one
        name: Option<String>,
    },
    /// Add a workflow without steps
    Add {
        /// Its name
        workflow: String,
    },
    /// Remove a workflow, or one of its steps; what led to that then leads to what followed it
    Remove {
        /// The name of a workflow
        workflow: String,
        /// The name of one of its steps
        step: Option<String>,
    },
    /// Add a step
    AddStep {
        /// The name of a workflow
        workflow: String,
        /// The name of the new step
        step: String,
        /// The node template or the group that it acts on
        target: String,
        /// An operation such as Standard.start, or set_state=STATE, delegate=NAME or inline=NAME
        #[arg(value_name = "ACTIVITY", required = true, value_parser = activity)]
        activities: Vec<NewActivity>,
        /// Act on the relationship of this requirement of the target
        #[arg(long, value_name = "NAME")]
        requirement: Option<String>,
        /// Follow the success of this step
        #[arg(long, value_name = "STEP")]
        after: Option<String>,
    },
    /// Have one step follow another
    Link(StepPair),
    /// Remove such a link
    Unlink(StepPair),
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LifecycleName {
    Deploy,
    Undeploy,
}

#[derive(Args)]
pub struct StepPair {
    /// The name of a workflow
    pub workflow: String,
    /// The step that comes first
    pub step: String,
    /// The step that follows it
    pub next: String,
    /// It follows a failure, and not a success
    #[arg(long)]
    pub on_failure: bool,
}

#[derive(Subcommand)]
pub enum ImportCommand {
    /// Import a file, a URL or a profile
    Add {
        #[command(flatten)]
        import: Imported,
        /// LOCATION is the name of a profile
        #[arg(long)]
        profile: bool,
        /// LOCATION lies in this repository
        #[arg(long, value_name = "NAME")]
        repository: Option<String>,
    },
    /// Remove an import
    Remove(Imported),
}

#[derive(Args)]
pub struct Imported {
    /// A path from the edited file, a URL, or the name of a profile
    pub location: String,
    /// The prefix of the names that it brings
    #[arg(long, value_name = "NAME")]
    pub prefix: Option<String>,
}

#[derive(Subcommand)]
pub enum RepositoryCommand {
    /// Define a repository
    Add {
        /// Its name
        name: String,
        /// Its address
        url: String,
    },
    /// Remove a repository
    Remove {
        /// Its name
        name: String,
    },
}

#[derive(Subcommand)]
pub enum MappingCommand {
    /// Choose the node type that the topology stands in for
    Type {
        /// A node type, as the file spells it or by its full name
        #[arg(value_name = "TYPE")]
        node_type: String,
    },
    /// Map a member of that type
    Set {
        #[command(flatten)]
        member: Member,
        /// An input, an output or a workflow, or a node template and its member
        #[arg(required = true, num_args = 1..=2)]
        to: Vec<String>,
    },
    /// Remove the mapping of a member
    Unset(Member),
}

#[derive(Args)]
pub struct Member {
    pub kind: MemberKind,
    /// Its name; for an operation, INTERFACE.OPERATION
    pub name: String,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MemberKind {
    Property,
    Attribute,
    Capability,
    Requirement,
    Operation,
}

fn activity(text: &str) -> Result<NewActivity, &'static str> {
    match text.split_once('=').unwrap_or(("call_operation", text)) {
        ("call_operation", name) => Ok(NewActivity::CallOperation(name.into())),
        ("set_state", name) => Ok(NewActivity::SetState(name.into())),
        ("delegate", name) => Ok(NewActivity::Delegate(name.into())),
        ("inline", name) => Ok(NewActivity::Inline(name.into())),
        _ => Err("expected `call_operation`, `set_state`, `delegate` or `inline` before the `=`"),
    }
}
