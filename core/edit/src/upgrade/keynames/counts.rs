//! `occurrences` outside a requirement definition, where 2.0 can say the same.

use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::pass::{Pass, key_of, written_entries};
use crate::upgrade::sites::Site;

pub(super) fn run(pass: &Pass) {
    for site in &pass.sites {
        match counterpart(site) {
            Some(pairs) if pairs.is_empty() => pass.remove_key(site.node, "occurrences"),
            Some(pairs) => {
                let others =
                    written_entries(site.node).iter().filter(|it| key_of(it) != "occurrences");
                if site.node.get("count").or(site.node.get("optional")).is_none() {
                    pass.replace(site.node, Form::Map([Pair::kept(others), pairs].concat()));
                }
            }
            None => {}
        }
    }
}

/// What takes the place of the `occurrences` at `site`.
pub(super) fn counterpart(site: &Site) -> Option<Vec<Pair>> {
    let [min, max] = site.node.get("occurrences")?.items()? else { return None };
    let count = |text: &str| Pair::new("count", Form::Plain(text.into()));
    let has_count = site.node.get("instance_count").or(site.node.get("count")).is_some();
    Some(match (site.kind, min.text()?, max.text()?) {
        // A capability of 2.0 takes any number of relationships, and needs none.
        (Kind::CapabilityDefinition | Kind::CapabilityAssignment, "0" | "1", "UNBOUNDED") => {
            Vec::new()
        }
        (Kind::Node, "0" | "1", "UNBOUNDED") if has_count => Vec::new(),
        (Kind::Node, ..) if has_count => return None,
        (Kind::Node | Kind::RequirementAssignment, "1", "1") => Vec::new(),
        (Kind::Node | Kind::RequirementAssignment, min, max) if min == max => vec![count(min)],
        (Kind::RequirementAssignment, "0", "1") => {
            vec![Pair::new("optional", Form::Plain("true".into()))]
        }
        _ => return None,
    })
}
