//! The space that a host keeps around the nodes inside it.

use toscope_layout::Rect;

/// What a host keeps around a hosted node that was dragged: its header above, a margin elsewhere.
pub(super) const HEADER: f64 = 52.0;
pub(super) const PADDING: f64 = 14.0;

/// The frame of a host, grown to hold a hosted node.
pub(super) fn grow_around(host: Rect, hosted_node: Rect) -> Rect {
    let room = hosted_node.grown(PADDING);
    host.union(room).union(Rect { y: hosted_node.y - HEADER, height: 0.0, ..room })
}
