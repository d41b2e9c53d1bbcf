//! Which node a requirement that names none is matched to.

mod agreement;
mod choices;
mod sizes;

use toscope_core::Analysis;
use toscope_model::topology::OpenReason;

/// For each relationship its target, or else why it has none.
fn outcomes(analysis: &Analysis) -> Vec<&str> {
    let topology = &analysis.as_ref().topology;
    let all = topology.relationships.iter().map(|it| match (it.target.node(), it.open_reason) {
        (Some(node), _) => topology.nodes[node].name().as_str(),
        (None, OpenReason::NoCandidate) => "(none)",
        (None, OpenReason::Several) => "(several)",
        (None, OpenReason::Undecided) => "(undecided)",
        (None, OpenReason::External) => "(external)",
        (None, OpenReason::NotSearched) => "(not searched)",
    });
    all.collect()
}

/// A template with types that have the same members in both versions, further `types`, and `nodes`.
fn template(is_2_0: bool, types: &str, nodes: &str) -> String {
    let (head, size, topology) = match is_2_0 {
        true => (
            "tosca_2_0
data_types:
  Size: { derived_from: scalar, data_type: float, units: { B: 1, kB: 1000, KiB: 1024 } }",
            "Size",
            "service_template",
        ),
        false => ("tosca_simple_yaml_1_3", "scalar-unit.size", "topology_template"),
    };
    let properties = format!(
        "
      name: {{ type: string, required: false }}
      grade: {{ type: integer, default: 1 }}
      load: {{ type: float, required: false }}
      size: {{ type: {size}, required: false }}
      release: {{ type: version, required: false }}
      secure: {{ type: boolean, required: false }}
      tags: {{ type: list, entry_schema: string, required: false }}"
    );
    format!(
        "tosca_definitions_version: {head}
capability_types:
  Port:
    properties:{properties}
  FastPort: {{ derived_from: Port }}
relationship_types:
  Uses: {{}}
node_types:
  Server:
    properties:{properties}
    capabilities: {{ port: Port }}
  Client:
    properties:{properties}
    requirements: [server: {{ capability: Port, relationship: Uses }}]
{types}
{topology}:
  inputs:
    two: {{ type: integer, default: 2 }}
    unknown: {{ type: integer }}
  node_templates:
{nodes}"
    )
}
