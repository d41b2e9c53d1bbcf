//! Editing a Cloudify blueprint: the cases of `cloudify.txt`, imported files, and what is offered.

use toscope_core::{Analysis, Connection, Intent, ItemPath, Rename, Structure, Workspace};
use toscope_edit::{TargetQuery, candidates};
use toscope_ide::SectionKind;

use super::examples;
use crate::edit::details;
use crate::support::oracle::analyze;

#[test]
fn examples() {
    let results = examples::results(include_str!("cloudify.txt"), intent);
    expect_test::expect_file!["cloudify.txt"].assert_eq(&results);
}

fn intent(command: &str) -> Intent {
    match command.split(' ').collect::<Vec<_>>()[..] {
        ["rename", old, new] => Intent::Rename(Rename::node(old, new)),
        ["scale", node, property, value] => Intent::SetProperty {
            owner: ItemPath::node(node).capability("scalable"),
            property: property.into(),
            value: toscope_core::NewValue::Yaml(value.into()),
        },
        ["form", ..] => details::intent(&command["form ".len()..]),
        _ => examples::intent(command),
    }
}

const SHOP: &str = "\
tosca_definitions_version: cloudify_dsl_1_5
imports: [plugin:absent]
node_templates:
  vm: { type: cloud.Machine }
  spare: { type: cloud.Machine }
  shop:
    type: cloud.Service
    interfaces:
      cloudify.interfaces.lifecycle: { start: start.sh, precreate: fetch.sh, stop: stop.sh }
    relationships:
      - type: cloud.service_contained_in_machine
        target: vm
        target_interfaces:
          cloudify.interfaces.relationship_lifecycle: { preconfigure: open.sh }
groups:
  tier: { members: [vm] }
policies:
  grow: { type: cloudify.policies.scaling, properties: { default_instances: 3 }, targets: [tier] }
";

#[test]
fn connecting_offers_the_base_types_and_no_second_host_and_no_cycle() {
    let analysis = analyze(SHOP);
    let offered = |source: &str, target: usize| {
        let all = candidates(analysis.as_ref(), &TargetQuery::Connect { source: source.into() });
        let options = all.unwrap().remove(target).options?;
        let named = options.iter().map(|it| match &it.replaces {
            Some(old) => format!("{} for {old}", it.requirement),
            None => it.requirement.clone(),
        });
        Ok::<_, String>(named.collect::<Vec<_>>().join(", "))
    };
    let base = "connected_to, depends_on";
    assert_eq!(
        offered("spare", 0).unwrap(),
        format!("{base}, contained_in, service_contained_in_machine")
    );
    assert_eq!(offered("shop", 1).unwrap(), format!("{base}, service_contained_in_machine for vm"));
    assert_eq!(offered("shop", 0).unwrap(), base);
    assert!(offered("vm", 2).unwrap_err().contains("cycle"));
}

#[test]
fn the_forms_offer_only_what_a_blueprint_can_say() {
    let analysis = analyze(SHOP);
    let form = |path| toscope_ide::form(analysis.as_ref(), &path).unwrap();
    let fields = |path| {
        let form = form(path);
        let sections = form.sections.iter().chain(&form.details);
        assert!(sections.clone().all(|it| it.kind != SectionKind::Artifacts));
        sections.flat_map(|it| &it.fields).map(|it| &*it.name).collect::<Vec<_>>().join(" ")
    };
    let scaling = "default_instances min_instances max_instances";
    assert_eq!(fields(ItemPath::node("shop")), format!("{scaling} start precreate stop type"));
    assert_eq!(fields(ItemPath::policy("grow")), format!("{scaling} type"));
    assert_eq!(fields(ItemPath::group("tier")), "");
    let relationship = ItemPath::relationship("shop", "service_contained_in_machine", 0);
    assert_eq!(fields(relationship), "preconfigure type");
    let operations = form(ItemPath::node("shop")).deployment.unwrap().operations;
    let order: Vec<_> = operations.iter().map(|it| [&*it.name, &it.implementation]).collect();
    let opening = ["preconfigure on the target", "open.sh"];
    assert_eq!(order, [["precreate", "fetch.sh"], opening, ["start", "start.sh"]]);
}

const MAIN: &str = "\
tosca_definitions_version: cloudify_dsl_1_5
imports: [plugin:absent, part.yaml, net--net.yaml]
node_templates:
  app:
    type: cloud.Service
    relationships: [{ type: cloud.uses, target: net--lan }]
";
const PART: &str = "\
node_templates:
  probe:
    type: cloud.Service
    relationships: [{ type: cloud.uses, target: app }]
";
const NET: &str = "node_templates:\n  lan: { type: cloud.Network }\n";

fn with_imports() -> Analysis {
    let mut workspace = Workspace::new();
    for (path, text) in [("main.yaml", MAIN), ("part.yaml", PART), ("net.yaml", NET)] {
        workspace.set_file(path, text.into());
    }
    workspace.analyze("main.yaml")
}

#[test]
fn a_rename_follows_imports_and_their_namespaces() {
    let analysis = with_imports();
    let renamed = |item: ItemPath| {
        let edit = analysis.edit(&Intent::Rename(Rename::new(item, "new"))).unwrap();
        let written = edit.patches.iter().map(|it| {
            let file = analysis.file(it.span.file).unwrap();
            format!("{}: {} to {}", file.path(), file.slice(it.span), it.text)
        });
        written.collect::<Vec<_>>()
    };
    assert_eq!(renamed(ItemPath::node("app")), ["main.yaml: app to new", "part.yaml: app to new"]);
    assert_eq!(
        renamed(ItemPath::node("lan").in_file("net.yaml")),
        ["main.yaml: net--lan to net--new", "net.yaml: lan to new"]
    );
}

#[test]
fn an_imported_node_is_a_target_and_is_otherwise_left_alone() {
    let analysis = with_imports();
    let connect = |source, target| {
        let new = Connection::new(source, "depends_on", target);
        analysis.edit(&Intent::Structure(Structure::Connect(new)))
    };
    let text = analysis.entry().patched(&connect("app", "net--lan").unwrap().patches);
    assert!(text.ends_with("depends_on, target: net--lan }]\n"), "{text}");
    let refusal = connect("probe", "net--lan").unwrap_err();
    assert_eq!(refusal.hint.unwrap(), "edit it in `part.yaml`");
    let form = toscope_ide::form(analysis.as_ref(), &ItemPath::node("net--lan")).unwrap();
    let ty = &form.details.last().unwrap().fields[0];
    assert_eq!((form.is_editable, ty.value.as_deref()), (false, Some("cloud.Network")));
    let removal = Intent::Structure(Structure::Remove { nodes: vec!["app".into()] });
    assert!(analysis.edit(&removal).unwrap().caution.unwrap().contains("line 4 of `part.yaml`"));
    assert!(analysis.edit(&Intent::Rename(Rename::node("app", "probe"))).is_err());
}
