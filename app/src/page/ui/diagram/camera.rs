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
}

impl Camera {
    pub fn new(picture: Memo<Arc<Picture>>) -> Self {
        let (view, pane, pinned) = Default::default();
        Self { view, pane, picture, is_fitted: StoredValue::new(true), pinned }
    }

    /// Turns to a new layout. What was pinned, or else `selected`, stays where it is on screen.
    pub fn follow(self, earlier: &Picture, now: &Picture, selected: Option<usize>) {
        let pinned = self.pinned.write_value().take();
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
            None if self.is_fitted.get_value()
                && !view.shows_all(now.bounds(), self.pane.get_untracked()) =>
            {
                self.fit()
            }
            None => {}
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
        }
    }
}
