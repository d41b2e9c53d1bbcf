//! The rows of the DSL's versions, with its functions and its primitive types.

use super::keynames::{KEYNAMES, NATIVE_EDGE_KEYNAMES};
use super::releases::{DSL_1_1, DSL_1_2, DSL_1_3, DSL_1_4, DSL_1_5, NATIVE_EDGE_1_0};
use crate::dialect::{self, Dialect, Extension, Tolerance};
use crate::function::Function;
use crate::standard_version::Release;

pub static V1_0: Dialect = Dialect {
    names: &["cloudify_dsl_1_0"],
    title: "Cloudify DSL 1.0",
    blueprint: true,
    extensions: &[&EXTENSION],
    // The base types are a file to import.
    profile: &[],
    functions: FUNCTIONS,
    primitives: PRIMITIVES,
    later_names: LATER_NAMES,
    index_keywords: &[],
    policy_map: true,
    bare_topology: true,
    refines: false,
    directives: &[],
    ..dialect::V1_3
};

pub static V1_1: Dialect = version(&["cloudify_dsl_1_1"], DSL_1_1);
pub static V1_2: Dialect = version(&["cloudify_dsl_1_2"], DSL_1_2);
pub static V1_3: Dialect = version(&["cloudify_dsl_1_3"], DSL_1_3);
pub static V1_4: Dialect = version(&["cloudify_dsl_1_4"], DSL_1_4);
pub static V1_5: Dialect = version(&["cloudify_dsl_1_5"], DSL_1_5);

pub static NATIVE_EDGE: Dialect = Dialect {
    extensions: &[&EXTENSION, &NATIVE_EDGE_EXTENSION],
    extra_functions: &["get_inventory"],
    ..version(&["nativeedge_1_0"], NATIVE_EDGE_1_0)
};

const fn version(names: &'static [&'static str], release: Release) -> Dialect {
    Dialect { names, title: release.title, release: release.number, ..V1_0 }
}

static EXTENSION: Extension = Extension {
    keynames: KEYNAMES,
    tolerates: &[
        Tolerance::DirectOperations,
        Tolerance::UntypedDefinitions,
        Tolerance::UndeclaredOperations,
        Tolerance::FreeFormVersions,
    ],
    hint_elsewhere: "only Cloudify has it",
};

static NATIVE_EDGE_EXTENSION: Extension = Extension {
    keynames: NATIVE_EDGE_KEYNAMES,
    tolerates: &[Tolerance::UnicodeStrings],
    hint_elsewhere: "only NativeEdge has it",
};

const FUNCTIONS: &[(&str, Function)] = &[
    ("get_input", Function::GetInput),
    ("get_property", Function::GetProperty),
    ("get_attribute", Function::GetAttribute),
    ("get_secret", Function::Extra),
    ("concat", Function::Concat),
    ("merge", Function::Merge),
    ("get_attributes_list", Function::Extra),
    ("get_attributes_dict", Function::Extra),
    ("get_capability", Function::Extra),
    ("get_environment_capability", Function::Extra),
    ("get_group_capability", Function::Extra),
    ("get_label", Function::Extra),
    ("get_sys", Function::Extra),
    ("get_consumers", Function::Extra),
    ("string_find", Function::StringFind),
    ("string_replace", Function::StringReplace),
    ("string_split", Function::StringSplit),
    ("string_lower", Function::StringLower),
    ("string_upper", Function::StringUpper),
];

const PRIMITIVES: &[(&str, &str)] = &[
    ("string", "string"),
    ("integer", "integer"),
    ("float", "float"),
    ("boolean", "boolean"),
    ("list", "list"),
    ("dict", "map"),
    ("regex", "string"),
    ("textarea", "string"),
    // These name something that a manager keeps.
    ("blueprint_id", "string"),
    ("deployment_id", "string"),
    ("capability_value", "string"),
    ("scaling_group", "string"),
    ("node_id", "string"),
    ("node_type", "string"),
    ("node_instance", "string"),
    ("secret_key", "string"),
    ("operation_name", "string"),
];

const LATER_NAMES: &[(&str, Release)] = &[
    ("concat", DSL_1_1),
    ("merge", DSL_1_3),
    ("blueprint_id", DSL_1_4),
    ("deployment_id", DSL_1_4),
    ("capability_value", DSL_1_4),
    ("scaling_group", DSL_1_4),
    ("node_id", DSL_1_4),
    ("node_type", DSL_1_4),
    ("node_instance", DSL_1_4),
    ("secret_key", DSL_1_4),
    ("operation_name", DSL_1_5),
    ("error_message", DSL_1_5),
];
