//! `toscope render`: draws a view of a template.

mod png;

use toscope_check::Analysis;
use toscope_core::{Bundling, Collapse, Direction, Rule, Severity, TypeSet, View};
use toscope_diagram::{
    Scene, SvgOptions, ViewSettings, check_node, check_options, choices_to_show,
};

use super::destination::Destination;
use crate::args::{self, PictureFormat, Render};
use crate::load::Loader;
use crate::outcome::{Failure, Outcome, Status};
use crate::report;

/// Nobody who names such a file wants SVG in it.
const OTHER_FORMATS: [&str; 9] =
    ["avif", "bmp", "gif", "jpeg", "jpg", "pdf", "tif", "tiff", "webp"];

pub fn run(args: &Render) -> Outcome {
    let format = format(args)?;
    let loader = Loader::new(&args.imports, &args.inputs)?;
    let template = loader.open(&args.path)?.with_icons().at_topology(args.topology.as_deref())?;
    let analysis = template.analysis.as_ref();
    let destination = Destination::of(args.output.as_deref());
    destination.spare_sources("picture", &template, &args.path, &args.inputs)?;
    let settings = settings(args, analysis).map_err(|message| {
        // A mistake in the config may be why it has no such view.
        report::tell_problems(&template, |it| it.rule == Rule::InvalidConfig);
        Failure(message)
    })?;
    let scene = settings.scene(analysis).map_err(|error| Failure(error.to_string()))?;
    let svg = scene.to_svg(&svg_options(args, analysis, &settings, &scene));
    if format == PictureFormat::Png {
        let png = png::rasterize(&svg)?;
        destination.write(png.bytes)?;
        png.warning
            .inspect(|it| report::tell(Severity::Warning, it, Some("an SVG keeps all detail")));
    } else {
        destination.write(svg)?;
    }
    report::tell_problems(&template, |diagnostic| diagnostic.severity == Severity::Error);
    Ok(Status::of(analysis.diagnostics(), Severity::Error))
}

fn format(args: &Render) -> Result<PictureFormat, Failure> {
    let extension = args.output.as_ref().and_then(|it| it.extension()?.to_str());
    match (args.format, extension.map(str::to_ascii_lowercase).as_deref()) {
        (Some(format), _) => Ok(format),
        (None, Some("png")) => Ok(PictureFormat::Png),
        (None, Some(other)) if OTHER_FORMATS.contains(&other) => {
            Err(Failure(format!("cannot write `.{other}`; name an `.svg` or a `.png` file")))
        }
        (None, _) => Ok(PictureFormat::Svg),
    }
}

/// The flags go on top of what a named view says.
fn settings(args: &Render, analysis: &Analysis) -> Result<ViewSettings, String> {
    let mut settings = ViewSettings::called(analysis, args.view.as_deref())?;
    settings.groups |= args.groups;
    settings.policies |= args.policies;
    settings.legend |= args.legend;
    settings.title = args.title.clone().or(settings.title);
    let options = &mut settings.options;
    if args.all_types || !args.types.is_empty() {
        options.type_set = if args.all_types { TypeSet::All } else { TypeSet::Chosen };
        options.types.extend(args.types.clone());
        options.view.get_or_insert(View::Types);
    }
    options.values |= args.values;
    options.hide_mappings |= args.no_mappings;
    options.real_names |= args.real_names;
    options.flat |= args.flat;
    if let Some(focus) = &args.focus {
        options.substitutes.extend(choices_to_show(analysis, focus).unwrap_or_default());
        options.focus = Some(focus.clone());
    }
    for node in &args.hide {
        check_node(analysis, node)?;
        options.hidden_nodes.push(node.clone());
    }
    if args.collapse {
        options.collapse = Collapse::Always;
    }
    options.bundling = args.bundle.map_or(options.bundling, |it| match it {
        args::Bundle::WhenDense => Bundling::WhenDense,
        args::Bundle::Always => Bundling::Always,
        args::Bundle::Never => Bundling::Never,
    });
    options.direction = args.direction.map_or(options.direction, |it| match it {
        args::Direction::Down => Direction::Down,
        args::Direction::Right => Direction::Right,
    });
    // Positions go with the layout that they were saved in.
    if let Some(aspect) = args.aspect.filter(|_| settings.positions.is_empty()) {
        options.aspect = Some(aspect.percent());
    }
    check_options(analysis, options)?;
    Ok(settings)
}

fn svg_options(
    args: &Render,
    analysis: &Analysis,
    settings: &ViewSettings,
    scene: &Scene,
) -> SvgOptions {
    let problems = analysis.diagnostics().iter().filter(|_| !args.no_badges);
    SvgOptions {
        badges: scene.badges(problems.filter_map(|it| Some((it.subject.as_ref()?, it.severity)))),
        legend: settings.legend,
        theme: args.theme.into(),
        title: settings.title.clone(),
        aspect: args.aspect,
        transparent: args.transparent,
    }
}
