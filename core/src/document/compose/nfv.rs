//! What a document says of a network function or service: its name, and the overview's tables.

use toscope_check::overview::{Cell, Table};
use toscope_model::nfv::{Flavour, VduKind};
use toscope_model::value::EvalBudget;

use super::context::Context;
use crate::document::content::{Column, Section};
use crate::document::text::Text;
use crate::model::{Evaluator, Shown, Topology};

/// The name and the version of what the entry file describes. The top-level file of a package has
/// its function as its only node.
pub(super) fn product(context: &Context) -> (Option<String>, Option<String>) {
    let (analysis, budget) = (context.analysis, &EvalBudget::default());
    let flavour = Flavour::of(&analysis.types, &analysis.topology, budget);
    let mut nodes = Topology::new(analysis, analysis.entry_topology()).nodes();
    let is_function = flavour.vdus.first().is_some_and(|it| it.kind == VduKind::Vnf);
    let (Some(node), None, true) = (nodes.next(), nodes.next(), is_function) else {
        return (flavour.name, flavour.version);
    };
    let text =
        |name| match Evaluator::new(analysis, budget).parts(node.property(name)?).pop()?.shown {
            Shown::Text(text) => Some(text),
            Shown::Secret | Shown::Unknown => None,
        };
    (text("product_name"), text("software_version"))
}

pub(super) fn section(context: &Context, within: &str, table: &Table) -> Option<Section> {
    let columns = table.columns.iter();
    let columns =
        columns.map(|it| Column { heading: Text::plain(&it.heading), is_numeric: it.is_numeric });
    let mut rows = table.rows.iter().map(|row| vec![row.cells.iter().map(cell).collect()]);
    let mut blocks = context.table_of(columns.collect(), &mut rows);
    blocks.extend(table.notes.iter().map(|note| Context::note(note)));
    context.section(within, table.kind.title(), blocks)
}

fn cell(Cell { text, link, .. }: &Cell) -> Text {
    if link.is_some() { Text::code(text) } else { Text::plain(text) }
}
