//! The SVG elements of nodes and edges. The page and the exported file are both made of them.

use toscope_layout::{Point, Rect};
use toscope_model::family::NodeFamily;

use crate::badge::Badge;
use crate::change::{ChangeMark, ChangeStatus, count_of_changes, is_gone, status};
use crate::edge_family::EdgeFamily;
use crate::figure::Figure;
use crate::icon;
use crate::model::{Part, Resolution};
use crate::scene::{Bundled, Distance, NodeShape, SceneEdge, SceneNode, SceneText};
use crate::switch::TopologyTab;
use crate::text::lines;

const RADIUS: f64 = 10.0;
/// From a box to the ring that shows selection and focus.
const HALO: f64 = 3.0;

/// An SVG element. Nothing in it is escaped, and it holds no colour or font.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub tag: &'static str,
    pub class: String,
    pub attributes: Vec<(&'static str, String)>,
    pub text: String,
    pub children: Vec<Element>,
}

/// What the markup is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenderMode {
    /// An exported picture.
    Static,
    /// With halos, and buttons that are marked by `data-action`.
    Interactive,
    /// From so far away that no text could be read.
    Distant,
}

impl SceneNode {
    /// A `<g data-node>` whose first `<rect>` is its box; for a wave, a `<g data-wave>`,
    /// and for what has no wave, a `<g data-cycle>`. What the network view adds to the node
    /// templates is a `<g data-external>` or a `<g data-boundary>`, and what the topology view adds
    /// a `<g data-terminal>`.
    pub fn markup(&self, mode: RenderMode, badge: Option<Badge>) -> Element {
        // Hosts within hosts alternate between two fills.
        let variant = match (self.is_host, self.depth % 2) {
            (false, _) if !self.hidden_nodes.is_empty() => " dg-host",
            (false, _) if self.is_context => " dg-context",
            (false, _) => "",
            (true, 0) => " dg-host",
            (true, _) => " dg-host dg-inner",
        };
        let matched = if self.host_matched { " dg-host-matched" } else { "" };
        let dimmed = if self.is_of_parent { " dg-dimmed" } else { "" };
        let conditional = if self.is_conditional { " dg-conditional" } else { "" };
        let class =
            format!("dg-node {}{variant}{matched}{dimmed}{conditional}", icon::class(self.family));
        let part = self.figure.as_ref().map_or(Part::Box, |it| it.part);
        let data_attribute = match (self.family, part) {
            _ if status(&self.change) == Some(ChangeStatus::Trace) => "data-former",
            (NodeFamily::Wave, _) => "data-wave",
            (NodeFamily::Cycle, _) => "data-cycle",
            _ if self.terminal.is_some() => "data-terminal",
            (_, Part::Exposure) => "data-external",
            (_, Part::Boundary) if self.id.is_none() && !is_gone(&self.change) => "data-boundary",
            _ => "data-node",
        };
        let group = match (&self.figure, self.terminal) {
            (Some(figure), _) => self.figure_markup(figure, &class, mode),
            (None, Some(terminal)) => self.terminal_markup(terminal, mode),
            (None, None) => self.card(&class, mode),
        };
        let mut group = group.with(data_attribute, &self.name);
        group.attributes.extend((!self.within.is_empty()).then(|| ("data-key", self.key().into())));
        let tabs = self.topologies.iter().filter(|_| mode != RenderMode::Distant);
        group.children.extend(tabs.map(|tab| tab.markup(self.frame.corner(), mode)));
        if mode == RenderMode::Interactive {
            let radius = self.terminal.map_or(radius(part), |_| self.frame.height / 2.0);
            group.children.push(Element::rect("dg-halo", self.frame.grown(HALO), radius + HALO));
        }
        if let Some(marker) = self.marker.as_ref().filter(|_| mode != RenderMode::Distant) {
            let mut sign = Element::group("dg-mark", &marker.tooltip).at(marker.at);
            sign.children.push(Element::path("", "M-7 0a7 7 0 0 1 14 0a7 7 0 0 1-14 0z"));
            sign.children.push(Element::text("", "?", Point::new(0.0, 3.5)));
            group.children.push(sign);
        }
        if mode == RenderMode::Interactive && !self.is_far() {
            group.children.extend(self.buttons());
        }
        let sign = (mode != RenderMode::Distant).then(|| self.change_place());
        let group = group.with_change(self.change.as_deref(), sign);
        // An exposure would repeat the badge of its port.
        group.with_badge(badge.filter(|_| part != Part::Exposure), self.badge_place())
    }

    /// Clear of its text and of its badge.
    fn change_place(&self) -> Point {
        match self.shape {
            NodeShape::Port => self.beside_symbol(-1.0),
            NodeShape::Chip => Point::new(self.frame.x - 8.0, self.frame.center().y),
            NodeShape::Bus => Point::new(self.tile.x + 8.0, self.tile.center().y),
            // The switch among its flavours is on the right.
            NodeShape::Boundary => Point::new(self.frame.x + 56.0, self.frame.y),
            // No arrow ends at its icon. A count needs more room than there is.
            NodeShape::Box if self.change.as_ref().is_some_and(|it| it.inside.is_empty()) => {
                Point::new(self.tile.right() - 2.0, self.tile.bottom() - 3.0)
            }
            _ => Point::new(self.frame.right() - 22.0, self.frame.y),
        }
    }

    /// Clear of its text.
    fn badge_place(&self) -> Point {
        match self.shape {
            NodeShape::Port => self.beside_symbol(1.0),
            NodeShape::Chip => Point::new(self.frame.right() + 8.0, self.frame.center().y),
            _ => Point::new(self.frame.right() - 2.0, self.frame.y + 2.0),
        }
    }

    fn figure_markup(&self, figure: &Figure, class: &str, mode: RenderMode) -> Element {
        let (part, face) = match figure.part {
            Part::Box if mode == RenderMode::Distant => return self.card(class, mode),
            Part::Box => ("", "dg-box"),
            Part::Boundary => (" dg-boundary", "dg-box"),
            Part::Chip => (" dg-chip", "dg-box dg-tile"),
            _ => (" dg-bare", "dg-box"),
        };
        let mut group =
            Element::group(&format!("{class}{part}{}", figure.hue.class()), &self.tooltip);
        group.children.push(Element::rect(face, self.frame, radius(figure.part)));
        if matches!(figure.part, Part::Box | Part::Boundary) {
            group.children.extend(self.stack(radius(figure.part)));
        }
        if figure.part == Part::Box {
            group.children.extend(self.icon());
        }
        group.children.extend(figure.markup(mode));
        group
    }

    fn icon(&self) -> impl Iterator<Item = Element> {
        let icon = Element::path("dg-icon", icon::path(self.family)).at(self.tile.corner());
        [Element::rect("dg-tile", self.tile, 8.0), icon].into_iter().chain(self.image_markup())
    }

    /// What a node and a placeholder have in common.
    fn card(&self, class: &str, mode: RenderMode) -> Element {
        let mut group = Element::group(class, &self.tooltip);
        if mode == RenderMode::Distant {
            let class = if self.is_host { "dg-box" } else { "dg-box dg-tile" };
            group.children.push(Element::rect(class, self.frame, RADIUS));
            return group;
        }
        group.children.push(Element::rect("dg-box", self.frame, RADIUS));
        if let Distance::Far { magnification, folded } = self.distance {
            group.children.extend(self.stack(RADIUS));
            group.children.extend(self.lettering(magnification, folded));
            return group;
        }
        group.children.extend(self.stack(RADIUS).into_iter().chain(self.icon()));
        group.children.extend(self.title.markup("dg-title"));
        group.children.extend(self.subtitle.markup("dg-subtitle"));
        group.children.extend(self.class.iter().flat_map(|it| it.markup(self.frame, mode)));
        group
            .children
            .extend(self.targets.iter().filter_map(|it| it.markup("dg-subtitle dg-targets")));
        group
    }

    /// A second box that shows from under its own, if it stands for several nodes.
    fn stack(&self, r: f64) -> Option<Element> {
        const SHIFT: f64 = 4.0;
        let frame =
            Some(self.frame).filter(|_| self.is_multiple || !self.hidden_nodes.is_empty())?;
        let (left, top) = (frame.x + SHIFT + r, frame.y + SHIFT + r);
        let (turn, bottom) = (frame.right() + SHIFT - r, frame.bottom() + SHIFT);
        let path = format!("M{left} {bottom}H{turn}a{r} {r} 0 0 0 {r} -{r}V{top}");
        Some(Element::path("dg-stack", &path))
    }

    /// Side by side from the top left corner.
    fn buttons(&self) -> impl Iterator<Item = Element> {
        let toggle = match self.hidden_nodes.is_empty() {
            true => ("collapse", "Collapse", "M-3.5 0h7"),
            false => ("expand", "Expand", "M-3.5 0h7M0-3.5v7"),
        };
        let enter = ("enter", "Look into its substitute", "M-3-3l6 6M3-2v5h-5");
        let of_type = self.class.as_ref().and_then(|it| Some(it.button?.look()));
        let buttons = [
            self.can_collapse().then_some(toggle),
            self.substitute.as_ref().map(|_| enter),
            of_type,
        ];
        buttons.into_iter().flatten().zip(0..).map(|((action, tooltip, sign), place)| {
            let at = self.frame.corner().moved(Point::new(2.0 + 20.0 * f64::from(place), 2.0));
            let mut button =
                Element::group("dg-button", tooltip).with("data-action", action).at(at);
            button.children.push(Element::path("dg-face", "M-8 0a8 8 0 0 1 16 0a8 8 0 0 1-16 0z"));
            button.children.push(Element::path("dg-sign", sign));
            button
        })
    }
}

impl TopologyTab {
    /// A `<g data-topology>`, in the box with this top left corner.
    fn markup(&self, corner: Point, mode: RenderMode) -> Element {
        let frame = self.frame(corner);
        let (class, verb) = match (self.is_shown, mode) {
            (true, _) => ("dg-tab dg-shown", "Showing"),
            (false, RenderMode::Interactive) => ("dg-tab", "Show"),
            (false, _) => ("dg-tab", "Not shown:"),
        };
        let changes = (self.changes > 0).then(|| count_of_changes(self.changes));
        let tooltip = lines([format!("{verb} {}", self.name)].into_iter().chain(changes));
        let mut tab = Element::group(class, &tooltip).with("data-topology", &self.name);
        if mode == RenderMode::Interactive {
            tab = tab.with("role", "button").with("aria-pressed", &self.is_shown.to_string());
        }
        tab.children.push(Element::rect("dg-tab-face", frame, frame.height / 2.0));
        let at = frame.center().moved(Point::new(0.0, 4.0));
        tab.children.push(Element::text("dg-tab-name", &self.label, at));
        let corner = Point::new(frame.right(), frame.y - 4.0);
        tab.children
            .extend((self.changes > 0).then(|| count_pill(&self.changes.to_string(), corner)));
        tab
    }
}

impl SceneEdge {
    /// A `<g data-edge>` whose first `<path>` is its route; for the line to what is exposed, which is
    /// no relationship, a `<g data-exposure>`; and in the layer of values a `<g data-reading>`.
    pub fn markup(&self, mode: RenderMode, badge: Option<Badge>) -> Element {
        let dimmed = if self.is_of_parent { " dg-dimmed" } else { "" };
        let look = match &self.figure {
            Some(figure) => format!("dg-wire{}", figure.hue.class()),
            None => self.family.class().into(),
        };
        let conditional = if self.is_conditional { " dg-conditional" } else { "" };
        let bundled = match self.bundled {
            _ if self.change.is_some() => "",
            None => "",
            Some(Bundled::Plain | Bundled::Hidden) => " dg-bundled",
            Some(Bundled::Faded) => " dg-bundled dg-faded",
            Some(Bundled::Outgoing) => " dg-traced",
            Some(Bundled::Incoming) => " dg-traced dg-incoming",
        };
        let class =
            format!("dg-edge {look}{}{dimmed}{conditional}{bundled}", self.resolution.class());
        let group = Element::group(&class, &self.tooltip);
        let is_exposure = self.figure.as_ref().is_some_and(|it| it.part.is_exit());
        let hook = match status(&self.change) {
            Some(ChangeStatus::Trace) => "data-move",
            _ if self.family == EdgeFamily::Reading => "data-reading",
            _ if is_exposure || self.family == EdgeFamily::Exposure => "data-exposure",
            _ => "data-edge",
        };
        let group = group.with(hook, "");
        let mut group = group.with("data-source", &self.source);
        group.attributes.extend(self.target.clone().map(|target| ("data-target", target)));
        let is_near = mode != RenderMode::Distant && self.figure.is_none();
        let label = self.label.markup("dg-label").filter(|_| is_near);
        let placeholder = self.placeholder.as_ref().map(|node| {
            let class = format!("dg-placeholder {}", icon::class(node.family));
            node.card(&class, mode).with("data-placeholder", &node.name)
        });
        let parts = [
            Some(Element::path("dg-route", &self.path)),
            // It is also the wide target for the pointer.
            (mode == RenderMode::Interactive).then(|| Element::path("dg-halo", &self.path)),
            is_near.then(|| Element::path("dg-arrow", &self.arrow)),
            label.is_some().then(|| Element::rect("dg-pill", self.label_box, RADIUS)),
            label,
            placeholder,
        ];
        group.children.extend(parts.into_iter().flatten());
        group.children.extend(self.figure.iter().flat_map(|figure| figure.markup(mode)));
        let beside = if self.label_box.width > 0.0 { -5.0 } else { 0.0 };
        let sign = Point::new(self.label_box.x + beside, self.label_box.center().y);
        let sign = (mode != RenderMode::Distant).then_some(sign);
        let group = group.with_change(self.change.as_deref(), sign);
        group.with_badge(badge, Point::new(self.label_box.right() + 1.0, self.label_box.y))
    }
}

impl Figure {
    fn markup(&self, mode: RenderMode) -> impl Iterator<Item = Element> {
        let symbols =
            self.symbols.iter().map(|&(it, area)| Element::path(it.class(), &it.path(area)));
        let labels = self.labels.iter().filter(move |_| mode != RenderMode::Distant);
        symbols.chain(labels.map(|it| Element::text(&it.class(), &it.text, it.at)))
    }
}

fn radius(part: Part) -> f64 {
    match part {
        Part::Box => RADIUS,
        Part::Boundary => 16.0,
        _ => 6.0,
    }
}

impl Resolution {
    /// With a space before it.
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Explicit => "",
            Self::Matched => " dg-matched",
            Self::Open => " dg-open",
        }
    }
}

impl SceneText {
    pub(crate) fn markup(&self, class: &str) -> Option<Element> {
        (!self.text.is_empty()).then(|| Element::text(class, &self.text, self.at))
    }
}

impl Element {
    pub fn new(tag: &'static str, class: &str) -> Self {
        let (attributes, text, children) = Default::default();
        Self { tag, class: class.into(), attributes, text, children }
    }

    pub fn path(class: &str, data: &str) -> Self {
        Self::new("path", class).with("d", data)
    }

    /// Its first child is its `<title>`.
    pub(crate) fn group(class: &str, tooltip: &str) -> Self {
        let title = Self { text: tooltip.into(), ..Self::new("title", "") };
        Self { children: vec![title], ..Self::new("g", class) }
    }

    pub(crate) fn rect(class: &str, Rect { x, y, width, height }: Rect, radius: f64) -> Self {
        let numbers = [("x", x), ("y", y), ("width", width), ("height", height), ("rx", radius)];
        let attributes = numbers.map(|(name, number)| (name, number.to_string())).into();
        Self { attributes, ..Self::new("rect", class) }
    }

    pub(crate) fn text(class: &str, text: &str, at: Point) -> Self {
        let attributes = vec![("x", at.x.to_string()), ("y", at.y.to_string())];
        Self { attributes, text: text.into(), ..Self::new("text", class) }
    }

    pub(crate) fn with(mut self, name: &'static str, value: &str) -> Self {
        self.attributes.push((name, value.into()));
        self
    }

    pub(crate) fn at(self, Point { x, y }: Point) -> Self {
        self.with("transform", &format!("translate({x} {y})"))
    }

    /// Gives a group its badge, and says so in its class and its title.
    fn with_badge(mut self, badge: Option<Badge>, at: Point) -> Self {
        let Some(badge) = badge else { return self };
        self.class += &format!(" {}", badge.class());
        self.children[0].text += &format!("\n{}", badge.description());
        let mut sign = Self::new("g", "dg-badge").at(at);
        sign.children = vec![
            Self::path("", badge.shape()),
            Self::text("", &badge.text(), Point::new(0.0, 4.0)),
        ];
        self.children.push(sign);
        self
    }
}

impl Element {
    /// Says in a group's class, hook and title what has changed, and puts a sign at `at`.
    pub(crate) fn with_change(mut self, mark: Option<&ChangeMark>, at: Option<Point>) -> Self {
        let Some(ChangeMark { status, inside, notes, .. }) = mark else { return self };
        self.class += &format!(" {}", status.class());
        let count = (!inside.is_empty()).then(|| count_of_changes(inside.len()));
        let title = (*status != ChangeStatus::Inside).then(|| status.title().to_owned());
        let inside = count.as_ref().map(|it| format!("{it} inside"));
        let said = lines(title.into_iter().chain(notes.iter().cloned()).chain(inside));
        self.children[0].text += &format!("\n{said}");
        if let Some(at) = at {
            let sign = status.sign(at);
            let end = at.moved(Point::new(if sign.is_some() { -11.0 } else { 8.0 }, 0.0));
            self.children.extend(sign.into_iter().chain(count.map(|it| count_pill(&it, end))));
        }
        self.with("data-change", status.name())
    }
}

impl ChangeStatus {
    /// A square, since the badges of problems are discs and triangles.
    fn sign(self, centre: Point) -> Option<Element> {
        let face = Element::rect("dg-change-face", Rect::at(Point::default()).grown(8.0), 4.0);
        let children = vec![face, Element::path("dg-change-glyph", self.glyph()?)];
        Some(Element { children, ..Element::new("g", "dg-change") }.at(centre))
    }

    /// Its entry in a legend.
    pub(crate) fn sample(self) -> Element {
        let frame = Rect { x: 0.0, y: 4.0, width: 28.0, height: 18.0 };
        let inside = match self {
            Self::Inside => Some(count_pill("n", Point::new(22.0, 13.0))),
            _ => self.sign(frame.center()),
        };
        let face = inside.is_none().then(|| Element::rect("dg-box", frame, 5.0));
        Element {
            children: face.into_iter().chain(inside).collect(),
            ..Element::new("g", self.class())
        }
    }
}

/// `end` is the middle of its right side.
fn count_pill(text: &str, end: Point) -> Element {
    let width = 10.0 + 6.5 * text.len() as f64;
    let frame = Rect { x: end.x - width, y: end.y - 8.0, width, height: 16.0 };
    let text = Element::text("dg-change-count", text, frame.center().moved(Point::new(0.0, 3.5)));
    let children = vec![Element::rect("dg-change-pill", frame, 8.0), text];
    Element { children, ..Element::new("g", "dg-change") }
}
