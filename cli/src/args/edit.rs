//! The arguments of `toscope edit`. The doc comments here are the help text.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use toscope_base::TypeKind;
use toscope_core::{Answer, NewValue};

use super::edit_parts::{ImportCommand, MappingCommand, RepositoryCommand, WorkflowCommand};
use crate::load::{Imports, Inputs};

#[derive(Args)]
#[command(disable_help_subcommand = true, subcommand_value_name = "CHANGE")]
#[command(subcommand_help_heading = "Changes")]
pub struct Edit {
    /// A YAML file, an archive, an unpacked archive, or - for standard input
    pub path: PathBuf,
    /// Edit this topology of a package: a flavour's id, or a file's path in the package
    #[arg(long, value_name = "NAME", global = true)]
    pub topology: Option<String>,
    /// Replace the files instead of printing the new text, and renew their digests in a package
    #[arg(long, global = true)]
    pub in_place: bool,
    /// With --in-place, edit a signed package although its signature will no longer be valid
    #[arg(long, global = true)]
    pub break_signature: bool,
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
    /// Add a node template
    Add {
        /// Its name
        node: String,
        /// A node type, as the file spells it or by its full name
        #[arg(value_name = "TYPE")]
        type_name: String,
        /// Put it on this node
        #[arg(long, value_name = "NODE")]
        host: Option<String>,
        #[command(flatten)]
        values: Values,
    },
    /// Add a type
    AddType {
        /// node, data, capability, relationship, interface, artifact, group or policy
        #[arg(value_parser = type_kind)]
        kind: TypeKind,
        /// Its name
        name: String,
        /// The type that it derives from
        parent: Option<String>,
    },
    /// Move the plain values of a node template into a new type, which becomes its type
    ExtractType {
        /// The name of a node template
        node: String,
        /// The name of the type
        name: String,
    },
    /// Put a machine on a link, by a connection point that is bound to it
    AddPort {
        /// A VDU, or a Compute node
        machine: String,
        /// A virtual link, or a Network node
        link: String,
        /// The name of the connection point; by default, one like those of the others
        name: Option<String>,
        #[command(flatten)]
        values: Values,
    },
    /// Remove node templates, and the requirements, members and targets that name them
    Remove {
        /// The names of node templates, or one type as type:NAME
        #[arg(value_name = "NODE", required = true)]
        nodes: Vec<String>,
    },
    /// Give a node, an input, a type, a member or the like a new name, wherever it is named
    Rename {
        /// Its name. If several have it, write `TYPE.NAME`, or `KIND:NAME` as in `input:port`
        #[arg(value_name = "NAME")]
        old: String,
        /// Its new name
        new: String,
    },
    /// Assign a requirement
    Connect {
        #[command(flatten)]
        link: Link,
        /// End at this capability of the target
        #[arg(long, value_name = "NAME")]
        capability: Option<String>,
        #[command(flatten)]
        values: Values,
    },
    /// Remove a requirement assignment
    Disconnect {
        #[command(flatten)]
        link: Link,
    },
    /// Write a node template once more
    Duplicate {
        /// The name of a node template
        node: String,
        /// The name of the duplicate; by default, NODE with a number
        new: Option<String>,
    },
    /// Put a node on another host
    Move {
        /// The name of a node template
        node: String,
        /// The name of its new host
        host: String,
    },
    /// Generate a workflow, or add or remove one, a step or a link
    #[command(subcommand, disable_help_subcommand = true)]
    Workflow(WorkflowCommand),
    /// Add or remove an import
    #[command(subcommand, disable_help_subcommand = true)]
    Import(ImportCommand),
    /// Add or remove a repository
    #[command(subcommand, disable_help_subcommand = true)]
    Repository(RepositoryCommand),
    /// Change the substitution mappings
    #[command(subcommand, disable_help_subcommand = true)]
    Mapping(MappingCommand),
}

#[derive(Args)]
pub struct Property {
    /// The name of a node template, or a type as type:NAME
    pub node: String,
    /// The name of the property, or a path such as CAPABILITY.PROPERTY.KEY or PROPERTY.0.KEY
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

#[derive(Args)]
pub struct Link {
    /// The node template that has the requirement
    pub source: String,
    /// The name of the requirement; in a Cloudify blueprint, the type of the relationship
    pub requirement: String,
    /// The node template that fulfils it
    pub target: String,
}

#[derive(Args)]
pub struct Values {
    /// Give it a property, as with `set`
    #[arg(long = "set", value_name = "PROPERTY=VALUE", value_parser = answer)]
    pub answers: Vec<Answer>,
}

fn answer(text: &str) -> Result<Answer, &'static str> {
    let parts = text.split_once('=').filter(|(property, _)| !property.is_empty());
    let (property, value) = parts.ok_or("expected PROPERTY=VALUE, such as `port=5432`")?;
    Ok(Answer::new(None, property, NewValue::Yaml(value.into())))
}

fn type_kind(text: &str) -> Result<TypeKind, &'static str> {
    let is_it = |kind: &TypeKind| kind.section().strip_suffix("_types") == Some(text);
    let all = "expected node, data, capability, relationship, interface, artifact, group or policy";
    TypeKind::ALL.into_iter().find(is_it).ok_or(all)
}
