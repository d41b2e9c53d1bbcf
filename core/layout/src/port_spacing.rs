//! Finds places along one side of a box for the edges that end there.

use toscope_base::sort::LeanSort;

/// The least distance between two edges that meet the same side of a box.
pub(crate) const SPACING: f64 = 14.0;

/// The least distance from an edge to the top right corner of a box, where a badge may be.
pub(crate) const BADGE_ROOM: f64 = 22.0;

/// A side of a box. Distances are from its left end.
pub(crate) struct Side {
    /// Where the part that edges may end on begins.
    start: f64,
    /// The place and the rank of each edge that comes from inside the box.
    pub fixed: Vec<(f64, f64)>,
    /// The rank of each edge that ends here from outside, and its section.
    pub free: Vec<(f64, usize)>,
}

impl Side {
    pub fn starting_at(start: f64) -> Self {
        Self { start, fixed: Vec::new(), free: Vec::new() }
    }

    /// The least width of the box that leaves room for all.
    pub fn width(&self) -> f64 {
        let gaps = self.gaps();
        let room =
            |(left, sections): &(f64, Vec<usize>)| left + SPACING * (sections.len() + 1) as f64;
        gaps.last().filter(|(_, sections)| !sections.is_empty()).map_or(0.0, room)
    }

    /// Each free section with its place, spread evenly between the fixed places.
    pub fn places(&self, width: f64) -> Vec<(usize, f64)> {
        let mut places = Vec::new();
        for ((left, sections), right) in
            self.gaps().into_iter().zip(self.fixed_places().into_iter().chain([width]))
        {
            let step = (right - left) / (sections.len() + 1) as f64;
            places.extend(
                sections
                    .into_iter()
                    .zip(1..)
                    .map(|(section, n)| (section, (left + step * f64::from(n)).round())),
            );
        }
        places
    }

    fn fixed_places(&self) -> Vec<f64> {
        let mut fixed_places: Vec<_> = self.fixed.iter().map(|&(place, _)| place).collect();
        fixed_places.lean_sort_by(f64::total_cmp);
        fixed_places
    }

    /// The left end of each stretch between fixed places, and the sections that end in it. A
    /// section goes where its rank puts it, or to the far right when there is no room.
    fn gaps(&self) -> Vec<(f64, Vec<usize>)> {
        let fixed_places = self.fixed_places();
        let lefts = std::iter::once(self.start)
            .chain(fixed_places.iter().map(|place| place.max(self.start)));
        let mut gaps: Vec<_> = lefts.map(|left| (left, Vec::new())).collect();
        let mut ranks: Vec<_> = self.fixed.iter().map(|&(_, rank)| rank).collect();
        ranks.lean_sort_by(f64::total_cmp);
        let mut free = self.free.clone();
        free.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
        for (rank, section) in free {
            let gap = ranks.partition_point(|&fixed| fixed < rank);
            let needs = gaps[gap].0 + SPACING * (gaps[gap].1.len() + 2) as f64;
            let is_full = fixed_places.get(gap).is_some_and(|&right| needs > right);
            gaps[if is_full { fixed_places.len() } else { gap }].1.push(section);
        }
        gaps
    }
}
