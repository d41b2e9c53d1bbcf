//! The dialect table: all that differs between the versions of TOSCA and their vendors' variants.

use toscope_base::diagnostic::Severity;

/// One row of the table. Other modules ask a row about a rule; none looks at a version string.
#[derive(Debug)]
pub struct Dialect {
    /// The values of `tosca_definitions_version` that name it, the usual one first.
    pub names: &'static [&'static str],
    /// A value that starts with this names it too.
    pub name_prefix: Option<&'static str>,
    pub title: &'static str,
    /// The version of the standard whose keynames it has.
    pub standard: StandardVersion,
    /// Its built-in types.
    pub profile: &'static [ProfileFile],
    /// Functions beyond those of its level. Their arguments are not checked.
    pub extra_functions: &'static [&'static str],
    /// Of a version line that is not the first key.
    pub late_version: Severity,
    /// Of a value of the wrong type.
    pub wrong_type: Severity,
    /// Of a required property that a template leaves out.
    pub missing_property: Severity,
    /// Of an input that is used and not declared.
    pub unknown_input: Severity,
    /// Of an implementation in an interface type. xOpera's templates have them, and it reads only 1.3.
    pub implemented_interface: Severity,
    /// A member defined again refines the inherited one by stated rules, rather than replacing it.
    pub refines: bool,
    /// `policies` may be a map, as in the examples of 1.0.
    pub policy_map: bool,
    /// It has the forms of the drafts before 1.0, which Alien4Cloud kept and added to.
    pub draft_forms: bool,
    /// `inputs`, `node_templates` and `outputs` stand at the top level.
    pub bare_topology: bool,
    /// Every scalar is text until its type converts it, so quotes make no difference.
    pub untyped_scalars: bool,
    /// A CSAR must have `TOSCA-Metadata/TOSCA.meta`.
    pub archive_needs_meta: bool,
    /// The lines that its `TOSCA.meta` starts with.
    pub archive_versions: &'static str,
    /// The directives of a node template.
    pub directives: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StandardVersion {
    V1_0,
    V1_1,
    V1_2,
    V1_3,
    V2_0,
}

impl StandardVersion {
    /// The standard dialect of this level.
    pub fn dialect(self) -> &'static Dialect {
        match self {
            Self::V1_0 => &V1_0,
            Self::V1_1 => &V1_1,
            Self::V1_2 => &V1_2,
            Self::V1_3 => &V1_3,
            Self::V2_0 => &V2_0,
        }
    }
}

impl Dialect {
    pub fn named(name: &str) -> Option<&'static Dialect> {
        ALL.into_iter().find(|dialect| {
            dialect.names.contains(&name.trim_end_matches('/'))
                || dialect.name_prefix.is_some_and(|prefix| name.starts_with(prefix))
        })
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }
}

/// What follows from the generation of the standard, 1.x or 2.0, and is no vendor's choice.
impl Dialect {
    /// For the grammar, which is written for both. Later stages ask one of the questions below.
    pub(crate) fn is_2_0(&self) -> bool {
        self.standard >= StandardVersion::V2_0
    }

    /// Calls start with `$`, conditions are calls too, and paths spell out each step.
    pub fn has_expressions(&self) -> bool {
        self.is_2_0()
    }

    /// A value is of the type that YAML gives it and of no other, and null is a value.
    pub fn has_exact_types(&self) -> bool {
        self.is_2_0()
    }

    /// A file sees only what it imports, and types of one name in two files are two types.
    pub fn has_namespaces(&self) -> bool {
        self.is_2_0()
    }

    /// All that a derived type says again must narrow what it inherits, by stated rules.
    pub fn must_narrow(&self) -> bool {
        self.is_2_0()
    }

    /// Inputs, outputs and what a substitution maps to them are held to their definitions.
    pub fn binds_parameters(&self) -> bool {
        self.is_2_0()
    }

    /// A requirement may be assigned any number of times unless its definition sets a range, and
    /// the assignments that there are must reach the lower bound.
    pub fn counts_relationships(&self) -> bool {
        self.is_2_0()
    }

    /// There is no normative `HostedOn`, so names tell which relationships host.
    pub fn hosts_by_name(&self) -> bool {
        self.is_2_0()
    }

    /// A tool may add directives of its own, and keys that start with `_` or `x-`.
    pub fn allows_tool_extensions(&self) -> bool {
        !self.is_2_0()
    }

    /// The severity of breaking a rule that the tools for 1.x do not enforce.
    pub fn unenforced_rule(&self) -> Severity {
        if self.is_2_0() { Severity::Error } else { Severity::Warning }
    }

    /// The keyname under which the templates stand.
    pub fn topology_keyname(&self) -> &'static str {
        if self.is_2_0() { "service_template" } else { "topology_template" }
    }
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// In the order in which a file without a version is tried: the standards from the newest. 2.0
/// has no normative types, and so is taken only for a file that fits it better.
pub static ALL: [&Dialect; 11] =
    [&V1_3, &V1_2, &V1_1, &V1_0, &V2_0, &NFV_ARIA, &NFV_OPENSTACK, &MEC, &ALIEN_DSL, &WD03, &DRAFT];

pub static V2_0: Dialect = Dialect {
    names: &["tosca_2_0"],
    title: "TOSCA 2.0",
    standard: StandardVersion::V2_0,
    profile: &[],
    late_version: Severity::Error,
    implemented_interface: Severity::Error,
    archive_versions: "CSAR-Version: 2.0",
    directives: &["create", "select", "substitute"],
    ..STANDARD
};

/// The profiles that need no import are written in this dialect.
pub static V1_3: Dialect = STANDARD;

const STANDARD: Dialect = Dialect {
    names: &["tosca_simple_yaml_1_3", "http://docs.oasis-open.org/tosca/ns/simple/yaml/1.3"],
    name_prefix: None,
    title: "TOSCA 1.3",
    standard: StandardVersion::V1_3,
    profile: SIMPLE_1_3,
    extra_functions: &[],
    late_version: Severity::Warning,
    wrong_type: Severity::Error,
    missing_property: Severity::Error,
    unknown_input: Severity::Error,
    implemented_interface: Severity::Warning,
    refines: true,
    policy_map: false,
    draft_forms: false,
    bare_topology: false,
    untyped_scalars: false,
    archive_needs_meta: false,
    archive_versions: "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1",
    directives: &["substitute", "select", "substitutable", "selectable"],
};

const BEFORE_1_3: Dialect = Dialect {
    implemented_interface: Severity::Error,
    refines: false,
    archive_versions: "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1",
    ..STANDARD
};

static V1_2: Dialect = Dialect {
    names: &["tosca_simple_yaml_1_2", "http://docs.oasis-open.org/tosca/ns/simple/yaml/1.2"],
    title: "TOSCA 1.2",
    standard: StandardVersion::V1_2,
    profile: SIMPLE_1_2,
    ..BEFORE_1_3
};

static V1_1: Dialect = Dialect {
    names: &["tosca_simple_yaml_1_1", "http://docs.oasis-open.org/tosca/ns/simple/yaml/1.1"],
    title: "TOSCA 1.1",
    standard: StandardVersion::V1_1,
    profile: SIMPLE_1_1,
    ..BEFORE_1_3
};

static V1_0: Dialect = FIRST_STANDARD;

const FIRST_STANDARD: Dialect = Dialect {
    names: &[
        "tosca_simple_yaml_1_0",
        "tosca_simple_yaml_1_0_0",
        "http://docs.oasis-open.org/tosca/ns/simple/yaml/1.0",
    ],
    title: "TOSCA 1.0",
    standard: StandardVersion::V1_0,
    profile: SIMPLE_1_0,
    late_version: Severity::Error,
    archive_needs_meta: true,
    policy_map: true,
    ..BEFORE_1_3
};

const VARIANT_OF_1_0: Dialect = Dialect { late_version: Severity::Warning, ..FIRST_STANDARD };

static NFV_ARIA: Dialect = Dialect {
    names: &["tosca_simple_profile_for_nfv_1_0"],
    title: "TOSCA for NFV 1.0",
    standard: StandardVersion::V1_1,
    profile: NFV_1_0,
    ..VARIANT_OF_1_0
};

static NFV_OPENSTACK: Dialect = Dialect {
    names: &["tosca_simple_profile_for_nfv_1_0_0"],
    title: "TOSCA for NFV 1.0.0",
    profile: NFV_1_0_0,
    ..VARIANT_OF_1_0
};

static MEC: Dialect = Dialect {
    names: &["tosca_simple_profile_for_mec_1_0_0"],
    title: "TOSCA for MEC 1.0.0",
    profile: MEC_1_0_0,
    ..VARIANT_OF_1_0
};

static ALIEN_DSL: Dialect = ALIEN4CLOUD;

const ALIEN4CLOUD: Dialect = Dialect {
    names: &["alien_dsl_2_0_0"],
    name_prefix: Some("alien_dsl_"),
    title: "Alien4Cloud DSL",
    standard: StandardVersion::V1_3,
    profile: ALIEN,
    extra_functions: &["get_secret", "get_input_artifact"],
    // Alien4Cloud asks for missing values when a topology is deployed.
    missing_property: Severity::Warning,
    draft_forms: true,
    untyped_scalars: true,
    refines: false,
    archive_versions: BEFORE_1_3.archive_versions,
    ..STANDARD
};

static WD03: Dialect = Dialect {
    names: &["tosca_simple_yaml_1_0_0_wd03"],
    name_prefix: Some("tosca_simple_yaml_1_0_0_wd"),
    title: "TOSCA 1.0 draft 3",
    bare_topology: true,
    ..ALIEN4CLOUD
};

static DRAFT: Dialect = Dialect {
    names: &["tosca_simple_1.0", "tosca_simple_1_0", "tosca_simple_1.0.0", "tosca_simple_1_0_0"],
    title: "TOSCA draft of 2014",
    profile: DRAFT_2014,
    extra_functions: &["get_ref_property"],
    wrong_type: Severity::Warning,
    unknown_input: Severity::Warning,
    missing_property: Severity::Warning,
    draft_forms: true,
    bare_topology: true,
    untyped_scalars: true,
    archive_needs_meta: false,
    ..VARIANT_OF_1_0
};

/// The built-in types that an import asks for by a well-known name, if it does.
pub fn named_profile(import: &str) -> Option<&'static [ProfileFile]> {
    match import {
        "aria-1.0" => Some(ARIA_1_0),
        _ if import.starts_with("tosca-normative-types") && import.contains(':') => Some(ALIEN),
        // OASIS keeps the normative types at several addresses, all with these folders.
        _ if import.contains("://")
            && import.contains("oasis-open")
            && import.contains("/simple/") =>
        {
            let mut standards = [
                StandardVersion::V1_3,
                StandardVersion::V1_2,
                StandardVersion::V1_1,
                StandardVersion::V1_0,
            ]
            .into_iter()
            .map(StandardVersion::dialect);
            let in_address = |it: &&Dialect| {
                import.split('/').any(|part| it.title.strip_prefix("TOSCA ") == Some(part))
            };
            standards.find(in_address).map(|it| it.profile)
        }
        _ => Dialect::named(import).filter(|it| it.name_prefix.is_none()).map(|it| it.profile),
    }
}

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
    (is_address || SIMPLE_2_0_NAMES.contains(&import)).then_some(&SIMPLE_2_0)
}

/// What the Simple Profile for 2.0 calls the type that 1.x or a file without the import calls `name`.
pub fn name_in_simple_2_0(name: &str) -> Option<&str> {
    let defines = |name: &&str| SIMPLE_2_0.text.contains(&format!("\n  {name}:\n"));
    let ends = name.match_indices(['.', ':']).map(|(at, _)| &name[at + 1..]).take(4);
    let quantities = ["Size", "Time", "Frequency", "Bitrate"].into_iter();
    match name.strip_prefix("scalar-unit.") {
        Some(quantity) => quantities.into_iter().find(|it| it.eq_ignore_ascii_case(quantity)),
        None if name.starts_with("tosca") => ends.into_iter().find(defines),
        None => Some(name).filter(defines),
    }
}

/// A hint on where a type of this name is built in.
pub fn home_of_type(name: &str) -> Option<String> {
    let heading = format!("\n  {name}:");
    let defines =
        |profile: &[ProfileFile]| profile.iter().any(|layer| layer.text.contains(&heading));
    if let Some(dialect) =
        ALL.iter().find(|dialect| !dialect.draft_forms && defines(dialect.profile))
    {
        return Some(format!("{} has a type of this name", dialect.title));
    }
    let hint = "the standard has it only as an example, so it has to be defined or imported";
    defines(NON_NORMATIVE).then(|| hint.to_owned())
}

/// One file of a built-in profile.
#[derive(Debug)]
pub struct ProfileFile {
    pub path: &'static str,
    pub text: &'static str,
}

macro_rules! layer {
    ($path:literal) => {
        ProfileFile {
            path: $path,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/profiles/", $path)),
        }
    };
}

include!("../profiles/layers.rs");
