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
    pub taken: Vec<(f64, f64)>,
    /// The rank of each edge that ends here from outside, and its leg.
    pub wanted: Vec<(f64, usize)>,
}

impl Side {
    pub fn starting_at(start: f64) -> Self {
        Self { start, taken: Vec::new(), wanted: Vec::new() }
    }

    /// The least width of the box that leaves room for all.
    pub fn width(&self) -> f64 {
        let gaps = self.gaps();
        let room = |(left, legs): &(f64, Vec<usize>)| left + SPACING * (legs.len() + 1) as f64;
        gaps.last().filter(|(_, legs)| !legs.is_empty()).map_or(0.0, room)
    }

    /// Each wanted leg with its place, spread evenly between the places that are taken.
    pub fn places(&self, width: f64) -> Vec<(usize, f64)> {
        let mut places = Vec::new();
        for ((left, legs), right) in
            self.gaps().into_iter().zip(self.posts().into_iter().chain([width]))
        {
            let step = (right - left) / (legs.len() + 1) as f64;
            places.extend(
                legs.into_iter()
                    .zip(1..)
                    .map(|(leg, n)| (leg, (left + step * f64::from(n)).round())),
            );
        }
        places
    }

    fn posts(&self) -> Vec<f64> {
        let mut posts: Vec<_> = self.taken.iter().map(|&(place, _)| place).collect();
        posts.lean_sort_by(f64::total_cmp);
        posts
    }

    /// The left end of each stretch between taken places, and the legs that end in it. A leg goes
    /// where its rank puts it, or to the far right when there is no room.
    fn gaps(&self) -> Vec<(f64, Vec<usize>)> {
        let posts = self.posts();
        let lefts =
            std::iter::once(self.start).chain(posts.iter().map(|post| post.max(self.start)));
        let mut gaps: Vec<_> = lefts.map(|left| (left, Vec::new())).collect();
        let mut ranks: Vec<_> = self.taken.iter().map(|&(_, rank)| rank).collect();
        ranks.lean_sort_by(f64::total_cmp);
        let mut wanted = self.wanted.clone();
        wanted.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
        for (rank, leg) in wanted {
            let gap = ranks.partition_point(|&taken| taken < rank);
            let needs = gaps[gap].0 + SPACING * (gaps[gap].1.len() + 2) as f64;
            let is_full = posts.get(gap).is_some_and(|&right| needs > right);
            gaps[if is_full { posts.len() } else { gap }].1.push(leg);
        }
        gaps
    }
}
