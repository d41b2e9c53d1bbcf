//! Holds the upgraded files against a new analysis, so that no error and no change is silent.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity, displayed};
use toscope_base::source::{FileId, SourceFile, Span};
use toscope_check::Analysis;
use toscope_model::workspace::Workspace;
use toscope_syntax::dialect::Dialect;

use super::pass::Note;
use super::project::Root;
use super::request::{Comparison, Difference, ManualStep, UpgradeHost};
use super::text::Text;

/// The notes of the steps, and what else is wrong or different in `upgraded`.
pub(super) fn manual_steps(
    upgraded: &mut Workspace,
    roots: Vec<Root>,
    texts: &BTreeMap<FileId, Text>,
    target: &Dialect,
    host: &mut dyn UpgradeHost,
    compare: Comparison,
) -> Vec<ManualStep> {
    let present = texts.iter().map(|(id, it)| (*id, it.present())).collect();
    let mut list = List { texts, present, steps: Vec::new(), lines: FxHashSet::default() };
    for text in texts.values() {
        text.notes.iter().for_each(|it| list.add(&text.source, it.clone(), None));
    }
    let is_changed = |file: &SourceFile| texts.get(&file.id()).is_some_and(|it| it.changes > 0);
    for Root { entry, before, .. } in
        roots.into_iter().filter(|it| it.before.files().any(is_changed))
    {
        let after = host.analyze(upgraded, &entry);
        list.old_errors(&before, &after);
        list.new_errors(&before, &after, target);
        // Beside an error, much differs that has no other cause.
        if errors(&after).next().is_none() {
            let entry = before.entry().span(0..0);
            compare(before, after).into_iter().for_each(|it| list.difference(it, entry));
        }
    }
    list.steps.sort_by(|a, b| (&a.path, a.span, &a.problem).cmp(&(&b.path, b.span, &b.problem)));
    list.steps.dedup_by(|a, b| (&a.path, a.span, &a.problem) == (&b.path, b.span, &b.problem));
    list.steps
}

struct List<'a> {
    texts: &'a BTreeMap<FileId, Text>,
    present: BTreeMap<FileId, SourceFile>,
    steps: Vec<ManualStep>,
    /// Those of the upgraded texts that have a step.
    lines: FxHashSet<(FileId, u32)>,
}

impl List<'_> {
    fn old_errors(&mut self, before: &Analysis, after: &Analysis) {
        let faulty: FxHashSet<_> = errors(after).map(|it| it.span.file).collect();
        let all: Vec<_> = errors(before).collect();
        for in_file in all.chunk_by(|a, b| a.span.file == b.span.file) {
            let Some(file) = before.file(in_file[0].span.file) else { continue };
            let problem = match in_file {
                [only] => format!("the file had an error before the upgrade: {}", only.message),
                [first, ..] => format!(
                    "the file had {} errors before the upgrade; the first: {}",
                    in_file.len(),
                    first.message
                ),
                [] => continue,
            };
            let note =
                |advice: &str| Note { span: in_file[0].span, problem, advice: advice.into() };
            if faulty.contains(&file.id()) {
                let advice =
                    "what could not be understood is not upgraded; mend that, best in the old file";
                self.add(file, note(advice), None);
            } else {
                self.add_once(
                    file,
                    note("check that the result, which has none, says what was meant"),
                    None,
                );
            }
        }
    }

    fn new_errors(&mut self, before: &Analysis, after: &Analysis, target: &Dialect) {
        let line =
            |span: Span| Some((span.file, before.file(span.file)?.position(span.start).line));
        let known: FxHashSet<_> =
            errors(before).filter_map(|it| Some((line(it.span)?, it.rule))).collect();
        for error in errors(after) {
            let text = self.texts.get(&error.span.file);
            let span = text.map_or(error.span, |it| it.first_place(error.span));
            let Some(file) = text.map(|it| &*it.source).or(after.file(span.file)) else { continue };
            if line(span).is_some_and(|it| known.contains(&(it, error.rule))) {
                continue;
            }
            let hint = error.hints.iter().find(|it| it.span.is_none()).map(|it| it.message.clone());
            let advice = hint.unwrap_or_else(|| match error.rule {
                Rule::InvalidRefinement => format!(
                    "widen the parent's definition or choose another parent, since a type of {} only narrows what it inherits",
                    target.title
                ),
                rule => {
                    format!("{} does not accept this; see the rule `{}`", target.title, rule.code())
                }
            });
            self.add_once(
                file,
                Note { span, problem: error.message.clone(), advice },
                Some(error.span),
            );
        }
    }

    fn difference(&mut self, Difference { message, old, new }: Difference, entry: Span) {
        let [old, new] = [old, new].map(|it| it.filter(|it| self.texts.contains_key(&it.file)));
        let file = new.or(old).unwrap_or(entry).file;
        let Some(text) = self.texts.get(&file).or(self.texts.values().next()) else { return };
        let span = new.map(|it| text.first_place(it)).or(old).unwrap_or(text.source.span(0..0));
        let mut places = old.filter(|it| it.file == span.file).into_iter().chain([span]);
        if places.any(|it| text.explained.range(it.start..=it.end).next().is_some()) {
            return;
        }
        let problem = format!("the upgrade changes the meaning: {message}");
        let advice = "check that this is what you want".into();
        self.add_once(&text.source, Note { span, problem, advice }, new);
    }

    /// Unless its line has a step already, which then is the cause.
    fn add_once(&mut self, file: &SourceFile, note: Note, now: Option<Span>) {
        if !self.lines.contains(&(file.id(), self.step(file, note.clone(), now).after.line)) {
            self.add(file, note, now);
        }
    }

    fn add(&mut self, file: &SourceFile, note: Note, now: Option<Span>) {
        let step = self.step(file, note, now);
        self.lines.insert((file.id(), step.after.line));
        self.steps.push(step);
    }

    /// `note` has its place in the first text, and `now` is that in the upgraded one.
    fn step(
        &self,
        file: &SourceFile,
        Note { span, problem, advice }: Note,
        now: Option<Span>,
    ) -> ManualStep {
        let before = file.position(span.start);
        let after = self.texts.get(&file.id()).map_or(before, |text| {
            let start = now
                .map_or_else(|| text.rewrite.to_present(span.start as usize) as u32, |it| it.start);
            self.present[&file.id()].position(start)
        });
        let [path, problem, advice] =
            [file.path(), &problem, &advice].map(|it| displayed(it).into());
        ManualStep { path, span, before, after, problem, advice }
    }
}

/// Digests are renewed when the files are saved.
fn errors(analysis: &Analysis) -> impl Iterator<Item = &Diagnostic> {
    analysis
        .diagnostics()
        .iter()
        .filter(|it| it.severity == Severity::Error && it.rule != Rule::DigestMismatch)
}
