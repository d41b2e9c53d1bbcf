//! Rewrites the forms of 1.x that the published profile for 2.0 still has, so that it can be compared.

use serde_yaml::{Mapping, Value};

pub fn upgrade(definition: &mut Value) {
    let Value::Mapping(map) = definition else {
        return definition.as_sequence_mut().into_iter().flatten().for_each(upgrade);
    };
    map.values_mut().for_each(upgrade);
    for (old, new) in [
        ("valid_source_types", "valid_source_node_types"),
        ("valid_target_types", "valid_capability_types"),
        ("occurrences", "count_range"),
    ] {
        // These two say what 2.0 takes for granted.
        let is_implied = |it: &Value| *it == yaml("[]") || *it == yaml("[0, UNBOUNDED]");
        let kept = map.remove(old).filter(|it| !is_implied(it));
        map.extend(kept.map(|it| (new.into(), it)));
    }
    map.remove("status");
    if map.contains_key("default") {
        map.remove("required");
    }
    if let Some(schema) = map.get_mut("entry_schema") {
        *schema = schema["type"].clone();
    }
    let constraints = map.remove("constraints");
    match map.get("type").and_then(Value::as_str) {
        // Its constraint is part of the type that stands in for it.
        Some("range") => {
            map.insert("type".into(), "PortRange".into());
            return;
        }
        Some("scalar-unit.size") => _ = map.insert("type".into(), "Size".into()),
        Some("scalar-unit.frequency") => _ = map.insert("type".into(), "Frequency".into()),
        _ => {}
    }
    if let Some((operator, operand)) =
        constraints.as_ref().and_then(|it| it[0].as_mapping()?.iter().next())
    {
        let value = || Value::from("$value");
        let clause = match operator.as_str().unwrap() {
            "min_length" => call("greater_or_equal", [call("length", [value()]), operand.clone()]),
            "in_range" => call(
                "and",
                [
                    call("greater_or_equal", [value(), operand[0].clone()]),
                    call("less_or_equal", [value(), operand[1].clone()]),
                ],
            ),
            other => call(other, [value(), operand.clone()]),
        };
        map.insert("validation".into(), clause);
    }
}

fn call(name: &str, arguments: impl IntoIterator<Item = Value>) -> Value {
    Mapping::from_iter([(format!("${name}").into(), arguments.into_iter().collect())]).into()
}

fn yaml(text: &str) -> Value {
    serde_yaml::from_str(text).unwrap()
}
