//! Carries out intents, and says with an independent reader what they should have done.

use std::cell::RefCell;

use serde_yaml::{Mapping, Value};
use toscope_core::{Analysis, Edit, Intent, Refusal, Workspace};

pub fn analyze(text: &str) -> Analysis {
    thread_local! {
        /// Kept, so that the built-in types are read just once.
        static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::new());
    }
    WORKSPACE.with_borrow_mut(|workspace| {
        workspace.set_file("service.yaml", text.into());
        workspace.analyze("service.yaml")
    })
}

/// The new text, and the edit that made it.
pub fn carry_out(analysis: &Analysis, intent: &Intent) -> Result<(String, Edit), Refusal> {
    let edit = analysis.edit(intent)?;
    let mut spans: Vec<_> = edit.patches.iter().map(|patch| patch.span).collect();
    spans.sort();
    assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start), "patches overlap");
    Ok((analysis.entry().patched(&edit.patches), edit))
}

/// What serde_yaml reads, with merge keys applied.
pub fn read(text: &str) -> Result<Value, serde_yaml::Error> {
    fn merge(value: &mut Value) -> Result<(), serde_yaml::Error> {
        // Inside out, since `apply_merge` leaves the merge key of a merged map in place.
        match value {
            Value::Mapping(map) => map.values_mut().try_for_each(merge)?,
            Value::Sequence(items) => items.iter_mut().try_for_each(merge)?,
            _ => {}
        }
        if value.get("<<").is_some() { value.apply_merge() } else { Ok(()) }
    }
    let mut value = serde_yaml::from_str(text.trim_start_matches('\u{feff}'))?;
    merge(&mut value).map(|()| value)
}

/// Sets or removes the value at `path`, where a number is an index into a list. Short forms on
/// the way are made long and empty maps there are dropped, since neither changes the meaning.
pub fn change(value: &mut Value, path: &[String], new: Option<&Value>) {
    let [step, rest @ ..] = path else { return };
    if let (Value::Sequence(items), Ok(index)) = (&mut *value, step.parse::<usize>()) {
        return change(&mut items[index], rest, new);
    }
    if !value.is_mapping() {
        let key = if step == "relationship" { "node" } else { "type" };
        let short = Some(value.clone()).filter(|value| !value.is_null());
        *value = Mapping::from_iter(short.map(|short| (key.into(), short))).into();
    }
    let map = value.as_mapping_mut().unwrap();
    let child = map.entry(step.as_str().into()).or_insert(Value::Null);
    change(child, rest, new);
    match new {
        Some(new) if rest.is_empty() => *child = new.clone(),
        _ if rest.is_empty() || child.as_mapping().is_some_and(Mapping::is_empty) => {
            map.remove(step);
        }
        _ => {}
    }
}

pub fn get<'v>(value: &'v Value, path: &[String]) -> Option<&'v Value> {
    path.iter().try_fold(value, |value, step| match value {
        Value::Sequence(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(step),
    })
}
