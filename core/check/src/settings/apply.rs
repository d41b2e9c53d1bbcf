//! Gives each problem the level that is set for it, and takes out those that are silenced.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity};
use toscope_base::source::FileId;
use toscope_model::config::{Level, Levels, is_adjustable};
use toscope_model::workspace::{ImportGraph, Unit};

use super::comments::{Ignore, read_ignores};
use super::unused::unused_ignores;

pub(crate) struct Settings<'a> {
    graph: &'a ImportGraph,
    ignores: BTreeMap<FileId, Vec<Ignore>>,
    malformed: Vec<Diagnostic>,
    levels: FxHashMap<FileId, Levels>,
}

impl<'a> Settings<'a> {
    pub fn of(graph: &'a ImportGraph) -> Self {
        let Comments { mut ignores, mut malformed } = Comments::of([graph.entry()]);
        let imported = graph.units.remember((), || Comments::of(graph.units.iter().skip(1)));
        ignores.extend(imported.ignores.clone());
        malformed.extend(imported.malformed.iter().cloned());
        malformed.retain(|it| !graph.is_library(it.span.file));
        Self { graph, ignores, malformed, levels: FxHashMap::default() }
    }

    /// It comes before the list is cut, so that what is silenced takes no room there.
    pub fn apply(mut self, report: Report) -> Report {
        if self.graph.config.is_none() && self.ignores.is_empty() && self.malformed.is_empty() {
            return report;
        }
        let mut found = report.into_uncut();
        found.append(&mut self.malformed);
        // Past a limit, what a comment is for may never have been looked at.
        let is_whole = found.iter().all(|it| it.rule != Rule::LimitExceeded);
        let mut listed = Report::default();
        listed.extend(found.into_iter().filter_map(|it| self.adjust(it)));
        if is_whole {
            let unused = unused_ignores(self.graph, &self.ignores);
            listed.extend(unused.into_iter().filter_map(|it| self.adjust(it)));
        }
        listed
    }

    /// The problem as it is to be listed, if it is.
    pub fn adjust(&mut self, mut problem: Diagnostic) -> Option<Diagnostic> {
        let level = if self.is_ignored(&problem) { Some(Level::Off) } else { self.level(&problem) };
        let Some(level) = level.filter(|it| *it != Level::On(problem.severity)) else {
            return Some(problem);
        };
        let is_error = problem.severity == Severity::Error;
        match level {
            _ if is_error && self.leaves_file_unchecked(&problem) => {
                Some(problem.hint("this stays an error, since it leaves the whole file unchecked"))
            }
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

#[derive(Default)]
struct Comments {
    ignores: BTreeMap<FileId, Vec<Ignore>>,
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

fn is_of_import(rule: Rule) -> bool {
    matches!(rule, Rule::MissingImport | Rule::ImportNotLoaded)
}
