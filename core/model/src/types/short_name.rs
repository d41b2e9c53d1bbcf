//! Shortens a type's name for labels and messages.

/// The distinctive end of a type's name: `Compute` for `tosca.nodes.Compute`.
pub fn short_name(name: &str) -> &str {
    let normative = name.strip_prefix("tosca.").and_then(|rest| rest.split_once('.'));
    let last = name.rsplit(['.', ':']).find(|part| !part.is_empty()).unwrap_or(name);
    match normative {
        // `Runtime` and `Database` would not say enough for `Container.Runtime` and `Endpoint.Database`.
        Some((_, rest)) if rest.starts_with("Container.") || rest.starts_with("Endpoint.") => rest,
        // A name may end in a version, as in `acme.Router.1.0`.
        _ if !last.contains(char::is_alphabetic) => name,
        _ => last,
    }
}
