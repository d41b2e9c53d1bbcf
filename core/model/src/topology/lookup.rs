//! What the path in a function's arguments leads to, or where it fails.

use std::sync::Arc;

use toscope_yaml::Node;

use super::Entity;
use crate::types::{Property, TypeId};

pub enum Lookup<'a> {
    Found {
        property: &'a Arc<Property>,
        /// In whose scope its value is to be read.
        holder: Entity<'a>,
        assigned: Option<&'a Node>,
        /// The steps into its value.
        rest: &'a [Node],
    },
    /// Only a deployment, or a file that the workspace lacks, can tell.
    Unknown,
    Missing {
        step: &'a Node,
        /// The type that lacks it, and the names that could have stood there.
        ty: TypeId,
        names: Vec<&'a str>,
    },
    /// A step of a TOSCA path that does not resolve.
    Error(PathError<'a>),
    /// What a TOSCA path with `ALL` leads to.
    Each(Vec<Lookup<'a>>),
}

pub struct PathError<'a> {
    pub step: &'a Node,
    pub kind: PathErrorKind<'a>,
}

pub enum PathErrorKind<'a> {
    /// The step names no member of this sort.
    NoSuchMember {
        what: &'static str,
        ty: TypeId,
        names: Vec<&'a str>,
        /// False where the type is only an ancestor of the real one.
        certain: bool,
    },
    /// The path does not have the standard's form.
    Malformed(&'static str),
}
