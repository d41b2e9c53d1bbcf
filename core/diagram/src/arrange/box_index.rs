//! Finds the boxes that touch an area, without looking at all of them.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;
use toscope_layout::Rect;

const MIN_CELL: f64 = 256.0;
/// The cells along the longer side of a large scene, so that no size is a cost.
const MAX_CELLS: f64 = 64.0;

pub(super) struct BoxIndex {
    cell: f64,
    boxes: Vec<Rect>,
    cells: FxHashMap<(i32, i32), Vec<usize>>,
}

impl BoxIndex {
    /// For boxes that lie in or near `extent`. They are numbered as they come.
    pub fn new(extent: Rect, boxes: impl Iterator<Item = Rect>) -> Self {
        let cell = (extent.width.max(extent.height) / MAX_CELLS).max(MIN_CELL);
        let mut index = Self { cell, boxes: Vec::new(), cells: FxHashMap::default() };
        boxes.for_each(|it| index.add(it));
        index
    }

    pub fn add(&mut self, frame: Rect) {
        for cell in self.cells_of(frame) {
            self.cells.entry(cell).or_default().push(self.boxes.len());
        }
        self.boxes.push(frame);
    }

    /// In ascending order.
    pub fn touching(&self, area: Rect) -> Vec<usize> {
        let near = self.cells_of(area).filter_map(|cell| self.cells.get(&cell)).flatten();
        let mut found: Vec<_> = near.copied().filter(|&at| self.boxes[at].overlaps(area)).collect();
        found.lean_sort();
        found.dedup();
        found
    }

    fn cells_of(&self, area: Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
        let [left, right, top, bottom] =
            [area.x, area.right(), area.y, area.bottom()].map(|it| (it / self.cell).floor() as i32);
        (left..=right).flat_map(move |column| (top..=bottom).map(move |row| (column, row)))
    }
}
