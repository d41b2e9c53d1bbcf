//! How the user has set the diagram up. It is kept with the project, and never in its text.

use serde::{Deserialize, Serialize};
use toscope_core::{Collapse, Direction, Point, View, ViewOptions};

use super::Picture;

/// Part of the stored format: fields may be added, and none may change its meaning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewState {
    pub view: Option<View>,
    pub direction: Direction,
    pub flat: bool,
    pub collapse: Collapse,
    /// Hosts, and whether each is collapsed whatever `collapse` says.
    pub hosts: Vec<(String, bool)>,
    pub focus: Option<String>,
    /// Relationship types.
    pub hidden: Vec<String>,
    pub groups: bool,
    pub policies: bool,
    pub legend: bool,
    pub moves: Vec<Move>,
}

/// How far a node was dragged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// The layout that it holds for.
    sheet: String,
    node: String,
    by: Point,
}

impl ViewState {
    pub fn options(&self, aspect: Option<u16>) -> ViewOptions {
        let mut options = ViewOptions::default();
        options.view = self.view.clone();
        options.direction = self.direction;
        options.aspect = aspect;
        options.flat = self.flat;
        options.collapse = self.collapse;
        options.hosts = self.hosts.clone();
        options.focus = self.focus.clone();
        options.hidden = self.hidden.clone();
        options
    }

    pub fn set_collapsed(&mut self, host: &str, is_collapsed: bool) {
        self.hosts.retain(|(name, _)| name != host);
        self.hosts.push((host.into(), is_collapsed));
    }

    pub fn collapse_all(&mut self, collapse: Collapse) {
        self.collapse = collapse;
        self.hosts.clear();
    }

    pub fn toggle_hidden(&mut self, relationship: &str) {
        match self.hidden.iter().position(|it| it == relationship) {
            Some(at) => _ = self.hidden.remove(at),
            None => self.hidden.push(relationship.into()),
        }
    }

    pub fn moves_in(&self, picture: &Picture) -> Vec<(String, Point)> {
        let sheet = sheet(picture);
        let moves = self.moves.iter().filter(|it| it.sheet == sheet);
        moves.map(|it| (it.node.clone(), it.by)).collect()
    }

    /// Adds to how far `node` has been moved.
    pub fn shift(&mut self, picture: &Picture, node: &str, by: Point) {
        let sheet = sheet(picture);
        match self.moves.iter_mut().find(|it| it.sheet == sheet && it.node == node) {
            Some(it) => it.by = Point { x: it.by.x + by.x, y: it.by.y + by.y },
            None => self.moves.push(Move { sheet, node: node.into(), by }),
        }
    }

    /// Puts one node, or all, back where the layout has them.
    pub fn tidy(&mut self, picture: &Picture, node: Option<&str>) {
        let sheet = sheet(picture);
        self.moves.retain(|it| it.sheet != sheet || node.is_some_and(|node| it.node != node));
    }
}

fn sheet(picture: &Picture) -> String {
    let options = picture.options();
    let direction = if options.direction == Direction::Down { "down" } else { "right" };
    let (view, name) = match &picture.scene().view {
        View::Types => ("types", ""),
        View::Order => ("order", ""),
        View::Workflow(name) => ("workflow", name.as_str()),
        _ => (if options.flat { "flat" } else { "nested" }, options.focus.as_deref().unwrap_or("")),
    };
    format!("{direction} {view} {name}").trim_end().into()
}
