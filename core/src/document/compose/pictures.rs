//! The pictures of topologies and of types.

use toscope_base::ItemPath;
use toscope_base::limits::DOCUMENT_PICTURE;
use toscope_diagram::{Badges, Collapse, Scene, View, ViewOptions, diagram_with};

use super::context::Context;
use crate::document::content::{Block, Picture};
use crate::document::text::Text;
use crate::model::Topology;

/// With more boxes and arrows than this, the outermost hosts and substitutes are closed, if that helps.
const LEGIBLE: usize = 80;
/// The width of the room for a picture on a page, for a height of 100.
const ASPECT: u16 = 110;
/// About what the markup of one box or arrow takes.
const SHAPE_BYTES: usize = 800;

/// In the view that it opens with.
pub(super) fn of_topology(context: &Context, topology: Topology) -> Option<Block> {
    let is_drawn = topology.nodes().next().is_some() || topology.policies().next().is_some();
    is_drawn.then(|| picture(context, topology, None))?
}

/// `None` if it would be empty.
pub(super) fn picture(context: &Context, topology: Topology, view: Option<View>) -> Option<Block> {
    let mut options = ViewOptions::default();
    (options.view, options.aspect) = (view, Some(ASPECT));
    options.file = Some(topology.file().into());
    let mut draw = |collapse| {
        options.collapse = collapse;
        diagram_with(context.analysis, &options)
    };
    let whole = draw(Collapse::Never);
    let closed = (whole.size() > LEGIBLE).then(|| draw(Collapse::Always));
    let closed = closed.filter(|it| it.size() < whole.size());
    let (is_closed, diagram) = (closed.is_some(), closed.unwrap_or(whole));
    let left_out =
        |cause: &str| Some(Context::note(&format!("The picture is left out, since {cause}.")));
    match diagram.size() {
        0 => return None,
        size if size > DOCUMENT_PICTURE => {
            return left_out(&format!("it has more than {DOCUMENT_PICTURE} boxes and arrows"));
        }
        size if !context.take_room(size * SHAPE_BYTES) => {
            return Some(Context::no_room("The picture is"));
        }
        _ => {}
    }
    let mut scene = match diagram.layout() {
        Ok(scene) => scene,
        Err(error) => return left_out(&error.to_string()),
    };
    for node in &mut scene.nodes {
        node.tooltip = context.files.in_tooltip(&node.tooltip);
    }
    // A box whose icon finds no room keeps that of its family.
    scene.images.retain(|it| {
        context.images.borrow_mut().insert(it.id.clone()) && context.take_room(it.url.len())
    });
    let badges = badges(context, topology, &scene);
    let subject = match scene.view {
        View::Types => "The types with their members, and what they derive from, hold and need.",
        View::Network => "The machines, with their ports on the virtual links.",
        _ if topology.nodes().next().is_none() => "The policies and their targets.",
        _ => "The nodes, each inside its host, and their relationships.",
    };
    let closed = if is_closed { " What lies inside the outermost boxes is not drawn." } else { "" };
    let caption = Text::plain(subject) + closed;
    Some(Block::Picture(Box::new(Picture { caption, diagram, scene, badges })))
}

/// A problem names its file unless that is the entry file, and a scene unless it is the drawn one.
fn badges(context: &Context, topology: Topology, scene: &Scene) -> Badges {
    let problems = context.analysis.diagnostics().iter().filter_map(|problem| {
        let subject = problem.subject.as_ref()?;
        let file = subject.file().unwrap_or(context.analysis.entry().path());
        let path = ItemPath::entry_file().join(subject.segments());
        Some((if file == topology.file() { path } else { path.in_file(file) }, problem.severity))
    });
    let problems: Vec<_> = problems.collect();
    scene.badges(problems.iter().map(|(subject, severity)| (subject, *severity)))
}
