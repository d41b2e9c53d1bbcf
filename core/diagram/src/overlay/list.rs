//! The list of groups and policies under the picture.

use toscope_layout::{Point, Rect, Size};
use toscope_model::family::NodeFamily;

use super::tags::number_width;
use crate::scene::{OverlayRow, Scene, SceneText};
use crate::text::Font;

const ROW: f64 = 22.0;
const GAP: f64 = 8.0;
const COLUMN_GAP: f64 = 32.0;
/// It has as many rows as the picture has nodes, or this many. The others are counted.
const MIN_ROWS: usize = 60;

impl Scene {
    /// Gives the number of each overlay that is listed.
    pub(super) fn list_overlays(
        &mut self,
        shown: &[usize],
        selected: Option<usize>,
    ) -> Vec<Option<usize>> {
        let mut numbers = vec![None; self.overlays.len()];
        let mut listed = shown[..shown.len().min(MIN_ROWS.max(self.nodes.len()))].to_vec();
        if listed.is_empty() {
            return numbers;
        }
        let caption = self.caption(shown, listed.len());
        let (name_font, detail_font) =
            (Font::new(12.0, true).within(640.0), Font::SUBTITLE.within(420.0));
        let texts = |at: usize| {
            (name_font.fit(&self.overlays[at].label), detail_font.fit(&self.overlays[at].detail))
        };
        let widest =
            |width: &dyn Fn(usize) -> f64| listed.iter().map(|&at| width(at)).fold(0.0, f64::max);
        let name_x = number_width(listed.len() + 1) + GAP;
        let detail_x = name_x + widest(&|at| texts(at).0.width) + GAP;
        let size = Size { width: detail_x + widest(&|at| texts(at).1.width), height: ROW };
        let (picture, pitch) = (self.bounds(), size.width + COLUMN_GAP);
        // It may stick out a little for one more column, and a long one is about as wide as tall.
        let room = (1.15 * picture.width).max((pitch * ROW * listed.len() as f64).sqrt());
        let rows = listed.len().div_ceil((((room + COLUMN_GAP) / pitch) as usize).max(1));
        let corner = Point::new(picture.x + Self::MARGIN, picture.bottom());
        let mut places: Vec<_> = (0..listed.len()).map(|at| (at / rows, at % rows)).collect();
        // One that is only counted gets a row while it is selected, which moves no other.
        if let Some(at) = selected.filter(|it| shown.contains(it) && !listed.contains(it)) {
            listed.push(at);
            places.push((0, rows));
        }
        let texts: Vec<_> = listed.iter().map(|&at| texts(at)).collect();
        for (number, ((at, (column, row)), (name, detail))) in
            (1..).zip(listed.into_iter().zip(places).zip(texts))
        {
            let corner = corner.moved(Point::new(pitch * column as f64, ROW * (row + 1) as f64));
            let detail_x = detail_x.max(name_x + name.width + GAP);
            let size = Size { width: size.width.max(detail_x + detail.width), ..size };
            let text = |text, x| SceneText { text, at: corner.moved(Point::new(x, 15.0)) };
            let (name, detail) = (text(name.text, name_x), text(detail.text, detail_x));
            self.overlays[at].row =
                Some(OverlayRow { frame: Rect::new(corner, size), number, name, detail });
            numbers[at] = Some(number);
        }
        self.overlay_caption =
            Some(SceneText { text: caption, at: corner.moved(Point::new(0.0, 13.0)) });
        numbers
    }

    /// Such as `1 group and 12 policies`.
    fn caption(&self, shown: &[usize], listed: usize) -> String {
        let groups =
            shown.iter().filter(|&&at| self.overlays[at].family() == NodeFamily::Group).count();
        let counts = [(groups, "group", "groups"), (shown.len() - groups, "policy", "policies")];
        let counts = counts.into_iter().filter(|it| it.0 > 0);
        let counts = counts
            .map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }));
        let all = Vec::from_iter(counts).join(" and ");
        if listed < shown.len() { format!("The first {listed} of {all}") } else { all }
    }
}
