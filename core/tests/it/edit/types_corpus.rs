//! Makes each edit of types in the real files under `$TOSCOPE_SHARED`, and has serde_yaml say what
//! has changed. To stay quick it takes a seeded sample, unless `TOSCOPE_EXHAUSTIVE` is set.

use std::collections::BTreeMap;

use serde_yaml::Value;
use toscope_core::{Analysis, Edit, Intent, ItemKind, ItemPath, NewValue};
use toscope_edit::{Definition, Detail};
use toscope_ide::{Field, Form, PickerKind};

use crate::support::cases::{Corpus, errors, shared, table};
use crate::support::dice::{Dice, rolls};
use crate::support::oracle::{carry_out, get, read};

const NEW: &str = "added_by_the_test";

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn the_types_of_real_files_can_be_edited() {
    let (folder, exhaustive) =
        (shared().join("corpus"), std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some());
    let (mut corpus, rolls) = (Corpus::new(folder.clone()), rolls(21));
    let (mut dice, mut counts, mut faults) = (Dice(&rolls), BTreeMap::new(), Vec::new());
    for case in table(&folder.join("cases.tsv")).iter().filter(|it| it["expect"] != "invalid") {
        let path = &case["path"];
        let Ok(text) = std::fs::read_to_string(folder.join(path)) else { continue };
        if !exhaustive && (text.len() > 6_000 || path.starts_with("radon") || !dice.one_in(12)) {
            continue;
        }
        let Ok(before) = read(&text) else { continue };
        let analysis = corpus.analyze(path);
        if toscope_edit::why_read_only(analysis.as_ref()).is_some() {
            continue;
        }
        let mut trial = Trial { corpus: &mut corpus, path, analysis: &analysis, before };
        for (what, detail) in edits(&analysis, &mut dice) {
            match trial.check(&detail) {
                Ok(is_made) => *counts.entry(what).or_insert(0) += usize::from(is_made),
                Err(fault) => faults.push(format!("{path}: {what}: {fault}\n    {detail:?}")),
            }
        }
    }
    println!("{counts:?}");
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(counts.len() == 8 && counts.values().all(|it| *it > 3), "too few edits: {counts:?}");
}

/// One of each sort that the forms offer, for a type and a node that the dice choose.
fn edits(analysis: &Analysis, dice: &mut Dice) -> Vec<(&'static str, Detail)> {
    let items: Vec<_> = analysis.as_ref().outline().into_iter().map(|it| it.path).collect();
    let nodes = items.iter().filter_map(ItemPath::as_node);
    let extract = |node: &str| Detail::ExtractType { node: node.into(), name: NEW.into() };
    let mut all = Vec::from_iter(any(dice, nodes).map(|it| ("extract", extract(it))));
    let types = items.iter().filter(|it| toscope_edit::is_in_type(it));
    let form = any(dice, types).and_then(|it| toscope_ide::form(analysis.as_ref(), it));
    let Some(Form { path, sections, .. }) = form.filter(|it| it.is_editable) else { return all };
    let (Some(ItemKind::Type(kind)), Some(name)) = (path.kind(), path.name()) else { return all };
    let item = ItemPath::type_definition(kind, NEW);
    all.push(("derive", Detail::Create { item, value: NewValue::Text(name.into()) }));
    all.push(("remove type", Detail::Remove { item: path.clone() }));
    let mut fields: Vec<&Field> = sections.iter().flat_map(|it| &it.fields).collect();
    for next in 0.. {
        let Some(field) = fields.get(next).copied() else { break };
        fields.extend(&field.children);
    }
    let buttons = sections.iter().flat_map(|it| &it.add_button);
    let buttons: Vec<_> = buttons.chain(fields.iter().flat_map(|it| &it.add_buttons)).collect();
    let mut picked = |is_wanted: fn(&PickerKind) -> bool| {
        let button = any(dice, buttons.iter().filter(|it| is_wanted(&it.kind)))?;
        let options = toscope_ide::picker_options(analysis.as_ref(), &button.kind, NEW, "").best;
        any(dice, options.into_iter().map(|it| it.action))
    };
    all.extend(picked(|it| matches!(it, PickerKind::NewMember(..))).map(|it| ("add member", it)));
    all.extend(picked(|it| matches!(it, PickerKind::Refinement(..))).map(|it| ("refine", it)));
    all.extend(picked(|it| matches!(it, PickerKind::Constraint(_))).map(|it| {
        let is_range = matches!(&it, Detail::Constrain { operator, .. } if operator == "in_range");
        ("constrain", it.with_answer(if is_range { "1, 2" } else { "1" }.into()))
    }));
    let inherited =
        sections.iter().flat_map(|it| &it.inherited).filter_map(|it| it.refinement.clone());
    all.extend(any(dice, inherited).map(|it| ("refine", it)));
    let members =
        fields.iter().filter(|it| it.definition.is_some()).filter_map(|it| it.removal.clone());
    all.extend(any(dice, members).map(|it| ("remove member", it)));
    let words = fields
        .iter()
        .filter(|it| it.name == "description" && it.definition.is_none())
        .filter_map(|it| it.path.clone());
    all.extend(any(dice, words).map(|at| ("set", Detail::Enter { at, text: NEW.into() })));
    all
}

fn any<T>(dice: &mut Dice, all: impl Iterator<Item = T>) -> Option<T> {
    let mut all: Vec<_> = all.collect();
    (!all.is_empty()).then(|| all.swap_remove(dice.below(all.len())))
}

struct Trial<'a> {
    corpus: &'a mut Corpus,
    path: &'a str,
    analysis: &'a Analysis,
    before: Value,
}

impl Trial<'_> {
    /// Gives whether the edit was made.
    fn check(&mut self, detail: &Detail) -> Result<bool, String> {
        let (text, edit) = match carry_out(self.analysis, &Intent::Detail(detail.clone())) {
            Ok(done) => done,
            Err(refusal) if matches!(detail, Detail::ExtractType { .. }) => {
                let reasons =
                    ["could change the topology's meaning", "shares its text", "only in the text"];
                let is_meant = reasons.iter().any(|it| refusal.message.contains(it));
                return if is_meant { Ok(false) } else { Err(refusal.message) };
            }
            Err(refusal) => return Err(refusal.message),
        };
        let after = read(&text).map_err(|error| error.to_string())?;
        let mut changed = Vec::new();
        differences(&self.before, &after, &mut Vec::new(), &mut changed);
        let item = match detail {
            Detail::ExtractType { node, .. } => {
                return self.check_extraction(node, &text, &changed);
            }
            Detail::Create { item, .. }
            | Detail::Remove { item }
            | Detail::Refine { item }
            | Detail::Constrain { item, .. }
            | Detail::Enter { at: item, .. } => item,
            other => unreachable!("{other:?}"),
        };
        // An alias of the text changes with it, which the caution says.
        let is_shared = edit.caution.as_ref().is_some_and(|it| it.contains("anchor"));
        changed.retain(|path| path[0] != "imports");
        if !is_shared {
            self.check_places(detail, item, &changed, &after)?;
            self.check_bytes(item, &edit)?;
        }
        if matches!(detail, Detail::Refine { .. }) {
            self.check_meaning(&text, None)?;
        }
        let is_insertion = edit.patches.iter().all(|it| it.span.start == it.span.end);
        let is_new = |path: &Vec<String>| get(&self.before, path).is_none();
        if let (Detail::Create { .. }, true, [path]) = (detail, is_insertion, &changed[..])
            && is_new(path)
            && after.get("imports") == self.before.get("imports")
            && item.segments().len() <= 2
        {
            let again = self.corpus.analyze_as(self.path, text.into_bytes());
            let removal = Intent::Detail(Detail::Remove { item: item.clone() });
            let (restored, _) = carry_out(&again, &removal).map_err(|it| it.message)?;
            if restored.trim_end() != self.analysis.entry().text().trim_end() {
                return Err("removing it does not restore the text".into());
            }
        }
        Ok(true)
    }

    /// All that differs lies on the way to `item` or in it, and is what was asked for.
    fn check_places(
        &self,
        detail: &Detail,
        item: &ItemPath,
        changed: &[Vec<String>],
        after: &Value,
    ) -> Result<(), String> {
        let names: Vec<_> = item.segments().iter().filter_map(|it| it.name()).collect();
        let shown = |document: &Value, path: &[String]| {
            get(document, path).map(|it| format!("{it:?}")).unwrap_or_default()
        };
        let member =
            names.get(1).filter(|_| item.segments()[1].as_named().unwrap().0 != ItemKind::Keyname);
        for path in changed {
            let around = format!("{path:?} {} {}", shown(&self.before, path), shown(after, path));
            let is_in_type =
                path.get(1).is_none_or(|it| it == names[0]) && around.contains(names[0]);
            if !is_in_type || member.is_some_and(|it| !around.contains(it)) {
                return Err(format!("it changes {path:?}"));
            }
        }
        let (gone, come): (String, String) = changed
            .iter()
            .map(|it| {
                (
                    format!("{it:?}{}", shown(&self.before, it)),
                    format!("{it:?}{}", shown(after, it)),
                )
            })
            .unzip();
        let is_done = match detail {
            Detail::Remove { .. } => {
                let size = |it: &Value| serde_yaml::to_string(it).unwrap().len();
                gone.contains(names[names.len() - 1]) && size(after) < size(&self.before)
            }
            Detail::Refine { .. } => come.contains(names[names.len() - 1]),
            Detail::Constrain { .. } => come.contains("constraints") || come.contains("validation"),
            _ => come.contains(NEW),
        };
        if is_done { Ok(()) } else { Err(format!("it is not done: {changed:?}")) }
    }

    /// Outside the type's own lines, only blank lines, comments and the key of a section may go.
    fn check_bytes(&self, item: &ItemPath, edit: &Edit) -> Result<(), String> {
        let own = Definition::find(&self.analysis.as_ref().types, &item.truncated(1));
        let own = own.ok().and_then(|it| it.span()).map_or(0..0, |it| it.range());
        let text = self.analysis.entry().text();
        for range in edit.patches.iter().map(|it| it.span.range()) {
            let outside = [
                range.start..own.start.clamp(range.start, range.end),
                own.end.clamp(range.start, range.end)..range.end,
            ];
            let mut lines = outside
                .into_iter()
                .flat_map(|it| text[it].lines())
                .map(|it| it.trim_matches([' ', ',', '[', ']', '{', '}']));
            if let Some(line) =
                lines.find(|it| !it.is_empty() && !it.starts_with('#') && !it.contains("_types:"))
            {
                return Err(format!("it replaces `{line}`"));
            }
        }
        Ok(())
    }

    fn check_extraction(
        &mut self,
        node: &str,
        text: &str,
        changed: &[Vec<String>],
    ) -> Result<bool, String> {
        let is_meant = |path: &&Vec<String>| {
            path[0] == "imports"
                || path[..] == ["node_types"]
                || path.iter().any(|it| it == node || it == NEW)
        };
        match changed.iter().find(|it| !is_meant(it)) {
            Some(path) => Err(format!("it changes {path:?}")),
            None => self.check_meaning(text, Some(node)).map(|()| true),
        }
    }

    /// The graph is the same but for the type of `retyped`, and no error has come.
    fn check_meaning(&mut self, text: &str, retyped: Option<&str>) -> Result<(), String> {
        let after = self.corpus.analyze_as(self.path, text.as_bytes().to_vec());
        if errors(&after).len() > errors(self.analysis).len() {
            let known: Vec<_> = errors(self.analysis).iter().map(|it| &it.message).collect();
            let new = errors(&after).into_iter().find(|it| !known.contains(&&it.message));
            // A refinement that has to say all again may repeat a mistake, which is no new one.
            new.map_or(Ok(()), |it| Err(format!("a new error: {}", it.message)))?;
        }
        let [old, new] = [self.analysis, &after].map(|it| meaning(it.graph(), retyped));
        let mut changed = Vec::new();
        differences(&old, &new, &mut Vec::new(), &mut changed);
        if changed.is_empty() { Ok(()) } else { Err(format!("the graph differs at {changed:?}")) }
    }
}

fn meaning(mut graph: serde_json::Value, retyped: Option<&str>) -> Value {
    for node in graph["nodes"].as_array_mut().unwrap() {
        let is_retyped = node["name"].as_str() == retyped;
        node.as_object_mut().unwrap().retain(|key, _| !(is_retyped && key.starts_with("type")));
    }
    serde_yaml::to_value([&graph["nodes"], &graph["edges"]]).unwrap()
}

/// The innermost places at which the two differ.
fn differences(old: &Value, new: &Value, path: &mut Vec<String>, found: &mut Vec<Vec<String>>) {
    let pairs: Vec<(String, Option<&Value>, Option<&Value>)> = match (old, new) {
        _ if old == new => return,
        (Value::Mapping(old), Value::Mapping(new)) => {
            let keys = old.keys().chain(new.keys().filter(|it| !old.contains_key(it)));
            keys.map(|key| (key.as_str().unwrap_or("?").into(), old.get(key), new.get(key)))
                .collect()
        }
        (Value::Sequence(old), Value::Sequence(new)) if old.len() <= new.len() => {
            new.iter().enumerate().map(|(at, it)| (at.to_string(), old.get(at), Some(it))).collect()
        }
        _ => return found.push(path.clone()),
    };
    for (step, old, new) in pairs {
        path.push(step);
        match old.zip(new) {
            Some((old, new)) => differences(old, new, path, found),
            None => found.push(path.clone()),
        }
        path.pop();
    }
}
