//! Sets and unsets properties all over the real topologies under `$TOSCOPE_SHARED/corpus`.
//! To stay quick it takes a sample of them, unless `TOSCOPE_EXHAUSTIVE` is set.

use std::{env, fs};

use serde_yaml::Value;
use toscope_core::{Analysis, Intent, ItemKind, NewValue};
use toscope_edit::Detail;
use toscope_ide::{Field, Widget};

use crate::support::cases::shared;
use crate::support::oracle::{analyze, carry_out, change, get, read};

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn the_properties_of_real_topologies_can_be_set_and_unset() {
    let corpus = shared().join("corpus");
    let exhaustive = env::var_os("TOSCOPE_EXHAUSTIVE").is_some();
    let (mut edits, mut faults) = (0, Vec::new());
    for case in fs::read_to_string(corpus.join("cases.tsv")).unwrap().lines().skip(1) {
        let [name, _, _, _, nodes, ..] = case.split('\t').collect::<Vec<_>>()[..] else { continue };
        let Ok(text) = fs::read_to_string(corpus.join(name)) else { continue };
        if nodes == "0" || !exhaustive && text.len() > 10_000 {
            continue;
        }
        let Ok(document) = read(&text) else { continue };
        let analysis = analyze(&text);
        if !analysis.is_readable() {
            continue;
        }
        for field in properties(&analysis).into_iter().step_by(if exhaustive { 1 } else { 20 }) {
            edits += 1;
            if let Err(fault) = try_edits(&analysis, &document, &field) {
                faults.push(format!("{name}: {:?}: {fault}", field.path));
            }
        }
    }
    assert!(edits > 300, "only {edits} properties were found");
    assert!(faults.is_empty(), "{} of {edits} properties:\n{}", faults.len(), faults.join("\n"));
}

/// All that are assigned, and one of each node, capability and relationship that is not.
fn properties(analysis: &Analysis) -> Vec<Field> {
    let selections = analysis.as_ref().outline().into_iter().map(|item| item.path);
    let editable =
        selections.filter(|it| !matches!(it.kind(), Some(ItemKind::Type(_) | ItemKind::Step)));
    let forms = editable.filter_map(|selection| toscope_ide::form(analysis.as_ref(), &selection));
    let mut found = Vec::new();
    for section in forms.flat_map(|form| form.sections) {
        let (assigned, open): (Vec<_>, Vec<_>) =
            section.fields.into_iter().partition(|field| field.value.is_some());
        let fields = assigned.into_iter().chain(open.into_iter().take(1));
        found.extend(fields);
    }
    found
}

const MARKER: &str = "a new: value";

fn try_edits(analysis: &Analysis, document: &Value, field: &Field) -> Result<(), String> {
    let at = field.path.clone().unwrap();
    let unset = Intent::Detail(Detail::Unset { at: at.clone() });
    let set = |value| Intent::Detail(Detail::Set { at: at.clone(), value });
    if let Some(shown) = field.value.clone().filter(|_| field.widget == Widget::Yaml) {
        let edit = analysis.edit(&set(NewValue::Yaml(shown)));
        if !edit.as_ref().is_ok_and(|edit| edit.patches.is_empty()) {
            return Err(format!("setting what its field shows gives {edit:?}"));
        }
    }
    let set = set(NewValue::Text(MARKER.into()));
    let (text, edit) = carry_out(analysis, &set).map_err(|refusal| refusal.message)?;
    let changed = read(&text).map_err(|error| error.to_string())?;
    let places = places_of_marker(&changed);
    if places.is_empty() || places.len() > 1 && edit.caution.is_none() {
        return Err(format!("the new value is at {places:?}"));
    }
    let without = |mut document: Value| {
        places.iter().for_each(|place| change(&mut document, place, None));
        document
    };
    if without(changed) != without(document.clone()) {
        return Err("setting it changes something else".into());
    }
    if field.value.is_none() {
        let (restored, _) =
            carry_out(&analyze(&text), &unset).map_err(|refusal| refusal.message)?;
        // An empty section or a long form that was there before cannot be told from a new one,
        // and what was copied out of an anchored value stays.
        let first = analysis.entry().text();
        let same = restored == first
            || (restored.len() < first.len() || text.contains("<<: *"))
                && read(&restored).is_ok_and(|it| without(it) == without(document.clone()));
        return if same { Ok(()) } else { Err("unsetting it does not restore the text".into()) };
    }
    let text = match carry_out(analysis, &unset) {
        Ok((text, _)) => text,
        // It comes from another template.
        Err(_) if get(document, &places[0]).is_none() => return Ok(()),
        Err(refusal) => return Err(refusal.message),
    };
    let changed = read(&text).map_err(|error| error.to_string())?;
    if get(&changed, &places[0]).is_some() || without(changed) != without(document.clone()) {
        return Err("unsetting it does something else".into());
    }
    Ok(())
}

fn places_of_marker(value: &Value) -> Vec<Vec<String>> {
    let children: Vec<(String, &Value)> = match value {
        Value::String(text) if text == MARKER => return vec![Vec::new()],
        Value::Sequence(items) => {
            items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect()
        }
        Value::Mapping(map) => {
            map.iter().filter_map(|(key, it)| Some((key.as_str()?.into(), it))).collect()
        }
        _ => Vec::new(),
    };
    let below = |(step, child): (String, &Value)| {
        places_of_marker(child).into_iter().map(move |rest| [vec![step.clone()], rest].concat())
    };
    children.into_iter().flat_map(below).collect()
}
