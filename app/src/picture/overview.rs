//! A picture from so far away that its shapes are tiny: a few paths in place of thousands.

use std::collections::BTreeMap;
use std::fmt::Write;

use toscope_diagram::Element;
use toscope_layout::{Point, Rect};

use super::Picture;

/// The paths are cut along a grid of this many cells to a side, so that a browser that paints
/// one part of the picture can pass over the rest.
const CELLS: f64 = 6.0;

impl Picture {
    pub fn overview(&self, with_edges: bool) -> Element {
        let cell = |at: Point| {
            let Rect { x, y, width, height } = self.bounds;
            (((at.x - x) / width * CELLS) as u8, ((at.y - y) / height * CELLS) as u8)
        };
        // By layer, then by the classes of the group and of the path.
        let mut paths = BTreeMap::<_, String>::new();
        for edge in self.scene.edges.iter().filter(|it| with_edges && !it.is_hidden()) {
            let data = paths.entry((1, "", "dg-route", cell(edge.bounds.center()))).or_default();
            for (index, Point { x, y }) in edge.points.iter().enumerate() {
                _ = write!(data, "{}{x} {y}", if index == 0 { 'M' } else { 'L' });
            }
        }
        for node in &self.scene.nodes {
            let (layer, family, class) = match node.is_host {
                true if node.host.is_some() => continue,
                true => (0, "dg-host", "dg-box"),
                false => (2, toscope_diagram::icon::class(node.family), "dg-icon dg-tile"),
            };
            let data = paths.entry((layer, family, class, cell(node.frame.center()))).or_default();
            let Rect { x, y, width, height } = node.frame;
            _ = write!(data, "M{x} {y}h{width}v{height}h-{width}z");
        }
        let mut overview = Element::new("g", "overview");
        overview.children.extend(paths.into_iter().map(|((_, family, class, _), data)| {
            let mut group = Element::new("g", family);
            group.children.push(Element::path(class, &data));
            group
        }));
        overview
    }
}
