//! Writes the sizes of one column in one unit.

const MEGABYTE: u64 = 1_000_000;
const MEBIBYTE: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct SizeUnit {
    name: &'static str,
    bytes: u64,
}

impl SizeUnit {
    /// One for all of `sizes`, so that they can be compared. It is binary if they were written so.
    pub fn common(sizes: impl Iterator<Item = u64> + Clone) -> Self {
        let all_are_whole = |unit: u64| sizes.clone().all(|size| size % unit == 0);
        let is_binary = all_are_whole(MEBIBYTE) && !all_are_whole(MEGABYTE);
        let is_small = sizes.max().is_some_and(|most| (1..1000 * MEGABYTE).contains(&most));
        let (name, bytes) = match (is_binary, is_small) {
            (true, true) => ("MiB", MEBIBYTE),
            (true, false) => ("GiB", 1024 * MEBIBYTE),
            (false, true) => ("MB", MEGABYTE),
            (false, false) => ("GB", 1000 * MEGABYTE),
        };
        Self { name, bytes }
    }

    /// Cut after three decimals.
    pub fn at_most(self, size: u64) -> String {
        let number = thousandths(u128::from(size) * 1000 / u128::from(self.bytes));
        format!("{number} {}", self.name)
    }

    /// Marked, if three decimals do not say it exactly.
    pub fn text(self, size: u64) -> String {
        let is_exact = (u128::from(size) * 1000).is_multiple_of(u128::from(self.bytes));
        match is_exact {
            true => self.at_most(size),
            false => format!("≈ {}", self.at_most(size.saturating_add(self.bytes / 2000))),
        }
    }
}

/// Such as `1.5` for 1500.
pub(super) fn thousandths(count: u128) -> String {
    let text = format!("{}.{:03}", count / 1000, count % 1000);
    text.trim_end_matches('0').trim_end_matches('.').into()
}
