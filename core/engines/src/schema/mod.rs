//! JSON Schema, checked by the jsonschema crate. A `$ref` never leaves the schema.

mod cost;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use jsonschema::error::ValidationErrorKind;
use jsonschema::{PatternOptions, ReferencingError, ValidationError, Validator};
use serde_json::Value;

use crate::cache::{COMPILE_STEPS, Cache};
use crate::pattern::AUTOMATON_BYTES;
use crate::question::{Answer, Meter, Question, Subject, Trouble, Verdict};

const STEPS_TO_START: u64 = 2_000;
const STEPS_TO_COMPILE_BYTE: u64 = 5;

thread_local! {
    static COMPILED: Cache<Schema> = Cache::new();
}

pub fn answer(question: &Question) -> Answer {
    Meter::run(question.steps, |meter| match question.subject {
        None => Schema::compiled(question.source, meter).map(|_| Verdict::Fits),
        Some(subject) => {
            meter.spend(question.source.len() as u64 / 8)?;
            Schema::compiled(question.source, &mut Meter::new(COMPILE_STEPS))?.check(subject, meter)
        }
    })
}

struct Schema {
    json: Value,
    validator: Validator,
}

impl Schema {
    fn compiled(source: &str, meter: &mut Meter) -> Result<Rc<Self>, Trouble> {
        COMPILED.with(|cache| cache.compiled(source, meter, |meter| Self::new(source, meter)))
    }

    fn new(source: &str, meter: &mut Meter) -> Result<Self, Trouble> {
        meter.spend(STEPS_TO_START + STEPS_TO_COMPILE_BYTE * source.len() as u64)?;
        let json = parse(source).map_err(Trouble::Malformed)?;
        cost::pay_for_patterns(&json, meter)?;
        let patterns = PatternOptions::fancy_regex().size_limit(AUTOMATON_BYTES);
        let options = jsonschema::options().offline().with_pattern_options(patterns);
        let validator = options.build(&json).map_err(|error| trouble(&error))?;
        Ok(Self { json, validator })
    }

    fn check(&self, subject: Subject, meter: &mut Meter) -> Result<Verdict, Trouble> {
        let (Subject::Text(text) | Subject::Json(text)) = subject;
        meter.spend(text.len() as u64 / 4)?;
        let value = match (subject, parse(text)) {
            (Subject::Json(_), Ok(value)) => value,
            (Subject::Json(_), Err(cause)) => {
                return Ok(Verdict::Fault { path: Vec::new(), cause });
            }
            // A plain string may hold a document too, unless its schema asks for a string.
            (_, Ok(value @ (Value::Object(_) | Value::Array(_))))
                if self.json["type"] != "string" =>
            {
                value
            }
            _ => text.into(),
        };
        cost::pay_for_check(&self.json, self.validator.draft(), &value, meter)?;
        match self.validator.validate(&value) {
            Ok(()) => Ok(Verdict::Fits),
            Err(error) => match error.kind() {
                ValidationErrorKind::BacktrackLimitExceeded { .. } => Err(Trouble::TooCostly),
                _ => {
                    let path = error.instance_path().iter().map(|it| it.to_string()).collect();
                    Ok(Verdict::Fault { path, cause: cause(&error) })
                }
            },
        }
    }
}

fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| format!("it is not JSON ({error} of its text)"))
}

/// Names the part at fault by its JSON Pointer.
fn cause(error: &ValidationError) -> String {
    let part = match error.instance_path().as_str() {
        "" => "it".into(),
        pointer => format!("`{pointer}`"),
    };
    match error.kind() {
        ValidationErrorKind::Required { property } => {
            format!("{part} lacks `{}`", property.as_str().unwrap_or_default())
        }
        ValidationErrorKind::AdditionalProperties { unexpected }
        | ValidationErrorKind::UnevaluatedProperties { unexpected } => {
            format!("{part} may not have `{}`", unexpected.join("`, `"))
        }
        ValidationErrorKind::Constant { expected_value } => {
            format!("{part} is not {expected_value}")
        }
        ValidationErrorKind::AdditionalItems { .. }
        | ValidationErrorKind::UnevaluatedItems { .. } => {
            format!("{part} has too many items")
        }
        ValidationErrorKind::AnyOf { .. } | ValidationErrorKind::OneOfNotValid { .. } => {
            format!("{part} has none of the allowed forms")
        }
        ValidationErrorKind::PropertyNames { .. } => {
            format!("{part} has a key that is not allowed")
        }
        _ => error.masked_with(part).to_string(),
    }
}

fn trouble(error: &ValidationError) -> Trouble {
    match error.kind() {
        ValidationErrorKind::Referencing(
            ReferencingError::Unretrievable { uri, .. }
            | ReferencingError::UnknownSpecification { specification: uri },
        ) => Trouble::Unsupported(format!("it refers to `{uri}`, which is not part of it")),
        ValidationErrorKind::Referencing(ReferencingError::PointerToNowhere { pointer }) => {
            Trouble::Malformed(format!("it has no `#{pointer}` to refer to"))
        }
        ValidationErrorKind::Referencing(error) => Trouble::Malformed(error.to_string()),
        _ => Trouble::Malformed(cause(error)),
    }
}
