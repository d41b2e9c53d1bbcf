//! One pass over one file: what the steps read, and the changes and notes that they leave.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::excerpt;
use toscope_base::source::{Patch, SourceFile, Span};
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::Keynames;
use toscope_syntax::keynames::DefinitionKind;
use toscope_syntax::keynames_of;
use toscope_yaml::patch::reshape::{Form, Pair, Reshaper, Reshaping};
use toscope_yaml::{Entry, Name, Node, is_comment_at};

use super::sites::{Site, sites};

pub(super) struct Pass<'a> {
    pub file: &'a SourceFile,
    pub root: &'a Node,
    /// The one that the file had, and the one that it is to have.
    pub dialect: &'static Dialect,
    pub target: &'static Dialect,
    pub sites: Vec<Site<'a>>,
    pub shape: Reshaper<'a>,
    by_key: FxHashMap<Span, usize>,
    output: RefCell<Output>,
}

/// Something to do by hand.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Note {
    pub span: Span,
    pub problem: String,
    pub advice: String,
}

#[derive(Default)]
struct Output {
    changes: Vec<Reshaping>,
    /// What each use of a text asks of it; `None` once two of them disagree.
    claims: BTreeMap<Span, Option<Vec<Reshaping>>>,
    notes: Vec<Note>,
    is_restating: bool,
    restated: Vec<Span>,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub patches: Vec<Patch>,
    /// How many changes they are made of.
    pub changes: usize,
    pub notes: Vec<Note>,
    /// See [`Pass::restating`].
    pub restated: Vec<Span>,
}

impl<'a> Pass<'a> {
    pub fn new(
        file: &'a SourceFile,
        root: &'a Node,
        dialect: &'static Dialect,
        target: &'static Dialect,
    ) -> Self {
        let (sites, shape) = (sites(root, dialect), Reshaper::new(file, root));
        let keyed = sites.iter().enumerate().filter_map(|(at, it)| Some((it.key?.span(), at)));
        let by_key = keyed.collect();
        Self { file, root, dialect, target, sites, shape, by_key, output: RefCell::default() }
    }

    pub fn sites_of(&self, kind: DefinitionKind) -> impl Iterator<Item = &Site<'a>> {
        self.sites.iter().filter(move |it| it.kind == kind)
    }

    /// Where the definition of the model that has this name stands.
    pub fn site_of(&self, name: &Name) -> Option<&Site<'a>> {
        Some(&self.sites[*self.by_key.get(&name.span())?])
    }

    pub fn parent(&self, site: &Site) -> Option<&Site<'a>> {
        Some(&self.sites[site.parent?])
    }

    pub fn keynames(&self, site: &Site) -> Keynames<'static> {
        keynames_of(site.kind, self.dialect)
    }

    /// Runs steps that say the same by other definitions, which a diff would take for a change.
    pub fn restating(&self, steps: impl FnOnce()) {
        self.output.borrow_mut().is_restating = true;
        steps();
        self.output.borrow_mut().is_restating = false;
    }

    fn record(&self, change: &Reshaping) {
        let mut output = self.output.borrow_mut();
        if output.is_restating {
            output.restated.extend(change.patches.iter().map(|it| it.span));
        }
    }

    /// `change` is `None` where the text at `place` could not be reshaped.
    pub fn change(&self, place: &Node, change: Option<Reshaping>) {
        match change {
            Some(change) if change.patches.is_empty() => {}
            Some(change) => {
                self.record(&change);
                self.output.borrow_mut().changes.push(change);
            }
            None => self.note(
                place.span(),
                format!(
                    "this has another form in {}, and an anchor in it would be lost",
                    self.target.title
                ),
                "write out what the anchor shares, and upgrade again",
            ),
        }
    }

    pub fn replace(&self, node: &Node, form: Form) {
        self.change(node, self.shape.replace(node, &form));
    }

    pub fn wrap(&self, node: &Node, form: Form) {
        self.change(node, self.shape.wrap(node, &form));
    }

    pub fn add(&self, map: &Node, after: Option<&Entry>, pairs: Vec<Pair>) {
        if !pairs.is_empty() {
            self.change(map, self.shape.add(map, after, pairs));
        }
    }

    /// Adds to the map under `keyname`, or else adds that keyname after the entry `after`.
    pub fn add_under(
        &self,
        map: &Node,
        (keyname, after): (&str, Option<&Entry>),
        pairs: Vec<Pair>,
    ) {
        match map.get(keyname) {
            _ if pairs.is_empty() => {}
            // A list becomes a map in this pass.
            Some(section) if section.items().is_some() => {}
            Some(section) => self.add(section, None, pairs),
            None => self.insert(map, after, Pair::new(keyname, Form::Map(pairs))),
        }
    }

    /// Without `after`, it comes first.
    pub fn insert(&self, map: &Node, after: Option<&Entry>, pair: Pair) {
        match written_entries(map) {
            others @ [_, ..] if after.is_none() => {
                self.replace(map, Form::Map([vec![pair], Pair::kept(others)].concat()))
            }
            _ => self.add(map, after, vec![pair]),
        }
    }

    /// Takes those entries from `map` that `is_gone` picks, also from the maps that it merges.
    pub fn remove(&self, map: &Node, is_gone: &dyn Fn(&Entry) -> bool) {
        let own = map.alias_target().unwrap_or(map).written_entries().unwrap_or_default();
        if own.iter().any(is_gone) {
            self.change(map, self.shape.remove(map, is_gone));
        }
        let is_merged =
            |it: &Entry| map.entry(key_of(it)).is_some_and(|own| own.key.is_same(&it.key));
        for source in own.iter().filter(|it| it.is_merge()).map(|it| &it.value) {
            let sources = source.items().unwrap_or(std::slice::from_ref(source));
            sources.iter().for_each(|it| self.remove(it, &|it| is_gone(it) && is_merged(it)));
        }
    }

    pub fn remove_key(&self, map: &Node, key: &str) {
        self.remove(map, &|it| it.key.text() == Some(key));
    }

    /// Makes `change`, and keeps `remark` as a comment above the line of `key`.
    pub fn change_with_remark(&self, key: &Node, change: Option<Reshaping>, remark: &str) {
        let Some(mut change) = change else { return self.change(key, None) };
        let (text, start) = (self.file.text(), key.span().start as usize);
        let line = self.file.line_range(self.file.line_of(start)).start;
        let indent = text[line..].bytes().take_while(|it| *it == b' ').count();
        let has_room = line > 0 && (indent == 0 || is_comment_at(text, Some(self.root), line));
        if has_room && !self.shape.is_json() {
            let comment = format!("{:indent$}# {remark}{}", "", self.file.newline());
            change.extent.start = change.extent.start.min(line);
            change.patches.insert(0, self.insertion(line, comment));
        } else {
            let problem = format!(
                "{} has no place for `{}`, and no comment can stand here",
                self.target.title,
                excerpt(remark, 200)
            );
            self.note(key.span(), problem, "note it elsewhere, if it matters");
        }
        self.change(key, Some(change));
    }

    /// Asks for `patches` of `node`, or with none for it to stay as it is. Text that aliases share
    /// changes only if all its uses ask for the same.
    pub fn claim(&self, node: &Node, patches: Vec<Patch>) {
        self.claim_place(written(node).span(), patches);
    }

    /// What lies between the patches may change too.
    pub fn claim_place(&self, place: Span, patches: Vec<Patch>) {
        let alone = |it: Patch| Reshaping { extent: it.span.range(), patches: vec![it] };
        self.claim_changes(place, patches.into_iter().map(alone).collect());
    }

    fn claim_changes(&self, place: Span, changes: Vec<Reshaping>) {
        changes.iter().for_each(|it| self.record(it));
        if !changes.is_empty() || self.shape.has_anchors() {
            let claims = &mut self.output.borrow_mut().claims;
            claims
                .entry(place)
                .or_insert_with(|| Some(changes.clone()))
                .take_if(|it| *it != changes);
        }
    }

    /// The same for a change of its shape.
    pub fn claim_change(&self, node: &Node, change: Option<Reshaping>) {
        match change {
            Some(change) => self.claim_changes(written(node).span(), vec![change]),
            None => self.change(node, None),
        }
    }

    /// Gives a scalar or a key another text, in the same kind of quotes.
    pub fn respell(&self, node: &Node, text: &str) {
        let changed = Name::of(written(node)).filter(|it| it.as_str() != text);
        let patch = changed.map(|it| Patch { span: it.span(), text: it.spelling_of(text) });
        self.claim(node, Vec::from_iter(patch));
    }

    /// Puts `text` in the place of a scalar, exactly as it is.
    pub fn overwrite(&self, node: &Node, text: String) {
        self.claim(node, vec![Patch { span: written(node).span(), text }]);
    }

    pub fn insertion(&self, at: usize, text: String) -> Patch {
        Patch { span: self.file.span(at..at), text }
    }

    pub fn note(&self, span: Span, problem: impl Into<String>, advice: impl Into<String>) {
        let note = Note { span, problem: problem.into(), advice: advice.into() };
        self.output.borrow_mut().notes.push(note);
    }

    /// A change that touches an earlier one is left to the next pass.
    pub fn finish(self) -> Outcome {
        let Output { mut changes, claims, mut notes, restated, .. } = self.output.into_inner();
        for (span, claimed) in claims {
            let Some(claimed) = claimed else {
                let problem = format!(
                    "aliases share this text, and its uses differ in {}",
                    self.target.title
                );
                notes.push(Note { span, problem, advice: "write it out for each use".into() });
                continue;
            };
            changes.extend(claimed);
        }
        changes.sort_by_key(|it| it.extent.start);
        changes.dedup_by(|next, last| next.extent.start <= last.extent.end);
        Outcome {
            changes: changes.len(),
            patches: changes.into_iter().flat_map(|it| it.patches).collect(),
            notes,
            restated,
        }
    }
}

/// The node whose text an alias stands for.
pub(super) fn written(node: &Node) -> &Node {
    node.alias_target().unwrap_or(node)
}

/// The entries in the text of a map, with its merge keys.
pub(super) fn written_entries(map: &Node) -> &[Entry] {
    written(map).written_entries().unwrap_or_default()
}

pub(super) fn key_of(entry: &Entry) -> &str {
    entry.key.text().unwrap_or_default()
}
