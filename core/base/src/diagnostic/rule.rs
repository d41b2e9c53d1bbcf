//! The kinds of problem that toscope reports.
//!
//! To add one, list it below and write its page, `core/base/rules/CODE.md`. `core/tests/it/rules/` says how.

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
            /// Every rule, in the order of the manual.
            pub const ALL: &[Rule] = &[$(Self::$name,)*];

            /// The stable name that users see, such as `unknown-property`.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                }
            }
        }
    };
}

impl Rule {
    /// The rule that has this [`code`](Self::code).
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.code() == code)
    }

    /// Its name for people, such as "Unknown property".
    pub fn title(self) -> &'static str {
        self.prose().map_or(self.code(), |prose| prose.title)
    }

    /// One paragraph on what it finds, why that matters and what to do. Names stand in backticks.
    pub fn explanation(self) -> &'static str {
        self.prose().map_or("", |prose| prose.explanation)
    }

    /// Where it comes from, such as "TOSCA 1.3, section 3.6.8" or "toscope's limits".
    pub fn section(self) -> &'static str {
        self.prose().map_or("", |prose| prose.section)
    }

    /// `None` only for a rule whose page is still to be written, which the tests refuse.
    fn prose(self) -> Option<&'static Prose> {
        static PAGES: &[Prose] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));
        PAGES.iter().find(|prose| prose.code == self.code())
    }
}

/// What the build script takes from a rule's page.
struct Prose {
    code: &'static str,
    title: &'static str,
    section: &'static str,
    explanation: &'static str,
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
    DigestMismatch = "digest-mismatch",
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
    OutdatedForm = "outdated-form",
    ReservedName = "reserved-name",
    MissingImport = "missing-import",
    ImportNotLoaded = "import-not-loaded",
    BuiltInImport = "built-in-import",
    ImportConflict = "import-conflict",
    LibraryProblems = "library-problems",
    InvalidParent = "invalid-parent",
    UnknownRepository = "unknown-repository",
    UnknownType = "unknown-type",
    RedefinedType = "redefined-type",
    DerivationCycle = "derivation-cycle",
    InvalidRefinement = "invalid-refinement",
    InvalidConstraint = "invalid-constraint",
    InvalidScalarType = "invalid-scalar-type",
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
    TooFewRelationships = "too-few-relationships",
    UnmetFilter = "unmet-filter",
    InvalidAllocation = "invalid-allocation",
    OpenRequirement = "open-requirement",
    NoSubstitute = "no-substitute",
    HostingCycle = "hosting-cycle",
    DependencyCycle = "dependency-cycle",
    ValueCycle = "value-cycle",
    UnknownTemplate = "unknown-template",
    InvalidCopy = "invalid-copy",
    UnknownInterface = "unknown-interface",
    UnknownOperation = "unknown-operation",
    UnknownArtifact = "unknown-artifact",
    MissingArtifact = "missing-artifact",
    UnknownFunction = "unknown-function",
    MalformedFunction = "malformed-function",
    InvalidArguments = "invalid-arguments",
    UnknownInput = "unknown-input",
    MissingInput = "missing-input",
    UnknownOutput = "unknown-output",
    UnknownStep = "unknown-step",
    UnknownWorkflow = "unknown-workflow",
    InvalidSubstitution = "invalid-substitution",
    UnknownAspect = "unknown-aspect",
    UnknownLevel = "unknown-level",
    UnknownDelta = "unknown-delta",
    InvalidScaling = "invalid-scaling",
    OutsideProfile = "outside-profile",
    UnboundConnectionPoint = "unbound-connection-point",
    ProtocolMismatch = "protocol-mismatch",
    DuplicateFlavour = "duplicate-flavour",
    UnknownPlugin = "unknown-plugin",
    MissingAgent = "missing-agent",
    InvalidScalingGroup = "invalid-scaling-group",
    InvalidConfig = "invalid-config",
    InvalidIgnore = "invalid-ignore",
    UnusedIgnore = "unused-ignore",
}
