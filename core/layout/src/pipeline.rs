//! Runs the phases of a layout.

use crate::error::LayoutError;
use crate::hierarchy::Hierarchy;
use crate::input::CompoundGraph;
use crate::options::Options;
use crate::output::Placement;
use crate::{assemble, level, port_order};

/// Places the nodes and routes the edges. Equal graphs give equal placements.
pub fn place(graph: &CompoundGraph) -> Result<Placement, LayoutError> {
    let options = Options::of(graph);
    let mut hierarchy = Hierarchy::of(graph)?;
    let ranks = port_order::rank_ports(&mut hierarchy, options);
    let levels = level::lay_out_levels(&hierarchy, options, &ranks);
    Ok(assemble::assemble(&hierarchy, options, &levels))
}
