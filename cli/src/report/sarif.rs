//! Problems as a SARIF 2.1.0 log, for code-scanning services.

use std::collections::{BTreeSet, HashMap};
use std::path::{MAIN_SEPARATOR, Path};

use serde_json::{Value, json};
use toscope_core::{Rule, Severity};
use toscope_model::archive::Algorithm;

use super::fix::{Edit, Fix};
use super::problem::{Location, Problem};

pub fn report(problems: &[Problem], read_every_path: bool) -> Value {
    let codes: BTreeSet<_> = problems.iter().map(|problem| problem.code).collect();
    let rules: Vec<_> = Rule::ALL.iter().filter(|it| codes.contains(it.code())).map(rule).collect();
    let mut fingerprints = Fingerprints::default();
    let results: Vec<_> = problems.iter().map(|it| result(it, fingerprints.of(it))).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": { "name": "toscope", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
            },
            "invocations": [{ "executionSuccessful": read_every_path }],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
}

fn rule(rule: &Rule) -> Value {
    json!({
        "id": rule.code(),
        "shortDescription": message(rule.title()),
        "fullDescription": message(rule.explanation()),
        // GitHub shows this one beside a result.
        "help": message(&format!("{} Source: {}.", rule.explanation(), rule.section())),
    })
}

fn result(problem: &Problem, fingerprint: String) -> Value {
    let level = match problem.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    };
    let Location { file, start, end, .. } = &problem.place;
    let (file, region, text) = match &problem.archive {
        // A service can only show the files of the checkout, and wants a line even in a binary one.
        Some(archive) => {
            let entry = file.strip_prefix(archive).unwrap_or(file).trim_start_matches(['/', '\\']);
            let place =
                (!entry.is_empty()).then(|| format!("{entry}:{}:{}: ", start.line, start.column));
            (archive, json!({ "startLine": 1 }), place.unwrap_or_default() + &problem.full_text())
        }
        None => (file, region(start.line, start.column, end.line, end.column), problem.full_text()),
    };
    let mut result = json!({
        "ruleId": problem.code,
        "level": level,
        "message": message(&text),
        "locations": [{
            "physicalLocation": { "artifactLocation": { "uri": uri(file) }, "region": region },
        }],
        "partialFingerprints": { "toscope/v1": fingerprint },
    });
    if problem.archive.is_none() && !problem.fixes.is_empty() {
        result["fixes"] = problem.fixes.iter().map(fix).collect();
    }
    result
}

fn fix(Fix { label, is_safe, edits, .. }: &Fix) -> Value {
    let replacement = |edit: &Edit| {
        json!({
            "deletedRegion": region(edit.line, edit.column, edit.end_line, edit.end_column),
            "insertedContent": { "text": edit.text },
        })
    };
    let changes = edits.chunk_by(|a, b| a.file == b.file).map(|edits| {
        json!({
            "artifactLocation": { "uri": uri(&edits[0].file) },
            "replacements": Value::from_iter(edits.iter().map(replacement)),
        })
    });
    json!({
        "description": message(label),
        "artifactChanges": Value::from_iter(changes),
        "properties": { "safe": is_safe },
    })
}

fn region(line: u32, column: u32, end_line: u32, end_column: u32) -> Value {
    json!({ "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column })
}

/// Braces would be read as placeholders (3.11.5), and brackets as links (3.11.6).
fn message(text: &str) -> Value {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '{' | '}' => escaped.extend([c, c]),
            '[' | ']' | '\\' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    json!({ "text": escaped })
}

/// Counts how often each digest has come, to tell the problems apart that share one.
#[derive(Default)]
struct Fingerprints(HashMap<String, usize>);

impl Fingerprints {
    /// It has no line number and no message, so it outlasts moved lines and new releases.
    fn of(&mut self, Problem { code, place, subject, .. }: &Problem) -> String {
        let subject = subject.as_ref().map(ToString::to_string).unwrap_or_default();
        let (line, marked) = (&place.excerpt.text, place.excerpt.marked.clone());
        let parts = [*code, &uri(&place.file), &subject, line.trim(), &line[marked]];
        let digest = Algorithm::Sha256.digest(parts.join("\n").as_bytes())[..32].to_owned();
        let count = self.0.entry(digest.clone()).or_default();
        *count += 1;
        format!("{digest}:{count}")
    }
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
