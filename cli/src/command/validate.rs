//! `toscope validate`: reports the problems of templates.

use std::collections::HashSet;

use toscope_core::Severity;

use crate::args::{ReportFormat, Validate};
use crate::load::Loader;
use crate::outcome::{Outcome, Status};
use crate::output::{print, print_json};
use crate::report::{Problem, github, json, sarif, tell_failure, text};

pub fn run(args: &Validate) -> Outcome {
    let least = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    let (mut status, mut problems, mut checked) = (Status::Success, Vec::new(), 0);
    let (loader, mut listed) = (Loader::new(&args.imports, &args.inputs)?, HashSet::new());
    for (index, path) in args.paths.iter().enumerate() {
        match loader.open(path) {
            Ok(template) => {
                status = status.max(Status::of(template.analysis.diagnostics(), least));
                let found = Problem::all(&template, |_| true).into_iter();
                problems.extend(found.filter(|problem| listed.insert(problem.identity())));
                checked += 1;
                if index + 1 == args.paths.len() {
                    template.leave_to_exit();
                }
            }
            // One path that cannot be read is not to hide the problems of the others.
            Err(failure) => {
                tell_failure(&failure);
                status = Status::CouldNotRun;
            }
        }
    }
    match args.format {
        ReportFormat::Text if checked == 0 => {}
        ReportFormat::Text => print(|out| text::write_report(out, &problems, checked))?,
        ReportFormat::Json => print_json(&json::report(&problems))?,
        ReportFormat::Github => print(|out| github::write_report(out, &problems))?,
        ReportFormat::Sarif => print_json(&sarif::report(&problems, checked == args.paths.len()))?,
    }
    Ok(status)
}
