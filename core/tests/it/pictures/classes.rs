//! The types view: what is in a box, which lines there are, and which types it starts from.

use expect_test::expect;
use toscope_core::{TypeSet, View, ViewOptions};

use super::reading::{V1_3, shapes, svg, values};
use crate::support::oracle::analyze;

const LIBRARY: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
data_types:
  acme.Route:
    derived_from: tosca.datatypes.Root
    properties: { path: { type: string }, weight: { type: integer, required: false } }
  acme.Port: { derived_from: integer }
capability_types:
  acme.Feed: { derived_from: tosca.capabilities.Root, valid_source_types: [ acme.App ] }
interface_types:
  acme.Upkeep: { derived_from: tosca.interfaces.Root, operations: { drain: {} } }
node_types:
  acme.App:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      routes: { type: list, entry_schema: acme.Route }
      fallback: { type: acme.Route }
    attributes: { port: { type: acme.Port } }
    capabilities: { feed: acme.Feed }
    requirements:
      - reads: { capability: acme.Feed, occurrences: [ 0, UNBOUNDED ] }
      - store: { capability: tosca.capabilities.Node, node: acme.Store }
    interfaces:
      Upkeep: { type: acme.Upkeep }
      Standard: { operations: { create: create.sh } }
  acme.Store: { derived_from: tosca.nodes.Root }
  acme.Stray: { derived_from: acme.Gone }
";

/// So many node types, of which each holds a data type of its own and needs the one before it.
fn large_library(count: usize) -> String {
    let data = (0..count)
        .map(|n| format!("  D{n}: {{ properties: {{ size{n}: {{ type: integer }} }} }}\n"));
    let nodes = (0..count).map(|n| {
        let needs = format!("before: {{ capability: Node, node: N{} }}", n.saturating_sub(1));
        format!("  N{n}: {{ derived_from: tosca.nodes.Root, properties: {{ d: {{ type: D{n} }} }}, requirements: [ {needs} ] }}\n")
    });
    let (data, nodes) = (data.collect::<String>(), nodes.collect::<String>());
    format!("{V1_3}data_types:\n{data}node_types:\n{nodes}")
}

fn types_view(text: &str, set: impl FnOnce(&mut ViewOptions)) -> String {
    svg(&analyze(text), |options| {
        options.view = Some(View::Types);
        set(options);
    })
}

fn names(svg: &str) -> Vec<String> {
    let mut names = values(svg, "data-node");
    names.sort();
    names
}

#[test]
fn a_box_lists_its_members_and_lines_lead_to_what_it_holds_and_needs_but_to_no_root() {
    expect![[r#"
        acme.Route: Route | acme | Properties | path | string | weight? | integer
        acme.Port: Port | acme | derived from | integer
        acme.Feed: Feed | acme | Valid sources | App
        acme.Upkeep: Upkeep | acme | Operations | drain()
        acme.App: App | acme | Properties | routes | list of Route | fallback | Route | Attributes | port | Port | Capabilities | feed | Feed | Requirements | reads | Feed × 0–n | store | Store | Operations | Upkeep | interface | create() | Standard
        acme.Store: Store | acme
        acme.Stray: Stray | acme | derived from | acme.Gone
        tosca.nodes.SoftwareComponent: SoftwareComponent | tosca.nodes · 3 members
        acme.App -> tosca.nodes.SoftwareComponent
        acme.App -> acme.Feed: reads
        acme.App -> acme.Store: store
        acme.App -> acme.Feed: feed
        acme.App -> acme.Route: routes, fallback
        acme.App -> acme.Port: port
        acme.App -> acme.Upkeep: Upkeep
    "#]].assert_eq(&shapes(&types_view(LIBRARY, |_| {}), &["data-node", "data-edge"]));
}

#[test]
fn mermaid_and_dot_have_the_members_too() {
    let diagram = analyze(LIBRARY).diagram();
    expect![[r#"
        classDiagram
          direction TB
          class n0["acme.Route"] {
            <<data type>>
            path: string
            weight?: integer
          }
          class n1["acme.Port"] {
            <<data type>>
            derived from: integer
          }
          class n2["acme.Feed"] {
            <<capability type>>
            source App
          }
          class n3["acme.Upkeep"] {
            <<interface type>>
            drain()
          }
          class n4["acme.App"] {
            <<node type>>
            routes: list of Route
            fallback: Route
            attribute port: Port
            capability feed: Feed
            requirement reads: Feed × 0–n
            requirement store: Store
            Upkeep: interface
            Standard.create()
          }
          class n5["acme.Store"] {
            <<node type>>
          }
          class n6["acme.Stray"] {
            <<node type>>
            derived from: acme.Gone
          }
          class n7["tosca.nodes.SoftwareComponent"] {
            <<built-in node type>>
          }
          n7 <|-- n4
          n4 ..> n2 : reads
          n4 ..> n5 : store
          n2 <--o n4 : feed
          n4 *--> n0 : routes, fallback
          n4 *--> n1 : port
          n4 *--> n3 : Upkeep
    "#]]
    .assert_eq(&diagram.to_mermaid());
    let dot = diagram.to_dot();
    assert!(dot.contains(r#"<td align="left">routes </td><td align="right">list of Route </td>"#));
    assert!(dot.contains("arrowtail=diamond") && !dot.contains("Root"), "{dot}");
}

#[test]
fn long_names_are_whole_and_long_lists_are_counted_until_the_type_is_chosen() {
    let long = "AVeryLongNameOfTheSortThatStandardsGive".repeat(3);
    let properties: String = (0..40).map(|n| format!("p{n}: {{ type: string }}, ")).collect();
    let text = format!(
        "{V1_3}data_types:\n  {long}.{long}:\n    properties: {{ {long}: {{ type: {long}.{long} }}, {properties} }}\n"
    );
    let usual = shapes(&types_view(&text, |_| {}), &["data-node", "data-edge"]);
    assert!(usual.contains(&format!(": {long} | {long} | Properties | {long} | {long} | p0")));
    assert!(usual.contains("p7 | string | … 32 more\n") && usual.ends_with(&format!(": {long}\n")));
    let chosen = types_view(&text, |it| it.types = vec![long.clone()]);
    assert!(chosen.contains(">p39<") && !chosen.contains('…'));
}

#[test]
fn a_large_library_starts_from_what_a_topology_uses_and_counts_the_rest() {
    let topology = "topology_template:\n  node_templates:\n    a: { type: N70 }\n";
    let text = large_library(150) + topology;
    let usual = types_view(&text, |_| {});
    assert_eq!(names(&usual), ["D70", "N69", "N70"]);
    assert!(usual.contains(">297 more types are not shown<"));

    let more = types_view(&text, |it| it.types = vec!["N69".into(), "Gone".into()]);
    assert_eq!(names(&more), ["D69", "D70", "N68", "N69", "N70"]);
    let only =
        types_view(&text, |it| (it.type_set, it.types) = (TypeSet::Chosen, vec!["N9".into()]));
    assert_eq!(names(&only), ["D9", "N8", "N9"]);
    let all = types_view(&text, |it| it.type_set = TypeSet::All);
    assert!(names(&all).len() == 300 && !all.contains("not shown"));
}

#[test]
fn a_large_library_without_a_topology_opens_on_a_few_of_its_node_types() {
    let picture = svg(&analyze(&large_library(150)), |_| {});
    let names = names(&picture);
    assert!((7..=20).contains(&names.len()) && names.contains(&"N2".into()), "{names:?}");
    assert!(picture.contains(&format!(">{} more types are not shown<", 300 - names.len())));
}

#[test]
fn the_picture_of_all_types_grows_as_the_library_does() {
    let size = |count| types_view(&large_library(count), |it| it.type_set = TypeSet::All).len();
    let (small, large) = (size(60), size(240));
    assert!(large < small * 9 / 2, "{small} and {large} bytes");
}

#[test]
fn a_search_finds_types_that_are_not_drawn_by_their_names_and_members() {
    let analysis = analyze(&large_library(150));
    let find = |text| {
        let found = toscope_diagram::find(analysis.as_ref(), Some(&View::Types), text).matches;
        found.into_iter().map(|it| format!("{}: {}", it.name, it.detail)).collect::<Vec<_>>()
    };
    assert_eq!(find("d149"), ["D149: data type", "N149: d: D149"]);
    assert_eq!(find("size120"), ["D120: size120: integer"]);
}

#[test]
fn a_long_line_of_ancestors_ends_in_a_name() {
    let chain: String =
        (1..100).map(|n| format!("  T{n}: {{ derived_from: T{} }}\n", n - 1)).collect();
    let text = format!("{V1_3}node_types:\n  T0: {{}}\n{chain}");
    let picture =
        types_view(&text, |it| (it.type_set, it.types) = (TypeSet::Chosen, vec!["T99".into()]));
    assert_eq!(names(&picture).len(), 9);
    assert!(
        shapes(&picture, &["data-node"]).contains("T91: T91 | node type | derived from | T90\n")
    );
}
