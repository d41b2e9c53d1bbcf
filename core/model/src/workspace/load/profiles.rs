//! Finds the file that declares a profile (2.0, Importing Profiles).

use std::cmp::Reverse;
use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule, closest};
use toscope_base::limits;
use toscope_base::sort::LeanSort;
use toscope_base::source::FileId;
use toscope_syntax::dialect;
use toscope_yaml::{Name, Suggest};

use super::loader::Loader;
use crate::workspace::catalog::Label;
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
            if let Some(file) = self.open(&path).ok().filter(|it| self.workspace.is_private(*it)) {
                Arc::make_mut(&mut self.progress).opened.insert(file);
            }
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
        if !Arc::make_mut(&mut self.progress).searched.insert(folder.into())
            || location::is_url(folder)
        {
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
        let Supply::Folder(mut names) = self.ask(&wanted) else { return Vec::new() };
        names.lean_sort();
        names.iter().map(|name| location::join(folder, name)).collect()
    }

    /// Where several files declare it, the nearest; and of those the one that imports the others.
    fn known_profile(&mut self, name: &Name, folder: &str) -> Option<FileId> {
        let found = self.search(Label::Profile(name.as_str().into())).into_iter();
        let best = found.filter(|it| it.file != name.span().file).min_by_key(|it| {
            let shared = it.path.split('/').zip(folder.split('/')).take_while(|(a, b)| a == b);
            Reverse((shared.count(), it.details.count))
        });
        best.map(|it| it.file)
    }

    fn no_profile(&mut self, name: &Name) -> Diagnostic {
        let message = format!("no file at hand declares the profile `{name}`");
        let error = Diagnostic::error(Rule::MissingImport, name.span(), message);
        let files =
            if self.report.may_search() { self.search(Label::AnyProfile) } else { Vec::new() };
        self.report.searched(10 * files.len());
        let others = files.iter().filter(|it| it.file != name.span().file);
        let known = others.map(|it| it.details.text.as_str());
        match closest(name, known.chain(dialect::SIMPLE_2_0_NAMES)) {
            Some(meant) => error.suggest(name, meant),
            None => error
                .hint("put its file beside this one, or on the import path")
                .hint("the types that it would bring are not checked"),
        }
    }
}
