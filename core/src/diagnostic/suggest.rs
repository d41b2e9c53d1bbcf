//! "Did you mean": finds the name that a misspelt one was meant to be.

/// The candidate nearest to `name`, if any is near enough to be what was meant.
pub(crate) fn closest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let length = name.chars().count();
    if length == 0 || length > LONGEST_NAME {
        return None;
    }
    let folded = fold(name);
    // A long dotted prefix that all candidates share must not make them all look near.
    let last_part = name.rsplit(['.', ':']).next().unwrap_or(name).chars().count();
    let allowed = (last_part.max(length / 3) / 3).clamp(1, 4);
    let mut best: Option<((usize, usize), &str)> = None;
    for candidate in candidates {
        if candidate == name || candidate.len().abs_diff(name.len()) > 2 * allowed + 2 {
            continue;
        }
        let distance = strsim::osa_distance(&folded, &fold(candidate));
        if distance > allowed || distance >= length.max(candidate.chars().count()) {
            continue;
        }
        let score = (distance, strsim::osa_distance(name, candidate));
        if best.is_none_or(|best| (score, candidate) < best) {
            best = Some((score, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// Comparing is quadratic in the length, and nobody types a longer name.
const LONGEST_NAME: usize = 200;

/// Case and the choice of word separator are the slips that say least about the intent.
fn fold(name: &str) -> String {
    name.to_lowercase().replace(['-', ' '], "_")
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
    }
}
