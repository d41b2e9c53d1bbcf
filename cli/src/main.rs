//! The `toscope` command: a thin host that gives the core files, and prints its answers.

mod args;
mod command;
mod load;
mod outcome;
mod output;
mod report;
mod write;

use std::process::ExitCode;

use clap::Parser;

use args::Command;
use outcome::Status;

/// A template is very many small values, which this allocates sooner than the system does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Validate(args) => command::validate::run(&args),
        Command::Graph(args) => command::graph::run(&args),
        Command::Render(args) => command::render::run(&args),
        Command::Edit(args) => command::edit::run(&args),
    };
    let status = outcome.unwrap_or_else(|failure| {
        failure.report();
        Status::CouldNotRun
    });
    ExitCode::from(status as u8)
}
