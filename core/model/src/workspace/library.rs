//! Finds files by what they hold rather than by their path.

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_base::sort::LeanSort;
use toscope_base::source::FileId;
use toscope_yaml::{Name, Node};

use super::{Workspace, location};

impl Workspace {
    /// The files that call themselves `name`, each with its `template_version`.
    pub(super) fn templates_named(&mut self, name: &str) -> Vec<(FileId, String)> {
        let mut found = Vec::new();
        for id in self.own_files(|_| true) {
            if !self.stored(id).source.text().contains(name) {
                continue;
            }
            let Some(root) = self.document(id).root.clone() else { continue };
            let value = |key| {
                root.get("metadata")
                    .and_then(|it| it.get(key))
                    .or(root.get(key))
                    .and_then(Node::text)
            };
            if value("template_name") == Some(name) {
                found.push((id, value("template_version").unwrap_or_default().to_owned()));
            }
        }
        found
    }

    /// The file whose `namespace` is `uri` (3.6.8.2.4).
    pub(super) fn namespace_named(&mut self, uri: &str) -> Option<FileId> {
        self.own_files(|_| true).into_iter().find(|&id| {
            self.stored(id).source.text().contains(uri)
                && self.document(id).root.as_ref().and_then(|root| root.get("namespace")?.text())
                    == Some(uri)
        })
    }

    /// For each type that a file on the import path defines, that file. Where several do, the
    /// one with the fewest other types and no topology is the likeliest to be meant. The host's
    /// import paths come before a config's.
    pub(super) fn library(&mut self) -> FxHashMap<(TypeKind, Name), FileId> {
        let folders = self.import_paths.clone();
        let mut files = Vec::new();
        let is_source = |path: &str| {
            self.type_sources.contains(path)
                || folders.iter().any(|it| location::is_inside(path, it))
        };
        for id in self.own_files(is_source) {
            let Some(root) = self.document(id).root.clone() else { continue };
            let mut names = Vec::new();
            for kind in TypeKind::ALL {
                let section = root.get(kind.section()).and_then(Node::entries).unwrap_or_default();
                names.extend(section.iter().filter_map(|it| Some((kind, Name::of(&it.key)?))));
            }
            // Primitives are built in, whatever a file may call its own types.
            names.retain(|(kind, name)| {
                *kind != TypeKind::Data
                    || !name.starts_with(char::is_lowercase)
                    || name.contains(['.', '_']) && !name.starts_with("scalar-unit")
            });
            let path = location::normalize(self.stored(id).source.path());
            let is_given = self.host_import_paths().iter().any(|it| location::is_inside(&path, it));
            files.push(((!is_given, root.get("topology_template").is_some()), names, id));
        }
        files.lean_sort_by_key(|(rank, names, _)| (*rank, names.len()));
        let homes =
            files.into_iter().flat_map(|(_, names, id)| names.into_iter().map(move |it| (it, id)));
        homes.rev().collect()
    }

    /// The files whose substitution mappings are for a node type of one of these names, prefixes aside.
    pub(super) fn substitutes_for(&mut self, types: &rustc_hash::FxHashSet<&str>) -> Vec<FileId> {
        let mut files = self.own_files(|_| true);
        files.retain(|&id| {
            let root = self
                .stored(id)
                .source
                .text()
                .contains("substitution_mappings")
                .then(|| self.document(id).root.clone())
                .flatten();
            let topology = root
                .as_ref()
                .and_then(|root| root.get("topology_template").or(root.get("service_template")));
            let offered = topology.and_then(|it| {
                it.get("substitution_mappings")?.get("node_type")?.text()?.rsplit(':').next()
            });
            offered.is_some_and(|name| types.contains(name))
        });
        files
    }

    /// In the order of their paths, so that the order of loading decides nothing.
    pub(super) fn own_files(&self, wanted: impl Fn(&str) -> bool) -> Vec<FileId> {
        let mut files: Vec<_> = self.by_path.iter().filter(|(path, _)| wanted(path)).collect();
        files.lean_sort();
        files.into_iter().map(|(_, id)| *id).collect()
    }
}
