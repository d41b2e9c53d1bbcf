//! Tries all fixes together, and halves a batch that does harm until the culprits are found.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::Fix;
use toscope_base::source::{FileId, Patch, Span};
use toscope_model::workspace::Workspace;

use super::findings::{Findings, fingerprint};
use super::request::{FixHost, FixScope, Fixed, FixedFile};
use crate::rewrite::Rewrite;

/// A round fixes what is listed, which may be only the first thousand problems of a template.
const MAX_ROUNDS: usize = 200;
/// How much text may be analysed for batches that are then not kept.
const MAX_WASTED_BYTES: usize = 200_000_000;
/// What an analysis costs besides its text.
const BYTES_OF_AN_ANALYSIS: usize = 10_000;

/// Works out the fixes for the templates at `entries`, until none is left. A fix in a file that
/// several of them read is kept only if it harms none. The workspace keeps its texts.
pub fn fix_all(
    workspace: &mut Workspace,
    entries: &[String],
    scope: FixScope,
    host: &mut dyn FixHost,
) -> Fixed {
    // A file that one template has the host load may give another its types. That must not look
    // like the doing of a fix.
    let findings = loop {
        let at_hand = workspace.sources().count();
        let examine = |entry: &String| Findings::of(host.analyze(workspace, entry), scope, host);
        let findings = entries.iter().map(examine).collect();
        if entries.len() == 1 || workspace.sources().count() == at_hand {
            break findings;
        }
    };
    let (files, fixed) = (BTreeMap::new(), Fixed::default());
    let mut fixer = Fixer { workspace, entries, scope, host, findings, files, wasted: 0, fixed };
    let is_finished = (0..MAX_ROUNDS).any(|_| {
        fixer.fixed.rejected = 0;
        !fixer.round(true) && !fixer.round(false)
    });
    fixer.fixed.is_unfinished = !is_finished || fixer.wasted > MAX_WASTED_BYTES;
    fixer.finish()
}

struct Fixer<'a> {
    workspace: &'a mut Workspace,
    entries: &'a [String],
    scope: FixScope,
    host: &'a mut dyn FixHost,
    /// For each entry, with all fixes that have been kept.
    findings: Vec<Findings>,
    files: BTreeMap<FileId, File>,
    wasted: usize,
    fixed: Fixed,
}

struct File {
    result: FixedFile,
    /// As of the start of the round, which is what the round's fixes refer to.
    rewrite: Rewrite,
    /// The patches that this round has kept so far.
    kept: Vec<Patch>,
    /// Of the texts that it has had. Two guesses may undo each other.
    history: FxHashSet<u64>,
}

impl Fixer<'_> {
    /// Tries either the safe fixes or the others. False if none was kept.
    fn round(&mut self, are_safe: bool) -> bool {
        let fixes = self.findings.iter().flat_map(|it| &it.fixes);
        let batch = apart(fixes.filter(|fix| fix.is_safe == are_safe).collect());
        for id in batch.iter().map(file_of) {
            self.files.entry(id).or_insert_with(|| File::new(self.workspace, id));
        }
        self.keep_harmless(&batch);
        let mut has_changed = false;
        for file in self.files.values_mut().filter(|file| !file.kept.is_empty()) {
            file.rewrite = file.with(&[]);
            file.history.insert(fingerprint(&file.rewrite.text));
            file.kept.clear();
            has_changed = true;
        }
        has_changed
    }

    fn keep_harmless(&mut self, batch: &[Fix]) {
        if batch.is_empty() || self.wasted > MAX_WASTED_BYTES || self.try_to_keep(batch) {
            return;
        }
        if batch.len() == 1 {
            self.fixed.rejected += 1;
            return;
        }
        let (first, second) = batch.split_at(batch.len() / 2);
        self.keep_harmless(first);
        self.keep_harmless(second);
    }

    fn try_to_keep(&mut self, batch: &[Fix]) -> bool {
        let by_file =
            || batch.chunk_by(|a, b| file_of(a) == file_of(b)).map(|it| (file_of(&it[0]), it));
        let drafts: BTreeMap<_, _> =
            by_file().map(|(id, fixes)| (id, self.files[&id].with(fixes))).collect();
        if drafts.iter().any(|(id, it)| self.files[id].history.contains(&fingerprint(&it.text))) {
            return false;
        }
        for (id, draft) in &drafts {
            self.workspace.set_file(self.files[id].result.source.path(), draft.text.clone());
        }
        let Some(renewed) = self.examine_readers(&drafts, batch[0].is_safe) else {
            for file in drafts.keys().map(|id| &self.files[id]) {
                self.workspace.set_file(file.result.source.path(), file.with(&[]).text);
            }
            return false;
        };
        for (index, findings) in renewed {
            self.findings[index] = findings;
        }
        for (id, fixes) in by_file() {
            self.files.entry(id).and_modify(|file| {
                file.kept.extend(fixes.iter().flat_map(|fix| fix.patches.clone()));
                file.result.fixes += fixes.len();
            });
        }
        self.fixed.guesses.extend(batch.iter().filter(|it| !it.is_safe).map(|it| it.label.clone()));
        true
    }

    /// The new findings of the templates that read the drafts; `None` if one is worse off.
    fn examine_readers(
        &mut self,
        drafts: &BTreeMap<FileId, Rewrite>,
        are_safe: bool,
    ) -> Option<Vec<(usize, Findings)>> {
        let is_rewritten =
            |span: Span| drafts.get(&span.file).is_some_and(|it| it.touches(span.range()));
        let (mut renewed, mut bytes) = (Vec::new(), 0);
        for (index, before) in self.findings.iter().enumerate() {
            if !before.files.iter().any(|file| drafts.contains_key(file)) {
                continue;
            }
            let analysis = self.host.analyze(self.workspace, &self.entries[index]);
            let after = Findings::of(analysis, self.scope, self.host);
            bytes += after.bytes + BYTES_OF_AN_ANALYSIS;
            if !after.is_no_worse_than(before, are_safe, &is_rewritten) {
                self.wasted += bytes;
                return None;
            }
            renewed.push((index, after));
        }
        Some(renewed)
    }

    fn finish(mut self) -> Fixed {
        for File { mut result, rewrite, .. } in self.files.into_values() {
            self.workspace.set_file(result.source.path(), result.source.text().into());
            result.patches = rewrite.patches(&result.source);
            self.fixed.files.extend(Some(result).filter(|it| it.fixes > 0));
        }
        self.fixed.files.sort_by(|a, b| a.source.path().cmp(b.source.path()));
        self.fixed
    }
}

impl File {
    fn new(workspace: &Workspace, id: FileId) -> Self {
        let (source, encoding) = (workspace.stored(id).source.clone(), workspace.encoding(id));
        Self {
            rewrite: Rewrite::new(source.text()),
            kept: Vec::new(),
            history: FxHashSet::from_iter([fingerprint(source.text())]),
            result: FixedFile { source, encoding, patches: Vec::new(), fixes: 0 },
        }
    }

    /// With what the round has kept, and `fixes`.
    fn with(&self, fixes: &[Fix]) -> Rewrite {
        let patches = self.kept.iter().chain(fixes.iter().flat_map(|fix| &fix.patches));
        self.rewrite.patched(&patches.collect::<Vec<_>>())
    }
}

fn file_of(fix: &Fix) -> FileId {
    fix.patches[0].span.file
}

/// In the order of the text, without those that touch an earlier one. They wait for the next round.
fn apart(mut fixes: Vec<&Fix>) -> Vec<Fix> {
    let extent = |fix: &Fix| {
        let spans = fix.patches.iter().map(|patch| patch.span);
        spans.fold((u32::MAX, 0), |(start, end), span| (start.min(span.start), end.max(span.end)))
    };
    fixes.sort_by_key(|fix| (file_of(fix), extent(fix)));
    fixes.dedup_by(|next, last| file_of(next) == file_of(last) && extent(next).0 <= extent(last).1);
    fixes.into_iter().cloned().collect()
}
