//! What each view shows, and how the options narrow and arrange it.

use expect_test::{Expect, expect};
use toscope_core::{Analysis, Collapse, ItemPath, Severity, View, ViewOptions, Workspace};
use toscope_diagram::{
    Arrangement, LayoutCache, RenderMode, Scene, SceneNode, SvgOptions, diagram, diagram_with,
};
use toscope_model::family::NodeFamily;

const SHOP: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
capability_types:
  acme.Feed: { derived_from: tosca.capabilities.Root }
node_types:
  acme.App:
    derived_from: tosca.nodes.SoftwareComponent
    properties: { api_token: { type: string, required: false } }
    capabilities: { feed: acme.Feed }
    requirements:
      - reads: { capability: acme.Feed, relationship: ConnectsTo, occurrences: [ 0, 9 ] }
topology_template:
  inputs:
    cpus: { type: integer, default: 2 }
  node_templates:
    front:
      type: Compute
      capabilities:
        host: { properties: { num_cpus: { get_input: cpus }, mem_size: 4 GB } }
    web: { type: acme.App, requirements: [ host: front, reads: api, reads: jobs, dependency: admin ] }
    admin: { type: acme.App, properties: { api_token: hush }, requirements: [ host: front ] }
    back: { type: Compute, requirements: [ local_storage: disk ] }
    api: { type: acme.App, requirements: [ host: back, dependency: db ] }
    jobs: { type: acme.App, requirements: [ host: back ] }
    db:
      type: DBMS
      properties: { port: 5432 }
      requirements: [ host: back ]
      interfaces: { Standard: { operations: { create: create.sh } } }
    disk: { type: BlockStorage, properties: { name: disk, size: 20 GB } }
  groups:
    public: { type: tosca.groups.Root, members: [ web, api ] }
  policies:
    - spread: { type: tosca.policies.Placement, targets: [ public, disk ] }
  workflows:
    restart:
      steps:
        stop: { target: db, activities: [ call_operation: Standard.stop ], on_success: [ start ], on_failure: [ give_up ] }
        start: { target: db, activities: [ call_operation: Standard.start, set_state: started ] }
        give_up: { target: public, activities: [ set_state: error ] }
";

fn analyze(text: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", text.to_owned());
    workspace.analyze("a.yaml")
}

fn scene(text: &str, set: impl FnOnce(&mut ViewOptions)) -> Scene {
    let mut options = ViewOptions::default();
    set(&mut options);
    diagram_with(analyze(text).as_ref(), &options).layout().unwrap()
}

fn node<'a>(scene: &'a Scene, name: &str) -> &'a SceneNode {
    scene.nodes.iter().find(|node| node.name == name).unwrap()
}

fn check(scene: &Scene, expected: Expect) {
    let nodes = scene.nodes.iter().map(|node| {
        let indent = "  ".repeat(node.depth as usize);
        format!("{indent}{} ({:?}) {}\n", node.title.text, node.family, node.subtitle.text)
    });
    let edges = scene.edges.iter().map(|edge| {
        let target = edge.target.as_deref().unwrap_or("?");
        format!("{} -> {target} ({:?}) {}", edge.source, edge.family, edge.label.text)
            .trim_end()
            .to_owned()
            + "\n"
    });
    expected.assert_eq(&nodes.chain(edges).collect::<String>());
}

#[test]
fn boxes_show_their_facts_and_arrows_their_families() {
    check(
        &scene(SHOP, |_| {}),
        expect![[r#"
        front (Compute) Compute · 2 CPU · 4 GB
          web (Software) App
          admin (Software) App
        back (Compute) Compute
          api (Software) App
          jobs (Software) App
          db (Software) DBMS · port 5432
        disk (Storage) BlockStorage · 20 GB
        web -> api (Connection) reads
        web -> jobs (Connection) reads
        web -> admin (Dependency) dependency
        back -> disk (Attachment) local_storage
        api -> db (Dependency) dependency
    "#]],
    );
}

#[test]
fn a_collapsed_host_takes_over_the_edges_and_problems_of_its_hosted_nodes() {
    let scene = scene(SHOP, |it| it.collapse = Collapse::Always);
    check(
        &scene,
        expect![[r#"
        front (Compute) Compute · 2 inside · 2 CPU · 4 GB
        back (Compute) Compute · 3 inside
        disk (Storage) BlockStorage · 20 GB
        front -> back (Connection) 2 × reads
        back -> disk (Attachment) local_storage
    "#]],
    );
    let hidden = ItemPath::node("db");
    let badges = scene.badges([(&hidden, Severity::Error)]);
    assert_eq!([0, 1].map(|at| badges.of_node(at).is_some()), [false, true]);
}

#[test]
fn only_a_large_topology_starts_collapsed() {
    let stacks = |count: usize| {
        let stack = |n| {
            format!(
                "    v{n}: {{ type: Compute }}\n    d{n}: {{ type: DBMS, requirements: [ host: v{n} ] }}\n"
            )
        };
        let head = "tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates:\n";
        head.to_owned() + &(0..count).map(stack).collect::<String>()
    };
    assert_eq!(scene(&stacks(150), |_| {}).nodes.len(), 300);
    assert_eq!(scene(&stacks(151), |_| {}).nodes.len(), 151);
    assert_eq!(scene(&stacks(151), |it| it.hosts.push(("v7".into(), false))).nodes.len(), 152);
}

#[test]
fn focus_keeps_the_neighbours_that_the_filter_leaves() {
    let scene = scene(SHOP, |it| {
        it.flat = true;
        it.focus = Some("api".into());
        it.hidden = vec!["tosca.relationships.DependsOn".into()];
    });
    check(
        &scene,
        expect![[r#"
        web (Software) App
        back (Compute) Compute
        api (Software) App
        web -> api (Connection) reads
        api -> back (Hosting) host
    "#]],
    );
}

#[test]
fn a_file_with_only_types_opens_on_them() {
    let types = &SHOP[..SHOP.find("topology_template").unwrap()];
    check(
        &scene(types, |_| {}),
        expect![[r#"
            Feed (Capability) acme
            App (Software) acme
            SoftwareComponent (Software) tosca.nodes · 3 members
            acme.App -> tosca.nodes.SoftwareComponent (Derivation)
            acme.App -> acme.Feed (Requirement) reads
            acme.App -> acme.Feed (Capability) feed
        "#]],
    );
}

#[test]
fn the_order_has_a_box_for_each_wave() {
    check(
        &scene(SHOP, |it| it.view = Some(View::Order)),
        expect![[r#"
        Wave 1 (Wave) 2 nodes at once
          front (Compute) Compute
          disk (Storage) BlockStorage
        Wave 2 (Wave) 2 nodes at once
          admin (Software) App
          back (Compute) Compute
        Wave 3 (Wave) 2 nodes at once
          jobs (Software) App
          db (Software) DBMS · create
        Wave 4 (Wave) 1 node
          api (Software) App
        Wave 5 (Wave) 1 node
          web (Software) App
        Wave 1 -> Wave 2 (Next)
        Wave 2 -> Wave 3 (Next)
        Wave 3 -> Wave 4 (Next)
        Wave 4 -> Wave 5 (Next)
    "#]],
    );
}

#[test]
fn a_cycle_and_what_waits_for_it_are_in_no_wave() {
    let text = SHOP.replace(
        "requirements: [ host: back ]\n",
        "requirements: [ host: back, dependency: api ]\n",
    );
    let scene = scene(&text, |it| it.view = Some(View::Order));
    check(
        &scene,
        expect![[r#"
        Wave 1 (Wave) 2 nodes at once
          front (Compute) Compute
          disk (Storage) BlockStorage
        Wave 2 (Wave) 2 nodes at once
          admin (Software) App
          back (Compute) Compute
        Wave 3 (Wave) 1 node
          jobs (Software) App
        Cycle 1 (Cycle) No order: they need each other
          api (Software) App
          db (Software) DBMS · create
        Blocked (Cycle) Waiting for a cycle
          web (Software) App
        Wave 1 -> Wave 2 (Next)
        Wave 2 -> Wave 3 (Next)
        api -> db (Dependency) dependency
        db -> api (Dependency) dependency
    "#]],
    );
    assert_eq!(scene.to_svg(&SvgOptions::default()).matches("data-wave").count(), 3);
}

#[test]
fn a_workflow_has_paths_for_success_and_failure() {
    check(
        &scene(SHOP, |it| it.view = Some(View::Workflow("restart".into()))),
        expect![[r#"
        stop (Software) db · stop
        start (Software) db · start, set started
        give_up (Group) public · set error
        stop -> start (Success)
        stop -> give_up (Failure) on failure
    "#]],
    );
    assert_eq!(
        scene(SHOP, |it| it.view = Some(View::Workflow("gone".into()))).view,
        View::Topology
    );
}

#[test]
fn etsi_nodes_are_known_by_name_and_a_port_stands_between_machine_and_network() {
    let text = "\
tosca_definitions_version: tosca_simple_yaml_1_2
node_types:
  acme.Firewall: { derived_from: tosca.nodes.nfv.VNF }
  tosca.nodes.nfv.VNF: {}
  tosca.nodes.nfv.Vdu.Compute: {}
  tosca.nodes.nfv.Vdu.VirtualBlockStorage: {}
  tosca.nodes.nfv.VnfVirtualLink: {}
  tosca.nodes.nfv.VduCp: {}
topology_template:
  node_templates:
    vnf: { type: acme.Firewall }
    vdu: { type: tosca.nodes.nfv.Vdu.Compute }
    disk: { type: tosca.nodes.nfv.Vdu.VirtualBlockStorage }
    net: { type: tosca.nodes.nfv.VnfVirtualLink }
    cp:
      type: tosca.nodes.nfv.VduCp
      requirements:
        - binding: { node: vdu, relationship: tosca.relationships.nfv.VirtualBindsTo }
        - link: { node: net, relationship: tosca.relationships.nfv.VirtualLinksTo }
";
    let scene = scene(text, |it| it.view = Some(View::Topology));
    use NodeFamily::*;
    let families = ["vnf", "vdu", "disk", "net", "cp"].map(|name| node(&scene, name).family);
    assert_eq!(families, [Vnf, Vdu, Storage, VirtualLink, ConnectionPoint]);
    assert!(["vdu", "cp", "net"].map(|name| node(&scene, name).frame.y).is_sorted_by(|a, b| a < b));
    assert_eq!(scene.edges[0].points.last().unwrap().y, node(&scene, "vdu").frame.bottom());
}

#[test]
fn a_new_value_moves_nothing() {
    let mut layouts = LayoutCache::default();
    let mut draw = |text: &str| layouts.lay_out(&diagram(analyze(text).as_ref())).unwrap();
    let before = draw(SHOP);
    for (old, new) in [("4 GB", "128 GB"), ("port: 5432", ""), ("20 GB", "2000000000000000 GB")] {
        let after = draw(&SHOP.replace(old, new));
        assert_ne!(after.nodes, before.nodes);
        assert!(after.nodes.iter().zip(&before.nodes).all(|(a, b)| a.frame == b.frame));
        assert_eq!(after.edges, before.edges);
    }
}

#[test]
fn an_overlay_is_drawn_when_it_is_on_and_never_around_a_non_member() {
    let laid_out = scene(SHOP, |_| {});
    let members =
        |at: usize| laid_out.members_of(at).into_iter().map(|it| &*laid_out.nodes[it].name);
    assert_eq!(members(1).collect::<Vec<_>>(), ["web", "api", "disk"]);
    let arrangement = Arrangement { groups: true, ..Default::default() };
    let scene = laid_out.arranged(&arrangement);
    let svg = scene.to_svg(&SvgOptions::default());
    assert!(svg.contains(r#"data-group="public""#) && !svg.contains("data-policy"));
    assert_eq!(svg.matches(r#"class="dg-name""#).count(), 2);
    assert_eq!(svg.matches(r#"class="dg-outline""#).count(), 0);
}

#[test]
fn find_ranks_names_before_types_and_values_and_keeps_secrets() {
    let analysis = analyze(SHOP);
    let find = |text| {
        let found = toscope_diagram::find(analysis.as_ref(), None, text).matches.into_iter();
        found.map(|it| format!("{} {:?}: {}", it.name, it.hosts, it.detail)).collect::<Vec<_>>()
    };
    assert_eq!(find("DB"), ["db [\"back\"]: DBMS"]);
    assert_eq!(find("dbms"), ["db [\"back\"]: tosca.nodes.DBMS"]);
    assert_eq!(find("543"), ["db [\"back\"]: port: 5432"]);
    assert_eq!(find("num_cpus: 2"), ["front []: num_cpus: 2"]);
    assert_eq!(find("ap")[..2], ["api [\"back\"]: App", "web [\"front\"]: acme.App"]);
    assert_eq!([find("hush").len(), find(" ").len()], [0, 0]);
}

#[test]
fn an_abstract_node_leads_to_its_substitute() {
    let head = "tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n";
    let mut workspace = Workspace::new();
    let nodes = "  node_templates:\n    a: { type: Compute, directives: [ substitute ] }\n    b: { type: Compute }\n";
    workspace.set_file("a.yaml", head.to_owned() + nodes);
    workspace
        .set_file("vm.yaml", head.to_owned() + "  substitution_mappings: { node_type: Compute }\n");
    let scene = diagram(workspace.analyze("a.yaml").as_ref()).layout().unwrap();
    assert_eq!(
        ["a", "b"].map(|it| node(&scene, it).substitute.as_deref()),
        [Some("vm.yaml"), None]
    );
    let buttons = |mode| {
        node(&scene, "a")
            .markup(mode, None)
            .children
            .iter()
            .filter(|it| it.class == "dg-button")
            .count()
    };
    assert_eq!([RenderMode::Interactive, RenderMode::Static].map(buttons), [1, 0]);
}

#[test]
fn hosts_are_subgraphs_in_mermaid_and_clusters_in_dot() {
    let mut options = ViewOptions::default();
    options.focus = Some("db".into());
    let diagram = analyze(&SHOP.replace("api", r#"a"p<i>&\"#)).diagram_with(&options);
    expect![[r#"
        flowchart TB
          subgraph n0["back · Compute"]
            n1("a#34;p#60;i#62;#38;#92;<br>App")
            n2("db<br>DBMS · port 5432")
          end
          n1 -.->|"dependency"| n2
    "#]]
    .assert_eq(&diagram.to_mermaid());
    expect![[r##"
        digraph tosca {
          rankdir=TB;
          graph [fontname="Helvetica", style="rounded,filled", color="#c3cedc", fillcolor="#eef2f7"];
          node [fontname="Helvetica", fontsize=11, shape=box, style="rounded,filled", color="#64748b", fillcolor="white"];
          edge [fontname="Helvetica", fontsize=10, color="#64748b"];
          subgraph cluster_0 {
            n0 [label="back\nCompute"];
            n1 [label="a\"p<i>&amp;\\\nApp"];
            n2 [label="db\nDBMS · port 5432"];
          }
          n1 -> n2 [label="dependency", arrowhead=vee, style=dotted];
        }
    "##]].assert_eq(&diagram.to_dot());
}
