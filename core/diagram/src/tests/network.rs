//! What the network view makes of each kind of node, and of generated descriptors.

use std::fmt::Write;

use toscope_base::ItemPath;
use toscope_check::Analysis;
use toscope_layout::Point;
use toscope_model::workspace::Workspace;

use super::network_invariants::{checked, labels};
use crate::scene::{NodeShape, Scene};
use crate::{Arrangement, SvgOptions, View, ViewOptions, diagram, diagram_with, views};

const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
imports: [https://forge.etsi.org/rep/nfv/SOL001/raw/v4.4.1/etsi_nfv_sol001_vnfd_types.yaml]
";

const GATEWAY: &str = "
node_types:
  acme.Gateway: { derived_from: nfv.VNF }
topology_template:
  substitution_mappings:
    node_type: acme.Gateway
    requirements: { public: [ outer, virtual_link ], oam: [ mgmt, external_virtual_link ] }
  node_templates:
    gateway:
      type: acme.Gateway
      properties: { product_name: Gateway, software_version: '2.4', flavour_id: ha }
    front:
      type: nfv.Vdu.Compute
      properties: { vdu_profile: { min_number_of_instances: 2, max_number_of_instances: 4 } }
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: 4 }
            virtual_memory: { virtual_mem_size: 8 GB }
      requirements: [ virtual_storage: files ]
    back: { type: nfv.Vdu.Compute, requirements: [ virtual_storage: files ] }
    files:
      type: nfv.Vdu.VirtualFileStorage
      properties: { per_vnfc_instance: false, virtual_file_storage_data: { size_of_storage: 9 GB } }
    spare: { type: nfv.Vdu.VirtualBlockStorage }
    outer: { type: nfv.VduCp, requirements: [ virtual_binding: front ] }
    inner: { type: nfv.VduCp, requirements: [ virtual_binding: front, virtual_link: data ] }
    vlan: { type: nfv.VduSubCp, requirements: [ trunk_binding: inner, virtual_link: data ] }
    idle: { type: nfv.VduCp, requirements: [ virtual_binding: back ] }
    vip: { type: nfv.VipCp, requirements: [ target: inner, virtual_link: data ] }
    mgmt: { type: nfv.VnfExtCp, requirements: [ internal_virtual_link: data ] }
    data:
      type: nfv.VnfVirtualLink
      properties:
        vl_profile: { virtual_link_protocol_data: [ l3_protocol_data: { cidr: 10.0.0.0/24 } ] }
    note: { type: tosca.nodes.Root }
  policies:
    - apart: { type: tosca.policies.Placement, targets: [ front, data, inner, files ] }
";

const SERVICE: &str = "
imports: [ gateway.yaml ]
topology_template:
  node_templates:
    east: { type: acme.Gateway, requirements: [ public: core, oam: core ] }
    west: { type: acme.Gateway, requirements: [ public: core, virtual_link: core ] }
    radio: { type: nfv.PNF, requirements: [ virtual_link: core ] }
    core: { type: nfv.NsVirtualLink }
";

fn analyze(files: &[(&str, String)]) -> Analysis {
    let mut workspace = Workspace::new();
    for (path, text) in files {
        workspace.set_bytes(path, text.replace(" nfv.", " tosca.nodes.nfv.").into_bytes());
    }
    toscope_check::analyze(&mut workspace, files[0].0)
}

fn descriptor(body: &str) -> Analysis {
    analyze(&[("a.yaml", format!("{HEAD}{body}"))])
}

fn service() -> Analysis {
    let version = HEAD.lines().next().unwrap();
    analyze(&[
        ("a.yaml", format!("{version}{SERVICE}")),
        ("gateway.yaml", format!("{HEAD}{GATEWAY}")),
    ])
}

/// A line for each node, with its texts, and one for each wire.
fn outline(scene: &Scene) -> String {
    let mut lines = String::new();
    for node in &scene.nodes {
        let figure = node.figure.as_ref().unwrap();
        let texts: Vec<_> = figure.labels.iter().map(|it| it.text.as_str()).collect();
        let indent = "  ".repeat(node.depth as usize);
        writeln!(lines, "{indent}{:?} {}", figure.part, texts.join(" | ")).unwrap();
    }
    for edge in &scene.edges {
        writeln!(lines, "{} - {}", edge.source, edge.target.as_ref().unwrap()).unwrap();
    }
    lines
}

#[test]
fn each_kind_of_node_has_a_place() {
    let expected = "\
Boundary Gateway | gateway · version 2.4 · flavour ha | ≥ 2 instances · ≥ 8 vCPU · ≥ 16 GB memory
  Box front | 4 vCPU · 8 GB | × 2–4
    Chip files | 9 GB · shared
    Port outer
    Port inner
    Subport vlan
  Box back | Vdu.Compute
    Chip files | 9 GB · shared
    Port idle
  Box spare | Vdu.VirtualBlockStorage
  Port vip | VIP of inner
  Box note | Root
  Bus data | 10.0.0.0/24
  External mgmt | as oam
  Exposure public
mgmt - data
outer - public
inner - data
vlan - data
vip - data
";
    assert_eq!(outline(&checked(&diagram(&descriptor(GATEWAY)))), expected);
}

#[test]
fn a_service_is_wired_to_the_exits_of_its_substitutes() {
    let scene = checked(&diagram(&service()));
    let on_core = scene.edges.iter().filter(|it| it.target.as_deref() == Some("core"));
    let starts = on_core.map(|it| format!("{} {}", it.source, scene.nodes[it.ends.0].title.text));
    let expected = ["east mgmt", "east public", "west public", "west virtual_link", "radio radio"];
    assert_eq!(starts.collect::<Vec<_>>(), expected);
    let inner = ItemPath::node("front").in_file("gateway.yaml");
    let copies = scene.nodes.iter().filter(|it| it.id.as_ref() == Some(&inner));
    assert_eq!(copies.map(|it| it.key()).collect::<Vec<_>>(), ["east › front", "west › front"]);
}

#[test]
fn a_collapsed_substitute_is_a_box_on_the_same_links() {
    let options = ViewOptions { hosts: vec![("east".into(), true)], ..ViewOptions::default() };
    let scene = checked(&diagram_with(&service(), &options));
    let east = scene.nodes.iter().position(|it| it.name == "east").unwrap();
    assert_eq!(
        (scene.nodes[east].shape, scene.nodes[east].hidden_nodes.len()),
        (NodeShape::Box, 13)
    );
    let pins = scene.edges.iter().filter(|it| it.ends.0 == east).map(|it| it.label.text.as_str());
    assert_eq!(pins.collect::<Vec<_>>(), ["public", "oam"]);
}

#[test]
fn plain_networks_offer_the_view_and_other_templates_say_that_they_have_none() {
    let machine = "topology_template:\n  node_templates:\n    vm: { type: Compute }\n";
    let plain = descriptor(&format!(
        "{machine}    web: {{ type: WebServer, requirements: [ host: vm ] }}
    lan: {{ type: tosca.nodes.network.Network, properties: {{ cidr: 10.1.0.0/16 }} }}
    eth: {{ type: tosca.nodes.network.Port, requirements: [ binding: vm, link: lan ] }}"
    ));
    let options = ViewOptions { view: Some(View::Network), ..ViewOptions::default() };
    assert!(views(&plain).has_network && diagram(&plain).view == View::Topology);
    let expected = "Box vm | Compute\n  Chip web\n  Port eth\nBus lan | 10.1.0.0/16\neth - lan\n";
    assert_eq!(outline(&checked(&diagram_with(&plain, &options))), expected);

    let bare = descriptor(machine);
    let svg = checked(&diagram_with(&bare, &options)).to_svg(&SvgOptions::default());
    assert!(!views(&bare).has_network && svg.contains(">This template has no network.<"));
}

#[test]
fn options_that_it_lacks_lead_to_the_topology_view() {
    let options = ViewOptions { focus: Some("front".into()), ..ViewOptions::default() };
    assert_eq!(diagram_with(&descriptor(GATEWAY), &options).view, View::Topology);
}

#[test]
fn an_edit_of_values_moves_nothing() {
    let edits = [
        ("cpu: 4", "cpu: 16"),
        ("8 GB", "128 GB"),
        ("ces: 4", "ces: 24"),
        ("0.0.0/24", "99.128.0/17"),
    ];
    let edited = edits.iter().fold(GATEWAY.to_owned(), |text, (old, new)| text.replace(old, new));
    let [before, after] = [GATEWAY, &edited].map(|text| checked(&diagram(&descriptor(text))));
    assert_ne!(outline(&before), outline(&after));
    assert!(before.nodes.iter().zip(&after.nodes).all(|(a, b)| a.frame == b.frame));
}

#[test]
fn tags_cover_no_text_and_nothing_can_be_moved() {
    let scene = checked(&diagram(&descriptor(GATEWAY)));
    let moves = vec![Point::new(50.0, 50.0); scene.nodes.len()];
    let arranged = scene.arranged(&Arrangement { moves, policies: true, ..Arrangement::default() });
    assert_eq!(arranged.nodes, scene.nodes);
    let tags = &arranged.overlays[0].tags;
    assert_eq!(tags.len(), 4);
    for label in labels(&scene) {
        assert!(
            !tags.iter().any(|tag| tag.frame.overlaps(label.bounds().grown(-1.0))),
            "{}",
            label.text
        );
    }
}

#[test]
fn exports_keep_the_hooks_and_tell_the_parts_apart() {
    let diagram = diagram(&descriptor(GATEWAY));
    let svg = checked(&diagram).to_svg(&SvgOptions { legend: true, ..SvgOptions::default() });
    let document = roxmltree::Document::parse(&svg).unwrap();
    let values = |hook, name| -> Vec<_> {
        let groups = document.descendants().filter(|it| it.has_attribute(hook));
        groups.filter_map(|it| it.attribute(name)).collect()
    };
    assert_eq!(values("data-edge", "data-source"), ["mgmt", "inner", "vlan", "vip"]);
    assert_eq!(values("data-edge", "data-target"), ["data"; 4]);
    assert_eq!(values("data-external", "data-external"), ["outer"]);
    assert_eq!(values("data-node", "data-node").len(), 14);
    assert!(svg.contains(">Subport<") && svg.contains(">Connection point on no link<"));
    assert!(diagram.to_mermaid().contains("{{\"data<br>"), "{}", diagram.to_mermaid());
    assert_eq!(diagram.to_dot().matches("shape=hexagon").count(), 1);
}

/// Machines with ports of every kind. A port is on one of the `spread` links nearest to its machine.
fn generated(mut seed: u64, machines: usize, links: usize, spread: usize) -> String {
    let mut below = |limit: usize| {
        seed = seed * 48_271 % 2_147_483_647;
        (seed / 7) as usize % limit
    };
    let (mut nodes, mut mappings) = (String::new(), String::new());
    let mut add = |name: &str, ty: &str, needs: &[String]| {
        let needs = needs.join(", ");
        writeln!(nodes, "    {name}: {{ type: nfv.{ty}, requirements: [{needs}] }}").unwrap();
    };
    (0..links).for_each(|link| add(&format!("net{link}"), "VnfVirtualLink", &[]));
    add("disk", "Vdu.VirtualBlockStorage", &[]);
    for machine in 0..machines {
        let vdu = format!("vdu{machine}{}", "_wide".repeat(below(3)));
        add(&vdu, "Vdu.Compute", &vec!["virtual_storage: disk".into(); below(2)]);
        let padding = "_and_more".repeat([0, 0, 0, 1, 5][below(5)]);
        for port in 0..below(7) {
            let name = format!("cp{padding}_{machine}_{port}{padding}");
            let (ty, link) = match below(9) {
                0 => ("VnfExtCp", "internal_virtual_link"),
                _ => ("VduCp", "virtual_link"),
            };
            let mut needs = Vec::new();
            needs
                .extend((ty == "VduCp" && below(8) > 0).then(|| format!("virtual_binding: {vdu}")));
            if links > 0 && below(4) > 0 {
                needs.push(format!(
                    "{link}: net{}",
                    (machine * links / machines + below(spread)) % links
                ));
            }
            add(&name, ty, &needs);
            if below(5) == 0 {
                write!(mappings, "out_{machine}_{port}: [{name}, virtual_link], ").unwrap();
            }
        }
    }
    format!(
        "node_types:\n  acme.Gateway: {{ derived_from: nfv.VNF }}\ntopology_template:
  substitution_mappings: {{ node_type: acme.Gateway, requirements: {{ {mappings} }} }}
  node_templates:\n{nodes}"
    )
}

#[test]
fn generated_descriptors_are_legible_and_repeatable() {
    for seed in 1..=30 {
        let (machines, links) = (1 + seed * seed % 17, [0, 1, 3, 6, 30][seed % 5]);
        let analysis = descriptor(&generated(seed as u64, machines, links, 4));
        for aspect in [None, Some(60), Some(210)] {
            println!("seed {seed}, {aspect:?}");
            let diagram =
                diagram_with(&analysis, &ViewOptions { aspect, ..ViewOptions::default() });
            let scene = checked(&diagram);
            assert_eq!(scene, diagram.layout().unwrap());
            assert!(
                analysis
                    .topology
                    .node_names()
                    .all(|name| scene.nodes.iter().any(|it| it.name == name))
            );
        }
    }
}

#[test]
fn generated_services_are_legible() {
    for seed in 1..=20 {
        println!("seed {seed}");
        let inner = format!("{HEAD}{}", generated(seed, 4, 2, 2));
        let exits = inner.split([' ', ':']).filter(|word| word.starts_with("out_"));
        let needs: Vec<_> =
            exits.zip([0, 1].iter().cycle()).map(|(it, net)| format!("{it}: net{net}")).collect();
        let mut text = format!("{}\nimports: [b.yaml]\n", HEAD.lines().next().unwrap());
        text += "topology_template:
  substitution_mappings: { node_type: nfv.NS, requirements: { up: [vnf0, virtual_link] } }
  node_templates:
    net0: { type: nfv.NsVirtualLink }
    net1: { type: nfv.NsVirtualLink }\n";
        for vnf in 0..=seed % 5 {
            writeln!(
                text,
                "    vnf{vnf}: {{ type: acme.Gateway, requirements: [{}] }}",
                needs.join(", ")
            )
            .unwrap();
        }
        let scene = checked(&diagram(&analyze(&[("a.yaml", text), ("b.yaml", inner)])));
        let boundaries = scene.nodes.iter().filter(|it| it.shape == NodeShape::Boundary);
        assert_eq!(boundaries.count() as u64, 2 + seed % 5);
    }
}

#[test]
fn a_large_descriptor_wraps_to_the_shape_of_its_pane() {
    let analysis = descriptor(&generated(7, 60, 5, 5));
    let [tall, wide] = [60, 210].map(|aspect| {
        let options = ViewOptions { aspect: Some(aspect), ..ViewOptions::default() };
        let bounds = checked(&diagram_with(&analysis, &options)).bounds();
        bounds.width / bounds.height
    });
    assert!(tall < 0.9 && wide > 1.5, "{tall}, {wide}");
}
