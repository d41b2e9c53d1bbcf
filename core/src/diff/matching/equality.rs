//! Whether two terms mean the same.

use rustc_hash::FxHashMap;

use super::alignment::align;
use super::leaves::digest;
use super::symbols::Renames;
use crate::model::canonical::{Expression, Map, Reference, Role, Standing, Term, Value};

/// In a set of up to this many, an item is also held against those with another digest.
const FEW: usize = 32;

/// Of their values, once the names in `old` have followed `renames`.
pub(in crate::diff) fn same<'a>(old: &Term<'a>, new: &Term<'a>, renames: &Renames) -> bool {
    match (&old.value, &new.value) {
        (Value::Scalar(before), Value::Scalar(after)) => before.equals(after),
        (Value::Name(before), Value::Name(after)) => {
            same_name((old, before), (new, after), renames)
        }
        (Value::Bounds(min, max), Value::Bounds(least, most)) => (min, max) == (least, most),
        (Value::Map(before), Value::Map(after)) => {
            let alignment = align(&before.entries, &after.entries, renames);
            let holds = |pair: [Option<&Term<'a>>; 2]| match pair {
                [Some(before), Some(after)] => same(before, after, renames),
                [Some(it), None] => {
                    counterpart(it, new, renames).is_some_and(|other| same(it, &other, renames))
                }
                [_, it] => it.is_some_and(|it| {
                    counterpart(it, old, &Renames::default())
                        .is_some_and(|other| same(&other, it, renames))
                }),
            };
            alignment.pairs().all(holds) && alignment.reordered().is_empty()
        }
        (Value::List(before), Value::List(after)) => same_list(before, after, renames),
        (Value::Set(before), Value::Set(after)) => same_set(before, after, renames),
        (Value::Expression(before), Value::Expression(after)) => {
            same_name((old, &before.function), (new, &after.function), renames)
                && same_operands(before, after, renames)
        }
        (before, after) => before.text().is_some() && before.text() == after.text(),
    }
}

/// What `owner` has in the place of `written`, which only the other side's map has as an entry.
pub(in crate::diff) fn counterpart<'a>(
    written: &Term<'a>,
    owner: &Term<'a>,
    renames: &Renames,
) -> Option<Term<'a>> {
    let key = renames.of_key(written).unwrap_or(&written.key);
    let value = owner.implied(key).or_else(|| nothing(written))?;
    let key = key.to_owned().into();
    Some(Term { key, span: owner.span, root: owner.root, value, ..*written })
}

/// The empty value, where that is the same as none.
fn nothing<'a>(like: &Term<'a>) -> Option<Value<'a>> {
    let is_grammar = like.role == Role::Keyname && !matches!(&*like.key, "default" | "value");
    match &like.value {
        Value::Map(_) if like.role == Role::Section => Some(Value::Map(Map::default())),
        _ if !is_grammar || !like.parts().is_empty() => None,
        Value::List(_) => Some(Value::List(Vec::new())),
        Value::Set(_) => Some(Value::Set(Vec::new())),
        Value::Expression(it) if it.is_unordered() => {
            Some(Expression { operands: Vec::new(), destination: None, ..**it }.into())
        }
        _ => None,
    }
}

fn same_name(
    (old, before): (&Term, &Reference),
    (new, after): (&Term, &Reference),
    renames: &Renames,
) -> bool {
    let is_prefixed = |written: &str, name| {
        written.strip_suffix(name).is_some_and(|it| it.ends_with([':', '.']) || it.ends_with("--"))
    };
    let is_named =
        || before.name == after.name || renames.of_reference(old.root, before) == Some(after.name);
    match (before.standing, after.standing) {
        (Standing::BuiltIn, Standing::BuiltIn) => before.common_name() == after.common_name(),
        (Standing::Namesake(from), Standing::Namesake(to)) => {
            is_named() && old.root.file_key(from) == new.root.file_key(to)
        }
        (Standing::Unresolved | Standing::Wrong, Standing::Unresolved | Standing::Wrong) => {
            is_named()
        }
        // Its type may have gone, with the name left as it was.
        (Standing::Wrong, _) => is_named() || writes(new, before.name),
        (_, Standing::Wrong) => is_named() || writes(old, after.name),
        (Standing::Unresolved, _) => {
            is_named()
                || is_prefixed(before.name, after.name)
                || is_prefixed(after.name, before.name)
        }
        (_, Standing::Unresolved) => {
            is_named()
                || is_prefixed(after.name, before.name)
                || is_prefixed(before.name, after.name)
        }
        // A file's own `Compute` is not the profile's, but its `tosca.nodes.Compute` is meant as that.
        (Standing::BuiltIn, _) | (_, Standing::BuiltIn) => is_named() && after.name.contains('.'),
        _ => is_named(),
    }
}

/// Whether the text of `term` has `name` as a word.
fn writes(term: &Term, name: &str) -> bool {
    let text = term.root.analysis.file(term.span.file).map_or("", |it| it.slice(term.span));
    text.split(|it: char| it.is_whitespace() || ",[]{}\"'".contains(it)).any(|it| it == name)
}

fn same_operands<'a>(old: &Expression<'a>, new: &Expression<'a>, renames: &Renames) -> bool {
    if old.is_unordered() {
        return same_set(&old.operands, &new.operands, renames);
    }
    let by_destination = || {
        let both = old.destination.as_ref().zip(new.destination.as_ref());
        both.is_some_and(|(old, new)| same_list(old, new, renames))
    };
    let by_names = || {
        let is_end = |it: &Term| matches!(it.value.text(), Some("SOURCE" | "TARGET"));
        let [old, new] = [old, new].map(|it| {
            let all = it.operands.iter().enumerate();
            // Which end of a relationship a path starts from is never a guess.
            all.filter(|(at, it)| it.role != Role::Keyname || *at == 1 && is_end(it))
                .collect::<Vec<_>>()
        });
        old.len() == new.len() && old.iter().zip(new).all(|(old, new)| same(old.1, new.1, renames))
    };
    // Several tries at each level of nested calls would multiply.
    let is_flat = |it: &Expression| it.operands.iter().all(|it| it.parts().is_empty());
    let by_hosts = || {
        let is_settled = old.destination.is_some() && new.destination.is_some();
        let both = beyond_hosts(old).zip(beyond_hosts(new)).filter(|_| !is_settled);
        both.is_some_and(|(old, new)| old.0 != new.0 && same_list(old.1, new.1, renames))
    };
    same_list(&old.operands, &new.operands, renames)
        || is_flat(old)
            && (by_destination() || by_hosts() || (old.is_guess || new.is_guess) && by_names())
}

/// Whether a path starts with `HOST` or goes along `host` as 2.0 has to, and its rest.
fn beyond_hosts<'e, 'a>(path: &'e Expression<'a>) -> Option<(bool, &'e [Term<'a>])> {
    let (first, mut rest) = path.operands.split_first()?;
    let is_host = |it: &[Term]| {
        it.iter().map(|it| it.value.text()).eq(["RELATIONSHIP", "host", "TARGET"].map(Some))
    };
    match first.value.text()? {
        "HOST" => return Some((true, rest)),
        "SELF" if rest.get(..3).is_some_and(is_host) => {}
        _ => return None,
    }
    while rest.get(..3).is_some_and(is_host) {
        rest = &rest[3..];
    }
    Some((false, rest))
}

fn same_list<'a>(old: &[Term<'a>], new: &[Term<'a>], renames: &Renames) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| same(old, new, renames))
}

fn same_set<'a>(old: &[Term<'a>], new: &[Term<'a>], renames: &Renames) -> bool {
    // One pass says it for both, so that nested sets do not double the work at each level.
    lacking(old, new, renames).iter().all(Vec::is_empty)
}

/// The items of each set that the other does not have.
pub(in crate::diff) fn lacking<'t, 'a>(
    old: &'t [Term<'a>],
    new: &'t [Term<'a>],
    renames: &Renames,
) -> [Vec<&'t Term<'a>>; 2] {
    let none = Renames::default();
    let digests = [(old, renames), (new, &none)]
        .map(|(all, names)| all.iter().map(|it| digest(it, names)).collect::<Vec<_>>());
    let first: FxHashMap<_, _> =
        digests[1].iter().enumerate().rev().map(|(at, it)| (*it, at)).collect();
    let (mut removed, mut is_kept) = (Vec::new(), vec![false; new.len()]);
    for (term, digest) in old.iter().zip(&digests[0]) {
        let likely = first.get(digest).copied();
        let others = (0..new.len()).filter(|&it| new.len() <= FEW && Some(it) != likely);
        match likely.into_iter().chain(others).find(|&it| same(term, &new[it], renames)) {
            Some(at) => is_kept[at] = true,
            None => removed.push(term),
        }
    }
    let is_repeat = |at: usize| {
        let earlier = first[&digests[1][at]];
        is_kept[earlier] && same(&new[earlier], &new[at], &none)
    };
    [
        removed,
        (0..new.len()).filter(|&at| !is_kept[at] && !is_repeat(at)).map(|at| &new[at]).collect(),
    ]
}
