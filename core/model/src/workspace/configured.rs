//! Finds the config that holds for a file, and keeps what it names inside its folder.

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule};

use super::config::{Config, FILE_NAME, Mapping};
use super::{Workspace, location};

impl Workspace {
    /// Names the config of the whole workspace, which is else the [`FILE_NAME`] at its root.
    pub fn set_config(&mut self, path: Option<&str>) {
        self.configs.named = path.map(location::normalize);
    }

    /// The config of the whole workspace.
    pub fn config(&mut self) -> Option<Arc<Config>> {
        let path = self.configs.named.clone();
        self.config_at(path.as_deref().unwrap_or(FILE_NAME))
    }

    /// The config that holds for the file, folder or archive at `path`: the nearest at or above it
    /// among the workspace's files, or else the one that was named.
    pub fn config_for(&mut self, path: &str) -> Option<Arc<Config>> {
        let mut folder = location::normalize(path);
        while !location::is_url(&folder) {
            if let Some(config) = self.config_at(&location::join(&folder, FILE_NAME)) {
                return Some(config);
            }
            let above = location::folder_of(&folder);
            if above == folder || folder.rsplit('/').next() == Some("..") {
                break;
            }
            folder = above;
        }
        self.config_at(&self.configs.named.clone()?)
    }

    /// For a host whose paths are on a disk. `real_path` resolves symbolic links, and gives `None`
    /// for what does not exist. No link then takes a config out of its folder.
    pub fn set_real_path(
        &mut self,
        real_path: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) {
        self.configs.real_path = Some(Arc::new(real_path));
        self.loads.clear();
    }

    /// The host maps these URLs itself, which wins over a config.
    pub fn set_host_mappings(&mut self, mappings: &[Mapping]) {
        self.configs.host_mappings = mappings.to_vec();
        self.loads.clear();
    }

    /// An archive is checked as its receiver would check it, so it has no say in that.
    fn config_at(&mut self, path: &str) -> Option<Arc<Config>> {
        let is_packed = self.project.as_ref().is_some_and(|it| it.listing.is_packed());
        let id = self.find(path).filter(|_| !is_packed)?;
        let stored = &self.files[id.0 as usize];
        let known = self.configs.read.get(&id);
        if let Some(config) = known.filter(|it| Arc::ptr_eq(&it.source, &stored.source)) {
            return Some(config.clone());
        }
        let config = Arc::new(match stored.read_error.clone() {
            None => Config::read(stored.source.clone()),
            Some(error) => {
                let mut config = Config::empty(stored.source.clone());
                config.problems.push(error.with_rule(Rule::InvalidConfig));
                config
            }
        });
        self.configs.read.insert(id, config.clone());
        Some(config)
    }

    /// Puts the import paths of `config` after the host's, in the place of an earlier config's.
    pub(super) fn use_import_paths_of(&mut self, config: Option<&Config>) {
        let named = config.iter().flat_map(|config| {
            config.import_paths.iter().filter(|path| !self.leads_out(config, path))
        });
        let named: Vec<_> = named.cloned().collect();
        self.import_paths.truncate(self.host_import_paths().len());
        self.configs.import_paths = named.len();
        self.import_paths.extend(named);
    }

    /// The import paths that are not a config's.
    pub(super) fn host_import_paths(&self) -> &[String] {
        &self.import_paths[..self.import_paths.len() - self.configs.import_paths]
    }

    /// Whether a symbolic link takes `path` out of the config's folder.
    pub(super) fn leads_out(&self, config: &Config, path: &str) -> bool {
        let Some(path) = self.real_path(path) else { return false };
        self.real_path(&config.folder)
            .is_none_or(|folder| path != folder && !location::is_inside(&path, &folder))
    }

    /// What is wrong with the paths that `config` names.
    pub(super) fn problems_of_paths(&self, config: &Config) -> Vec<Diagnostic> {
        let problems = config.named_paths.iter().filter_map(|(path, span)| {
            let fault = if self.leads_out(config, path) {
                "leads out of the config's folder through a symbolic link"
            } else if self.real_path(path).is_none() && !self.has_files_at(path) {
                "does not exist"
            } else {
                return None;
            };
            let written = config.source.slice(*span).trim_matches(['"', '\'']);
            Some(Diagnostic::error(Rule::InvalidConfig, *span, format!("`{written}` {fault}")))
        });
        problems.collect()
    }

    fn has_files_at(&self, place: &str) -> bool {
        let listed = self.project.iter().flat_map(|project| &project.paths);
        self.by_path.keys().chain(listed).any(|it| it == place || location::is_inside(it, place))
    }

    fn real_path(&self, path: &str) -> Option<String> {
        let real = self.configs.real_path.as_ref()?(if path.is_empty() { "." } else { path })?;
        Some(location::normalize(&real))
    }
}
