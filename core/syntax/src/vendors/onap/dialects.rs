//! Each version of the Simple Profile as ONAP reads it, and as SDC writes it.

use toscope_base::diagnostic::Severity;

use super::keynames;
use crate::dialect::{Dialect, Extension, Tolerance, V1_0, V1_1, V1_2, V1_3, profile};

/// The version that ONAP Policy writes by default.
pub static POLICY: Dialect =
    Dialect { names: &["tosca_simple_yaml_1_1_0"], ..onap(&V1_1, "ONAP Policy") };

/// One version of the standard in ONAP's hands. No version line selects these.
pub struct Variants {
    pub plain: &'static Dialect,
    pub onap: Dialect,
    pub sdc: Dialect,
}

pub static VARIANTS: [Variants; 5] = [
    variants(&V1_0, "ONAP on TOSCA 1.0", "ONAP SDC on TOSCA 1.0"),
    variants(&V1_1, "ONAP on TOSCA 1.1", "ONAP SDC on TOSCA 1.1"),
    variants(&V1_2, "ONAP on TOSCA 1.2", "ONAP SDC on TOSCA 1.2"),
    variants(&V1_3, "ONAP on TOSCA 1.3", "ONAP SDC on TOSCA 1.3"),
    variants(&POLICY, POLICY.title, "ONAP SDC on TOSCA 1.1"),
];

const fn variants(plain: &'static Dialect, title: &'static str, of_sdc: &'static str) -> Variants {
    Variants { plain, onap: onap(plain, title), sdc: sdc(plain, of_sdc) }
}

const fn onap(plain: &Dialect, title: &'static str) -> Dialect {
    Dialect {
        title,
        extensions: GRAMMAR_ALONE,
        extra_profile: profile!["onap.yaml"],
        policy_map: true,
        ..*plain
    }
}

const fn sdc(plain: &Dialect, title: &'static str) -> Dialect {
    Dialect {
        extensions: WITH_HABITS,
        // It leaves them to those who design the service around it, or who deploy it.
        missing_property: Severity::Warning,
        // It stores each value as text.
        untyped_scalars: true,
        // A template that it translates from Heat names the property that holds the index.
        index_keywords: &["INDEX", "index_value"],
        generated_files: GENERATED_FILES,
        ..onap(plain, title)
    }
}

const GENERATED_FILES: &[&str] = &[
    "_index.yml",
    "additional_type_definitions.yaml",
    "annotations.yml",
    "artifacts.yml",
    "capabilities.yml",
    "data.yml",
    "groups.yml",
    "interfaces.yml",
    "nodes.yml",
    "policies.yml",
    "relationships.yml",
    "GlobalSubstitutionTypesServiceTemplate.yaml",
    "*-template.yml",
    "*-template-interface.yml",
];

static GRAMMAR_ALONE: &[&Extension] = &[&GRAMMAR];
static WITH_HABITS: &[&Extension] = &[&GRAMMAR, &HABITS];

static GRAMMAR: Extension = Extension {
    keynames: keynames::OF_ONAP,
    tolerates: &[
        Tolerance::KeynamesOfAnyVersion,
        Tolerance::StatusInAnyCase,
        Tolerance::InputPaths,
        Tolerance::AnyRoot,
        Tolerance::UnimportedTypes,
        Tolerance::InstanceProperties,
    ],
    hint_elsewhere: "only ONAP has it",
};

static HABITS: Extension = Extension {
    keynames: keynames::OF_SDC,
    tolerates: &[
        Tolerance::ExportHabits,
        Tolerance::RedefinedBuiltIns,
        Tolerance::UndeclaredMappings,
    ],
    hint_elsewhere: "only ONAP SDC has it",
};
