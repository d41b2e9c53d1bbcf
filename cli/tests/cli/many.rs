//! Many PATHs share their library and all cores, and each still gets the problems that it has alone.

use crate::sandbox::Sandbox;

const V1_3: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const V2_0: &str = "tosca_definitions_version: tosca_2_0\n";

fn template(head: &str, ty: &str) -> String {
    format!("{V1_3}{head}\ntopology_template:\n  node_templates:\n    node: {{ type: {ty} }}\n")
}

fn assert_as_alone(sandbox: &Sandbox, options: &str, paths: &[String]) -> Vec<String> {
    let problems = |paths: &str| sandbox.check(&format!("{options} {paths}")).problems();
    let mut alone = Vec::new();
    for problem in paths.iter().flat_map(|path| problems(path)) {
        if !alone.contains(&problem) {
            alone.push(problem);
        }
    }
    assert_eq!(problems(&paths.join(" ")), alone);
    alone
}

#[test]
fn problems_come_in_the_order_of_the_paths_and_of_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/types.yaml", format!("{V1_3}node_types: {{ Box: {{}} }}"));
    let paths: Vec<_> = (10..34).map(|it| format!("apps/{it}/service.yaml")).collect();
    for path in &paths {
        sandbox.write(path, template("imports: [../../lib/types.yaml]", "Bocks"));
    }
    let alone = assert_as_alone(&sandbox, "", &paths);
    assert_eq!(alone.len(), paths.len());
    assert_eq!(sandbox.check("apps").problems(), alone);
}

#[test]
fn no_path_finds_a_file_that_only_another_has_brought() {
    let sandbox = Sandbox::new();
    let named = "metadata: { template_name: boxes, template_version: '1.0' }";
    sandbox.write("lib/boxes.yaml", format!("{V1_3}{named}\nnode_types: {{ Box: {{}} }}"));
    sandbox.write("a/by-path.yaml", template("imports: [../lib/boxes.yaml]", "Box"));
    sandbox.write("b/by-name.yaml", template("imports: ['boxes:1.0']", "Box"));
    sandbox.write("c/profile.yaml", format!("{V2_0}profile: acme"));
    sandbox.write("c/beside.yaml", format!("{V2_0}imports: [profile: acme]"));
    sandbox.write("d/far.yaml", format!("{V2_0}imports: [profile: acme]"));
    sandbox.write("d/typo.yaml", template("imports: [../lib/boxs.yaml]", "Box"));
    let paths = ["a/by-path.yaml", "b/by-name.yaml", "c/beside.yaml", "d/far.yaml", "d/typo.yaml"];
    assert_eq!(assert_as_alone(&sandbox, "", &paths.map(Into::into)).len(), 3);
}

#[test]
fn a_file_that_one_path_imports_by_url_is_no_library_for_another() {
    let sandbox = Sandbox::new();
    let faulty = "node_types: { Box: {}, Other: { derived_from: Nothing } }";
    sandbox.write("lib/types.yaml", format!("{V1_3}{faulty}"));
    sandbox.write("a.yaml", template("imports: ['https://types.example/types.yaml']", "Box"));
    sandbox.write("b.yaml", template("imports: [lib/types.yaml]", "Box"));
    let run = sandbox.check("--map-import https://types.example=lib a.yaml b.yaml");
    assert_eq!(run.errors(), sandbox.check("b.yaml").exits(1).errors());
}
