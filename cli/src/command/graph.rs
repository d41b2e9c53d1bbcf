//! `toscope graph`: prints a topology as data.

use toscope_core::Severity;

use crate::args::{Graph, GraphFormat};
use crate::load::Template;
use crate::outcome::{Outcome, Status};
use crate::output::print_json;
use crate::report;

pub fn run(args: &Graph) -> Outcome {
    let analysis = Template::open(&args.path)?.analyze();
    match args.format {
        GraphFormat::Json => print_json(&analysis.graph())?,
    }
    report::tell_problems(&analysis, |diagnostic| diagnostic.severity == Severity::Error);
    Ok(Status::of(analysis.diagnostics(), Severity::Error))
}
