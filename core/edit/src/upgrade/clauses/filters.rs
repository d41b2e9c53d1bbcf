//! A node filter becomes one condition on the node that it is about.

use toscope_syntax::grammar::{clause, filter_of_1_3};
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::Entry;

use crate::upgrade::pass::Pass;

pub(super) fn run(pass: &Pass) {
    for site in pass.sites_of(Kind::NodeFilter) {
        let (Some(key), Some(owner)) = (site.key, pass.parent(site)) else { continue };
        let of_requirement =
            matches!(owner.kind, Kind::RequirementDefinition | Kind::RequirementAssignment);
        let filter =
            filter_of_1_3(pass.file, &Entry { key: key.clone(), value: site.node.clone() });
        // In the filter of a requirement, `SELF` is the relationship.
        let to_node = if of_requirement { "SELF, TARGET" } else { "SELF" };
        match filter.as_ref().and_then(|it| clause::of_filter(it, to_node)).map(|it| clause::joined("and", it)) {
            Some(Some(condition)) => pass.claim_change(site.node, pass.shape.replace(site.node, &condition)),
            Some(None) => pass.remove(owner.node, &|it| it.key.is_same(key)),
            None => pass.note(
                key.span(),
                "this filter asks for a type of capability, or for something else that no path can read",
                format!("write a condition such as `{{ $equal: [{{ $get_property: [{to_node}, CAPABILITY, os, type] }}, linux] }}`"),
            ),
        }
    }
}
