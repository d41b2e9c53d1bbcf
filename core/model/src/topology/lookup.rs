//! What the path in a function's arguments leads to, or where it fails.

use std::sync::Arc;

use toscope_yaml::Node;

use super::Entity;
use crate::types::{Property, TypeId};

/// What the end of a path has to name.
#[derive(Clone, Copy, PartialEq)]
pub enum PathEnd {
    Property,
    /// Or the property that it reflects.
    Attribute,
    Artifact,
    /// A property of a capability.
    Allocation,
}

pub enum Lookup<'a> {
    Found {
        property: &'a Arc<Property>,
        /// In whose scope its value is to be read.
        holder: Entity<'a>,
        assigned: Option<&'a Node>,
        /// The steps into its value.
        rest: &'a [Node],
    },
    Artifact,
    /// Only a deployment, or a file that the workspace lacks, can tell.
    Unknown,
    Error(PathError<'a>),
    /// What a path with `ALL` leads to, each with how often, if that is known.
    Each(Vec<(Lookup<'a>, Option<u64>)>),
}

pub struct PathError<'a> {
    pub step: &'a Node,
    pub kind: PathErrorKind<'a>,
    /// The path crosses a requirement that names no target, so matching has a say in it.
    pub depends_on_match: bool,
}

pub enum PathErrorKind<'a> {
    NoSuchMember(MissingMember<'a>),
    /// The path does not have the standard's form, or an index is out of range.
    Malformed(&'static str),
}

pub struct MissingMember<'a> {
    pub kind: MemberKind,
    pub holder: Entity<'a>,
    /// The type that lacks it, and the names that could have stood there.
    pub ty: TypeId,
    pub names: Vec<&'a str>,
    /// False where the type may be only an ancestor of the real one.
    pub certain: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MemberKind {
    Property,
    Attribute,
    Capability,
    Requirement,
    Artifact,
}
