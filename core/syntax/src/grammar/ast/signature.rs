//! The functions that a file defines.

use toscope_yaml::{Name, Node};

use super::artifact::ArtifactDefinition;
use super::property::SchemaDefinition;

#[derive(Clone, Debug)]
pub struct FunctionDefinition {
    pub name: Name,
    /// `None` stands for one that a refinement leaves as it is.
    pub signatures: Vec<Option<Signature>>,
    /// It stands in the service template, where it may refine one of its name.
    pub inner: bool,
    /// Part of it was not understood, so it may take other arguments than these.
    pub has_errors: bool,
}

#[derive(Clone, Debug)]
pub struct Signature {
    /// The list item that it is written as.
    pub body: Node,
    /// The optional ones last.
    pub arguments: Vec<SchemaDefinition>,
    /// How many of them have to be given.
    pub required: usize,
    pub variadic: bool,
    pub result: Option<SchemaDefinition>,
    pub implementation: Vec<ArtifactDefinition>,
}

impl Signature {
    pub fn takes(&self, count: usize) -> bool {
        count >= self.required && (self.variadic || count <= self.arguments.len())
    }
}
