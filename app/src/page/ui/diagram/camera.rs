//! Holds the diagram's viewport, and decides when it moves by itself.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_core::{Point, Selection};

use crate::picture::Picture;
use crate::viewport::{Size, Viewport};

pub const ZOOM_STEP: f64 = 1.25;

#[derive(Clone, Copy)]
pub struct Camera {
    pub view: RwSignal<Viewport>,
    pub pane: RwSignal<Size>,
    picture: Memo<Arc<Picture>>,
    /// From a fit until the user pans or zooms, the whole picture is kept in sight.
    is_fitted: StoredValue<bool>,
}

impl Camera {
    pub fn new(picture: Memo<Arc<Picture>>) -> Self {
        let (view, pane) = Default::default();
        let this = Self { view, pane, picture, is_fitted: StoredValue::new(true) };
        Effect::new(move |earlier: Option<Arc<Picture>>| {
            let now = picture.get();
            let is_new = !earlier.is_some_and(|earlier| now.continues(&earlier));
            let is_cut_off = !view.get_untracked().shows_all(now.size(), pane.get_untracked());
            if is_new || (is_cut_off && this.is_fitted.get_value()) {
                this.fit();
            }
            now
        });
        this
    }

    pub fn resize(self, size: Size) {
        // A hidden pane has no size.
        if size.width > 0.0 && size != self.pane.get_untracked() {
            self.pane.set(size);
            if self.is_fitted.get_value() {
                self.fit();
            }
        }
    }

    pub fn fit(self) {
        let scene = self.picture.read_untracked().size();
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

    pub fn reveal(self, id: &Selection) {
        let landmark = self.picture.read_untracked().landmark(id);
        if let Some(landmark) = landmark.filter(|_| !self.is_fitted.get_value()) {
            self.set(self.view.get_untracked().revealing(landmark, self.pane.get_untracked()));
        }
    }

    fn set(self, view: Viewport) {
        self.view.set(view);
        self.is_fitted.set_value(false);
    }
}
