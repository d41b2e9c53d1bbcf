//! What an orchestrator would make of a template: inputs, matches, outputs and order.

use serde_json::json;
use toscope_core::{Analysis, Intent, ItemPath, NewValue, Severity, Workspace};
use toscope_ide::{Evaluated, Form};

const SHOP: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Till:
    derived_from: SoftwareComponent
    interfaces: { Standard: { operations: { create: base.sh, start: start.sh } } }
topology_template:
  inputs:
    cpus: { type: integer, constraints: [less_than: 64] }  # of the large one
    label: { type: string, default: shop }
  node_templates:
    small: { type: Compute, capabilities: { host: { properties: { num_cpus: 1 } } } }
    large: { type: Compute, capabilities: { host: { properties: { num_cpus: { get_input: cpus } } } } }
    bare: { type: Compute }
    dbms: { type: DBMS }
    till:
      type: Till
      artifacts: { installer: install.sh }
      interfaces: { Standard: { operations: { create: installer } } }
      requirements:
        - host:
            node_filter: { capabilities: [host: { properties: [num_cpus: { greater_than: 1 }] }] }
            relationship: { interfaces: { Configure: { operations: { pre_configure_source: join.sh } } } }
    web: { type: WebServer, requirements: [host: small, dependency: till] }
  outputs:
    title: { value: { concat: [{ get_input: label }, ' on ', { get_property: [till, host, num_cpus] }] } }
    address: { value: { get_attribute: [small, public_address] } }
    unset: { value: { get_property: [dbms, port] } }
    servers: { value: { get_nodes_of_type: Compute } }
";

fn shop(inputs: &[(&str, &str)]) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", SHOP.into());
    for (name, value) in inputs {
        workspace.try_input(name, Some(NewValue::Yaml(value.to_string())));
    }
    workspace.analyze("a.yaml")
}

fn node(analysis: &Analysis, name: &str) -> Form {
    toscope_ide::form(analysis.as_ref(), &ItemPath::node(name)).unwrap()
}

fn errors(analysis: &Analysis) -> Vec<(&str, &str)> {
    let errors = analysis.diagnostics().iter().filter(|it| it.severity == Severity::Error);
    errors.map(|it| (analysis.file(it.span.file).unwrap().path(), it.message.as_str())).collect()
}

#[test]
fn a_given_value_flows_into_properties_matches_and_outputs() {
    let analysis = shop(&[("cpus", "4"), ("label", "1.10 # a: b")]);
    let graph = analysis.graph();
    assert_eq!(analysis.diagnostics(), []);
    assert_eq!(graph["inputs"], json!({"cpus": 4, "label": "1.10 # a: b"}));
    assert_eq!(
        (&graph["edges"][0]["target"], &graph["edges"][0]["resolution"]),
        (&json!("large"), &json!("matched"))
    );
    assert_eq!(graph["nodes"][4]["host"], "large");
    assert_eq!(graph["outputs"]["title"], "1.10 # a: b on 4");
    assert_eq!(graph["order"], json!([["small", "large", "bare", "dbms"], ["till"], ["web"]]));
    let large = node(&analysis, "large");
    let cpus =
        large.sections.iter().flat_map(|it| &it.fields).find(|it| it.name == "num_cpus").unwrap();
    assert_eq!(cpus.evaluated, Some(Evaluated::Overridden("4".into())));
    assert_eq!(large.dependents, ["till", "web"]);
}

#[test]
fn outputs_say_what_cannot_be_known_yet() {
    let outputs: Vec<_> =
        toscope_ide::outputs(shop(&[]).as_ref()).into_iter().map(|it| it.evaluated).collect();
    let servers = Evaluated::Known("- small\n- large\n- bare".into());
    assert_eq!(
        outputs,
        [Evaluated::AtDeployment, Evaluated::AtDeployment, Evaluated::Unknown, servers]
    );
}

#[test]
fn an_open_requirement_says_why_each_near_miss_fails() {
    let selection = ItemPath::relationship("till", "host", 0);
    let matching = toscope_ide::form(shop(&[]).as_ref(), &selection).unwrap().matching.unwrap();
    assert!(matching.candidates.is_empty());
    let misses: Vec<_> =
        matching.near_misses.iter().map(|it| format!("{} {}", it.name, it.reason)).collect();
    let expected = [
        "small has `num_cpus` at `1`, which is not greater than `1`",
        "large has values that only a deployment can hold against the filter",
        "bare has no value for `num_cpus`",
        "dbms is not of type `tosca.nodes.Compute`",
        "web is not of type `tosca.nodes.Compute`",
    ];
    assert_eq!(misses, expected);
}

#[test]
fn a_given_value_is_checked_against_its_input_and_then_where_it_flows() {
    assert_eq!(
        errors(&shop(&[("cpus", "64")])),
        [("<input cpus>", "`cpus` must be less than `64`, but it is `64`")]
    );
    assert_eq!(errors(&shop(&[("cpus", "many")])).len(), 1);
    assert_eq!(errors(&shop(&[("cpus", "[1")])).len(), 1);
    assert_eq!(
        errors(&shop(&[("cpu", "2")])),
        [("<input cpu>", "the template has no input `cpu`")]
    );
    let analysis = shop(&[("cpus", "0")]);
    assert_eq!(errors(&analysis), [("a.yaml", "`num_cpus` must be at least `1`, but it is `0`")]);
    let [cpus, label] = &toscope_ide::inputs(analysis.as_ref())[..] else { panic!() };
    assert_eq!(
        (cpus.value.as_deref(), cpus.problems.len(), label.problems.len()),
        (Some("0"), 1, 0)
    );
}

#[test]
fn a_value_also_flows_through_the_default_of_a_type_and_into_outputs() {
    let text = "tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Pump:
    properties:
      level: { type: integer, default: { get_input: level }, constraints: [less_than: 5] }
      label: { type: string, default: { get_input: level } }
topology_template:
  inputs: { level: { type: integer } }
  node_templates: { pump: { type: Pump } }
  outputs: { port: { type: PortDef, value: { get_input: level } } }
";
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", text.into());
    let mut with = |level: &str| {
        workspace.try_input("level", Some(NewValue::Yaml(level.into())));
        workspace.analyze("a.yaml")
    };
    assert_eq!(errors(&with("9")), [("a.yaml", "`level` must be less than `5`, but it is `9`")]);
    assert_eq!(
        errors(&with("0")),
        [("a.yaml", "`port` must be from `1` to `65535`, but it is `0`")]
    );
    assert_eq!(with("2").graph()["nodes"][0]["properties"], json!({"level": 2, "label": "2"}));
}

#[test]
fn a_tried_value_wins_over_an_inputs_file_until_it_is_forgotten() {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", SHOP.into());
    workspace.set_file("inputs.json", r#"{"cpus": 2, "label": "file"}"#.into());
    workspace.set_inputs_file(Some("inputs.json"));
    workspace.try_input("cpus", Some(NewValue::Yaml("8".into())));
    assert_eq!(workspace.analyze("a.yaml").graph()["inputs"], json!({"cpus": 8, "label": "file"}));
    workspace.try_input("cpus", None);
    assert_eq!(workspace.analyze("a.yaml").graph()["inputs"]["cpus"], 2);
}

#[test]
fn making_a_value_the_default_changes_just_that() {
    let analysis = shop(&[]);
    let edited = |input: &str, value: &str| {
        let intent =
            Intent::SetInputDefault { input: input.into(), value: NewValue::Yaml(value.into()) };
        analysis.edit(&intent).map(|edit| analysis.entry().patched(&edit.patches))
    };
    assert_eq!(
        edited("cpus", "4"),
        Ok(SHOP.replace("integer, constraints", "integer, default: 4, constraints"))
    );
    assert_eq!(edited("label", "no"), Ok(SHOP.replace("default: shop", "default: 'no'")));
    assert!(edited("cpu", "4").is_err());
}

#[test]
fn a_node_lists_its_operations_in_order_and_its_unfulfilled_requirements() {
    let analysis = shop(&[("cpus", "4")]);
    let till =
        toscope_ide::order(analysis.as_ref()).into_iter().find(|it| it.node == "till").unwrap();
    let steps: Vec<_> =
        till.operations.iter().map(|it| format!("{} {}", it.name, it.implementation)).collect();
    assert_eq!(
        steps,
        [
            "Standard.create install.sh",
            "Configure.pre_configure_source join.sh",
            "Standard.start start.sh"
        ]
    );
    assert_eq!(
        (till.stage.to_string(), node(&analysis, "till").deployment),
        ("Wave 2".into(), Some(till))
    );
    let wanting = |name| {
        node(&analysis, name)
            .links
            .into_iter()
            .filter(|it| it.is_unfulfilled)
            .map(|it| it.label)
            .collect::<Vec<_>>()
    };
    assert_eq!((wanting("dbms"), wanting("web")), (vec!["host".to_owned()], vec![]));
}

#[test]
fn an_archive_offers_all_its_files_by_what_they_hold() {
    let file = |path: &str, body: &str| {
        (
            path.to_owned(),
            Some(format!("tosca_definitions_version: tosca_simple_yaml_1_3\n{body}").into_bytes()),
        )
    };
    let archive = toscope_core::Archive::from_entries([
        file(
            "shop.yaml",
            "imports: [caches:1.0]\ntopology_template: { node_templates: { a: { type: Cache, directives: [substitute] } } }",
        ),
        file(
            "parts/types.yaml",
            "metadata: { template_name: caches, template_version: '1.0' }\nnode_types: { Cache: {} }",
        ),
        file(
            "parts/cache.yaml",
            "topology_template: { substitution_mappings: { node_type: Cache } }",
        ),
    ]);
    let mut workspace = Workspace::new();
    workspace.set_archive("shop", archive);
    let analysis = workspace.analyze("shop");
    assert_eq!(analysis.diagnostics(), []);
    assert_eq!(node(&analysis, "a").substitutes.unwrap().candidates, ["shop/parts/cache.yaml"]);
}

#[test]
fn thousands_of_requirements_all_find_their_host() {
    let hosted: String = (0..3_000)
        .map(|n| format!("    w{n}: {{ type: WebServer, requirements: [host: Compute] }}\n"))
        .collect();
    let head =
        "tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates:\n";
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", format!("{head}{hosted}    vm: {{ type: Compute }}\n"));
    assert_eq!(node(&workspace.analyze("a.yaml"), "vm").dependents.len(), 3_000);
}

#[test]
fn matching_works_on_2_0_and_never_hosts_in_a_circle() {
    let mut workspace = Workspace::new();
    let text = "tosca_definitions_version: tosca_2_0
capability_types: { Host: {} }
relationship_types: { HostedOn: {} }
node_types:
  Box:
    properties: { size: { type: integer } }
    capabilities: { host: Host }
    requirements: [host: { capability: Host, relationship: HostedOn }]
service_template:
  node_templates:
    a: { type: Box, properties: { size: 1 }, requirements: [host: { node_filter: { $greater_than: [{ $get_property: [SELF, TARGET, size] }, 2] } }] }
    b: { type: Box, properties: { size: 2 } }
    c: { type: Box, properties: { size: 3 }, requirements: [host: { node_filter: { $equal: [{ $get_property: [SELF, TARGET, size] }, 1] } }] }
";
    workspace.set_file("a.yaml", text.into());
    let analysis = workspace.analyze("a.yaml");
    let targets: Vec<_> = analysis.graph()["edges"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["target"].clone())
        .collect();
    assert_eq!((targets, errors(&analysis)), (vec![json!("c"), json!(null)], vec![]));
}

const VAULT: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Client:
    properties:
      url: { type: string, constraints: [max_length: 9] }
      login: { type: map }
topology_template:
  inputs:
    password: { type: string, constraints: [min_length: 12] }
    word: { type: string, default: hunter2, constraints: [pattern: '[a-z]+'] }
    api_token: { type: integer }
    env: { type: map, entry_schema: integer }
    phrase: { type: string }
  node_templates:
    db: { type: DBMS, properties: { root_password: { get_input: word } } }
    client:
      type: Client
      properties:
        login: { secret: { get_input: phrase } }
        url: { concat: ['db://', { get_input: phrase }] }
";

#[test]
fn a_secret_shows_in_no_message_and_no_search() {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", VAULT.into());
    let values = "{ password: hunter2, word: hunter2, env: { pwd: hunter2 }, phrase: hunter2, oops: hunter2 }";
    workspace.set_file("inputs.yaml", values.into());
    workspace.set_inputs_file(Some("inputs.yaml"));
    workspace.try_input("api_token", Some(NewValue::Yaml("[hunter2: 'hunter2".into())));
    let analysis = workspace.analyze("a.yaml");
    let messages: Vec<_> = errors(&analysis).into_iter().map(|it| it.1).collect();
    expect_test::expect![[r#"
        `word` must match `[a-z]+`, but it does not
        `url` must be of length `9` or less, but it is not
        `password` must be of length `12` or more, but it is not
        `word` must match `[a-z]+`, but it does not
        an entry of `env` takes an integer, but this is a string
        the template has no input `oops`
        the value for `api_token` is not valid YAML"#]]
    .assert_eq(&messages.join("\n"));
    for problem in analysis.diagnostics() {
        assert!(!format!("{problem:?}").contains("hunter"), "{problem:?}");
        let file = analysis.file(problem.span.file).unwrap();
        assert_eq!(
            toscope_ide::without_secrets(analysis.as_ref(), file).contains("hunter"),
            file.path() == "a.yaml"
        );
    }
    assert_eq!(toscope_diagram::find(analysis.as_ref(), None, "db://hunter").total, 0);
    let fields = &node(&analysis, "client").sections[0].fields;
    assert!(fields.iter().all(|it| it.secrecy.evaluated));
}

#[test]
fn a_tried_value_is_marked_in_the_picture_the_search_and_the_hover() {
    let analysis = shop(&[("cpus", "4")]);
    let svg = analysis.diagram().layout().unwrap().to_svg(&Default::default());
    assert!(svg.contains("4 CPU*<") && svg.contains("1 CPU<"), "{svg}");
    assert_eq!(svg.matches("* With a tried value").count(), 1);
    assert_eq!(
        toscope_diagram::find(analysis.as_ref(), None, "num_cpus: 4").matches[0].detail,
        "num_cpus: 4 (tried)"
    );
    let hover = toscope_ide::hover(
        analysis.as_ref(),
        analysis.entry().id(),
        SHOP.find("title").unwrap() as u32,
    )
    .unwrap();
    assert_eq!(hover.rows.last().unwrap().text, "`shop on 4`, with a tried value");
}

#[test]
fn an_inputs_file_follows_a_rename() {
    let exchange = toscope_ide::swap_input_names;
    assert_eq!(
        exchange("a: a  # a\r\nb: { a: 1 }\r\n", "a", "no: 1"),
        "\"no: 1\": a  # a\r\nb: { a: 1 }\r\n"
    );
    assert_eq!(exchange(r#"{"a": 1, "bb": 2}"#, "a", "bb"), r#"{"bb": 1, "a": 2}"#);
}

fn graph_of(text: &str) -> serde_json::Value {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", text.into());
    let analysis = workspace.analyze("a.yaml");
    assert_eq!(errors(&analysis), []);
    analysis.graph()
}

#[test]
fn host_passes_over_a_host_that_leaves_the_property_unset() {
    let graph = graph_of(
        "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    vm: { type: Compute, capabilities: { host: { properties: { num_cpus: 8 } } } }
    dbms: { type: DBMS, requirements: [host: vm] }
    db:
      type: Database
      properties: { name: orders, port: { get_property: [HOST, host, num_cpus] } }
      requirements: [host: dbms]
",
    );
    assert_eq!(graph["nodes"][2]["properties"]["port"], 8);
}

#[test]
fn a_selected_node_has_no_value_from_its_type() {
    for (version, topology, dollar, assigned) in [
        ("tosca_simple_yaml_1_3", "topology_template", "", json!("north")),
        ("tosca_2_0", "service_template", "$", json!({"$get_property": ["found", "zone"]})),
    ] {
        let graph = graph_of(&format!(
            "tosca_definitions_version: {version}
node_types:
  Site: {{ properties: {{ tier: {{ type: string, default: basic }}, zone: {{ type: string }} }} }}
{topology}:
  node_templates:
    found: {{ type: Site, directives: [select], properties: {{ zone: north }} }}
  outputs:
    tier: {{ value: {{ {dollar}get_property: [found, tier] }} }}
    zone: {{ value: {{ {dollar}get_property: [found, zone] }} }}
"
        ));
        assert_eq!(graph["nodes"][0]["properties"], json!({"zone": "north"}));
        let tier = json!({format!("{dollar}get_property"): ["found", "tier"]});
        assert_eq!(graph["outputs"], json!({"tier": tier, "zone": assigned}));
    }
}

#[test]
fn text_that_a_call_gives_becomes_the_number_that_is_wanted() {
    let graph = graph_of(
        "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    dbms: { type: DBMS, properties: { port: { token: ['db:5432', ':', 1] } } }
",
    );
    assert_eq!(graph["nodes"][0]["properties"]["port"], 5432);
}

#[test]
fn inputs_can_make_a_named_target_unfit() {
    let text = "tosca_definitions_version: tosca_2_0
capability_types: { Shelf: { properties: { slots: { type: integer, default: 4 } } } }
relationship_types: { Uses: {} }
node_types:
  Rack: { capabilities: { shelf: Shelf } }
  Box: { requirements: [shelf: { capability: Shelf, relationship: Uses }] }
service_template:
  inputs: { slots: { type: integer, default: 5 } }
  node_templates:
    rack: { type: Rack }
    box:
      type: Box
      requirements:
        - shelf:
            node: rack
            allocation: { slots: { $get_input: slots } }
            node_filter: { $less_than: [{ $get_input: slots }, { $get_property: [SELF, CAPABILITY, slots] }] }
";
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", text.into());
    let mut with = |slots: Option<&str>| -> Vec<_> {
        workspace.try_input("slots", slots.map(|it| NewValue::Yaml(it.into())));
        workspace
            .analyze("a.yaml")
            .diagnostics()
            .iter()
            .map(|it| (it.rule.code(), it.severity))
            .collect()
    };
    let both = |severity| [("unmet-filter", severity), ("invalid-allocation", severity)];
    assert_eq!(with(None), both(Severity::Warning));
    assert_eq!(with(Some("6")), both(Severity::Error));
    assert_eq!(with(Some("3")), []);
}
