//! The substitution mappings of a topology, in one form for all dialects.

use toscope_model::types::Types;
use toscope_model::value::is_secret;
use toscope_syntax::grammar::SubstitutionMappings;
use toscope_yaml::Name;

use super::parts::{Part, parts};

/// Ties one member of the substituted type to the topology.
pub(crate) struct Mapping<'a> {
    /// Such as "requirement".
    pub kind: &'static str,
    pub name: &'a str,
    /// The names that lead to what it is mapped to.
    pub target: Vec<&'a str>,
    /// The constant that it is given instead.
    pub value: Vec<Part>,
}

pub(super) fn mappings<'a>(types: &Types, written: &'a SubstitutionMappings) -> Vec<Mapping<'a>> {
    let mut all = Vec::new();
    let mut add = |kind, name: &'a Name, target: Vec<&'a Name>, value| {
        all.push(Mapping {
            kind,
            name,
            target: target.into_iter().map(Name::as_str).collect(),
            value,
        });
    };
    let of_1_x = [
        ("property", &written.properties),
        ("attribute", &written.attributes),
        ("capability", &written.capabilities),
        ("requirement", &written.requirements),
    ];
    for (kind, mappings) in of_1_x {
        for it in mappings {
            let split = |value| parts(types, value, is_secret(&it.name), &mut |_| None);
            add(
                kind,
                &it.name,
                it.path.iter().collect(),
                it.value.as_ref().map(split).unwrap_or_default(),
            );
        }
    }
    for (kind, mappings) in [("property", &written.inputs), ("attribute", &written.outputs)] {
        mappings.iter().for_each(|it| add(kind, &it.name, vec![&it.parameter], Vec::new()));
    }
    for it in &written.targets {
        for (node, requirement) in &it.targets {
            add(
                "requirement",
                &it.name,
                [node].into_iter().chain(requirement).collect(),
                Vec::new(),
            );
        }
    }
    for it in written.interfaces.iter().flat_map(|(_, operations)| operations) {
        add("operation", &it.name, Vec::new(), parts(types, &it.value, false, &mut |_| None));
    }
    all
}
