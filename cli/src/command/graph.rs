//! `toscope graph`: prints a topology as data.

use toscope_core::{Analysis, Collapse, Diagram, Severity, View, ViewOptions};
use toscope_yaml::patch::to_yaml;

use crate::args::{Graph, GraphFormat};
use crate::load::Loader;
use crate::outcome::{Outcome, Status};
use crate::output::{print, print_json};
use crate::report;

pub fn run(args: &Graph) -> Outcome {
    let loader = Loader::new(&args.imports, &args.inputs)?;
    let template = loader.open(&args.path)?.at_topology(args.topology.as_deref())?;
    let analysis = &template.analysis;
    match args.format {
        GraphFormat::Json => print_json(&analysis.graph())?,
        GraphFormat::Yaml => print(|out| out.write_all(to_yaml(&analysis.graph()).as_bytes()))?,
        GraphFormat::Dot => print(|out| out.write_all(whole(analysis).to_dot().as_bytes()))?,
        GraphFormat::Mermaid => {
            print(|out| out.write_all(whole(analysis).to_mermaid().as_bytes()))?
        }
    }
    report::tell_problems(&template, |diagnostic| diagnostic.severity == Severity::Error);
    Ok(Status::of(analysis.diagnostics(), Severity::Error))
}

fn whole(analysis: &Analysis) -> Diagram {
    let mut options = ViewOptions::default();
    options.view = Some(View::Topology);
    options.collapse = Collapse::Never;
    // It is the same graph as in the other formats.
    (options.real_names, options.hide_mappings) = (true, true);
    analysis.diagram_with(&options)
}
