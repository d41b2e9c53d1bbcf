//! `toscope render`: draws a view of a template.

use toscope_core::{Analysis, Collapse, Direction, ItemPath, Severity, Theme, View, ViewOptions};
use toscope_diagram::{Arrangement, Scene, SvgOptions};

use super::destination::Destination;
use crate::args::{self, Render};
use crate::load::Loader;
use crate::outcome::{Failure, Outcome, Status};
use crate::report;

pub fn run(args: &Render) -> Outcome {
    let loader = Loader::new(&args.imports, &args.inputs)?;
    let template = loader.open(&args.path)?.at_topology(args.topology.as_deref())?;
    let analysis = &template.analysis;
    let destination = Destination::of(args.output.as_deref());
    destination.spare_sources("picture", &template, &args.path, &args.inputs)?;
    check_names(args, analysis)?;
    let diagram = toscope_diagram::diagram_with(analysis.as_ref(), &view_options(args, analysis));
    let arrangement =
        Arrangement { groups: args.groups, policies: args.policies, ..Default::default() };
    let scene =
        diagram.layout().map_err(|error| Failure(error.to_string()))?.arranged(&arrangement);
    destination.write(scene.to_svg(&svg_options(args, analysis, &scene)))?;
    report::tell_problems(&template, |diagnostic| diagnostic.severity == Severity::Error);
    Ok(Status::of(analysis.diagnostics(), Severity::Error))
}

/// A name that is not there is wrong usage, unless the file is so broken that it may well be.
fn check_names(args: &Render, analysis: &Analysis) -> Result<(), Failure> {
    if !analysis.is_readable() || !analysis.is_tosca() {
        return Ok(());
    }
    let topology = analysis.topology();
    let workflows: Vec<_> = topology.workflows().map(|it| it.name()).collect();
    if let Some(View::Workflow(name)) = &args.view
        && !workflows.contains(&name.as_str())
    {
        let known = if workflows.is_empty() {
            "none".into()
        } else {
            format!("`{}`", workflows.join("`, `"))
        };
        return Err(Failure(format!("there is no workflow `{name}`; the template has {known}")));
    }
    if args.view == Some(View::Network) && !toscope_diagram::views(analysis.as_ref()).has_network {
        let message = "the template has no network: no VDU, connection point, port or virtual link";
        return Err(Failure(message.into()));
    }
    if let Some(name) = &args.focus
        && choices_to_show(analysis, name).is_none()
    {
        return Err(Failure(format!("there is no node template `{name}`")));
    }
    Ok(())
}

/// The substitutes to draw for a node of this name to be among them. `None` if there is no such node.
fn choices_to_show(analysis: &Analysis, node: &str) -> Option<Vec<(ItemPath, String)>> {
    let mut homes =
        analysis.as_ref().topologies().filter(|it| it.topology.node_named(node).is_some());
    homes.find_map(|it| toscope_diagram::choices_for(analysis.as_ref(), it.file))
}

fn view_options(args: &Render, analysis: &Analysis) -> ViewOptions {
    let mut options = ViewOptions::default();
    options.view = args.view.clone();
    options.flat = args.flat;
    options.focus = args.focus.clone();
    options.substitutes =
        args.focus.as_ref().and_then(|it| choices_to_show(analysis, it)).unwrap_or_default();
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
    SvgOptions {
        badges: scene.badges(problems.filter_map(|it| Some((it.subject.as_ref()?, it.severity)))),
        legend: args.legend,
        theme: match args.theme {
            args::Theme::Light => Theme::Light,
            args::Theme::Dark => Theme::Dark,
        },
    }
}
