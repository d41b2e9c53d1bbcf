//! Adds a member to a type, or refines one that it inherits.

use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemKind, ItemPath, Segment, TypeKind};
use toscope_model::types::{Primitive, Schema};
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::patch::{Draft, Value};

use crate::definition::{Definition, head_keyname, lookup, spell_given};
use crate::detail::{self, Entries, artifact_type_for};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::{caution, valid_name};

/// `given` is its type, or the file of an artifact. An operation needs neither.
pub(super) fn add(editor: Editor, item: &ItemPath, given: &str) -> Result<Edit, Refusal> {
    let (owner, kind, name) = split(item)?;
    valid_name::check(kind, name, editor.dialect())?;
    let member = Definition::find(editor.types, item)?;
    if member.is_written() || member.inherited.is_some() {
        let (ty, name) = (excerpt(editor.types[member.ty].name(), 120), excerpt(name, 120));
        let hint = if member.is_written() { "choose another name" } else { "refine it instead" };
        return Err(Refusal::new(format!("`{ty}` has the {kind} `{name}` already")).hint(hint));
    }
    let mut draft = Draft::new(editor.file, editor.root);
    let entries = new_member(editor, &mut draft, &member, given)?;
    let step = Segment::Named(kind, name.into());
    let owner = detail::open(editor, &mut draft, &owner, &step)?.definition;
    detail::write_member(&mut draft, &owner, kind, &owner.child(&step)?, entries)?;
    Ok(caution::of_aliases(draft))
}

pub(super) fn refine(editor: Editor, item: &ItemPath) -> Result<Edit, Refusal> {
    let (owner, kind, name) = split(item)?;
    let mut draft = Draft::new(editor.file, editor.root);
    if !Definition::find(editor.types, item)?.is_written() {
        let step = Segment::Named(kind, name.into());
        let owner = detail::open(editor, &mut draft, &owner, &step)?.definition;
        let member = detail::refine(editor, &mut draft, &owner, kind, name)?;
        if !member.is_written() {
            detail::write_member(&mut draft, &owner, kind, &member, Vec::new())?;
        }
    }
    Ok(caution::of_aliases(draft))
}

/// The definition that `item` is a member of, and its kind and its name.
pub(super) fn split(item: &ItemPath) -> Result<(ItemPath, ItemKind, &str), Refusal> {
    match item.segments() {
        [_, .., Segment::Named(kind, name)] if *kind != ItemKind::Keyname => {
            Ok((item.truncated(item.segments().len() - 1), *kind, name))
        }
        _ => Err(Refusal::new(format!("{item} is no member of a type"))),
    }
}

fn new_member(
    editor: Editor,
    draft: &mut Draft,
    member: &Definition,
    given: &str,
) -> Result<Entries, Refusal> {
    let head = head_keyname(member.kind);
    let mut type_name = |kinds: &[TypeKind], given: &str| {
        spell_given(editor, draft, kinds, given).map(|it| Value::text(&it))
    };
    match member.kind {
        DefinitionKind::Operation if given.is_empty() => Ok(Vec::new()),
        DefinitionKind::Operation => Ok(vec![(head, Value::text(given))]),
        _ if given.is_empty() => {
            Err(Refusal::new(format!("{} needs its `{head}`", member.keynames().what())))
        }
        DefinitionKind::Artifact => {
            let implied =
                artifact_type_for(editor.analysis, given).unwrap_or_else(|| "File".into());
            Ok(vec![
                ("type", type_name(&[TypeKind::Artifact], &implied)?),
                (head, Value::text(given)),
            ])
        }
        _ => {
            let mut entries = vec![(head, type_name(&member.kinds_under(head), given)?)];
            entries.extend(entry_schema(editor, member, given));
            Ok(entries)
        }
    }
}

/// A list or a map starts as one of strings, as it has to say what it holds.
fn entry_schema(editor: Editor, member: &Definition, given: &str) -> Option<(&'static str, Value)> {
    let (types, dialect) = (editor.types, editor.dialect());
    let schema =
        Schema { ty: lookup(types, editor.unit(), TypeKind::Data, given), ..Schema::default() };
    let needs_one = matches!(types.primitive(&schema)?, Primitive::List | Primitive::Map)
        && types.entry_schema(&schema).is_none()
        && dialect.has_keyname(member.kind, "entry_schema");
    let text = Value::text("string");
    let value = if dialect.has_short_schemas() { text } else { Value::map([("type", text)]) };
    needs_one.then_some(("entry_schema", value))
}
