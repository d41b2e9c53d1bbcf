//! Chooses the widget for a value, and gives the texts that it shows.

use toscope_edit::{FoundValue, ValueKind, as_entered};
use toscope_model::NewValue;
use toscope_model::types::{Primitive, Quantity, Schema, Types};
use toscope_model::value::{
    EvalBudget, Literal, NoTopology, same_value, unit_names, violated_constraint,
};
use toscope_syntax::grammar::{Call, Operator, unescape};
use toscope_yaml::{Node, ScalarType, float_value};

use crate::data::{Choice, Widget};

pub(super) fn widget(
    types: &Types,
    budget: &EvalBudget,
    found: &FoundValue,
    value: Option<&Node>,
) -> Widget {
    let (schema, primitive) = (&found.schema, types.primitive(&found.schema));
    let valid = valid_values(types, budget, schema);
    let readable = value.is_none_or(|value| Literal::read(primitive, value).is_some());
    let is_listed =
        value.is_none_or(|value| valid.iter().any(|it| same_value(primitive, it, value)));
    match primitive {
        Some(Primitive::Range) if value.is_none_or(|it| bounds(it).is_some()) => Widget::Range,
        _ if value.is_some_and(|value| shown_text(types, found.value_kind, value).is_none()) => {
            Widget::Yaml
        }
        Some(Primitive::String) if matches!(found.value_kind, ValueKind::TypeName(_)) => {
            Widget::Type
        }
        Some(Primitive::Boolean) if readable => Widget::Checkbox,
        None
        | Some(
            Primitive::Boolean
            | Primitive::List
            | Primitive::Map
            | Primitive::Range
            | Primitive::Null
            | Primitive::Nil,
        ) => Widget::Yaml,
        // A value outside the list needs a field that can show it.
        _ if !valid.is_empty() && is_listed => {
            Widget::Choice(valid.into_iter().map(|it| choice(types, primitive, it)).collect())
        }
        Some(Primitive::Integer | Primitive::Float) if readable => Widget::Number,
        Some(Primitive::String) => Widget::Text,
        Some(Primitive::Version) => Widget::Version,
        Some(Primitive::Timestamp) => Widget::Timestamp,
        _ => amount_widget(types, found).unwrap_or(Widget::Yaml),
    }
}

fn amount_widget(types: &Types, found: &FoundValue) -> Option<Widget> {
    let ty = &types[found.schema.ty?];
    let (units, customary): (Vec<String>, _) = match (ty.primitive?, &ty.scale) {
        (_, Some(scale)) => (scale.names(), scale.canonical.as_deref()),
        (Primitive::ScalarUnit(quantity), _) => {
            let customary = match quantity {
                Quantity::Size => "GB",
                Quantity::Time => "s",
                Quantity::Frequency => "GHz",
                Quantity::Bitrate => "Mbps",
            };
            (unit_names(quantity).map(Into::into).collect(), Some(customary))
        }
        _ => return None,
    };
    let of_default = found.preset.as_ref().and_then(Node::text).and_then(amount);
    let usual = of_default.map(|[_, unit]| unit).filter(|unit| units.contains(unit));
    let usual = usual.or(customary.map(Into::into)).or(units.first().cloned())?;
    Some(Widget::Amount { units, usual })
}

/// `node` as `widget` shows it.
pub(super) fn shown(
    types: &Types,
    budget: &EvalBudget,
    found: &FoundValue,
    widget: &Widget,
    node: &Node,
) -> String {
    let primitive = types.primitive(&found.schema);
    match (widget, Literal::read(primitive, node), shown_text(types, found.value_kind, node)) {
        (Widget::Checkbox, Some(Literal::Boolean(value)), _) => value.to_string(),
        (Widget::Choice(_), _, Some(text)) => {
            let valid = valid_values(types, budget, &found.schema);
            let chosen = valid.into_iter().find(|it| same_value(primitive, it, node));
            chosen.and_then(|it| text_of(types, it)).unwrap_or(text).into()
        }
        (Widget::Range, ..) => node.flow_text(usize::MAX),
        (Widget::Yaml, ..) | (_, _, None) => yaml_text(types, node),
        (Widget::Text, _, Some(text)) if found.value_kind == ValueKind::Data => {
            as_entered(text, types.graph().dialect_at(node))
        }
        (_, _, Some(text)) => text.into(),
    }
}

pub(super) fn parts(widget: &Widget, node: &Node) -> Option<[String; 2]> {
    match widget {
        Widget::Range => bounds(node),
        Widget::Amount { .. } => {
            let text = node.text()?;
            Some(amount(text).unwrap_or_else(|| [text.into(), String::new()]))
        }
        Widget::Timestamp => timestamp_parts(node.text()?),
        _ => None,
    }
}

fn bounds(range: &Node) -> Option<[String; 2]> {
    let [low, high] = range.items()? else { return None };
    Some([low.text()?.into(), high.text()?.into()])
}

fn amount(text: &str) -> Option<[String; 2]> {
    let (number, unit) = split_amount(text);
    float_value(number).map(|_| [number.into(), unit.into()])
}

/// Parts a text such as `2 GB` or `2GB` where its number would end and its unit start.
pub fn split_amount(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (number, unit) = text.split_once(char::is_whitespace).unwrap_or_else(|| {
        text.split_at(text.trim_end_matches(|c: char| !c.is_ascii_digit() && c != '.').len())
    });
    (number, unit.trim())
}

/// Of a timestamp in the usual form. A date alone stands for its midnight in UTC.
fn timestamp_parts(text: &str) -> Option<[String; 2]> {
    let (date, rest) = text.split_at_checked("2024-05-31".len())?;
    if rest.is_empty() {
        return Some([format!("{date}T00:00:00"), "Z".into()]);
    }
    let (time, rest) = rest.get(1..)?.split_at_checked("12:00:00".len())?;
    let zone = rest.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit());
    Some([format!("{date}T{time}"), zone.into()])
}

fn shown_text<'n>(types: &Types, value_kind: ValueKind, node: &'n Node) -> Option<&'n str> {
    if matches!(value_kind, ValueKind::Data | ValueKind::Constant) {
        text_of(types, node)
    } else {
        node.text()
    }
}

/// The text that a scalar stands for; `None` for a collection or a call.
fn text_of<'n>(types: &Types, node: &'n Node) -> Option<&'n str> {
    let dialect = types.graph().dialect_at(node);
    Some(unescape(node.text().filter(|_| Call::of(node, dialect).is_none())?, dialect))
}

fn choice(types: &Types, primitive: Option<Primitive>, node: &Node) -> Choice {
    let label = text_of(types, node).unwrap_or_default().to_owned();
    let is_text = primitive == Some(Primitive::String)
        || node.scalar_type() == Some(ScalarType::String)
            && !matches!(primitive, Some(Primitive::Integer | Primitive::Float));
    Choice {
        value: if is_text { NewValue::Text(label.clone()) } else { NewValue::Yaml(label.clone()) },
        label,
    }
}

/// Those of the listed values that meet all constraints.
fn valid_values<'a>(types: &'a Types, budget: &EvalBudget, schema: &'a Schema) -> Vec<&'a Node> {
    let primitive = types.primitive(schema);
    let listed = types
        .constraints(schema)
        .filter_map(|it| it.plain())
        .find(|it| it.0 == Operator::ValidValues);
    let allowed = |node: &&Node| {
        text_of(types, node).is_some()
            && Literal::read(primitive, node).is_some()
            && violated_constraint(types, budget, &NoTopology, schema, node).is_none()
    };
    listed
        .and_then(|(_, operand)| operand.items())
        .unwrap_or_default()
        .iter()
        .filter(allowed)
        .collect()
}

/// The value as it is written, but moved to the left margin.
pub(super) fn yaml_text(types: &Types, node: &Node) -> String {
    let node = node.alias_target().unwrap_or(node);
    let Some(file) = types.graph().source(node.span().file) else {
        return String::new();
    };
    let mut lines = file.slice(node.span()).lines();
    let first = lines.next().unwrap_or_default().to_owned();
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let margin = if node.is_block_collection() {
        file.position(node.span().start).column as usize - 1
    } else {
        lines
            .clone()
            .filter(|line| !line.trim().is_empty())
            .map(indent)
            .min()
            .unwrap_or(0)
            .saturating_sub(2)
    };
    lines.fold(first, |text, line| text + "\n" + &line[indent(line).min(margin)..])
}
