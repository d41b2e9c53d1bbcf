//! Another way to write the same is no change.

use super::sides::{SHOP, diff, edited, listing};

#[test]
fn form_is_no_change() {
    let edits: &[&[(&str, &str)]] = &[
        &[("description: A shop", "# A comment\ndescription: >\n  A\n  shop")],
        &[("{ replicas: 3, tier: silver }", "{ tier: \"silver\", replicas: 0x3 }")],
        &[("1 GiB", "1024 MiB"), ("2 GB", "2000.0 mb")],
        &[("tosca.nodes.Compute", "Compute"), ("tosca.nodes.Soft", "tosca:Soft")],
        &[("- host: spare", "- host: { node: spare, capability: host, relationship: HostedOn }")],
        &[("- host: vm\n        - upstream: catalog", "- upstream: catalog\n        - host: vm")],
        &[("[cart, catalog]", "[catalog, cart]"), ("[gold, silver]", "[silver, gold]")],
        &[("in_range: [1, 8]", "less_or_equal: 8, greater_or_equal: 1")],
        &[("api: tosca.capabilities.Endpoint", "api: { type: Endpoint, properties: {} }")],
        &[("create: cart.sh", "create: { implementation: { primary: cart.sh } }")],
        &[("image: cart.img", "image: { file: cart.img, type: tosca.artifacts.File }")],
        &[
            ("{ get_input: cpus }", "{ get_input: [cpus] }"),
            ("replicas: [cpus]", "replicas: { mapping: [cpus] }"),
        ],
        &[(
            "call_operation: Standard.create",
            "call_operation: { operation: tosca.interfaces.node.lifecycle.Standard.create }",
        )],
        &[(
            "{ memory: 2 GB }",
            "{ memory: 2 GB, burst: 10 }\n        replicas: 1\n        tier: gold",
        )],
        &[("integer, default: 2", "integer, default: 2, required: true, status: supported")],
        &[(
            "tier: { default: gold }",
            "tier: { type: string, required: false, default: gold }\n      replicas: { default: 1 }",
        )],
        &[(
            "spare: { type: tosca.nodes.Compute }",
            "spare: { type: Compute, capabilities: { scalable: { properties: { min_instances: 1 } } } }",
        )],
        &[
            (
                "description: A shop",
                "description: A shop\ndsl_definitions: { a: &base { replicas: 3 } }",
            ),
            ("{ replicas: 3, tier: silver }", "{ <<: *base, tier: silver }"),
        ],
        &[(
            "type: shop.Service\n      properties: { replicas: { get",
            "copy: catalog\n      properties: { tier: null, replicas: { get",
        )],
    ];
    for edit in edits {
        let new = edited(SHOP, edit);
        assert_eq!(listing(&diff(SHOP, &new)), "", "{edit:?}");
        assert_eq!(listing(&diff(&new, SHOP)), "", "back from {edit:?}");
    }
}

#[test]
fn what_only_looks_alike_is_a_change() {
    let node = |value| format!("metadata: {{ version: {value} }}");
    assert_eq!(diff(&node("1.10"), &node("1.1")).changes.len(), 1);
    for edit in [("1 GiB", "1 GB"), ("mode: fast", "mode: [fast]"), ("[1, 8]", "[1, 8.5]")] {
        assert_eq!(diff(SHOP, &edited(SHOP, &[edit])).changes.len(), 1, "{edit:?}");
    }
    let [number, text] = ["mode: 1", "mode: '1'"].map(|it| edited(SHOP, &[("mode: fast", it)]));
    assert_eq!(diff(&number, &text).changes.len(), 1);
}
