//! The files that built-in profiles are made of.

/// One file of a built-in profile. A profile is a list of them, in which a type replaces the type
/// of the same full name in an earlier file.
#[derive(Debug)]
pub struct ProfileFile {
    pub path: &'static str,
    pub text: &'static str,
}

/// The profile made of these files of `profiles/`. With `on 1.x:` they come after the files that
/// every Simple Profile 1.x has, and with `on 1.0:` after the whole of that one.
macro_rules! profile {
    (on 1.0: $($path:literal),*) => {
        profile![on 1.x:
            "simple/until-1.2.yaml", "simple/until-1.1.yaml", "simple/only-1.0.yaml" $(, $path)*
        ]
    };
    (on 1.x: $($path:literal),*) => {
        profile![
            "simple/data.yaml",
            "simple/artifacts.yaml",
            "simple/capabilities.yaml",
            "simple/interfaces.yaml",
            "simple/relationships.yaml",
            "simple/nodes.yaml",
            "simple/policies.yaml",
            "docker.yaml",
            $($path,)*
        ]
    };
    ($($path:literal),* $(,)?) => {
        &[$($crate::dialect::ProfileFile {
            path: $path,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/profiles/", $path)),
        }),*]
    };
}

pub(crate) use profile;
