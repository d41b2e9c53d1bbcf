//! The command line of `toscope pack`.

use std::path::PathBuf;

use clap::Args;

use crate::load::Imports;

#[derive(Args)]
pub struct Pack {
    /// The folder whose files make the package
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The package to write, a .csar or .zip file
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The service template, by its path in DIR [default: the one that TOSCA.meta names, or the
    /// one that no other file imports]
    #[arg(long, value_name = "FILE")]
    pub entry: Option<PathBuf>,
    /// Take files and folders whose names start with a dot too
    #[arg(long)]
    pub hidden: bool,
    /// Renew digests even if that breaks a signature
    #[arg(long)]
    pub break_signature: bool,
    #[command(flatten)]
    pub imports: Imports,
}
