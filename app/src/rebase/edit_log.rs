//! The last changes of the text, and where each has taken what an address names.

use std::collections::VecDeque;

use toscope_base::selection::Selection;
use toscope_edit::symbols::SymbolKind;
use toscope_edit::{Address, Detail, Holder, Intent, Key, Structure};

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
        at: &Address,
        from: Revision,
        to: Revision,
    ) -> Result<Address, RebaseError> {
        self.between(from, to).try_fold(at.clone(), |at, change| match change {
            LogEntry::Intent(intent) => after(intent, at),
            LogEntry::Unknown if has_index(&at.steps) || is_assignment(&at) => {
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
        let follow = |at: &Address| self.follow(at, revision, Revision::MAX);
        let follow_holder = |holder: &Holder| Ok(follow(&holder.keyname("type"))?.holder);
        let outcome = match &mut intent {
            Intent::Detail(
                Detail::Remove { holder }
                | Detail::Join { holder, .. }
                | Detail::Leave { holder, .. },
            ) => follow_holder(holder).map(|now| *holder = now),
            Intent::Detail(detail) => match detail.address_mut() {
                Some(at) => follow(at).map(|now| *at = now),
                None => Ok(()),
            },
            Intent::Structure(
                Structure::Unassign { relationship } | Structure::Retarget { relationship, .. },
            ) => match holder_of(relationship) {
                Some(holder) => follow_holder(&holder)
                    .map(|now| *relationship = now.selection().unwrap_or(relationship.clone())),
                None => Ok(()),
            },
            Intent::Structure(Structure::Remove { nodes }) => {
                let node = |name: &String| match follow_holder(&Holder::Node(name.clone())) {
                    Ok(Holder::Node(now)) => Some(now),
                    _ => None,
                };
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
fn after(intent: &Intent, mut at: Address) -> Result<Address, RebaseError> {
    match intent {
        Intent::Detail(Detail::Remove { holder }) if *holder == at.holder => {
            Err(RebaseError::Removed)
        }
        Intent::Detail(detail) => after_detail(detail, at),
        Intent::Structure(change) => after_structure(change, at),
        Intent::Rename(rename) => {
            let (kind, name) = match &mut at.holder {
                Holder::Node(name) | Holder::Relationship { source: name, .. } => {
                    (SymbolKind::Node, name)
                }
                Holder::Group(name) => (SymbolKind::Group, name),
                Holder::Policy(name) => (SymbolKind::Policy, name),
                Holder::Input(name) => (SymbolKind::Input, name),
                Holder::Output(name) => (SymbolKind::Output, name),
                _ => return Ok(at),
            };
            let symbol = &rename.symbol;
            if symbol.kind == kind && symbol.name == *name && symbol.workflow.is_none() {
                name.clone_from(&rename.new_name);
            }
            Ok(at)
        }
        _ if has_index(&at.steps) => Err(RebaseError::Unknown),
        _ => Ok(at),
    }
}

fn after_detail(detail: &Detail, mut at: Address) -> Result<Address, RebaseError> {
    let mut detail = detail.clone();
    let changed = detail.address_mut().filter(|it| it.holder == at.holder && it.slot == at.slot);
    let Some(changed) = changed.map(|it| it.steps.clone()) else { return Ok(at) };
    let is_within = at.steps.starts_with(&changed);
    let inside = at.steps.get(changed.len()..).filter(|_| is_within).unwrap_or_default();
    let is_replaced = has_index(inside);
    // Its own key and that of `at`, where both lie in one list or map.
    let siblings = changed.split_last().and_then(|(key, above)| {
        let own = at.steps.starts_with(above).then(|| at.steps.get_mut(above.len()))??;
        Some((key, own))
    });
    match (detail, siblings) {
        (Detail::Unset { .. }, Some((Key::Index(_), _))) if is_within => {
            return Err(RebaseError::Removed);
        }
        (Detail::Unset { .. }, Some((Key::Index(gone), Key::Index(own)))) if *own > *gone => {
            *own -= 1;
        }
        (Detail::Move { up, .. }, Some((&Key::Index(from), Key::Index(own)))) => {
            let to = if up { from.saturating_sub(1) } else { from + 1 };
            if *own == from || *own == to {
                *own = from + to - *own;
            }
        }
        (Detail::Move { .. }, _) => {}
        (Detail::RenameKey { to, .. }, Some((_, own))) if is_within => *own = Key::Name(to),
        (Detail::Unset { .. }, _) if is_replaced => return Err(RebaseError::Removed),
        _ if is_replaced => return Err(RebaseError::Unknown),
        _ => {}
    }
    Ok(at)
}

fn after_structure(change: &Structure, mut at: Address) -> Result<Address, RebaseError> {
    match (change, &mut at.holder) {
        (
            Structure::Remove { nodes },
            Holder::Node(name) | Holder::Relationship { source: name, .. },
        ) if nodes.contains(name) => return Err(RebaseError::Removed),
        (
            Structure::Unassign {
                relationship: Selection::Relationship { source, requirement, index: gone },
            },
            Holder::Relationship { source: own_source, requirement: own_requirement, index },
        ) if source == own_source && requirement == own_requirement => match (*index).cmp(gone) {
            std::cmp::Ordering::Less => {}
            std::cmp::Ordering::Equal => return Err(RebaseError::Removed),
            std::cmp::Ordering::Greater => *index -= 1,
        },
        // They remove assignments without saying which.
        (
            Structure::Remove { .. }
            | Structure::Disconnect { .. }
            | Structure::Move { .. }
            | Structure::MoveAll { .. },
            Holder::Relationship { .. },
        ) => return Err(RebaseError::Unknown),
        _ => {}
    }
    Ok(at)
}

fn is_removal(intent: &Intent) -> bool {
    matches!(
        intent,
        Intent::Detail(Detail::Unset { .. } | Detail::Remove { .. } | Detail::Leave { .. })
            | Intent::Structure(Structure::Remove { .. } | Structure::Unassign { .. })
    )
}

fn has_index(steps: &[Key]) -> bool {
    steps.iter().any(|key| matches!(key, Key::Index(_)))
}

fn is_assignment(at: &Address) -> bool {
    matches!(at.holder, Holder::Relationship { .. })
}

fn holder_of(relationship: &Selection) -> Option<Holder> {
    let Selection::Relationship { source, requirement, index } = relationship.clone() else {
        return None;
    };
    Some(Holder::Relationship { source, requirement, index })
}
