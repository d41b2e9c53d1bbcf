//! The arguments of `toscope edit`. The doc comments here are the help text.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Imports, Inputs};

#[derive(Args)]
#[command(disable_help_subcommand = true, subcommand_value_name = "CHANGE")]
#[command(subcommand_help_heading = "Changes")]
pub struct Edit {
    /// A YAML file, an archive, an unpacked archive, or - for standard input
    pub path: PathBuf,
    /// Replace the file instead of printing the new text
    #[arg(long, global = true)]
    pub in_place: bool,
    #[command(subcommand)]
    pub change: Change,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub imports: Imports,
}

#[derive(Subcommand)]
pub enum Change {
    /// Give a property a value
    Set {
        #[command(flatten)]
        property: Property,
        /// YAML; for a string property, a plain scalar is that text
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Remove a property's value
    Unset {
        #[command(flatten)]
        property: Property,
    },
}

#[derive(Args)]
pub struct Property {
    /// The name of a node template
    pub node: String,
    /// The name of the property
    #[arg(value_name = "PROPERTY")]
    pub name: String,
    /// The property belongs to this capability of the node
    #[arg(long, value_name = "NAME", conflicts_with_all = ["requirement", "target"])]
    pub capability: Option<String>,
    /// The property belongs to the relationship of this requirement of the node
    #[arg(long, value_name = "NAME")]
    pub requirement: Option<String>,
    /// Of several such requirements, the one with this target
    #[arg(long, value_name = "NODE", requires = "requirement")]
    pub target: Option<String>,
}
