//! Which files are libraries, and that a flood of their problems hides nothing.

use toscope_core::{Analysis, Rule, Severity, Workspace};

const VERSION: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const TYPES: &str = "node_types:\n  Used: {}\n  Idle: { derived_from: Gone }\n";

fn workspace(imports: &str, node: &str, types: &str) -> Workspace {
    let mut workspace = Workspace::new();
    let topology = format!("topology_template:\n  node_templates:\n    a: {node}\n");
    workspace.set_file("app/service.yaml", format!("{VERSION}imports: [{imports}]\n{topology}"));
    workspace.set_file("vendor/types.yaml", format!("{VERSION}{types}"));
    workspace
}

fn rules(analysis: &Analysis) -> Vec<Rule> {
    analysis.diagnostics().iter().map(|it| it.rule).collect()
}

#[test]
fn a_file_is_a_library_by_how_it_came_and_by_what_is_checked() {
    let (by_path, by_url) = ("../vendor/types.yaml", "https://types.example/types.yaml");
    let (named, mapped) =
        ("libraries = ['vendor/**']", "import-map.'https://types.example' = 'vendor'");
    for (import, config, checked, is_library) in [
        (by_path, "", "app", false),
        (by_path, named, "", true),
        (by_path, named, "vendor", false),
        (by_path, named, "vendor/types.yaml", false),
        (by_url, mapped, "", true),
        (by_url, mapped, "vendor/types.yaml", false),
        ("", "import-paths = ['vendor']", "app", true),
        ("", "import-paths = ['vendor']", "", false),
        ("", "import-paths = ['.']", "app", true),
        (by_path, "import-paths = ['vendor']", "app", true),
        (by_path, "import-paths = ['.']", "app", false),
    ] {
        let mut workspace = workspace(import, "{ type: Used }", TYPES);
        workspace.set_file("toscope.toml", config.into());
        workspace.as_mut().set_config(Some("toscope.toml"));
        workspace.as_mut().set_checked(&[checked.into()]);
        let expected = if is_library { Rule::LibraryProblems } else { Rule::UnknownType };
        let found = rules(&workspace.analyze("app/service.yaml"));
        assert_eq!(found, [expected], "`{import}` with `{config}`, checking `{checked}`");
    }
}

#[test]
fn folded_problems_take_no_room_from_those_that_matter() {
    let idle: String =
        (0..1_200).map(|it| format!("  T{it}: {{ derived_from: Gone }}\n")).collect();
    let types =
        format!("node_types:\n{idle}  Used: {{ properties: {{ size: {{ type: Lost }} }} }}\n");
    let mut workspace = workspace("", "{ type: Used, properties: { size: 1, sise: 1 } }", &types);
    workspace.add_import_path("vendor");
    let analysis = workspace.analyze("app/service.yaml");
    let messages: Vec<_> = analysis.diagnostics().iter().map(|it| &it.message).collect();
    let note = "this library has 1200 errors that do not affect the template";
    assert_eq!(messages, ["`Used` has no property `sise`", note, "there is no data type `Lost`"]);
}

#[test]
fn a_fault_that_the_grammar_left_out_still_fails_the_template_that_it_affects() {
    let idle: String = (0..1_200).map(|it| format!("  T{it}: {{ colour: red }}\n")).collect();
    for (used, fails) in [("{}", false), ("{ colour: red }", true)] {
        let types = format!("node_types:\n{idle}  Used: {used}\n");
        let mut workspace = workspace("", "{ type: Used }", &types);
        workspace.add_import_path("vendor");
        let analysis = workspace.analyze("app/service.yaml");
        assert_eq!(analysis.diagnostics().iter().any(|it| it.severity == Severity::Error), fails);
    }
}
