//! Chooses the family of a relationship, by the names of its type and its ancestors.

use toscope_model::family::names;
use toscope_model::types::{TypeId, Types, short_name};

use crate::edge_family::EdgeFamily;

/// Parts of the names of relationship types, in lower case.
const BY_VERB: [(EdgeFamily, &[&str]); 4] = [
    (EdgeFamily::Link, &["link"]),
    (EdgeFamily::Attachment, &["attach", "bind", "bound", "mount"]),
    (EdgeFamily::Connection, &["connect", "route", "forward", "trigger", "call", "communicat"]),
    (EdgeFamily::Dependency, &["depend"]),
];

/// That of a relationship that does not host. The nearest ancestor whose name tells decides.
pub(super) fn edge_family(types: &Types, ty: TypeId, written: &str) -> EdgeFamily {
    let by_verb = |name: &str| {
        let name = short_name(name).to_ascii_lowercase();
        BY_VERB.iter().find(|(_, verbs)| verbs.iter().any(|verb| name.contains(verb)))
    };
    names(types, ty, written).find_map(by_verb).map_or(EdgeFamily::Other, |(family, _)| *family)
}
