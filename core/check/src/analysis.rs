//! Runs the stages from files to diagnostics, and answers questions about the result.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity};
use toscope_base::sort::LeanSort;
use toscope_base::source::{FileId, Patch, SourceFile};
use toscope_model::archive::digests::Unread;
use toscope_model::outline::{OutlineItem, outline};
use toscope_model::topology::{self, Topology};
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_model::workspace::{ImportGraph, Supply, Unit, UnitOrigin, Workspace};

use crate::checks;

/// All that is known about one entry file. It does not change when its workspace does.
pub struct Analysis {
    pub types: Types,
    /// The entry file's; empty if it has none.
    pub topology: Topology,
    diagnostics: Vec<Diagnostic>,
}

/// Analyses the file at `entry` with the files at hand. Any text gives an answer.
pub fn analyze(workspace: &mut Workspace, entry: &str) -> Analysis {
    analyze_with(workspace, entry, &mut |_| Supply::Absent)
}

/// Like [`analyze`](Self::analyze), but asks `supply` for each path or URL that an import
/// leads to and that is not at hand. What it supplies stays in the workspace.
pub fn analyze_with(
    workspace: &mut Workspace,
    entry: &str,
    supply: &mut dyn FnMut(&str) -> Supply,
) -> Analysis {
    let mut report = Report::default();
    let graph = Arc::new(workspace.import_graph(entry, supply, &mut report));
    let mut derived = Report::default();
    let types = Types::new(graph.clone(), &mut derived);
    let is_checked =
        |problem: &Diagnostic| graph.unit(problem.span.file).is_some_and(|unit| unit.checked);
    report.extend(derived.into_vec().into_iter().filter(is_checked));
    let budget = EvalBudget::default();
    checks::check_types(&types, &budget, &mut report);
    let topology = checked_topology(&types, &budget, graph.entry(), &mut report);
    for unit in graph
        .units
        .iter()
        .filter(|it| it.origin == UnitOrigin::Imported && it.template.topology.is_some())
    {
        checked_topology(&types, &budget, unit, &mut report);
    }
    report.extend(budget.into_warning());
    let mut diagnostics = arrange(report.into_vec(), &graph, &topology);
    checks::improve_fixes(&types, &topology, &|it| recheck(&types, it), &mut diagnostics);
    Analysis { types, topology, diagnostics }
}

/// The entry file's errors and warnings after `patches`, for comparing fixes.
fn recheck(types: &Types, patches: &[Patch]) -> Option<Vec<Diagnostic>> {
    let types = types.with_patches(patches);
    let unit = Some(types.graph().entry()).filter(|unit| unit.document.readable)?;
    let mut report = Report::default();
    report.extend(unit.document.diagnostics.iter().chain(&unit.template.problems).cloned());
    let budget = EvalBudget::default();
    checks::check_types(&types, &budget, &mut report);
    checked_topology(&types, &budget, unit, &mut report);
    let problems = report.into_vec().into_iter().filter(|it| it.severity != Severity::Info);
    Some(problems.filter(|it| it.span.file == unit.source.id()).collect())
}

fn checked_topology(
    types: &Types,
    budget: &EvalBudget,
    unit: &Unit,
    report: &mut Report,
) -> Topology {
    let template = unit.template.topology.clone().unwrap_or_default();
    let given =
        if unit.origin == UnitOrigin::Entry { &types.graph().input_values[..] } else { &[] };
    let mut unheard = Report::default();
    let report = if unit.checked { report } else { &mut unheard };
    let before = report.len();
    let mut topology = Topology::new(template, unit.template.dialect, types, report);
    // What is written is checked first, so that no match is blamed on its author.
    let is_checked = unit.checked && topology.is_fully_expanded;
    if is_checked {
        checks::check_topology(types, budget, unit, &topology, report);
    }
    topology.bind(types, given);
    topology.match_requirements(types, budget);
    if is_checked {
        checks::check_meaning(types, budget, unit, &topology, given, report);
    }
    if unit.origin != UnitOrigin::Entry {
        // A selection names a node of the entry file.
        report.since(before).iter_mut().for_each(|problem| problem.subject = None);
    }
    topology
}

/// Puts the diagnostics in the order of the text, each once, and gives each its subject.
fn arrange(
    mut diagnostics: Vec<Diagnostic>,
    graph: &ImportGraph,
    topology: &Topology,
) -> Vec<Diagnostic> {
    // Aliases, copies and shared templates bring one piece of text to several places.
    let mut seen = FxHashSet::default();
    diagnostics.retain(|problem| seen.insert((problem.span, problem.message.clone())));
    // What is wrong with an archive comes before its files, and given values come after them.
    let of_archive =
        |file| graph.package.iter().flat_map(|it| &it.sources).any(|it| it.id() == file);
    diagnostics.lean_sort_by_key(|Diagnostic { span, severity, .. }| {
        (!of_archive(span.file), graph.index_of(span.file).ok_or(span.file), span.start, *severity)
    });
    find_subjects(&mut diagnostics, graph.entry(), topology);
    diagnostics
}

/// Gives those without a subject the innermost part that they lie in. They are in the text's order.
fn find_subjects(diagnostics: &mut [Diagnostic], entry: &Unit, topology: &Topology) {
    let mut lacking: Vec<_> = diagnostics.iter_mut().filter(|it| it.subject.is_none()).collect();
    lacking.iter_mut().for_each(|problem| problem.property = None);
    lacking.retain(|problem| problem.span.file == entry.source.id());
    if lacking.is_empty() {
        return;
    }
    // An inner part comes after the one around it.
    for OutlineItem { selection, span } in outline(entry, topology) {
        let first = lacking.partition_point(|problem| problem.span.start < span.start);
        let near = lacking[first..].iter_mut().take_while(|problem| problem.span.start <= span.end);
        for problem in near.filter(|problem| span.contains(problem.span)) {
            problem.subject = Some(selection.clone());
        }
    }
}

impl Analysis {
    /// The entry file's first, then by file and by place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn entry(&self) -> &SourceFile {
        &self.entry_unit().source
    }

    /// Any file that a span of this analysis lies in, the built-in ones too.
    pub fn file(&self, id: FileId) -> Option<&SourceFile> {
        self.types.graph().source(id)
    }

    /// The entry file and all that it draws on, the built-in ones too.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.types.graph().units.iter().map(|unit| &*unit.source)
    }

    /// The paths and URLs that imports lead to and that were not at hand.
    pub fn missing(&self) -> &[String] {
        &self.types.graph().missing
    }

    /// The `tosca_definitions_version` that the entry file is read as.
    pub fn dialect(&self) -> &str {
        let unit = self.entry_unit();
        let written = unit
            .document
            .root
            .as_ref()
            .and_then(|root| root.get("tosca_definitions_version")?.text());
        let dialect = unit.template.dialect;
        written
            .filter(|it| dialect.name_prefix.is_some_and(|prefix| it.starts_with(prefix)))
            .unwrap_or(dialect.name())
    }

    /// The same for people, such as "TOSCA 1.3".
    pub fn dialect_title(&self) -> &str {
        self.entry_unit().template.dialect.title
    }

    /// False while the entry file is not valid YAML. The model is then only a best guess.
    pub fn is_readable(&self) -> bool {
        self.entry_unit().document.readable
    }

    /// False for empty text, prose and other tools' YAML.
    pub fn is_tosca(&self) -> bool {
        self.entry_unit().is_tosca
    }

    /// The topology as `toscope graph` prints it.
    pub fn graph(&self) -> serde_json::Value {
        topology::export(self.dialect(), &self.types, &self.topology)
    }

    /// The same as YAML.
    pub fn graph_as_yaml(&self) -> String {
        toscope_yaml::patch::to_yaml(&self.graph())
    }

    /// Each node of the entry file, followed by its requirement assignments; then its groups,
    /// policies, steps and types.
    pub fn outline(&self) -> Vec<OutlineItem> {
        outline(self.entry_unit(), &self.topology)
    }

    pub fn has_input(&self, name: &str) -> bool {
        self.topology.inputs.get(name).is_some()
    }

    /// The path or URL of the file whose absence `problem` tells of.
    pub fn wanted_by(&self, problem: &Diagnostic) -> Option<&str> {
        let is_of_import = matches!(problem.rule, Rule::MissingImport | Rule::ImportNotLoaded);
        self.types.graph().wanted.get(&problem.span).filter(|_| is_of_import).map(String::as_str)
    }

    /// The file at `path`, if this analysis has read it.
    pub fn file_at(&self, path: &str) -> Option<&SourceFile> {
        let graph = self.types.graph();
        let of_package = graph.package.iter().flat_map(|package| &package.sources);
        let units = graph.units.iter().map(|unit| &unit.source);
        let mut sources = units.chain(of_package).chain(&graph.other_sources);
        sources.find(|source| source.path() == path).map(|source| &**source)
    }

    /// The files of the project that the host must read before they can be verified.
    pub fn unread(&self) -> &[Unread] {
        &self.types.graph().unread
    }

    pub fn entry_unit(&self) -> &Unit {
        self.types.graph().entry()
    }
}
