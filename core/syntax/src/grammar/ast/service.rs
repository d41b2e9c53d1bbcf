//! All that one file defines.

use std::sync::Arc;

use toscope_base::diagnostic::Diagnostic;
use toscope_yaml::Name;

use super::blueprint::Declarations;
use super::import::{Import, Repository};
use super::signature::FunctionDefinition;
use super::template::TopologyTemplate;
use super::types::{TypeDefinition, TypeReference};
use crate::dialect::Dialect;

/// All that one file defines.
#[derive(Clone, Debug)]
pub struct ServiceTemplate {
    pub dialect: &'static Dialect,
    pub template_version: Option<Name>,
    pub repositories: Vec<Repository>,
    pub imports: Vec<Import>,
    pub types: Vec<Arc<TypeDefinition>>,
    pub functions: Vec<FunctionDefinition>,
    pub declarations: Declarations,
    pub topology: Option<Arc<TopologyTemplate>>,
    pub references: Vec<TypeReference>,
    /// Part of it was not understood, so it may define or import more types than these.
    pub has_errors: bool,
    pub problems: Vec<Diagnostic>,
}
