//! What an orchestrator would make of a template, as plain data.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_base::source::Span;
use toscope_model::topology::DeploymentStage;

/// What a value with function calls in it comes to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Evaluated {
    /// A string as itself, and any other value as YAML.
    Known(String),
    /// The same, but only with a value that was given for an input: the text does not say so.
    Overridden(String),
    /// Only a deployment knows it: it needs an attribute, an artifact or an input with no value.
    AtDeployment,
    /// It has an error, such as a cycle, or needs a value that is not set.
    Unknown,
}

impl Evaluated {
    /// The value, if it is known, with or without overrides.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Known(text) | Self::Overridden(text) => Some(text),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    pub name: String,
    pub description: Option<String>,
    /// Its value as it is written.
    pub expression: String,
    pub evaluated: Evaluated,
    /// Whether it is, or draws on, a password or the like.
    pub is_secret: bool,
    /// From its name to the end of its value.
    pub span: Span,
}

/// How a requirement assignment that names no node template fares against the topology.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matching {
    /// What it asks for, in words. Names stand in backticks.
    pub wanted: String,
    /// The nodes that fit. With just one, that is its target; otherwise it is open.
    pub candidates: Vec<String>,
    pub near_misses: Vec<NearMiss>,
}

/// A node that comes close, or a file that would substitute a node but for something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NearMiss {
    pub name: String,
    /// Names stand in backticks.
    pub reason: String,
}

/// The files at hand whose topologies could stand in for an abstract node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Substitutes {
    /// By path.
    pub candidates: Vec<String>,
    pub near_misses: Vec<NearMiss>,
}

/// The deployment of one node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deployment {
    pub node: String,
    pub stage: DeploymentStage,
    /// The lifecycle operations that have an implementation, in the order in which they run.
    pub operations: Vec<LifecycleOperation>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LifecycleOperation {
    /// Such as `Standard.create`.
    pub name: String,
    /// The file of its primary artifact.
    pub implementation: String,
    /// The relationship that it belongs to, if it is not the node's own.
    pub relationship: Option<ItemPath>,
}
