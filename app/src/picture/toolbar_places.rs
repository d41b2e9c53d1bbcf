//! Where the toolbar of the selection can stand, and what it would hide there.

use toscope_base::sort::LeanSort;
use toscope_layout::{Rect, Size};

use super::{Picture, Shape};

/// What the selection leads to is likely to be clicked next, and counts this much more.
const LIT: f64 = 8.0;

impl Picture {
    /// The places around the shape at `at` for a bar of `size`, lying or standing. Those where it
    /// hides least come first.
    pub fn toolbar_places(&self, at: usize, size: Size, gap: f64) -> Vec<Rect> {
        let Some(around) = self.shape(at).landmark() else { return Vec::new() };
        let Size { width: long, height: short } = size;
        // Its own tags stick out of it.
        let tags = self.scene.overlays.iter().flat_map(|it| it.targets());
        let around = tags.filter(|it| it.overlaps(around)).fold(around, Rect::union);
        let lying = |x, y| Rect { x, y, width: long, height: short };
        let standing = |x, y| Rect { x, y, width: short, height: long };
        let xs = [around.center().x - long / 2.0, around.x, around.right() - long];
        let ys = [around.y, around.bottom() - long, around.center().y - long / 2.0];
        let places = xs.into_iter().zip(ys).flat_map(|(x, y)| {
            [
                lying(x, around.y - gap - short),
                standing(around.right() + gap, y),
                lying(x, around.bottom() + gap),
                standing(around.x - gap - short, y),
            ]
        });
        let parts = self.clickable(around.grown(gap + long));
        let hidden =
            |place: Rect| parts.iter().map(|&(it, weight)| weight * common_area(place, it)).sum();
        let mut places: Vec<(f64, Rect)> = places.map(|place| (hidden(place), place)).collect();
        places.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
        places.into_iter().map(|it| it.1).collect()
    }

    /// What one would click in or near `area`, and how much each matters.
    fn clickable(&self, area: Rect) -> Vec<(Rect, f64)> {
        let mut parts = Vec::new();
        for at in self.within(area) {
            let weight = if self.scene.lit.contains(&at) { LIT } else { 1.0 };
            match self.shape(at) {
                Shape::Overlay(overlay) => parts.extend(overlay.targets().map(|it| (it, 1.0))),
                shape => parts.extend(shape.handle().map(|it| (it, weight))),
            }
        }
        parts
    }
}

fn common_area(one: Rect, other: Rect) -> f64 {
    let width = one.right().min(other.right()) - one.x.max(other.x);
    let height = one.bottom().min(other.bottom()) - one.y.max(other.y);
    width.max(0.0) * height.max(0.0)
}
