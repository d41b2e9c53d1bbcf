//! Runs the stages from files to diagnostics.

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Report, Severity};
use toscope_base::source::Patch;
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_model::workspace::{Supply, Unit, UnitOrigin, Workspace, location};
use toscope_syntax::grammar::TopologyTemplate;

use crate::analysis::Analysis;
use crate::checked_imports::{CheckedImports, check_all_types};
use crate::ordering::sort_diagnostics;
use crate::settings::Settings;
use crate::topologies::UnknownTopology;
use crate::topology_list::TopologyList;
use crate::{fixes, fragments, libraries, rules};

/// Analyses the file at `entry` with the files at hand. Any text gives an answer.
pub fn analyze(workspace: &mut Workspace, entry: &str) -> Analysis {
    analyze_with(workspace, entry, &mut |_| Supply::Absent)
}

/// Like [`analyze`], but asks `supply` for each path or URL that an import
/// leads to and that is not at hand. What it supplies stays in the workspace.
pub fn analyze_with(
    workspace: &mut Workspace,
    entry: &str,
    supply: &mut dyn FnMut(&str) -> Supply,
) -> Analysis {
    analyze_within(workspace, entry, None, supply)
}

/// Analyses the topology that `whole` calls `name`, with its file as the entry file. `name` may also
/// be the path of any file of the package that has a topology.
pub fn analyze_topology(
    workspace: &mut Workspace,
    whole: &Analysis,
    name: &str,
    supply: &mut dyn FnMut(&str) -> Supply,
) -> Result<Analysis, UnknownTopology> {
    let graph = whole.types.graph();
    let outer = graph.outer.and_then(|it| graph.source(it)).unwrap_or(whole.entry()).path();
    let unknown = match whole.topology_named(name) {
        Ok(found) => return Ok(analyze_within(workspace, found.file, Some(outer), supply)),
        Err(unknown) => unknown,
    };
    let file = graph.package.as_ref().and_then(|it| it.find(&location::join(&it.root, name)));
    let opened = file.map(|file| analyze_within(workspace, &file, Some(outer), supply));
    opened.filter(|it| it.entry_unit().template.topology.is_some()).ok_or(unknown)
}

fn analyze_within(
    workspace: &mut Workspace,
    entry: &str,
    outer: Option<&str>,
    supply: &mut dyn FnMut(&str) -> Supply,
) -> Analysis {
    let mut report = Report::default();
    let graph = Arc::new(workspace.import_graph_within(entry, outer, supply, &mut report));
    report.exempt(graph.libraries.clone());
    let imports = CheckedImports::of(&graph);
    let imports = imports.as_deref();
    let types = Types::over(imports.map(|it| &it.types), graph.clone(), &mut report);
    let budget = check_all_types(&types, imports, &mut report);
    let mut topologies = entry_topologies(&types, &budget, &mut report);
    let of_entry = topologies.len();
    let is_other = |it: &&Unit| matches!(it.origin, UnitOrigin::Imported | UnitOrigin::Companion);
    // What a blueprint imports is part of its own topology.
    let is_blueprint = graph.entry().template.dialect.blueprint;
    for unit in graph.units.with_topology().filter(is_other).filter(|_| !is_blueprint) {
        if let Some(template) = unit.template.topology.clone() {
            topologies.push((unit, checked_topology(&types, &budget, unit, template, &mut report)));
        }
    }
    rules::check_flavours(&types, &budget, &topologies, &mut report);
    report.extend(budget.into_problems(graph.entry().source.span(0..0)));
    let mut unresolved = report.take_unresolved();
    rules::check_unloaded_imports(&types, &mut unresolved, &mut report);
    let mut settings = Settings::of(&graph);
    let report = libraries::fold_libraries(&types, &topologies, &unresolved, &mut settings, report);
    let others = topologies.split_off(of_entry);
    let (_, topology) = topologies.swap_remove(0);
    let topologies = TopologyList::new(&types, &topology, others);
    let report = settings.apply(report);
    let mut diagnostics = sort_diagnostics(report.into_vec(), &graph, &topology);
    fixes::improve_fixes(&types, &topology, &|it| recheck(&types, imports, it), &mut diagnostics);
    Analysis { types, topology, topologies, diagnostics }
}

/// The entry file's errors and warnings after `patches`, for comparing fixes.
fn recheck(
    types: &Types,
    imports: Option<&CheckedImports>,
    patches: &[Patch],
) -> Option<Vec<Diagnostic>> {
    let types = types.with_patches(patches);
    let unit = Some(types.graph().entry()).filter(|unit| unit.document.readable)?;
    let mut report = Report::default();
    report.extend(unit.document.diagnostics.iter().chain(&unit.template.problems).cloned());
    let budget = check_all_types(&types, imports, &mut report);
    checked_topology(&types, &budget, unit, types.graph().topology_of(unit), &mut report);
    let problems = report.into_vec().into_iter().filter(|it| it.severity != Severity::Info);
    Some(problems.filter(|it| it.span.file == unit.source.id()).collect())
}

/// The entry file's topology; that of a fragment once within each parent.
fn entry_topologies<'a>(
    types: &'a Types,
    budget: &EvalBudget,
    report: &mut Report,
) -> Vec<(&'a Unit, Topology)> {
    let (graph, entry) = (types.graph(), types.graph().entry());
    if entry.template.dialect.blueprint {
        let merged = graph.merged_blueprint(report);
        return vec![(entry, checked_topology(types, budget, entry, merged, report))];
    } else if graph.parents().nth(1).is_none() {
        return vec![(
            entry,
            checked_topology(types, budget, entry, graph.topology_of(entry), report),
        )];
    }
    let within = graph.parents().map(|parent| {
        let (template, before) = (graph.topology_within(Some(parent)), report.len());
        let topology = checked_topology(types, budget, entry, template, report);
        ((entry, topology), report.split_off(before))
    });
    let (topologies, found) = within.unzip();
    report.extend(fragments::join_parents(graph, found));
    topologies
}

fn checked_topology(
    types: &Types,
    budget: &EvalBudget,
    unit: &Unit,
    template: Arc<TopologyTemplate>,
    report: &mut Report,
) -> Topology {
    let given =
        if unit.origin == UnitOrigin::Entry { &types.graph().input_values[..] } else { &[] };
    let mut discarded = Report::default();
    let report = if unit.checked { report } else { &mut discarded };
    let before = report.len();
    let mut topology = Topology::new(template, unit.template.dialect, types, report);
    // What is written is checked first, so that no match is blamed on its author.
    let is_checked = unit.checked && topology.is_fully_expanded;
    let arrivals =
        is_checked.then(|| rules::check_topology(types, budget, unit, &topology, report));
    topology.bind(types, given);
    topology.match_requirements(types, budget);
    if let Some(arrivals) = arrivals {
        rules::check_matched_topology(types, budget, unit, &topology, given, arrivals, report);
    }
    if unit.origin != UnitOrigin::Entry {
        // A problem in the text of another file, such as a default there, gets its subject later.
        for problem in report.since(before) {
            let subject = problem.subject.take().filter(|_| problem.span.file == unit.source.id());
            problem.subject = subject.map(|subject| subject.in_file(unit.source.path()));
        }
    }
    topology
}
