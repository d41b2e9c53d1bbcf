//! Reads the renamed files again: only the names may differ, and each means what it meant.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::excerpt;
use toscope_base::source::{FileId, Patch, Span};
use toscope_yaml::Node;
use toscope_yaml::patch::PatchError;

use super::renaming::Renaming;
use super::rewrite::Rewrite;
use super::subject::symbols_for;
use crate::refusal::Refusal;
use crate::symbols::{Occurrence, Symbols};

impl Renaming<'_> {
    pub fn read_back(self, rewrite: &Rewrite) -> Result<(), Refusal> {
        let (graph, patches) = (self.types.graph(), &rewrite.patches);
        let after = self.types.with_patches(patches);
        for (old, new) in graph.units.iter().zip(&after.graph().units) {
            let roots = old.document.root.as_ref().zip(new.document.root.as_ref());
            let is_sound =
                || new.document.readable && roots.is_some_and(|(old, new)| says(new, old, rewrite));
            if patches.iter().any(|it| it.span.file == old.source.id()) && !is_sound() {
                return Err(PatchError::ReadBack.into());
            }
        }
        let renamed = symbols_for(&after, &self.item(), self.new_name);
        let shifts = Shifts::of(patches);
        let place = |symbols: &Symbols, it: &Occurrence| symbols.definition(it.symbol).name.span();
        let meanings: FxHashSet<_> = renamed
            .occurrences()
            .iter()
            .map(|it| (start_of(it.name.span()), start_of(place(&renamed, it))))
            .collect();
        for before in self.symbols.occurrences() {
            let meaning =
                (shifts.start(before.name.span()), shifts.start(place(self.symbols, before)));
            if !meanings.contains(&meaning) {
                return Err(self.captured(before));
            }
        }
        Ok(())
    }

    fn captured(self, lost: &Occurrence) -> Refusal {
        let at = self.line_of(lost.name.span());
        let (name, kind) = (excerpt(self.new_name, 120), self.symbols.definition(lost.symbol).kind);
        let message = if lost.symbol == self.id {
            format!("`{name}` would not mean this {kind} in {at}")
        } else {
            format!("`{name}` would hide the {kind} of that name, which {at} refers to")
        };
        Refusal::new(message).hint("choose another name")
    }
}

/// Whether `new` says what `old` does, but for the scalars that were to change.
fn says(new: &Node, old: &Node, rewrite: &Rewrite) -> bool {
    if let Some(text) = rewrite.texts.get(&old.span()).filter(|_| old.scalar().is_some()) {
        return new.is_string() && new.text() == Some(text);
    }
    match (old.items().zip(new.items()), old.entries().zip(new.entries())) {
        (Some((old, new)), _) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| says(new, old, rewrite))
        }
        (_, Some((old, new))) => {
            let mut pairs = old.iter().zip(new);
            old.len() == new.len()
                && pairs.all(|(old, new)| {
                    says(&new.key, &old.key, rewrite) && says(&new.value, &old.value, rewrite)
                })
        }
        _ => {
            old.text().is_some()
                && (old.text(), old.scalar_type()) == (new.text(), new.scalar_type())
        }
    }
}

fn start_of(span: Span) -> (FileId, i64) {
    (span.file, span.start.into())
}

/// For the end of each patch, how far the text after it has moved.
struct Shifts(Vec<(FileId, u32, i64)>);

impl Shifts {
    /// `patches` are in the order of the text.
    fn of(patches: &[Patch]) -> Self {
        let mut shifts = Vec::<(FileId, u32, i64)>::new();
        for Patch { span, text } in patches {
            let before = shifts.last().filter(|it| it.0 == span.file).map_or(0, |it| it.2);
            shifts.push((
                span.file,
                span.end,
                before + text.len() as i64 - span.range().len() as i64,
            ));
        }
        Self(shifts)
    }

    fn start(&self, span: Span) -> (FileId, i64) {
        let passed =
            self.0.partition_point(|&(file, end, _)| (file, end) <= (span.file, span.start));
        let last = self.0[..passed].last().filter(|it| it.0 == span.file);
        (span.file, i64::from(span.start) + last.map_or(0, |it| it.2))
    }
}
