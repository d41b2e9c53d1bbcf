//! Paths such as `limits.memory.size`, as `toscope edit set` takes them.

use expect_test::expect;
use toscope_core::{ItemPath, NewValue};

use crate::support::oracle::{analyze, carry_out};

const TEMPLATE: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
data_types:
  Memory:
    properties:
      size: { type: scalar-unit.size }
      label: { type: string, required: false }
      huge.pages: { type: boolean, required: false }
  Route:
    properties:
      port: { type: integer }
      tags: { type: list, required: false, entry_schema: string }
capability_types:
  Sized:
    properties:
      memory: { type: Memory, required: false }
      cores: { type: integer, required: false }
node_types:
  App:
    properties:
      log: { type: Memory, required: false }
      log.level: { type: string, required: false }
      routes: { type: list, required: false, entry_schema: Route }
      hosts: { type: map, required: false, entry_schema: Route }
      env: { type: map, required: false, entry_schema: string }
      spare: { type: Memory, default: { size: 1 GB, label: spare } }
      asked: { type: Memory, required: false }
    capabilities:
      limits: Sized
topology_template:
  inputs:
    memory: { type: Memory }
  node_templates:
";

const BARE: &str = "    n: { type: App }\n";
const FULL: &str =
    "    n: { type: App, properties: { routes: [{ port: 1 }], hosts: { a.org: { port: 2 } } } }\n";
const ASKING: &str = "    n: { type: App, properties: { asked: { get_input: memory } } }\n";
const UNKNOWN: &str = "    n: { type: Lost, properties: { a: 1, b: { c: 2 } } }\n";

/// A line for each change, which is `PATH=VALUE` or a path to unset: the node after it, or why not.
fn outcomes(node: &str, changes: &[&str]) -> String {
    let analysis = analyze(&format!("{TEMPLATE}{node}"));
    let outcome = |change: &&str| {
        let (path, value) = change.split_once('=').map_or((*change, None), |it| (it.0, Some(it.1)));
        let value = value.map(|it| NewValue::Yaml(it.into()));
        let intent = toscope_edit::intent_at(analysis.as_ref(), &ItemPath::node("n"), path, value);
        match intent.and_then(|intent| carry_out(&analysis, &intent)) {
            Ok((text, _)) => text[TEMPLATE.len()..].trim_start().to_owned(),
            Err(it) => format!("{} ({})\n", it.message, it.hint.unwrap_or_default()),
        }
    };
    changes.iter().map(outcome).collect()
}

#[test]
fn what_is_missing_on_the_way_is_created() {
    let changes = [
        "limits.memory.size=2 GB",
        "capabilities.limits.properties.cores=2",
        "properties.log.label=1.10",
        "routes[0].tags.0=no",
        "hosts.0.port=80",
        "spare.size=2 GB",
    ];
    expect![[r#"
        n: { type: App, capabilities: { limits: { properties: { memory: { size: 2 GB } } } } }
        n: { type: App, capabilities: { limits: { properties: { cores: 2 } } } }
        n: { type: App, properties: { log: { label: "1.10" } } }
        n: { type: App, properties: { routes: [{ tags: ["no"] }] } }
        n: { type: App, properties: { hosts: { "0": { port: 80 } } } }
        n: { type: App, properties: { spare: { size: 2 GB, label: spare } } }
    "#]]
    .assert_eq(&outcomes(BARE, &changes));
}

#[test]
fn names_may_have_dots() {
    let changes = ["log.level=1.10", "log.huge.pages=true", "env.a.b=1", "hosts[\"b.org\"].port=3"];
    expect![[r#"
        n: { type: App, properties: { log.level: "1.10" } }
        n: { type: App, properties: { log: { huge.pages: true } } }
        n: { type: App, properties: { env: { a.b: "1" } } }
        n: { type: App, properties: { hosts: { b.org: { port: 3 } } } }
    "#]]
    .assert_eq(&outcomes(BARE, &changes));
    expect![[r#"
        n: { type: App, properties: { routes: [{ port: 1 }], hosts: { a.org: { port: 3 } } } }
        n: { type: App, properties: { routes: [{ port: 1 }] } }
    "#]]
    .assert_eq(&outcomes(FULL, &["hosts.a.org.port=3", "hosts.a.org"]));
}

#[test]
fn a_type_that_is_not_known_takes_any_name_unless_its_text_leads_on() {
    expect![[r#"
        n: { type: Lost, properties: { a: 1, b: { c: 2 }, x.y: 3 } }
        n: { type: Lost, properties: { a: 1, b: { c: 2 }, a.y: 3 } }
        n: { type: Lost, properties: { a: 1, b: { c: 3 } } }
        n: { type: Lost, properties: { a: 1, b: { c: 2, d: [3] } } }
        n: { type: Lost, properties: { a: 1, b: { c: 2 } } }
    "#]]
    .assert_eq(&outcomes(UNKNOWN, &["x.y=3", "a.y=3", "b.c=3", "b.d.0=3", "x.y"]));
}

#[test]
fn lists_are_counted_from_zero() {
    let changes =
        ["routes.0.port=5", "routes.1.port=5", "routes[0]", "routes.2.port=5", "routes.port=5"];
    expect![[r#"
        n: { type: App, properties: { routes: [{ port: 5 }], hosts: { a.org: { port: 2 } } } }
        n: { type: App, properties: { routes: [{ port: 1 }, { port: 5 }], hosts: { a.org: { port: 2 } } } }
        n: { type: App, properties: { hosts: { a.org: { port: 2 } } } }
        the list `routes` has no item `2` (its only item is `0`, and `1` adds another)
        the list `routes` has no item `port` (its only item is `0`, and `1` adds another)
    "#]].assert_eq(&outcomes(FULL, &changes));
}

#[test]
fn a_wrong_step_is_named() {
    let changes = [
        "limit.memory.size=1",
        "limits.memroy.size=1",
        "limits.memory.sise=1",
        "limits.memory.sise",
        "capabilities.limit.cores=1",
        "log.levle=1",
        "limits.cores.most=1",
        "asked.size=1 GB",
        "log.=1",
        "routes[0=1",
        "nothing.like.it=1",
    ];
    expect![[r#"
        `App` has no property `limit` (did you mean `limits`?)
        `Sized` has no property `memroy` (did you mean `memory`?)
        `limits.memory`, of the type `Memory`, has no property `sise` (did you mean `size`?)
        `limits.memory`, of the type `Memory`, has no property `sise` (did you mean `size`?)
        `n` has no capability `limit` (did you mean `limits`?)
        `App` has no property `log.levle` (did you mean `log.level`?)
        `limits.cores` is a single value, which has no parts (to change it, end the path at `limits.cores`)
        `asked` is a function call, which has no parts (give it a plain value first)
        the path `log.` lacks a name (write a name after each dot, and close each bracket, as in `routes[0].port`)
        the path `routes[0` lacks a name (write a name after each dot, and close each bracket, as in `routes[0].port`)
        `App` has no property `nothing.like.it` (choose `log`, `log.level`, `routes`, `hosts`, `env`, `spare` or `asked`)
    "#]].assert_eq(&outcomes(ASKING, &changes));
}
