//! Pays beforehand for the most that a schema can take, since the library cannot be stopped.
//!
//! With `$ref`, a schema of a few lines can be applied to one value billions of times.

use jsonschema::{Draft, Registry};
use referencing::Resolver;
use serde_json::{Map, Value};

use crate::pattern::{self, Pattern};
use crate::question::{Meter, Trouble};

const BASE_URI: &str = "json-schema:///";
/// Of schemas within schemas, references followed. The library recurses as deep.
const DEPTH: usize = 300;
const STEPS_PER_VISIT: u64 = 10;

/// For compiling all that may be a pattern of `schema`, both here and in the library.
pub(super) fn pay_for_patterns(schema: &Value, meter: &mut Meter) -> Result<(), Trouble> {
    let of_keys = schema["patternProperties"].as_object().into_iter().flat_map(Map::keys);
    for source in of_keys.map(String::as_str).chain(schema["pattern"].as_str()) {
        for _ in 0..2 {
            unless_too_costly(Pattern::compiled(source, false, meter))?;
        }
    }
    children(schema).try_for_each(|inner| pay_for_patterns(inner, meter))
}

/// Applies each part of `schema` to each part of `value` that it might be applied to.
pub(super) fn pay_for_check(
    schema: &Value,
    draft: Draft,
    value: &Value,
    meter: &mut Meter,
) -> Result<(), Trouble> {
    let registry = Registry::new().draft(draft).add(BASE_URI, draft.create_resource_ref(schema));
    let registry = registry.and_then(|it| it.prepare()).map_err(unsupported)?;
    let resolver = registry.resolver(referencing::uri::from_str(BASE_URI).map_err(unsupported)?);
    Walk { meter, draft, depth: 0 }.subschema(schema, &resolver, value)
}

struct Walk<'a> {
    meter: &'a mut Meter,
    draft: Draft,
    depth: usize,
}

impl Walk<'_> {
    fn subschema(
        &mut self,
        schema: &Value,
        outer: &Resolver,
        value: &Value,
    ) -> Result<(), Trouble> {
        if !schema.is_object() {
            return self.meter.spend(1);
        }
        let resolver = outer.in_subresource(self.draft.create_resource_ref(schema));
        self.visit(schema, &resolver.map_err(unsupported)?, value)
    }

    fn visit(&mut self, schema: &Value, resolver: &Resolver, value: &Value) -> Result<(), Trouble> {
        self.depth += 1;
        if self.depth > DEPTH {
            return Err(Trouble::TooCostly);
        }
        let Some(keywords) = schema.as_object() else {
            self.depth -= 1;
            return self.meter.spend(1);
        };
        let length = value.as_str().map_or(children(value).count(), |text| text.len() / 16);
        self.meter.spend(STEPS_PER_VISIT + (keywords.len() + length) as u64)?;
        // To learn what is left unevaluated, the rest is applied once more.
        let is_repeated = keywords.keys().any(|it| it.starts_with("unevaluated"));
        for _ in 0..=usize::from(is_repeated) {
            for (keyword, operand) in keywords {
                self.keyword(keyword, operand, resolver, value)?;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn keyword(
        &mut self,
        keyword: &str,
        operand: &Value,
        resolver: &Resolver,
        value: &Value,
    ) -> Result<(), Trouble> {
        match (keyword, operand, value) {
            ("$ref" | "$dynamicRef" | "$recursiveRef", Value::String(reference), _) => {
                self.meter.spend(STEPS_PER_VISIT + reference.len() as u64 / 4)?;
                let target = match keyword {
                    "$recursiveRef" => resolver.lookup_recursive_ref(),
                    _ => resolver.lookup(reference),
                };
                // The library has found all that it follows.
                target.map_or(Ok(()), |it| self.visit(it.contents(), it.resolver(), value))
            }
            ("not" | "if" | "then" | "else", ..) => self.subschema(operand, resolver, value),
            ("allOf" | "dependencies" | "dependentSchemas", ..) => {
                children(operand).try_for_each(|it| self.subschema(it, resolver, value))
            }
            // The error of each branch keeps a copy of the value.
            ("anyOf" | "oneOf", ..) => children(operand).try_for_each(|branch| {
                self.meter.spend(size(value))?;
                self.subschema(branch, resolver, value)
            }),
            ("properties", Value::Object(schemas), Value::Object(entries)) => {
                let mut known =
                    entries.iter().filter_map(|(key, it)| Some((schemas.get(key)?, it)));
                known.try_for_each(|(schema, entry)| self.subschema(schema, resolver, entry))
            }
            ("patternProperties", Value::Object(schemas), Value::Object(entries)) => {
                for (source, schema) in schemas {
                    for (key, entry) in entries {
                        if self.may_match(source, key)? {
                            self.subschema(schema, resolver, entry)?;
                        }
                    }
                }
                Ok(())
            }
            ("propertyNames", _, Value::Object(entries)) => entries
                .keys()
                .try_for_each(|key| self.subschema(operand, resolver, &key.as_str().into())),
            ("items" | "prefixItems", Value::Array(schemas), Value::Array(items)) => {
                let mut pairs = schemas.iter().zip(items);
                pairs.try_for_each(|(schema, item)| self.subschema(schema, resolver, item))
            }
            ("additionalProperties" | "unevaluatedProperties", _, Value::Object(_))
            | ("items" | "additionalItems" | "unevaluatedItems" | "contains", _, Value::Array(_)) => {
                children(value).try_for_each(|it| self.subschema(operand, resolver, it))
            }
            ("pattern", Value::String(source), Value::String(text)) => {
                self.may_match(source, text).map(drop)
            }
            ("enum" | "const" | "required" | "dependentRequired", ..) => {
                self.meter.spend(size(operand))
            }
            ("uniqueItems", ..) => self.meter.spend(size(value)),
            _ => Ok(()),
        }
    }

    fn may_match(&mut self, source: &str, text: &str) -> Result<bool, Trouble> {
        Ok(unless_too_costly(pattern::is_match(source, false, text, self.meter))?.unwrap_or(true))
    }
}

/// Any other trouble with a pattern is for the library to judge.
fn unless_too_costly<T>(result: Result<T, Trouble>) -> Result<Option<T>, Trouble> {
    match result {
        Err(Trouble::TooCostly) => Err(Trouble::TooCostly),
        other => Ok(other.ok()),
    }
}

fn unsupported(error: referencing::Error) -> Trouble {
    Trouble::Unsupported(error.to_string())
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    let entries = value.as_object().into_iter().flat_map(Map::values);
    entries.chain(value.as_array().into_iter().flatten())
}

/// The steps that it takes to copy or compare.
fn size(value: &Value) -> u64 {
    1 + value.as_str().map_or(0, |it| it.len() as u64 / 64) + children(value).map(size).sum::<u64>()
}
