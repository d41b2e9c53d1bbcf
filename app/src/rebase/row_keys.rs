//! Gives each item of a list a key that stays with it, so that its field does too.

use toscope_base::{ItemPath, Segment};
use toscope_ide::{Field, InsertionPoint};

use super::{EditLog, RebaseError, Versioned};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RowKey {
    Name(String),
    Item(u32),
}

impl RowKey {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Item(_) => None,
        }
    }
}

/// The fields inside a field.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows {
    fields: Versioned<Vec<Field>>,
    keys: Vec<RowKey>,
    next_id: u32,
}

impl Rows {
    pub fn keys(&self) -> &[RowKey] {
        &self.keys
    }

    pub fn get(&self, key: &RowKey) -> Option<Versioned<Field>> {
        let place = self.keys.iter().position(|it| it == key)?;
        Some(self.fields.map(|fields| fields[place].clone()))
    }

    /// The rows of a later revision.
    pub fn update(&self, fields: Versioned<Vec<Field>>, log: &EditLog) -> Rows {
        let earlier = (self.by_edits(&fields, log))
            .unwrap_or_else(|| by_content(&self.fields.value, &fields.value));
        let mut next_id = self.next_id;
        let keys = fields.value.iter().zip(earlier).map(|(field, earlier)| {
            match (index_of(field.path.as_ref()), earlier.map(|it| &self.keys[it])) {
                (None, _) => RowKey::Name(field.name.clone()),
                (_, Some(key @ RowKey::Item(_))) => key.clone(),
                _ => {
                    next_id += 1;
                    RowKey::Item(next_id)
                }
            }
        });
        Rows { keys: keys.collect(), fields, next_id }
    }

    /// For each new item, the place that it had. `None` unless the log accounts for the change.
    fn by_edits(&self, new: &Versioned<Vec<Field>>, log: &EditLog) -> Option<Vec<Option<usize>>> {
        let mut earlier = vec![None; new.value.len()];
        for (place, field) in self.fields.value.iter().enumerate() {
            match log.follow(field.path.as_ref()?, self.fields.revision, new.revision) {
                Ok(now) => *earlier.get_mut(index_of(Some(&now))?)? = Some(place),
                Err(RebaseError::Removed | RebaseError::OtherFile) => {}
                Err(RebaseError::Unknown) => return None,
            }
        }
        Some(earlier)
    }
}

/// An item is the one that had its text, or else the one that had its place among those that changed.
fn by_content(old: &[Field], new: &[Field]) -> Vec<Option<usize>> {
    let same = |(a, b): &(&Field, &Field)| a.value == b.value && a.default == b.default;
    let start = old.iter().zip(new).take_while(same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
    let mut free: Vec<_> = (start..old.len() - end).collect();
    let middle = new[start..new.len() - end].iter().map(|field| {
        let found = free.iter().position(|&it| same(&(&old[it], field)))?;
        Some(free.remove(found))
    });
    let mut middle: Vec<_> = middle.collect();
    let changed: Vec<_> = middle.iter_mut().filter(|it| it.is_none()).collect();
    if changed.len() == free.len() {
        changed.into_iter().zip(free).for_each(|(new, old)| *new = Some(old));
    }
    (0..start).map(Some).chain(middle).chain((old.len() - end..old.len()).map(Some)).collect()
}

/// A field that is not in the text, with all inside it, as it would be at another path.
pub fn moved_to(mut field: Field, at: ItemPath) -> Field {
    // People count from 1.
    field.name = index_of(Some(&at)).map_or(field.name, |index| (index + 1).to_string());
    let inside = |old: &ItemPath| old.last().map_or(at.clone(), |key| at.child(key.clone()));
    let child = |child: Field| match child.path.as_ref().map(inside) {
        Some(path) => moved_to(child, path),
        None => child,
    };
    field.children = field.children.into_iter().map(child).collect();
    match &mut field.insertion_point {
        Some(InsertionPoint::Item(next)) => *next = inside(next),
        Some(InsertionPoint::Entry(map, _)) => map.clone_from(&at),
        _ => {}
    }
    field.path = Some(at);
    field
}

fn index_of(at: Option<&ItemPath>) -> Option<usize> {
    match at?.last()? {
        Segment::Index(index) => Some(*index),
        _ => None,
    }
}
