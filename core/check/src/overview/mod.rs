//! The tables that describe a network function or service, for the page and for documents.

mod cells;
mod editing;
mod lists;
mod problems;
mod scaling;
mod sizes;
mod table;
mod totals;

use rustc_hash::FxHashMap;
use toscope_model::nfv::{Flavour, VduKind};
use toscope_model::topology::Topology;
use toscope_model::value::EvalBudget;

use crate::analysis::Analysis;
use cells::Cells;
pub use editing::{Editing, Notation};
use problems::ProblemIndex;
pub use table::{Cell, Column, FlavourTables, Origin, Overview, Row, Table, TableKind};
use totals::TotalsTable;

impl Overview {
    pub fn of(analysis: &Analysis) -> Self {
        let (types, budget) = (&analysis.types, &EvalBudget::default());
        let (problems, users) = (&ProblemIndex::new(analysis), sole_users(analysis));
        let (mut totals, mut flavours) = (TotalsTable::default(), Vec::new());
        for named in analysis.topologies() {
            let user = users.get(named.file).copied().flatten();
            let passed =
                user.map(|(outer, node)| named.topology.in_place_of(types, budget, outer, node));
            let topology = passed.as_deref().unwrap_or(named.topology);
            let flavour = &Flavour::of(types, topology, budget);
            if !has_parts(flavour) {
                continue;
            }
            let cells = Cells { types, topology, flavour, file: named.file, problems };
            totals.add(named.name, cells);
            let (name, file) = (named.name.into(), named.file.into());
            flavours.push(FlavourTables { name, file, tables: cells.tables() });
        }
        Self { totals: totals.finish(), flavours }
    }

    /// Whether [`of`](Self::of) would give any table. It takes less work.
    pub fn exists_for(analysis: &Analysis) -> bool {
        let budget = &EvalBudget::default();
        analysis
            .topologies()
            .any(|it| has_parts(&Flavour::of(&analysis.types, it.topology, budget)))
    }
}

/// The top-level file of a VNF package has nothing but the VNF.
fn has_parts(flavour: &Flavour) -> bool {
    let is_lone_function = matches!(&flavour.vdus[..], [only] if only.kind == VduKind::Vnf)
        && flavour.links.is_empty()
        && flavour.connection_points.is_empty();
    !flavour.is_empty() && !is_lone_function
}

/// By the file of a substitute, the node that gives its inputs their values. Several nodes may give
/// different ones, and then it is described by its own defaults.
fn sole_users(analysis: &Analysis) -> FxHashMap<&str, Option<(&Topology, usize)>> {
    let mut users = FxHashMap::default();
    for outer in analysis.topologies().map(|it| it.topology) {
        for node in 0..outer.nodes.len() {
            for inner in analysis.substitutes(outer, node).candidates {
                users.entry(inner.file).and_modify(|it| *it = None).or_insert(Some((outer, node)));
            }
        }
    }
    users
}
