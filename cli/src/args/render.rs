//! The arguments of `toscope render`. The doc comments here are the help text.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use toscope_core::AspectRatio;

use super::theme::Theme;
use crate::load::{Imports, Inputs};

#[derive(Args)]
pub struct Render {
    /// A YAML file, an archive, an unpacked archive, or - for standard input
    pub path: PathBuf,
    /// Draw this topology of a package: a flavour's id, or a file's path in the package
    #[arg(long, value_name = "NAME")]
    pub topology: Option<String>,
    /// Write to this .svg or .png file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How to write it [default: by the extension of FILE, or else svg]
    #[arg(long, value_enum)]
    pub format: Option<PictureFormat>,
    /// What to draw: topology, network, types, order, workflow:NAME, or a view that toscope.toml
    /// names [default: network for an NFV descriptor, types for a file that has only those, or else
    /// topology]
    #[arg(long, value_name = "VIEW")]
    pub view: Option<String>,
    /// Draw hosting as arrows, not by nesting
    #[arg(long)]
    pub flat: bool,
    /// Where most arrows point [default: down]
    #[arg(long, value_enum)]
    pub direction: Option<Direction>,
    /// Hide the hosted nodes of the outermost hosts
    #[arg(long, conflicts_with = "flat")]
    pub collapse: bool,
    /// Draw only this node, its neighbours and their hosts
    #[arg(long, value_name = "NODE")]
    pub focus: Option<String>,
    /// Leave out this node and all that it hosts; may be repeated
    #[arg(long, value_name = "NODE")]
    pub hide: Vec<String>,
    /// Whether the nodes stand in a grid, with their edges in bundles [default: when-dense]
    #[arg(long, value_enum, value_name = "WHEN")]
    pub bundle: Option<Bundle>,
    /// List the groups, and tag their members
    #[arg(long)]
    pub groups: bool,
    /// List the policies, and tag their targets
    #[arg(long)]
    pub policies: bool,
    /// Draw who reads whose values by functions, with the inputs and outputs
    #[arg(long)]
    pub values: bool,
    /// Leave out what the substitution mappings expose
    #[arg(long)]
    pub no_mappings: bool,
    /// Show the names of nodes and types, and not the display names in their metadata
    #[arg(long)]
    pub real_names: bool,
    /// Draw only this type and its neighbours, by its full or short name; may be repeated
    #[arg(long = "type", value_name = "TYPE")]
    pub types: Vec<String>,
    /// Draw all types that the file defines or imports
    #[arg(long)]
    pub all_types: bool,
    /// Say under the picture what its icons and lines mean
    #[arg(long)]
    pub legend: bool,
    /// Write this above the picture
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Give the picture this shape, such as 16:9
    #[arg(long, value_name = "RATIO", alias = "aspect-ratio")]
    pub aspect: Option<AspectRatio>,
    /// Leave out the background
    #[arg(long)]
    pub transparent: bool,
    /// Leave out the marks of errors and warnings
    #[arg(long)]
    pub no_badges: bool,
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
pub enum Bundle {
    WhenDense,
    Always,
    Never,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PictureFormat {
    Svg,
    Png,
}
