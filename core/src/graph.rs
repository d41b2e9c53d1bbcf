//! The topology as the JSON that `toscope graph` prints. It uses only the typed views.

use serde_json::{Value as Json, json};

use crate::model::{Evaluator, NodeTemplate, Relationship, Resolution, Topology, Value};
use crate::profile::Profile;
use crate::topologies::TopologyFile;

pub(crate) fn graph<'a>(
    dialect: &str,
    profiles: impl Iterator<Item = Profile>,
    topology: Topology,
    topologies: impl Iterator<Item = TopologyFile<'a>>,
    evaluator: &mut Evaluator,
) -> Json {
    let groups = topology.groups().map(|it| {
        json!({"name": it.name(), "type": it.type_name(), "members": Json::from_iter(it.members())})
    });
    let policies = topology.policies().map(|it| {
        json!({"name": it.name(), "type": it.type_name(), "targets": Json::from_iter(it.targets())})
    });
    let names = |wave: Vec<NodeTemplate>| Json::from_iter(wave.into_iter().map(NodeTemplate::name));
    // `json!` would copy each part that it is given.
    Json::from_iter([
        ("dialect", dialect.into()),
        ("profiles", profiles.map(|it| json!({"name": it.name, "release": it.release})).collect()),
        ("nodes", topology.nodes().map(|it| node(it, evaluator)).collect::<Json>()),
        ("edges", topology.relationships().map(|it| edge(it, evaluator)).collect()),
        ("groups", groups.collect()),
        ("policies", policies.collect()),
        ("inputs", values(topology.input_values(), evaluator)),
        ("outputs", values(topology.output_values(), evaluator)),
        ("order", topology.waves().into_iter().map(names).collect()),
        ("topologies", topologies.map(|it| json!({"name": it.name, "file": it.file})).collect()),
    ])
}

fn node(node: NodeTemplate, evaluator: &mut Evaluator) -> Json {
    let capabilities = Json::from_iter(node.capabilities().map(|it| {
        (it.name(), Json::from_iter([("properties", values(it.properties(), evaluator))]))
    }));
    Json::from_iter([
        ("name", node.name().into()),
        ("type", node.type_name().into()),
        ("host", node.host().map(NodeTemplate::name).into()),
        ("properties", values(node.properties(), evaluator)),
        ("capabilities", capabilities),
    ])
}

fn edge(relationship: Relationship, evaluator: &mut Evaluator) -> Json {
    let resolution = match relationship.resolution() {
        Resolution::Explicit => "explicit",
        Resolution::Matched => "matched",
        Resolution::Open => "open",
    };
    Json::from_iter([
        ("source", relationship.source().name().into()),
        ("requirement", relationship.requirement().into()),
        ("target", relationship.target().map(NodeTemplate::name).into()),
        ("capability", relationship.capability().into()),
        ("relationship", relationship.type_name().into()),
        ("properties", values(relationship.properties(), evaluator)),
        ("resolution", resolution.into()),
    ])
}

fn values<'a>(all: impl Iterator<Item = Value<'a>>, evaluator: &mut Evaluator) -> Json {
    all.map(|value| (value.name(), evaluator.evaluate(value))).collect()
}
