//! The typed views, through the facade alone.

use expect_test::expect;
use serde_json::json;
use toscope_core::model::{Activity, Occurrences, Resolution, Value, ValueSource};
use toscope_core::{Analysis, Intent, ItemPath, NewValue, Span, TypeKind, Workspace};

const TYPES: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  acme.Service:
    derived_from: SoftwareComponent
    description: Listens on a port.
    properties:
      port: { type: integer, default: 80, constraints: [greater_than: 0] }
      tags: { type: list, entry_schema: string, required: false }
    capabilities:
      api: { type: Endpoint, occurrences: [1, 4] }
    requirements:
      - store: { capability: Endpoint.Database, node: Database, relationship: ConnectsTo }
group_types:
  acme.Tier:
    properties:
      size: { type: integer, default: 2 }
      label: { type: string }
";

const SERVICE: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [types.yaml]
node_types:
  acme.Shop:
    derived_from: acme.Service
    properties:
      port: { default: 443 }
      url: { type: string }
topology_template:
  inputs:
    domain: { type: string, default: example.org }
    cpus: { type: integer, default: 2 }
  node_templates:
    vm:
      type: Compute
      capabilities:
        host: { properties: { num_cpus: { get_input: cpus } } }
    shop:
      type: acme.Shop
      properties:
        url: { concat: [{ get_input: domain }, ':', { get_property: [SELF, port] }] }
      requirements:
        - host: vm
        - store: { node: Database }
      artifacts:
        image: { type: File, file: shop.tar }
      interfaces:
        Standard:
          create: { implementation: { primary: create.sh, dependencies: [lib.sh] } }
    odd: { type: acme.Unheard }
  groups:
    front:
      type: acme.Tier
      members: [shop]
      properties: { label: { concat: [tier of, ' ', { get_property: [SELF, size] }] } }
  policies:
    - near: { type: tosca.policies.Placement, targets: [front] }
  workflows:
    restart:
      steps:
        stop:
          target: shop
          activities: [call_operation: Standard.stop, set_state: configured]
          on_success: [start]
        start: { target: shop, activities: [call_operation: Standard.start] }
  outputs:
    address: { value: { get_attribute: [vm, public_address] } }
";

fn workspace() -> Workspace {
    let mut workspace = Workspace::new();
    workspace.set_file("types.yaml", TYPES.into());
    workspace.set_file("service.yaml", SERVICE.into());
    workspace
}

fn analysis() -> Analysis {
    workspace().analyze("service.yaml")
}

/// The file, and the first and the last line of the text.
fn place(analysis: &Analysis, span: Span) -> String {
    let file = analysis.file(span.file).unwrap();
    let lines: Vec<_> = file.text()[span.range()].lines().map(str::trim).collect();
    let ends = if let [first, .., last] = lines[..] { vec![first, last] } else { lines };
    format!("{}: {}", file.path(), ends.join(" … "))
}

#[test]
fn every_part_of_a_topology_has_a_path_and_a_span() {
    let analysis = analysis();
    let topology = analysis.topology();
    let (vm, shop) = (topology.node("vm").unwrap(), topology.node("shop").unwrap());
    let workflow = topology.workflows().next().unwrap();
    let mut places = Vec::new();
    places.extend(topology.inputs().chain(topology.outputs()).map(|it| (it.path(), it.span())));
    places.extend(topology.nodes().map(|it| (it.path(), it.span())));
    places.extend(vm.capabilities().filter_map(|it| Some((it.path(), it.span()?))));
    places.extend(shop.properties().map(|it| (it.path(), it.span())));
    places.extend(shop.artifacts().map(|it| (it.path(), it.span())));
    places.extend(shop.operations().map(|it| (it.path(), it.span())));
    places.extend(topology.relationships().map(|it| (it.path(), it.span())));
    places.extend(topology.groups().map(|it| (it.path(), it.span())));
    places.extend(topology.policies().map(|it| (it.path(), it.span())));
    places.push((workflow.path(), workflow.span()));
    places.extend(workflow.steps().map(|it| (it.path(), it.span())));
    let lines =
        places.iter().map(|(path, span)| format!("{path}\n  {}\n", place(&analysis, *span)));
    expect![[r#"
        input `domain`
          service.yaml: domain: { type: string, default: example.org }
        input `cpus`
          service.yaml: cpus: { type: integer, default: 2 }
        output `address`
          service.yaml: address: { value: { get_attribute: [vm, public_address] } }
        node template `vm`
          service.yaml: vm: … host: { properties: { num_cpus: { get_input: cpus } } }
        node template `shop`
          service.yaml: shop: … create: { implementation: { primary: create.sh, dependencies: [lib.sh] } }
        node template `odd`
          service.yaml: odd: { type: acme.Unheard }
        capability `host` of node template `vm`
          service.yaml: host: { properties: { num_cpus: { get_input: cpus } } }
        property `url` of node template `shop`
          service.yaml: { concat: [{ get_input: domain }, ':', { get_property: [SELF, port] }] }
        property `port` of node template `shop`
          service.yaml: 443
        artifact `image` of node template `shop`
          service.yaml: image: { type: File, file: shop.tar }
        operation `create` of interface `Standard` of node template `shop`
          service.yaml: create: { implementation: { primary: create.sh, dependencies: [lib.sh] } }
        assignment 1 of requirement `host` of node template `shop`
          service.yaml: host: vm
        assignment 1 of requirement `store` of node template `shop`
          service.yaml: store: { node: Database }
        group `front`
          service.yaml: front: … properties: { label: { concat: [tier of, ' ', { get_property: [SELF, size] }] } }
        policy `near`
          service.yaml: near: { type: tosca.policies.Placement, targets: [front] }
        workflow `restart`
          service.yaml: restart: … start: { target: shop, activities: [call_operation: Standard.start] }
        step `stop` of workflow `restart`
          service.yaml: stop: … on_success: [start]
        step `start` of workflow `restart`
          service.yaml: start: { target: shop, activities: [call_operation: Standard.start] }
    "#]].assert_eq(&lines.collect::<String>());
}

#[test]
fn nodes_lead_to_their_hosts_and_relationships() {
    let analysis = analysis();
    let topology = analysis.topology();
    let shop = topology.node("shop").unwrap();
    assert_eq!(shop.host().unwrap().name(), "vm");
    let [host, store] = shop.relationships().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((host.resolution(), host.is_hosting()), (Resolution::Explicit, true));
    assert_eq!((store.resolution(), store.target().is_none()), (Resolution::Open, true));
    assert_eq!(store.relationship_type().unwrap().name(), "tosca.relationships.ConnectsTo");
    let incoming = host.target().unwrap().incoming_relationships();
    assert_eq!(Vec::from_iter(incoming.map(|it| it.path())), [host.path()]);
    let create = shop.operations().next().unwrap();
    assert_eq!(Vec::from_iter(create.implementation()), ["create.sh", "lib.sh"]);
    assert_eq!(shop.artifacts().next().unwrap().file(), Some("shop.tar"));

    let odd = topology.node("odd").unwrap();
    assert_eq!((odd.node_type().is_none(), odd.type_name()), (true, "acme.Unheard"));
    assert!(analysis.diagnostics().iter().any(|it| it.subject == Some(odd.path())));
}

#[test]
fn values_say_where_they_come_from_and_are_evaluated_in_their_owner_s_scope() {
    let mut workspace = workspace();
    workspace.try_input("cpus", Some(NewValue::Yaml("8".into())));
    let analysis = workspace.analyze("service.yaml");
    let topology = analysis.topology();
    let host = topology.node("vm").unwrap().capabilities().find(|it| it.name() == "host").unwrap();
    let values: Vec<Value> = (topology.input_values().chain(topology.output_values()))
        .chain(topology.node("shop").unwrap().properties())
        .chain(host.properties())
        .chain(topology.groups().flat_map(|it| it.properties()))
        .collect();
    let found: Vec<_> = values.iter().map(|it| (it.name(), it.source(), it.evaluate())).collect();
    let unknown = json!({"get_attribute": ["vm", "public_address"]});
    assert_eq!(
        found,
        [
            ("cpus", ValueSource::Override, json!(8)),
            ("domain", ValueSource::Definition, json!("example.org")),
            ("address", ValueSource::Definition, unknown),
            ("url", ValueSource::Assignment, json!("example.org:443")),
            ("port", ValueSource::Definition, json!(443)),
            ("num_cpus", ValueSource::Assignment, json!(8)),
            ("label", ValueSource::Assignment, json!("tier of 2")),
            ("size", ValueSource::Definition, json!(2)),
        ]
    );
    let expected: Vec<_> = found.into_iter().map(|it| it.2).collect();
    for evaluating in [&analysis, &Workspace::new().analyze("other.yaml")] {
        let together: Vec<_> = evaluating
            .with_evaluator(|evaluator| values.iter().map(|it| evaluator.evaluate(*it)).collect());
        assert_eq!(together, expected);
    }
}

#[test]
fn the_path_of_a_view_is_what_an_edit_takes() {
    let analysis = analysis();
    let host =
        analysis.topology().node("vm").unwrap().capabilities().find(|it| it.name() == "host");
    let value = NewValue::Yaml("4".into());
    let intent =
        Intent::SetProperty { owner: host.unwrap().path(), property: "num_cpus".into(), value };
    let edited = analysis.entry().patched(&analysis.edit(&intent).unwrap().patches);
    assert_eq!(edited, SERVICE.replace("{ get_input: cpus }", "4"));
}

#[test]
fn types_have_what_they_inherit_with_the_place_of_its_latest_refinement() {
    let analysis = analysis();
    assert_eq!(
        Vec::from_iter(analysis.types().map(|it| it.path().to_string())),
        [
            "node type `acme.Shop`",
            "node type `acme.Service` in `types.yaml`",
            "group type `acme.Tier` in `types.yaml`"
        ]
    );
    let shop = analysis.type_named(TypeKind::Node, "acme.Shop").unwrap();
    let service = shop.parent().unwrap();
    let software = analysis.type_named(TypeKind::Node, "SoftwareComponent").unwrap();
    assert!(shop.derives_from(software) && !software.derives_from(shop) && shop.is_complete());
    assert_eq!((software.is_built_in(), service.is_built_in()), (true, false));
    assert_eq!((shop.description(), service.description()), (None, Some("Listens on a port.")));
    assert!(analysis.type_named(TypeKind::Group, "acme.Shop").is_none());

    let property = |name: &str| shop.properties().find(|it| it.name() == name).unwrap();
    let port = property("port");
    assert_eq!(
        port.path(),
        ItemPath::type_definition(TypeKind::Node, "acme.Shop").property("port")
    );
    assert_eq!(place(&analysis, port.span()), "service.yaml: port: { default: 443 }");
    assert_eq!(port.defined_by().unwrap().name(), "acme.Service");
    assert_eq!((port.data_type().unwrap().name(), port.default()), ("integer", Some(json!(443))));
    assert_eq!(Vec::from_iter(port.constraints()), ["greater than `0`"]);
    let tags = property("tags");
    assert_eq!((tags.entry_type().unwrap().name(), tags.is_required()), ("string", false));

    let api = shop.capabilities().find(|it| it.name() == "api").unwrap();
    assert_eq!(api.occurrences(), Some(Occurrences { min: 1, max: Some(4) }));
    assert!(place(&analysis, api.span()).starts_with("types.yaml: api: {"));
    assert!(api.properties().any(|it| it.name() == "protocol"));
    let store = shop.requirements().find(|it| it.name() == "store").unwrap();
    assert_eq!(store.node_type().unwrap().name(), "tosca.nodes.Database");
    assert!(place(&analysis, store.span()).ends_with("relationship: ConnectsTo }"));
    let standard = shop.interfaces().find(|it| it.name() == "Standard").unwrap();
    assert!(standard.operations().eq(standard.interface_type().unwrap().operations()));
    assert!(standard.operations().any(|it| it == "create"));
}

#[test]
fn a_workflow_lists_its_steps_and_their_activities() {
    let analysis = analysis();
    let stop = analysis.topology().workflows().next().unwrap().steps().next().unwrap();
    assert_eq!((stop.name(), stop.target()), ("stop", Some("shop")));
    assert_eq!(
        Vec::from_iter(stop.activities()),
        [Activity::CallOperation("Standard.stop"), Activity::SetState("configured")]
    );
    assert_eq!((Vec::from_iter(stop.on_success()), stop.on_failure().count()), (vec!["start"], 0));
}

#[test]
fn a_text_that_is_no_template_has_an_empty_model() {
    for text in ["", "a: [", "just words"] {
        let mut workspace = Workspace::new();
        workspace.set_file("a.yaml", text.into());
        let analysis = workspace.analyze("a.yaml");
        assert_eq!((analysis.topology().nodes().count(), analysis.types().count()), (0, 0));
        assert!(analysis.topology().waves().is_empty());
    }
}
