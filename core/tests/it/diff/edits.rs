//! One edit is one change.

use expect_test::expect;
use serde_json::json;
use toscope_core::ItemPath;

use super::sides::{SHOP, diff, each_edit, edited, listing};

#[test]
fn a_change_has_its_path_its_values_and_its_places() {
    let diff = diff(SHOP, &edited(SHOP, &[("replicas: 3", "replicas: 4")]));
    let change = &serde_json::to_value(&diff).unwrap()["changes"][0];
    assert_eq!(change["kind"], "changed");
    assert_eq!(change["path"], json!(["nodes", "catalog", "properties", "replicas"]));
    assert_eq!(
        [&change["old"], &change["new"], &change["breaking"]],
        [&json!(3), &json!(4), &json!(false)]
    );
    let place = diff.changes[0].new_place.as_ref().unwrap();
    assert_eq!(place.item, ItemPath::node("catalog").property("replicas"));
    assert_eq!((&*place.file, place.line, place.column), ("service.yaml", 36, 21));

    let diff = self::diff(SHOP, &edited(SHOP, &[("upstream: search", "upstream: cart")]));
    assert_eq!(diff.changes[0].path, ["nodes", "cart", "requirements", "upstream", "1", "node"]);
    let item = &diff.changes[0].old_place.as_ref().unwrap().item;
    assert_eq!(item.parent().unwrap(), ItemPath::relationship("cart", "upstream", 1));
}

#[test]
fn each_edit_of_a_topology_is_one_change() {
    let edits = [
        ("A shop", "The shop"),
        ("1 GiB", "2 GiB"),
        ("replicas: 3, ", ""),
        ("{ memory: 2 GB }", "{ memory: 2 GB, burst: 20 }"),
        ("- host: spare", "- host: vm"),
        ("        - upstream: catalog\n", ""),
        (
            "- upstream: catalog\n        - upstream: search",
            "- upstream: search\n        - upstream: catalog",
        ),
        ("    spare:", "    extra: { type: shop.Cart, requirements: [host: vm] }\n    spare:"),
        ("search:\n      type: shop.Service", "search:\n      type: shop.Cart"),
        ("spare: { type: tosca.nodes.Compute", "spare: { directives: [select], type: Compute"),
        ("cart.sh", "basket.sh"),
        ("cart.img", "cart.qcow2"),
        ("timeout: 30", "timeout: 60"),
        ("mode: fast", "mode: slow"),
        ("create: cart.sh", "create: cart.sh\n            stop: stop.sh"),
        ("[cart, catalog]", "[cart, search]"),
        ("[front, search]", "[front]"),
        ("set_state: created", "set_state: started"),
        (", set_state: created", ""),
        ("on_success", "on_failure: [second], on_success"),
        ("[catalog, replicas]", "[search, replicas]"),
    ];
    each_edit(
        SHOP,
        &edits,
        expect![[r#"
            changed the description
            changed property `mem_size` of capability `host` of node template `vm` from `1 GiB` to `2 GiB`
            changed property `replicas` of node template `catalog` from `3` to `1`
            changed entry `burst` of property `limits` of node template `cart` from `10` to `20`
            changed the target of requirement `host` of node template `search` from `spare` to `vm`
            removed requirement `upstream` of node template `cart`, with the target `catalog`
            changed the order of the assignments of requirement `upstream` of node template `cart`
            added node template `extra`, of type `shop.Cart`
            changed the type of node template `search` from `shop.Service` to `shop.Cart`
            added `directives` of node template `spare`: `[select]`
            changed `implementation` of operation `create` of interface `Standard` of node template `cart` from `cart.sh` to `basket.sh`
            changed `file` of artifact `image` of node template `cart` from `cart.img` to `cart.qcow2`
            changed `timeout` of operation `start` of interface `Standard` of node template `cart` from `30` to `60`
            changed input `mode` of operation `start` of interface `Standard` of node template `cart` from `fast` to `slow`
            added `implementation` of operation `stop` of interface `Standard` of node template `cart`: `stop.sh`
            replaced `catalog` with `search` in `members` of group `front`
            removed `search` from `targets` of policy `spread`
            changed `set_state` of item 2 of `activities` of step `second` of workflow `deploy` from `created` to `started`
            removed item 2 of `activities` of step `second` of workflow `deploy`
            added `on_failure` of step `first` of workflow `deploy`: `[second]`
            changed the value of output `size` from `{ get_property: [catalog, replicas] }` to `{ get_property: [search, replicas] }`
        "#]],
    );
}

#[test]
fn a_default_is_reported_once_with_the_nodes_that_it_reaches() {
    let edits = [
        ("default: 1,", "default: 2,"),
        ("default: 2 }", "default: 4 }"),
        ("default: 10", "default: 11"),
        ("{ default: gold }", "{ default: silver }"),
        ("\n    properties:\n      tier: { default: gold }", ""),
        (
            "      tier: { default: gold }",
            "      tier: { default: gold }\n      replicas: { default: 5 }",
        ),
    ];
    each_edit(
        SHOP,
        &edits,
        expect![[r#"
        changed the default of property `replicas` of node type `shop.Service` from `1` to `2` (reaches cart)
        changed the default of input `cpus` from `2` to `4` (reaches vm, search)
        changed the default of property `burst` of data type `shop.Limits` from `10` to `11` (reaches cart)
        changed the default of property `tier` of node type `shop.Cart` from `gold` to `silver` (reaches cart)
        removed the default of property `tier` of node type `shop.Cart`: `gold` (reaches cart)
        changed the default of property `replicas` of node type `shop.Cart` from `1` to `5` (reaches cart)
    "#]],
    );
}

#[test]
fn a_target_that_is_found_by_a_filter_is_compared() {
    let text = "
topology_template:
  node_templates:
    small: { type: Compute, capabilities: { host: { properties: { num_cpus: 1 } } } }
    large: { type: Compute, capabilities: { host: { properties: { num_cpus: 8 } } } }
    db:
      type: DBMS
      requirements:
        - host: { node_filter: { capabilities: [host: { properties: [num_cpus: { greater_than: 4 }] }] } }
";
    each_edit(
        text,
        &[("greater_than", "less_than"), ("num_cpus: 8", "num_cpus: 2")],
        expect![[r#"
            changed `node_filter` of requirement `host` of node template `db` from `[{ host: { properties: [{ num_cpus: { greater_than: 4 } }] } }]` to `[{ host: { properties: [{ num_cpus: { less_than: 4 } }] } }]`
            changed property `num_cpus` of capability `host` of node template `large` from `8` to `2`
            removed the matched target of requirement `host` of node template `db`: `large`
        "#]],
    );
}

#[test]
fn no_secret_is_shown() {
    let text = "
repositories:
  hub: { url: 'https://me:hush1@example.org', credential: { user: me, token: hush2 } }
topology_template:
  inputs:
    given: { type: string, default: hush3, constraints: [valid_values: [hush3, other]] }
  node_templates:
    db: { type: DBMS, properties: { root_password: { get_input: given } } }
    app:
      type: SoftwareComponent
      properties: { admin_credential: { user: me, token: { concat: [hush4, x] } } }
      interfaces:
        Standard:
          inputs: { url: { concat: ['https://me:', hush5, '@example.org'] }, env: { API_TOKEN: hush6 } }
";
    let changed = diff(text, &text.replace("hush", "hushed"));
    assert_eq!(changed.changes.len(), 7, "{}", listing(&changed));
    for diff in [changed, diff(text, ""), diff("", text)] {
        let json = serde_json::to_string(&diff).unwrap();
        assert!(json.contains("***") && !json.contains("hush"), "{json}");
    }
}
