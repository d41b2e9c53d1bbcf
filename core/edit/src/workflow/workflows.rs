//! Adds and removes whole workflows.

use toscope_base::{ItemKind, ItemPath};
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Removal, Value};

use super::lookup::{self, must_be_new, must_have_workflows};
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::sections::member;
use crate::symbols::{Symbols, Usage};

pub(super) fn add(editor: Editor, name: &str) -> Result<Edit, Refusal> {
    must_be_addable(editor, name)?;
    write(editor, name, Vec::new())
}

pub(super) fn must_be_addable(editor: Editor, name: &str) -> Result<(), Refusal> {
    must_have_workflows(editor.analysis)?;
    let taken = editor.topology.template.workflows.iter().map(|it| &it.name);
    must_be_new(editor, (ItemKind::Workflow, name), taken)
}

pub(super) fn write(
    editor: Editor,
    name: &str,
    steps: Vec<(&str, Value)>,
) -> Result<Edit, Refusal> {
    let mut draft = Draft::new(editor.file, editor.root);
    let workflow = Value::map([("steps", Value::map(steps))]);
    add_member(&mut draft, &editor.workflows_path(), (name, workflow), None)?;
    Ok(caution::of_aliases(draft))
}

/// Writes a workflow or a step into its section, after the one called `after` or else last.
pub(super) fn add_member(
    draft: &mut Draft,
    section: &Path,
    (name, value): (&str, Value),
    after: Option<&str>,
) -> Result<(), Refusal> {
    let written = draft.get(section).cloned();
    let is_empty = |it: &Node| it.is_null() || it.entries().is_some_and(<[_]>::is_empty);
    if written.as_ref().is_none_or(is_empty) {
        // Set as a whole, it does not take the brackets of `{}`.
        draft.set(section, Value::map([(name, value)]))?;
        written.is_none().then(|| draft.set_apart(section));
        return Ok(());
    }
    let others = written.as_ref().and_then(Node::entries);
    let path = match after.filter(|_| others.is_some()) {
        Some(after) => section.key_after(name, &[after]),
        None => member(section, written.as_ref(), name),
    };
    draft.set(&path, value)?;
    // One sibling shows no style.
    others.is_some_and(|it| it.len() > 1).then(|| draft.set_apart(&path));
    Ok(())
}

/// The whole text of the member at `path`, which may be an item of a list.
pub(super) fn whole(section: &Path, path: &Path) -> Path {
    path[..=section.len()].into()
}

pub(super) fn remove(editor: Editor, item: &ItemPath) -> Result<Edit, Refusal> {
    let workflow = lookup::workflow(editor.analysis, item)?;
    let (section, mut draft) = (editor.workflows_path(), Draft::new(editor.file, editor.root));
    let path = whole(&section, &editor.workflow_path(&workflow.name));
    let is_alone = section.parent().find(editor.root).and_then(Node::only_entry).is_some();
    let kept = if is_alone { Path::default() } else { section.parent() };
    draft.remove_whole(&Removal::new(path, &kept))?;

    let (symbols, own) =
        (Symbols::new(editor.types), editor.types.graph().definition_span(&workflow.name));
    let uses = symbols.find(editor.types, item).into_iter().flat_map(|id| symbols.uses(id));
    let places = uses.filter(|it| it.usage != Usage::Definition).map(|it| it.name.span());
    let places = places.filter(|it| it.file == editor.file.id() && !own.contains(*it));
    Ok(caution::with_notes(draft, caution::still_named(editor, &workflow.name, places)))
}
