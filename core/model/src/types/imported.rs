//! Derives the types of imports without an entry file, and lays entry files over them.

use std::sync::{Arc, Mutex, PoisonError};

use toscope_base::diagnostic::Report;

use super::scopes::declared_names;
use super::{ImportedTypes, Sought, Types};
use crate::workspace::{ImportGraph, Importer};

impl ImportedTypes {
    /// Of a graph [without its entry file](ImportGraph::without_entry). What `check` looks for in
    /// vain is noted too, so its findings hold for each entry file that is laid over the result.
    pub fn new(
        graph: ImportGraph,
        report: &mut Report,
        check: impl FnOnce(&Types, &mut Report),
    ) -> Self {
        let importer = Importer::of(graph.entry());
        let mut types = Types::named(Arc::new(graph));
        types.open = Some(Mutex::default());
        types.derive_own(report);
        check(&types, report);
        let Types { shared: mut layers, own, names, open, .. } = types;
        layers.push(Arc::new(own));
        let open = open.unwrap_or_default().into_inner().unwrap_or_else(PoisonError::into_inner);
        Self { layers, built_in: names.built_in, scopes: names.scopes, importer, open }
    }

    /// Whether they mean with the entry file of `graph` what they mean without it.
    fn hold_for(&self, graph: &ImportGraph) -> bool {
        let entry = graph.entry();
        let redefines = entry.template.types.iter().any(|it| {
            let (kind, name) = (it.kind as usize, it.name.as_str());
            let is_built_in =
                self.built_in[kind].contains_key(name.strip_prefix("tosca:").unwrap_or(name));
            is_built_in || self.layers.iter().any(|layer| layer.defined[kind].contains_key(name))
        });
        let namesakes = declared_names(entry).filter_map(|it| self.scopes.declaring.get(it));
        let clashes = |&unit: &usize| graph.units[unit].template.dialect.has_namespaces();
        self.importer == Importer::of(entry)
            && !redefines
            && !namesakes.flatten().any(clashes)
            && !self.open.concern(&entry.template)
    }
}

impl Types {
    /// `imported` are those of the other files of `graph`. They are shared, unless the entry file
    /// changes what they mean: in 1.x it may define a type that they use, or one of theirs again.
    pub fn over(
        imported: Option<&Arc<ImportedTypes>>,
        graph: Arc<ImportGraph>,
        report: &mut Report,
    ) -> Self {
        let mut types = match imported.filter(|it| it.hold_for(&graph)) {
            Some(imported) => {
                let ImportedTypes { layers, built_in, scopes, .. } = &**imported;
                let mut types = Types::on(layers.clone(), built_in.clone(), scopes.clone(), graph);
                types.imported = Some(imported.clone());
                types.name_own();
                types
            }
            None => Types::named(graph),
        };
        types.derive_own(report);
        types
    }

    /// A rule that has searched all files without success must say so.
    pub fn note_absent(&self, sought: Sought) {
        self.note(|open| _ = open.sought.insert(sought));
    }
}
