//! However many there are of a thing, none is passed over in silence.

use toscope_core::{Analysis, Rule, Workspace};

use crate::support::cases::errors;
use crate::support::oracle::analyze;

const VERSION: &str = "tosca_definitions_version: tosca_2_0\n";

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

fn rules(analysis: &Analysis) -> Vec<Rule> {
    errors(analysis).iter().map(|it| it.rule).collect()
}

fn with_files(main: &str, files: impl Iterator<Item = (String, String)>) -> Analysis {
    let mut workspace = Workspace::default();
    for (path, text) in files.chain([("main.yaml".into(), main.into())]) {
        workspace.set_file(&path, format!("{VERSION}{text}"));
    }
    workspace.analyze("main.yaml")
}

#[test]
fn the_oldest_of_many_inherited_constraints_is_checked() {
    let refine = |n| {
        let validation = format!("{{ $greater_than: [$value, -{n}] }}");
        format!(
            "  T{}: {{ derived_from: T{n}, properties: {{ p: {{ validation: {validation} }} }} }}",
            n + 1
        )
    };
    let text = format!(
        "{VERSION}node_types:
  T0: {{ properties: {{ p: {{ type: integer, validation: {{ $less_than: [$value, 5] }} }} }} }}
{}service_template:
  node_templates:
    good: {{ type: T300, properties: {{ p: 4 }} }}
    bad: {{ type: T300, properties: {{ p: 5 }} }}\n",
        lines(300, refine)
    );
    assert_eq!(errors(&analyze(&text)).len(), 1);
}

#[test]
fn one_filter_too_many_on_a_requirement_is_an_error() {
    let chain = |count| {
        let filter = "requirements: [r: { node_filter: { $equal: [1, 1] } }]";
        let refine = |n| format!("  T{}: {{ derived_from: T{n}, {filter} }}", n + 1);
        analyze(&format!(
            "{VERSION}capability_types: {{ C: {{}} }}\nrelationship_types: {{ R: {{}} }}
node_types:\n  T0: {{ requirements: [r: {{ capability: C, relationship: R }}] }}\n{}",
            lines(count, refine)
        ))
    };
    assert_eq!((rules(&chain(128)), rules(&chain(129))), (vec![], vec![Rule::LimitExceeded]));
}

#[test]
fn one_unit_too_many_is_an_error() {
    let scalar = |count| {
        let units = lines(count, |n| format!("      u{n}x: {}", n + 1));
        analyze(&format!(
            "{VERSION}data_types:\n  S:\n    derived_from: scalar\n    units:\n{units}"
        ))
    };
    assert_eq!((rules(&scalar(500)), rules(&scalar(501))), (vec![], vec![Rule::LimitExceeded]));
}

#[test]
fn a_clash_is_found_behind_many_types_of_that_name_in_other_namespaces() {
    let imports = lines(80, |n| format!("  - {{ url: f{n}.yaml, namespace: n{n} }}"));
    let files = (0..82).map(|n| (format!("f{n}.yaml"), "node_types: { T: {} }\n".to_owned()));
    let analysis = with_files(&format!("imports:\n{imports}  - f80.yaml\n  - f81.yaml\n"), files);
    assert_eq!(rules(&analysis), [Rule::RedefinedType]);
}

#[test]
fn a_name_is_found_behind_many_files_of_one_namespace() {
    let imports = lines(80, |n| format!("  - {{ url: f{n}.yaml, namespace: outer }}"));
    let last = [
        ("f79.yaml".into(), "imports: [{ url: last.yaml, namespace: inner }]\n".into()),
        ("last.yaml".into(), "node_types: { T: {} }\n".into()),
    ];
    let files = (0..79).map(|n| (format!("f{n}.yaml"), String::new())).chain(last);
    let main =
        format!("imports:\n{imports}node_types: {{ U: {{ derived_from: 'outer:inner:T' }} }}\n");
    assert_eq!(rules(&with_files(&main, files)), []);
}
