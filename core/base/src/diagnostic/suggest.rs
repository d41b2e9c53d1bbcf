//! "Did you mean": finds the name that a misspelt one was meant to be.

/// The candidate nearest to `name`, if any is near enough to be what was meant.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    search(name, &mut candidates.into_iter(), &mut 0)
}

/// Adds to `work` about one for each candidate, and more for those that take a close look.
pub(super) fn search<'a>(
    name: &str,
    candidates: &mut dyn Iterator<Item = &'a str>,
    work: &mut usize,
) -> Option<&'a str> {
    let length = name.chars().count();
    if length == 0 || length > LONGEST_NAME {
        return None;
    }
    // A long dotted prefix that all candidates share must not make them all look near.
    let last_part = name.rsplit(['.', ':']).next().unwrap_or(name).chars().count();
    let mut allowed = (last_part.max(length / 3) / 3).clamp(1, 4);
    let (mut folded, letters) = (None, Letters::of(name));
    let mut best = None;
    for candidate in candidates {
        *work += 1;
        if candidate == name || candidate.len().abs_diff(name.len()) > 2 * allowed + 2 {
            continue;
        }
        // Cheap, and it rules out nearly all: one edit changes at most two counts.
        let unlike = letters.difference(&Letters::of(candidate));
        if unlike > 2 * allowed {
            continue;
        }
        *work += length;
        let distance =
            strsim::osa_distance(folded.get_or_insert_with(|| fold(name)), &fold(candidate));
        if distance > allowed || distance >= length.max(candidate.chars().count()) {
            continue;
        }
        // Swapping or dropping a letter is likelier than hitting another.
        let score = (distance, strsim::osa_distance(name, candidate), unlike, candidate);
        if best.is_none_or(|best| score < best) {
            (best, allowed) = (Some(score), distance);
        }
    }
    best.map(|(.., candidate)| candidate)
}

/// Comparing is quadratic in the length, and nobody types a longer name.
const LONGEST_NAME: usize = 200;

/// Case and the choice of word separator are the typos that say least about the intent.
fn fold(name: &str) -> String {
    name.to_ascii_lowercase().replace(['-', ' '], "_")
}

/// How often each letter and digit of ASCII is in a name.
struct Letters([u8; 36]);

impl Letters {
    fn of(name: &str) -> Self {
        let mut counts = [0u8; 36];
        for index in name.bytes().filter_map(|byte| char::from(byte).to_digit(36)) {
            counts[index as usize] = counts[index as usize].saturating_add(1);
        }
        Self(counts)
    }

    fn difference(&self, other: &Self) -> usize {
        self.0.iter().zip(other.0).map(|(own, other)| usize::from(own.abs_diff(other))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_near() {
        let names = ["port", "root_password", "tosca.nodes.Compute", "tosca.nodes.DBMS", "a"];
        assert_eq!(closest("prot", names), Some("port"));
        assert_eq!(closest("Root-Password", names), Some("root_password"));
        assert_eq!(closest("tosca.node.Compute", names), Some("tosca.nodes.Compute"));
        assert_eq!(closest("tosca.nodes.Queue", names), None);
        assert_eq!(closest("b", names), None);
        assert_eq!(closest("serve2", ["server", "server2"]), Some("server2"));
    }
}
