//! A path from a diagnostic is good for an edit, and no other path does harm.

use toscope_core::{
    Analysis, Intent, ItemPath, NewValue, Rename, Rule, Structure, TypeKind, Workspace,
};
use toscope_edit::Detail;

const SHOP: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
policy_types:
  Scale: { properties: { most: { type: integer } } }
topology_template:
  node_templates:
    vm:
      type: Compute
      capabilities:
        host: { properties: { num_cpus: many } }
    app:
      type: SoftwareComponent
      requirements:
        - host: vm
        - dependency: nowhere
  policies:
    - grow: { type: Scale, properties: { most: lots } }
";

fn analyze(text: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("shop.yaml", text.into());
    workspace.analyze("shop.yaml")
}

fn set(owner: ItemPath, property: &str) -> Intent {
    Intent::SetProperty { owner, property: property.into(), value: NewValue::Yaml("2".into()) }
}

#[test]
fn the_paths_of_diagnostics_lead_edits_to_the_errors() {
    let mut analysis = analyze(SHOP);
    let mut fixed = Vec::new();
    for problem in analysis.diagnostics().to_vec() {
        let path = problem.property.clone().or(problem.subject).unwrap();
        fixed.push(path.to_string());
        let intent = match problem.property {
            Some(property) => set(property.parent().unwrap(), property.name().unwrap()),
            None if path.as_relationship().is_none() => set(path, "most"),
            None => Intent::Structure(Structure::Unassign { relationship: path }),
        };
        analysis = analyze(&analysis.entry().patched(&analysis.edit(&intent).unwrap().patches));
    }
    assert_eq!(analysis.diagnostics(), []);
    assert_eq!(
        fixed,
        [
            "property `num_cpus` of capability `host` of node template `vm`",
            "assignment 1 of requirement `dependency` of node template `app`",
            "policy `grow`",
        ]
    );
}

#[test]
fn a_subject_in_an_imported_topology_names_its_file() {
    let mut workspace = Workspace::new();
    workspace.set_file("shop.yaml", SHOP.into());
    let main = "tosca_definitions_version: tosca_simple_yaml_1_3\nimports: [shop.yaml]\n";
    workspace.set_file("main.yaml", main.into());
    let analysis = workspace.analyze("main.yaml");
    let problem = analysis.diagnostics().iter().find(|it| it.rule == Rule::WrongValueType).unwrap();
    let owner = ItemPath::node("vm").capability("host").in_file("shop.yaml");
    assert_eq!(problem.property, Some(owner.property("num_cpus")));
    assert_eq!(
        analysis.edit(&set(owner.clone(), "num_cpus")).unwrap_err().message,
        "node template `vm` in `shop.yaml` is not in the entry file"
    );
    assert!(analyze(SHOP).edit(&set(owner, "num_cpus")).is_ok());
}

#[test]
fn a_path_that_an_operation_does_not_apply_to_is_refused() {
    let (analysis, vm) = (analyze(SHOP), ItemPath::node("vm"));
    let paths = [
        ItemPath::entry_file().index(usize::MAX),
        ItemPath::type_definition(TypeKind::Policy, "Scale").property("most").step("one"),
        ItemPath::workflow("none").attribute("state"),
        ItemPath::relationship("app", "host", u32::MAX),
        ItemPath::relationship("app", "host", 0).capability("host"),
        ItemPath::node("app").requirement("host").key("node"),
        vm.attribute("state"),
        vm.interface("Standard").keyname("implementation"),
        vm.keyname("type").step("one"),
        vm.keyname("type").in_file("other.yaml"),
    ];
    for path in paths {
        let value = NewValue::Yaml("x".into());
        let intents = [
            set(path.clone(), "most"),
            Intent::Rename(Rename::new(path.clone(), "other")),
            Intent::Structure(Structure::Unassign { relationship: path.clone() }),
            Intent::Detail(Detail::Set { at: path.clone(), value: value.clone() }),
            Intent::Detail(Detail::Create { item: path.clone(), value }),
            Intent::Detail(Detail::Remove { item: path.clone() }),
        ];
        for intent in intents {
            assert!(analysis.edit(&intent).is_err(), "{intent:?}");
        }
        assert_eq!(toscope_ide::form(analysis.as_ref(), &path), None);
        assert_eq!(toscope_ide::field(analysis.as_ref(), &path), None);
    }
}
