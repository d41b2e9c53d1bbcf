//! The table that compares all flavours at all their levels, and says what a total lacks.

use toscope_base::diagnostic::{excerpt, list_names};
use toscope_model::nfv::{Total, Totals, Vdu, VduKind};

use super::cells::{Cells, NOT_KNOWN};
use super::lists::function_kind;
use super::sizes::SizeUnit;
use super::table::{Cell, Origin, Row, Table, TableKind};

#[derive(Default)]
pub(super) struct TotalsTable {
    /// Each with the names of its flavour and its level.
    rows: Vec<([Cell; 2], Totals)>,
    notes: Vec<String>,
}

impl TotalsTable {
    pub fn add(&mut self, name: &str, cells: Cells) {
        let flavour = cells.flavour;
        if flavour.vdus.iter().all(|it| it.kind == VduKind::Pnf) {
            return;
        }
        let mut levels: Vec<_> = cells.listed_levels().map(|it| Some(&*it.id.name)).collect();
        levels.extend(levels.is_empty().then_some(None));
        let default = flavour.level_by_default().filter(|_| flavour.levels.len() > 1);
        let mut is_exact = true;
        for &level in &levels {
            let label = match level {
                Some(it) if default.is_some_and(|default| *default.id.name == *it) => {
                    format!("{it} (default)")
                }
                level => level.unwrap_or_default().into(),
            };
            let it = flavour.totals(level);
            is_exact &=
                [it.instances, it.vcpus, it.memory, it.storage].iter().all(|it| it.is_exact);
            self.rows.push(([Cell::plain(name), Cell::plain(&label)], it));
        }
        let name = excerpt(name, 120);
        if !is_exact {
            self.notes.push(format!("The totals of `{name}` lack {}.", lacking(cells, &levels)));
        }
        self.notes.extend(cells.note_on_levels().map(|note| format!("`{name}`: {note}")));
    }

    pub fn finish(self) -> Option<Table> {
        let memory = SizeUnit::common(self.rows.iter().map(|(_, it)| it.memory.value));
        let storage = SizeUnit::common(self.rows.iter().map(|(_, it)| it.storage.value));
        let rows = self.rows.into_iter().map(|(names, it)| {
            let count = |total: Total| cell(total, total.value.to_string());
            let size = |total: Total, unit: SizeUnit| match total.is_exact {
                true => cell(total, unit.text(total.value)),
                false => cell(total, unit.at_most(total.value)),
            };
            let (memory, storage) = (size(it.memory, memory), size(it.storage, storage));
            let totals = [count(it.instances), count(it.vcpus), memory, storage];
            Row { cells: names.into_iter().chain(totals).collect() }
        });
        let headings = ["Flavour", "Level", "#Instances", "#vCPU", "#Memory", "#Storage"];
        let mut table = Table::new(TableKind::Totals, headings, rows)?;
        table.notes.extend(self.notes);
        Some(table)
    }
}

fn cell(total: Total, text: String) -> Cell {
    let text = match total {
        Total { is_exact: true, .. } => return Cell::plain(&text),
        Total { value: 0, .. } => NOT_KNOWN.into(),
        _ => format!("at least {text}"),
    };
    Cell { origin: Origin::Incomplete, ..Cell::plain(&text) }
}

/// Such as ``the memory of `a` and `b`; the size of `disk` ``.
fn lacking(cells: Cells, levels: &[Option<&str>]) -> String {
    let flavour = cells.flavour;
    let listed = |what: &str, nodes: Vec<usize>| {
        let names = list_names(nodes.iter().map(|&node| cells.name_of(node)), "and");
        (!nodes.is_empty()).then(|| format!("{what} {names}"))
    };
    let vdus = |lacks: &dyn Fn(&Vdu) -> bool| {
        let counted = flavour.vdus.iter().filter(|it| it.kind != VduKind::Pnf);
        counted.filter(|it| lacks(it)).map(|it| it.node).collect()
    };
    let is_machine = |it: &Vdu| it.kind == VduKind::Compute;
    let lacks_all = |it: &Vdu| match it.kind {
        VduKind::Compute => false,
        VduKind::Containers if !it.containers.is_empty() => it.containers.iter().any(|it| {
            let lacks_storage = !it.storage.is_absent() && it.storage.value.is_none();
            it.millicpus.value.is_none() || it.memory.value.is_none() || lacks_storage
        }),
        _ => function_kind(it).is_none(),
    };
    let has_no_count =
        |it: &Vdu| levels.iter().any(|&level| flavour.instances(it, level).is_none());
    let has_odd_disk = |it: &Vdu| it.local_storage.iter().any(|disk| disk.value.is_none());
    let storages = flavour.storages.iter();
    let storages = storages.filter(|it| it.size.value.is_none() || it.is_per_instance.is_none());
    let parts = [
        listed("the number of instances of", vdus(&has_no_count)),
        listed("the vCPUs of", vdus(&|it| is_machine(it) && it.vcpus.value.is_none())),
        listed("the memory of", vdus(&|it| is_machine(it) && it.memory.value.is_none())),
        listed("the local disk of", vdus(&|it| is_machine(it) && has_odd_disk(it))),
        listed("the resources of", vdus(&lacks_all)),
        listed("what is inside", vdus(&|it| function_kind(it).is_some())),
        listed("the size of", storages.map(|it| it.node).collect()),
        (!flavour.has_all_vdus).then(|| "any VDU among the nodes that could not be read".into()),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "what is too large to be counted".into() } else { parts.join("; ") }
}
