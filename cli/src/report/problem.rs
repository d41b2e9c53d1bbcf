//! A diagnostic with its places worked out, so that a report no longer needs the files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use toscope_core::{
    Diagnostic, FileId, ItemPath, ManualStep, Position, Rule, Severity, SourceFile, Span,
};

use super::excerpt::Excerpt;
use super::fix::Fix;
use crate::load::Template;

pub struct Problem {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub place: Location,
    pub hints: Vec<Hint>,
    pub fixes: Vec<Fix>,
    /// The property, or else the node or other part, that it is about.
    pub subject: Option<ItemPath>,
    /// What the user calls the packed archive that it lies in.
    pub archive: Option<String>,
}

pub struct Hint {
    pub message: String,
    pub place: Option<Location>,
}

pub struct Location {
    pub file: String,
    /// Unlike `file`, the same however the PATH was spelled.
    pub location: PathBuf,
    pub start: Position,
    /// Just past the last character.
    pub end: Position,
    pub excerpt: Excerpt,
}

impl Problem {
    /// Those of a template that are `wanted`, in its order.
    pub fn all(template: &Template, mut wanted: impl FnMut(&Diagnostic) -> bool) -> Vec<Self> {
        let analysis = &template.analysis;
        let (mut places, mut hint_places) = (Cursor::default(), Cursor::default());
        let type_hints = template.type_hints();
        let diagnostics = analysis.diagnostics().iter().filter(|diagnostic| wanted(diagnostic));
        let problems = diagnostics.map(|diagnostic| {
            let file = analysis.file(diagnostic.span.file).unwrap_or(analysis.entry());
            let hints = diagnostic.hints.iter().map(|hint| Hint {
                message: hint.message.clone(),
                place: hint
                    .span
                    .and_then(|at| Some(hint_places.place(template, analysis.file(at.file)?, at))),
            });
            let advice = template.advice(diagnostic).map(String::from);
            let home =
                type_hints.get(&diagnostic.span).filter(|_| diagnostic.rule == Rule::UnknownType);
            let advice = advice.or(home.cloned()).map(|message| Hint { message, place: None });
            let place = places.place(template, file, diagnostic.span);
            let known = |other: &SourceFile| {
                (other.id() == file.id()).then_some((diagnostic.span.start, place.start))
            };
            Problem {
                fixes: Fix::all(template, diagnostic, &|file, at| position(file, at, known(file))),
                subject: diagnostic.property.clone().or_else(|| diagnostic.subject.clone()),
                archive: template.packed_around(file),
                severity: diagnostic.severity,
                code: diagnostic.rule.code(),
                message: diagnostic.message.clone(),
                place,
                hints: hints.chain(advice).collect(),
            }
        });
        problems.collect()
    }

    pub fn of_empty_folder(path: &Path) -> Self {
        let start = Position { line: 1, column: 1 };
        let (file, excerpt) = (path.display().to_string(), Excerpt::of("", 0..0));
        let hint = "hidden files, and those that `.gitignore` or `exclude` names, are passed over";
        Self {
            severity: Severity::Error,
            code: Rule::NotTosca.code(),
            message: "there is no template, library or package to check in this folder".into(),
            place: Location { file, location: path.into(), start, end: start, excerpt },
            hints: vec![Hint { message: hint.into(), place: None }],
            fixes: Vec::new(),
            subject: None,
            archive: None,
        }
    }

    /// What an upgrade has left to do at `span` of `source`, which the user calls `file`.
    pub fn of_manual_step(
        step: &ManualStep,
        file: String,
        source: &SourceFile,
        span: Span,
    ) -> Self {
        let (start, end) = (source.position(span.start), source.position(span.end));
        let excerpt = Excerpt::of(source.text(), span.range());
        Self {
            severity: Severity::Warning,
            code: "left-to-do",
            message: step.problem.clone(),
            place: Location { location: file.clone().into(), file, start, end, excerpt },
            hints: vec![Hint { message: step.advice.clone(), place: None }],
            fixes: Vec::new(),
            subject: None,
            archive: None,
        }
    }

    /// The message, and each hint on a line of its own.
    pub fn full_text(&self) -> String {
        let hints = self.hints.iter().map(|hint| format!("\nhint: {hint}"));
        std::iter::once(self.message.clone()).chain(hints).collect()
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)?;
        let Some(Location { file, start, .. }) = &self.place else { return Ok(()) };
        write!(out, " ({file}:{}:{})", start.line, start.column)
    }
}

/// Counts columns on from the last place. Counting each from the start of its line would take
/// quadratic time on a template that is one long line of JSON.
#[derive(Default)]
struct Cursor<'a> {
    last: Option<(Span, Position)>,
    /// The texts that excerpts are taken from.
    texts: HashMap<FileId, Cow<'a, str>>,
}

impl<'a> Cursor<'a> {
    fn place(&mut self, template: &Template, file: &'a SourceFile, span: Span) -> Location {
        let last = self.last.filter(|(last, _)| last.file == span.file);
        let start = position(file, span.start, last.map(|(last, at)| (last.start, at)));
        self.last = Some((span, start));
        let text = self
            .texts
            .entry(span.file)
            .or_insert_with(|| toscope_ide::without_secrets(template.analysis.as_ref(), file));
        Location {
            file: template.shown(file),
            location: template.location(file),
            start,
            end: position(file, span.end, Some((span.start, start))),
            excerpt: Excerpt::of(text, span.range()),
        }
    }
}

fn position(file: &SourceFile, offset: u32, known: Option<(u32, Position)>) -> Position {
    let on_the_same_line = || {
        // Offset 0 may be that of a byte order mark, which has no column.
        let (from, at) = known.filter(|&(from, _)| from > 0)?;
        let between = file.text().get(from as usize..offset as usize)?;
        let column = || at.column + between.chars().count() as u32;
        (!between.contains(['\n', '\r'])).then(|| Position { column: column(), ..at })
    };
    on_the_same_line().unwrap_or_else(|| file.position(offset))
}
