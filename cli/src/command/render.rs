//! `toscope render`: draws a topology.

use std::fs;
use std::path::Path;

use toscope_core::{Severity, Theme};

use crate::args::{self, Render};
use crate::load::{Loader, is_stdio};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::print;
use crate::report;

pub fn run(args: &Render) -> Outcome {
    let output = args.output.as_deref().filter(|path| !is_stdio(path));
    if output.is_some_and(|output| is_same_file(output, &args.path)) {
        let path = args.path.display();
        return Err(Failure(format!("the picture would overwrite the template `{path}`")));
    }
    let loader = Loader::new(&args.imports, &args.inputs)?;
    let template = loader.open(&args.path)?;
    let analysis = &template.analysis;
    let scene = analysis.diagram().layout().map_err(|error| Failure(error.to_string()))?;
    let theme = match args.theme {
        args::Theme::Light => Theme::Light,
        args::Theme::Dark => Theme::Dark,
    };
    let svg = scene.to_svg(theme, analysis.diagnostics());
    match output {
        Some(path) => fs::write(path, svg).map_err(|error| Failure::io("write", path, &error))?,
        None => print(|out| out.write_all(svg.as_bytes()))?,
    }
    report::tell_problems(&template, |diagnostic| diagnostic.severity == Severity::Error);
    Ok(Status::of(analysis.diagnostics(), Severity::Error))
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}
