//! Outlines the members of groups, and of what is selected. No outline lies on another.

use toscope_layout::Rect;
use toscope_model::family::NodeFamily;

use crate::options::View;
use crate::scene::{NodeShape, Scene};

/// From a box to its outline.
const OFFSET: f64 = 6.0;
/// In a larger scene no common outline is tried, since that looks at every node.
const MAX_NODES: usize = 500;

impl Scene {
    /// Gives for each overlay whether its members stand so close that one tag does for all.
    pub(super) fn outline_overlays(
        &mut self,
        shown: &[usize],
        selected: Option<usize>,
    ) -> Vec<bool> {
        let (mut enclosed, mut outlines) = (vec![false; self.overlays.len()], Vec::<Rect>::new());
        for &at in shown {
            let group = &self.overlays[at];
            let is_plain = group.family() == NodeFamily::Group && group.groups.is_empty();
            if is_plain
                && let Some(outline) = self.common_outline(&group.members)
                && !outlines.iter().any(|it| it.overlaps(outline))
            {
                outlines.push(outline);
                (enclosed[at], self.overlays[at].outlines) = (true, vec![outline]);
            }
        }
        let Some(at) = selected else { return enclosed };
        self.lit = self.members_of(at).into_iter().map(|it| self.shown_node(it)).collect();
        self.lit.dedup();
        let boxes = self.lit.iter().map(|&it| &self.nodes[it]);
        let boxes = boxes.filter(|it| matches!(it.shape, NodeShape::Box | NodeShape::Boundary));
        let own = match self.common_outline(&self.lit) {
            Some(outline) => vec![outline],
            None => boxes.map(|it| it.frame.grown(OFFSET)).collect(),
        };
        for (other, overlay) in self.overlays.iter_mut().enumerate() {
            if overlay.outlines.iter().any(|theirs| own.iter().any(|it| it.overlaps(*theirs))) {
                overlay.outlines.clear();
                enclosed[other] = other == at;
            }
        }
        self.overlays[at].outlines = own;
        enclosed
    }

    /// One around several members, if all else that it touches is a host of them all.
    fn common_outline(&self, members: &[usize]) -> Option<Rect> {
        if members.len() < 2 || self.nodes.len() > MAX_NODES || self.view == View::Network {
            return None;
        }
        let mut belongs = vec![false; self.nodes.len()];
        members.iter().for_each(|&it| belongs[it] = true);
        let frames = members.iter().map(|&it| &self.nodes[it]);
        let frames: Option<Vec<_>> =
            frames.map(|it| (!it.is_hidden()).then_some(it.frame)).collect();
        let outline = frames?.into_iter().reduce(Rect::union)?.grown(OFFSET);
        let others = self.nodes.iter().zip(belongs).filter(|it| !it.1).map(|it| it.0);
        let mut others =
            others.chain(self.edges.iter().filter_map(|edge| edge.placeholder.as_deref()));
        (!others.any(|it| it.frame.overlaps(outline) && !it.frame.holds(outline)))
            .then_some(outline)
    }
}
