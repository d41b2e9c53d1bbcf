//! The command line. The doc comments here are the help text.

mod edit;
mod help;
mod pack;

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, ValueEnum};
use toscope_core::View;

pub use edit::{Change, Edit, Link, Property};
pub use pack::Pack;

use crate::load::{Imports, Inputs};

/// Validate, draw and edit TOSCA service templates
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
    /// Change one thing in a template, and keep the rest of its text
    #[command(after_help = help::EDIT)]
    Edit(Edit),
    /// Make a package (CSAR) of a folder, the same bytes each time
    #[command(after_help = help::PACK)]
    Pack(Pack),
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
pub struct Render {
    /// A YAML file, an archive, an unpacked archive, or - for standard input
    pub path: PathBuf,
    /// Draw this topology of a package: a flavour's id, or a file's path in the package
    #[arg(long, value_name = "NAME")]
    pub topology: Option<String>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// What to draw: topology, network, types, order or workflow:NAME [default: network for an NFV
    /// descriptor, types for a file that has only those, or else topology]
    #[arg(long, value_name = "VIEW")]
    pub view: Option<View>,
    /// Draw hosting as arrows, not by nesting
    #[arg(long)]
    pub flat: bool,
    /// Where most arrows point
    #[arg(long, value_enum, default_value = "down")]
    pub direction: Direction,
    /// Hide the hosted nodes of the outermost hosts
    #[arg(long, conflicts_with = "flat")]
    pub collapse: bool,
    /// Draw only this node, its neighbours and their hosts
    #[arg(long, value_name = "NODE")]
    pub focus: Option<String>,
    /// Outline the groups
    #[arg(long)]
    pub groups: bool,
    /// Outline the policies
    #[arg(long)]
    pub policies: bool,
    /// Say under the picture what its icons and lines mean
    #[arg(long)]
    pub legend: bool,
    /// The colours of the picture
    #[arg(long, value_enum, default_value = "light")]
    pub theme: Theme,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub imports: Imports,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Direction {
    Down,
    Right,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Theme {
    Light,
    Dark,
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
