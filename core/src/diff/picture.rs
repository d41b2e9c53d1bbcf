//! Draws a comparison: tells the diagram what each change is about.

use toscope_base::ItemPath;
use toscope_diagram::{Difference, ViewOptions};

use super::Diff;
use super::change::{Change, ChangeKind, Place};
use crate::analysis::Analysis;
use crate::diagram::Diagram;

impl Diff {
    /// One picture of `old` and `new`, which are among the analyses that were compared. What is
    /// gone stands where it was, and each shape that differs has a `data-change` in the SVG.
    pub fn diagram(&self, old: &Analysis, new: &Analysis, options: &ViewOptions) -> Diagram {
        let differences: Vec<_> = self.changes.iter().map(|it| difference(it, new)).collect();
        Diagram(toscope_diagram::compared(&old.0, &new.0, &differences, options))
    }
}

fn difference(change: &Change, new: &Analysis) -> Difference {
    let item = |place: &Place| place.item.clone().in_file(&place.file);
    let reached = new.0.topologies().flat_map(|of| {
        let names = change.reaches.iter().filter(move |it| of.topology.node_named(it).is_some());
        names.map(move |name| ItemPath::node(name).in_file(of.file))
    });
    let warning = if change.breaking { " (breaking)" } else { "" };
    Difference {
        old: change.old_place.as_ref().map(item),
        new: change.new_place.as_ref().map(item),
        is_rename: change.kind == ChangeKind::Renamed,
        reaches: reached.collect(),
        text: change.message.replace('`', "") + warning,
    }
}
