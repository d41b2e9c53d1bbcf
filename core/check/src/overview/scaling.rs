//! The tables of how a flavour scales: the instances at each level, and the aspects.

use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_base::limits::OVERVIEW_LEVELS;
use toscope_model::nfv::{self, Aspect, Level, Vdu, VduKind};

use super::cells::{Cells, MOST_ITEMS, NOT_KNOWN, merged};
use super::lists::function_kind;
use super::table::{Cell, Row, Table, TableKind};

impl<'a> Cells<'a> {
    pub fn listed_levels(self) -> impl Iterator<Item = &'a Level> + Clone {
        self.flavour.levels.iter().take(OVERVIEW_LEVELS)
    }

    pub fn note_on_levels(self) -> Option<String> {
        let count = self.flavour.levels.len();
        (count > OVERVIEW_LEVELS)
            .then(|| format!("Only the first {OVERVIEW_LEVELS} of {count} levels are listed."))
    }

    pub fn levels(self) -> Option<Table> {
        let flavour = self.flavour;
        if flavour.levels.is_empty() && flavour.tables.is_empty() {
            return None;
        }
        let rows = flavour.vdus.iter().filter(|it| it.kind != VduKind::Pnf).map(|vdu| {
            let initial = flavour.initial_delta(&vdu.tables).map(|it| self.number(&it.amount));
            let counts = self.listed_levels().map(|level| self.instances(vdu, &level.id.name));
            let cells = [self.node(vdu.node), initial.unwrap_or_default()].into_iter();
            Row { cells: cells.chain(counts).collect() }
        });
        let is_service = flavour.vdus.iter().all(|it| function_kind(it).is_some());
        let first = [if is_service { "Function" } else { "VDU" }, "#Initial delta"];
        let levels = self.level_headings("");
        let headings = first.into_iter().chain(levels.iter().map(String::as_str));
        let mut table = Table::new(TableKind::Levels, headings, rows)?;
        table.notes.extend(self.note_on_levels());
        (table.columns.len() > 1).then_some(table)
    }

    pub fn aspects(self) -> Option<Table> {
        let rows = self.flavour.aspects.iter().map(|aspect| {
            let policy = &self.topology.template.policies[aspect.policy].name;
            let first = Cell {
                link: Some(ItemPath::policy(policy).in_file(self.file)),
                problems: self.problems.within(aspect.id.name.span()),
                ..Cell::plain(&aspect.id.name)
            };
            // The aspect of a network service lists its scale levels, and has no steps.
            let steps = match aspect.scale_levels.is_empty() {
                true => [self.number(&aspect.max_scale_level), self.texts(&aspect.steps)],
                false => Default::default(),
            };
            let levels = self.listed_levels().map(|level| {
                let given = level.scale_levels.get(&aspect.id.name);
                given.map(|(_, field)| self.number(field)).unwrap_or_default()
            });
            let cells = [first].into_iter().chain(steps).chain([self.deltas(aspect)]);
            Row { cells: cells.chain(levels).collect() }
        });
        let levels = self.level_headings("At ");
        let first = ["Aspect", "#Max scale level", "Step deltas", "A step adds"];
        let headings = first.into_iter().chain(levels.iter().map(String::as_str));
        let mut table = Table::new(TableKind::Aspects, headings, rows)?;
        table.notes.extend(self.note_on_levels());
        Some(table)
    }

    fn level_headings(self, start: &str) -> Vec<String> {
        self.listed_levels().map(|it| format!("#{start}{}", excerpt(&it.id.name, 120))).collect()
    }

    /// Only a number that a policy lists can be edited. The others follow from the deltas.
    fn instances(self, vdu: &Vdu, level: &str) -> Cell {
        if let Some(listed) = self.flavour.listed_instances(vdu, level) {
            return self.number(listed);
        }
        let count = self.flavour.instances(vdu, Some(level));
        Cell::plain(&count.map_or(NOT_KNOWN.into(), |it| it.to_string()))
    }

    /// Such as `2 × worker`, with the name of the delta if its policy has several.
    fn deltas(self, aspect: &Aspect) -> Cell {
        let tables = aspect.deltas.iter().map(|&it| &self.flavour.tables[it]);
        let tables = tables.filter(|it| it.kind == nfv::TableKind::Deltas && !it.is_bitrate);
        let cells = tables.flat_map(|table| {
            let targets = self.nodes(table.targets.iter().copied().take(MOST_ITEMS + 1)).text;
            table.entries.iter().map(move |entry| {
                let Cell { text: count, problems, .. } = self.number(&entry.amount);
                let text = match table.entries.len() {
                    1 => format!("{count} × {targets}"),
                    _ => format!("{count} × {targets} ({})", entry.id.name),
                };
                Cell { problems, ..Cell::plain(&text) }
            })
        });
        merged(cells, "; ")
    }
}
