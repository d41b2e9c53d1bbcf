//! What a side could not read, so that its absence there proves nothing.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::ItemKind;
use toscope_base::diagnostic::{Severity, excerpt, without_credentials};
use toscope_model::workspace::{ImportTarget, Unit};

use super::change::{Gap, Side};
use crate::model::canonical::{Role, Root, Term};

pub(super) struct Doubts<'a> {
    /// The keys of all its files.
    present: FxHashSet<&'a str>,
    /// Those of the files that imports lead to and that were not at hand.
    missing: FxHashSet<String>,
    unreadable: FxHashMap<&'a str, Unreadable<'a>>,
    /// It lacks a file, or cannot read one, that is no trouble on the other side. So it also lacks
    /// all that this imports.
    has_lost_files: bool,
}

/// A file that is no valid YAML, or no TOSCA.
struct Unreadable<'a> {
    /// The line at which reading failed.
    line: Option<usize>,
    /// Those of its text. `None` if nothing of it was understood.
    words: Option<FxHashSet<&'a str>>,
}

impl<'a> Doubts<'a> {
    pub fn of(sides: [&'a [Root<'a>]; 2]) -> [Self; 2] {
        let [mut old, mut new] = sides.map(Self::of_side);
        let has_lost = |side: &Self, other: &Self| {
            side.missing.iter().any(|it| other.present.contains(it.as_str()))
                || side.unreadable.keys().any(|it| !other.unreadable.contains_key(it))
        };
        (old.has_lost_files, new.has_lost_files) = (has_lost(&old, &new), has_lost(&new, &old));
        [old, new]
    }

    fn of_side(roots: &'a [Root<'a>]) -> Self {
        let (mut present, mut unreadable) = (FxHashSet::default(), FxHashMap::default());
        for (root, unit) in units(roots) {
            let key = root.file_key(unit.source.id());
            if present.insert(key) && is_unreadable(unit) {
                let cause = unit.document.diagnostics.first();
                let is_understood = unit.is_tosca && unit.document.root.is_some();
                let line = cause.map(|it| unit.source.line_of(it.span.start as usize));
                let words = is_understood.then(|| words(unit.source.text()).collect());
                unreadable.insert(key, Unreadable { line, words });
            }
        }
        let missing =
            roots.iter().flat_map(|root| root.analysis.missing().iter().map(|it| root.key_of(it)));
        Self { present, missing: missing.collect(), unreadable, has_lost_files: false }
    }

    /// Whether this side may have `term` of the other side after all.
    pub fn may_have(&self, term: &Term) -> bool {
        let file = term.file_key();
        if !self.present.contains(file) && self.has_lost_files {
            return true;
        }
        // A type may have moved to another file.
        let may_move = matches!(term.role, Role::Definition(ItemKind::Type(_)));
        // The key as it is written, which for a short form is that of its owner.
        let source = term.root.analysis.file(term.span.file);
        let word = source.and_then(|it| words(it.slice(term.span)).next()).unwrap_or_default();
        let mentions = |it: &Unreadable| it.words.as_ref().is_none_or(|words| words.contains(word));
        match may_move {
            true if self.has_lost_files => self.unreadable.values().any(mentions),
            _ => self.unreadable.get(file).is_some_and(mentions),
        }
    }

    /// Whether `term` of this side starts on a line that was only guessed at.
    pub fn is_guess(&self, term: &Term) -> bool {
        let source = term.root.analysis.file(term.span.file);
        let line = || Some(source?.line_of(term.span.start as usize));
        self.unreadable
            .get(term.file_key())
            .is_some_and(|it| it.line.is_some() && it.line == line())
    }
}

fn units<'a>(roots: &'a [Root<'a>]) -> impl Iterator<Item = (&'a Root<'a>, &'a Unit)> {
    let all =
        roots.iter().flat_map(|root| root.types().graph().units.iter().map(move |it| (root, it)));
    all.filter(|it| !it.1.is_from_profile())
}

/// An empty file is read in full, and has nothing.
fn is_unreadable(unit: &Unit) -> bool {
    !unit.document.readable || !unit.is_tosca && unit.document.root.is_some()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ":,[]{}\"'“”".contains(c)).filter(|it| !it.is_empty())
}

/// By file: what kept each from being compared in full.
pub(super) fn gaps(roots: &[Root], side: Side) -> Vec<Gap> {
    let mut errors = BTreeMap::<&str, FxHashSet<_>>::new();
    for analysis in roots.iter().map(|it| it.analysis) {
        for error in analysis.diagnostics().iter().filter(|it| it.severity == Severity::Error) {
            let file = analysis.file(error.span.file).unwrap_or(analysis.entry());
            errors.entry(file.path()).or_default().insert((error.span.start, error.rule));
        }
    }
    let mut messages = BTreeMap::<&str, Vec<String>>::new();
    for (root, unit) in
        roots.iter().flat_map(|root| root.types().graph().units.iter().map(move |it| (root, it)))
    {
        let path = unit.source.path();
        if unit.is_from_profile() || messages.contains_key(path) {
            continue;
        }
        let said = messages.entry(path).or_default();
        if is_unreadable(unit) {
            errors.remove(path);
            said.push(match unit.is_tosca && unit.document.root.is_some() {
                true => "it is not valid YAML, so what it seems to lack may not be reported".into(),
                false => "it could not be read as TOSCA, so it was not compared".into(),
            });
        } else if unit.document.root.is_none() {
            errors.remove(path);
        }
        let is_own = !root.types().graph().is_library(unit.source.id());
        let missing = unit.imports().filter(|it| is_own && it.1 == ImportTarget::Missing);
        said.extend(missing.filter_map(|it| it.0.file.as_ref()).map(|name| {
            format!(
                "the import `{}` is not at hand, so what it brings was not compared",
                excerpt(name, 200)
            )
        }));
        if std::ptr::eq(unit, root.analysis.entry_unit()) && !root.has_budget() {
            said.push("it is too large for all its defaults and copies to be looked into".into());
        }
    }
    for (path, errors) in errors {
        let count =
            if errors.len() == 1 { "an error".into() } else { format!("{} errors", errors.len()) };
        let message = format!("it has {count}, and was compared as far as it could be read");
        messages.entry(path).or_default().insert(0, message);
    }
    let gaps = messages.into_iter().flat_map(|(path, all)| {
        all.into_iter().map(move |message| Gap {
            side,
            file: without_credentials(path).into(),
            message,
        })
    });
    gaps.collect()
}
