//! Adds a constraint: to the list of 1.x, or as a clause to the validation of 2.0.

use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_model::NewValue;
use toscope_model::types::Schema;
use toscope_syntax::grammar::Operator;
use toscope_yaml::patch::{Draft, Path, Value};
use toscope_yaml::{Node, ScalarStyle, ScalarType};

use crate::definition::{Definition, operand_schema};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::{caution, detail, property};

pub(super) fn add(
    editor: Editor,
    item: &ItemPath,
    operator: &str,
    typed: &str,
) -> Result<Edit, Refusal> {
    let (definition, dialect) = (Definition::find(editor.types, item)?, editor.dialect());
    let keyname = definition.constraints_keyname();
    if !dialect.has_keyname(definition.kind, keyname) {
        let what = definition.keynames().what();
        return Err(Refusal::new(format!("{what} has no `{keyname}` in {}", dialect.title)));
    }
    let known = || Operator::all().filter(|it| *it != Operator::Schema);
    let operator = known().find(|it| it.keyname() == operator).ok_or_else(|| {
        let names: Vec<_> = known().map(Operator::keyname).collect();
        Refusal::unknown("there is no constraint", operator, names.into_iter())
    })?;
    let operand = operand(editor, operator, &definition.value_schema(), typed)?;
    let mut draft = Draft::new(editor.file, editor.root);
    let next = Segment::Named(ItemKind::Keyname, keyname.into());
    let path = detail::open(editor, &mut draft, item, &next)?.definition.keyname(keyname).path;
    if !dialect.has_expressions() {
        append(&mut draft, &path, Value::map([(operator.keyname(), operand)]))?;
    } else if draft.get(&path).is_some_and(|it| it.get("$and").is_some()) {
        append(&mut draft, &path.key("$and"), clause(operator, operand))?;
    } else if let Some(first) = draft.value_at(&path).filter(|it| matches!(it, Value::Map { .. })) {
        let items = vec![first, clause(operator, operand)];
        // In two steps, or the brackets of the first clause would be lent to both.
        draft.set(&path, Value::text(""))?;
        draft.set(&path, Value::map([("$and", Value::List { items, flow: false })]))?;
    } else {
        draft.set(&path, clause(operator, operand))?;
    }
    Ok(caution::of_aliases(draft))
}

fn append(draft: &mut Draft, list: &Path, value: Value) -> Result<(), Refusal> {
    let others = draft.get(list).and_then(Node::items).unwrap_or_default();
    let (index, value) = (others.len(), others.last().into_iter().fold(value, Value::styled_like));
    Ok(draft.set(&list.index(index), value)?)
}

fn operand(
    editor: Editor,
    operator: Operator,
    schema: &Schema,
    typed: &str,
) -> Result<Value, Refusal> {
    let read = |schema: &Schema, typed: NewValue| {
        property::value(editor, editor.types.primitive(schema), None, &typed)
    };
    let yaml = |text: &str| NewValue::Yaml(text.trim().into());
    match operator {
        _ if typed.trim().is_empty() => Err(Refusal::new("the constraint needs a value")),
        Operator::Pattern => read(&Schema::default(), NewValue::Text(typed.into())),
        Operator::ValidValues | Operator::InRange if !typed.trim_start().starts_with('[') => {
            let parts = typed.split(',').filter(|it| !it.trim().is_empty());
            let items = parts.map(|it| read(schema, yaml(it))).collect::<Result<Vec<_>, _>>()?;
            if operator == Operator::InRange && items.len() != 2 {
                return Err(Refusal::new("a range has two bounds").hint("write them as `1, 10`"));
            }
            Ok(Value::List { items, flow: true })
        }
        _ => read(&operand_schema(operator, schema), yaml(typed)),
    }
}

/// What 2.0 writes for a constraint.
fn clause(operator: Operator, operand: Value) -> Value {
    let call = |function: &str, items: Vec<Value>| Value::Map {
        entries: vec![(Value::text(function), Value::List { items, flow: true })],
        flow: true,
    };
    let style = Some(ScalarStyle::Plain);
    let value = Value::Scalar { text: "$value".into(), ty: ScalarType::String, style };
    let length = || call("$length", vec![value.clone()]);
    match operator {
        Operator::Length => call("$equal", vec![length(), operand]),
        Operator::MinLength => call("$greater_or_equal", vec![length(), operand]),
        Operator::MaxLength => call("$less_or_equal", vec![length(), operand]),
        Operator::Pattern => call("$matches", vec![value, operand]),
        other => call(&format!("${}", other.keyname()), vec![value, operand]),
    }
}
