//! Yorc, Ystia's orchestrator, which reads what Alien4Cloud writes.

use super::alien4cloud::DSL;
use crate::dialect::Dialect;

pub static DIALECT: Dialect = Dialect {
    names: &["yorc_tosca_simple_yaml_1_0"],
    name_prefix: None,
    title: "Yorc",
    tool_types: &["yorc.*", "org.alien4cloud.*"],
    ..DSL
};
