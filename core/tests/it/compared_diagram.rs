//! The picture of a comparison, read by the hooks of its SVG.

use expect_test::{Expect, expect};
use toscope_core::{Analysis, Collapse, Diff, SvgOptions, View, ViewOptions, Workspace};

const SHOP: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Store:
    derived_from: tosca.nodes.SoftwareComponent
    properties: { port: { type: integer, default: 80 } }
topology_template:
  node_templates:
    front: { type: tosca.nodes.Compute }
    back: { type: tosca.nodes.Compute }
    db: { type: Store, properties: { port: 5432 }, requirements: [ host: back ] }
    cache: { type: Store, requirements: [ host: back ] }
    web:
      type: tosca.nodes.WebServer
      requirements: [ host: front, dependency: db ]
";

const VNF: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
imports: [https://forge.etsi.org/rep/nfv/SOL001/raw/v4.4.1/etsi_nfv_sol001_vnfd_types.yaml]
topology_template:
  substitution_mappings:
    node_type: tosca.nodes.nfv.VNF
    requirements: { virtual_link: [ outer, virtual_link ] }
  node_templates:
    front: { type: tosca.nodes.nfv.Vdu.Compute, requirements: [ virtual_storage: disk ] }
    back: { type: tosca.nodes.nfv.Vdu.Compute }
    disk: { type: tosca.nodes.nfv.Vdu.VirtualBlockStorage }
    outer: { type: tosca.nodes.nfv.VduCp, requirements: [ virtual_binding: front ] }
    inner: { type: tosca.nodes.nfv.VduCp, requirements: [ virtual_binding: front, virtual_link: data ] }
    peer: { type: tosca.nodes.nfv.VduCp, requirements: [ virtual_binding: back, virtual_link: data ] }
    mgmt: { type: tosca.nodes.nfv.VnfExtCp, requirements: [ internal_virtual_link: data ] }
    data: { type: tosca.nodes.nfv.VnfVirtualLink }
    sync: { type: tosca.nodes.nfv.VnfVirtualLink }
";

fn analyze(text: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("service.yaml", text.into());
    workspace.analyze("service.yaml")
}

fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.into(), |text: String, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    })
}

/// A line for each marked shape: its mark, what it is, and the text that is drawn in it.
fn marks(old: &str, new: &str, options: &ViewOptions) -> String {
    let (old, new) = (analyze(old), analyze(new));
    let diagram = Diff::between(&old, &new).diagram(&old, &new, options);
    let svg = diagram.layout().unwrap().to_svg(&SvgOptions::default());
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let lines = svg.descendants().filter_map(|shape| {
        let change = shape.attribute("data-change")?;
        let hook = shape.attributes().next()?;
        let name = match (shape.attribute("data-source"), shape.attribute("data-target")) {
            (Some(source), target) => format!("{source} -> {}", target.unwrap_or_default()),
            _ => hook.value().into(),
        };
        let texts = shape.descendants().filter(|it| it.has_tag_name("text"));
        let texts: Vec<_> = texts.filter_map(|it| it.text()).collect();
        Some(format!("{change} {} {name} [{}]\n", hook.name(), texts.join(" | ")))
    });
    let mut lines: Vec<_> = lines.collect();
    lines.sort();
    lines.concat()
}

fn in_view(view: View) -> ViewOptions {
    let mut options = ViewOptions::default();
    options.view = Some(view);
    options
}

fn check(old: &str, edits: &[(&str, &str)], options: &ViewOptions, expected: Expect) {
    expected.assert_eq(&marks(old, &edited(old, edits), options));
}

#[test]
fn equal_sides_give_the_plain_picture() {
    for text in [SHOP, VNF] {
        let (old, new) = (analyze(text), analyze(text));
        for options in [View::Topology, View::Network, View::Types, View::Order].map(in_view) {
            let compared = Diff::between(&old, &new).diagram(&old, &new, &options);
            assert_eq!(compared, new.diagram_with(&options));
        }
    }
}

#[test]
fn what_is_gone_stays_beside_what_is_new() {
    let edits = [
        (
            "    cache: { type: Store, requirements: [ host: back ] }",
            "    spare: { type: tosca.nodes.Compute }",
        ),
        ("5432", "5433"),
        ("dependency: db", "dependency: spare"),
    ];
    check(
        SHOP,
        &edits,
        &ViewOptions::default(),
        expect![[r#"
        added data-edge web -> spare [dependency]
        added data-node spare [spare | Compute]
        changed data-node db [db | Store · port 5432 → 5433]
        removed data-edge web -> db [dependency]
        removed data-node cache [cache | Store · port 80]
    "#]],
    );
}

#[test]
fn a_moved_node_leaves_a_trace_in_its_old_host() {
    let edits = [("5432 }, requirements: [ host: back", "5432 }, requirements: [ host: front")];
    check(
        SHOP,
        &edits,
        &ViewOptions::default(),
        expect![[r#"
        moved data-node db [db | Store · port 5432]
        trace data-former db [db | moved to front]
        trace data-move db -> db [moved]
    "#]],
    );
}

#[test]
fn a_collapsed_host_counts_the_changes_inside() {
    let mut options = ViewOptions::default();
    options.collapse = Collapse::Always;
    let edits =
        [("    cache: { type: Store, requirements: [ host: back ] }\n", ""), ("5432", "5433")];
    check(
        SHOP,
        &edits,
        &options,
        expect![[r#"
        inside data-node back [back | Compute · 2 inside | 2 changes]
    "#]],
    );
}

#[test]
fn the_network_view_shows_moved_ports_and_both_wires_of_a_retargeted_one() {
    let edits = [
        ("virtual_binding: front, virtual_link: data", "virtual_binding: back, virtual_link: data"),
        ("internal_virtual_link: data", "internal_virtual_link: sync"),
        (", requirements: [ virtual_storage: disk ]", ""),
        ("    disk: { type: tosca.nodes.nfv.Vdu.VirtualBlockStorage }\n", ""),
    ];
    check(
        VNF,
        &edits,
        &in_view(View::Network),
        expect![[r#"
        added data-edge mgmt -> sync []
        changed data-node front [front | Vdu.Compute]
        moved data-node inner [inner]
        removed data-edge mgmt -> data []
        removed data-node disk [disk]
        trace data-former inner [inner]
        trace data-former mgmt [mgmt]
    "#]],
    );
}

/// Any line may go or come, which leaves ports with no machine and exits with no boundary.
#[test]
fn no_node_of_either_side_is_lost() {
    for (text, view) in [(VNF, View::Network), (SHOP, View::Topology)] {
        for line in text.lines().filter(|it| it.starts_with("    ") && it.ends_with('}')) {
            let less = text.replace(&format!("{line}\n"), "");
            let name = line.trim().split(':').next().unwrap();
            for (old, new, change) in [(text, &*less, "removed"), (&less, text, "added")] {
                let marks = marks(old, new, &in_view(view.clone()));
                let is_node = line.contains("{ type: ") && name != "properties";
                assert_eq!(
                    marks.contains(&format!("{change} data-node {name} ")),
                    is_node,
                    "{line}\n{marks}"
                );
            }
        }
    }
}
