//! Gives each problem the level that is set for it, and takes out those that are silenced.

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity};
use toscope_base::source::FileId;
use toscope_model::config::{Level, Levels, is_adjustable};
use toscope_model::workspace::{ImportGraph, Unit};

use super::comments::{Ignore, read_ignores};
use super::unused::unused_ignores;

/// It comes before the list is cut, so that what is silenced takes no room there.
pub(crate) fn apply_settings(graph: &ImportGraph, report: Report) -> Report {
    let Comments { ignores, mut malformed } = Comments::of([graph.entry()]);
    let imported = graph.units.remember((), || Comments::of(graph.units.iter().skip(1)));
    malformed
        .extend(imported.malformed.iter().filter(|it| !graph.is_library(it.span.file)).cloned());
    let has_ignores = !ignores.is_empty() || !imported.ignores.is_empty();
    if graph.config.is_none() && !has_ignores && malformed.is_empty() {
        return report;
    }
    let mut settings =
        Settings { graph, ignores, imported: &imported, levels: FxHashMap::default() };
    let mut listed = Report::default();
    let found = report.into_uncut();
    // Past a limit, what a comment is for may never have been looked at.
    let is_whole = found.iter().all(|it| it.rule != Rule::LimitExceeded);
    listed.extend(found.into_iter().chain(malformed).filter_map(|it| settings.adjust(it)));
    let own = settings.ignores.get(&graph.entry().source.id()).filter(|_| is_whole);
    let unused = own.map(|own| unused_ignores(graph, own)).unwrap_or_default();
    listed.extend(unused.into_iter().filter_map(|it| settings.adjust(it)));
    listed
}

#[derive(Default)]
struct Comments {
    ignores: FxHashMap<FileId, Vec<Ignore>>,
    malformed: Vec<Diagnostic>,
}

impl Comments {
    fn of<'u>(units: impl IntoIterator<Item = &'u Unit>) -> Self {
        let mut all = Self::default();
        for unit in units.into_iter().filter(|unit| unit.checked) {
            let found = read_ignores(unit, &mut all.malformed);
            all.ignores.extend((!found.is_empty()).then(|| (unit.source.id(), found)));
        }
        all
    }
}

struct Settings<'a> {
    graph: &'a ImportGraph,
    /// Of the entry file, and of the other files that have a problem.
    ignores: FxHashMap<FileId, Vec<Ignore>>,
    imported: &'a Comments,
    levels: FxHashMap<FileId, Levels>,
}

impl Settings<'_> {
    fn adjust(&mut self, mut problem: Diagnostic) -> Option<Diagnostic> {
        let level = match self.is_ignored(&problem) {
            true => Some(Level::Off),
            false => self.level(&problem),
        };
        let Some(level) = level.filter(|it| *it != Level::On(problem.severity)) else {
            return Some(problem);
        };
        let is_error = problem.severity == Severity::Error;
        match level {
            _ if is_error && self.leaves_file_unchecked(&problem) => Some(problem.hint(
                "this stays an error, since nothing else in the file is checked; `exclude` passes over a file",
            )),
            Level::On(severity) => {
                problem.severity = severity;
                Some(problem)
            }
            // This one error stands for all that needs the import.
            Level::Off if is_error && is_of_import(problem.rule) => {
                problem.severity = Severity::Info;
                self.adjust(problem.with_rule(Rule::NotChecked))
            }
            Level::Off => None,
        }
    }

    /// Notes the comments that it has a use for.
    fn is_ignored(&mut self, problem: &Diagnostic) -> bool {
        let file = problem.span.file;
        if let Some(ignores) = self.imported.ignores.get(&file) {
            self.ignores.entry(file).or_insert_with(|| ignores.clone());
        }
        let Some((ignores, unit)) = self.ignores.get_mut(&file).zip(self.graph.unit(file)) else {
            return false;
        };
        if Report::stands_for_more(problem) {
            ignores.iter_mut().for_each(|it| it.is_used |= it.rule == problem.rule);
            return false;
        }
        let line = unit.source.line_of(problem.span.start as usize);
        let first = ignores.partition_point(|it| it.line < line);
        let mut on_line = ignores[first..].iter_mut().take_while(|it| it.line == line);
        on_line.find(|it| it.rule == problem.rule).map(|it| it.is_used = true).is_some()
    }

    fn level(&mut self, problem: &Diagnostic) -> Option<Level> {
        let config = self.graph.config.as_ref().filter(|_| is_adjustable(problem.rule))?;
        let file = self.graph.source(problem.span.file)?;
        let levels = self.levels.entry(file.id()).or_insert_with(|| config.levels(file.path()));
        levels.of(problem.rule)
    }

    /// An archive that cannot be entered has an entry file that is not checked, and its errors lie
    /// in no unit.
    fn leaves_file_unchecked(&self, problem: &Diagnostic) -> bool {
        !self.graph.unit(problem.span.file).unwrap_or(self.graph.entry()).checked
    }
}

fn is_of_import(rule: Rule) -> bool {
    matches!(rule, Rule::MissingImport | Rule::ImportNotLoaded)
}
