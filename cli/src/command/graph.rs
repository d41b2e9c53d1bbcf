//! `toscope graph`: prints a topology as data.

use toscope_core::Severity;

use crate::args::{Graph, GraphFormat};
use crate::load::Loader;
use crate::outcome::{Outcome, Status};
use crate::output::{print_json, print_yaml};
use crate::report;

pub fn run(args: &Graph) -> Outcome {
    let loader = Loader::new(&args.imports, &args.inputs)?;
    let template = loader.open(&args.path)?;
    let analysis = &template.analysis;
    match args.format {
        GraphFormat::Json => print_json(&analysis.graph())?,
        GraphFormat::Yaml => print_yaml(&analysis.graph())?,
    }
    report::tell_problems(&template, |diagnostic| diagnostic.severity == Severity::Error);
    Ok(Status::of(analysis.diagnostics(), Severity::Error))
}
