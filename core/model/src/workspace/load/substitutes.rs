//! Adds the files that no import names, but whose substitution mappings are for a node's type.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use toscope_base::{TypeKind, limits};
use toscope_syntax::grammar::{Assignment, Template, TopologyTemplate};

use super::loader::Loader;
use crate::workspace::catalog::{Label, Listing};
use crate::workspace::nfv::is_generic_type;
use crate::workspace::type_names::TypeNames;
use crate::workspace::{UnitOrigin, location};

impl Loader<'_> {
    /// For the nodes of all loaded topologies, and then for those of the substitutes.
    pub fn add_substitutes(&mut self) {
        let (mut next, mut searched) = (0, FxHashSet::default());
        let mut is_archive_open = false;
        while next < self.graph.units.len() {
            let wanted = self.wanted_substitutes(next);
            next = self.graph.units.len();
            let mut found = BTreeSet::new();
            for (label, is_marked) in wanted.into_iter().filter(|it| searched.insert(it.clone())) {
                if !std::mem::replace(&mut is_archive_open, true) {
                    self.open_whole_archive();
                }
                let files = self.search(label.clone()).into_iter();
                let files = files.filter(|it| is_marked || self.belongs(it, &label));
                found.extend(files.take(limits::SUBSTITUTES).map(|it| (!is_marked, it)));
            }
            for (is_unmarked, listing) in found {
                if self.graph.units.len() < limits::IMPORTS {
                    let origin =
                        if is_unmarked { UnitOrigin::Companion } else { UnitOrigin::Imported };
                    self.add_with_imports(listing.file, origin);
                }
            }
        }
    }

    /// What the nodes of the units from `first` on ask for, and whether they do so by a directive.
    fn wanted_substitutes(&self, first: usize) -> FxHashSet<(Label, bool)> {
        let graph = &self.graph;
        let own = TypeNames::of([&*graph.entry().template]);
        // A substitute must not supply a type that the node's own file has simply failed to import.
        let has_more_types = !graph.missing.is_empty() || !self.workspace.import_paths.is_empty();
        let may_be_defined = |name| {
            own.has(TypeKind::Node, name)
                || graph.units.others.type_names().has(TypeKind::Node, name)
                || graph.package.is_some() && has_more_types && is_of_vendor(name)
        };
        let units = graph.units.with_topology();
        let units = units.filter(|it| graph.index_of(it.source.id()) >= Some(first));
        let mut seen = FxHashSet::default();
        for topology in units.filter_map(|it| it.template.topology.as_ref()) {
            for node in &topology.nodes {
                let Some(name) = local_type_name(node) else { continue };
                if node.is_substituted() {
                    seen.insert((Some(name), true));
                } else if offered_name(topology) != Some(name) && may_be_defined(name) {
                    seen.insert((Some(name), false));
                    let has_id = || Assignment::find(&node.properties, "descriptor_id").is_some();
                    seen.extend((is_generic_type(name) && has_id()).then_some((None, false)));
                }
            }
        }
        // The entry file of a package may itself be one of several flavours.
        let entry = graph.entry().template.topology.as_ref().filter(|_| graph.package.is_some());
        let offered = entry.and_then(|it| offered_name(it)).filter(|&it| may_be_defined(it));
        seen.extend(offered.map(|name| (Some(name), false)));
        let label = |name: Option<&str>| {
            name.map_or(Label::AnySubstitute, |name| Label::Substitutes(name.into()))
        };
        seen.into_iter().map(|(name, is_marked)| (label(name), is_marked)).collect()
    }

    /// Whether a file is meant for the nodes here, though they have no directive. In a package all
    /// are. Elsewhere, unrelated templates may use one name, so it has to share the type's file.
    fn belongs(&self, listing: &Listing, label: &Label) -> bool {
        if let Some(package) = &self.graph.package {
            return package.inner(&location::normalize(&listing.path)).is_some();
        }
        let Label::Substitutes(name) = label else { return false };
        let defining = self.graph.units.iter().filter(|unit| {
            let mut types = unit.template.types.iter();
            types.any(|it| it.kind == TypeKind::Node && it.name.as_str() == name)
        });
        let homes: Vec<_> = defining.map(|it| location::normalize(it.source.path())).collect();
        let template = self.workspace.template(listing.file, self.graph.entry().template.dialect);
        let folder = location::folder_of(&listing.path);
        let mut imports = template.imports.iter().filter_map(|it| it.file.as_ref());
        let is_beside = folder == self.entry_folder() && template.imports.is_empty();
        !is_generic_type(name)
            && (is_beside && template.types.is_empty()
                || imports
                    .any(|file| location::resolve(&folder, file).any(|it| homes.contains(&it))))
    }
}

/// Whether it is named like a type of ETSI or of a product, and unlike a normative one.
fn is_of_vendor(name: &str) -> bool {
    is_generic_type(name) || name.contains('.') && !name.starts_with("tosca.")
}

/// Without its prefix.
fn local_type_name(node: &Template) -> Option<&str> {
    node.type_name.as_ref()?.rsplit(':').next()
}

fn offered_name(topology: &TopologyTemplate) -> Option<&str> {
    topology.substitution_mappings.as_ref()?.node_type.as_ref()?.rsplit(':').next()
}
