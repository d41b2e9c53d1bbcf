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
    NotTosca = "not-tosca",
    MissingVersion = "missing-version",
    UnknownVersion = "unknown-version",
    LateVersion = "late-version",
    UnknownKeyname = "unknown-keyname",
    LaterKeyname = "later-keyname",
    MisplacedKeyname = "misplaced-keyname",
    MissingKeyname = "missing-keyname",
    WrongShape = "wrong-shape",
    NonstandardForm = "nonstandard-form",
    DeprecatedForm = "deprecated-form",
    ReservedName = "reserved-name",
    MissingImport = "missing-import",
    ImportNotLoaded = "import-not-loaded",
    UnknownRepository = "unknown-repository",
    UnknownType = "unknown-type",
    RedefinedType = "redefined-type",
    DerivationCycle = "derivation-cycle",
    InvalidRefinement = "invalid-refinement",
    InvalidConstraint = "invalid-constraint",
    InvalidOccurrences = "invalid-occurrences",
    UnknownProperty = "unknown-property",
    UnknownAttribute = "unknown-attribute",
    MissingProperty = "missing-property",
    WrongValueType = "wrong-value-type",
    UnquotedString = "unquoted-string",
    ConstraintViolated = "constraint-violated",
    FixedValue = "fixed-value",
    NotChecked = "not-checked",
    UnknownCapability = "unknown-capability",
    UnknownRequirement = "unknown-requirement",
    UnknownTarget = "unknown-target",
    WrongTargetType = "wrong-target-type",
    WrongSourceType = "wrong-source-type",
    WrongRelationshipType = "wrong-relationship-type",
    MissingCapability = "missing-capability",
    TooManyRelationships = "too-many-relationships",
    OpenRequirement = "open-requirement",
    HostingCycle = "hosting-cycle",
    UnknownTemplate = "unknown-template",
    InvalidCopy = "invalid-copy",
    UnknownInterface = "unknown-interface",
    UnknownOperation = "unknown-operation",
    UnknownArtifact = "unknown-artifact",
    MissingArtifact = "missing-artifact",
    UnknownFunction = "unknown-function",
    InvalidArguments = "invalid-arguments",
    UnknownInput = "unknown-input",
    UnknownOutput = "unknown-output",
    UnknownStep = "unknown-step",
    UnknownWorkflow = "unknown-workflow",
    InvalidSubstitution = "invalid-substitution",
}
