//! The patches that may take a change back, the likeliest first.

use rustc_hash::FxHashMap;
use toscope_base::ItemPath;
use toscope_base::source::{Patch, Span};
use toscope_edit::{Intent, Rename};
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, PatchError, Path, Value};

use super::old_text;
use super::yaml_place::{Step, YamlPlace};
use crate::diff::change::{Change, ChangeKind, Place};
use crate::diff::project::Project;

/// `all` are the changes between the two sides.
pub(super) fn of(
    change: &Change,
    all: &[Change],
    old: &Project,
    new: &Project,
) -> Result<Vec<Vec<Patch>>, String> {
    if change.kind == ChangeKind::Renamed {
        return Ok(vec![rename_back(change, new)?]);
    }
    let before = change.old_place.as_ref().and_then(|it| YamlPlace::of(old, it));
    let after = change.new_place.as_ref().and_then(|it| YamlPlace::of(new, it));
    let file = before.as_ref().and_then(|it| counterpart(it, old, new)).or_else(|| after.clone());
    let Some(file) = file else {
        return Err("it is not written in a file that both sides have".into());
    };
    let renames = new_names(all, old);
    let put_back = |before: &YamlPlace| {
        let path = translated(before, &file, &renames);
        let is_missing = path.find(file.root).is_none();
        let as_written = is_missing.then(|| old_text::restored(before, &file, &path)).flatten();
        as_written.into_iter().chain(set(&file, &path, before)).collect::<Vec<_>>()
    };
    let mut ways = Vec::new();
    if let Some(before) = &before {
        // A value that was a default is best made one again, and that is tried further down.
        if after.is_none() || translated(before, &file, &renames).find(file.root).is_none() {
            ways.extend(put_back(before));
        }
    }
    let is_same_key = |it: &(&YamlPlace, &YamlPlace)| it.0.path().last() == it.1.path().last();
    let both = before.as_ref().zip(after.as_ref());
    ways.extend(
        both.filter(is_same_key).and_then(|(before, after)| set(after, &after.path(), before)),
    );
    if let Some(after) = &after {
        let path = after.path();
        let kept = [Path::default(), path.parent().parent(), path.parent()];
        ways.extend(kept.iter().filter_map(|kept| drafted(after, |it| it.remove(&path, kept))));
    }
    ways.extend(both.and_then(|(before, after)| set(after, &after.path(), before)));
    // A short form has no place for a keyname, so the whole of what holds it goes back.
    ways.extend(before.iter().flat_map(YamlPlace::parent).flat_map(|it| put_back(&it)));
    let mut distinct = Vec::new();
    for way in ways.into_iter().filter(|it| !it.is_empty()) {
        if !distinct.contains(&way) {
            distinct.push(way);
        }
    }
    Ok(distinct)
}

fn rename_back(change: &Change, new: &Project) -> Result<Vec<Patch>, String> {
    let lost = || "the name has no place in the text".to_owned();
    let Place { item, file, .. } = change.new_place.as_ref().ok_or_else(lost)?;
    let name = change.old_place.as_ref().and_then(|it| it.item.name()).ok_or_else(lost)?;
    let mut patches = Vec::new();
    for root in new.roots.iter().filter(|it| it.0.file_at(file).is_some()) {
        let item = ItemPath::entry_file().join(item.segments());
        let item = if root.entry().path() == file { item } else { item.in_file(file) };
        let edit = root.edit(&Intent::Rename(Rename::new(item, name))).map_err(|it| it.message)?;
        patches.extend(edit.patches);
    }
    // Templates that share a file each patch it.
    patches.sort_by_key(|it| (it.span.file, it.span.start));
    patches.dedup();
    Ok(patches)
}

/// The file of the new side that has the path of that of `before`, or else its place as the entry.
fn counterpart<'a>(before: &YamlPlace, old: &Project, new: &Project<'a>) -> Option<YamlPlace<'a>> {
    let path = before.source().path();
    let same = format!("{}{}", new.folder, path.strip_prefix(old.folder).unwrap_or(path));
    YamlPlace::of_file(new, &same).or_else(|| {
        old.roots.first().filter(|it| it.entry().path() == path)?;
        YamlPlace::of_file(new, new.roots.first()?.entry().path())
    })
}

/// By the place of the old key.
fn new_names<'a>(all: &'a [Change], old: &Project) -> FxHashMap<Span, &'a str> {
    let renames = all.iter().filter(|it| it.kind == ChangeKind::Renamed);
    let name = |change: &'a Change| {
        let key = YamlPlace::of(old, change.old_place.as_ref()?)?.steps.last()?.key?.span();
        Some((key, change.new_place.as_ref()?.item.name()?))
    };
    renames.filter_map(name).collect()
}

/// Where in `file` the value of `before` belongs.
fn translated(before: &YamlPlace, file: &YamlPlace, renames: &FxHashMap<Span, &str>) -> Path {
    let topology = |it: &YamlPlace| it.unit.template.dialect.topology_keyname();
    let name_of = |key: &Node| renames.get(&key.span()).copied().or(key.text()).map(str::to_owned);
    let mut path = Path::default();
    for (depth, step) in before.steps.iter().enumerate() {
        path = match step.key.and_then(name_of) {
            Some(name) if depth == 0 && name == topology(before) => path.key(topology(file)),
            Some(name) => {
                let earlier =
                    step.parent.written_entries().unwrap_or_default().iter().take(step.index);
                let earlier: Vec<_> = earlier.filter_map(|it| name_of(&it.key)).collect();
                path.key_after(&name, &earlier.iter().map(String::as_str).collect::<Vec<_>>())
            }
            None => {
                let items = path.find(file.root).and_then(Node::items).unwrap_or_default();
                // An item that is itself to come back is added, and takes the place of none.
                let is_inside = before.steps.len() > depth + 2;
                path.index(
                    namesake(*step, items, &name_of).filter(|_| is_inside).unwrap_or(items.len()),
                )
            }
        };
    }
    path
}

/// The item that has the same single key as that of `step`, after as many that have it too.
fn namesake(
    step: Step,
    items: &[Node],
    name_of: &dyn Fn(&Node) -> Option<String>,
) -> Option<usize> {
    let name = name_of(&step.value.only_entry()?.key)?;
    let has_name =
        |item: &Node| item.only_entry().and_then(|it| name_of(&it.key)).as_ref() == Some(&name);
    let earlier = step.parent.items()?[..step.index].iter().filter(|it| has_name(it)).count();
    let is_namesake =
        |at: &usize| items[*at].only_entry().is_some_and(|it| it.key.text() == Some(&name));
    (0..items.len()).filter(is_namesake).nth(earlier)
}

fn set(file: &YamlPlace, path: &Path, to: &YamlPlace) -> Option<Vec<Patch>> {
    drafted(file, |draft| draft.set(path, Value::of(to.source(), to.value())))
}

fn drafted(
    file: &YamlPlace,
    change: impl FnOnce(&mut Draft) -> Result<(), PatchError>,
) -> Option<Vec<Patch>> {
    let mut draft = Draft::new(file.source(), file.root);
    change(&mut draft).ok()?;
    Some(draft.finish().patches)
}
