//! The kinds of problem that toscope reports.

use serde::{Deserialize, Serialize};

macro_rules! rules {
    ($($name:ident = $code:literal,)*) => {
        /// A kind of problem.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[serde(rename = $code)] $name,)*
        }

        impl Rule {
            /// The stable name that users see, such as `unknown-property`.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                }
            }
        }
    };
}

rules! {
    YamlSyntax = "yaml-syntax",
    DuplicateKey = "duplicate-key",
    UnknownAnchor = "unknown-anchor",
    ExtraDocument = "extra-document",
    LimitExceeded = "limit-exceeded",
    PasteDamage = "paste-damage",
    MergeConflict = "merge-conflict",
    NotYaml = "not-yaml",
    InvalidArchive = "invalid-archive",
    InvalidToscaMeta = "invalid-tosca-meta",
}
