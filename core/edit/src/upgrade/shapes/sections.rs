//! The top level of a file: where its topology stands, and what its snippets need.

use rustc_hash::FxHashSet;
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_syntax::keynames_of;
use toscope_yaml::Entry;
use toscope_yaml::patch::reshape::{Form, Pair, Reshaping};

use crate::upgrade::pass::{Pass, key_of, written_entries};

/// The drafts have its sections at the top level.
pub(super) fn topology(pass: &Pass) {
    let has = |kind, entry| keynames_of(kind, pass.dialect).history(key_of(entry)).is_some();
    let entries = written_entries(pass.root);
    let (bare, mut rest): (Vec<_>, Vec<_>) =
        entries.iter().partition(|&it| has(Kind::Topology, it) && !has(Kind::File, it));
    let Some(last) = bare.last() else { return };
    let keyname = pass.dialect.topology_keyname();
    let old = rest.iter().position(|it| key_of(it) == keyname).map(|at| rest.remove(at));
    let inside = old.map_or(&[][..], |it| written_entries(&it.value));
    if old.is_some_and(|old| bare.iter().any(|it| old.value.get(key_of(it)).is_some())) {
        return;
    }
    // After all that it was after, since an alias has to follow its anchor.
    let end = old.map_or(0, |it| it.key.span().start).max(last.key.span().start);
    let (before, after) = rest.split_at(rest.partition_point(|it| it.key.span().start < end));
    let mut sections: Vec<&Entry> = bare.iter().copied().chain(inside).collect();
    sections.sort_by_key(|it| it.key.span());
    let topology = Pair::new(keyname, Form::Map(Pair::kept(sections)));
    let pairs =
        [Pair::kept(before.iter().copied()), vec![topology], Pair::kept(after.iter().copied())];
    pass.replace(pass.root, Form::Map(pairs.concat()));
}

/// In 2.0 each entry of `dsl_definitions` has an anchor.
pub(super) fn anchors(pass: &Pass) {
    let Some(snippets) = pass.root.get("dsl_definitions") else { return };
    let words = pass.file.text().split('&').skip(1).filter_map(|it| it.split_whitespace().next());
    let taken: FxHashSet<_> = words.collect();
    for entry in written_entries(snippets) {
        let (name, colon) = (key_of(entry), entry.key.span().end as usize);
        let is_word = name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
        let has_anchor = pass.file.slice(entry.span()).contains('&');
        if is_word
            && !has_anchor
            && !taken.contains(name)
            && entry.value.alias_target().is_none()
            && pass.file.text()[colon..].starts_with(':')
        {
            let patches = vec![pass.insertion(colon + 1, format!(" &{name}"))];
            pass.change(&entry.key, Some(Reshaping { extent: colon + 1..colon + 1, patches }));
        }
    }
}
