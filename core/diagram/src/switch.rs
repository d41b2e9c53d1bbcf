//! Which substitute of a node is drawn, and the switch that names it and the others.

use serde::{Deserialize, Serialize};
use toscope_check::{Analysis, NamedTopology, Substitutes};
use toscope_layout::{Point, Rect};
use toscope_model::workspace::location;

use crate::options::ViewOptions;
use crate::text::Font;

/// A switch has no more tabs than this, so that a box stays of a size that can be read.
const MAX_TABS: usize = 16;
const TOP: f64 = 15.0;
const HEIGHT: f64 = 22.0;
const INSET: u16 = 9;
const GAP: u16 = 4;

/// The substitute to draw for a node.
pub struct Choice<'a> {
    pub shown: NamedTopology<'a>,
    /// That one too.
    pub candidates: Vec<NamedTopology<'a>>,
}

/// One substitute on the switch of a node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TopologyTab {
    /// What [`ViewOptions::substitutes`] takes.
    pub name: String,
    pub label: String,
    pub is_shown: bool,
    /// From the left of its node's box, once that is laid out.
    pub x: u16,
    pub width: u16,
    /// In a compared diagram, how many changes there are in one that is not shown.
    #[serde(default)]
    pub changes: usize,
}

impl ViewOptions {
    /// The user's choice, or else the one that the node's values choose, or else the first.
    pub fn chosen_substitute<'a>(
        &self,
        analysis: &'a Analysis,
        of: NamedTopology<'_>,
        node: usize,
    ) -> Option<Choice<'a>> {
        let Substitutes { candidates, likeliest, .. } = analysis.substitutes(of.topology, node);
        let likeliest = *candidates.get(likeliest)?;
        let name = Some(of.topology.nodes[node].name().as_str());
        let file = Some(of.file).filter(|&it| it != analysis.entry().path());
        let choices = self.substitutes.iter().rev();
        let mut choices = choices.filter(|(id, _)| id.as_node() == name && id.file() == file);
        let chosen = choices.find_map(|(_, name)| {
            let mut all = candidates.iter().copied();
            all.find(|it| [it.name, it.path, it.file].contains(&name.as_str()))
        });
        Some(Choice { shown: chosen.unwrap_or(likeliest), candidates })
    }
}

impl Choice<'_> {
    /// Side by side from 0. The only substitute gets none, unless it is a flavour.
    pub(crate) fn tabs(&self) -> Vec<TopologyTab> {
        if self.candidates.len() == 1 && self.shown.flavour.is_none() {
            return Vec::new();
        }
        let shown = self.candidates.iter().position(|it| it.name == self.shown.name);
        // From the shown one, those on either side are in reach.
        let first = shown.unwrap_or_default().saturating_sub(MAX_TABS / 2);
        let first = first.min(self.candidates.len().saturating_sub(MAX_TABS));
        let mut x = 0;
        let tabs = self.candidates[first..].iter().take(MAX_TABS).map(|it| {
            let label = Font::LABEL.fit(self.label(it));
            let width = label.width as u16 + 2 * INSET;
            let is_shown = it.name == self.shown.name;
            let tab = TopologyTab {
                name: it.name.into(),
                label: label.text,
                is_shown,
                x,
                width,
                changes: 0,
            };
            x += width + GAP;
            tab
        });
        tabs.collect()
    }

    /// The shortest that tells it from the other candidates.
    fn label<'t>(&self, topology: &NamedTopology<'t>) -> &'t str {
        fn short<'t>(it: &NamedTopology<'t>) -> &'t str {
            it.flavour.unwrap_or(location::file_name(it.path))
        }
        let alike = self.candidates.iter().filter(|it| short(it) == short(topology));
        if alike.count() == 1 { short(topology) } else { topology.path }
    }
}

impl TopologyTab {
    /// The room that `tabs` take beside a title.
    pub(crate) fn room(tabs: &[Self]) -> f64 {
        tabs.last().map_or(0.0, |last| f64::from(last.x + last.width + 2 * INSET))
    }

    /// For a switch that follows a title which ends `left` from the left of the box.
    pub(crate) fn after(&self, left: f64) -> Self {
        Self { x: self.x + left as u16 + INSET, ..self.clone() }
    }

    /// In the box with this top left corner.
    pub(crate) fn frame(&self, corner: Point) -> Rect {
        let (x, y) = (corner.x + f64::from(self.x), corner.y + TOP);
        Rect { x, y, width: f64::from(self.width), height: HEIGHT }
    }
}
