//! `cargo run -p tidy -- [PATH PREFIX]` prints the import circles of the current workspace.

use std::error::Error;
use std::process::ExitCode;

use tidy::{circles, imports, workspace::Workspace};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let prefix = std::env::args().nth(1).unwrap_or_default();
    let mut status = ExitCode::SUCCESS;
    for tree in Workspace::current()?.module_trees()? {
        for circle in circles::find(&imports::between_files(&tree)) {
            if circle.imports.iter().any(|import| import.from.file.starts_with(&prefix)) {
                println!("{circle}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
