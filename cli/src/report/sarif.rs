//! Problems as a SARIF 2.1.0 log, for code-scanning services.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

use serde_json::{Value, json};
use toscope_core::{Rule, Severity};

use super::problem::{Location, Problem};

pub fn report(problems: &[Problem], read_every_path: bool) -> Value {
    let codes: BTreeSet<_> = problems.iter().map(|problem| problem.code).collect();
    let rules: Vec<_> = Rule::ALL.iter().filter(|it| codes.contains(it.code())).map(rule).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": { "name": "toscope", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
            },
            "invocations": [{ "executionSuccessful": read_every_path }],
            "columnKind": "unicodeCodePoints",
            "results": problems.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn rule(rule: &Rule) -> Value {
    json!({
        "id": rule.code(),
        "shortDescription": { "text": rule.title() },
        "fullDescription": { "text": rule.explanation() },
        // GitHub shows this one beside a result.
        "help": { "text": format!("{} Source: {}.", rule.explanation(), rule.section()) },
    })
}

fn result(problem: &Problem) -> Value {
    let level = match problem.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    };
    let Location { file, start, end, .. } = &problem.place;
    json!({
        "ruleId": problem.code,
        "level": level,
        "message": { "text": problem.full_text() },
        "locations": [{
            "physicalLocation": {
                "artifactLocation": { "uri": uri(file) },
                "region": {
                    "startLine": start.line,
                    "startColumn": start.column,
                    "endLine": end.line,
                    "endColumn": end.column,
                },
            },
        }],
    })
}

/// A relative path stays relative, which is how services find it in a checkout.
fn uri(path: &str) -> String {
    let is_absolute = Path::new(path).is_absolute();
    let path = path.replace(MAIN_SEPARATOR, "/");
    let mut uri = String::from(if is_absolute { "file:///" } else { "" });
    for byte in path.trim_start_matches("./").trim_start_matches('/').bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) || (is_absolute && byte == b':')
        {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
