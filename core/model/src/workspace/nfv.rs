//! What the search for substitutes must know of ETSI SOL001, before any type is derived.

/// Whether it is a type that all descriptors share, so that only an id tells which one a node means.
pub(crate) fn is_generic_type(name: &str) -> bool {
    matches!(name.strip_prefix("tosca.nodes.nfv."), Some("VNF" | "PNF" | "NS"))
}
