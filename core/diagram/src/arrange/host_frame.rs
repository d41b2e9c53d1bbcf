//! The space that a host keeps around the nodes inside it.

use toscope_layout::Rect;

/// What a host keeps around a guest that was dragged: its header above, a margin elsewhere.
pub(super) const HEADER: f64 = 52.0;
pub(super) const PADDING: f64 = 14.0;

/// The frame of a host, grown to hold a guest.
pub(super) fn around(host: Rect, guest: Rect) -> Rect {
    let room = guest.grown(PADDING);
    host.union(room).union(Rect { y: guest.y - HEADER, height: 0.0, ..room })
}
