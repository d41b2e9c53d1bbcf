//! Holds the diagram's viewport, and decides when it moves by itself.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_layout::{Point, Rect};

use crate::picture::{Key, Picture};
use crate::viewport::{Size, Viewport};

pub const ZOOM_STEP: f64 = 1.25;

#[derive(Clone, Copy)]
pub struct Camera {
    pub view: RwSignal<Viewport>,
    pub pane: RwSignal<Size>,
    picture: Memo<Arc<Picture>>,
    /// From a fit until the user pans or zooms, the whole picture is kept visible.
    is_fitted: StoredValue<bool>,
    /// The shape that is to stay where it is through the next layout.
    pinned: StoredValue<Option<Key>>,
    /// Where it was before it stepped aside, unless the user has moved it since.
    home: StoredValue<Option<Viewport>>,
}

impl Camera {
    pub fn new(view: RwSignal<Viewport>, picture: Memo<Arc<Picture>>) -> Self {
        let (pane, pinned, home) = Default::default();
        Self { view, pane, picture, is_fitted: StoredValue::new(true), pinned, home }
    }

    /// Turns to a new layout. What was pinned, or else `selected`, stays where it is on screen.
    pub fn follow(self, earlier: &Picture, now: &Picture, selected: Option<usize>) {
        let pinned = self.pinned.write_value().take();
        self.home.set_value(None);
        let is_switched = now.options().substitutes != earlier.options().substitutes;
        if !now.continues(earlier) || is_switched && self.is_fitted.get_value() {
            return self.fit();
        }
        let view = self.view.get_untracked();
        let key = pinned.or_else(|| selected.map(|at| now.key(at).clone()));
        let place = |picture: &Picture| picture.shape(picture.with_key(key.as_ref()?)?).anchor();
        match place(earlier).zip(place(now)) {
            Some((from, to)) => {
                self.view
                    .set(view.panned((from.x - to.x) * view.scale, (from.y - to.y) * view.scale));
            }
            None => self.keep_fitted(),
        }
    }

    pub fn pin(self, key: Key) {
        self.pinned.set_value(Some(key));
    }

    pub fn resize(self, size: Size) {
        if size != self.pane.get_untracked() {
            self.pane.set(size);
            if self.is_fitted.get_value() {
                self.fit();
            }
        }
    }

    pub fn fit(self) {
        let scene = self.picture.read_untracked().bounds();
        self.view.set(Viewport::fitting(scene, self.pane.get_untracked()));
        self.is_fitted.set_value(true);
        self.home.set_value(None);
    }

    /// A fitted picture that has grown out of the pane is fitted again.
    pub fn keep_fitted(self) {
        let (scene, pane) = (self.picture.read_untracked().bounds(), self.pane.get_untracked());
        if self.is_fitted.get_value() && !self.view.get_untracked().shows_all(scene, pane) {
            self.fit();
        }
    }

    /// Brings `parts` of the scene out from under `cover`, until it is told to come back.
    pub fn step_aside(self, parts: &[Rect], cover: Rect) {
        let view = self.view.get_untracked();
        let aside = view.clear_of(parts, cover, self.pane.get_untracked());
        if aside != view {
            self.home.write_value().get_or_insert(view);
            self.view.set(aside);
        }
    }

    pub fn come_back(self) {
        if let Some(home) = self.home.try_update_value(Option::take).flatten() {
            self.view.try_set(home);
        }
    }

    pub fn pan(self, dx: f64, dy: f64) {
        self.set(self.view.get_untracked().panned(dx, dy));
    }

    pub fn zoom(self, factor: f64) {
        let Size { width, height } = self.pane.get_untracked();
        self.zoom_at(factor, Point { x: width / 2.0, y: height / 2.0 });
    }

    pub fn zoom_at(self, factor: f64, fixed: Point) {
        self.set(self.view.get_untracked().zoomed(factor, fixed));
    }

    pub fn centre_on(self, point: Point) {
        self.set(self.view.get_untracked().centred_on(point, self.pane.get_untracked()));
    }

    /// Pans as little as brings a part of the scene into view.
    pub fn reveal(self, part: Rect) {
        self.set(self.view.get_untracked().revealing(part, self.pane.get_untracked()));
    }

    /// The same, and zooms in if it could not be read.
    pub fn zoom_to(self, part: Rect) {
        self.set(self.view.get_untracked().zoomed_to_read(part, self.pane.get_untracked()));
    }

    fn set(self, view: Viewport) {
        if view != self.view.get_untracked() {
            self.view.set(view);
            self.is_fitted.set_value(false);
            self.home.set_value(None);
        }
    }
}
