//! Adds and removes steps, and gives them their targets.

use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::{ItemKind, ItemPath};
use toscope_syntax::grammar::Activity;
use toscope_syntax::keynames::{DefinitionKind, OPERATION_HOSTS};
use toscope_yaml::Name;
use toscope_yaml::patch::{Draft, Removal, Value};

use super::change::{NewActivity, NewStep, StepLink, StepTarget};
use super::choices::{must_be_possible, must_exist};
use super::links::{self, Flow};
use super::lookup::{self, Step, must_be_new, steps};
use super::style::StepStyle;
use super::workflows::{add_member, whole};
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;

pub(super) fn add(editor: Editor, new: &NewStep) -> Result<Edit, Refusal> {
    let (analysis, NewStep { at, name, target, activities }) = (editor.analysis, new);
    let workflow = lookup::workflow(analysis, at)?;
    if !workflow.implementation.is_empty() {
        let message = format!("`{}` has an `implementation`, and so no steps", workflow.name);
        return Err(Refusal::new(message));
    }
    must_be_new(editor, (ItemKind::Step, name), steps(workflow).map(|it| it.name))?;
    must_exist(editor.topology, target)?;
    activities.iter().try_for_each(|it| must_be_possible(analysis, workflow, Some(target), it))?;

    let (style, mut draft) = (StepStyle::of(editor), Draft::new(editor.file, editor.root));
    let earlier = at.as_top_level().is_none().then(|| lookup::step(analysis, at)).transpose()?;
    let link = StepLink::of(at);
    let (on_failure, next) = link.map_or((false, None), |it| (it.on_failure, it.next));
    let value = style.step(target, activities, next.as_slice());
    let after = earlier.map(|it| it.name.as_str());
    add_member(&mut draft, &editor.steps_path(workflow), (name, value), after)?;
    if let Some(earlier) = earlier {
        let names = links::with(earlier, on_failure, next, &[name])?;
        links::write(editor, &mut draft, (earlier, on_failure), &names)?;
    }
    Ok(caution::of_aliases(draft))
}

/// What led to it then leads to what followed its success.
pub(super) fn remove(editor: Editor, item: &ItemPath) -> Result<Edit, Refusal> {
    let gone = lookup::step(editor.analysis, item)?;
    let (flow, mut draft) = (Flow::of(gone.workflow), Draft::new(editor.file, editor.root));
    let others = || steps(gone.workflow).filter(|it| it.name != gone.name);
    for (step, on_failure) in others().flat_map(|it| [(it, false), (it, true)]) {
        if !step.next(on_failure).contains(gone.name) {
            continue;
        }
        let besides = step.next(on_failure).iter().filter(|it| *it != gone.name);
        let reached = flow.after_success(besides.map(Name::as_str));
        let next = gone.next(false).iter().filter(|it| ![gone.name, step.name].contains(it));
        let next: Vec<_> = next.map(Name::as_str).filter(|it| !reached.contains(it)).collect();
        let names = links::with(step, on_failure, Some(gone.name), &next)?;
        links::write(editor, &mut draft, (step, on_failure), &names)?;
    }
    let section = editor.steps_path(gone.workflow);
    draft.remove_whole(&Removal::new(whole(&section, &editor.step_path(gone)), &section))?;

    let is_started = flow.leads_to(gone.name).next().is_none();
    let is_left = |name: &&Name| {
        let is_passed_on = !is_started && gone.next(false).contains(name);
        *name != gone.name && !is_passed_on && flow.leads_to(name).all(|it| **gone.name == *it)
    };
    let left = list_names(gone.next(true).iter().filter(is_left).map(Name::as_str), "and");
    let note = (!left.is_empty()).then(|| {
        format!("{left} ran only if `{}` failed, and will now run from the start", gone.name)
    });
    Ok(caution::with_notes(draft, note))
}

pub(super) fn set_target(
    editor: Editor,
    item: &ItemPath,
    target: &StepTarget,
) -> Result<Edit, Refusal> {
    let step = lookup::step(editor.analysis, item)?;
    must_exist(editor.topology, target)?;
    let (body, mut draft) = (editor.step_path(step), Draft::new(editor.file, editor.root));
    draft.set(&editor.step_keyname(step, "target"), Value::text(&target.name))?;
    let relationship = editor.step_keyname(step, "target_relationship");
    match &target.requirement {
        Some(requirement) => draft.set(&relationship, Value::text(requirement))?,
        None => draft.remove(&relationship, &body)?,
    }
    // A node and a relationship have different hosts to choose from.
    if target.requirement.is_some() != step.read.target_relationship.is_some() {
        draft.remove(&body.key("operation_host"), &body)?;
    }
    for activity in &step.read.activities {
        if let Activity::CallOperation { operation, .. } = activity {
            let call = NewActivity::CallOperation(operation.as_str().into());
            add_host(editor, &mut draft, (step, target), &call)?;
        }
    }
    Ok(caution::of_aliases(draft))
}

/// Gives the step the `operation_host` that `activity` needs, unless it has one.
pub(super) fn add_host(
    editor: Editor,
    draft: &mut Draft,
    (step, target): (Step, &StepTarget),
    activity: &NewActivity,
) -> Result<(), Refusal> {
    let path = editor.step_keyname(step, "operation_host");
    match StepStyle::of(editor).host_for(target, activity) {
        Some(host) if draft.get(&path).is_none() => Ok(draft.set(&path, Value::text(host))?),
        _ => Ok(()),
    }
}

pub(super) fn set_host(editor: Editor, item: &ItemPath, host: &str) -> Result<Edit, Refusal> {
    let (step, dialect) = (lookup::step(editor.analysis, item)?, editor.topology.dialect);
    if !dialect.has_keyname(DefinitionKind::Step, "operation_host") {
        return Err(Refusal::new(format!("a step has no `operation_host` in {}", dialect.title)));
    } else if !OPERATION_HOSTS.contains(&host) {
        let hosts = list_names(OPERATION_HOSTS.iter().copied(), "or");
        let message = format!("an operation runs on {hosts}, not on `{}`", excerpt(host, 120));
        return Err(Refusal::new(message));
    }
    let mut draft = Draft::new(editor.file, editor.root);
    draft.set(&editor.step_keyname(step, "operation_host"), Value::text(host))?;
    Ok(caution::of_aliases(draft))
}
