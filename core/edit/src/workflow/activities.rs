//! Adds, changes, reorders and removes the activities of a step.

use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Removal, Value};

use super::change::{NewActivity, StepTarget};
use super::choices::must_be_possible;
use super::lookup::{self, Step};
use super::steps::add_host;
use super::style::StepStyle;
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;

const ACTIVITIES: &str = "activities";

pub(super) fn add(editor: Editor, item: &ItemPath, new: &NewActivity) -> Result<Edit, Refusal> {
    let step = lookup::step(editor.analysis, item)?;
    let (mut draft, style) = (prepare(editor, step, new)?, StepStyle::of(editor));
    let path = editor.step_keyname(step, ACTIVITIES);
    let list = path.find(editor.root).filter(|it| !it.is_null());
    match list.map(|it| it.items().map_or(1, <[_]>::len)) {
        // Set as a whole, it does not take the brackets of `[]`.
        None | Some(0) => draft.set(&path, style.activities(std::slice::from_ref(new)))?,
        Some(count) => draft.set(&path.index(count), style.activity(new, list))?,
    }
    Ok(caution::of_aliases(draft))
}

pub(super) fn set(editor: Editor, at: &ItemPath, new: &NewActivity) -> Result<Edit, Refusal> {
    let (step, list, index) = find(editor, at)?;
    let (mut draft, (keyname, name)) = (prepare(editor, step, new)?, new.parts());
    let path = list.index(index).key(keyname);
    let callee = if keyname == "call_operation" { "operation" } else { "workflow" };
    match path.find(editor.root) {
        Some(long) if long.entries().is_some() => {
            draft.set(&path.key(callee), Value::text(name))?
        }
        Some(_) => draft.set(&path, Value::text(name))?,
        None => {
            let value = StepStyle::of(editor).activity(new, list.find(editor.root));
            draft.set(&list.index(index), value)?
        }
    }
    Ok(caution::of_aliases(draft))
}

/// A step that is left with none keeps an empty list, since the keyname is required.
pub(super) fn remove(editor: Editor, at: &ItemPath) -> Result<Edit, Refusal> {
    let (_, list, index) = find(editor, at)?;
    let mut draft = Draft::new(editor.file, editor.root);
    draft.remove_whole(&Removal::new(list.index(index), &list))?;
    Ok(caution::of_aliases(draft))
}

pub(crate) fn move_activity(editor: Editor, at: &ItemPath, up: bool) -> Result<Edit, Refusal> {
    let (_, list, index) = find(editor, at)?;
    let mut draft = Draft::new(editor.file, editor.root);
    let first = if up { index.checked_sub(1) } else { Some(index) };
    if let Some(first) = first.filter(|first| draft.get(&list.index(first + 1)).is_some()) {
        draft.swap(&list, &Path::default().index(first), &Path::default().index(first + 1))?;
    }
    Ok(caution::of_aliases(draft))
}

/// A draft in which the step is ready for `activity`.
fn prepare<'a>(
    editor: Editor<'a>,
    step: Step,
    activity: &NewActivity,
) -> Result<Draft<'a>, Refusal> {
    let (target, mut draft) = (StepTarget::of(step.read), Draft::new(editor.file, editor.root));
    must_be_possible(editor.analysis, step.workflow, target.as_ref(), activity)?;
    if let Some(target) = &target {
        add_host(editor, &mut draft, (step, target), activity)?;
    }
    Ok(draft)
}

/// The step of the activity at `at`, the path of its list, and its index there.
fn find<'a>(editor: Editor<'a>, at: &ItemPath) -> Result<(Step<'a>, Path, usize), Refusal> {
    let step = lookup::step(editor.analysis, at)?;
    let list = editor.step_keyname(step, ACTIVITIES);
    let count = list.find(editor.root).and_then(Node::items).map_or(0, <[_]>::len);
    match &at.segments()[2..] {
        [Segment::Named(ItemKind::Keyname, keyname), Segment::Index(index)]
            if keyname == ACTIVITIES =>
        {
            let lack = || Refusal::new(format!("`{}` has no such activity", step.name));
            (*index < count).then_some((step, list, *index)).ok_or_else(lack)
        }
        _ => Err(Refusal::new(format!("{at} can only be changed in the text"))),
    }
}
