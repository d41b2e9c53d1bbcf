//! ONAP's forms beyond their diagnostics: packages, values, edits, hover and pictures.

use std::io::Cursor;

use expect_test::expect;
use serde_json::json;
use toscope_core::{Analysis, Archive, Detail, Intent, ItemPath, NewValue, Rename, Workspace};
use toscope_diagram::{RenderMode, diagram};
use zip::CompressionMethod;

use crate::support::archives::zip_with;
use crate::support::cases::errors;

const POLICIES: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_1_0
policy_types:
  acme.Guard:
    name: acme.Guard
    properties:
      limit: { type: integer, required: false }
      password: { type: string, required: false }
topology_template:
  groups:
    edge: { type: tosca.groups.Root, members: [ router ] }
  policies:
    night:
      type: acme.Guard
      type_version: 1.0.0
      properties: { password: hush, limit: 3 }
      targets: [ router, edge ]
    day:
      type: acme.Guard
";

fn analyze(text: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("service.yaml", text.into());
    workspace.analyze("service.yaml")
}

fn edited(intent: Intent) -> String {
    let analysis = analyze(POLICIES);
    analysis.entry().patched(&analysis.edit(&intent).unwrap().patches)
}

#[test]
fn the_meta_file_of_sdc_marks_a_whole_package() {
    let template = "tosca_definitions_version: tosca_simple_yaml_1_1
topology_template:
  node_templates:
    db: { type: Database }
";
    let error_count = |other: &str| {
        let zip = zip_with(CompressionMethod::Stored, &[("main.yaml", template), (other, "")]);
        let mut workspace = Workspace::new();
        workspace.set_archive("a.csar", Archive::read(Cursor::new(zip)));
        errors(&workspace.analyze("a.csar")).len()
    };
    assert_eq!((error_count("notes.txt"), error_count("csar.meta")), (1, 0));
}

#[test]
fn a_path_into_an_input_is_evaluated_and_an_index_waits_for_deployment() {
    let analysis = analyze(
        "tosca_definitions_version: tosca_simple_yaml_1_0
node_types:
  org.openecomp.Box:
    properties: { first: { type: string }, each: { type: string }, on: { type: boolean } }
topology_template:
  inputs:
    names: { type: list, entry_schema: { type: string }, default: [ a, b ] }
  node_templates:
    box:
      type: org.openecomp.Box
      properties:
        first: { get_input: [ names, 1 ] }
        each: { get_input: [ names, index_value ] }
        on: 'false'
",
    );
    assert_eq!(analysis.diagnostics(), []);
    assert_eq!(
        analysis.graph()["nodes"][0]["properties"],
        json!({ "first": "b", "each": { "get_input": ["names", "index_value"] }, "on": false })
    );
}

#[test]
fn policies_in_a_map_are_edited_in_place() {
    let (item, value) = (ItemPath::policy("noon"), NewValue::Text("acme.Guard".into()));
    assert_eq!(
        edited(Intent::Detail(Detail::Create { item, value })),
        format!("{POLICIES}    noon:\n      type: acme.Guard\n")
    );
    let (at, value) = (ItemPath::policy("night").property("limit"), NewValue::Yaml("4".into()));
    assert_eq!(
        edited(Intent::Detail(Detail::Set { at, value })),
        POLICIES.replace("limit: 3", "limit: 4")
    );
    assert_eq!(
        edited(Intent::Detail(Detail::Remove { item: ItemPath::policy("day") })),
        POLICIES.replace("    day:\n      type: acme.Guard\n", "")
    );
}

#[test]
fn a_type_is_renamed_with_its_name() {
    let item = ItemPath::type_definition(toscope_base::TypeKind::Policy, "acme.Guard");
    assert_eq!(
        edited(Intent::Rename(Rename::new(item, "acme.Limit"))),
        POLICIES.replace("acme.Guard", "acme.Limit")
    );
}

#[test]
fn its_keynames_have_a_hover() {
    let analysis = analyze(POLICIES);
    let offset = POLICIES.find("type_version").unwrap() as u32;
    let hover = toscope_ide::hover(analysis.as_ref(), analysis.entry().id(), offset);
    assert!(format!("{hover:?}").contains("Which version of its type"), "{hover:?}");
}

#[test]
fn policies_without_nodes_are_boxes_with_arrows_to_their_targets() {
    let analysis = analyze(POLICIES);
    let scene = diagram(analysis.as_ref()).layout().unwrap();
    let boxes = scene.nodes.iter().map(|it| format!("{}: {}\n", it.name, it.subtitle.text));
    let arrows = scene.edges.iter().map(|it| {
        format!("{} {} {}\n", it.source, it.family.title(), it.target.as_deref().unwrap())
    });
    expect![[r#"
        night: Guard · limit: 3
        day: Guard
        edge: Root
        router: not in this file
        night Applies to router
        night Applies to edge
        edge Has the member router
    "#]]
    .assert_eq(&boxes.chain(arrows).collect::<String>());

    let night = scene.nodes.iter().position(|it| it.id == Some(ItemPath::policy("night"))).unwrap();
    let markup = scene.nodes[night].markup(RenderMode::Static, None);
    assert!(markup.attributes.contains(&("data-node", "night".into())));
    let problems = analysis.diagnostics().iter();
    let badges = scene.badges(problems.filter_map(|it| Some((it.subject.as_ref()?, it.severity))));
    assert_eq!(badges.of_node(night).map(|it| it.errors), Some(1));
}
