//! A fragment is drawn and edited within its parent, whose parts stay in the parent's text.

use toscope_core::{
    Analysis, Connection, Detail, Intent, ItemPath, NewNode, NewValue, Rename, Structure,
    SvgOptions, Workspace,
};

const FRAGMENT: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
metadata: { parents: [vm.yaml, spare.yaml] }
topology_template:
  inputs:
    cpus: { default: 4 }
  node_templates:
    web:
      type: WebServer
      requirements:
        - host: server
";

const PARENT: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    cpus: { type: integer, default: 2 }
    zone: { type: string, default: north }
  node_templates:
    server:
      type: Compute
      description: The machine.
      capabilities:
        host: { properties: { num_cpus: { get_input: cpus } } }
      requirements:
        - dependency: gateway
    gateway: { type: Compute }
";

fn analyze(fragment: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("web.yaml", fragment.into());
    workspace.set_file("vm.yaml", PARENT.into());
    workspace.set_file("spare.yaml", format!("{PARENT}    standby: {{ type: Compute }}\n"));
    workspace.analyze("web.yaml")
}

#[test]
fn the_graph_is_that_of_the_merged_template() {
    let graph = analyze(FRAGMENT).graph();
    let names: Vec<_> = graph["nodes"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["web", "server", "gateway"]);
    assert_eq!(graph["nodes"][0]["host"], "server");
    assert_eq!(graph["nodes"][1]["capabilities"]["host"]["properties"]["num_cpus"], 4);
}

#[test]
fn only_the_parts_of_the_parent_are_dimmed() {
    let svg = analyze(FRAGMENT).diagram().layout().unwrap().to_svg(&SvgOptions::default());
    let is_dimmed = |attribute: &str| {
        svg.split("<g ").find(|it| it.contains(attribute)).unwrap().contains("dg-dimmed")
    };
    let parts = [r#"data-node="web""#, r#"data-node="server""#, r#"data-target="gateway""#];
    assert_eq!(parts.map(is_dimmed), [false, true, true]);
}

#[test]
fn a_node_of_the_parent_is_shown_as_written_there() {
    let (analysis, server) = (analyze(FRAGMENT), ItemPath::node("server"));
    assert!(!toscope_ide::form(analysis.as_ref(), &server).unwrap().is_editable);
    let field = toscope_ide::field(analysis.as_ref(), &server.keyname("description")).unwrap();
    assert!(format!("{field:?}").contains("The machine."), "{field:?}");
    assert!(analysis.as_ref().outline().iter().all(|it| it.path.enclosing_node() == Some("web")));
}

#[test]
fn no_edit_writes_a_part_of_a_parent() {
    let (analysis, server) = (analyze(FRAGMENT), ItemPath::node("server"));
    let value = || NewValue::Yaml("8".into());
    let owner = server.capability("host");
    for intent in [
        Intent::SetProperty { owner: owner.clone(), property: "num_cpus".into(), value: value() },
        Intent::UnsetProperty { owner, property: "num_cpus".into() },
        Intent::SetInputDefault { input: "zone".into(), value: value() },
        Intent::Detail(Detail::Set { at: server.keyname("description"), value: value() }),
        Intent::Structure(Structure::Remove { nodes: vec!["web".into(), "server".into()] }),
        Intent::Structure(Structure::Duplicate { node: "server".into(), name: "twin".into() }),
        Intent::Structure(Structure::Connect(Connection::new("gateway", "dependency", "web"))),
        Intent::Structure(Structure::Add(NewNode::new("standby", "Compute"))),
        Intent::Rename(Rename::node("server", "machine")),
        Intent::Rename(Rename::new(server.clone().in_file("vm.yaml"), "machine")),
        Intent::Rename(Rename::node("web", "standby")),
        Intent::Rename(Rename::new(ItemPath::topology_input("cpus"), "cores")),
    ] {
        let refusal = analysis.edit(&intent).expect_err(&format!("{intent:?}"));
        assert!(refusal.message.contains("the parent `"), "{intent:?}: {refusal:?}");
    }
}

#[test]
fn its_own_parts_are_edited_and_may_name_those_of_the_parent() {
    let analysis = analyze(FRAGMENT);
    let mut app = NewNode::new("app", "SoftwareComponent");
    app.host = Some("server".into());
    let cpus = Intent::SetInputDefault { input: "cpus".into(), value: NewValue::Yaml("8".into()) };
    let added =
        "    app:\n      type: SoftwareComponent\n      requirements:\n        - host: server\n";
    for (intent, expected) in [
        (cpus, FRAGMENT.replace("default: 4", "default: 8")),
        (Intent::Rename(Rename::node("web", "www")), FRAGMENT.replace("web:", "www:")),
        (
            Intent::Structure(Structure::Move { node: "web".into(), host: Some("gateway".into()) }),
            FRAGMENT.replace("host: server", "host: gateway"),
        ),
        (Intent::Structure(Structure::Add(app)), format!("{FRAGMENT}{added}")),
    ] {
        let patches = analysis.edit(&intent).unwrap().patches;
        assert!(patches.iter().all(|it| it.span.file == analysis.entry().id()));
        let text = analysis.entry().patched(&patches);
        assert_eq!(text.replace("\n\n", "\n"), expected);
        assert_eq!(analyze(&text).diagnostics(), []);
    }
}
