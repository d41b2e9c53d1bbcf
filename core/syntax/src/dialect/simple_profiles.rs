//! The standard's own types: the Simple Profile of each version, and the names that import it.

use toscope_base::TypeKind;

use super::profile::{ProfileFile, profile};

pub(super) const SIMPLE_1_0: &[ProfileFile] = profile![on 1.0:];

pub(super) const SIMPLE_1_1: &[ProfileFile] = profile![on 1.x:
    "simple/until-1.2.yaml",
    "simple/until-1.1.yaml",
    "simple/since-1.1.yaml",
    "simple/only-1.1.yaml"
];

pub(super) const SIMPLE_1_2: &[ProfileFile] = profile![on 1.x:
    "simple/until-1.2.yaml",
    "simple/since-1.1.yaml",
    "simple/since-1.2.yaml",
    "simple/only-1.2.yaml"
];

pub(super) const SIMPLE_1_3: &[ProfileFile] = profile![on 1.x:
    "simple/since-1.1.yaml",
    "simple/since-1.2.yaml",
    "simple/since-1.3.yaml"
];

/// The Simple Profile for TOSCA 2.0, which a file has to import. It is one file, in the grammar of
/// 2.0.
pub const SIMPLE_2_0: &[ProfileFile] = profile!["simple-2.0.yaml"];

/// What section 9 of 1.3 adds to any version of the Simple Profile.
pub const NON_NORMATIVE: &[ProfileFile] = profile!["non-normative.yaml"];

/// The names under which files import the Simple Profile for 2.0, the standard's own first.
pub const SIMPLE_2_0_NAMES: [&str; 3] = [
    "org.oasis-open.tosca.simple:2.0",
    "org.oasis-open.simple:2.0",
    "org.oasis-open.simple-tosca:2.0",
];

/// The built-in file, in the grammar of 2.0, that a profile's name or its address stands for.
pub fn importable_profile(import: &str) -> Option<&'static ProfileFile> {
    let is_address =
        import.contains("://") && import.ends_with("/oasis-open/simple/2.0/profile.yaml");
    (is_address || SIMPLE_2_0_NAMES.contains(&import)).then_some(&SIMPLE_2_0[0])
}

/// What the Simple Profile for 2.0 calls the type that 1.x or a file without the import calls
/// `name`.
pub fn name_in_simple_2_0(name: &str) -> Option<&str> {
    let defines = |name: &&str| SIMPLE_2_0[0].text.contains(&format!("\n  {name}:\n"));
    let ends = name.match_indices(['.', ':']).map(|(at, _)| &name[at + 1..]).take(4);
    let quantities = ["Size", "Time", "Frequency", "Bitrate"].into_iter();
    match name.strip_prefix("scalar-unit.") {
        Some(quantity) => quantities.into_iter().find(|it| it.eq_ignore_ascii_case(quantity)),
        None if name.starts_with("tosca") => ends.into_iter().find(defines),
        None => Some(name).filter(defines),
    }
}

/// The type of the Simple Profile for 2.0 that takes the place of the normative type of 1.x with this
/// full name. Unlike [`name_in_simple_2_0`], it never guesses.
pub fn successor_in_simple_2_0(kind: TypeKind, name: &str) -> Option<&str> {
    let successor = match name.strip_prefix("tosca.")?.split_once('.')?.1 {
        "node.lifecycle.Standard" => "Lifecycle.Standard",
        "relationship.Configure" => "Relationship.Configure",
        "DatabaseEndpoint" => "Endpoint.Database",
        "Feature" => "Node",
        "BlockStorage" => "Storage.BlockStorage",
        "ObjectStorage" => "Storage.ObjectStorage",
        // Alien4Cloud's has other capabilities than `network.Network`.
        "Network" if kind == TypeKind::Node => return None,
        rest => rest.strip_prefix("network.").unwrap_or(rest),
    };
    types_of_simple_2_0().any(|it| it == (kind.section(), successor)).then_some(successor)
}

/// The section and the name of each type of the Simple Profile for 2.0, without parsing it.
pub fn types_of_simple_2_0() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut section = "";
    SIMPLE_2_0[0].text.lines().filter_map(|line| line.strip_suffix(':')).filter_map(move |key| {
        let name = key.strip_prefix("  ");
        section = if name.is_some() { section } else { key };
        Some((section, name.filter(|it| !it.starts_with(' '))?))
    })
}
