//! Versions (1.3, section 3.3.2).

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug)]
pub struct Version<'a> {
    numbers: [u64; 3],
    qualifier: Option<&'a str>,
    build: u64,
    /// False for `8`, `1.0-SNAPSHOT` and the like, which the grammar lacks and tools accept.
    pub standard: bool,
}

impl<'a> Version<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut version = Version { numbers: [0; 3], qualifier: None, build: 0, standard: true };
        let (mut rest, mut count) = (text, 0);
        loop {
            let (digits, after) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
            version.numbers[count] = digits.parse().ok()?;
            (rest, count) = (after, count + 1);
            match rest.strip_prefix('.') {
                Some(next) if count < 3 && next.starts_with(|c: char| c.is_ascii_digit()) => {
                    rest = next
                }
                _ => break,
            }
        }
        if rest.is_empty() {
            // 3.3.2.5 gives `0` a meaning.
            version.standard = count > 1 || text == "0";
            return Some(version);
        }
        let qualifier = rest.strip_prefix(['.', '-', '_', '+']).filter(|it| !it.is_empty())?;
        if !qualifier.chars().all(|c| c.is_ascii_alphanumeric() || "._-+".contains(c)) {
            return None;
        }
        let build =
            qualifier.rsplit_once('-').and_then(|(name, build)| Some((name, build.parse().ok()?)));
        let (qualifier, build) = build.unwrap_or((qualifier, 0));
        version.standard = count == 3 && rest.starts_with('.') && version.numbers != [0; 3];
        Some(Version { qualifier: Some(qualifier), build, ..version })
    }

    /// All that tells it from another: its numbers, and its qualifier with the build.
    pub(crate) fn parts(&self) -> ([u64; 3], Option<(&'a str, u64)>) {
        (self.numbers, self.qualifier.map(|name| (name, self.build)))
    }

    /// `None` for different qualifiers of the same numbers, which are branches without an order.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self.numbers.cmp(&other.numbers), self.qualifier, other.qualifier) {
            (Ordering::Equal, Some(own), Some(theirs)) => {
                (own == theirs).then(|| self.build.cmp(&other.build))
            }
            (Ordering::Equal, own, theirs) => Some(own.is_none().cmp(&theirs.is_none())),
            (order, ..) => Some(order),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_ordered_by_their_parts() {
        let rising = ["1.2", "1.9.3", "1.10.0.rc-2", "1.10.0.rc-11", "1.10", "2.0.1"]
            .map(|it| Version::parse(it).unwrap());
        assert!(rising.windows(2).all(|pair| pair[0].compare(&pair[1]) == Some(Ordering::Less)));
        assert!(rising.iter().all(|version| version.standard));
        assert_eq!(
            Version::parse("1.0.0.a").unwrap().compare(&Version::parse("1.0.0.b").unwrap()),
            None
        );
    }

    #[test]
    fn nonstandard_forms_are_told_from_non_versions() {
        assert!(
            ["8", "1.0.0-SNAPSHOT", "0.0.0.x"]
                .iter()
                .all(|it| !Version::parse(it).unwrap().standard)
        );
        assert!(
            ["", "v1.0", "1.", "1.0 beta", "latest"].iter().all(|it| Version::parse(it).is_none())
        );
    }
}
