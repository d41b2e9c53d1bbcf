//! Turns the SVG of a picture into PNG.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, ImageHrefResolver, Options, Resolvers, Tree, fontdb};

use crate::outcome::Failure;

/// Sharp on dense screens and on paper.
const SCALE: f32 = 2.0;
const MAX_SIDE: f32 = 32_000.0;
const MAX_PIXELS: f32 = 64e6;

pub struct Png {
    pub bytes: Vec<u8>,
    /// Says how much smaller it is than usual, if it is.
    pub warning: Option<String>,
}

pub fn rasterize(svg: &str) -> Result<Png, Failure> {
    let failure = |cause: &dyn std::fmt::Display| Failure(format!("cannot draw the PNG: {cause}"));
    // An icon is data in the picture. No path in it is followed.
    let image_href =
        ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
    let resolvers = Resolvers { image_href, font: &FontdbResolver::new(fonts) };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|it| failure(&it))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min(MAX_SIDE / width.max(height)).min((MAX_PIXELS / (width * height)).sqrt());
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failure(&"it is too large"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let warning = (scale < SCALE).then(|| {
        let percent = 100.0 * scale / SCALE;
        format!("the PNG is scaled down to {percent:.0}% of its size, to {width} × {height} pixels")
    });
    Ok(Png { bytes: pixmap.encode_png().map_err(|it| failure(&it))?, warning })
}

/// The machine's, and one of our own, since a container may have none.
fn fonts() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(face)));
    }
    fonts.load_system_fonts();
    fonts.set_sans_serif_family("DejaVu Sans");
    fonts
}
