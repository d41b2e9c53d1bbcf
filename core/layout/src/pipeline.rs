//! Runs the phases of a layout.

use crate::error::LayoutError;
use crate::input::CompoundGraph;
use crate::options::Brief;
use crate::output::Placement;
use crate::plan::Plan;
use crate::{assemble, level, order};

/// Places the nodes and routes the edges. Equal graphs give equal placements.
pub fn place(graph: &CompoundGraph) -> Result<Placement, LayoutError> {
    let brief = Brief::of(graph);
    let mut plan = Plan::of(graph)?;
    let ranks = order::rank_ports(&mut plan, brief);
    let levels = level::lay_out_levels(&plan, brief, &ranks);
    Ok(assemble::assemble(&plan, brief, &levels))
}
