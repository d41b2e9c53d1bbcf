//! The values under the keynames of a type's definitions: what each is, and room for it in a draft.

use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemKind, ItemPath, Segment, TypeKind};
use toscope_model::topology::{Entity, named_type};
use toscope_model::types::{Primitive, Schema};
use toscope_syntax::keynames::{Container, DefinitionKind, Item, NameKind};
use toscope_yaml::patch::{Draft, Path, Value};
use toscope_yaml::{Name, Node, ScalarType};

use super::artifact_type::artifact_type_for;
use super::found::{FoundValue, ValueKind};
use super::refinement::refinement;
use super::schema_text::Entries;
use super::value_path::{Member, ValuePath};
use crate::definition::{Definition, Meaning, operand_schema, type_at};
use crate::editor::Editor;
use crate::refusal::Refusal;

/// What stands under `keyname` of `definition`, and from there under `keys`.
pub(super) fn find<'a>(
    definition: &Definition<'a>,
    keyname: &str,
    keys: &[Segment],
) -> Result<FoundValue<'a>, Refusal> {
    let (types, keynames) = (definition.types, definition.keynames());
    if !keynames.is_keyname(keyname) {
        let lack = format!("{} has no keyname", keynames.what());
        return Err(Refusal::unknown(&lack, keyname, keynames.offered().into_iter()));
    }
    let is_constraint = keyname == definition.constraints_keyname() && !keys.is_empty();
    let constraints = is_constraint.then(|| definition.constraints()).flatten().unwrap_or_default();
    let mut operands = constraints.into_iter().filter_map(|it| it.operand);
    let operand = operands.find(|(_, way)| keys.starts_with(way));
    let mut found = whole(definition, keyname);
    for (depth, key) in keys.iter().enumerate() {
        found = found.child(types, key);
        if let Some((operator, _)) = operand.as_ref().filter(|it| it.1.len() == depth + 1) {
            let schema = operand_schema(*operator, &definition.value_schema());
            let typed = FoundValue::new(types, ValueKind::Constant, schema);
            found = FoundValue { value: found.value, key: found.key, ..typed };
        }
    }
    Ok(found)
}

/// The way to the constraint that `at` is the operand of, if it is one.
pub(super) fn constraint_of(editor: Editor, at: &ValuePath) -> Option<Vec<Segment>> {
    let definition = Definition::find(editor.types, &at.owner).ok()?;
    let all = definition
        .constraints()
        .filter(|_| at.member == Member::Keyname(definition.constraints_keyname()))?;
    all.into_iter()
        .find(|it| it.operand.as_ref().is_some_and(|it| it.1 == at.keys))
        .map(|it| it.keys)
}

fn whole<'a>(definition: &Definition<'a>, keyname: &str) -> FoundValue<'a> {
    let (types, place) = (definition.types, definition.keyname(keyname));
    let shape = definition.keynames().shape(keyname, true);
    let text = Primitive::String.schema();
    let of_texts = |it: Primitive| Schema { entry: Some(text.clone().into()), ..it.schema() };
    let names = match shape.container {
        Container::One => text.clone(),
        Container::Map(_) => of_texts(Primitive::Map),
        _ => of_texts(Primitive::List),
    };
    let is_property = definition.kind == DefinitionKind::Property;
    let (value_kind, schema) = match (keyname, shape.item, definition.kinds_under(keyname).first())
    {
        (_, _, Some(kind)) => (ValueKind::TypeName(*kind), names),
        ("default", ..) if is_property => (ValueKind::Constant, definition.value_schema()),
        ("default" | "value", ..) => (ValueKind::Data, definition.value_schema()),
        ("properties", Item::Value, _) => (ValueKind::Data, Primitive::Map.schema()),
        ("constraints", ..) => (ValueKind::Clause, Primitive::List.schema()),
        ("validation" | "node_filter", ..) => (ValueKind::Clause, Schema::default()),
        ("occurrences" | "count_range", ..) => (ValueKind::Verbatim, Primitive::Range.schema()),
        ("units" | "prefixes" | "triggers", ..) => (ValueKind::Verbatim, Primitive::Map.schema()),
        ("file_ext", ..) => (ValueKind::Verbatim, of_texts(Primitive::List)),
        ("timeout", ..) => (ValueKind::Verbatim, Primitive::Integer.schema()),
        (_, Item::Name(NameKind::Among(["true", "false"])), _) => {
            (ValueKind::Verbatim, Primitive::Boolean.schema())
        }
        (_, Item::Name(_) | Item::Text, _) => (ValueKind::Verbatim, names),
        _ => (ValueKind::Verbatim, Schema::default()),
    };
    let mut found = FoundValue::new(types, value_kind, schema);
    match (keyname, &definition.inherited) {
        ("default", Some(Meaning::Property(inherited))) => found.preset = inherited.preset.clone(),
        ("properties", _) if definition.kind == DefinitionKind::Artifact => {
            let ty = definition.keyname("type").node.as_ref().and_then(Name::of);
            found.members =
                types[named_type(types, TypeKind::Artifact, ty.as_ref())].properties.clone();
        }
        _ => {}
    }
    let this = Some(Entity::Other(definition.ty, &[]));
    FoundValue { value: place.node, key: place.key, this, ..found }
}

/// A definition that a draft has made room in.
pub(crate) struct Opened<'a> {
    pub definition: Definition<'a>,
    /// The innermost definition around it that has to stay when it is emptied.
    pub kept: Path,
    /// Those that may be short again, from the inside out, each with the keyname that would stay.
    pub short_forms: Vec<(Path, &'static str)>,
}

/// Makes room for `next`, which is a keyname or a member, in the definition `owner`. On the way
/// there, inherited members are refined, and short forms grow unless they are what `next` means.
pub(crate) fn open<'a>(
    editor: Editor<'a>,
    draft: &mut Draft,
    owner: &ItemPath,
    next: &Segment,
) -> Result<Opened<'a>, Refusal> {
    let mut here = Definition::of_type(editor.types, type_at(editor.types, owner)?)?;
    let (mut kept, mut short_forms) = (here.at.path.clone(), Vec::new());
    let steps = [&owner.segments()[1..], std::slice::from_ref(next)].concat();
    for (depth, step) in steps.iter().enumerate() {
        if !is_short_for(&here, &steps[depth..]) || !here.is_short() && !here.prefers_short() {
            grow(editor, draft, &mut here)?;
        }
        if here.prefers_short() && here.kind != DefinitionKind::Schema {
            short_forms.extend(here.short_keyname().map(|it| (here.at.path.clone(), it)));
        }
        if depth + 1 == steps.len() {
            break;
        }
        let inner = here.child(step)?;
        let Some((kind, name)) = step.as_named().filter(|it| it.0 != ItemKind::Keyname) else {
            here = inner;
            continue;
        };
        here = if inner.is_written() { inner } else { refine(editor, draft, &here, kind, name)? };
        // An inherited operation is there without a word.
        if kind != ItemKind::Operation || here.inherited.is_none() {
            kept = here.at.path.clone();
        }
    }
    short_forms.reverse();
    Ok(Opened { definition: here, kept, short_forms })
}

/// Defines an inherited member of `owner` again. An operation needs no words for that.
pub(crate) fn refine<'a>(
    editor: Editor,
    draft: &mut Draft,
    owner: &Definition<'a>,
    kind: ItemKind,
    name: &str,
) -> Result<Definition<'a>, Refusal> {
    let mut member = owner.child(&Segment::Named(kind, name.into()))?;
    let inherited = member.inherited.clone().ok_or_else(|| no_member(owner, kind, name))?;
    let entries = refinement(editor, draft, member.kind, &inherited)?;
    if !entries.is_empty() {
        write_member(draft, owner, kind, &member, entries)?;
    }
    member.at.node = draft.get(&member.at.path).cloned();
    Ok(member)
}

pub(crate) fn no_member(owner: &Definition, kind: ItemKind, name: &str) -> Refusal {
    let known = owner.meaning.as_ref().map(|it| it.names(owner.types, kind)).unwrap_or_default();
    let lack = format!("`{}` has no {kind}", excerpt(owner.types[owner.ty].name(), 120));
    Refusal::unknown(&lack, name, known.into_iter())
}

/// After the others of its kind, and short or in brackets if they all are.
pub(crate) fn write_member(
    draft: &mut Draft,
    owner: &Definition,
    kind: ItemKind,
    member: &Definition,
    mut entries: Entries,
) -> Result<(), Refusal> {
    let others = owner.own_members(kind).into_iter().filter_map(|it| owner.member(kind, &it));
    let others: Vec<_> = others.collect();
    let all = |holds: &dyn Fn(&Definition) -> bool| !others.is_empty() && others.iter().all(holds);
    let value = match &entries[..] {
        [(only, _)] if member.short_keyname() == Some(only) && all(&|it| it.is_short()) => {
            entries.remove(0).1
        }
        _ => {
            let flow = all(&|it| it.at.node.as_ref().is_some_and(Node::is_flow));
            let entries = entries.into_iter().map(|(key, value)| (Value::text(key), value));
            Value::Map { entries: entries.collect(), flow }
        }
    };
    draft.set(&member.at.path, value)?;
    // One sibling shows no style.
    if others.len() > 1 {
        let is_item = member.at.path.parent().last().is_some_and(|it| it.name().is_none());
        draft.set_apart(&if is_item { member.at.path.parent() } else { member.at.path.clone() });
    }
    Ok(())
}

/// Whether `steps` lead to what the short form of `here` says.
fn is_short_for(here: &Definition, steps: &[Segment]) -> bool {
    let [Segment::Named(ItemKind::Keyname, first), rest @ ..] = steps else { return false };
    here.short_keyname() == Some(first)
        && (rest.is_empty() || here.child(&steps[0]).is_ok_and(|inner| is_short_for(&inner, rest)))
}

/// Makes a map of a short form, and lines of `{}`.
fn grow(editor: Editor, draft: &mut Draft, here: &mut Definition) -> Result<(), Refusal> {
    let (path, node) = (here.at.path.clone(), here.at.node.clone());
    match node.zip(here.short_keyname()).filter(|_| here.is_short()) {
        Some(_) if here.has_keynames_beside() => {}
        Some((bare, keyname)) if bare.scalar().is_none() => {
            // In two steps, or brackets would be lent to the new map.
            draft.set(&path, Value::text(""))?;
            draft.set(&path, Value::map([(keyname, editor.copy_of(&bare))]))?;
        }
        Some((short, keyname)) => {
            draft.expand(&path, keyname)?;
            let file = short.text().filter(|_| keyname == "file");
            if let Some(implied) = file.and_then(|file| artifact_type_for(editor.analysis, file)) {
                draft.set(&path.key_after("type", &[]), Value::text(&implied))?;
            }
        }
        None => {
            let is_empty = |it: &Node| it.entries().is_some_and(<[_]>::is_empty);
            let is_own = |it: &Node| it.anchor().is_none() && it.alias_target().is_none();
            if draft.get(&path).is_some_and(|it| is_empty(it) && is_own(it))
                && draft.get(&path.parent()).is_some_and(Node::is_block_collection)
            {
                draft.set(
                    &path,
                    Value::Scalar { text: String::new(), ty: ScalarType::Null, style: None },
                )?;
            }
        }
    }
    (here.at.node, here.is_long) = (draft.get(&path).cloned(), true);
    Ok(())
}
