//! Keeps the elements of the visible shapes in step with the picture.
//!
//! They are no components: a signal and an effect for each of a thousand shapes would cost more
//! than drawing them. A shape keeps its element, and so the keyboard's focus, through edits.

use std::collections::HashMap;
use std::sync::Arc;

use toscope_diagram::{Badge, Badges, Element as Markup, RenderMode};
use toscope_layout::Point;
use wasm_bindgen::JsCast;
use web_sys::{Element, SvgElement};

use crate::picture::{Key, Picture, Shape};

const SVG: Option<&str> = Some("http://www.w3.org/2000/svg");
/// The attribute by which an event finds its shape.
pub const KEY: &str = "data-shape";
/// Starts the stylesheet's animation, again whenever its value changes.
pub const TRANSITION: &str = "data-transition";

pub struct Renderer {
    root: Element,
    picture: Arc<Picture>,
    drawn: HashMap<Key, Drawn>,
}

struct Drawn {
    element: Element,
    /// Its number in the picture.
    at: usize,
    look: (RenderMode, Option<Badge>),
    class: String,
    state: Option<State>,
}

/// What changes without the picture changing.
#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub class: &'static str,
    pub is_selected: bool,
    pub is_tab_stop: bool,
}

/// Where in the new picture a point of the old one lies on screen.
pub type Transition<'a> = &'a dyn Fn(Point) -> Point;

impl Renderer {
    pub fn new(root: Element) -> Self {
        Self { root, picture: Arc::default(), drawn: HashMap::new() }
    }

    pub fn picture(&self) -> Arc<Picture> {
        self.picture.clone()
    }

    /// Leaves just `shapes` in the DOM, in their order.
    pub fn render(
        &mut self,
        picture: Arc<Picture>,
        shapes: &[usize],
        mode: RenderMode,
        badges: &Badges,
        transition: Option<Transition>,
    ) {
        let focused = self.root.query_selector(":focus").ok().flatten();
        let earlier = std::mem::replace(&mut self.picture, picture.clone());
        let mut old = std::mem::take(&mut self.drawn);
        let kept: Vec<_> = shapes.iter().map(|&at| old.remove(picture.key(at))).collect();
        old.into_values().for_each(|gone| gone.element.remove());

        let mut next = self.root.first_element_child();
        for (&at, kept) in shapes.iter().zip(kept) {
            let (shape, key) = (picture.shape(at), picture.key(at));
            let look = (mode, picture.badge(at, badges));
            let before = kept.as_ref().map(|kept| earlier.shape(kept.at));
            let is_same = Arc::ptr_eq(&earlier, &picture) || before == Some(shape);
            let drawn = match kept {
                Some(kept) if is_same && kept.look == look => Drawn { at, ..kept },
                kept => {
                    let element = kept.map_or_else(|| self.group(key), |kept| kept.element);
                    let class = fill(&element, shape, look);
                    Drawn { element, at, look, class, state: None }
                }
            };
            if let Some(transition) = transition {
                start_transition(&drawn.element, before, shape, transition);
            }
            match next.as_ref().filter(|next| **next == drawn.element) {
                Some(this) => next = this.next_element_sibling(),
                None => _ = self.root.insert_before(&drawn.element, next.as_deref()),
            }
            self.drawn.insert(key.clone(), drawn);
        }
        // An element that was moved has lost it, and one that is gone leaves it to the canvas.
        let next_focus = focused.and_then(|it| match it.is_connected() {
            true => Some(it),
            false => self.root.closest("[tabindex]").ok()?,
        });
        next_focus.inspect(focus);
    }

    pub fn show_states(&mut self, state_of: &dyn Fn(usize) -> State) {
        for drawn in self.drawn.values_mut() {
            let state = state_of(drawn.at);
            if drawn.state.replace(state) == Some(state) {
                continue;
            }
            let set = |name, value: &str| _ = drawn.element.set_attribute(name, value);
            set("class", format!("{} {}", drawn.class, state.class).trim_end());
            if self.picture.shape(drawn.at).id().is_some() {
                set("aria-pressed", if state.is_selected { "true" } else { "false" });
                set("tabindex", if state.is_tab_stop { "0" } else { "-1" });
            }
        }
    }

    /// False if the shape is not drawn.
    pub fn focus(&self, at: usize) -> bool {
        self.drawn.get(self.picture.key(at)).map(|drawn| focus(&drawn.element)).is_some()
    }

    fn group(&self, key: &str) -> Element {
        let group = create(&self.root, &Markup::new("g", ""));
        _ = group.set_attribute(KEY, key);
        group
    }
}

/// Makes `markup` the only child of `parent`.
pub fn show(parent: &Element, markup: Option<&Markup>) {
    parent.set_text_content(None);
    markup.inspect(|markup| _ = parent.append_child(&create(parent, markup)));
}

/// Gives the class of the shape's group.
fn fill(group: &Element, shape: Shape, (mode, badge): (RenderMode, Option<Badge>)) -> String {
    let markup = shape.markup(mode, badge);
    let name = markup.children.first().map(|title| title.text.replace('\n', ", "));
    _ = group.set_attribute("role", if shape.id().is_some() { "button" } else { "img" });
    _ = group.set_attribute("aria-label", &name.unwrap_or_default());
    _ = match shape.node().filter(|node| node.can_collapse()) {
        Some(node) => {
            group.set_attribute("aria-expanded", if node.is_host { "true" } else { "false" })
        }
        None => group.remove_attribute("aria-expanded"),
    };
    _ = group.remove_attribute("data-change");
    group.set_text_content(None);
    apply_markup(group, &markup);
    markup.class
}

fn create(beside: &Element, markup: &Markup) -> Element {
    let document = beside.owner_document().expect("an element has a document");
    let element = document.create_element_ns(SVG, markup.tag).expect("the tags are SVG's own");
    apply_markup(&element, markup);
    element
}

fn apply_markup(element: &Element, markup: &Markup) {
    if !markup.class.is_empty() {
        _ = element.set_attribute("class", &markup.class);
    }
    for (name, value) in &markup.attributes {
        _ = element.set_attribute(name, value);
    }
    if !markup.text.is_empty() {
        element.set_text_content(Some(&markup.text));
    }
    for child in &markup.children {
        _ = element.append_child(&create(element, child));
    }
}

/// A node slides from where it was. What is new, or has another route, fades in.
fn start_transition(element: &Element, before: Option<Shape>, now: Shape, transition: Transition) {
    let corner = |shape: Shape| shape.landmark().map(|it| Point { x: it.x, y: it.y });
    let way = before.and_then(corner).map(transition).zip(corner(now));
    let way = way.map(|(from, to)| (from.x - to.x, from.y - to.y));
    let kind = match way {
        Some((x, y)) if x.abs() + y.abs() < 0.5 => return,
        Some((x, y)) if now.node().is_some() => {
            let style = element.unchecked_ref::<SvgElement>().style();
            _ = style.set_property("--from", &format!("{x}px {y}px"));
            "slide"
        }
        _ => "fade",
    };
    let is_running = element.get_attribute(TRANSITION).is_some_and(|it| it == kind);
    _ = element
        .set_attribute(TRANSITION, &format!("{kind}{}", if is_running { "-again" } else { "" }));
}

fn focus(element: &Element) {
    _ = element.unchecked_ref::<SvgElement>().focus();
}
