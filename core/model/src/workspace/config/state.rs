//! What a workspace knows of configs.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::source::FileId;

use super::import_map::Mapping;
use super::settings::Config;

#[derive(Clone, Default)]
pub(crate) struct Configs {
    /// The path that the host has named.
    pub named: Option<String>,
    /// Each is kept until its text changes.
    pub read: FxHashMap<FileId, Arc<Config>>,
    /// How many of the workspace's import paths, at their end, are a config's.
    pub import_paths: usize,
    pub host_mappings: Vec<Mapping>,
    pub real_path: Option<Arc<RealPath>>,
}

type RealPath = dyn Fn(&str) -> Option<String> + Send + Sync;
