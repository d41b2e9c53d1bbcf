//! The last changes of the text, and where each has taken what a path names.

use std::collections::VecDeque;

use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_edit::{Detail, Intent, Structure};

use super::Versioned;
use crate::protocol::{Refusal, Revision};

/// An intent is seldom more than a few changes behind.
const MAX_ENTRIES: usize = 256;

#[derive(Default)]
pub struct EditLog {
    /// Each with the revision that it led to.
    changes: VecDeque<(Revision, LogEntry)>,
    /// That of the newest change that was dropped.
    last_dropped: Revision,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    Intent(Box<Intent>),
    /// Typing, a fix, undo or redo: any item may have moved.
    Unknown,
    /// Another file is shown, in which the same names mean other things.
    OtherFile,
}

/// Why an item cannot be followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RebaseError {
    Removed,
    Unknown,
    OtherFile,
}

impl EditLog {
    pub fn record(&mut self, revision: Revision, change: LogEntry) {
        self.changes.push_back((revision, change));
        if self.changes.len() > MAX_ENTRIES {
            self.last_dropped = self.changes.pop_front().map_or(0, |(revision, _)| revision);
        }
    }

    /// Whether another file has been shown since `revision`.
    pub fn has_switched_file(&self, revision: Revision) -> bool {
        self.between(revision, Revision::MAX).any(|change| *change == LogEntry::OtherFile)
    }

    /// Whether no intent has been carried out, and no other file shown, since `revision`.
    pub fn has_only_typing(&self, revision: Revision) -> bool {
        self.between(revision, Revision::MAX).all(|change| *change == LogEntry::Unknown)
    }

    /// What names in revision `to` what `at` named in revision `from`.
    pub fn follow(
        &self,
        at: &ItemPath,
        from: Revision,
        to: Revision,
    ) -> Result<ItemPath, RebaseError> {
        self.between(from, to).try_fold(at.clone(), |at, change| match change {
            LogEntry::Intent(intent) => after(intent, at),
            LogEntry::Unknown if has_index(at.segments()) || is_in_assignment(&at) => {
                Err(RebaseError::Unknown)
            }
            LogEntry::Unknown => Ok(at),
            LogEntry::OtherFile => Err(RebaseError::OtherFile),
        })
    }

    /// The same intent in terms of the newest text. With no refusal, nothing is left to do.
    pub fn rebase(&self, versioned: Versioned<Intent>) -> Result<Intent, Option<Refusal>> {
        let Versioned { revision, value: mut intent } = versioned;
        if self.has_switched_file(revision) {
            return Err(Some(RebaseError::OtherFile.into()));
        }
        let follow = |at: &ItemPath| self.follow(at, revision, Revision::MAX);
        let update = |path: &mut ItemPath| follow(path).map(|now| *path = now);
        let outcome = match &mut intent {
            Intent::Detail(
                Detail::Remove { item } | Detail::Join { item, .. } | Detail::Leave { item, .. },
            ) => update(item),
            Intent::Detail(detail) => detail.path_mut().map_or(Ok(()), update),
            Intent::Structure(
                Structure::Unassign { relationship } | Structure::Retarget { relationship, .. },
            ) => update(relationship),
            Intent::Structure(Structure::Remove { nodes }) => {
                let node =
                    |name: &String| Some(follow(&ItemPath::node(name)).ok()?.as_node()?.to_owned());
                *nodes = nodes.iter().filter_map(node).collect();
                if nodes.is_empty() { Err(RebaseError::Removed) } else { Ok(()) }
            }
            _ => Ok(()),
        };
        match outcome {
            Ok(()) => Ok(intent),
            Err(RebaseError::Removed) if is_removal(&intent) => Err(None),
            Err(lost) => Err(Some(lost.into())),
        }
    }

    fn between(&self, from: Revision, to: Revision) -> impl Iterator<Item = &LogEntry> {
        let kept = self.changes.iter().filter(move |(at, _)| from < *at && *at <= to);
        let last_dropped = (from < self.last_dropped.min(to)).then_some(&LogEntry::Unknown);
        last_dropped.into_iter().chain(kept.map(|(_, change)| change))
    }
}

impl From<RebaseError> for Refusal {
    fn from(lost: RebaseError) -> Self {
        let message = match lost {
            RebaseError::Removed => "it has been removed meanwhile",
            RebaseError::Unknown => "the text has changed meanwhile, and it may have moved",
            RebaseError::OtherFile => "another template is shown now",
        };
        Refusal { message: message.into(), hint: None }
    }
}

/// Where `intent` has taken what was at `at`.
fn after(intent: &Intent, at: ItemPath) -> Result<ItemPath, RebaseError> {
    match intent {
        Intent::Detail(Detail::Remove { item }) if at.starts_with(item) => {
            Err(RebaseError::Removed)
        }
        Intent::Detail(detail) => after_detail(detail, at),
        Intent::Structure(change) => after_structure(change, at),
        Intent::Rename(rename)
            if let (Some((workflow, _)), Some(inside)) =
                (rename.item.as_step(), at.strip_prefix(&rename.item)) =>
        {
            Ok(ItemPath::workflow(workflow).step(&rename.new_name).join(inside))
        }
        Intent::Rename(rename) => Ok(match rename.item.as_top_level() {
            Some((kind, name)) if at.top_level() == Some((kind, name)) => {
                ItemPath::named(kind, &rename.new_name).join(&at.segments()[1..])
            }
            _ => at,
        }),
        _ if has_index(at.segments()) => Err(RebaseError::Unknown),
        _ => Ok(at),
    }
}

fn after_detail(detail: &Detail, at: ItemPath) -> Result<ItemPath, RebaseError> {
    let mut detail = detail.clone();
    let Some(changed) = detail.path_mut().cloned() else { return Ok(at) };
    let (Some(parent), Some(key)) = (changed.parent(), changed.last()) else { return Ok(at) };
    let is_replaced = at.strip_prefix(&changed).is_some_and(has_index);
    // Beside `key`, the key under which `at` lies in the same list or map.
    let Some([own, inside @ ..]) = at.strip_prefix(&parent) else { return Ok(at) };
    let own = match (detail, key, own) {
        (Detail::Unset { .. }, Segment::Index(gone), Segment::Index(own)) => {
            Segment::Index(index_after_removal(*own, *gone)?)
        }
        (Detail::Move { up, .. }, &Segment::Index(from), &Segment::Index(own)) => {
            let to = if up { from.saturating_sub(1) } else { from + 1 };
            Segment::Index(if own == from || own == to { from + to - own } else { own })
        }
        (Detail::Move { .. }, ..) => return Ok(at),
        (Detail::RenameKey { to, .. }, Segment::Key(_), _) if own == key => Segment::Key(to),
        (Detail::RenameKey { to, .. }, Segment::Named(kind, _), _)
            if own == key && *kind != ItemKind::Keyname =>
        {
            Segment::Named(*kind, to)
        }
        (Detail::Unset { .. }, ..) if is_replaced => return Err(RebaseError::Removed),
        _ if is_replaced => return Err(RebaseError::Unknown),
        _ => return Ok(at),
    };
    Ok(parent.child(own).join(inside))
}

fn after_structure(change: &Structure, at: ItemPath) -> Result<ItemPath, RebaseError> {
    match change {
        Structure::Remove { nodes } if nodes.iter().any(|it| at.enclosing_node() == Some(it)) => {
            Err(RebaseError::Removed)
        }
        Structure::Unassign { relationship } => {
            let Some(requirement) = relationship.parent() else { return Ok(at) };
            match (relationship.last(), at.strip_prefix(&requirement)) {
                (
                    Some(Segment::Assignment(gone)),
                    Some([Segment::Assignment(own), inside @ ..]),
                ) => {
                    let own = index_after_removal(*own as usize, *gone as usize)?;
                    Ok(requirement.assignment(own as u32).join(inside))
                }
                _ => Ok(at),
            }
        }
        // They remove assignments without saying which.
        Structure::Remove { .. }
        | Structure::Disconnect { .. }
        | Structure::Move { .. }
        | Structure::MoveAll { .. }
            if is_in_assignment(&at) =>
        {
            Err(RebaseError::Unknown)
        }
        _ => Ok(at),
    }
}

fn index_after_removal(own: usize, gone: usize) -> Result<usize, RebaseError> {
    if own == gone { Err(RebaseError::Removed) } else { Ok(own - usize::from(own > gone)) }
}

fn is_removal(intent: &Intent) -> bool {
    matches!(
        intent,
        Intent::Detail(Detail::Unset { .. } | Detail::Remove { .. } | Detail::Leave { .. })
            | Intent::Structure(Structure::Remove { .. } | Structure::Unassign { .. })
    )
}

fn has_index(segments: &[Segment]) -> bool {
    segments.iter().any(|segment| matches!(segment, Segment::Index(_)))
}

fn is_in_assignment(at: &ItemPath) -> bool {
    at.segments().iter().any(|segment| matches!(segment, Segment::Assignment(_)))
}
