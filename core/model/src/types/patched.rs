//! What names would mean if some text were other than it is.

use std::sync::Arc;

use toscope_base::diagnostic::Report;
use toscope_base::source::{Patch, SourceFile};
use toscope_syntax::grammar;

use crate::types::Types;
use crate::workspace::{ImportTarget, Unit, Units};

impl Types {
    /// The types of the same files with `patches` applied. No new import is followed.
    pub fn with_patches(&self, patches: &[Patch]) -> Types {
        let graph = self.graph();
        let (units, imported) = if patches.iter().all(|it| graph.index_of(it.span.file) == Some(0))
        {
            (graph.units.with_entry(patched(graph.entry(), patches)), self.imported.as_ref())
        } else {
            let mut units = Units::default();
            graph.units.iter().for_each(|unit| _ = units.push(patched(unit, patches)));
            (units, None)
        };
        Types::over(imported, Arc::new(graph.with_units(units)), &mut Report::default())
    }
}

fn patched(unit: &Unit, patches: &[Patch]) -> Unit {
    let (id, path) = (unit.source.id(), unit.source.path());
    if patches.iter().all(|patch| patch.span.file != id) {
        return unit.clone();
    }
    let source = SourceFile::new(id, path.into(), unit.source.patched(patches));
    let document = toscope_yaml::parse(&source);
    let template = toscope_syntax::read(&source, document.root.as_ref(), unit.template.dialect);
    let target_of = |import: &grammar::Import| {
        let known = unit
            .imports()
            .find(|(old, _)| old.file == import.file && old.repository == import.repository);
        known.map_or(ImportTarget::Missing, |(_, target)| target)
    };
    Unit {
        targets: template.imports.iter().map(target_of).collect(),
        source: source.into(),
        document: document.into(),
        template: template.into(),
        ..*unit
    }
}
