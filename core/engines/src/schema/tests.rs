//! What schemas say of values, and what they cost.

use serde_json::{Map, Value, json};

use super::answer;
use crate::question::{Language, Question, Subject, Trouble, Verdict};

fn ask(schema: &Value, subject: Option<Subject>) -> Result<Verdict, Trouble> {
    let (language, source) = (Language::JsonSchema, &schema.to_string());
    answer(&Question { language, source, subject, steps: 500_000 }).verdict
}

fn cause(schema: &Value, value: &Value) -> String {
    match ask(schema, Some(Subject::Json(&value.to_string()))) {
        Ok(Verdict::Fault { cause, .. }) => cause,
        other => format!("{other:?}"),
    }
}

#[test]
fn a_fault_names_its_part_and_quotes_no_value() {
    for part in [
        json!({ "type": "integer" }),
        json!({ "enum": ["a", "b"] }),
        json!({ "const": "a" }),
        json!({ "maxLength": 3 }),
        json!({ "pattern": "^(?!hunter)" }),
        json!({ "not": { "type": "string" } }),
        json!({ "anyOf": [{ "type": "null" }, { "minLength": 30 }] }),
        json!({ "format": "email" }),
        json!(false),
    ] {
        let schema = json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "properties": { "keys": { "items": { "$ref": "#/definitions/key" } } },
            "definitions": { "key": part },
        });
        let cause = cause(&schema, &json!({ "keys": ["hunter2"] }));
        assert!(cause.contains("`/keys/0`") && !cause.contains("hunter2"), "{cause}");
    }
}

#[test]
fn a_plain_string_is_a_document_only_where_its_schema_allows() {
    let fits = |schema, text| ask(&schema, Some(Subject::Text(text))) == Ok(Verdict::Fits);
    assert!(fits(json!({ "type": "string" }), "[1]"));
    assert!(fits(json!({ "type": "array" }), "[1]"));
    assert!(fits(json!({ "enum": ["1"] }), "1"));
    assert!(!fits(json!({ "required": ["a"] }), "{}"));
}

#[test]
fn a_reference_never_leaves_the_schema() {
    for address in ["https://example.invalid/a.json", "file:///nowhere/a.json", "a.json"] {
        let verdict = ask(&json!({ "$ref": address }), None);
        assert!(matches!(verdict, Err(Trouble::Unsupported(_))), "{verdict:?}");
    }
}

#[test]
fn references_follow_ids_and_anchors() {
    let schema = json!({
        "$id": "https://example.invalid/tree",
        "$defs": { "leaf": { "$id": "leaf", "$anchor": "it", "type": "integer" } },
        "properties": { "leaf": { "$ref": "leaf#it" }, "next": { "$ref": "#" } },
    });
    let cause = cause(&schema, &json!({ "next": { "leaf": "a" } }));
    assert_eq!(cause, r#"`/next/leaf` is not of type "integer""#);
}

#[test]
fn hostile_schemas_are_given_up() {
    let levels = |count: usize, copies: usize| {
        let level = |at: usize| {
            let next = json!({ "$ref": format!("#/$defs/{}", at + 1) });
            (
                at.to_string(),
                if at < count {
                    json!({ "allOf": vec![next; copies] })
                } else {
                    json!({ "type": "integer" })
                },
            )
        };
        json!({ "$id": "urn:levels", "$ref": "#/$defs/0", "$defs": (0..=count).map(level).collect::<Map<_, _>>() })
    };
    let twice = json!({ "allOf": [{ "items": { "$ref": "#" } }, { "items": { "$ref": "#" } }] });
    for (schema, value) in [
        (levels(60, 2), json!(1)),
        (levels(500, 1), json!(1)),
        (twice, (0..60).fold(json!(1), |inner, _| json!([inner]))),
        (json!({ "pattern": r"^(a|a?)+\1b(?<!b)" }), json!("a".repeat(50) + "b")),
    ] {
        assert_eq!(cause(&schema, &value), "Err(TooCostly)");
    }
}
