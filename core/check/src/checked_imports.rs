//! Derives and checks the types of imported files once, for all entry files that import the same.

use std::sync::Arc;

use toscope_base::diagnostic::{Findings, Report, Severity};
use toscope_model::types::{ImportedTypes, Types};
use toscope_model::value::{EvalBudget, Spending};
use toscope_model::workspace::ImportGraph;

use crate::rules;

pub(crate) struct CheckedImports {
    pub types: Arc<ImportedTypes>,
    findings: Findings,
    spending: Spending,
}

impl CheckedImports {
    /// `None` where the imports lead back to the entry file.
    pub fn of(graph: &ImportGraph) -> Option<Arc<Self>> {
        graph.without_entry(Self::new, |it| it.spending.is_final())
    }

    fn new(graph: ImportGraph) -> Self {
        // The loader reports these. They are here so that no value gets a second error.
        let units = graph.units.iter().filter(|unit| unit.checked);
        let read = units.flat_map(|it| it.document.diagnostics.iter().chain(&it.template.problems));
        let mut report = Report::default();
        report.exempt(graph.libraries.clone());
        report.extend(read.filter(|it| it.severity == Severity::Error).cloned());
        let (reported, budget) = (report.len(), EvalBudget::default());
        let types = ImportedTypes::new(graph, &mut report, |types, report| {
            rules::check_types(types, &budget, None, report);
        });
        let (findings, spending) = (report.into_findings(reported), budget.into_spending());
        Self { types: Arc::new(types), findings, spending }
    }
}

/// Reports the problems of all types, and gives what is left of the budget.
pub(crate) fn check_all_types(
    types: &Types,
    imports: Option<&CheckedImports>,
    report: &mut Report,
) -> EvalBudget {
    let imports = imports.filter(|_| types.shares_imports());
    let budget = imports.map(|it| EvalBudget::after(&it.spending)).unwrap_or_default();
    rules::check_types(types, &budget, imports.map(|it| &it.findings), report);
    budget
}
