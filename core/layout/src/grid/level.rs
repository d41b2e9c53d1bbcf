//! Sets the boxes of one level in rows and columns, and finds the way between them.

use toscope_base::sort::LeanSort;

use crate::geometry::{Point, Rect, Size};

/// How many widths of column are tried.
const TRIALS: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub size: Size,
    pub is_cluster: bool,
}

/// Coordinates are from its top left corner.
#[derive(Clone, Default)]
pub(super) struct Level {
    pub size: Size,
    /// The middle of the channel above each row, and of that below the last.
    channels: Vec<f64>,
    /// For each row, the middles of the gaps by which it can be passed, from left to right.
    gaps: Vec<Vec<f64>>,
}

impl Level {
    /// With the row and the frame of each cell. A cell is stretched over whole columns, so that
    /// the gaps of one row lie under those of the next.
    pub fn pack(
        cells: &[Cell],
        header: Size,
        channel: f64,
        aspect: f64,
    ) -> (Self, Vec<(usize, Rect)>) {
        let pitch = pitch(cells, channel);
        let spans: Vec<_> = cells.iter().map(|it| span(it, channel, pitch)).collect();
        let mut order: Vec<_> = (0..cells.len()).collect();
        order.lean_sort_by_key(|&at| !cells[at].is_cluster);
        let height =
            |row: &[usize]| row.iter().map(|&at| cells[at].size.height).fold(0.0, f64::max);
        let area: f64 = (cells.iter().zip(&spans))
            .map(|(cell, &span)| span as f64 * pitch * (cell.size.height + channel))
            .sum();
        let ideal = ((area * aspect).sqrt() / pitch) as usize;
        let least = spans.iter().copied().max().unwrap_or(1);
        let extent = |&columns: &usize| {
            let rows = rows(&order, &spans, columns);
            let tall = header.height + rows.iter().map(|row| height(row) + channel).sum::<f64>();
            (columns as f64 * pitch / aspect).max(tall) as u64
        };
        let trials = (ideal.saturating_sub(1)..=ideal + 2).map(|it| it.max(least));
        let columns = trials.min_by_key(extent).unwrap_or(least);

        // The header ends before the last gap, through which edges come in.
        let pitch = pitch.max((header.width / columns as f64 / 2.0).ceil() * 2.0);
        let gap = |column: usize| channel / 2.0 + column as f64 * pitch;
        let (mut level, mut places) = (Self::default(), vec![(0, Rect::default()); cells.len()]);
        let mut y = (header.height - channel / 3.0).max(0.0).round() + channel;
        for (number, row) in rows(&order, &spans, columns).into_iter().enumerate() {
            let (mut column, mut gaps, tallest) = (0, Vec::new(), height(row));
            for &at in row {
                let Cell { size, is_cluster } = cells[at];
                let is_stretched = is_cluster || tallest < 1.5 * size.height;
                let frame = Rect {
                    x: gap(column) + channel / 2.0,
                    y,
                    width: spans[at] as f64 * pitch - channel,
                    height: if is_stretched { tallest } else { size.height },
                };
                places[at] = (number, frame);
                gaps.push(gap(column));
                column += spans[at];
            }
            gaps.extend((column..=columns).map(gap));
            level.gaps.push(gaps);
            level.channels.push(y - channel / 2.0);
            y += tallest + channel;
        }
        level.channels.push(y - channel / 2.0);
        level.size = Size { width: gap(columns) + channel / 2.0, height: y };
        (level, places)
    }

    pub fn row_count(&self) -> usize {
        self.gaps.len()
    }

    /// The gap by which edges come in at the top. `None` if it has no rows.
    pub fn entrance(&self) -> Option<f64> {
        self.gaps.first()?.last().copied()
    }

    /// That by which they leave at the bottom.
    pub fn exit(&self) -> Option<f64> {
        self.gaps.last().map(|gaps| gaps[gaps.len() / 2])
    }

    /// The way between two points, each given by the number of its channel and its x.
    pub fn turns(&self, (from, start): (usize, f64), (to, end): (usize, f64)) -> Vec<Point> {
        let mut points = vec![Point::new(start, self.channels[from])];
        let (mut channel, mut x) = (from, start);
        while channel != to {
            let next = if to > channel { channel + 1 } else { channel - 1 };
            let gap = gap_toward(&self.gaps[channel.min(next)], x, end);
            if gap != x {
                points.extend([x, gap].map(|x| Point::new(x, self.channels[channel])));
            }
            (channel, x) = (next, gap);
        }
        points.extend([x, end].map(|x| Point::new(x, self.channels[to])));
        points
    }
}

/// The gap at `x`, or else the one beside it that is the lesser detour on the way to `end`.
fn gap_toward(gaps: &[f64], x: f64, end: f64) -> f64 {
    let after = gaps.partition_point(|&it| it < x);
    let beside = gaps[after.saturating_sub(1)..gaps.len().min(after + 1)].iter().copied();
    let cost = |gap: f64| (gap != x, ((gap - x).abs() + (gap - end).abs()) as u64);
    beside.min_by_key(|&gap| cost(gap)).unwrap_or(x)
}

/// From one column to the next: that of some cell, and the one that wastes least.
fn pitch(cells: &[Cell], channel: f64) -> f64 {
    let mut widths: Vec<_> =
        cells.iter().map(|it| ((it.size.width + channel) / 2.0).ceil() * 2.0).collect();
    widths.lean_sort_by(|a, b| b.total_cmp(a));
    let area = |&pitch: &f64| {
        let areas = cells.iter().map(|it| span(it, channel, pitch) as f64 * it.size.height);
        (pitch * areas.sum::<f64>()) as u64
    };
    let trials = widths.into_iter().step_by(cells.len().div_ceil(TRIALS).max(1));
    trials.min_by_key(area).unwrap_or(channel)
}

fn span(cell: &Cell, channel: f64, pitch: f64) -> usize {
    ((cell.size.width + channel) / pitch).ceil() as usize
}

fn rows<'a>(order: &'a [usize], spans: &[usize], columns: usize) -> Vec<&'a [usize]> {
    let (mut rows, mut first, mut taken) = (Vec::new(), 0, 0);
    for (place, &at) in order.iter().enumerate() {
        if taken + spans[at] > columns {
            rows.push(&order[first..place]);
            (first, taken) = (place, 0);
        }
        taken += spans[at];
    }
    rows.extend(Some(&order[first..]).filter(|it| !it.is_empty()));
    rows
}
