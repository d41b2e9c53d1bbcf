//! Where the user has put the boxes of one file's diagram, in each of its views.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use toscope_base::ItemKind;
use toscope_diagram::{NodePlace, View, ViewOptions, ViewSettings};
use toscope_layout::{Direction, Point};

use super::{KeyRename, Picture};
use crate::protocol::{RenameTarget, Renamed};

/// Part of the formats of stored projects and links, which docs/formats.md describes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Arrangements(Vec<ArrangedView>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct ArrangedView {
    of: ViewKey,
    /// The shape of the pane that it was made in. Arrows and new nodes follow the layout for that.
    aspect: Option<u16>,
    places: Vec<NodePlace>,
    /// What the first stored format has instead: it does not say which layout they are from.
    offsets: Vec<Offset>,
}

/// What makes a picture another one to arrange.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct ViewKey {
    view: View,
    direction: Direction,
    flat: bool,
    focus: Option<String>,
    /// The names of the substitutes that it shows where they are not their nodes' first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shows: Vec<String>,
    /// The named view whose saved positions it takes the place of.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Offset {
    node: String,
    by: Point,
}

impl Arrangements {
    /// `options`, with the shape of the pane that their view was arranged in.
    pub fn pin(&self, mut options: ViewOptions) -> ViewOptions {
        let views = options.view.clone().map_or(vec![View::Topology, View::Types], |it| vec![it]);
        let arranged = views.into_iter().find_map(|view| {
            let key = ViewKey::new(view, &options);
            self.0.iter().find(|it| ViewKey { shows: Vec::new(), ..it.of.clone() } == key)
        });
        if let Some(arranged) = arranged.filter(|it| it.offsets.is_empty()) {
            options.aspect = arranged.aspect;
        }
        options
    }

    /// How far each node is from where `laid_out` has it. Empty if its view is not arranged, neither
    /// here nor by the named view that is `saved`.
    pub fn moves(&self, laid_out: &Picture, saved: Option<&ViewSettings>) -> Vec<Point> {
        let scene = laid_out.scene();
        let Some(arranged) = self.find(&ViewKey::of(laid_out)) else {
            let key = |options: &ViewOptions| {
                ViewKey::new(options.view.clone().unwrap_or_else(|| scene.view.clone()), options)
            };
            let saved = saved.filter(|it| key(&it.options) == key(laid_out.options()));
            return scene.moves_to_positions(saved.map_or(&[], |it| &it.positions));
        };
        if arranged.offsets.is_empty() {
            return scene.moves_to(&arranged.places);
        }
        let offset = |name: &str| arranged.offsets.iter().find(|it| it.node == name);
        let offsets: Vec<_> = scene.nodes.iter().map(|node| offset(&node.name)).collect();
        let dragged: Vec<_> = (0..offsets.len()).filter(|&at| offsets[at].is_some()).collect();
        if dragged.is_empty() {
            return Vec::new();
        }
        let moves = offsets.into_iter().map(|it| it.map(|it| it.by).unwrap_or_default());
        scene.without_overlaps(moves.collect(), &dragged)
    }

    /// Whether the nodes of `picture` have been arranged in the topology view.
    pub fn has_topology_of(&self, picture: &Picture) -> bool {
        let mut arranged = self.0.iter().filter(|it| it.of.view == View::Topology);
        arranged.any(|ArrangedView { places, offsets, .. }| {
            let keys = places.iter().map(|it| &it.node).chain(offsets.iter().map(|it| &it.node));
            let kept = keys.filter(|key| picture.index.templates.contains_key(*key)).count();
            2 * kept > places.len() + offsets.len()
        })
    }

    /// With every node of `laid_out` fixed where `moves` put it. What its collapsed hosts hide
    /// stays where it was.
    pub fn with(&self, laid_out: &Picture, moves: &[Point]) -> Self {
        let (scene, of) = (laid_out.scene(), ViewKey::of(laid_out));
        let hidden: HashSet<_> = scene.nodes.iter().flat_map(|node| &node.hidden_nodes).collect();
        let earlier = self.find(&of).into_iter().flat_map(|it| &it.places);
        let mut places = scene.places(moves);
        places.extend(earlier.filter(|it| hidden.contains(&it.node)).cloned());
        let mut all = self.without(laid_out);
        all.0.push(ArrangedView { of, aspect: laid_out.options().aspect, places, offsets: vec![] });
        all
    }

    /// With the view of `laid_out` left to the layout.
    pub fn without(&self, laid_out: &Picture) -> Self {
        let key = ViewKey::of(laid_out);
        Self(self.0.iter().filter(|it| it.of != key).cloned().collect())
    }

    /// With the named view of `options` left to the config.
    pub fn without_named(&self, options: &ViewOptions) -> Self {
        Self(
            self.0
                .iter()
                .filter(|it| it.of.name.is_none() || it.of.name != options.name)
                .cloned()
                .collect(),
        )
    }

    pub fn follow(&mut self, renamed: &Renamed) {
        let RenameTarget::Item { kind, workflow, .. } = &renamed.what else { return };
        for arranged in &mut self.0 {
            let has_its_box = match (kind, &mut arranged.of.view) {
                (ItemKind::Node, View::Topology | View::Order) => true,
                (ItemKind::Type(_), View::Types) => true,
                (ItemKind::Step, View::Workflow(name)) => workflow.as_ref() == Some(name),
                (ItemKind::Workflow, View::Workflow(name)) => {
                    renamed.apply(name);
                    false
                }
                _ => false,
            };
            if has_its_box {
                arranged.follow(&KeyRename::outermost(renamed));
            }
        }
    }

    /// The same for a node of a substitute that `picture` shows.
    pub fn follow_inside(&mut self, rename: &KeyRename, picture: &Picture) {
        let shows = ViewKey::of(picture).shows;
        let alike =
            self.0.iter_mut().filter(|it| it.of.view == View::Topology && it.of.shows == shows);
        alike.for_each(|arranged| arranged.follow(rename));
    }

    fn find(&self, key: &ViewKey) -> Option<&ArrangedView> {
        self.0.iter().find(|it| it.of == *key)
    }
}

impl ArrangedView {
    fn follow(&mut self, rename: &KeyRename) {
        let placed = self.places.iter_mut().flat_map(|it| it.host.iter_mut().chain([&mut it.node]));
        let keys = placed.chain(self.offsets.iter_mut().map(|it| &mut it.node));
        keys.chain(&mut self.of.focus).for_each(|key| rename.apply(key));
    }
}

impl ViewKey {
    fn new(view: View, options: &ViewOptions) -> Self {
        let is_topology = view == View::Topology;
        let focus = options.focus.clone().filter(|_| is_topology);
        let (direction, flat) = (options.direction, options.flat && is_topology);
        Self { view, direction, flat, focus, shows: Vec::new(), name: options.name.clone() }
    }

    /// A focus on a node that is gone leaves nothing out.
    fn of(picture: &Picture) -> Self {
        let mut key = Self::new(picture.scene().view.clone(), picture.options());
        key.focus.take_if(|name| !picture.index.templates.contains_key(name));
        let others = picture.switches().flat_map(|(_, node)| &node.topologies[1..]);
        key.shows = others.filter(|it| it.is_shown).map(|it| it.name.clone()).collect();
        key
    }
}
