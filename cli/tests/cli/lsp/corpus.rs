//! The server's diagnostics are those of `toscope validate`.
//! To stay quick it takes every fifth case, unless `TOSCOPE_EXHAUSTIVE` is set.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use toscope_model::archive::Archive;
use toscope_model::encoding;

use super::client::{Client, uri};

fn shared(path: &str) -> PathBuf {
    fs::canonicalize(Path::new(&std::env::var("TOSCOPE_SHARED").unwrap()).join(path)).unwrap()
}

/// As it runs in `folder`. Packed archives have no text that an editor could show.
fn of_cli(folder: &Path, path: &Path) -> Vec<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toscope"));
    let output =
        command.args(["validate", "--format", "json"]).arg(path).current_dir(folder).output();
    let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let lines = report["diagnostics"].as_array().unwrap().iter().filter_map(|it| {
        let file = folder.join(it["file"].as_str().unwrap());
        let place =
            ["line", "column", "end_line", "end_column"].map(|key| it[key].as_u64().unwrap() - 1);
        let line = || {
            format!("{} {place:?} {} {} {}", uri(&file), it["severity"], it["code"], it["message"])
        };
        (file.is_file() && !is_packed(&file)).then(line)
    });
    sorted(lines)
}

fn of_server(client: &Client) -> Vec<String> {
    sorted(client.diagnostics().map(|(uri, it)| {
        let at =
            |end: &str| ["line", "character"].map(|key| it["range"][end][key].as_u64().unwrap());
        let place = [at("start"), at("end")].concat();
        let severity = ["error", "warning", "info"][it["severity"].as_u64().unwrap() as usize - 1];
        format!("{uri} {place:?} \"{severity}\" {} {}", it["code"], it["message"])
    }))
}

fn sorted(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines = Vec::from_iter(lines);
    lines.sort();
    lines
}

fn is_packed(path: &Path) -> bool {
    Archive::looks_like(&path.to_string_lossy(), &fs::read(path).unwrap())
}

/// As an editor reads it.
fn text_of(path: &Path) -> String {
    encoding::decode(fs::read(path).unwrap()).text.trim_start_matches('\u{feff}').into()
}

#[test]
#[ignore = "needs the corpus"]
fn each_corpus_case_has_the_diagnostics_of_the_cli() {
    let cases = fs::read_to_string(shared("corpus/cases.tsv")).unwrap();
    let cases =
        cases.lines().skip(1).map(|row| shared("corpus").join(row.split('\t').next().unwrap()));
    let step = if std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some() { 1 } else { 5 };
    let cases: Vec<_> = cases.filter(|path| !is_packed(path)).step_by(step).collect();
    let (mut client, mut differences, mut silent) = (Client::start(None), Vec::new(), 0);
    for path in &cases {
        let document = json!({ "uri": uri(path) });
        client.open(path, &text_of(path));
        let expected = of_cli(path.parent().unwrap(), path.file_name().unwrap().as_ref());
        let is_tosca = client.ask("toscope/isTosca", document.clone()) == true;
        while is_tosca && client.published.get(&uri(path)).is_none_or(|it| it["version"] != 1) {
            client.hear().unwrap();
        }
        // The diagnostics of its imports come with its own, and so before this answer.
        client.ask("toscope/isTosca", document.clone());
        let is_other = expected.iter().all(|it| it.contains("\"not-tosca\""));
        silent += usize::from(!is_tosca);
        if of_server(&client) != expected && (is_tosca || !is_other) {
            differences.push(format!("{path:?}\n{expected:#?}\n{:#?}", of_server(&client)));
        }
        client.tell("textDocument/didClose", json!({ "textDocument": document }));
        client.expect::<&str>(of_server, &[]);
        client.published.clear();
    }
    println!("{} cases, of which {silent} are not TOSCA", cases.len());
    assert!(cases.len() * step > 1000 && differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_folders_have_the_diagnostics_of_the_cli() {
    for folder in ["corpus/radon", "corpus/xopera", "corpus/puccini", "corpus/aria"].map(shared) {
        let mut client = Client::start(Some(&folder));
        client.ask("workspace/symbol", json!({ "query": "-" }));
        let expected = of_cli(&folder, ".".as_ref());
        assert!(!expected.is_empty());
        client.expect(of_server, &expected);
    }
}
