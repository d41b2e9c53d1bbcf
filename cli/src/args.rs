//! The command line. The doc comments here are the help text.

mod diff;
mod edit;
mod edit_parts;
mod help;
mod pack;
mod render;
mod theme;
mod upgrade;

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, ValueEnum};

pub use diff::{Diff, DiffFormat};
pub use edit::{Change, Edit, Link, Property};
pub use edit_parts::{
    ImportCommand, Imported, LifecycleName, MappingCommand, Member, MemberKind, RepositoryCommand,
    StepPair, WorkflowCommand,
};
pub use pack::Pack;
pub use render::{Bundle, Direction, PictureFormat, Render};
pub use upgrade::Upgrade;

use crate::load::{Imports, Inputs};

/// Validate, draw, compare and edit TOSCA service templates
#[derive(Parser)]
#[command(name = "toscope", version, after_help = help::TOSCOPE)]
pub enum Command {
    /// Report the problems of templates, or of all in a folder
    #[command(after_help = help::VALIDATE)]
    Validate(Validate),
    /// Print a template's nodes and relationships as data
    #[command(after_help = help::GRAPH)]
    Graph(Graph),
    /// Draw a template's topology, types, order or a workflow as SVG
    #[command(after_help = help::RENDER)]
    Render(Render),
    /// Write the design document of a template, a library or a package
    #[command(after_help = help::DOC)]
    Doc(Doc),
    /// Show what has changed in meaning between two versions, and what that breaks
    #[command(after_help = help::DIFF, override_usage = help::DIFF_USAGE)]
    Diff(Diff),
    /// Move a template, a folder or a package to TOSCA 1.3 or 2.0
    #[command(after_help = help::UPGRADE)]
    Upgrade(Upgrade),
    /// Change one thing in a template, and keep the rest of its text
    #[command(after_help = help::EDIT)]
    Edit(Edit),
    /// Make a package (CSAR) of a folder, the same bytes each time
    #[command(after_help = help::PACK)]
    Pack(Pack),
    /// Serve an editor as its language server, on standard input and output
    #[command(after_help = help::LSP)]
    Lsp(Lsp),
}

#[derive(Args)]
pub struct Lsp {
    /// Changes nothing; some editors add it to any server's command
    #[arg(long)]
    stdio: bool,
}

#[derive(Args)]
pub struct Validate {
    /// Folders to search, YAML files, archives, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// How to print the problems
    #[arg(long, value_enum, default_value = "text")]
    pub format: ReportFormat,
    /// Exit with 1 on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Count the problems by rule
    #[arg(long)]
    pub statistics: bool,
    /// Show every problem in full in the text format
    #[arg(long)]
    pub no_fold: bool,
    #[command(flatten)]
    pub fixing: Fixing,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub imports: Imports,
}

#[derive(Args)]
#[command(group = ArgGroup::new("fixes").args(["fix", "diff"]).multiple(true))]
pub struct Fixing {
    /// Apply the safe fixes, and report the problems that are left
    #[arg(long)]
    pub fix: bool,
    /// Print the fixes as a diff and write nothing; exit with 1 if there are any
    #[arg(long, conflicts_with_all = ["format", "statistics"])]
    pub diff: bool,
    /// Take the fixes that are guesses too
    #[arg(long, requires = "fixes")]
    pub unsafe_fixes: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Github,
    Sarif,
}

#[derive(Args)]
pub struct Graph {
    /// A YAML file, an archive, an unpacked archive, or - for standard input
    pub path: PathBuf,
    /// Describe this topology of a package: a flavour's id, or a file's path in the package
    #[arg(long, value_name = "NAME")]
    pub topology: Option<String>,
    /// How to print the graph; dot is for Graphviz
    #[arg(long, value_enum, default_value = "json")]
    pub format: GraphFormat,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub imports: Imports,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum GraphFormat {
    Json,
    Yaml,
    Dot,
    Mermaid,
}

#[derive(Args)]
pub struct Doc {
    /// A YAML file, an archive, an unpacked archive, or - for standard input
    pub path: PathBuf,
    /// Write to this .html or .md file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How to write it [default: by the extension of FILE, or else markdown]
    #[arg(long, value_enum)]
    pub format: Option<DocFormat>,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub imports: Imports,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DocFormat {
    Html,
    #[value(alias = "md")]
    Markdown,
}
