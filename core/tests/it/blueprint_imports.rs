//! What a Cloudify blueprint has from its imports: parts, namespaces, base types and plugins.

use serde_json::{Value, json};
use toscope_core::{Analysis, Workspace};

const START: &str =
    "tosca_definitions_version: cloudify_dsl_1_4\nimports:\n- cloudify/types/types.yaml\n";
const DATABASE: &str = "
inputs: { port: { default: 5432 } }
node_types: { Store: { derived_from: cloudify.nodes.DBMS, properties: { port: {} } } }
node_templates:
  vm: { type: cloudify.nodes.Compute }
  store:
    type: Store
    properties: { port: { get_input: port } }
    relationships: [{ type: cloudify.relationships.contained_in, target: vm }]
outputs: { port: { value: { get_property: [store, port] } } }
";

fn plugin(version: &str, node_type: &str) -> String {
    format!(
        "plugins:
  sky: {{ executor: central_deployment_agent, package_name: sky, package_version: '{version}' }}
node_types: {{ {node_type}: {{ derived_from: cloudify.nodes.Compute }} }}"
    )
}

fn workspace(rest: &str, others: &[(&str, &str)]) -> Workspace {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", format!("{START}{rest}"));
    for (path, text) in others {
        workspace.set_file(path, (*text).into());
    }
    workspace
}

/// Each as its file and its message.
fn problems(analysis: &Analysis) -> Vec<String> {
    let graph = analysis.as_ref().types.graph();
    let all = analysis.diagnostics().iter();
    all.map(|it| format!("{}: {}", graph.source(it.span.file).unwrap().path(), it.message))
        .collect()
}

fn problems_of(rest: &str, others: &[(&str, &str)]) -> Vec<String> {
    problems(&workspace(rest, others).analyze("a.yaml"))
}

#[test]
fn a_file_is_merged_once_for_each_namespace() {
    let rest = "- one--db.yaml\n- two--db.yaml
node_templates:
  own: { type: one--Store, properties: { port: { get_input: two--port } } }
  two--store:
    relationships: [{ type: cloudify.relationships.connected_to, target: one--store }]";
    let analysis = workspace(rest, &[("db.yaml", DATABASE)]).analyze("a.yaml");
    assert_eq!(problems(&analysis), [""; 0]);
    let graph = analysis.graph();
    let column = |rows: &str, key: &str| -> Value {
        graph[rows].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
    };
    assert_eq!(column("nodes", "host"), json!([null, "two--vm", null, "one--vm", null]));
    assert_eq!(column("edges", "target"), json!(["one--store", "two--vm", "one--vm"]));
}

#[test]
fn a_problem_lies_in_the_file_that_has_it() {
    let database = DATABASE.replace("target: vm", "target: mv");
    let found = problems_of("- db.yaml", &[("db.yaml", &database)]);
    assert_eq!(found, ["db.yaml: there is no node template `mv`"]);
}

#[test]
fn files_that_cannot_be_merged_are_errors() {
    let newer = "tosca_definitions_version: cloudify_dsl_1_5\n";
    for (rest, expected) in [
        ("- db.yaml\ninputs: { port: { default: 1 } }", "the input `port` is defined twice"),
        ("- db.yaml\nnode_types: { Store: {} }", "the type `Store` is defined twice"),
        (
            "- db.yaml\nnode_templates: { vm: { type: cloudify.nodes.Root } }",
            "`vm` is defined twice",
        ),
        ("- db.yaml\n- db.yaml", "`db.yaml` is imported twice"),
        ("- new.yaml", "cannot import"),
        ("node_templates: { lone: { relationships: [] } }", "needs `type`"),
        ("- again--a.yaml", "too many to merge"),
    ] {
        let found = problems_of(rest, &[("db.yaml", DATABASE), ("new.yaml", newer)]);
        let is_found =
            matches!(&found[..], [it] if it.starts_with("a.yaml") && it.ends_with(expected));
        assert!(is_found, "{rest}: {found:?}");
    }
}

#[test]
fn a_plugin_is_chosen_by_its_version_and_by_that_of_the_blueprint() {
    let (plain, own, later) =
        (plugin("1.0", "Plain"), plugin("1.0", "Own"), plugin("2.1", "Later"));
    let files = [
        ("x/plugin.yaml", &*plain),
        ("x/plugin_1_4.yaml", &*own),
        ("y/plugin.yaml", &*later),
        ("toscope.toml", ""),
    ];
    let using =
        |import: &str, ty: &str| format!("- {import}\nnode_templates: {{ vm: {{ type: {ty} }} }}");
    assert_eq!(problems_of(&using("plugin:sky", "Own"), &files), [""; 0]);
    assert_eq!(problems_of(&using("plugin:sky?version= >=2,<3", "Later"), &files), [""; 0]);
    assert_eq!(
        problems_of(&using("plugin:sky?version=3.*", "Own"), &files),
        ["a.yaml: no such version of `sky` is at hand, so 1.0 stands in"]
    );
    assert_eq!(
        problems_of(&using("plugin:sea", "Own"), &files),
        ["a.yaml: `plugin:sea` is not loaded, so `Own` cannot be checked"]
    );
    let config = "[import-map]\n\"plugin:\" = \"vendor\"\n";
    let mapped = [("vendor/sea/plugin.yaml", &*own), ("toscope.toml", config)];
    assert_eq!(problems_of(&using("plugin:sea", "Own"), &mapped), [""; 0]);
}

#[test]
fn a_plugin_is_known_on_its_own() {
    let analysis = workspace("", &[("plugin.yaml", &plugin("1.0", "Own"))]).analyze("plugin.yaml");
    assert_eq!(problems(&analysis), [""; 0]);
}

#[test]
fn a_folder_is_checked_from_its_blueprints() {
    let own = plugin("1.0", "Own");
    let files = [("db.yaml", DATABASE), ("inputs.yaml", "port: 1"), ("sky/plugin.yaml", &own)];
    let mut workspace = workspace("- db.yaml\n- plugin:sky", &files);
    let roots = toscope_check::repository::roots(workspace.as_mut(), "");
    assert_eq!(Vec::from_iter(roots.iter().map(|it| it.path.as_str())), ["a.yaml"]);
}

#[test]
fn the_base_types_are_a_sound_file_in_each_release() {
    use toscope_syntax::cloudify::{BASE_TYPES, base_types_text};
    let facts = toscope_syntax::built_in_facts(&BASE_TYPES).unwrap();
    for release in 0..BASE_TYPES.releases.len() {
        let text = base_types_text(&facts, release).unwrap();
        let analysis = workspace("", &[("types.yaml", &text)]).analyze("types.yaml");
        assert_eq!(problems(&analysis), [""; 0]);
    }
    assert_eq!(base_types_text("<html>", 0), None);
    let node = "node_templates: { vm: { type: cloudify.nodes.Compute, properties: { pi: 1 } } }";
    assert_eq!(problems_of(node, &[]), ["a.yaml: `cloudify.nodes.Compute` has no property `pi`"]);
}

#[test]
fn a_call_in_a_type_takes_the_namespace_of_its_file() {
    let part = "
inputs: { port: { default: 5432 } }
node_types:
  Store: { derived_from: cloudify.nodes.DBMS, properties: { port: { default: { get_input: port } } } }
node_templates: { store: { type: Store } }
";
    let mut workspace = workspace("", &[("db.yaml", part)]);
    for import in ["one--db.yaml", "db.yaml", "two--db.yaml"] {
        workspace.set_file("a.yaml", format!("{START}- {import}\n"));
        let analysis = workspace.analyze("a.yaml");
        assert_eq!(problems(&analysis), [""; 0], "{import}");
        assert_eq!(analysis.graph()["nodes"][0]["properties"]["port"], 5432, "{import}");
    }
}
