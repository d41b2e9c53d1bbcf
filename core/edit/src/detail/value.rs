//! Sets, unsets, moves and renames what stands at a path.

use crate::rename::{self, Rename};
use toscope_base::ItemKind;
use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemPath, Segment};
use toscope_model::NewValue;
use toscope_model::topology::Entity;
use toscope_model::types::Primitive;
use toscope_syntax::dialect;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::patch::{Path, Value};
use toscope_yaml::{Node, ScalarStyle};

use super::finder::finder;
use super::found::{FoundValue, ValueKind};
use super::in_type;
use super::inherited::overrides;
use super::route;
use super::value_draft::ValueDraft;
use super::value_path::{Member, ValuePath};
use crate::definition::{Definition, is_in_type, spell_given};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::{property, typed_call, typed_value};

pub(super) const NO_CHANGE: Edit = Edit { patches: Vec::new(), caution: None };

pub(super) fn set(editor: Editor, at: &ValuePath, typed: &NewValue) -> Result<Edit, Refusal> {
    let found = finder(editor).value(at)?;
    let value = value_for(editor, &found, typed)?;
    let file_of = |node: &Node| editor.types.graph().source(node.span().file);
    if found
        .value
        .as_ref()
        .is_some_and(|old| value.is_equal_to(file_of(old).unwrap_or(editor.file), old))
    {
        return Ok(NO_CHANGE);
    }
    let mut value_draft = ValueDraft::open(editor, at)?;
    let value = match (at.member, &value) {
        (Member::Keyname(keyname), Value::Scalar { text, .. })
            if is_in_type(&at.owner) && matches!(found.value_kind, ValueKind::TypeName(_)) =>
        {
            let kinds = Definition::find(editor.types, &at.owner)?.kinds_under(keyname);
            Value::text(&spell_given(editor, &mut value_draft.draft, &kinds, text)?)
        }
        _ => value,
    };
    let (path, is_new) =
        (value_draft.path.clone(), value_draft.draft.get(&value_draft.path).is_none());
    let above = path.parent();
    match (at.keys.last(), value_draft.draft.get(&above)) {
        (Some(Segment::Index(0)), None) if lists_names_in_brackets(editor, at) => {
            value_draft.draft.set(&above, Value::List { items: vec![value], flow: true })?;
        }
        (Some(Segment::Index(index)), list)
            if *index > list.and_then(Node::items).map_or(0, <[_]>::len) =>
        {
            return Err(no_such_entry());
        }
        (Some(Segment::Index(_)), Some(list)) if is_new => {
            let model = list.items().and_then(<[_]>::last).filter(|item| is_model(item));
            let value = model.into_iter().fold(value, Value::styled_like);
            value_draft.draft.set(&path, value)?;
        }
        _ => {
            // A value from `copy` or from a template sets the style all the same.
            let model = found.value.as_ref().filter(|_| is_new);
            value_draft.draft.set(&path, model.into_iter().fold(value, Value::styled_like))?;
        }
    }
    if let (true, Some(name)) = (is_new, at.keys.last().and_then(Segment::name)) {
        let key = key_for(editor, at, name)?;
        if !matches!(key, Value::Scalar { style: None, .. }) {
            value_draft.draft.rename_key(&above, name, key)?;
        }
    }
    let needs_long_schema = !editor.topology.dialect.has_short_schemas();
    if is_new && needs_long_schema && at.member == Member::Keyname("entry_schema") {
        value_draft.draft.expand(&path, "type")?;
    }
    Ok(value_draft.finish())
}

pub(super) fn enter(editor: Editor, at: &ValuePath, text: &str) -> Result<Edit, Refusal> {
    let value = match finder(editor).value(at)?.value_kind {
        ValueKind::Data => typed_call::entered(text, editor.dialect()),
        _ => NewValue::Text(text.into()),
    };
    set(editor, at, &value)
}

pub(super) fn unset(editor: Editor, at: &ValuePath) -> Result<Edit, Refusal> {
    let found = finder(editor).value(at)?;
    if let Some(keys) = in_type::constraint_of(editor, at).filter(|_| found.value.is_some()) {
        return unset(editor, &ValuePath { keys: &keys, ..at.clone() });
    }
    match editor.property_at(at)? {
        Some((owner, name)) if at.keys.is_empty() => return property::unset(editor, &owner, name),
        _ if found.value.is_none() && (at.keys.is_empty() || !is_in_default(editor, at)) => {
            return Ok(NO_CHANGE);
        }
        _ => must_not_be_copied(editor, at, &found)?,
    }
    let mut value_draft = ValueDraft::open(editor, at)?;
    if let Member::Artifact { name, keyname: "file" } = at.member {
        let body = route::body(editor.topology, editor.root, &at.owner);
        value_draft.path = route::part(&body, ("artifacts", name)).path;
    }
    if let (true, Member::Keyname(name), []) = (is_in_type(&at.owner), at.member, at.keys) {
        let definition = Definition::find(editor.types, &at.owner)?;
        match definition.kind {
            _ if definition.short_keyname() != Some(name) => {}
            // Neither is anything without its type.
            DefinitionKind::Schema | DefinitionKind::DefinedRelationship => {
                value_draft.path = definition.at.path;
            }
            _ if definition.is_short() && !definition.prefers_short() => {
                return Err(Refusal::new(format!("its `{name}` is all that it has"))
                    .hint(format!("remove {} instead", at.owner)));
            }
            _ => {}
        }
    }
    value_draft.remove()?;
    Ok(value_draft.finish())
}

pub(super) fn move_entry(editor: Editor, at: &ValuePath, up: bool) -> Result<Edit, Refusal> {
    let (parent, key) = parent_of(editor, at)?;
    let collection = parent.effective().ok_or_else(no_such_entry)?;
    let (count, index) = match (key, collection.items(), collection.entries()) {
        (Segment::Index(index), Some(items), _) => (items.len(), Some(*index)),
        (Segment::Key(name) | Segment::Named(_, name), _, Some(entries)) => {
            (entries.len(), entries.iter().position(|entry| entry.key.text() == Some(name)))
        }
        _ => return Err(no_such_entry()),
    };
    let index = index.filter(|&index| index < count).ok_or_else(no_such_entry)?;
    let first = if up { index.checked_sub(1) } else { Some(index) };
    let Some(first) = first.filter(|first| first + 1 < count) else { return Ok(NO_CHANGE) };
    let step = |index: usize| match collection.entries() {
        Some(entries) => Path::default().key(entries[index].key.text().unwrap_or_default()),
        None => Path::default().index(index),
    };
    let mut value_draft = ValueDraft::open(editor, at)?;
    let above = value_draft.path.parent();
    value_draft.draft.swap(&above, &step(first), &step(first + 1))?;
    Ok(value_draft.finish())
}

pub(super) fn rename_key(editor: Editor, at: &ValuePath, to: &str) -> Result<Edit, Refusal> {
    let (parent, key) = parent_of(editor, at)?;
    let from = key.name().ok_or_else(no_such_entry)?;
    let map = parent.effective().filter(|map| map.get(from).is_some()).ok_or_else(no_such_entry)?;
    if to == from {
        return Ok(NO_CHANGE);
    } else if to.is_empty() {
        return Err(Refusal::new("the key is empty"));
    } else if map.get(to).is_some() {
        return Err(Refusal::new(format!("there is an entry `{}` already", excerpt(to, 120))));
    }
    let defining = map.entry(from).filter(|_| at.owner.kind() == Some(ItemKind::Policy));
    if let Some(item) = defining.and_then(|it| rename::defined_at(editor.analysis, it.key.span())) {
        return rename::edit(editor.analysis, &Rename::new(item, to));
    }
    must_not_be_copied(editor, at, &finder(editor).value(at)?)?;
    let mut value_draft = ValueDraft::open(editor, at)?;
    let above = value_draft.path.parent();
    value_draft.draft.rename_key(&above, from, key_for(editor, at, to)?)?;
    Ok(value_draft.finish())
}

pub(super) fn value_for(
    editor: Editor,
    at: &FoundValue,
    typed: &NewValue,
) -> Result<Value, Refusal> {
    let primitive = editor.types.primitive(&at.schema);
    match at.value_kind {
        ValueKind::Data | ValueKind::Constant => {
            property::value(editor, primitive, at.value.as_ref(), typed)
        }
        // No dialect before 2.0 escapes a `$`.
        _ => typed_value::value(typed, primitive == Some(Primitive::String), &dialect::V1_3),
    }
}

/// A key is a string, unless its map asks for numbers or the like.
fn key_for(editor: Editor, at: &ValuePath, name: &str) -> Result<Value, Refusal> {
    let (parent, _) = parent_of(editor, at)?;
    let schema = editor.types.key_schema(&parent.schema);
    match schema.and_then(|schema| editor.types.primitive(schema)) {
        Some(Primitive::Integer | Primitive::Float | Primitive::Boolean) => {
            Ok(Value::of(editor.file, &Node::plain(editor.root.span(), name)))
        }
        _ => Ok(Value::text(name)),
    }
}

fn parent_of<'a, 'k>(
    editor: Editor<'a>,
    at: &ValuePath<'k>,
) -> Result<(FoundValue<'a>, &'k Segment), Refusal> {
    let (parent, key) = at.split_last().ok_or_else(no_such_entry)?;
    Ok((finder(editor).value(&parent)?, key))
}

/// Whether it is an entry of a default, which can be written out without it.
fn is_in_default(editor: Editor, at: &ValuePath) -> bool {
    parent_of(editor, at).is_ok_and(|(parent, key)| {
        let default = route::YamlCursor::new(Path::default(), parent.effective());
        default.step(key).node.is_some()
    })
}

/// TOSCA has no way to say that a copy lacks something, and it merges the maps in properties.
fn must_not_be_copied(editor: Editor, at: &ValuePath, found: &FoundValue) -> Result<(), Refusal> {
    let Some(Entity::Node(node)) = found.this else { return Ok(()) };
    let template = &editor.topology.template.nodes[node];
    let Some(original) = &template.copy else { return Ok(()) };
    let is_copied = match at.member {
        Member::Property { .. } => {
            let there = ValuePath { owner: ItemPath::node(original), ..at.clone() };
            at.keys.iter().all(|key| key.name().is_some())
                && finder(editor).value(&there).is_ok_and(|it| it.value.is_some())
        }
        Member::Keyname(_) => !overrides(template, at.member),
        Member::Artifact { keyname, .. } => keyname == "file" && !overrides(template, at.member),
        _ => false,
    };
    if !is_copied {
        return Ok(());
    }
    Err(Refusal::new(format!("`{}` has this as a copy of `{original}`", template.name))
        .hint(format!("set another value here, or remove it from `{original}`")))
}

/// The first member of a group follows the other groups and policies, or else the usual style.
fn lists_names_in_brackets(editor: Editor, at: &ValuePath) -> bool {
    if let (true, Member::Keyname(name)) = (is_in_type(&at.owner), at.member) {
        return name.starts_with("valid_") || matches!(name, "members" | "targets" | "file_ext");
    } else if !matches!(at.member, Member::Keyname("members" | "targets")) {
        return false;
    }
    let topology = editor.topology;
    let groups = topology.template.groups.iter().map(|it| ItemPath::group(&it.name));
    let policies = topology.template.policies.iter();
    let mut others = groups.chain(policies.map(|it| ItemPath::policy(&it.name)));
    let list = others.find_map(|owner| {
        let body = route::body(topology, editor.root, &owner);
        body.key("members").node.or(body.key("targets").node)
    });
    list.is_none_or(|list| !list.is_block_collection())
}

/// Whether a new item should take its quotes or brackets. It would not take a block of text.
fn is_model(item: &Node) -> bool {
    item.scalar()
        .is_none_or(|scalar| !matches!(scalar.style, ScalarStyle::Literal | ScalarStyle::Folded))
}

fn no_such_entry() -> Refusal {
    Refusal::new("there is no such entry")
}
