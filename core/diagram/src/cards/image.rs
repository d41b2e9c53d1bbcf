//! The icons from a package: each is defined once, and used by the boxes that have it.

use toscope_layout::Rect;

use crate::image::Image;
use crate::markup::Element;
use crate::scene::{Scene, SceneNode};

const TILE: Rect = Rect { x: 0.0, y: 0.0, width: 30.0, height: 30.0 };

impl Scene {
    /// The `<defs>` that the markup of its nodes refers to, with a `<g>` for each icon.
    pub fn image_definitions(&self) -> Option<Element> {
        let children: Vec<_> = self.images.iter().map(Image::definition).collect();
        (!children.is_empty()).then(|| Element { children, ..Element::new("defs", "") })
    }
}

impl Image {
    /// On a light plate in both themes, since that is what logos are drawn for.
    fn definition(&self) -> Element {
        let place =
            [("x", "4"), ("y", "4"), ("width", "22"), ("height", "22"), ("href", &self.url)];
        let attributes = place.map(|(name, value)| (name, value.into())).into();
        let image = Element { attributes, ..Element::new("image", "") };
        let children = vec![Element::rect("dg-plate", TILE, 8.0), image];
        Element { children, ..Element::new("g", "").with("id", &self.id) }
    }
}

impl SceneNode {
    /// It covers the icon of the node's family, which shows where the definition is missing.
    pub(crate) fn image_markup(&self) -> Option<Element> {
        let reference = format!("#{}", self.image.as_ref()?);
        Some(Element::new("use", "dg-image").with("href", &reference).at(self.tile.corner()))
    }
}
