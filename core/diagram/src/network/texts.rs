//! The lines of text of each part, and the room that they take.
//!
//! The room for a value is that of a usual one, and grows in large steps, so that an edit of a
//! value seldom moves anything.

use rustc_hash::FxHashMap;
use toscope_layout::Size;

use crate::figure::Style;
use crate::model::{DiagramEdge, DiagramNode, Part};
use crate::switch::TopologyTab;

/// The icon and the two lines of a box, and where those lines start.
pub(super) const BOX_HEADER: f64 = 54.0;
pub(super) const TEXT_LEFT: f64 = 52.0;
pub(super) const INSET: f64 = 12.0;
pub(super) const CHIP_PITCH: f64 = 28.0;
pub(super) const BOUNDARY_INSET: f64 = 24.0;
pub(super) const LINE: f64 = 18.0;

/// The widths that are tried for a name, in units of its font size.
const NAME_EMS: [f64; 5] = [27.0, 36.0, 48.0, 64.0, 160.0];
const MAX_KIND: f64 = 320.0;
const MAX_NOTE: f64 = 420.0;
/// For the lines of a boundary.
const MAX_LINE: f64 = 1600.0;
const COUNT_ROOM: f64 = 68.0;
const SIZE_ROOM: f64 = 60.0;
const STEP: f64 = 40.0;

#[derive(Default)]
pub(super) struct Texts {
    pub name: String,
    /// The lines that go with the name. One may be empty.
    pub notes: [String; 2],
    /// Such as `× 2–12`.
    pub count: String,
    /// What all of them take, with the icon of a box and the insets of a box, a chip or a boundary.
    pub size: Size,
}

/// Long names are shortened, but only as far as no two of one kind look alike.
pub(super) fn of_all(nodes: &[DiagramNode]) -> Vec<Texts> {
    let names = nodes.iter().map(|node| (name_style(node.part), whole(node)));
    let names = distinct(&names.collect::<Vec<_>>());
    nodes.iter().zip(names).map(|(node, name)| Texts::new(node, name)).collect()
}

/// For each edge, the label of its pin if it has no port: the name of its requirement.
pub(super) fn of_requirements(edges: &[DiagramEdge]) -> Vec<String> {
    distinct(&edges.iter().map(|edge| (Style::Note, &*edge.label)).collect::<Vec<_>>())
}

fn distinct(names: &[(Style, &str)]) -> Vec<String> {
    let fit = |at: usize, ems: f64| {
        let (style, name) = names[at];
        style.font().within(ems * style.size()).fit(name).text
    };
    let mut texts = vec![String::new(); names.len()];
    let mut pending: Vec<_> = (0..names.len()).collect();
    for ems in NAME_EMS {
        pending.iter().for_each(|&at| texts[at] = fit(at, ems));
        // For each text the name that it stands for, or `None` if it stands for several.
        let mut meanings = FxHashMap::default();
        for &at in &pending {
            let name = names[at].1;
            meanings.entry(&texts[at]).or_insert(Some(name)).take_if(|it| *it != name);
        }
        pending.retain(|&at| meanings[&texts[at]].is_none());
    }
    texts
}

fn whole(node: &DiagramNode) -> &str {
    node.alias().unwrap_or(&node.name)
}

pub(super) fn name_style(part: Part) -> Style {
    match part {
        Part::Boundary => Style::Heading,
        Part::Box => Style::Title,
        Part::Bus | Part::External | Part::Exposure => Style::Strong,
        Part::Caption | Part::Chip | Part::Port | Part::Subport => Style::Plain,
    }
}

impl Texts {
    fn new(node: &DiagramNode, name: String) -> Self {
        let note = |text: &str, width| Style::Note.font().within(width).fit(text).text;
        let facts = node.facts.join(" · ");
        let notes = match node.part {
            Part::Boundary => [note(&node.subtitle, MAX_LINE), note(&facts, MAX_LINE)],
            Part::Box if facts.is_empty() || node.substitute.is_some() => {
                [note(&node.kind_and_state(), MAX_KIND), String::new()]
            }
            _ => [note(&facts, MAX_NOTE), String::new()],
        };
        let count = node.multiplicity.as_ref().map(|it| format!("× {it}")).unwrap_or_default();
        let name_width = name_style(node.part).width(&name);
        let [first, second] = notes.each_ref().map(|it| Style::Note.width(it));
        let usual = f64::from(node.facts_width);
        let count_width = match node.multiplicity {
            None if usual == 0.0 => 0.0,
            _ => INSET + room(Style::Count.width(&count), COUNT_ROOM),
        };
        let (width, height) = match node.part {
            Part::Boundary => {
                let lines = notes.iter().filter(|it| !it.is_empty()).count() as f64;
                let heading = name_width + count_width + TopologyTab::room(&node.topologies);
                let text = heading.max(room(first.max(second), usual));
                (text + 2.0 * BOUNDARY_INSET, 44.0 + LINE * lines)
            }
            Part::Box => {
                let text = (name_width + count_width).max(room(first, usual));
                (TEXT_LEFT + text + INSET, BOX_HEADER)
            }
            Part::Chip => (name_width + room(first, SIZE_ROOM) + 4.0 * INSET, CHIP_PITCH),
            Part::Bus => (name_width.max(room(first, usual)), 0.0),
            _ => (name_width.max(first), if first > 0.0 { LINE } else { 0.0 }),
        };
        Self { name, notes, count, size: Size { width, height } }
    }
}

fn room(width: f64, usual: f64) -> f64 {
    usual + ((width - usual).max(0.0) / STEP).ceil() * STEP
}
