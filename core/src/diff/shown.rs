//! Values as a change shows them: plain, and without secrets or credentials.

use serde_json::{Map, Value as Json};
use toscope_base::ItemKind;
use toscope_base::diagnostic::{HIDDEN, credentials_in, without_credentials};
use toscope_model::value::{Datum, is_secret};
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::Call;
use toscope_yaml::{Node, ScalarType};

use crate::model::canonical::{Role, Standing, Term, Value};

/// Whether all data in it is a secret. A node or a type may be called `vault_secret`, and is none.
pub(super) fn holds_secret(term: &Term) -> bool {
    use ItemKind::{Attribute, Input, Output, Property};
    let names_a_value = match term.role {
        Role::Item(kind) | Role::Definition(kind) => {
            matches!(kind, Property | Attribute | Input | Output)
        }
        Role::Entry | Role::Keyname | Role::Named("mapping") => true,
        _ => false,
    };
    term.is_secret || names_a_value && is_secret(&term.key)
}

pub(super) fn shown(term: &Term, is_hidden: bool) -> Json {
    let inner = |it: &Term| shown(it, is_hidden || holds_secret(it));
    match &term.value {
        Value::Scalar(scalar) => safe(scalar.to_json(), is_hidden),
        Value::Text(text) => without_credentials(text).into(),
        Value::Name(name) => match name.standing {
            Standing::Namesake(file) if !term.root.file_key(file).is_empty() => {
                without_credentials(&format!("{} in {}", name.name, term.root.file_key(file)))
                    .into()
            }
            _ => without_credentials(name.name).into(),
        },
        Value::Bounds(min, max) => {
            [Json::from(*min), max.map_or("UNBOUNDED".into(), Json::from)].into()
        }
        Value::List(items) | Value::Set(items) => items.iter().map(inner).collect(),
        // As they are written, since their names repeat.
        Value::Map(map)
            if map.entries.iter().any(|it| matches!(it.role, Role::Relationship { .. })) =>
        {
            map.entries.iter().map(|it| Json::from_iter([(key(&it.key), inner(it))])).collect()
        }
        Value::Map(map) => {
            let says = |it: &&Term| it.role != Role::Section || !it.parts().is_empty();
            map.entries.iter().filter(says).map(|it| (key(&it.key), inner(it))).collect()
        }
        Value::Expression(expression) => match expression.written {
            Some(node) => written(node, term.root.types().graph().dialect_at(node), is_hidden),
            None => {
                let operands = expression.operands.iter().map(inner).collect::<Json>();
                Json::from_iter([(expression.function.name, operands)])
            }
        },
    }
}

/// The arguments of `get_input` and the like are names, and stay.
fn written(node: &Node, dialect: &Dialect, is_hidden: bool) -> Json {
    let call = Call::of(node, dialect);
    // The parts of a URL would show the password that is taken out of the whole.
    let builds_credentials = call.is_some_and(|it| {
        let whole: String = it.arguments().iter().map(|it| it.text().unwrap_or("x")).collect();
        !credentials_in(&whole).is_empty()
    });
    let is_hidden = (is_hidden || builds_credentials)
        && !call.is_some_and(|it| {
            it.is_bare() || it.name().trim_start_matches('$').starts_with("get_")
        });
    if let Some(items) = node.items() {
        return items.iter().map(|it| written(it, dialect, is_hidden)).collect();
    }
    let Some(entries) = node.entries() else {
        let is_text = node.scalar_type() == Some(ScalarType::String);
        let value = if is_text { node.text().into() } else { Datum::as_written(node).to_json() };
        return safe(value, is_hidden);
    };
    let entry = |it: &toscope_yaml::Entry| {
        let name = it.key.text().unwrap_or_default();
        // `token` is the name of a function too.
        (key(name), written(&it.value, dialect, is_hidden || call.is_none() && is_secret(name)))
    };
    entries.iter().map(entry).collect::<Map<_, _>>().into()
}

fn key(text: &str) -> String {
    without_credentials(text).into()
}

/// `ask_password: true` holds no secret.
fn safe(value: Json, is_hidden: bool) -> Json {
    match value {
        Json::Null | Json::Bool(_) => value,
        _ if is_hidden => HIDDEN.into(),
        Json::String(text) => without_credentials(&text).into(),
        _ => value,
    }
}
