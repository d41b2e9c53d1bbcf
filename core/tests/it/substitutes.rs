//! The topologies of a package: which stand in for a node, and how they are drawn and found.

use std::io::Cursor;

use serde_json::json;
use toscope_core::{
    Analysis, Archive, Collapse, ItemPath, NewValue, Severity, View, ViewOptions, Workspace,
};
use toscope_diagram::{RenderMode, Scene, SceneNode, diagram_with, find};
use zip::CompressionMethod;

use crate::support::archives::zip_with;

const VERSION: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const META: &str = "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: Us\nEntry-Definitions: main.yaml\n";
const TYPES: &str = "
node_types:
  tosca.nodes.nfv.VNF:
    derived_from: tosca.nodes.Root
    properties:
      descriptor_id: { type: string, required: false }
      flavour_id: { type: string, required: false }
  acme.Gateway:
    derived_from: tosca.nodes.nfv.VNF
    properties:
      cpus: { type: integer, required: false }
      tier: { type: string, required: false }
    capabilities: { front: tosca.capabilities.Endpoint }
    requirements:
      - logs: { capability: tosca.capabilities.Node, occurrences: [ 0, 1 ] }
  acme.Cache: { derived_from: tosca.nodes.nfv.VNF }
  acme.Client:
    derived_from: tosca.nodes.Root
    requirements:
      - calls: { capability: tosca.capabilities.Endpoint, relationship: ConnectsTo }
";

/// A template with these lines under `topology_template`.
fn template(lines: &[&str]) -> String {
    format!("{VERSION}imports: [ types.yaml ]\ntopology_template:\n  {}\n", lines.join("\n  "))
}

fn main_with(nodes: &str) -> (&'static str, String) {
    ("main.yaml", template(&[&format!("node_templates: {{ {nodes} }}")]))
}

/// `mappings` follow the node type. It has the VNF's own node, and a machine called `vm`.
fn flavour(vm: &str, mappings: &str) -> String {
    template(&[
        &format!("substitution_mappings: {{ node_type: acme.Gateway, {mappings} }}"),
        &format!("node_templates: {{ vnf: {{ type: acme.Gateway }}, {vm}: {{ type: Compute }} }}"),
    ])
}

fn two_flavours(nodes: &str) -> Vec<(&'static str, String)> {
    let filter = "substitution_filter: { properties: [ flavour_id: { equal: large } ] }";
    vec![
        main_with(nodes),
        ("a.yaml", flavour("one", "properties: { flavour_id: small }")),
        ("b.yaml", flavour("many", filter)),
    ]
}

/// Nothing imports or names any of `files` but `main.yaml`.
fn package(files: &[(&str, String)]) -> Workspace {
    let types = VERSION.to_owned() + TYPES;
    let mut all = vec![("TOSCA-Metadata/TOSCA.meta", META), ("types.yaml", &*types)];
    all.extend(files.iter().map(|(path, text)| (*path, text.as_str())));
    let mut workspace = Workspace::new();
    let zip = zip_with(CompressionMethod::Stored, &all);
    workspace.set_archive("p.csar", Archive::read(Cursor::new(zip)));
    workspace
}

fn analyze(files: &[(&str, String)]) -> Analysis {
    package(files).analyze("p.csar")
}

fn scene_with(analysis: &Analysis, set: impl FnOnce(&mut ViewOptions)) -> Scene {
    let mut options = ViewOptions::default();
    options.view = Some(View::Topology);
    set(&mut options);
    diagram_with(analysis.as_ref(), &options).layout().unwrap()
}

fn scene(analysis: &Analysis) -> Scene {
    scene_with(analysis, |_| {})
}

fn keys(scene: &Scene) -> Vec<String> {
    let mut keys: Vec<String> = scene.nodes.iter().map(|it| it.key().into()).collect();
    keys.sort();
    keys
}

fn node<'a>(scene: &'a Scene, key: &str) -> &'a SceneNode {
    scene.nodes.iter().find(|it| it.key() == key).unwrap()
}

fn names(analysis: &Analysis) -> Vec<&str> {
    analysis.topologies().map(|it| it.name).collect()
}

/// The candidates for the first node, and the one that its values choose.
fn substitutes(analysis: &Analysis) -> (Vec<&str>, Option<&str>) {
    let found = analysis.as_ref().substitutes(&analysis.as_ref().topology, 0);
    let names: Vec<_> = found.candidates.iter().map(|it| it.name).collect();
    let decided = found.decided.map(|it| names[it]);
    (names, decided)
}

fn problems(analysis: &Analysis) -> Vec<&str> {
    analysis.diagnostics().iter().map(|it| it.message.as_str()).collect()
}

#[test]
fn the_first_flavour_is_drawn_until_another_is_chosen() {
    let analysis = analyze(&two_flavours("gw: { type: acme.Gateway }"));
    assert_eq!(problems(&analysis), [""; 0]);
    assert_eq!(names(&analysis), ["main.yaml", "small", "large"]);
    assert_eq!(substitutes(&analysis), (vec!["small", "large"], None));
    // Neither flavour stands in for the other's node `vnf`.
    assert_eq!(keys(&scene(&analysis)), ["gw", "gw › one", "gw › vnf"]);

    let chosen =
        scene_with(&analysis, |it| it.substitutes.push((ItemPath::node("gw"), "large".into())));
    assert_eq!(keys(&chosen), ["gw", "gw › many", "gw › vnf"]);
    assert_eq!(
        node(&chosen, "gw › many").id,
        Some(ItemPath::node("many").in_file("p.csar/b.yaml"))
    );
    let markup = node(&chosen, "gw").markup(RenderMode::Interactive, None);
    let tabs = markup.children.iter().filter(|it| it.class.starts_with("dg-tab"));
    let tabs = tabs.map(|it| it.attributes.iter().map(|it| &*it.1).collect::<Vec<_>>());
    assert_eq!(
        tabs.collect::<Vec<_>>(),
        [["small", "button", "false"], ["large", "button", "true"]]
    );
}

#[test]
fn a_flavour_id_decides_in_each_of_its_spellings() {
    let spellings = [
        "properties: { flavour_id: large }",
        "properties: { flavour_id: { value: large } }",
        "substitution_filter: { properties: [ flavour_id: { equal: large } ] }",
        "substitution_filter: { properties: [ flavour_id: large ] }",
        "substitution_filter: { properties: [ flavour_id: [ valid_values: [ large ] ] ] }",
    ];
    let on_node =
        flavour("many", "").replace("Gateway },", "Gateway, properties: { flavour_id: large } },");
    for text in spellings.map(|it| flavour("many", it)).into_iter().chain([on_node]) {
        let mut files =
            two_flavours("gw: { type: acme.Gateway, properties: { flavour_id: large } }");
        files[2].1 = text;
        let analysis = analyze(&files);
        assert_eq!(
            substitutes(&analysis),
            (vec!["small", "large"], Some("large")),
            "{}",
            files[2].1
        );
        assert!(keys(&scene(&analysis)).contains(&"gw › many".into()));
    }
}

#[test]
fn a_filter_rules_out_and_an_unmet_one_is_no_problem() {
    let tier =
        |it: &str| flavour(it, &format!("substitution_filter: {{ properties: [ tier: {it} ] }}"));
    let with = |value: &str| {
        let main =
            main_with(&format!("gw: {{ type: acme.Gateway, properties: {{ tier: {value} }} }}"));
        analyze(&[main, ("a.yaml", tier("gold")), ("b.yaml", tier("iron"))])
    };
    assert_eq!(substitutes(&with("iron")), (vec!["b.yaml"], Some("b.yaml")));
    assert_eq!(substitutes(&with("tin")), (vec![], None));
    assert_eq!(problems(&with("tin")), [""; 0]);
}

#[test]
fn a_descriptor_id_ties_a_generic_node_to_its_descriptor() {
    let main = main_with("gw: { type: tosca.nodes.nfv.VNF, properties: { descriptor_id: '2' } }");
    let of =
        |id| flavour("vm", &format!("properties: {{ descriptor_id: '{id}', flavour_id: f{id} }}"));
    assert_eq!(substitutes(&analyze(&[main, ("a.yaml", of(1)), ("b.yaml", of(2))])).0, ["f2"]);
}

#[test]
fn flavours_with_one_id_go_by_their_files() {
    let mut files = two_flavours("gw: { type: acme.Gateway }, cache: { type: acme.Cache }");
    files.push(("c.yaml", files[1].1.replace("Gateway", "Cache")));
    let mut workspace = package(&files);
    let whole = workspace.analyze("p.csar");
    assert_eq!(names(&whole), ["main.yaml", "a.yaml", "large", "c.yaml"]);
    assert_eq!(node(&scene(&whole), "cache").topologies[0].label, "small");
    let mut error = |name| workspace.analyze_topology(&whole, name).err().unwrap().to_string();
    assert_eq!(
        error("small"),
        "several flavours are called `small`; choose one by its file: `a.yaml` or `c.yaml`"
    );
    let choices = "the choices are `main.yaml`, `a.yaml`, `large`, `c.yaml`";
    assert_eq!(error("types.yaml"), format!("there is no topology `types.yaml`; {choices}"));
    assert_eq!(
        workspace.analyze_topology(&whole, "c.yaml").unwrap().entry().path(),
        "p.csar/c.yaml"
    );
}

#[test]
fn an_opened_flavour_keeps_what_it_has_from_its_package() {
    let mut files = two_flavours("gw: { type: acme.Gateway }");
    files[2].1 = files[2].1.replace("imports: [ types.yaml ]\n", "");
    files.push(("demo.yaml", main_with("vm: { type: Compute }").1));
    let mut workspace = package(&files);
    let whole = workspace.analyze("p.csar");
    let large = workspace.analyze_topology(&whole, "large").unwrap();
    assert_eq!(problems(&large), [""; 0]);
    assert_eq!(keys(&scene(&large)), ["many", "vnf"]);
    assert_eq!(large.graph()["topologies"][0], json!({ "name": "large", "file": "b.yaml" }));
    assert_eq!(names(&large), ["large", "main.yaml", "small"]);
    assert_eq!(keys(&scene(&workspace.analyze_topology(&whole, "demo.yaml").unwrap())), ["vm"]);

    files.push(("types.yaml", VERSION.to_owned() + TYPES));
    files.push(("TOSCA-Metadata/TOSCA.meta", META.into()));
    let mut project = Workspace::new();
    files.iter().for_each(|(path, text)| _ = project.set_file(path, text.clone()));
    project.as_mut().set_project(&Vec::from_iter(files.iter().map(|it| it.0.into())), false);
    let large = project.analyze("b.yaml");
    assert_eq!((problems(&large), names(&large)), (vec![], vec!["large", "main.yaml", "small"]));
}

#[test]
fn an_entry_file_that_is_a_flavour_has_the_others_beside_it() {
    let mut files = two_flavours("");
    files[0].1 = files.remove(1).1;
    let analysis = analyze(&files);
    assert_eq!(names(&analysis), ["small", "large"]);
    assert_eq!(keys(&scene(&analysis)), ["one", "vnf"]);
}

#[test]
fn a_service_finds_its_vnf_with_the_built_in_types_of_etsi() {
    let with_etsi = |text: String| text.replace("types.yaml", "etsi_nfv_sol001_vnfd_types.yaml");
    let vnf = flavour("vm", "properties: { descriptor_id: '2', flavour_id: small }");
    let vnf = with_etsi(vnf).replace("acme.Gateway", "tosca.nodes.nfv.VNF");
    let main = main_with("gw: { type: tosca.nodes.nfv.VNF, properties: { descriptor_id: '2' } }");
    let analysis = analyze(&[(main.0, with_etsi(main.1)), ("a.yaml", vnf)]);
    assert_eq!(keys(&scene(&analysis)), ["gw", "gw › vm", "gw › vnf"]);
}

#[test]
fn a_filter_of_2_0_chooses_and_names_a_flavour() {
    let head = "tosca_definitions_version: tosca_2_0\n";
    let mut workspace = Workspace::new();
    let types =
        "node_types:\n  Vnf: { properties: { flavour_id: { type: string } } }\n  Part: {}\n";
    workspace.set_file("types.yaml", head.to_owned() + types);
    let start = format!("{head}imports: [ types.yaml ]\nservice_template:\n");
    for id in ["large", "small"] {
        let filter = format!("{{ $equal: [ {{ $get_property: [ SELF, flavour_id ] }}, {id} ] }}");
        let mappings = format!("{{ node_type: Vnf, substitution_filter: {filter} }}");
        let rest = format!(
            "  substitution_mappings: {mappings}\n  node_templates: {{ {id}: {{ type: Part }} }}\n"
        );
        workspace.set_file(&format!("{id}.yaml"), start.clone() + &rest);
    }
    let nodes = "  node_templates: { a: { type: Vnf, properties: { flavour_id: small } } }\n";
    workspace.set_file("main.yaml", start + nodes);
    assert_eq!(
        substitutes(&workspace.analyze("main.yaml")),
        (vec!["large", "small"], Some("small"))
    );
}

#[test]
fn outside_a_package_a_substitute_shares_the_file_of_its_type() {
    let mut workspace = Workspace::new();
    for (path, text) in two_flavours("gw: { type: acme.Gateway }") {
        workspace.set_file(&format!("ours/{path}"), text.clone());
        workspace.set_file(&format!("theirs/{path}"), text.replace("Compute", "Misspelt"));
    }
    workspace.set_file("ours/types.yaml", VERSION.to_owned() + TYPES);
    let analysis = workspace.analyze("ours/main.yaml");
    assert_eq!(
        (problems(&analysis), names(&analysis)),
        (vec![], vec!["main.yaml", "small", "large"])
    );
}

#[test]
fn a_substitute_neither_supplies_a_type_nor_clashes_with_one() {
    let mut files = two_flavours("gw: { type: acme.Gateway }");
    files[1].1 += "node_types: { acme.Part: { derived_from: Compute } }\n";
    files[2].1 += "node_types: { acme.Part: { derived_from: DBMS } }\n";
    assert_eq!(problems(&analyze(&files)), [""; 0]);
    files[0].1 = files[0].1.replace("imports: [ types.yaml ]\n", "");
    assert_eq!(analyze(&files).diagnostics()[0].rule.code(), "unknown-type");
}

#[test]
fn mapped_ends_and_values_reach_each_copy() {
    let inner = template(&[
        "inputs: { size: { type: integer, default: 1 } }",
        "substitution_mappings:",
        "  node_type: acme.Gateway",
        "  properties: { cpus: [ size ] }",
        "  capabilities: { front: [ vm, endpoint ] }",
        "  requirements: { logs: [ vm, dependency ] }",
        "node_templates:",
        "  vm: { type: Compute, capabilities: { host: { properties: { num_cpus: { get_input: size } } } } }",
    ]);
    let main = template(&[
        "inputs: { open: { type: integer }, password: { type: integer, default: 7 } }",
        "node_templates:",
        "  a: { type: acme.Gateway, properties: { cpus: 4 }, requirements: [ logs: user ] }",
        "  b: { type: acme.Gateway }",
        "  c: { type: acme.Gateway, properties: { cpus: { get_input: open } } }",
        "  d: { type: acme.Gateway, properties: { cpus: { get_input: password } } }",
        "  user: { type: acme.Client, requirements: [ calls: b ] }",
    ]);
    let mut workspace = package(&[("main.yaml", main), ("vm.yaml", inner)]);
    let analysis = workspace.analyze("p.csar");
    let drawn = scene(&analysis);
    let subtitles =
        ["a", "b", "c", "d"].map(|it| &*node(&drawn, &format!("{it} › vm")).subtitle.text);
    assert_eq!(subtitles, ["Compute · 4 CPU", "Compute · 1 CPU", "Compute", "Compute"]);
    let edges = |scene: &Scene| -> Vec<_> {
        let key = |at: usize| scene.nodes[at].key();
        scene
            .edges
            .iter()
            .filter(|it| !it.relationships.is_empty())
            .map(|it| format!("{} → {}", key(it.ends.0), key(it.ends.1.unwrap())))
            .collect()
    };
    assert_eq!(edges(&drawn), ["a › vm → user", "user → b › vm"]);
    assert_eq!(
        edges(&scene_with(&analysis, |it| it.hosts.push(("b".into(), true))))[1],
        "user → b"
    );
    let focused = scene_with(&analysis, |it| it.focus = Some("a".into()));
    assert_eq!(keys(&focused), ["a", "a › capabilities.front", "a › vm", "user"]);

    workspace.try_input("open", Some(NewValue::Yaml("8".into())));
    let tried = scene(&workspace.analyze("p.csar"));
    assert_eq!(node(&tried, "c › vm").subtitle.text, "Compute · 8 CPU*");
}

#[test]
fn a_problem_inside_gives_each_copy_a_badge() {
    let mut files = two_flavours(
        "a: { type: acme.Gateway }, b: { type: acme.Gateway }, one: { type: Compute }",
    );
    files[1].1 = files[1].1.replace("type: Compute", "type: Compute, properties: { odd: 1 }");
    let analysis = analyze(&files);
    let scene = scene_with(&analysis, |it| it.hosts.push(("b".into(), true)));
    let errors = analysis.diagnostics().iter().filter(|it| it.severity == Severity::Error);
    let badges = scene.badges(errors.filter_map(|it| Some((it.subject.as_ref()?, it.severity))));
    let marked = (0..scene.nodes.len()).filter(|&at| badges.of_node(at).is_some());
    let mut marked: Vec<_> = marked.map(|at| scene.nodes[at].key()).collect();
    marked.sort();
    assert_eq!(marked, ["a › one", "b"]);
}

#[test]
fn find_leads_into_a_flavour_that_is_not_shown() {
    let analysis = analyze(&two_flavours("gw: { type: acme.Gateway }"));
    let found = find(analysis.as_ref(), None, "many").matches.remove(0);
    assert_eq!((found.topology.as_deref(), &found.hosts[..]), (Some("large"), &["gw".into()][..]));
    let scene = scene_with(&analysis, |it| it.substitutes = found.substitutes.clone());
    assert_eq!(node(&scene, found.key.as_ref().unwrap()).id, Some(found.id));
}

/// Each level has `width` nodes that the next one substitutes, and the last leads back to the first.
fn nested(levels: usize, width: usize) -> Analysis {
    let mut workspace = Workspace::new();
    let types = (0..levels).map(|it| format!("  T{it}: {{ derived_from: tosca.nodes.Root }}\n"));
    workspace.set_file("types.yaml", format!("{VERSION}node_types:\n{}", String::from_iter(types)));
    for level in 0..levels {
        let nodes = (0..width).map(|it| format!("n{it}: {{ type: T{} }}", (level + 1) % levels));
        let text = template(&[
            &format!("substitution_mappings: {{ node_type: T{level} }}"),
            &format!("node_templates: {{ {} }}", Vec::from_iter(nodes).join(", ")),
        ]);
        workspace.set_file(&format!("{level}.yaml"), text);
    }
    workspace.analyze("0.yaml")
}

#[test]
fn cycles_end_and_deep_levels_start_collapsed() {
    assert_eq!(keys(&scene(&nested(3, 1))), ["n0", "n0 › n0", "n0 › n0 › n0"]);
    let analysis = nested(4, 3);
    assert_eq!(scene(&analysis).nodes.len(), 3 + 9 + 27);
    assert_eq!(
        scene_with(&analysis, |it| it.collapse = Collapse::Never).nodes.len(),
        3 + 9 + 27 + 81
    );
}

#[test]
fn a_picture_says_where_it_stops() {
    let mut options = ViewOptions::default();
    options.collapse = Collapse::Never;
    for analysis in [nested(12, 10), nested(30, 1)] {
        let mermaid = analysis.diagram_with(&options).to_mermaid();
        assert!(mermaid.contains("too large to draw") && mermaid.lines().count() < 15_000);
    }
}
