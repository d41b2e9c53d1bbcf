//! Describes a value as a field, and its members and entries as fields inside it.

use toscope_base::diagnostic::list_names;
use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_edit::{FoundValue, ValueKind, free_name, is_in_type};
use toscope_model::NewValue;
use toscope_model::types::{Primitive, Property, Schema, TypeId, Types, short_name};
use toscope_model::value::{EvalBudget, describe_constraint, is_secret};
use toscope_syntax::grammar::Call;
use toscope_yaml::Node;

use super::widget::{parts, shown, widget};
use crate::data::{CallStatus, EntryPosition, Field, InsertionPoint, Secrecy, Widget};
use crate::inspector::Inspector;
use crate::secret::holds_secret;

/// A value with more parts than this has fields for its outer ones alone, and is edited as YAML.
const MOST_FIELDS: usize = 400;
/// What lies deeper in a path starts collapsed, since the defaults of a recursive type never end.
const DEEPEST_OPEN: usize = 16;
/// A value that takes more than this on one line is shown as it is written.
const LONGEST_LINE: usize = 2_000;

/// Builds one field, with all those inside it.
struct FieldBuilder<'a> {
    inspector: Inspector<'a>,
    fields_left: usize,
}

impl<'a> Inspector<'a> {
    pub(super) fn field_at(self, name: &str, path: ItemPath) -> Option<Field> {
        let found = self.finder().find(&path).ok()?;
        let is_secret = is_secret(name);
        Some(
            FieldBuilder { inspector: self, fields_left: MOST_FIELDS }
                .field(name, path, &found, is_secret),
        )
    }

    pub(super) fn expanded_field(self, path: &ItemPath) -> Option<Field> {
        let found = self.finder().find(path).ok()?;
        let is_secret = names_of(path).into_iter().any(is_secret);
        let name = path.last().filter(|_| is_entry(path)).map(label).unwrap_or_default();
        let mut builder = FieldBuilder { inspector: self, fields_left: MOST_FIELDS };
        let mut field = builder.field(&name, path.clone(), &found, is_secret);
        if std::mem::take(&mut field.is_collapsed) {
            field.children = builder.children(path, &found, is_secret);
        }
        Some(field)
    }
}

impl<'a> FieldBuilder<'a> {
    fn field(&mut self, name: &str, path: ItemPath, found: &FoundValue<'a>, secret: bool) -> Field {
        let Inspector { types, budget, topology } = self.inspector;
        let mut field = value_field(types, budget, name, found, secret);
        let is_call = |node: &Node| {
            found.value_kind != ValueKind::Verbatim
                && Call::is_meant(node, types.graph().dialect_at(node))
        };
        if found.value_kind == ValueKind::Data && is_in_type(&path) {
            // What it comes to depends on the template.
            let is_call = found.given().is_some_and(is_call);
            field.source = if is_call { CallStatus::Call(None) } else { CallStatus::Literal };
        } else if found.value_kind == ValueKind::Data {
            self.add_function(&mut field, found);
            let has_call =
                found.effective().is_some_and(|it| Call::is_within(it, topology.dialect));
            let is_output = matches!(path.top_level(), Some((ItemKind::Output, _)));
            field.input_name = (!has_call && !is_output).then(|| self.input_name(&path));
        }
        let is_whole = found.value_kind == ValueKind::Clause && is_entry(&path);
        if field.widget == Widget::Yaml && !is_whole && !found.effective().is_some_and(is_call) {
            field.insertion_point = insertion_point(types, &path, found);
            match found.effective() {
                Some(_) if path.segments().len() > DEEPEST_OPEN => field.is_collapsed = true,
                Some(_) => field.children = self.children(&path, found, secret),
                None => field.is_collapsed = !found.members.is_empty(),
            }
        }
        if !field.children.is_empty() || is_whole {
            let line = found.given().map(|value| value.flow_text(LONGEST_LINE));
            field.line = line.filter(|line| line.len() < LONGEST_LINE && line != "{  }");
        }
        Field { path: Some(path), ..field }
    }

    fn add_function(&self, field: &mut Field, found: &FoundValue<'a>) {
        let (topology, value) = (self.inspector.topology, found.effective());
        let schema = Some(&found.schema).filter(|schema| schema.ty.is_some());
        let result = value.and_then(|it| self.inspector.call_result(found.this, schema, it));
        field.secrecy.evaluated |= result.as_ref().is_some_and(|it| it.is_secret);
        field.source = match found.given().and_then(|it| Call::of(it, topology.dialect)) {
            Some(_) => CallStatus::Call(result.as_ref().and_then(|it| {
                let text = it.evaluated.text()?.to_owned();
                Some(if it.is_text { NewValue::Text(text) } else { NewValue::Yaml(text) })
            })),
            None => CallStatus::Literal,
        };
        field.evaluated = result.map(|it| it.evaluated);
    }

    fn input_name(&self, path: &ItemPath) -> String {
        let inputs = &self.inspector.topology.inputs;
        let own = names_of(path).pop().unwrap_or("input");
        let item = match path.top_level() {
            Some((ItemKind::Node | ItemKind::Group | ItemKind::Policy, name)) => name,
            _ => "",
        };
        let is_plain = inputs.get(own).is_none() || item.is_empty();
        let wanted = if is_plain { own.into() } else { format!("{item}_{own}") };
        free_name(&wanted, &|name| inputs.get(name).is_some())
    }

    /// The members that its type defines, then its other entries.
    fn children(&mut self, path: &ItemPath, found: &FoundValue<'a>, secret: bool) -> Vec<Field> {
        let (types, value) = (self.inspector.types, found.effective());
        let members =
            found.members.names().filter(|_| value.is_none_or(|it| it.entries().is_some()));
        let members: Vec<_> = members.map(|name| Segment::Key(name.into())).collect();
        let entries = value.and_then(Node::entries).unwrap_or_default().iter();
        let names = entries.filter_map(|entry| entry.key.text());
        let names = names.filter(|name| found.members.get(name).is_none());
        let items = value.and_then(Node::items).map_or(0, <[_]>::len);
        let others =
            names.map(|name| Segment::Key(name.into())).chain((0..items).map(Segment::Index));
        let others: Vec<_> = others.collect();
        let Some(left) = self.fields_left.checked_sub(members.len() + others.len()) else {
            return Vec::new();
        };
        self.fields_left = left;
        let position =
            |at: usize| EntryPosition { is_first: at == 0, is_last: at + 1 == others.len() };
        let keys = members.iter().map(|key| (key, None));
        let keys = keys.chain(others.iter().enumerate().map(|(at, key)| (key, Some(position(at)))));
        keys.map(|(key, position)| {
            let (child, name) = (found.child(types, key), label(key));
            let secret = secret && position.is_some() || is_secret(&name);
            Field { position, ..self.field(&name, path.child(key.clone()), &child, secret) }
        })
        .collect()
    }
}

/// The field of a value as a whole, with no path. `secret` is whether its name says so.
pub(super) fn value_field(
    types: &Types,
    budget: &EvalBudget,
    name: &str,
    found: &FoundValue,
    secret: bool,
) -> Field {
    let (schema, property) = (&found.schema, found.property.as_deref());
    let is_nil = types.primitive(schema) == Some(Primitive::Nil);
    let value = found.value.as_ref().filter(|it| !it.is_null() || is_nil && !it.is_omitted());
    let widget = widget(types, budget, found, value);
    let secret = secret && matches!(widget, Widget::Text | Widget::Yaml);
    let hides = |node: &Node| holds_secret(types, node, secret);
    let owner = property
        .and_then(|property| property.owner)
        .filter(|&owner| owner != found.owner && types.derives(found.owner, owner));
    let is_typed = matches!(found.value_kind, ValueKind::Data | ValueKind::Constant);
    Field {
        name: name.into(),
        type_name: type_name(types, schema, property).filter(|_| is_typed),
        required: property.is_some_and(Property::needs_value) && found.preset.is_none(),
        description: property.and_then(|it| it.description.as_deref()).map(|it| it.trim().into()),
        constraints: constraints(types, found, &widget),
        inherited_from: owner.map(|owner| types[owner].name().into()),
        default: found.preset.as_ref().map(|it| shown(types, budget, found, &widget, it)),
        value: value.map(|it| shown(types, budget, found, &widget, it)),
        parts: value.and_then(|it| parts(&widget, it)),
        span: found.value.as_ref().map(|it| found.key.map_or(it.span(), |key| key.to(it.span()))),
        secrecy: Secrecy {
            value: value.map_or(secret && (widget == Widget::Text || schema.ty.is_none()), hides),
            default: found.preset.as_ref().is_some_and(hides),
            evaluated: secret || found.effective().is_some_and(hides),
        },
        widget,
        ..Field::default()
    }
}

fn constraints(types: &Types, found: &FoundValue, widget: &Widget) -> Vec<String> {
    let scale = found.schema.ty.and_then(|ty| types[ty].scale.as_ref());
    let units = scale.filter(|_| *widget == Widget::Yaml).map(|scale| {
        let units = list_names(scale.names().iter().map(String::as_str), "or");
        format!("a number and one of the units {units}")
    });
    let fixed = found.property.iter().filter(|it| it.fixed).map(|_| "fixed by its type".into());
    let own = types.constraints(&found.schema).map(describe_constraint);
    units.into_iter().chain(own).chain(fixed).collect()
}

fn insertion_point(types: &Types, path: &ItemPath, found: &FoundValue) -> Option<InsertionPoint> {
    let value = found.effective();
    let primitive = match (types.primitive(&found.schema), value) {
        (None, Some(list)) if list.items().is_some() && found.members.is_empty() => Primitive::List,
        (None, Some(map)) if map.entries().is_some() && found.members.is_empty() => Primitive::Map,
        (primitive, _) => primitive?,
    };
    match primitive {
        Primitive::List => {
            let count = value.map_or(Some(0), |list| list.items().map(<[_]>::len))?;
            Some(InsertionPoint::Item(path.index(count)))
        }
        Primitive::Map if value.is_none_or(|map| map.entries().is_some()) => {
            let is_inputs =
                path.last().and_then(Segment::as_named) == Some((ItemKind::Keyname, "inputs"));
            Some(InsertionPoint::Entry(
                path.clone(),
                if is_inputs { "input" } else { "entry" }.into(),
            ))
        }
        _ => None,
    }
}

pub(super) fn type_name(
    types: &Types,
    schema: &Schema,
    property: Option<&Property>,
) -> Option<String> {
    let ty = &types[schema.ty?];
    let name = match schema.ty? {
        TypeId::UNKNOWN => property?.definition.schema.type_name.as_deref().map(short_name)?,
        _ if ty.definition.is_none() => ty.name(),
        _ => short_name(ty.name()),
    };
    let entry = schema.entry.as_ref().and_then(|entry| type_name(types, entry, None));
    Some(entry.map_or_else(|| name.into(), |entry| format!("{name} of {entry}")))
}

/// People count the items of a list from 1.
fn label(key: &Segment) -> String {
    match key {
        Segment::Index(index) => (index + 1).to_string(),
        key => key.name().unwrap_or_default().into(),
    }
}

/// Whether it has a field only inside that of a list, a map, an operation or an artifact.
fn is_entry(path: &ItemPath) -> bool {
    use Segment::{Index, Key, Named};
    matches!(
        path.segments(),
        [.., Key(_) | Index(_) | Named(ItemKind::Input, _)]
            | [.., Named(ItemKind::Artifact, _), Named(ItemKind::Property, _)]
    )
}

/// That of the property or the operation's input, if it is in one, and then the keys inside.
fn names_of(path: &ItemPath) -> Vec<&str> {
    let names = path.segments().iter().skip(1).filter(|segment| {
        matches!(segment, Segment::Key(_) | Segment::Named(ItemKind::Property | ItemKind::Input, _))
    });
    names.filter_map(Segment::name).collect()
}
