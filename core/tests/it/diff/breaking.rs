//! What breaks the users of a library or a service, and what does not.

use expect_test::expect;

use super::sides::{SHOP, diff, each_edit, edited};

const LIBRARY: &str = "
capability_types:
  lib.Feed: { derived_from: tosca.capabilities.Root, valid_source_types: [tosca.nodes.DBMS] }
interface_types:
  lib.Care:
    operations:
      backup: { inputs: { to: { type: string } } }
node_types:
  lib.Base:
    derived_from: tosca.nodes.Root
    properties:
      port: { type: integer, default: 80, constraints: [in_range: [1, 1024]] }
      mode: { type: string, required: false, constraints: [valid_values: [a, b]] }
      name: { type: string, constraints: [pattern: '[a-z]+', max_length: 8] }
      size: { type: scalar-unit.size, required: false, constraints: [greater_than: 1 GB] }
      tags: { type: list, required: false, entry_schema: string }
    attributes:
      state_of: { type: string }
    capabilities:
      feed: lib.Feed
    requirements:
      - store: { capability: tosca.capabilities.Node, node: tosca.nodes.DBMS, occurrences: [0, 2] }
  lib.Leaf:
    derived_from: lib.Base
    description: A leaf
";

#[test]
fn these_break() {
    let edits = [
        ("  lib.Leaf:\n    derived_from: lib.Base\n    description: A leaf\n", ""),
        ("      tags: { type: list, required: false, entry_schema: string }\n", ""),
        ("state_of: { type: string }", "{}"),
        ("feed: lib.Feed", "{}"),
        ("backup: { inputs: { to: { type: string } } }", "{}"),
        ("      port:", "      owner: { type: string }\n      port:"),
        ("to: { type: string }", "to: { type: string }, level: { type: integer }"),
        ("string, required: false", "string"),
        ("default: 80, ", ""),
        ("[1, 1024]", "[2, 2048]"),
        ("[a, b]", "[a, c]"),
        ("max_length: 8", "max_length: 7"),
        ("[a-z]+", "[a-z0-9]+"),
        ("1 GB", "1 GiB"),
        ("entry_schema: string", "entry_schema: integer"),
        ("entry_schema: string", "entry_schema: string, constraints: [min_length: 1]"),
        ("type: integer", "type: float"),
        ("derived_from: lib.Base", "derived_from: tosca.nodes.Root"),
        ("[0, 2]", "[1, 2]"),
        ("node: tosca.nodes.DBMS", "node: tosca.nodes.Compute"),
        ("[tosca.nodes.DBMS]", "[tosca.nodes.Compute]"),
        ("A leaf", "A leaf\n    properties: { port: { constraints: [less_than: 100] } }"),
    ];
    let after = |edit| diff(LIBRARY, &edited(LIBRARY, &[edit]));
    assert!(edits.iter().all(|it| after(*it).is_breaking()));
    each_edit(
        LIBRARY,
        &edits,
        expect![[r#"
            removed node type `lib.Leaf` BREAKS: what uses the node type no longer finds it
            removed property `tags` of node type `lib.Base`, of type `list` BREAKS: what uses the property no longer finds it
            removed attribute `state_of` of node type `lib.Base`, of type `string` BREAKS: what uses the attribute no longer finds it
            removed capability `feed` of node type `lib.Base`, of type `lib.Feed` BREAKS: what uses the capability no longer finds it
            removed operation `backup` of interface type `lib.Care` BREAKS: what uses the operation no longer finds it
            added property `owner` of node type `lib.Base`, of type `string` BREAKS: the new property is required and has no default
            added input `level` of operation `backup` of interface type `lib.Care`, of type `integer` BREAKS: the new input is required and has no default
            changed `required` of property `mode` of node type `lib.Base` from `false` to `true` BREAKS: it now has to be given a value
            removed the default of property `port` of node type `lib.Base`: `80` BREAKS: it now has to be given a value
            changed `constraints` of property `port` of node type `lib.Base` from `[{ in_range: [1, 1024] }]` to `[{ in_range: [2, 2048] }]` BREAKS: the constraint is narrower
            changed `constraints` of property `mode` of node type `lib.Base` from `[{ valid_values: [a, b] }]` to `[{ valid_values: [a, c] }]` BREAKS: the constraint is narrower
            changed `constraints` of property `name` of node type `lib.Base` from `[{ pattern: [a-z]+ }, { max_length: 8 }]` to `[{ pattern: [a-z]+ }, { max_length: 7 }]` BREAKS: the constraint is narrower
            changed `constraints` of property `name` of node type `lib.Base` from `[{ pattern: [a-z]+ }, { max_length: 8 }]` to `[{ pattern: [a-z0-9]+ }, { max_length: 8 }]` BREAKS: it cannot be told whether the new constraint accepts all that the old one did
            changed `constraints` of property `size` of node type `lib.Base` from `[{ greater_than: 1 GB }]` to `[{ greater_than: 1 GiB }]` BREAKS: the constraint is narrower
            changed the type of `entry_schema` of property `tags` of node type `lib.Base` from `string` to `integer` BREAKS: what fitted the old type may not fit the new one
            added `constraints` of property `tags` of node type `lib.Base`: `[{ min_length: 1 }]` BREAKS: the constraint is narrower
            changed the type of property `port` of node type `lib.Base` from `integer` to `float` BREAKS: what fitted the old type may not fit the new one
            changed the parent of node type `lib.Leaf` from `lib.Base` to `tosca.nodes.Root` BREAKS: what it inherits, and where it is accepted, depend on its parent
            changed `occurrences` of requirement `store` of node type `lib.Base` from `[0, 2]` to `[1, 2]` BREAKS: the range is narrower
            changed `node` of requirement `store` of node type `lib.Base` from `tosca.nodes.DBMS` to `tosca.nodes.Compute` BREAKS: targets that fitted may no longer fit
            replaced `tosca.nodes.DBMS` with `tosca.nodes.Compute` in `valid_source_types` of capability type `lib.Feed` BREAKS: fewer types are accepted
            added `constraints` of property `port` of node type `lib.Leaf`: `[{ less_than: 100 }]` BREAKS: the constraint is narrower
        "#]],
    );
}

#[test]
fn these_do_not() {
    let edits = [
        ("A leaf", "The last"),
        ("A leaf", "A leaf\n    metadata: { owner: me }"),
        ("  lib.Leaf:", "  lib.Other: { properties: { a: { type: string } } }\n  lib.Leaf:"),
        ("      port:", "      owner: { type: string, default: me }\n      port:"),
        ("      port:", "      owner: { type: string, required: false }\n      port:"),
        ("name: { type: string,", "name: { type: string, required: false,"),
        ("default: 80", "default: 81"),
        ("in_range: [1, 1024]", "in_range: [0, UNBOUNDED]"),
        ("in_range: [1, 1024]", "greater_than: 0"),
        ("[a, b]", "[a, b, c]"),
        ("pattern: '[a-z]+', ", ""),
        ("greater_than: 1 GB", "greater_or_equal: 1000 MB"),
        (", constraints: [valid_values: [a, b]]", ""),
        ("[0, 2]", "[0, UNBOUNDED]"),
        ("node: tosca.nodes.DBMS", "node: tosca.nodes.SoftwareComponent"),
        ("[tosca.nodes.DBMS]", "[tosca.nodes.Root]"),
    ];
    let after = |edit| diff(LIBRARY, &edited(LIBRARY, &[edit]));
    assert!(!edits.iter().any(|it| after(*it).is_breaking()));
    each_edit(
        LIBRARY,
        &edits,
        expect![[r#"
            changed the description of node type `lib.Leaf`
            added entry `owner` of `metadata` of node type `lib.Leaf`: `me`
            added node type `lib.Other`
            added property `owner` of node type `lib.Base`, of type `string`
            added property `owner` of node type `lib.Base`, of type `string`
            changed `required` of property `name` of node type `lib.Base` from `true` to `false`
            changed the default of property `port` of node type `lib.Base` from `80` to `81`
            changed `constraints` of property `port` of node type `lib.Base` from `[{ in_range: [1, 1024] }]` to `[{ in_range: [0, UNBOUNDED] }]`
            changed `constraints` of property `port` of node type `lib.Base` from `[{ in_range: [1, 1024] }]` to `[{ greater_than: 0 }]`
            changed `constraints` of property `mode` of node type `lib.Base` from `[{ valid_values: [a, b] }]` to `[{ valid_values: [a, b, c] }]`
            changed `constraints` of property `name` of node type `lib.Base` from `[{ pattern: [a-z]+ }, { max_length: 8 }]` to `[{ max_length: 8 }]`
            changed `constraints` of property `size` of node type `lib.Base` from `[{ greater_than: 1 GB }]` to `[{ greater_or_equal: 1000 MB }]`
            removed `constraints` of property `mode` of node type `lib.Base`: `[{ valid_values: [a, b] }]`
            changed `occurrences` of requirement `store` of node type `lib.Base` from `[0, 2]` to `[0, UNBOUNDED]`
            changed `node` of requirement `store` of node type `lib.Base` from `tosca.nodes.DBMS` to `tosca.nodes.SoftwareComponent`
            replaced `tosca.nodes.DBMS` with `tosca.nodes.Root` in `valid_source_types` of capability type `lib.Feed`
        "#]],
    );
}

#[test]
fn a_service_has_its_inputs_outputs_and_mappings() {
    let edits = [
        ("    cpus:", "    zone: { type: string }\n    cpus:"),
        ("    cpus:", "    zone: { type: string, default: north }\n    cpus:"),
        ("integer, default: 2", "integer"),
        ("size: { value: { get_property: [catalog, replicas] } }", "{}"),
        ("[cart, api]", "[catalog, api]"),
        ("    capabilities: { api: [cart, api] }\n", ""),
        ("api: [cart, api]", "api: [cart, api], feature: [cart, feature]"),
        ("node_type: shop.Service", "node_type: shop.Cart"),
    ];
    each_edit(
        SHOP,
        &edits,
        expect![[r#"
            added input `zone`, of type `string` BREAKS: the new input is required and has no default
            added input `zone`, of type `string`
            removed the default of input `cpus`: `2` (reaches vm, search) BREAKS: it now has to be given a value
            removed output `size` BREAKS: what uses the output no longer finds it
            changed mapping `api` of `capabilities` of `substitution_mappings` from `[cart, api]` to `[catalog, api]` BREAKS: the member of the substituted node is mapped to something else
            removed mapping `api` of `capabilities` of `substitution_mappings`: `[cart, api]` BREAKS: the substituted node loses this member
            added mapping `feature` of `capabilities` of `substitution_mappings`: `[cart, feature]`
            changed `node_type` of `substitution_mappings` from `shop.Service` to `shop.Cart` BREAKS: it stands in for another type of node
        "#]],
    );
}
