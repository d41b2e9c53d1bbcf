//! Says in one line what has changed.

use std::fmt::Write;

use serde_json::Value as Json;
use toscope_base::diagnostic::{excerpt, list_names};

use super::change::ChangeKind;
use super::step::Step;
use crate::model::canonical::{Role, Term, Value};

const NAME_LENGTH: usize = 120;
const VALUE_LENGTH: usize = 80;

/// `items` are those that a set has lost and gained.
pub(super) fn sentence(
    way: &[&Step],
    kind: ChangeKind,
    [old, new]: [&Json; 2],
    items: Option<[Vec<Json>; 2]>,
) -> String {
    let Some(&last) = way.last() else { return String::new() };
    let [old, new] = if kind == ChangeKind::Changed { focus([old, new]) } else { [old, new] };
    let items =
        items.or_else(|| differing_items([old, new]).filter(|_| kind == ChangeKind::Changed));
    let (term, subject) = (last.term, || subject(way, last.term));
    let detail = |value: &Json| match (&term.value, value.get("type").or(value.get("node"))) {
        _ if term.key == "description"
            || matches!(term.role, Role::Named("import" | "library")) =>
        {
            String::new()
        }
        (Value::Map(_), Some(name)) if matches!(term.role, Role::Relationship { .. }) => {
            format!(", with the target `{}`", brief(name))
        }
        (Value::Map(_), Some(name @ Json::String(_))) if term.role != Role::Entry => {
            format!(", of type `{}`", brief(name))
        }
        (Value::Map(_), _) => String::new(),
        _ => format!(": `{}`", brief(value)),
    };
    let listed = |all: &[Json]| {
        let all: Vec<_> = all.iter().map(brief).collect();
        list_names(all.iter().map(String::as_str), "and")
    };
    match (kind, items.as_ref().map(|[lost, gained]| (&lost[..], &gained[..]))) {
        (ChangeKind::Added, _) => format!("added {}{}", subject(), detail(new)),
        (ChangeKind::Removed, _) => format!("removed {}{}", subject(), detail(old)),
        (ChangeKind::Renamed, _) => {
            let before = self::subject(way, last.old.unwrap_or(term));
            format!("renamed {before} to `{}`", excerpt(&term.key, NAME_LENGTH))
        }
        (_, Some(([], gained))) => format!("added {} to {}", listed(gained), subject()),
        (_, Some((lost, []))) => format!("removed {} from {}", listed(lost), subject()),
        (_, Some((lost, gained))) => {
            format!("replaced {} with {} in {}", listed(lost), listed(gained), subject())
        }
        (_, None) => match [old, new].map(brief) {
            // A secret, or a text that differs only further on.
            [old, new] if old == new || term.key == "description" => {
                format!("changed {}", subject())
            }
            [old, new] => format!("changed {} from `{old}` to `{new}`", subject()),
        },
    }
}

/// From the inside out: ``property `port` of node template `db` ``. `last` stands for the last step.
pub(super) fn subject<'a>(way: &[&Step<'_, 'a>], last: &Term<'a>) -> String {
    let mut text = String::with_capacity(80);
    for (at, step) in way.iter().enumerate().rev() {
        let term = if at + 1 == way.len() { last } else { step.term };
        let inner = way.get(at + 1).map(|it| it.term.role);
        let is_implied =
            !matches!(inner, None | Some(Role::Entry | Role::Keyname | Role::Named("mapping")));
        if term.role == Role::Section && is_implied {
            continue;
        }
        let of_relationship =
            step.parent.is_some_and(|it| matches!(it.term.role, Role::Relationship { .. }));
        let name = excerpt(&term.key, NAME_LENGTH);
        text += if text.is_empty() { "" } else { " of " };
        _ = match (term.role, &*term.key) {
            (Role::File, _) => write!(text, "file `{name}`"),
            (Role::Definition(kind) | Role::Item(kind), _) => write!(text, "{kind} `{name}`"),
            (Role::Relationship { is_named: true }, _) => write!(text, "requirement `{name}`"),
            (Role::Relationship { .. }, _) => write!(text, "relationship `{name}`"),
            (Role::Named(noun), _) => write!(text, "{noun} `{name}`"),
            (Role::Entry, _) => write!(text, "entry `{name}`"),
            (Role::Element, _) => write!(text, "item {}", term.ordinal + 1),
            (_, "node") if of_relationship => write!(text, "the target"),
            (_, "match") if of_relationship => write!(text, "the matched target"),
            (_, "derived_from") => write!(text, "the parent"),
            (_, "description" | "type" | "default" | "value" | "topology") => {
                write!(text, "the {name}")
            }
            _ => write!(text, "`{name}`"),
        };
    }
    text
}

fn is_long(values: [&Json; 2]) -> bool {
    values.iter().any(|it| brief(it).ends_with('…'))
}

/// Of values that are too long to show, the one part in which they differ.
fn focus(mut values: [&Json; 2]) -> [&Json; 2] {
    while is_long(values) {
        let pairs: Vec<_> = match values {
            [Json::Array(old), Json::Array(new)] if old.len() == new.len() => {
                old.iter().zip(new).collect()
            }
            [Json::Object(old), Json::Object(new)] if old.keys().eq(new.keys()) => {
                old.values().zip(new.values()).collect()
            }
            _ => break,
        };
        let mut differing = pairs.into_iter().filter(|it| it.0 != it.1);
        let (Some(only), None) = (differing.next(), differing.next()) else { break };
        values = only.into();
    }
    values
}

/// Of lists that are too long to show, what lies between their common start and end.
fn differing_items(values: [&Json; 2]) -> Option<[Vec<Json>; 2]> {
    let (old, new) = values[0].as_array().zip(values[1].as_array()).filter(|_| is_long(values))?;
    let start = old.iter().zip(new).take_while(|it| it.0 == it.1).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(|it| it.0 == it.1).count();
    (old != new).then(|| [old, new].map(|it| it[..it.len() - end].to_vec()))
}

/// On one line, in YAML's brackets, and cut short.
fn brief(value: &Json) -> String {
    let mut text = String::new();
    write_flow(value, &mut text);
    excerpt(&text, VALUE_LENGTH).into()
}

fn write_flow(value: &Json, out: &mut String) {
    let (open, close, parts): (_, _, Box<dyn Iterator<Item = _>>) = match value {
        Json::Array(items) => ("[", "]", Box::new(items.iter().map(|it| (None, it)))),
        Json::Object(entries) if !entries.is_empty() => {
            ("{ ", " }", Box::new(entries.iter().map(|(key, it)| (Some(key), it))))
        }
        Json::String(text)
            if toscope_yaml::plain_type(text) == toscope_yaml::ScalarType::String =>
        {
            return *out += text;
        }
        _ => return *out += &value.to_string(),
    };
    *out += open;
    for (index, (key, part)) in parts.enumerate() {
        if out.len() > 8 * VALUE_LENGTH {
            break;
        }
        *out += if index > 0 { ", " } else { "" };
        out.extend(key.into_iter().flat_map(|key| [key, ": "]));
        write_flow(part, out);
    }
    *out += close;
}
