//! Makes the two sides of a test, and lists what differs.

use expect_test::Expect;
use toscope_core::{Analysis, Diff, Workspace};

use crate::support::oracle::analyze;

pub const V1_3: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

/// `text` with the first of each pair, which must be there, replaced by the second everywhere.
#[track_caller]
pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.into(), |text: String, (from, to)| {
        assert!(text.contains(from), "there is no `{from}`");
        text.replace(from, to)
    })
}

/// A text with no version is of TOSCA 1.3.
pub fn diff(old: &str, new: &str) -> Diff {
    let [old, new] = [old, new].map(|it| match it.contains("tosca_definitions_version") {
        true => analyze(it),
        false => analyze(&format!("{V1_3}{it}")),
    });
    Diff::between(&old, &new)
}

/// The first `roots` of the files are analysed.
pub fn analyze_files(files: &[(&str, &str)], roots: usize) -> Vec<Analysis> {
    let mut workspace = Workspace::new();
    files.iter().for_each(|(path, text)| _ = workspace.set_file(path, format!("{V1_3}{text}")));
    files[..roots].iter().map(|it| workspace.analyze(it.0)).collect()
}

/// A line for each change, and for each gap.
pub fn listing(diff: &Diff) -> String {
    let changes = diff.changes.iter().map(|it| {
        let file = it.file.iter().map(|it| format!("{it}: "));
        let reach =
            (!it.reaches.is_empty()).then(|| format!(" (reaches {})", it.reaches.join(", ")));
        let reason = it.reason.iter().map(|it| format!(" BREAKS: {it}"));
        assert_eq!(it.breaking, it.reason.is_some());
        file.chain([it.message.clone()]).chain(reach).chain(reason).collect::<String>() + "\n"
    });
    let gaps = diff.gaps.iter().map(|it| format!("{:?} {}: {}\n", it.side, it.file, it.message));
    changes.chain(gaps).collect()
}

/// Makes each edit of `text` on its own.
#[track_caller]
pub fn each_edit(text: &str, edits: &[(&str, &str)], expected: Expect) {
    let one = |edit| listing(&diff(text, &edited(text, &[edit])));
    let all: Vec<_> = edits.iter().map(|it| one(*it)).collect();
    assert!(all.iter().all(|it| !it.is_empty()), "an edit gave no change: {all:#?}");
    expected.assert_eq(&all.concat());
}

/// Makes all edits at once.
#[track_caller]
pub fn all_edits(text: &str, edits: &[(&str, &str)], expected: Expect) {
    expected.assert_eq(&listing(&diff(text, &edited(text, edits))));
}

pub const SHOP: &str = "
description: A shop
data_types:
  shop.Limits:
    properties:
      burst: { type: integer, default: 10 }
      memory: { type: scalar-unit.size, required: false }
node_types:
  shop.Service:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      replicas: { type: integer, default: 1, constraints: [in_range: [1, 8]] }
      tier: { type: string, required: false, constraints: [valid_values: [gold, silver]] }
      limits: { type: shop.Limits, required: false }
    capabilities:
      api: tosca.capabilities.Endpoint
    requirements:
      - upstream: { capability: tosca.capabilities.Endpoint, occurrences: [0, 4] }
  shop.Cart:
    derived_from: shop.Service
    properties:
      tier: { default: gold }
topology_template:
  inputs:
    cpus: { type: integer, default: 2 }
  node_templates:
    vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: { num_cpus: { get_input: cpus }, mem_size: 1 GiB }
    spare: { type: tosca.nodes.Compute }
    catalog:
      type: shop.Service
      properties: { replicas: 3, tier: silver }
      requirements:
        - host: vm
    search:
      type: shop.Service
      properties: { replicas: { get_property: [vm, host, num_cpus] } }
      requirements:
        - host: spare
    cart:
      type: shop.Cart
      properties:
        limits: { memory: 2 GB }
      requirements:
        - host: vm
        - upstream: catalog
        - upstream: search
      artifacts:
        image: cart.img
      interfaces:
        Standard:
          operations:
            create: cart.sh
            start: { implementation: { primary: start.sh, timeout: 30 }, inputs: { mode: fast } }
  groups:
    front: { type: tosca.groups.Root, members: [cart, catalog] }
  policies:
    - spread: { type: tosca.policies.Placement, targets: [front, search] }
  workflows:
    deploy:
      steps:
        first: { target: vm, activities: [delegate: deploy], on_success: [second] }
        second: { target: cart, activities: [call_operation: Standard.create, set_state: created] }
  outputs:
    size: { value: { get_property: [catalog, replicas] } }
  substitution_mappings:
    node_type: shop.Service
    properties: { replicas: [cpus] }
    capabilities: { api: [cart, api] }
";
