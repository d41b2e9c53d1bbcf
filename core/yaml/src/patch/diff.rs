//! Breaks the setting of a collection down into changes of its parts, so that the parts that
//! stay the same keep their text and their comments.

use toscope_base::source::SourceFile;

use super::change::Change;
use super::path::Path;
use super::value::Value;
use super::written;
use crate::tree::{Entry, Node};

/// With more changes than this a value is written anew, since each one is read back.
const MAX_CHANGES: usize = 16;

type Changes = Vec<(Path, Change)>;

/// What turns `old`, which is at `path`, into `new`, to be done in this order.
pub(super) fn changes(file: &SourceFile, old: Option<&Node>, path: &Path, new: &Value) -> Changes {
    let Some(old) = old else { return vec![(path.clone(), Change::Set(new.clone()))] };
    if new.is_equal_to(file, old) {
        return Vec::new();
    }
    let piecemeal = match (new, old.entries(), old.items()) {
        _ if !has_own_parts(old) => None,
        (Value::Map { entries, .. }, Some(old), _) => of_entries(file, old, path, entries),
        (Value::List { items, .. }, _, Some(old)) => of_items(file, old, path, items),
        _ => None,
    };
    let whole = || vec![(path.clone(), Change::Set(new.clone().styled_like(old)))];
    piecemeal.filter(|changes| changes.len() <= MAX_CHANGES).unwrap_or_else(whole)
}

/// Whether it has parts in its text, none of which could be an alias of another.
fn has_own_parts(node: &Node) -> bool {
    let mut anchors = 0;
    written::walk(node, &mut |part| anchors += usize::from(part.anchor().is_some()));
    written::count(node) > 0
        && node.tag().is_none()
        && anchors == usize::from(node.anchor().is_some())
}

/// `None` when no key stays, or those that stay change their order.
fn of_entries(
    file: &SourceFile,
    old: &[Entry],
    path: &Path,
    new: &[(Value, Value)],
) -> Option<Changes> {
    let old_keys: Vec<_> = old.iter().map(|entry| entry.key.text()).collect::<Option<_>>()?;
    let old_keys: indexmap::IndexSet<_, rustc_hash::FxBuildHasher> = old_keys.into_iter().collect();
    let new_keys: Vec<_> = new.iter().map(|(key, _)| key.scalar_text()).collect::<Option<_>>()?;
    let places: Vec<_> = new_keys.iter().map(|key| old_keys.get_index_of(key)).collect();
    let staying: Vec<_> = places.iter().flatten().copied().collect();
    if staying.is_empty() || !staying.is_sorted() {
        return None;
    }
    let mut all = Vec::new();
    for (index, (key, value)) in new.iter().enumerate() {
        // A path names a new key as a string, which `80` is not.
        if places[index].is_none() && !key.is_string() || all.len() > MAX_CHANGES {
            return None;
        }
        let path = path.key_after(new_keys[index], &new_keys[index.saturating_sub(1)..index]);
        all.extend(changes(file, places[index].map(|place| &old[place].value), &path, value));
    }
    let gone =
        old_keys.iter().enumerate().filter(|(place, _)| staying.binary_search(place).is_err());
    all.extend(gone.map(|(_, key)| (path.key(key), Change::Remove(Vec::new()))));
    Some(all)
}

/// `None` when the list is emptied, or much of it changes.
fn of_items(file: &SourceFile, old: &[Node], path: &Path, new: &[Value]) -> Option<Changes> {
    let same = |(old, new): &(&Node, &Value)| new.is_equal_to(file, old);
    let start = old.iter().zip(new).take_while(same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
    let (old_end, new_end) = (old.len() - end, new.len() - end);
    if new.is_empty() || old_end.abs_diff(new_end) > MAX_CHANGES {
        return None;
    }
    let mut all = Vec::new();
    for index in start..new_end {
        let (path, item) = (path.index(index), &new[index]);
        if all.len() > MAX_CHANGES {
            return None;
        } else if index < old_end {
            all.extend(changes(file, Some(&old[index]), &path, item));
        } else {
            all.push((path, Change::Insert(item.clone().styled_like_item(&old[0]))));
        }
    }
    all.extend(
        (new_end..old_end).rev().map(|index| (path.index(index), Change::Remove(Vec::new()))),
    );
    Some(all)
}
