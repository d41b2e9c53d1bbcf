//! The `toscope` command: a thin host that gives the core files, and prints its answers.

mod args;
mod command;
mod load;
mod outcome;
mod output;
mod parallel;
mod report;
mod write;

use std::borrow::Cow;
use std::process::ExitCode;

use clap::Parser;
use toscope_base::diagnostic::displayed;

use args::Command;
use outcome::Status;

/// A template is very many small values, which this allocates sooner than the system does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let outcome = match Command::try_parse().unwrap_or_else(|error| exit_with_usage(&error)) {
        Command::Validate(args) => command::validate::run(&args),
        Command::Graph(args) => command::graph::run(&args),
        Command::Render(args) => command::render::run(&args),
        Command::Doc(args) => command::doc::run(&args),
        Command::Diff(args) => command::diff::run(&args),
        Command::Upgrade(args) => command::upgrade::run(&args),
        Command::Pack(args) => command::pack::run(&args),
        Command::Edit(args) => command::edit::run(&args),
        Command::Lsp(_) => command::lsp::run(),
    };
    let status = outcome.unwrap_or_else(|failure| {
        report::tell_failure(&failure);
        Status::CouldNotRun
    });
    ExitCode::from(status as u8)
}

/// The message quotes the wrong argument, which may be a URL with a password.
fn exit_with_usage(error: &clap::Error) -> ! {
    match displayed(&error.to_string()) {
        Cow::Borrowed(_) => error.exit(),
        Cow::Owned(message) => {
            clap::Error::raw(error.kind(), message.trim_start_matches("error: ")).exit()
        }
    }
}
