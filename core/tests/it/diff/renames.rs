//! A rename is one change, however many references follow it.

use expect_test::expect;
use toscope_core::ChangeKind;

use super::sides::{SHOP, all_edits, diff, each_edit, edited, listing};

#[test]
fn each_kind_of_name_is_followed() {
    let edits = [
        ("vm", "server"),
        ("catalog", "products"),
        ("front", "edge"),
        ("spread", "apart"),
        ("deploy", "install"),
        ("second", "last"),
        ("    size:", "    count:"),
        ("shop.Service", "shop.Unit"),
        ("shop.Limits", "shop.Quota"),
        ("replicas", "instances"),
        ("tier", "class"),
        ("memory", "ram"),
        ("upstream", "calls"),
        ("api", "port"),
    ];
    each_edit(
        SHOP,
        &edits,
        expect![[r#"
        renamed node template `vm` to `server`
        renamed node template `catalog` to `products`
        renamed group `front` to `edge`
        renamed policy `spread` to `apart`
        renamed workflow `deploy` to `install`
        renamed step `second` of workflow `deploy` to `last`
        renamed output `size` to `count` BREAKS: what uses the old name of the output no longer finds it
        renamed node type `shop.Service` to `shop.Unit` BREAKS: what uses the old name of the node type no longer finds it
        renamed data type `shop.Limits` to `shop.Quota` BREAKS: what uses the old name of the data type no longer finds it
        renamed property `replicas` of node type `shop.Service` to `instances` BREAKS: what uses the old name of the property no longer finds it
        renamed property `tier` of node type `shop.Service` to `class` BREAKS: what uses the old name of the property no longer finds it
        renamed property `memory` of data type `shop.Limits` to `ram` BREAKS: what uses the old name of the property no longer finds it
        renamed requirement `upstream` of node type `shop.Service` to `calls` BREAKS: what uses the old name of the requirement no longer finds it
        renamed capability `api` of node type `shop.Service` to `port` BREAKS: what uses the old name of the capability no longer finds it
    "#]],
    );
    all_edits(
        SHOP,
        &[(" cpus", " cores"), ("[cpus]", "[cores]")],
        expect![[r#"
        renamed input `cpus` to `cores` BREAKS: what uses the old name of the input no longer finds it
    "#]],
    );
    for at_once in [&edits[..9], &edits[9..]] {
        assert_eq!(diff(SHOP, &edited(SHOP, at_once)).changes.len(), at_once.len());
    }
}

#[test]
fn a_rename_with_an_edit_is_both() {
    all_edits(
        SHOP,
        &[("catalog", "products"), ("replicas: 3", "replicas: 4")],
        expect![[r#"
        renamed node template `catalog` to `products`
        changed property `replicas` of node template `products` from `3` to `4`
    "#]],
    );
    all_edits(
        SHOP,
        &[("replicas", "instances"), ("default: 1,", "default: 2,")],
        expect![[r#"
        renamed property `replicas` of node type `shop.Service` to `instances` BREAKS: what uses the old name of the property no longer finds it
        changed the default of property `instances` of node type `shop.Service` from `1` to `2` (reaches cart)
    "#]],
    );
}

#[test]
fn what_has_little_in_common_is_not_renamed() {
    let tier = "memory: { type: scalar-unit.size, required: false }";
    let edits = [(tier, "zone: { type: string, required: false }"), ("{ memory: 2 GB }", "{}")];
    all_edits(
        SHOP,
        &edits,
        expect![[r#"
            removed entry `memory` of property `limits` of node template `cart`: `2 GB`
            added property `zone` of data type `shop.Limits`, of type `string`
            removed property `memory` of data type `shop.Limits`, of type `scalar-unit.size` BREAKS: what uses the property no longer finds it
        "#]],
    );
}

#[test]
fn twins_are_told_apart_by_what_refers_to_them_and_then_by_their_names() {
    let text = |[first, second]: [&str; 2], host| {
        format!(
            "topology_template:\n  node_templates:\n    {first}: {{ type: Compute }}\n    {second}: {{ type: Compute }}\n{host}"
        )
    };
    let on = |host| format!("    db: {{ type: DBMS, requirements: [host: {host}] }}");
    let by_use = diff(&text(["a", "b"], on("a")), &text(["x", "y"], on("y")));
    let by_name =
        diff(&text(["web", "sql"], String::new()), &text(["sql_vm", "web_vm"], String::new()));
    expect![[r#"
        renamed node template `b` to `x`
        renamed node template `a` to `y`
        renamed node template `sql` to `sql_vm`
        renamed node template `web` to `web_vm`
    "#]]
    .assert_eq(&(listing(&by_use) + &listing(&by_name)));
}

#[test]
fn all_nodes_may_be_renamed_and_shuffled_at_once() {
    const STACKS: usize = 200;
    let text = |prefix: &str, stride: usize| {
        let nodes = (0..3 * STACKS).map(|it| it * stride % (3 * STACKS)).map(|at| {
            let body = match at % 3 {
                0 => "type: Compute".into(),
                1 => format!("type: DBMS, requirements: [host: {prefix}{}]", at - 1),
                _ => format!(
                    "type: WebServer, requirements: [host: {prefix}{}, dependency: {prefix}{}]",
                    at - 2,
                    at - 1
                ),
            };
            format!("    {prefix}{at}: {{ {body} }}\n")
        });
        "topology_template:\n  node_templates:\n".to_owned() + &nodes.collect::<String>()
    };
    let changes = diff(&text("old", 1), &text("new", 7)).changes;
    assert_eq!(changes.len(), 3 * STACKS);
    assert!(changes.iter().all(|it| it.kind == ChangeKind::Renamed));
}
