//! Describes a value as a field, and its members and entries as fields inside it.

use toscope_base::diagnostic::list_names;
use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_edit::{Located, Role, free_name};
use toscope_model::NewValue;
use toscope_model::types::{Primitive, Property, Schema, TypeId, Types, short_name};
use toscope_model::value::{EvalBudget, describe_constraint, is_secret};
use toscope_syntax::grammar::Call;
use toscope_yaml::Node;

use super::widget::{halves, shown, widget};
use crate::data::{Field, Growth, Rank, Secrecy, Source, Widget};
use crate::inspector::Explainer;
use crate::secret::holds_secret;

/// A value with more parts than this has fields for its outer ones alone, and is edited as YAML.
const MOST_FIELDS: usize = 400;
/// A value that takes more than this on one line is shown as it is written.
const LONGEST_LINE: usize = 2_000;

/// One field in the making, with all those inside it.
struct Nest<'a> {
    explainer: Explainer<'a>,
    fields_left: usize,
}

impl<'a> Explainer<'a> {
    pub(super) fn field_at(self, name: &str, address: ItemPath) -> Option<Field> {
        let found = self.finder().find(&address).ok()?;
        let is_secret = is_secret(name);
        Some(
            Nest { explainer: self, fields_left: MOST_FIELDS }
                .field(name, address, &found, is_secret),
        )
    }

    pub(super) fn opened_field(self, address: &ItemPath) -> Option<Field> {
        let found = self.finder().find(address).ok()?;
        let is_secret = names_of(address).into_iter().any(is_secret);
        let name = address.last().filter(|_| is_entry(address)).map(label).unwrap_or_default();
        let mut nest = Nest { explainer: self, fields_left: MOST_FIELDS };
        let mut field = nest.field(&name, address.clone(), &found, is_secret);
        if std::mem::take(&mut field.is_folded) {
            field.children = nest.children(address, &found, is_secret);
        }
        Some(field)
    }
}

impl<'a> Nest<'a> {
    fn field(&mut self, name: &str, address: ItemPath, found: &Located<'a>, secret: bool) -> Field {
        let Explainer { types, budget, topology } = self.explainer;
        let mut field = tried_field(types, budget, name, found, secret);
        let is_call = |node: &Node| {
            found.role != Role::Verbatim && Call::is_meant(node, types.graph().dialect_at(node))
        };
        if found.role == Role::Data {
            self.add_function(&mut field, found);
            let has_call =
                found.effective().is_some_and(|it| Call::is_within(it, topology.dialect));
            let is_output = matches!(address.top_level(), Some((ItemKind::Output, _)));
            field.input_name = (!has_call && !is_output).then(|| self.input_name(&address));
        }
        let is_whole = found.role == Role::Clause && is_entry(&address);
        if field.widget == Widget::Yaml && !is_whole && !found.effective().is_some_and(is_call) {
            field.growth = growth(types, &address, found);
            match found.effective() {
                Some(_) => field.children = self.children(&address, found, secret),
                None => field.is_folded = !found.members.is_empty(),
            }
        }
        if !field.children.is_empty() || is_whole {
            let line = found.given().map(|value| value.flow_text(LONGEST_LINE));
            field.line = line.filter(|line| line.len() < LONGEST_LINE && line != "{  }");
        }
        Field { path: Some(address), ..field }
    }

    fn add_function(&self, field: &mut Field, found: &Located<'a>) {
        let (topology, value) = (self.explainer.topology, found.effective());
        let schema = Some(&found.schema).filter(|schema| schema.ty.is_some());
        let result = value.and_then(|it| self.explainer.call_result(found.this, schema, it));
        field.secrecy.evaluated |= result.as_ref().is_some_and(|it| it.is_secret);
        field.source = match found.given().and_then(|it| Call::of(it, topology.dialect)) {
            Some(_) => Source::Call(result.as_ref().and_then(|it| {
                let text = it.evaluated.text()?.to_owned();
                Some(if it.is_text { NewValue::Text(text) } else { NewValue::Yaml(text) })
            })),
            None => Source::Literal,
        };
        field.evaluated = result.map(|it| it.evaluated);
    }

    fn input_name(&self, address: &ItemPath) -> String {
        let inputs = &self.explainer.topology.inputs;
        let own = names_of(address).pop().unwrap_or("input");
        let holder = match address.top_level() {
            Some((ItemKind::Node | ItemKind::Group | ItemKind::Policy, name)) => name,
            _ => "",
        };
        let is_plain = inputs.get(own).is_none() || holder.is_empty();
        let wanted = if is_plain { own.into() } else { format!("{holder}_{own}") };
        free_name(&wanted, &|name| inputs.get(name).is_some())
    }

    /// The members that its type defines, then its other entries.
    fn children(&mut self, address: &ItemPath, found: &Located<'a>, secret: bool) -> Vec<Field> {
        let (types, value) = (self.explainer.types, found.effective());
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
        let rank = |at: usize| Rank { is_first: at == 0, is_last: at + 1 == others.len() };
        let keys = members.iter().map(|key| (key, None));
        let keys = keys.chain(others.iter().enumerate().map(|(at, key)| (key, Some(rank(at)))));
        keys.map(|(key, rank)| {
            let (child, name) = (found.child(types, key), label(key));
            let secret = secret && rank.is_some() || is_secret(&name);
            Field { rank, ..self.field(&name, address.child(key.clone()), &child, secret) }
        })
        .collect()
    }
}

/// The field of a value as a whole, with no address. `secret` is whether its name says so.
pub(super) fn tried_field(
    types: &Types,
    budget: &EvalBudget,
    name: &str,
    found: &Located,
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
    let is_typed = matches!(found.role, Role::Data | Role::Constant);
    Field {
        name: name.into(),
        type_name: type_name(types, schema, property).filter(|_| is_typed),
        required: property.is_some_and(Property::needs_value) && found.preset.is_none(),
        description: property.and_then(|it| it.description.as_deref()).map(|it| it.trim().into()),
        constraints: constraints(types, found, &widget),
        inherited_from: owner.map(|owner| types[owner].name().into()),
        default: found.preset.as_ref().map(|it| shown(types, budget, found, &widget, it)),
        value: value.map(|it| shown(types, budget, found, &widget, it)),
        halves: value.and_then(|it| halves(&widget, it)),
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

fn constraints(types: &Types, found: &Located, widget: &Widget) -> Vec<String> {
    let scale = found.schema.ty.and_then(|ty| types[ty].scale.as_ref());
    let units = scale.filter(|_| *widget == Widget::Yaml).map(|scale| {
        let units = list_names(scale.names().iter().map(String::as_str), "or");
        format!("a number and one of the units {units}")
    });
    let fixed = found.property.iter().filter(|it| it.fixed).map(|_| "fixed by its type".into());
    let own = types.constraints(&found.schema).map(describe_constraint);
    units.into_iter().chain(own).chain(fixed).collect()
}

fn growth(types: &Types, address: &ItemPath, found: &Located) -> Option<Growth> {
    let value = found.effective();
    let primitive = match (types.primitive(&found.schema), value) {
        (None, Some(list)) if list.items().is_some() && found.members.is_empty() => Primitive::List,
        (None, Some(map)) if map.entries().is_some() && found.members.is_empty() => Primitive::Map,
        (primitive, _) => primitive?,
    };
    match primitive {
        Primitive::List => {
            let count = value.map_or(Some(0), |list| list.items().map(<[_]>::len))?;
            Some(Growth::Item(address.index(count)))
        }
        Primitive::Map if value.is_none_or(|map| map.entries().is_some()) => {
            let is_inputs =
                address.last().and_then(Segment::as_named) == Some((ItemKind::Keyname, "inputs"));
            Some(Growth::Entry(address.clone(), if is_inputs { "input" } else { "entry" }.into()))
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
