//! The diagram's pan and zoom.

use toscope_layout::{Point, Rect};

const MAX_SCALE: f64 = 4.0;
const MIN_SCALE: f64 = 0.001;
/// Below this, text is hard to read.
const READABLE: f64 = 0.7;
/// What is kept free at the pane's edges, where the controls are.
const MARGIN: f64 = 24.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

impl Size {
    /// For packing a picture into a pane of this size. There are just three shapes, so that
    /// resizing seldom moves anything; the middle one is that of an exported topology.
    pub fn aspect(self) -> Option<u16> {
        match self.width / self.height {
            ..0.7 => Some(60),
            1.8.. => Some(210),
            _ => Some(130),
        }
    }

    /// The same for a pane whose height follows the picture.
    pub fn aspect_by_width(self) -> Option<u16> {
        (self.width < 480.0).then_some(60)
    }
}

/// Puts the scene's point `p` at `p * scale + (x, y)` in the pane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { x: 0.0, y: 0.0, scale: 1.0 }
    }
}

impl Viewport {
    /// The whole scene, centred, and no larger than life.
    pub fn fitting(scene: Rect, pane: Size) -> Self {
        let room = Size { width: pane.width - MARGIN, height: pane.height - 2.0 * MARGIN };
        let ratio = (room.width / scene.width).min(room.height / scene.height);
        let scale = if ratio.is_nan() { 1.0 } else { ratio.clamp(MIN_SCALE, 1.0) };
        Self { scale, ..Self::default() }.centred_on(scene.center(), pane)
    }

    pub fn centred_on(self, point: Point, pane: Size) -> Self {
        // Whole pixels keep hairlines sharp.
        let centre = |pane: f64, at: f64| (pane / 2.0 - at * self.scale).round();
        Self { x: centre(pane.width, point.x), y: centre(pane.height, point.y), ..self }
    }

    /// Brings `part` to where it can be read, and moves no more than that takes.
    pub fn zoomed_to_read(self, part: Rect, pane: Size) -> Self {
        match self.scale >= READABLE {
            true if self.shows_all(part, pane) => self,
            true => self.centred_on(part.center(), pane).revealing(part, pane),
            false => Self::default().centred_on(part.center(), pane).revealing(part, pane),
        }
    }

    pub fn in_pane(self, point: Point) -> Point {
        Point { x: point.x * self.scale + self.x, y: point.y * self.scale + self.y }
    }

    pub fn in_scene(self, point: Point) -> Point {
        Point { x: (point.x - self.x) / self.scale, y: (point.y - self.y) / self.scale }
    }

    pub fn panned(self, dx: f64, dy: f64) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Keeps what is at `fixed`, a point of the pane, where it is.
    pub fn zoomed(self, factor: f64, fixed: Point) -> Self {
        let scale = (self.scale * factor).clamp(MIN_SCALE, MAX_SCALE);
        let moved = |at: f64, fixed: f64| fixed - (fixed - at) * scale / self.scale;
        Self { x: moved(self.x, fixed.x), y: moved(self.y, fixed.y), scale }
    }

    /// Pans as little as brings `part` of the scene into the pane, or its corner if it is too big.
    pub fn revealing(self, part: Rect, pane: Size) -> Self {
        let shift = |offset: f64, start: f64, length: f64, pane: f64| {
            let start = offset + start * self.scale;
            let end = start + length * self.scale;
            let is_inside = start >= 0.0 && end <= pane;
            if is_inside { 0.0 } else { (pane - MARGIN - end).min(0.0).max(MARGIN - start) }
        };
        let dx = shift(self.x, part.x, part.width, pane.width);
        self.panned(dx, shift(self.y, part.y, part.height, pane.height))
    }

    /// Brings those of `parts` that are in the pane out from under `cover`, which fills its top left
    /// corner. They go beside or below it, wherever they shrink less.
    pub fn clear_of(self, parts: &[Rect], cover: Rect, pane: Size) -> Self {
        let in_scene = |area: Rect| {
            let Point { x, y } = self.in_scene(area.corner());
            Rect { x, y, width: area.width / self.scale, height: area.height / self.scale }
        };
        let whole = Rect { x: 0.0, y: 0.0, width: pane.width, height: pane.height };
        let seen = parts.iter().copied().filter(|it| it.overlaps(in_scene(whole)));
        let is_covered = seen.clone().any(|it| it.overlaps(in_scene(cover)));
        let Some(all) = seen.reduce(Rect::union).filter(|_| is_covered) else { return self };
        let rooms = [
            Rect { x: cover.right(), width: pane.width - cover.right(), ..whole },
            Rect { y: cover.bottom(), height: pane.height - cover.bottom(), ..whole },
        ];
        let within = |room: Rect| {
            let fit = ((room.width - 2.0 * MARGIN) / all.width)
                .min((room.height - 2.0 * MARGIN) / all.height);
            let zoomed = self.zoomed((fit / self.scale).min(1.0), self.in_pane(all.center()));
            let room_size = Size { width: room.width, height: room.height };
            zoomed.panned(-room.x, -room.y).revealing(all, room_size).panned(room.x, room.y)
        };
        let views =
            rooms.into_iter().filter(|it| it.width.min(it.height) > 4.0 * MARGIN).map(within);
        views.reduce(|best, it| if it.scale > best.scale { it } else { best }).unwrap_or(self)
    }

    pub fn shows_all(self, part: Rect, pane: Size) -> bool {
        let corner = self.in_pane(Point { x: part.x, y: part.y });
        let fits =
            |at: f64, part: f64, pane: f64| at >= -1.0 && at + part * self.scale <= pane + 1.0;
        fits(corner.x, part.width, pane.width) && fits(corner.y, part.height, pane.height)
    }

    /// The part of the scene in and around the pane. It moves in steps, so that most frames of a
    /// pan or zoom draw the same things.
    pub fn culling_area(self, pane: Size) -> Rect {
        let step = (256.0 / self.scale).log2().ceil().exp2();
        let cover = |offset: f64, length: f64| {
            let start = (-offset / self.scale / step).floor() * step;
            (start, ((length - offset) / self.scale / step).ceil() * step - start)
        };
        let ((x, width), (y, height)) = (cover(self.x, pane.width), cover(self.y, pane.height));
        Rect { x, y, width, height }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PANE: Size = Size { width: 800.0, height: 600.0 };

    #[test]
    fn fitting_centres_a_small_scene_and_shrinks_a_large_one() {
        let small = Viewport::fitting(Rect { x: 0.0, y: 0.0, width: 200.0, height: 100.0 }, PANE);
        assert_eq!(small, Viewport { x: 300.0, y: 250.0, scale: 1.0 });
        let wide = Rect { x: -500.0, y: 0.0, width: 77_600.0, height: 100.0 };
        assert_eq!(Viewport::fitting(wide, PANE).scale, 0.01);
        assert!(Viewport::fitting(wide, PANE).shows_all(wide, PANE));
        assert!(!small.shows_all(wide, PANE));
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer_even_at_the_limit() {
        let view = Viewport { x: 10.0, y: 20.0, scale: 2.0 };
        let zoomed = view.zoomed(100.0, Point { x: 110.0, y: 40.0 });
        assert_eq!(zoomed, Viewport { x: -90.0, y: 0.0, scale: MAX_SCALE });
    }

    #[test]
    fn revealing_moves_only_for_what_is_out_of_view() {
        let at = |x, width| {
            let part = Rect { x, y: 10.0, width, height: 10.0 };
            Viewport::default().revealing(part, PANE).x
        };
        assert_eq!([at(5.0, 100.0), at(-50.0, 100.0), at(900.0, 100.0)], [0.0, 74.0, -224.0]);
        assert_eq!(at(900.0, 5000.0), -876.0);
    }

    #[test]
    fn what_a_list_covers_goes_beside_it_and_shrinks_only_if_it_must() {
        let cover = Rect { x: 0.0, y: 0.0, width: 330.0, height: 450.0 };
        let part = |x| Rect { x, y: 100.0, width: 100.0, height: 50.0 };
        let clear = |parts: &[Rect]| Viewport::default().clear_of(parts, cover, PANE);
        assert_eq!(clear(&[part(400.0), part(-900.0)]), Viewport::default());
        assert_eq!(clear(&[part(200.0), part(400.0)]), Viewport::default().panned(154.0, 0.0));
        let tall = Rect { height: 400.0, ..part(650.0) };
        let shrunk = clear(&[part(10.0), tall]);
        assert!(shrunk.in_pane(part(10.0).corner()).x >= 330.0 && shrunk.shows_all(tall, PANE));
    }

    #[test]
    fn the_culling_area_covers_the_pane_and_ignores_a_small_pan() {
        let view = Viewport { x: -100.0, y: -100.0, scale: 0.5 };
        assert_eq!(view.culling_area(PANE), Rect { x: 0.0, y: 0.0, width: 2048.0, height: 1536.0 });
        assert_eq!(view.panned(-20.0, 20.0).culling_area(PANE), view.culling_area(PANE));
    }
}
