//! Takes on the config of an entry file, and follows its import map.

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{FileId, SourceFile};

use super::loader::Loader;
use crate::workspace::config::{Config, FILE_NAME, Mapping};
use crate::workspace::load_cache::Premise;
use crate::workspace::location;

impl Loader<'_> {
    pub fn use_config(&mut self, entry: &str) {
        self.graph.config = self.workspace.config_for(entry);
        self.workspace.use_import_paths_of(self.graph.config.as_deref());
    }

    /// Lists the config's mistakes, and tells of one that is passed over.
    pub fn check_config(&mut self) {
        if let Some(config) = &self.graph.config {
            self.graph.other_sources.push(config.source.clone());
            self.report.extend(config.problems.iter().cloned());
            self.report.extend(self.workspace.problems_of_paths(config));
        }
        if let Some(package) = &self.graph.package
            && let Some(archive) = package.sources.first().filter(|_| package.archive.is_packed())
            && package.archive.contains(FILE_NAME)
        {
            let message =
                format!("of the `{FILE_NAME}` in a packed archive, only the views are read");
            let note = Diagnostic::info(Rule::InvalidConfig, archive.span(0..0), message);
            self.report.push(note.hint("unpack the archive to check it with its own settings"));
            let path = location::join(&package.root, FILE_NAME);
            let stored =
                self.workspace.find(&path).map(|it| self.workspace.stored(it).source.clone());
            self.graph.other_sources.extend(stored.clone());
            self.graph.packed_config = match stored {
                Some(source) => Some(Config::read(source).into()),
                // It is no file of the workspace, where it would be taken for a config.
                None => package.archive.bytes(FILE_NAME).map(|bytes| {
                    let source =
                        SourceFile::new(archive.id(), path, String::from_utf8_lossy(bytes).into());
                    let mut config = Config::read(source.into());
                    config.mentions.clear();
                    config.into()
                }),
            };
        }
    }

    /// Whether an import may be looked for at `path`, which is below the import path `folder`.
    pub fn may_search(&self, folder: &str, path: &str) -> bool {
        let is_given = self.workspace.host_import_paths().iter().any(|it| it == folder);
        let config = self.graph.config.as_ref().filter(|_| !is_given);
        config.is_none_or(|config| !self.workspace.leads_out(config, path))
    }

    /// The file that stands in for `url`, or why there is none. `None` if the config does not map
    /// it. The host is never asked for a URL that is mapped.
    pub fn open_mapped(&mut self, url: &str) -> Option<Result<FileId, Option<String>>> {
        let config = self.graph.config.clone()?;
        if Mapping::find(&self.workspace.configs.host_mappings, url).is_some() {
            return None;
        }
        let (mapping, rest) = Mapping::find(&config.import_map, url)?;
        let path = rest.ok().map(|rest| location::join(&mapping.folder, &format!("./{rest}")));
        let Some(path) = path.filter(|it| !self.workspace.leads_out(&config, it)) else {
            return Some(Err(Some(format!("it leads out of the folder that `{FILE_NAME}` names"))));
        };
        match self.open(&path) {
            Ok(id) => {
                if self.graph.index_of(id).is_none() {
                    Arc::make_mut(&mut self.progress).mapped.insert(id, url.into());
                }
                Some(Ok(id))
            }
            Err(reason) => Some(self.workspace.find(url).ok_or_else(|| {
                self.premises.push(Premise::Lacks(url.into()));
                let shown = path[config.folder.len()..].trim_start_matches('/');
                let missing = format!("`{FILE_NAME}` maps it to `{shown}`, which does not exist");
                reason.or(Some(missing))
            })),
        }
    }
}
