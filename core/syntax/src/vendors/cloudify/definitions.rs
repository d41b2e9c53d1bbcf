//! Reads the definitions of properties, inputs and parameters, with their constraints.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, closest, list_names};
use toscope_yaml::{Entry, Name, Node, Suggest};

use super::keynames::DISPLAY;
use super::values::{check_release, fields, integer, is_number, string};
use super::yaml::last_merged;
use crate::grammar::{
    Call, Constraint, Fields, NamedEntry, Operator, PropertyDefinition, Reader, SchemaDefinition,
};
use crate::keynames::DefinitionKind;

/// The constraints that choose among what a manager keeps, so that only it can judge a value.
const OF_THE_MANAGER: [&str; 5] =
    ["filter_id", "labels", "tenants", "name_pattern", "deployment_id"];

pub fn definitions(
    reader: &mut Reader,
    section: Option<&Entry>,
    kind: DefinitionKind,
) -> Vec<Arc<PropertyDefinition>> {
    last_merged(reader, section).into_iter().map(|it| definition(reader, it, kind).into()).collect()
}

fn definition(reader: &mut Reader, named: NamedEntry, kind: DefinitionKind) -> PropertyDefinition {
    let fields = fields(reader, named.entry, kind);
    let schema = schema(reader, &fields);
    let flag = |keyname| {
        let value = &fields.get(keyname)?.value;
        Some((value.as_yaml_1_1_bool()?, value.clone()))
    };
    // A default of null is one.
    let default = fields.written("default").map(|it| it.value.clone());
    let required = flag("required");
    if let Some((true, hidden)) = flag("hidden")
        && default.is_none()
        && required.as_ref().is_none_or(|it| it.0)
        && !fields.has_errors
    {
        let message = format!("`{}` is hidden and required, so it needs a `default`", named.name);
        reader.report(Diagnostic::error(Rule::MissingKeyname, hidden.span(), message));
    }
    if let Some(display) = fields.get("display") {
        let hints = self::fields(reader, display, DISPLAY);
        integer(reader, hints.get("rows"), 0);
        only_for(reader, &fields, hints.get("rows"), "textarea");
    }
    PropertyDefinition {
        name: named.name,
        has_errors: fields.has_errors || fields.get("type").is_some() && schema.type_name.is_none(),
        schema,
        description: string(&fields, "description"),
        required,
        default,
        value: fields.value("value"),
        mapping: None,
        bare: false,
    }
}

fn schema(reader: &mut Reader, fields: &Fields) -> SchemaDefinition {
    let [type_name, item_type] = ["type", "item_type"].map(|keyname| {
        let name = reader.type_name(fields.get(keyname), TypeKind::Data);
        name.inspect(|it| check_release(reader, "type", it))
    });
    only_for(reader, fields, fields.get("item_type"), "list");
    let clauses = reader.items(fields.get("constraints")).iter();
    let constraints = clauses.filter_map(|it| constraint(reader, it)).collect();
    if item_type.is_none() {
        return SchemaDefinition { type_name, constraints, ..Default::default() };
    }
    // Where the items have a type, the constraints are about each of them.
    let entry = SchemaDefinition { type_name: item_type, constraints, ..Default::default() };
    SchemaDefinition { type_name, entry_schema: Some(entry.into()), ..Default::default() }
}

/// Reports `entry` in a definition of another type than `wanted`, or a typo of that.
fn only_for(reader: &mut Reader, fields: &Fields, entry: Option<&Entry>, wanted: &str) {
    let is_meant = |it: Name| it.as_str() == wanted || closest(&it, [wanted]).is_some();
    if let Some(key) = entry.and_then(|it| Name::of(&it.key))
        && !fields.has_errors
        && !string(fields, "type").is_some_and(is_meant)
    {
        let message = format!("`{key}` is only for the type `{wanted}`");
        reader.report(Diagnostic::error(Rule::MisplacedKeyname, key.span(), message));
    }
}

fn constraint(reader: &mut Reader, clause: &Node) -> Option<Constraint> {
    let is_message = |it: &&Entry| it.key.text() == Some("error_message");
    let (messages, entries): (Vec<_>, Vec<_>) =
        clause.entries().unwrap_or_default().iter().partition(is_message);
    for key in messages.iter().filter_map(|it| Name::of(&it.key)) {
        check_release(reader, "keyname", &key);
    }
    let [entry, others @ ..] = &entries[..] else {
        let found = clause.describe();
        let message = format!("a constraint is a map such as `min_length: 1`, but this is {found}");
        reader.report(Diagnostic::error(Rule::WrongShape, clause.span(), message));
        return None;
    };
    if let Some(second) = others.first().and_then(|it| Name::of(&it.key)) {
        let message = format!("`{second}` stands beside another constraint in one list item");
        let error = Diagnostic::error(Rule::WrongShape, second.span(), message);
        reader.report(match closest(&second, ["error_message"]) {
            Some(meant) => error.suggest(&second, meant),
            None => error.hint(format!("put `- ` before `{second}`")),
        });
    }
    let operator = operator(reader, entry)?;
    let operand = &entry.value;
    let expected = match operator {
        _ if Call::of(operand, reader.dialect).is_some() => None,
        Operator::InRange => {
            let is_range =
                operand.items().is_some_and(|it| it.len() == 2 && it.iter().all(is_number));
            (!is_range).then_some("a list of two numbers")
        }
        Operator::ValidValues => operand.items().is_none().then_some("a list"),
        Operator::Pattern => (!operand.is_string()).then_some("a string"),
        _ => (!is_number(operand)).then_some("a number"),
    };
    if let Some(expected) = expected {
        reader.wrong_shape(entry, expected);
        return None;
    }
    // A pattern has to match at the start of the value, and may end anywhere.
    let unanchored =
        operand.text().filter(|it| operator == Operator::Pattern && !it.starts_with('^'));
    let anchored = unanchored.map(|it| Node::string(operand.span(), &format!("^(?:{it})")));
    Some(Constraint::new(operator, &entry.key, anchored.as_ref().unwrap_or(operand)))
}

fn operator(reader: &mut Reader, entry: &Entry) -> Option<Operator> {
    let name = reader.key_name(entry).filter(|it| !OF_THE_MANAGER.contains(&it.as_str()))?;
    let operators = || Operator::all().filter(|it| *it != Operator::Schema);
    let found = operators().find(|it| it.keyname() == name.as_str());
    if found.is_none() {
        let known = || operators().map(Operator::keyname).chain(OF_THE_MANAGER);
        let message = format!("there is no constraint `{name}`");
        let error = Diagnostic::error(Rule::UnknownKeyname, name.span(), message);
        reader.report(match closest(&name, known()) {
            Some(meant) => error.suggest(&name, meant),
            None => error.hint(format!("the constraints are {}", list_names(known(), "and"))),
        });
    }
    found
}
