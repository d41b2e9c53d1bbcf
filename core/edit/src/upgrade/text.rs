//! The text of one file on its way through the stages.

use std::collections::BTreeSet;
use std::sync::Arc;

use toscope_base::limits;
use toscope_base::source::{SourceFile, Span};
use toscope_syntax::dialect::Dialect;

use super::pass::{Note, Outcome};
use crate::rewrite::Rewrite;

pub(super) struct Text {
    /// As it was.
    pub source: Arc<SourceFile>,
    pub dialect: &'static Dialect,
    pub rewrite: Rewrite,
    pub changes: usize,
    /// With places in `source`.
    pub notes: BTreeSet<Note>,
    /// The offsets in `source` at which a diff finds only what a step has meant, or has listed.
    pub explained: BTreeSet<u32>,
    /// It names a type of the Simple Profile, which 2.0 has to import.
    pub needs_profile: bool,
    /// It shares a namespace with a file that has a name of that profile.
    pub needs_prefix: bool,
    /// Why it stays as it was after all.
    pub failure: Option<String>,
}

impl Text {
    pub fn new(source: Arc<SourceFile>, dialect: &'static Dialect) -> Self {
        let (rewrite, notes) = (Rewrite::new(source.text()), BTreeSet::new());
        let (needs_profile, needs_prefix, failure) = (false, false, None);
        Self {
            source,
            dialect,
            rewrite,
            changes: 0,
            notes,
            explained: BTreeSet::new(),
            needs_profile,
            needs_prefix,
            failure,
        }
    }

    pub fn present(&self) -> SourceFile {
        SourceFile::new(self.source.id(), self.source.path().into(), self.rewrite.text.clone())
    }

    /// Where a place of the present text was at first.
    pub fn first_place(&self, span: Span) -> Span {
        let [start, end] = [span.start, span.end].map(|it| self.rewrite.to_first(it as usize));
        self.source.span(start..end.max(start))
    }

    /// Gives whether the text has changed.
    pub fn take(&mut self, Outcome { patches, changes, notes, restated }: Outcome) -> bool {
        if self.failure.is_some() {
            return false;
        }
        for span in restated.into_iter().chain(notes.iter().map(|it| it.span)) {
            let span = self.first_place(span);
            self.explained.extend([span.start, span.end]);
        }
        for note in notes {
            self.notes.insert(Note { span: self.first_place(note.span), ..note });
        }
        if !patches.is_empty() {
            self.rewrite = self.rewrite.patched(&patches.iter().collect::<Vec<_>>());
            self.changes += changes;
        }
        !patches.is_empty()
    }

    pub fn note_limit(&mut self) {
        let problem =
            format!("the upgrade stopped at its limit of {} passes", limits::UPGRADE_PASSES);
        let advice = "mend the errors that are left by hand".into();
        self.notes.insert(Note { span: self.source.span(0..0), problem, advice });
    }

    /// Goes back to the first text, since the present one is no YAML at `place`.
    pub fn give_up(&mut self, place: Span) {
        let line = self.source.position(self.first_place(place).start).line;
        *self = Self::new(self.source.clone(), self.dialect);
        self.failure = Some(format!(
            "the YAML near line {line} cannot be rewritten safely; write it more plainly"
        ));
    }
}
