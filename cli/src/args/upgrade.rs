//! The command line of `toscope upgrade`.

use std::path::PathBuf;

use clap::Args;
use toscope_core::UpgradeTarget;

use crate::load::Imports;

#[derive(Args)]
pub struct Upgrade {
    /// A YAML file, which is taken with its own imports; a folder; an archive; or - for standard input
    pub path: PathBuf,
    /// The version of TOSCA to move to: 1.3 or 2.0
    #[arg(long, value_name = "VERSION")]
    pub to: UpgradeTarget,
    /// Write the whole project to DIR, and print the path of its entry file, instead of a patch
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Change the files themselves, all or none, instead of printing a patch
    #[arg(long, conflicts_with = "output")]
    pub in_place: bool,
    /// Upgrade a package even if that breaks a signature
    #[arg(long)]
    pub break_signature: bool,
    #[command(flatten)]
    pub imports: Imports,
}
