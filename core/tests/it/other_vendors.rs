//! The graphs and pictures of templates for Vintner, Unfurl and AWS Telco Network Builder.

use serde_json::{Value, json};
use toscope_core::{Analysis, SvgOptions, Workspace};

fn analyze(text: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", text.into());
    workspace.analyze("a.yaml")
}

fn column(analysis: &Analysis, rows: &str, key: &str) -> Value {
    analysis.graph()[rows].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

const VARIANTS: &str = "
tosca_definitions_version: tosca_variability_1_0
topology_template:
  node_templates:
    web:
      type: WebServer
      requirements:
        - host: { node: small, conditions: { logic_expression: is_test } }
        - host: large
        - dependency: log
        - dependency: cache
    small: { type: Compute }
    large: { type: Compute, conditions: { logic_expression: is_live } }
    log: { type: SoftwareComponent, requirements: [{ host: small }] }
    cache: { type: Compute }
  groups:
    extras:
      type: variability.groups.ConditionalMembers
      members: [cache]
      conditions: { logic_expression: is_live }
";

#[test]
fn conditional_parts_are_dashed_and_not_nested() {
    let analysis = analyze(VARIANTS);
    assert_eq!(column(&analysis, "nodes", "host"), json!([null, null, null, "small", null]));
    let mut options = SvgOptions::default();
    options.legend = true;
    let svg = analysis.diagram().layout().unwrap().to_svg(&options);
    let dashed = |attribute: &str| {
        ["small", "large", "log", "cache"].map(|name| {
            let group = svg.split("<g ").find(|it| it.contains(&format!("{attribute}=\"{name}\"")));
            group.unwrap().contains("dg-conditional")
        })
    };
    assert_eq!(dashed("data-node"), [false, true, false, true]);
    assert_eq!(dashed("data-target"), [true, true, false, true]);
    assert!(svg.contains(">Conditional</text>"));
}

#[test]
fn the_template_inside_an_ensemble_is_drawn() {
    let analysis = analyze(
        "
apiVersion: unfurl/v1alpha1
kind: Ensemble
spec:
  service_template:
    topology_template:
      node_templates:
        app: { type: unfurl.nodes.Generic, requirements: [{ host: vm }] }
        vm: { type: Compute }",
    );
    assert_eq!(column(&analysis, "nodes", "host"), json!(["vm", null]));
}

#[test]
fn each_listed_target_and_each_hook_is_an_edge() {
    let analysis = analyze(
        "
tosca_definitions_version: tnb_simple_yaml_1_0
topology_template:
  node_templates:
    a: { type: tosca.nodes.AWS.Networking.Subnet }
    b: { type: tosca.nodes.AWS.Networking.Subnet }
    hook: { type: tosca.nodes.AWS.HookExecution }
    cluster: { type: tosca.nodes.AWS.Compute.EKS, requirements: { subnets: [a, b] } }
    core:
      type: tosca.nodes.AWS.Deployment.VNFDeployment
      requirements: { cluster: cluster, vnfs: [amf.Function] }
      interfaces: { Hook: { pre_create: hook } }",
    );
    assert_eq!(column(&analysis, "edges", "target"), json!(["a", "b", "cluster", "hook"]));
}
