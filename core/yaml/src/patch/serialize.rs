//! Writes data as a whole YAML text, which readers of YAML 1.1 and of 1.2 take for the same.

use serde_json::Value as Json;

use super::file_style::FileStyle;
use super::quoting;
use super::scanner::FollowingLines;
use super::value::Value;
use super::writer::{BlockContext, Prefix};
use crate::scalar::{ScalarStyle, ScalarType};

const FILE_STYLE: FileStyle = FileStyle {
    indent: 2,
    indent_in_item: 2,
    dash_indent: 0,
    dash_width: 2,
    padded_braces: true,
    padded_brackets: false,
    tight_commas: false,
    tight_colons: false,
    single_quotes: true,
    json: false,
};

/// With a line end after it.
pub fn to_yaml(data: &Json) -> String {
    let value = value(data);
    let inner = value.scalar_text().is_none().then_some(0);
    let context = BlockContext {
        prefix: Prefix::Key,
        indent: 0,
        inner,
        following: FollowingLines::default(),
    };
    let written = FILE_STYLE.block(&value, context);
    format!("{}{}\n", written.head, written.body).trim_start_matches('\n').into()
}

fn value(data: &Json) -> Value {
    let plain = |text: String, ty| Value::Scalar { text, ty, style: None };
    match data {
        Json::Null => plain("null".into(), ScalarType::Null),
        Json::Bool(truth) => plain(truth.to_string(), ScalarType::Boolean),
        Json::Number(number) if number.is_f64() => plain(float(number), ScalarType::Float),
        Json::Number(number) => plain(number.to_string(), ScalarType::Integer),
        Json::String(text) => {
            // A block of lines has no escapes.
            let needs_escapes = !text.chars().all(|c| c == '\n' || quoting::is_visible(c));
            let style = needs_escapes.then_some(ScalarStyle::DoubleQuoted);
            Value::Scalar { text: text.clone(), ty: ScalarType::String, style }
        }
        Json::Array(items) => Value::List { items: items.iter().map(value).collect(), flow: false },
        Json::Object(entries) => {
            let entries = entries.iter().map(|(key, data)| (Value::text(key), value(data)));
            Value::Map { entries: entries.collect(), flow: false }
        }
    }
}

/// In YAML 1.1, `1e21` is a string: a float has a dot, and its exponent a sign.
fn float(number: &serde_json::Number) -> String {
    let text = number.to_string();
    let Some((digits, exponent)) = text.split_once('e') else { return text };
    let dot = if digits.contains('.') { "" } else { ".0" };
    let sign = if exponent.starts_with(['+', '-']) { "" } else { "+" };
    format!("{digits}{dot}e{sign}{exponent}")
}
