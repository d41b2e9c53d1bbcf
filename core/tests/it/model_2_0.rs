//! What an analysis makes of TOSCA 2.0: values, hosts, the inspector's forms, and edits.

use expect_test::expect;
use serde_json::{Value, json};
use toscope_core::{Analysis, Intent, ItemPath, NewValue, Severity, Supply, Workspace};
use toscope_ide::{Field, Widget};

const VERSION: &str = "tosca_definitions_version: tosca_2_0\n";

fn analyze(body: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", format!("{VERSION}{body}"));
    sound(workspace.analyze("a.yaml"))
}

fn sound(analysis: Analysis) -> Analysis {
    let errors: Vec<_> =
        analysis.diagnostics().iter().filter(|it| it.severity == Severity::Error).collect();
    assert!(errors.is_empty(), "{errors:#?}");
    analysis
}

const HARBOUR: &str = "
data_types:
  Length: { derived_from: scalar, units: { m: 1, km: 1000 } }
capability_types:
  Berth: { properties: { depth: { type: integer, default: 9 } } }
relationship_types:
  Moors: { properties: { ropes: { type: integer, default: 2 } } }
node_types:
  Quay:
    capabilities: { berth: Berth }
  Ship:
    properties:
      name: { type: string, required: false }
      length: { type: Length, default: 80 m, validation: { $less_than: [$value, 0.4 km] } }
      fare: { type: string, default: free, validation: { $valid_values: [$value, [free, $$5]] } }
      crew:
        type: integer
        default: 4
        validation: { $and: [{ $greater_than: [$value, 0] }, { $not: [{ $equal: [$value, 13] }] }] }
      model: { type: version, required: false }
    requirements:
      - berth: { capability: Berth, relationship: { type: Moors, properties: { ropes: { default: 6 } } } }
service_template:
  inputs:
    names: { type: list, entry_schema: string, default: [Anna, Berta] }
  node_templates:
    north: { type: Quay, count: 2 }
    south: { type: Quay, capabilities: { berth: { properties: { depth: 12 } } } }
    ship:
      type: Ship
      properties: { name: { $get_input: [names, $node_index] }, fare: $$5 }
      requirements:
        - berth: [north, 1]
        - berth: { node: south, relationship: { properties: { ropes: $relationship_index } } }
";

#[test]
fn every_built_in_function_gives_its_value() {
    let length = "{ $get_property: [ship, length] }";
    let cases = [
        ("$and: [true, { $or: [false, { $not: [{ $xor: [true, true] }] }] }]", json!(true)),
        ("$equal: [{ a: [1, 2.0] }, { a: [1, 2] }]", json!(true)),
        (&format!("$greater_than: [{length}, 0.1 km]"), json!(false)),
        (&format!("$greater_or_equal: [{length}, 0.08 km]"), json!(true)),
        ("$less_than: [a, b]", json!(true)),
        ("$less_or_equal: [2.5, 2]", json!(false)),
        ("$in_range: [7, [1, UNBOUNDED]]", json!(true)),
        ("$valid_values: [3, [1, 2]]", json!(false)),
        ("$matches: [harbour, 'b.u']", json!(true)),
        ("$has_suffix: [[1, 2, 3], [2, 3]]", json!(true)),
        ("$has_prefix: [harbour, bour]", json!(false)),
        ("$contains: [[1, 2, 3], [1, 3]]", json!(false)),
        ("$has_entry: [{ a: 1 }, 1]", json!(true)),
        ("$has_key: [{ a: 1 }, b]", json!(false)),
        ("$has_all_entries: [[1, 2, 3], [3, 1]]", json!(true)),
        ("$has_all_keys: [{ a: 1 }, [a, b]]", json!(false)),
        ("$has_any_entry: [[1, 2], [3]]", json!(false)),
        ("$has_any_key: [{ a: 1 }, [a, b]]", json!(true)),
        ("$length: [größe]", json!(5)),
        ("$concat: [[1], [2, 3]]", json!([1, 2, 3])),
        ("$concat: [$$, '5']", json!("$5")),
        ("$join: [{ $get_input: names }, ' & ']", json!("Anna & Berta")),
        ("$token: ['a:b/c', ':/', 2]", json!("c")),
        ("$union: [[1, 2, 1], [3, 2]]", json!([1, 2, 3])),
        ("$intersection: [[1, 2, 2], [2, 3]]", json!([2])),
        ("$sum: [1, 2, 3]", json!(6)),
        (&format!("$sum: [{length}, 1 km]"), json!("1080 m")),
        ("$difference: [1, 2.5]", json!(-1.5)),
        (&format!("$product: [{length}, 0.5]"), json!("40 m")),
        ("$quotient: [7, 2]", json!(3.5)),
        ("$remainder: [7, 2]", json!(1)),
        (
            "[{ $round: [3.5] }, { $round: [3.53] }, { $floor: [-0.5] }, { $ceil: [0.1] }]",
            json!([3, 4, -1, 1]),
        ),
        ("{ $concat: [a, b] }: $$c", json!({"ab": "$c"})),
        ("$get_property: [ship, name]", json!("Anna")),
        ("$get_property: [ship, RELATIONSHIP, berth, 1, CAPABILITY, depth]", json!(12)),
        ("$get_property: [ship, RELATIONSHIP, berth, ALL, ropes]", json!([6, 1])),
        ("$get_property: [north, ALL, CAPABILITY, berth, depth]", json!([9, 9])),
        ("$get_property: [south, CAPABILITY, berth, RELATIONSHIP, 0, SOURCE, crew]", json!(4)),
        (
            "$sum: [1, { $get_attribute: [ship, crew] }]",
            json!({"$sum": [1, {"$get_attribute": ["ship", "crew"]}]}),
        ),
    ];
    let output = |(index, (call, _)): (usize, &(&str, Value))| {
        format!("    o{index}:\n      value:\n        {call}\n")
    };
    let outputs: String = cases.iter().enumerate().map(output).collect();
    let graph = analyze(&format!("{HARBOUR}  outputs:\n{outputs}")).graph();
    for (index, (call, expected)) in cases.iter().enumerate() {
        assert_eq!(graph["outputs"][format!("o{index}")], *expected, "{call}");
    }
}

#[test]
fn names_tell_which_relationships_host() {
    let graph = analyze(
        "
imports: [{ profile: 'org.oasis-open.tosca.simple:2.0', namespace: tosca }]
relationship_types:
  runs_on: {}
  Scheduled: { derived_from: runs_on }
  Uses: {}
node_types:
  Job:
    requirements:
      - machine: { capability: tosca:Node, relationship: Scheduled }
      - host: { capability: tosca:Node, relationship: Uses }
      - peer: { capability: tosca:Node, relationship: Uses }
service_template:
  node_templates:
    vm: { type: tosca:Compute, capabilities: { host: { properties: { mem_size: 4 GB } } } }
    web: { type: tosca:WebServer, requirements: [host: vm] }
    by_type: { type: Job, requirements: [machine: web] }
    by_name: { type: Job, requirements: [host: vm] }
    beside: { type: Job, requirements: [peer: vm] }
",
    )
    .graph();
    let hosts: Vec<_> =
        graph["nodes"].as_array().unwrap().iter().map(|it| it["host"].as_str()).collect();
    assert_eq!(hosts, [None, Some("vm"), Some("web"), Some("vm"), None]);
}

#[test]
fn a_profile_is_looked_for_beside_its_importer() {
    let mut workspace = Workspace::new();
    workspace.set_file(
        "port/a.yaml",
        format!(
            "{VERSION}imports: [profile: 'org.port:1']\nnode_types: {{ A: {{ derived_from: B }} }}"
        ),
    );
    let mut asked = Vec::new();
    sound(workspace.analyze_with("port/a.yaml", &mut |path| {
        asked.push(path.to_owned());
        match path {
            "port/" => Supply::Folder(["a.yaml", "film.mp4", "org.port"].map(Into::into).into()),
            _ => Supply::Bytes(
                format!("{VERSION}profile: org.port:1\nnode_types: {{ B: {{}} }}").into(),
            ),
        }
    }));
    assert_eq!(asked, ["port/", "port/org.port"]);
}

#[test]
fn a_form_shows_clauses_units_and_choices() {
    let analysis = analyze(HARBOUR);
    let rows = |selection: ItemPath| {
        let row = |Field { name, widget, value, default, constraints, .. }: &Field| {
            let widget = match widget {
                Widget::Choice(all) => {
                    all.iter().map(|it| it.label.as_str()).collect::<Vec<_>>().join("|")
                }
                other => format!("{other:?}"),
            };
            format!("{name}: {widget} {value:?} {default:?} {constraints:?}\n")
        };
        toscope_ide::form(analysis.as_ref(), &selection).unwrap().sections[0]
            .fields
            .iter()
            .map(row)
            .collect::<String>()
    };
    expect![[r#"
        name: Yaml Some("{ $get_input: [names, $node_index] }") None []
        length: Amount { units: ["m", "km"], usual: "m" } None Some("80 m") ["less than `0.4 km`"]
        fare: free|$5 Some("$5") Some("free") ["one of `free` or `$5`"]
        crew: Number None Some("4") ["greater than `0`", "not equal to `13`"]
        model: Version None None []
    "#]]
    .assert_eq(&rows(ItemPath::node("ship")));
    expect![[r#"
        ropes: Yaml Some("$relationship_index") Some("6") []
    "#]]
    .assert_eq(&rows(ItemPath::relationship("ship", "berth", 1)));
}

#[test]
fn edits_write_what_2_0_reads_back() {
    let analysis = analyze(HARBOUR);
    let ship = || ItemPath::node("ship");
    let berth = ItemPath::relationship("ship", "berth", 0);
    let (of_ship, of_berth) = ("/nodes/2/properties", "/edges/0/properties");
    for (owner, place, property, value, expected) in [
        (ship(), of_ship, "name", NewValue::Text("$value".into()), json!("$value")),
        (ship(), of_ship, "name", NewValue::Yaml("$$".into()), json!("$$")),
        (ship(), of_ship, "name", NewValue::Yaml("{ $concat: [a, b] }".into()), json!("ab")),
        (ship(), of_ship, "model", NewValue::Yaml("1.10".into()), json!("1.10")),
        (ship(), of_ship, "length", NewValue::Yaml("0.2 km".into()), json!("0.2 km")),
        (berth, of_berth, "ropes", NewValue::Yaml("3".into()), json!(3)),
    ] {
        let edit = analysis
            .edit(&Intent::SetProperty { owner, property: property.into(), value })
            .unwrap();
        let text = analysis.entry().patched(&edit.patches);
        let graph = analyze(&text[VERSION.len()..]).graph();
        assert_eq!(graph.pointer(place).unwrap()[property], expected, "{text}");
        assert_eq!(graph["edges"][0]["target"], "north");
    }
}

#[test]
fn a_call_that_is_only_a_name_is_not_escaped_when_it_is_set_again() {
    let analysis = analyze(&HARBOUR.replace("{ $get_input: [names, $node_index] }", "$christen"));
    let (owner, value) = (ItemPath::node("ship"), NewValue::Yaml("$christen".into()));
    let edit = analysis.edit(&Intent::SetProperty { owner, property: "name".into(), value });
    assert_eq!(edit.unwrap().patches, []);
}
