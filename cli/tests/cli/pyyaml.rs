//! PyYAML, a reader of YAML 1.1, finds in `graph --format yaml` the data of `--format json`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Map, Value, json};

use crate::sandbox::Sandbox;

/// `repr` tells `1` from `1.0` and `True`, which Python takes for equal.
const COMPARE: &str = "
import json, sys, yaml
for name, as_json, as_yaml in json.load(sys.stdin):
    assert repr(yaml.safe_load(as_yaml)) == repr(json.loads(as_json)), name
";

#[test]
#[ignore = "needs a Python with PyYAML in TOSCOPE_DOC_TOOLS"]
fn awkward_keys_and_values_keep_their_types() {
    let words = "NO|yes|On|y|~|null|=|<<|22:22|190:20:30.15|2024-05-31|2024-5-1 1:00:00 -5|1_000|\
        0b11|0o17|017|0x_|1e3|1.|.5|+.inf|.NaN|| |- a|a: b|a #b|? a|!a|&a|*a|%a|@a|---|'|\"|\\|\
        a\nb|a\n| a\nb\n\n|\n|a\n \n|\ta|a\r\nb|\u{85}|\u{2028}|\u{feff}|\u{7f}|é🙂";
    let pieces = ["", "0", "1", "7", "_", ":", ".", "-", "e+", "x"];
    let joined =
        |mut number: usize| [(); 4].map(|()| (pieces[number % 10], number /= 10).0).concat();
    let texts = words.split('|').map(String::from).chain((0..10_000).step_by(3).map(joined));
    let mut values: Map<_, _> =
        texts.chain(["long".into()]).map(|it| (it.clone(), it.into())).collect();
    values
        .insert("numbers".into(), json!([1e21, 1e-7, 1.5e300, 2.0, -3, null, true, [], {}, [[1]]]));
    let template = json!({
        "tosca_definitions_version": "tosca_simple_yaml_1_3",
        "topology_template": {
            "node_templates": { "NO": { "type": "Compute" } },
            "outputs": { "all": { "value": values } },
        },
    });
    let escaped = |c: char| match c {
        '\u{7f}'..='\u{ffff}' => format!("\\u{:04x}", c as u32),
        _ => c.into(),
    };
    let text: String = template.to_string().chars().map(escaped).collect();
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", text.replacen("\"long\"", &format!("? {} ", "k".repeat(2000)), 1));
    let graph = sandbox.run("graph a.yaml").exits(0).json();
    assert_eq!(graph["outputs"]["all"]["22:22"], "22:22");
    let yaml = sandbox.run("graph a.yaml --format yaml").stdout;
    assert_eq!(serde_yaml::from_str::<Value>(&yaml).unwrap(), graph);
    compare(&sandbox, &[sandbox.path("a.yaml")]);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED, and a Python with PyYAML in TOSCOPE_DOC_TOOLS"]
fn templates_of_the_corpus_keep_their_types() {
    let shared = variable("TOSCOPE_SHARED");
    let cases = std::fs::read_to_string(shared.join("corpus/cases.tsv")).unwrap();
    let paths = cases.lines().skip(1).map(|row| row.split('\t').next().unwrap());
    let paths: Vec<_> = paths.step_by(25).map(|it| shared.join("corpus").join(it)).collect();
    compare(&Sandbox::new(), &paths);
}

fn compare(sandbox: &Sandbox, paths: &[PathBuf]) {
    // MkDocs brings PyYAML with it.
    let tools = variable("TOSCOPE_DOC_TOOLS");
    let graph = |path: &Path, format: &str| {
        let output = sandbox.command(&format!("graph --format {format}")).arg(path).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let cases = paths.iter().map(|it| json!([it, graph(it, "json"), graph(it, "yaml")]));
    let mut python = Command::new(tools.join("python"));
    python.args(["-X", "utf8", "-c", COMPARE]).stdin(Stdio::piped());
    python.stdout(Stdio::piped()).stderr(Stdio::piped());
    Sandbox::finish(&mut python, cases.collect::<Value>().to_string().as_bytes()).exits(0);
}

fn variable(name: &str) -> PathBuf {
    std::env::var_os(name).unwrap_or_else(|| panic!("{name} is not set")).into()
}
