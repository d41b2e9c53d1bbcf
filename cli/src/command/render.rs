//! `toscope render`: draws a view of a template.

use std::fs;
use std::path::Path;

use toscope_core::{
    Analysis, Arrangement, Collapse, Direction, Scene, Selection, Severity, SvgOptions, Theme,
    View, ViewOptions,
};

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
    check_names(args, analysis)?;
    let diagram = analysis.diagram_with(&view_options(args));
    let mut arrangement = Arrangement::default();
    (arrangement.groups, arrangement.policies) = (args.groups, args.policies);
    let scene =
        diagram.layout().map_err(|error| Failure(error.to_string()))?.arranged(&arrangement);
    let svg = scene.to_svg(&svg_options(args, analysis, &scene));
    match output {
        Some(path) => fs::write(path, svg).map_err(|error| Failure::io("write", path, &error))?,
        None => print(|out| out.write_all(svg.as_bytes()))?,
    }
    report::tell_problems(&template, |diagnostic| diagnostic.severity == Severity::Error);
    Ok(Status::of(analysis.diagnostics(), Severity::Error))
}

/// A name that is not there is wrong usage, unless the file is so broken that it may well be.
fn check_names(args: &Render, analysis: &Analysis) -> Result<(), Failure> {
    if !analysis.is_readable() || !analysis.is_tosca() {
        return Ok(());
    }
    let workflows = analysis.views().workflows;
    if let Some(View::Workflow(name)) = &args.view
        && !workflows.contains(name)
    {
        let known = if workflows.is_empty() {
            "none".into()
        } else {
            format!("`{}`", workflows.join("`, `"))
        };
        return Err(Failure(format!("there is no workflow `{name}`; the template has {known}")));
    }
    if let Some(name) = &args.focus {
        let node = Selection::Node { name: name.clone() };
        if !analysis.outline().iter().any(|item| item.selection == node) {
            return Err(Failure(format!("there is no node template `{name}`")));
        }
    }
    Ok(())
}

fn view_options(args: &Render) -> ViewOptions {
    let mut options = ViewOptions::default();
    options.view = args.view.clone();
    options.flat = args.flat;
    options.focus = args.focus.clone();
    // Nobody can open a host in a still picture, so size alone collapses none.
    options.collapse = if args.collapse { Collapse::Always } else { Collapse::Never };
    options.direction = match args.direction {
        args::Direction::Down => Direction::Down,
        args::Direction::Right => Direction::Right,
    };
    options
}

fn svg_options(args: &Render, analysis: &Analysis, scene: &Scene) -> SvgOptions {
    let problems = analysis.diagnostics().iter();
    let mut options = SvgOptions::default();
    options.badges =
        scene.badges(problems.filter_map(|it| Some((it.subject.as_ref()?, it.severity))));
    options.legend = args.legend;
    options.theme = match args.theme {
        args::Theme::Light => Theme::Light,
        args::Theme::Dark => Theme::Dark,
    };
    options
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}
