//! Lays out each level, innermost first, and packs its components.

use rustc_hash::FxHashMap;

use crate::flat_graph::{Drawing, EdgeRoute, FlatEdge, FlatGraph, FlatNode, Port};
use crate::geometry::{Point, Rect, Size};
use crate::hierarchy::{Component, Hierarchy};
use crate::options::Options;
use crate::pack::pack;
use crate::port_order::PortRanks;
use crate::port_spacing::{BADGE_ROOM, SPACING};
use crate::{flat_layout, widths};

const CANVAS_MARGIN: f64 = 24.0;
const CANVAS_GAP: f64 = 40.0;
const MAX_STRETCH: f64 = 120.0;
/// The share of its size that a row must shrink to, to be wrapped.
const WORTH_WRAPPING: f64 = 0.75;

/// Places that are each relative to the top left corner of their own level.
pub(crate) struct LevelLayouts {
    /// Of each node, and of the canvas.
    pub sizes: Vec<Size>,
    pub corners: Vec<Point>,
    pub sections: Vec<EdgeRoute>,
}

pub(crate) fn lay_out_levels(
    hierarchy: &Hierarchy,
    options: Options,
    ranks: &PortRanks,
) -> LevelLayouts {
    let mut builder = LevelBuilder {
        hierarchy,
        options,
        ranks,
        widths: widths::Widths::of(hierarchy, options),
        source_x: vec![0.0; hierarchy.sections.len()],
        target_x: vec![0.0; hierarchy.sections.len()],
        result: LevelLayouts {
            sizes: vec![Size::default(); hierarchy.canvas + 1],
            corners: vec![Point::default(); hierarchy.canvas],
            sections: vec![EdgeRoute::default(); hierarchy.sections.len()],
        },
    };
    hierarchy.nodes.iter().rev().for_each(|&node| builder.lay_out_node(node));
    builder.lay_out_canvas();
    builder.result
}

pub(crate) struct LevelBuilder<'a> {
    pub hierarchy: &'a Hierarchy,
    pub options: Options<'a>,
    pub ranks: &'a PortRanks,
    pub widths: widths::Widths,
    /// For each section, how far from the left side of its boxes it meets them.
    pub source_x: Vec<f64>,
    pub target_x: Vec<f64>,
    pub result: LevelLayouts,
}

impl LevelBuilder<'_> {
    fn lay_out_canvas(&mut self) {
        let canvas = self.hierarchy.canvas;
        let content = self.lay_out_level(canvas, CANVAS_GAP);
        self.shift(canvas, Point::new(CANVAS_MARGIN, CANVAS_MARGIN));
        let (width, height) = (content.width, content.height);
        self.result.sizes[canvas] =
            Size { width: width + 2.0 * CANVAS_MARGIN, height: height + 2.0 * CANVAS_MARGIN };
    }

    /// Draws the components of a level and puts them together at its origin.
    pub fn lay_out_level(&mut self, level: usize, gap: f64) -> Size {
        let (hierarchy, orientation) = (self.hierarchy, self.options.orientation);
        let (open, closed): (Vec<_>, Vec<_>) =
            hierarchy.components[level].iter().partition(|component| {
                component.sections.iter().any(|&section| hierarchy.sections[section].is_open())
            });
        let (open_component, row) = self.draw_open(level, &open, gap);
        let drawings: Vec<_> = closed.iter().map(|component| self.draw(level, component)).collect();

        // The others go on a side of the open ones that no section needs.
        let is_entered = hierarchy.entering(level).next().is_some();
        let is_left = hierarchy.exiting(level).next().is_some();
        let is_beside = !orientation.is_down() || (is_entered && is_left);
        let free_width =
            if is_beside && orientation.is_down() { 0.0 } else { orientation.size(row.size).width };
        let parts: Vec<_> = drawings.iter().map(|drawing| orientation.size(drawing.size)).collect();
        let (corners, rest) = pack(&parts, gap, free_width, self.options.aspect(hierarchy, level));
        if level != hierarchy.canvas && corners.iter().all(|corner| corner.x == 0.0) {
            closed.iter().for_each(|component| self.stretch(component, rest.width.max(free_width)));
        }

        let rest = orientation.size(rest);
        let gap = if open.is_empty() || closed.is_empty() { 0.0 } else { gap };
        let (row_at, rest_at) = match (is_beside, is_left) {
            (true, _) => (Point::default(), Point::new(row.size.width + gap, 0.0)),
            (false, false) => (Point::default(), Point::new(0.0, row.size.height + gap)),
            (false, true) => (Point::new(0.0, rest.height + gap), Point::default()),
        };
        let whole = Rect::new(row_at, row.size).union(Rect::new(rest_at, rest));
        self.store(&open_component, row, row_at);
        for ((component, drawing), corner) in closed.into_iter().zip(drawings).zip(corners) {
            self.store(component, drawing, orientation.point(corner).moved(rest_at));
        }
        whole.size()
    }

    /// Draws the components whose sections cross the border as one. They stand in a row, so that
    /// none is in another's way; if that is too long, it wraps and sections pass between them.
    fn draw_open(&self, level: usize, components: &[&Component], gap: f64) -> (Component, Drawing) {
        let (mut all, mut row) = (Component::default(), Drawing::default());
        for component in components {
            let mut drawing = self.draw(level, component);
            let x = if all.nodes.is_empty() { 0.0 } else { row.size.width + gap };
            drawing.shift(Point::new(x, 0.0));
            row.size.width = x + drawing.size.width;
            row.size.height = row.size.height.max(drawing.size.height);
            row.nodes.extend(drawing.nodes);
            row.edges.extend(drawing.edges);
            all.nodes.extend(&component.nodes);
            all.sections.extend(&component.sections);
        }
        let viewport = self.options.viewport(self.hierarchy, level);
        if components.len() > 1 && row.size.width > viewport.legible.width {
            let wrapped = self.draw(level, &all);
            if viewport.needed_for(wrapped.size) < WORTH_WRAPPING * viewport.needed_for(row.size) {
                return (all, wrapped);
            }
        }
        (all, row)
    }

    /// Widens a plain box a little, to end flush with those above and below it.
    fn stretch(&mut self, component: &Component, width: f64) {
        let (node, orientation) = (component.nodes[0], self.options.orientation);
        let is_leaf = component.sections.is_empty() && !self.hierarchy.has_fixed_ports(node);
        let size = orientation.size(self.result.sizes[node]);
        if is_leaf && width - size.width <= MAX_STRETCH {
            self.result.sizes[node] = orientation.size(Size { width, ..size });
        }
    }

    fn draw(&self, level: usize, component: &Component) -> Drawing {
        let (hierarchy, orientation) = (self.hierarchy, self.options.orientation);
        let index_of: FxHashMap<_, _> = component.nodes.iter().copied().zip(0..).collect();
        let nodes = component.nodes.iter().map(|&node| {
            let mut size = self.result.sizes[node];
            size.width += self.room_for_loops(node).width;
            FlatNode { size, has_fixed_ports: hierarchy.has_fixed_ports(node) }
        });
        // An end that slid along such a border might come to rest opposite another.
        let is_met_inside =
            component.nodes.iter().map(|&it| hierarchy.ending_inside(it).next().is_some());
        let is_met_inside: Vec<_> = is_met_inside.collect();
        let corner = if orientation.is_down() { BADGE_ROOM } else { SPACING };
        let range = |node: usize, from| (from + SPACING, self.result.sizes[node].width - corner);
        let edges = component.sections.iter().map(|&index| {
            let section = &hierarchy.sections[index];
            let from = |node| Port {
                node: index_of[&node],
                x: self.source_x[index],
                x_range: (section.above.is_none() && !is_met_inside[index_of[&node]])
                    .then(|| range(node, 0.0)),
            };
            let to = |node| Port {
                node: index_of[&node],
                x: self.target_x[index],
                x_range: section.below.is_none().then(|| range(node, self.widths.clearance[node])),
            };

            FlatEdge {
                from: section.from.map(from),
                to: section.to.map(to),
                label: self.options.label(section),
                bundle: section.bundle,
            }
        });
        let graph = FlatGraph { nodes: nodes.collect(), edges: edges.collect() };
        flat_layout::draw(&graph, self.options.viewport(hierarchy, level))
    }

    fn store(&mut self, component: &Component, mut drawing: Drawing, at: Point) {
        drawing.shift(at);
        for (&node, corner) in component.nodes.iter().zip(drawing.nodes) {
            self.result.corners[node] = corner;
        }
        for (&section, route) in component.sections.iter().zip(drawing.edges) {
            self.result.sections[section] = route;
        }
    }

    pub fn shift(&mut self, level: usize, by: Point) {
        for component in &self.hierarchy.components[level] {
            for &node in &component.nodes {
                self.result.corners[node] = self.result.corners[node].moved(by);
            }
            component.sections.iter().for_each(|&section| self.result.sections[section].shift(by));
        }
    }
}
