//! Finds the file that declares a profile (2.0, Importing Profiles).

use std::cmp::Reverse;

use toscope_base::diagnostic::{Diagnostic, Rule, closest};
use toscope_base::limits;
use toscope_base::sort::LeanSort;
use toscope_base::source::FileId;
use toscope_syntax::dialect;
use toscope_yaml::{Name, Node, Suggest};

use super::loader::Loader;
use crate::workspace::{Supply, location};

impl Loader<'_> {
    /// Among the workspace's files, or else among those beside the importer or in its archive.
    pub fn find_profile(&mut self, name: &Name, folder: &str) -> Result<FileId, Box<Diagnostic>> {
        if let Some(id) = self.known_profile(name, folder) {
            return Ok(id);
        }
        // A file may be called after its profile, and then often has no ending.
        let stem = name.split(':').next().unwrap_or_default();
        let may_declare = |path: &String| {
            let file = path.rsplit('/').next().unwrap_or_default();
            file.ends_with(".yaml")
                || file.ends_with(".yml")
                || file == stem
                || file == name.as_str()
        };
        let mut paths = self.neighbours(folder).into_iter().filter(may_declare);
        for path in paths.by_ref().take(limits::IMPORTS) {
            _ = self.open(&path);
        }
        self.known_profile(name, folder).ok_or_else(|| {
            if paths.next().is_none() {
                return self.no_profile(name).into();
            }
            let message =
                format!("the search for the profile `{name}` stops at the limit of 5,000 files");
            let error = Diagnostic::error(Rule::LimitExceeded, name.span(), message);
            error.hint("put its file on the import path").into()
        })
    }

    fn neighbours(&mut self, folder: &str) -> Vec<String> {
        if !self.searched.insert(folder.into()) || location::is_url(folder) {
            return Vec::new();
        }
        let inside = location::join(folder, "_");
        if let Some(package) = self.graph.package.as_ref().filter(|it| it.inner(&inside).is_some())
        {
            return package
                .archive
                .paths()
                .map(|path| location::join(&package.root, path))
                .collect();
        }
        let wanted =
            format!("{}/", if folder.is_empty() { "." } else { folder.trim_end_matches('/') });
        let Supply::Folder(mut names) = (self.supply)(&wanted) else { return Vec::new() };
        names.lean_sort();
        names.iter().map(|name| location::join(folder, name)).collect()
    }

    /// Where several files declare it, the nearest; and of those the one that imports the others.
    fn known_profile(&mut self, name: &Name, folder: &str) -> Option<FileId> {
        let mut found = Vec::new();
        for (id, root) in self.profiles_mentioning(name) {
            if id != name.span().file && root.get("profile").and_then(Node::text) == Some(name) {
                let path = location::normalize(self.workspace.stored(id).source.path());
                let shared =
                    path.split('/').zip(folder.split('/')).take_while(|(a, b)| a == b).count();
                let imports = root.get("imports").and_then(Node::items).map_or(0, <[_]>::len);
                found.push((Reverse((shared, imports)), id));
            }
        }
        found.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, id)| id)
    }

    fn profiles_mentioning(&mut self, text: &str) -> Vec<(FileId, Node)> {
        let mut files = self.workspace.own_files(|_| true);
        files.retain(|&id| self.workspace.stored(id).source.text().contains(text));
        files
            .into_iter()
            .filter_map(|id| Some((id, self.workspace.document(id).root.clone()?)))
            .collect()
    }

    fn no_profile(&mut self, name: &Name) -> Diagnostic {
        let message = format!("no file at hand declares the profile `{name}`");
        let error = Diagnostic::error(Rule::MissingImport, name.span(), message);
        let files = if self.report.may_search() {
            self.profiles_mentioning("profile:")
        } else {
            Vec::new()
        };
        self.report.searched(10 * self.workspace.by_path.len());
        let others = files.iter().filter(|(id, _)| *id != name.span().file);
        let known = others.filter_map(|(_, root)| root.get("profile")?.text());
        match closest(name, known.chain(dialect::SIMPLE_2_0_NAMES)) {
            Some(meant) => error.suggest(name, meant),
            None => error
                .hint("put its file beside this one, or on the import path")
                .hint("the types that it would bring are not checked"),
        }
    }
}
