//! Goes down both trees at once, and notes each difference where it is smallest.

use serde_json::Value as Json;

use super::breaking::reason;
use super::change::{Change, ChangeKind, Side};
use super::doubts::Doubts;
use super::matching::{Renames, align, counterpart, lacking, same};
use super::sentence::{sentence, subject};
use super::shown::{holds_secret, shown};
use super::step::{Step, path, place};
use crate::model::canonical::{DefaultKey, Map, Role, Term, Value};

pub(super) struct Walk<'w, 'a> {
    pub renames: &'w Renames<'w>,
    pub doubts: [Doubts<'a>; 2],
    pub changes: Vec<Change>,
    /// For each change of a default: its index, and the default on the side that writes it.
    pub defaults: Vec<(usize, Side, DefaultKey<'a>)>,
}

impl<'a> Walk<'_, 'a> {
    pub fn sections(&mut self, old: &[Term<'a>], new: &[Term<'a>]) {
        for pair in align(old, new, self.renames).pairs() {
            let Some(section) = pair[0].or(pair[1]) else { continue };
            let empty =
                Term { key: section.key.clone(), value: Value::Map(Map::default()), ..*section };
            let step = Step::of(None, pair.map(|it| Some(it.unwrap_or(&empty))));
            step.iter().for_each(|it| self.compare(it));
        }
    }

    /// Both sides have it.
    fn compare(&mut self, step: &Step<'_, 'a>) {
        let (Some(old), Some(new)) = (step.old, step.new) else { return };
        if old.defines && new.defines && old.key != new.key && step.implied.is_none() {
            self.note(step, ChangeKind::Renamed);
        }
        match (&old.value, &new.value) {
            (Value::Map(_), Value::Map(_)) => self.entries(step, old, new),
            _ if same(old, new, self.renames) => {}
            (Value::List(before), Value::List(after)) if self.items(step, before, after) => {}
            _ => self.note(step, ChangeKind::Changed),
        }
    }

    fn entries(&mut self, step: &Step<'_, 'a>, old: &Term<'a>, new: &Term<'a>) {
        let (alignment, before) =
            (align(old.parts(), new.parts(), self.renames), self.changes.len());
        let is_relationship = matches!(new.role, Role::Relationship { .. });
        let is_match = |pair: &[Option<&Term>; 2]| {
            is_relationship && pair.iter().flatten().any(|it| it.key == "match")
        };
        for pair in alignment.pairs().filter(|it| !is_match(it)) {
            self.entry(step, pair, [old, new]);
        }
        // An edit of a requirement is what makes it find another target.
        if is_relationship && self.changes.len() == before {
            alignment.pairs().filter(is_match).for_each(|it| self.entry(step, it, [old, new]));
        }
        for pair in alignment.reordered() {
            self.note_order(step, pair);
        }
    }

    fn entry(
        &mut self,
        parent: &Step<'_, 'a>,
        pair: [Option<&Term<'a>>; 2],
        [old, new]: [&Term<'a>; 2],
    ) {
        let Some(step) = Step::of(Some(parent), pair) else { return };
        let (absent, kind, implied) = match pair {
            [Some(_), Some(_)] => return self.compare(&Step { implied: parent.implied, ..step }),
            _ if step.term.is_incidental => return,
            [Some(it), None] => {
                (Side::New, ChangeKind::Removed, counterpart(it, new, self.renames))
            }
            _ => (Side::Old, ChangeKind::Added, counterpart(step.term, old, &Renames::default())),
        };
        if step.term.role != Role::Section && self.doubts[absent as usize].may_have(step.term) {
            return;
        }
        match &implied {
            None => self.note(&step, kind),
            Some(it) => {
                let (old, new) = (step.old.or(Some(it)), step.new.or(Some(it)));
                self.compare(&Step { old, new, implied: Some(absent), ..step });
            }
        }
    }

    /// In a list of maps, one run of items that came, went or changed. False for any other change.
    fn items(&mut self, step: &Step<'_, 'a>, old: &[Term<'a>], new: &[Term<'a>]) -> bool {
        if !old.iter().chain(new).all(|it| matches!(it.value, Value::Map(_))) {
            return false;
        }
        let is_same = |it: &(&Term<'a>, &Term<'a>)| same(it.0, it.1, self.renames);
        let start = old.iter().zip(new).take_while(is_same).count();
        let (old, new) = (&old[start..], &new[start..]);
        let end = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
        let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);
        let has_moved = || lacking(old, new, self.renames).iter().all(Vec::is_empty);
        if !old.is_empty() && !new.is_empty() && (old.len() != new.len() || has_moved()) {
            return false;
        }
        for at in 0..old.len().max(new.len()) {
            let Some(item) = Step::of(Some(step), [old.get(at), new.get(at)]) else { continue };
            match (item.old, item.new) {
                (Some(_), Some(_)) => self.compare(&Step { implied: step.implied, ..item }),
                (Some(_), None) => self.note(&item, ChangeKind::Removed),
                (None, _) => self.note(&item, ChangeKind::Added),
            }
        }
        true
    }

    fn note(&mut self, step: &Step<'_, 'a>, kind: ChangeKind) {
        let sides = [step.old, step.new];
        if sides
            .iter()
            .zip(&self.doubts)
            .any(|(term, doubts)| term.is_some_and(|it| doubts.is_guess(it)))
        {
            return;
        }
        let way = step.way();
        let is_hidden = || way.iter().flat_map(|it| [it.old, it.new]).flatten().any(holds_secret);
        let is_hidden = kind != ChangeKind::Renamed && is_hidden();
        let [old, new] = sides.map(|term| match term {
            None => Json::Null,
            Some(it) if kind == ChangeKind::Renamed => {
                toscope_base::diagnostic::without_credentials(&it.key).into()
            }
            Some(it) => shown(it, is_hidden),
        });
        let items = match sides.map(|it| it.map(|it| &it.value)) {
            [Some(Value::Set(old)), Some(Value::Set(new))] => {
                let all = lacking(old, new, self.renames);
                Some(all.map(|all| all.into_iter().map(|it| shown(it, is_hidden)).collect()))
            }
            _ => None,
        };
        self.note_default(&way);
        let (message, reason) =
            (sentence(&way, kind, [&old, &new], items), reason(&way, kind, self.renames));
        self.changes.push(change(&way, kind, [old, new], message, reason));
    }

    /// `pair` is one of the assignments that have changed places.
    fn note_order(&mut self, section: &Step<'_, 'a>, pair: [&Term<'a>; 2]) {
        let first = |side: Side| {
            let all = section.on(side).map_or(&[][..], Term::parts).iter();
            all.filter(move |it| it.key == pair[side as usize].key)
        };
        let [old, new] = [Side::Old, Side::New].map(first);
        let Some(step) = Step::of(Some(section), [old.clone().next(), new.clone().next()]) else {
            return;
        };
        let targets = [old, new]
            .map(|all| all.map(|it| shown(it.get("node").unwrap_or(it), false)).collect());
        let way = step.way();
        let message =
            format!("changed the order of the assignments of {}", subject(&way, step.term));
        self.changes.push(change(&way, ChangeKind::Changed, targets, message, None));
    }

    /// For the change that is noted next.
    fn note_default(&mut self, way: &[&Step<'_, 'a>]) {
        let is_default = |it: &&&Step| {
            matches!(&*it.term.key, "default" | "value")
                && it.parent.is_some_and(|it| matches!(it.term.role, Role::Definition(_)))
        };
        let of_new_member = || {
            let last = way
                .last()
                .filter(|it| it.old.is_none() && matches!(it.term.role, Role::Definition(_)))?;
            Some((Side::New, last.term.get("default")?))
        };
        let written = way.iter().find(is_default).and_then(|step| {
            let side = if step.new.is_none() || step.implied == Some(Side::New) {
                Side::Old
            } else {
                Side::New
            };
            Some((side, step.on(side)?))
        });
        if let Some((side, term)) = written.or_else(of_new_member) {
            self.defaults.push((self.changes.len(), side, (term.file_key(), term.span.end)));
        }
    }
}

fn change(
    way: &[&Step],
    kind: ChangeKind,
    [old, new]: [Json; 2],
    message: String,
    reason: Option<String>,
) -> Change {
    Change {
        kind,
        path: path(way),
        old,
        new,
        breaking: reason.is_some(),
        reason,
        reaches: Vec::new(),
        file: way.last().and_then(|it| it.file()),
        message,
        old_place: place(way, Side::Old),
        new_place: place(way, Side::New),
    }
}
