//! Says which steps may follow a step, and writes and removes those links.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_check::Analysis;
use toscope_syntax::grammar::Workflow;
use toscope_yaml::Name;
use toscope_yaml::patch::{Draft, Value};

use super::change::StepLink;
use super::lookup::{self, Step, step_named, steps};
use super::style::StepStyle;
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;

/// The links of one workflow, in both directions.
pub(super) struct Flow<'a> {
    on_success: FxHashMap<&'a str, Vec<&'a str>>,
    /// On success or on failure.
    earlier: FxHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Flow<'a> {
    pub fn of(workflow: &'a Workflow) -> Self {
        let mut flow = Self { on_success: FxHashMap::default(), earlier: FxHashMap::default() };
        for step in steps(workflow) {
            flow.on_success.insert(step.name, step.next(false).iter().map(Name::as_str).collect());
            for next in step.next(false).iter().chain(step.next(true)) {
                flow.earlier.entry(next).or_default().push(step.name);
            }
        }
        flow
    }

    pub fn leads_to(&self, step: &str) -> impl Iterator<Item = &'a str> {
        self.earlier.get(step).into_iter().flatten().copied()
    }

    /// `steps`, and all that follow them while nothing fails.
    pub fn after_success(&self, steps: impl Iterator<Item = &'a str>) -> FxHashSet<&'a str> {
        reach(&self.on_success, steps.collect())
    }
}

fn reach<'a>(
    neighbours: &FxHashMap<&'a str, Vec<&'a str>>,
    mut pending: Vec<&'a str>,
) -> FxHashSet<&'a str> {
    let mut reached = FxHashSet::default();
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            pending.extend(neighbours.get(name).into_iter().flatten());
        }
    }
    reached
}

/// The name of a step, and why no link may lead to it, if none may.
type NextStep = (String, Result<(), String>);

/// Each step of the workflow, and whether [`Structure::Link`](crate::Structure::Link) may lead to
/// it from `at`, or else why not.
pub fn next_steps(analysis: &Analysis, at: &ItemPath) -> Result<Vec<NextStep>, Refusal> {
    let (step, link) = (lookup::step(analysis, at)?, parse(at)?);
    let before = reach(&Flow::of(step.workflow).earlier, vec![step.name.as_str()]);
    let linked: FxHashSet<_> = step.next(link.on_failure).iter().collect();
    let outcome = if link.on_failure { "failure" } else { "success" };
    let verdict = |next: &Name| {
        if next == step.name {
            Err("a step cannot follow itself".to_owned())
        } else if linked.contains(next) {
            Err(format!("`{next}` follows the {outcome} of `{}` already", step.name))
        } else if before.contains(next.as_str()) {
            Err(format!("`{next}` comes before `{}`, so this would be a cycle", step.name))
        } else {
            Ok(())
        }
    };
    Ok(steps(step.workflow).map(|it| (it.name.as_str().into(), verdict(it.name))).collect())
}

pub(crate) fn link(editor: Editor, at: &ItemPath, next: &str) -> Result<Edit, Refusal> {
    let (step, link) = (lookup::step(editor.analysis, at)?, parse(at)?);
    let next = step_named(step.workflow, next)?.name;
    let mut draft = Draft::new(editor.file, editor.root);
    let is_there =
        step.next(link.on_failure).contains(next) && link.next.is_none_or(|it| it == &**next);
    if !is_there {
        let verdicts = next_steps(editor.analysis, at)?.into_iter();
        verdicts.filter(|it| it.0 == **next).try_for_each(|it| it.1).map_err(Refusal::new)?;
        let names = with(step, link.on_failure, link.next, &[next])?;
        write(editor, &mut draft, (step, link.on_failure), &names)?;
    }
    Ok(caution::of_aliases(draft))
}

pub(super) fn unlink(editor: Editor, link: &StepLink) -> Result<Edit, Refusal> {
    let step = lookup::step(editor.analysis, &link.step)?;
    let names = match link.next {
        Some(next) => with(step, link.on_failure, Some(next), &[])?,
        None => Vec::new(),
    };
    let mut draft = Draft::new(editor.file, editor.root);
    write(editor, &mut draft, (step, link.on_failure), &names)?;
    Ok(caution::of_aliases(draft))
}

fn parse(at: &ItemPath) -> Result<StepLink<'_>, Refusal> {
    StepLink::of(at).ok_or_else(|| Refusal::new(format!("{at} does not lead to other steps")))
}

/// The next steps of `step`, with `new` in the place of `old`, or else at the end.
pub(super) fn with<'a>(
    step: Step<'a>,
    on_failure: bool,
    old: Option<&str>,
    new: &[&'a str],
) -> Result<Vec<&'a str>, Refusal> {
    let mut names: Vec<_> = step.next(on_failure).iter().map(Name::as_str).collect();
    let place = match old {
        Some(old) => names.iter().position(|it| *it == old).ok_or_else(|| {
            let outcome = if on_failure { "failure" } else { "success" };
            let old = excerpt(old, 120);
            Refusal::new(format!("`{old}` does not follow the {outcome} of `{}`", step.name))
        })?,
        None => names.len(),
    };
    names.retain(|it| Some(*it) != old);
    names.splice(place..place, new.iter().copied());
    Ok(names)
}

pub(super) fn write(
    editor: Editor,
    draft: &mut Draft,
    (step, on_failure): (Step, bool),
    names: &[&str],
) -> Result<(), Refusal> {
    let path = editor.step_keyname(step, if on_failure { "on_failure" } else { "on_success" });
    let old = draft.get(&path).cloned();
    match names {
        [] => draft.remove(&path, &editor.step_path(step))?,
        // The grammar of 2.0 has one name here.
        [only] if old.as_ref().is_some_and(|it| it.is_string()) => {
            draft.set(&path, Value::text(only))?
        }
        _ => draft.set(&path, StepStyle::of(editor).links(names, old.as_ref()))?,
    }
    Ok(())
}
