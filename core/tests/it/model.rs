//! What an analysis tells about a template: its graph, its outline and the inspector's forms.

use expect_test::expect;
use serde_json::json;
use toscope_core::{Analysis, ItemPath, Workspace};
use toscope_ide::{Field, Form, Widget};

fn analyze(body: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace
        .set_file("a.yaml", format!("tosca_definitions_version: tosca_simple_yaml_1_3\n{body}"));
    workspace.analyze("a.yaml")
}

fn node(analysis: &Analysis, name: &str) -> Form {
    toscope_ide::form(analysis.as_ref(), &ItemPath::node(name)).unwrap()
}

fn field<'a>(form: &'a Form, name: &str) -> &'a Field {
    form.sections.iter().flat_map(|section| &section.fields).find(|it| it.name == name).unwrap()
}

const SHOP: &str = "
topology_template:
  inputs:
    port: { type: integer, default: 5432 }
    secret: { type: string }
  relationship_templates:
    mount: { type: AttachesTo, properties: { location: /data, device: sda } }
  node_templates:
    orders:
      type: Database
      properties: { name: 1.10, port: { get_property: [HOST, port] }, password: { get_input: secret } }
      requirements: [host: dbms, dependency: tosca.nodes.Compute]
    dbms: { type: DBMS, properties: { port: { get_input: port } }, requirements: [host: vm] }
    vm:
      type: Compute
      capabilities: { host: { properties: { mem_size: 4 GB, num_cpus: 0 } } }
      requirements:
        - local_storage: { node: disk, relationship: { type: mount, properties: { device: sdb } } }
    disk: { type: BlockStorage, properties: { name: disk } }
  groups:
    all: { type: Root, members: [vm] }
  outputs:
    url: { value: { concat: ['db://', { get_property: [orders, name] }, ':', { get_input: port }] } }
    part: { value: { token: [{ join: [[a, 1.10, c], '-'] }, '-', 1] } }
    address: { value: { concat: ['http://', { get_attribute: [vm, public_address] }] } }
";

#[test]
fn the_graph_has_full_names_defaults_and_what_functions_give() {
    let graph = analyze(SHOP).graph();
    let orders = &graph["nodes"][0];
    assert_eq!(
        (&orders["type"], &orders["host"]),
        (&json!("tosca.nodes.Database"), &json!("dbms"))
    );
    assert_eq!(
        orders["properties"],
        json!({"name": "1.10", "port": 5432, "password": {"get_input": "secret"}})
    );
    assert_eq!(orders["capabilities"]["database_endpoint"]["properties"]["protocol"], "tcp");
    assert_eq!(graph["nodes"][2]["capabilities"]["host"]["properties"]["mem_size"], "4 GB");
    assert_eq!(graph["inputs"], json!({"port": 5432}));
    let later = json!({"concat": ["http://", {"get_attribute": ["vm", "public_address"]}]});
    assert_eq!(
        graph["outputs"],
        json!({"url": "db://1.10:5432", "part": "1.10", "address": later})
    );
    assert_eq!(
        graph["groups"],
        json!([{"name": "all", "type": "tosca.groups.Root", "members": ["vm"]}])
    );
    assert_eq!(graph["order"], json!([["disk"], ["vm"], ["dbms"], ["orders"]]));
}

#[test]
fn edges_say_where_they_end() {
    let edges = analyze(SHOP).graph()["edges"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{it}\n"))
        .collect::<String>();
    expect![[r#"
        {"source":"orders","requirement":"host","target":"dbms","capability":"host","relationship":"tosca.relationships.HostedOn","properties":{},"resolution":"explicit"}
        {"source":"orders","requirement":"dependency","target":"vm","capability":"feature","relationship":"tosca.relationships.DependsOn","properties":{},"resolution":"matched"}
        {"source":"dbms","requirement":"host","target":"vm","capability":"host","relationship":"tosca.relationships.HostedOn","properties":{},"resolution":"explicit"}
        {"source":"vm","requirement":"local_storage","target":"disk","capability":"attachment","relationship":"tosca.relationships.AttachesTo","properties":{"device":"sdb","location":"/data"},"resolution":"explicit"}
    "#]].assert_eq(&edges);
}

#[test]
fn values_that_need_each_other_or_double_stay_as_written() {
    let doubling = (1..64).map(|n| {
        let before = format!("{{ get_property: [n{}, name] }}", n - 1);
        format!("    n{n}: {{ type: Database, properties: {{ name: {{ concat: [{before}, {before}] }} }} }}\n")
    });
    let analysis = analyze(&format!(
        "topology_template:\n  node_templates:
    own: {{ type: Database, properties: {{ name: {{ get_property: [SELF, name] }} }} }}
    n0: {{ type: Database, properties: {{ name: ab }} }}\n{}",
        doubling.collect::<String>()
    ));
    let graph = analysis.graph();
    let name = |index: usize| &graph["nodes"][index]["properties"]["name"];
    assert_eq!(*name(0), json!({"get_property": ["SELF", "name"]}));
    assert_eq!(name(3), "abababab");
    assert!(name(64)["concat"].is_array());
}

#[test]
fn a_form_has_every_property_with_a_fitting_widget() {
    let analysis = analyze(SHOP);
    let orders = node(&analysis, "orders");
    assert_eq!(orders.types.iter().map(|it| &it.short).collect::<Vec<_>>(), ["Database", "Root"]);
    let [name, port, user, secure, initiator] =
        ["name", "port", "user", "secure", "initiator"].map(|it| field(&orders, it));
    assert_eq!(
        (&name.widget, name.value.as_deref(), name.required),
        (&Widget::Text, Some("1.10"), true)
    );
    assert_eq!(
        (&port.widget, port.value.as_deref()),
        (&Widget::Yaml, Some("{ get_property: [HOST, port] }"))
    );
    assert_eq!((&user.widget, &user.value, user.required), (&Widget::Text, &None, false));
    assert_eq!((&secure.widget, secure.default.as_deref()), (&Widget::Checkbox, Some("false")));
    assert!(matches!(&initiator.widget, Widget::Choice(choices) if choices.len() == 3));
    let dbms = node(&analysis, "dbms");
    assert_eq!(
        field(&dbms, "component_version").inherited_from.as_deref(),
        Some("tosca.nodes.SoftwareComponent")
    );
    assert_eq!(dbms.used_by[0].node.as_deref(), Some("orders"));
}

#[test]
fn a_problem_stands_at_its_field() {
    let analysis = analyze(SHOP);
    let vm = node(&analysis, "vm");
    let cpus = field(&vm, "num_cpus");
    assert_eq!(
        (&cpus.widget, &cpus.constraints[..]),
        (&Widget::Number, &["at least `1`".to_owned()][..])
    );
    let [problem] = cpus.problems[..] else { panic!("{cpus:?}") };
    assert_eq!(analysis.diagnostics()[problem].rule.code(), "constraint-violated");
}

#[test]
fn a_relationship_has_its_own_values_over_those_of_its_template() {
    let analysis = analyze(SHOP);
    let selection = ItemPath::relationship("vm", "local_storage", 0);
    let form = toscope_ide::form(analysis.as_ref(), &selection).unwrap();
    assert_eq!(
        ["location", "device"].map(|it| field(&form, it).value.as_deref()),
        [Some("/data"), Some("sdb")]
    );
    let item = analysis.as_ref().outline().into_iter().find(|item| item.path == selection).unwrap();
    assert!(analysis.entry().text()[item.span.range()].starts_with("local_storage: { node: disk"));
}

#[test]
fn a_nested_value_is_shown_from_the_margin() {
    let analysis = analyze(
        "topology_template:\n  node_templates:\n    web:\n      type: WebServer\n      properties:
        admin_credential:\n          token: a  # why\n          keys:\n            b: c\n",
    );
    assert_eq!(
        field(&node(&analysis, "web"), "admin_credential").value.as_deref(),
        Some("token: a  # why\nkeys:\n  b: c")
    );
}
