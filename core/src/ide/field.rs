//! Describes one property as a field of the form.

use super::{Choice, Field, Widget};
use crate::diagnostic::list_names;
use crate::edit::NewValue;
use crate::grammar::{Assignment, Call, Operator, unescape};
use crate::types::{Primitive, Property, Schema, TypeId, Types, short_name};
use crate::value::{Literal, Nowhere, broken, describe_constraint, same_value};
use crate::yaml::{Node, ScalarType};

/// `holder` is the type whose property it is.
pub(super) fn field(
    types: &Types,
    holder: TypeId,
    name: &str,
    property: Option<&Property>,
    assignment: Option<&Assignment>,
) -> Field {
    let any = Schema::default();
    let schema = property.map_or(&any, |property| &property.schema);
    let is_nil = types.primitive(schema) == Some(Primitive::Nil);
    let value = assignment
        .map(|it| &it.value)
        .filter(|value| !value.is_null() || is_nil && !value.is_omitted());
    let preset = property.and_then(|property| property.preset.as_ref());
    let widget = widget(types, schema, value);
    let primitive = types.primitive(schema);
    let shown = |node: &Node| match (&widget, Literal::read(primitive, node), text_of(types, node))
    {
        (Widget::Checkbox, Some(Literal::Boolean(value)), _) => value.to_string(),
        (Widget::Choice(_), _, Some(text)) => {
            let chosen =
                valid_values(types, schema).into_iter().find(|it| same_value(primitive, it, node));
            chosen.and_then(|it| text_of(types, it)).unwrap_or(text).into()
        }
        (Widget::Text | Widget::Number, _, Some(text)) => text.into(),
        _ => yaml_text(types, node),
    };
    let mut constraints: Vec<_> = types.constraints(schema).map(describe_constraint).collect();
    if let Some(scale) = schema.ty.and_then(|ty| types[ty].scale.as_ref()) {
        constraints.insert(
            0,
            format!(
                "a number and one of the units {}",
                list_names(scale.names().iter().map(String::as_str), "or")
            ),
        );
    }
    if property.is_some_and(|property| property.fixed) {
        constraints.push("fixed by its type".into());
    }
    let owner = property
        .and_then(|property| property.owner)
        .filter(|&owner| owner != holder && types.derives(holder, owner));
    Field {
        name: name.into(),
        type_name: type_name(types, schema, property),
        required: property.is_some_and(Property::needs_value),
        description: property.and_then(|it| it.description.as_deref()).map(|it| it.trim().into()),
        constraints,
        inherited_from: owner.map(|owner| types[owner].name().into()),
        default: preset.map(shown),
        value: value.map(shown),
        evaluated: None,
        span: assignment.map(|it| it.name.span().to(it.value.span())),
        widget,
        problems: Vec::new(),
    }
}

fn type_name(types: &Types, schema: &Schema, property: Option<&Property>) -> Option<String> {
    let ty = &types[schema.ty?];
    let name = match schema.ty? {
        TypeId::UNKNOWN => property?.definition.schema.type_name.as_deref().map(short_name)?,
        _ if ty.definition.is_none() => ty.name(),
        _ => short_name(ty.name()),
    };
    let entry = schema.entry.as_ref().and_then(|entry| type_name(types, entry, None));
    Some(entry.map_or_else(|| name.into(), |entry| format!("{name} of {entry}")))
}

fn widget(types: &Types, schema: &Schema, value: Option<&Node>) -> Widget {
    let primitive = types.primitive(schema);
    let valid = valid_values(types, schema);
    let readable = value.is_none_or(|value| Literal::read(primitive, value).is_some());
    let is_listed =
        value.is_none_or(|value| valid.iter().any(|it| same_value(primitive, it, value)));
    match primitive {
        _ if value.is_some_and(|value| text_of(types, value).is_none()) => Widget::Yaml,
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
        _ => Widget::Yaml,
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
fn valid_values<'a>(types: &'a Types, schema: &'a Schema) -> Vec<&'a Node> {
    let primitive = types.primitive(schema);
    let listed = types
        .constraints(schema)
        .filter_map(|it| it.plain())
        .find(|it| it.0 == Operator::ValidValues);
    let allowed = |node: &&Node| {
        text_of(types, node).is_some()
            && Literal::read(primitive, node).is_some()
            && broken(types, &Nowhere, schema, node).is_none()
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
