//! Writes a number of bytes as people would.

const UNITS: [(&str, u64); 8] = [
    ("TiB", 1 << 40),
    ("TB", 1_000_000_000_000),
    ("GiB", 1 << 30),
    ("GB", 1_000_000_000),
    ("MiB", 1 << 20),
    ("MB", 1_000_000),
    ("KiB", 1 << 10),
    ("kB", 1_000),
];

/// Exact in the largest unit that takes at most four digits for it, and else rounded and marked
/// as that.
pub fn size_text(bytes: u64) -> String {
    let mut units = UNITS.iter().filter(|(_, size)| bytes >= *size);
    let is_short = |size: u64| bytes.is_multiple_of(size) && bytes / size < 10_000;
    if let Some((unit, size)) = units.clone().find(|it| is_short(it.1)) {
        return format!("{} {unit}", bytes / size);
    }
    let Some((unit, size)) = units.find(|it| it.1.is_multiple_of(1_000)) else {
        return format!("{bytes} B");
    };
    let tenths = (bytes / (size / 20)).div_ceil(2);
    let mark = if bytes.is_multiple_of(size / 10) { "" } else { "≈ " };
    format!("{mark}{}.{} {unit}", tenths / 10, tenths % 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_exact_or_say_that_they_are_not() {
        let sizes = [0, 4_000_000_000, 1536 << 20, 12_500_000_000, (10 << 30) + 512_000_000];
        assert_eq!(sizes.map(size_text), ["0 B", "4 GB", "1536 MiB", "12.5 GB", "≈ 11.2 GB"]);
    }
}
