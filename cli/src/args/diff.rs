//! The command line of `toscope diff`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use toscope_core::View;

use super::theme::Theme;
use crate::load::{Imports, Inputs};

#[derive(Args)]
pub struct Diff {
    /// The version before: a YAML file, an archive, a folder, or - for standard input. With --rev,
    /// the path to compare with that revision
    pub old: PathBuf,
    /// The version after, of any of those kinds
    #[arg(required_unless_present = "rev", conflicts_with = "rev")]
    pub new: Option<PathBuf>,
    /// Read the version before from git, at this commit, branch or tag
    #[arg(long, value_name = "REV", allow_hyphen_values = true)]
    pub rev: Option<String>,
    /// How to print the changes; svg is one diagram of both versions
    #[arg(long, value_enum, default_value = "text")]
    pub format: DiffFormat,
    /// What svg draws: topology, network, types, order or workflow:NAME [default: as for render]
    #[arg(long, value_name = "VIEW")]
    pub view: Option<View>,
    /// The colours of svg
    #[arg(long, value_enum, default_value = "light")]
    pub theme: Theme,
    /// Exit with 1 if anything has changed
    #[arg(long)]
    pub exit_code: bool,
    /// Exit with 1 if a change breaks those who use the library or the service
    #[arg(long)]
    pub deny_breaking: bool,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub imports: Imports,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DiffFormat {
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
    Svg,
}
