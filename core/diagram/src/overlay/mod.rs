//! Groups and policies, drawn over a scene without moving anything in it.
//!
//! A list under the picture names them, and a row of tags on each node says which name it. A policy
//! on a group is listed with that group and tags none of its members, so that all is linear in the
//! text. Only what is selected is followed through its groups.

mod list;
mod markup;
mod outlines;
mod tags;

use toscope_base::{ItemKind, ItemPath};
use toscope_layout::Rect;
use toscope_model::family::NodeFamily;
use toscope_model::types::short_name;

use crate::icon;
use crate::model::DiagramOverlay;
use crate::scene::{Scene, SceneOverlay};
use crate::text::lines;

const HUES: usize = 5;

impl SceneOverlay {
    pub(crate) fn new(overlay: &DiagramOverlay, number: usize, members: Vec<usize>) -> Self {
        let title = format!("{} {}", icon::title(family(&overlay.id)), overlay.name);
        let details = [short_name(&overlay.type_name), &overlay.summary];
        Self {
            id: overlay.id.clone(),
            name: overlay.name.clone(),
            tooltip: lines([title, overlay.type_name.clone(), overlay.summary.clone()]),
            members,
            change: overlay.change.clone(),
            groups: overlay.groups.clone(),
            hue: number % HUES,
            label: match &overlay.multiplicity {
                Some(count) => format!("{count} × {}", overlay.name),
                None => overlay.name.clone(),
            },
            detail: Vec::from_iter(details.into_iter().filter(|it| !it.is_empty())).join(" · "),
            outlines: Vec::new(),
            tags: Vec::new(),
            row: None,
        }
    }

    pub fn family(&self) -> NodeFamily {
        family(&self.id)
    }

    /// The box of its first tag, or else of its row; `None` when nothing is drawn for it.
    pub fn tag_box(&self) -> Option<Rect> {
        self.targets().next().or(self.outlines.first().copied())
    }

    /// Its tags and its row in the list: where a click picks it.
    pub fn targets(&self) -> impl Iterator<Item = Rect> {
        self.tags.iter().map(|it| it.frame).chain(self.row.as_ref().map(|it| it.frame))
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.outlines.iter().copied().chain(self.targets()).reduce(Rect::union)
    }
}

fn family(id: &ItemPath) -> NodeFamily {
    if id.kind() == Some(ItemKind::Group) { NodeFamily::Group } else { NodeFamily::Policy }
}

impl Scene {
    /// The nodes that the overlay at `at` takes in, those of its groups too, in ascending order.
    pub fn members_of(&self, at: usize) -> Vec<usize> {
        let mut is_member = vec![false; self.nodes.len()];
        for (overlay, _) in self.overlays.iter().zip(self.with_groups(vec![at])).filter(|it| it.1) {
            overlay.members.iter().for_each(|&member| is_member[member] = true);
        }
        (0..self.nodes.len()).filter(|&node| is_member[node]).collect()
    }

    /// For each overlay, whether it is among `pending` or the groups that those lead to.
    fn with_groups(&self, mut pending: Vec<usize>) -> Vec<bool> {
        let mut is_reached = vec![false; self.overlays.len()];
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut is_reached[at], true) {
                pending.extend(&self.overlays[at].groups);
            }
        }
        is_reached
    }

    /// What is `selected`, and what a comparison marks, is shown whatever the other two say.
    pub(crate) fn show_overlays(
        &mut self,
        groups: bool,
        policies: bool,
        selected: Option<&ItemPath>,
    ) {
        self.overlay_caption = None;
        for overlay in &mut self.overlays {
            (overlay.outlines, overlay.tags, overlay.row) = Default::default();
        }
        let all = 0..self.overlays.len();
        let is_on = |&at: &usize| match self.overlays[at].family() {
            _ if self.overlays[at].change.is_some() => true,
            NodeFamily::Group => groups,
            _ => policies,
        };
        // A policy on a group could not be read without that.
        let is_shown = self.with_groups(all.clone().filter(is_on).collect());
        let mut shown: Vec<_> = all.clone().filter(|&at| is_shown[at]).collect();
        let is_selected = |&at: &usize| selected == Some(&self.overlays[at].id);
        let selected = all.clone().find(is_selected);
        if shown.is_empty() && selected.is_none() {
            return;
        }
        let numbers = self.list_overlays(&shown, selected);
        let enclosed = self.outline_overlays(&shown, selected);
        shown.extend(selected.filter(|&at| !is_shown[at]));
        self.tag_nodes(&shown, &numbers, &enclosed);
    }
}
