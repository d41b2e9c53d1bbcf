//! Holds the files, and what has been parsed of each.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::limits;
use toscope_base::source::{FileId, SourceFile};
use toscope_engines::Engine;
use toscope_syntax::dialect::{self, Dialect, ProfileFile};
use toscope_syntax::grammar::ServiceTemplate;
use toscope_syntax::on_demand::Facts;
use toscope_yaml::Document;

use super::catalog::Catalog;
use super::config::Configs;
use super::inputs::{InputOverride, Inputs};
use super::load_cache::LoadCache;
use super::memo::Memo;
use super::on_demand::{FactsSource, LoadedFacts, StandIn};
use super::type_names::TypeNames;
use super::{FileStates, Project, location};
use crate::NewValue;
use crate::archive::{Algorithm, Archive};
use crate::encoding::{self, DecodeError, Decoded, Encoding};

/// The files that a host has supplied. What was read from a file is kept until its text changes.
///
/// Paths are names, with `/` between folders; a URL is a path too. Nothing here opens a file.
///
/// A clone goes its own way, but shares what has been made of the files that both have.
#[derive(Clone)]
pub struct Workspace {
    pub(super) files: Vec<StoredFile>,
    pub(super) by_path: FxHashMap<String, FileId>,
    built_in: FxHashMap<Cow<'static, str>, FileId>,
    pub(super) facts: LoadedFacts,
    pub(super) import_paths: Vec<String>,
    /// The files and folders that the user asked to check.
    pub(super) checked: Arc<FxHashSet<String>>,
    pub(super) type_sources: BTreeSet<String>,
    pub(super) package_folders: BTreeSet<String>,
    pub(super) added_dialects: Vec<&'static Dialect>,
    pub(super) configs: Configs,
    pub(super) inputs: Inputs,
    pub(super) archives: FxHashMap<String, Arc<Archive>>,
    pub(super) images: Arc<FxHashMap<String, Arc<[u8]>>>,
    pub project: Option<Project>,
    pub(super) states: FileStates,
    pub(super) decode: fn(Vec<u8>) -> Decoded,
    pub(super) engine: Engine,
    pub(super) catalog: Catalog,
    /// The files from this id on are found by what they hold only by an analysis that opens them.
    pub(super) first_private: Option<FileId>,
    pub(super) loads: LoadCache,
    pub(super) from_profiles: Arc<Memo>,
    /// By the path of a built-in file.
    profile_names: FxHashMap<&'static str, Arc<TypeNames>>,
}

#[derive(Clone)]
pub struct StoredFile {
    pub source: Arc<SourceFile>,
    pub(super) encoding: Encoding,
    /// Why its text could not be read.
    pub(super) read_error: Option<Diagnostic>,
    parsed: Arc<Parsed>,
    /// Of its text as UTF-8.
    pub(super) digests: Vec<(Algorithm, String)>,
}

#[derive(Default)]
struct Parsed {
    document: OnceLock<Arc<Document>>,
    /// One for each dialect that it has been read as.
    templates: Mutex<Vec<Arc<ServiceTemplate>>>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self::with_libraries(
            encoding::decode,
            toscope_engines::answer,
            toscope_syntax::built_in_facts,
        )
    }
}

impl Workspace {
    pub fn new() -> Self {
        Self::default()
    }

    /// For a host that loads the large libraries on demand. With [`encoding::decode_utf8`] it links
    /// no tables, and with an engine that passes its questions on, none for patterns and schemas.
    /// With a source that fetches them, it holds no facts of on-demand profiles.
    pub fn with_libraries(
        decode: fn(Vec<u8>) -> Decoded,
        engine: Engine,
        facts: FactsSource,
    ) -> Self {
        Self {
            files: Vec::new(),
            by_path: FxHashMap::default(),
            built_in: FxHashMap::default(),
            facts: LoadedFacts::new(facts),
            added_dialects: Vec::new(),
            import_paths: Vec::new(),
            configs: Configs::default(),
            checked: Arc::default(),
            type_sources: BTreeSet::new(),
            package_folders: BTreeSet::new(),
            inputs: Inputs::default(),
            archives: FxHashMap::default(),
            images: Arc::default(),
            project: None,
            states: FileStates::default(),
            decode,
            engine,
            catalog: Catalog::default(),
            first_private: None,
            loads: LoadCache::default(),
            from_profiles: Arc::default(),
            profile_names: FxHashMap::default(),
        }
    }

    /// Another workspace with the same libraries and nothing else. [`Self::new`] would link them all.
    pub fn empty_like(&self) -> Self {
        Self::with_libraries(self.decode, self.engine, self.facts.source)
    }

    /// Adds a file, or replaces its text.
    pub fn set_file(&mut self, path: &str, text: String) -> FileId {
        let next = FileId(self.files.len() as u32);
        let id = *self.by_path.entry(location::normalize(path)).or_insert(next);
        if id == next {
            self.files.push(StoredFile::new(id, path, text));
        } else if self.stored(id).source.text() != text || self.stored(id).read_error.is_some() {
            self.files[id.0 as usize] = StoredFile::new(id, path, text);
        } else {
            return id;
        }
        self.note_change(id);
        id
    }

    fn note_change(&mut self, file: FileId) {
        self.catalog.note_change(file);
        self.loads.forget_file(file);
    }

    /// Like [`set_file`](Self::set_file), for text in any usual encoding.
    pub fn set_bytes(&mut self, path: &str, bytes: Vec<u8>) -> FileId {
        // Decoding can shrink a text that was cut off at the limit.
        if bytes.len() > limits::FILE_BYTES {
            return self.set_file(path, " ".repeat(limits::FILE_BYTES + 1));
        }
        let Decoded { text, encoding, error } = (self.decode)(bytes);
        let id = self.set_file(path, text);
        let stored = &mut self.files[id.0 as usize];
        stored.encoding = encoding;
        if let Some(error) = error {
            stored.set_decode_error(&error);
            self.note_change(id);
        }
        id
    }

    /// Takes a file or an archive away.
    pub fn remove_file(&mut self, path: &str) {
        let path = location::normalize(path);
        self.states.redirects.retain(|(from, _)| *from != path);
        self.retain_images(|it| it != path);
        let is_archive = self.archives.remove(&path).is_some();
        let inside =
            self.by_path.keys().filter(|file| is_archive && location::is_inside(file, &path));
        for file in inside.cloned().chain([path.clone()]).collect::<Vec<_>>() {
            // Its id is not given out again, since spans may still hold it.
            if let Some(id) = self.by_path.remove(&file) {
                self.files[id.0 as usize] = StoredFile::new(id, "", String::new());
                self.catalog.note_change(id);
                self.loads.clear();
            }
        }
    }

    /// How the file's bytes were decoded, for writing it back as it was.
    pub fn encoding(&self, file: FileId) -> Encoding {
        self.files.get(file.0 as usize).map(|stored| stored.encoding).unwrap_or_default()
    }

    /// Adds an archive, or replaces it. Analysing `path` then starts at its entry definitions, and
    /// its files have paths below `path`.
    pub fn set_archive(&mut self, path: &str, archive: Archive) {
        self.remove_file(path);
        self.archives.insert(location::normalize(path), Arc::new(archive));
    }

    /// Adds a folder in which imports are looked for, and whose files supply the types that no
    /// imported file defines. Only files that the workspace has been given are searched for types.
    pub fn add_import_path(&mut self, folder: &str) {
        let before_configured = self.import_paths.len() - self.configs.import_paths;
        self.import_paths.insert(before_configured, location::normalize(folder));
        self.loads.clear();
    }

    /// The folders in which imports are looked for.
    pub fn import_paths(&self) -> &[String] {
        &self.import_paths
    }

    /// Gives an input a value, or takes it away. This changes no template, and wins over the
    /// inputs file.
    pub fn try_input(&mut self, name: &str, value: Option<NewValue>) {
        let known = self.inputs.overrides.iter().position(|it| it.name == name);
        let index = known.unwrap_or(self.inputs.overrides.len());
        let file =
            known.map_or(FileId(self.files.len() as u32), |at| self.inputs.overrides[at].file);
        let is_text = value.as_ref().map(|value| matches!(value, NewValue::Text(_)));
        let text = value.map(|(NewValue::Text(text) | NewValue::Yaml(text))| text);
        let stored = StoredFile::new(file, &format!("<input {name}>"), text.unwrap_or_default());
        if known.is_some() {
            self.files[file.0 as usize] = stored;
            self.inputs.overrides[index].is_text = is_text;
        } else {
            self.files.push(stored);
            self.inputs.overrides.push(InputOverride { name: name.into(), file, is_text });
        }
    }

    /// Takes values for inputs from this file of the workspace: a map of names to values.
    pub fn set_inputs_file(&mut self, path: Option<&str>) {
        self.inputs.file = path.map(location::normalize);
    }

    pub(super) fn find(&self, path: &str) -> Option<FileId> {
        self.by_path.get(path).copied()
    }

    pub fn stored(&self, id: FileId) -> &StoredFile {
        &self.files[id.0 as usize]
    }

    /// The built-in file with this path, if an analysis has needed it.
    pub fn built_in_at(&self, path: &str) -> Option<FileId> {
        self.built_in.get(path.strip_prefix("built-in:")?).copied()
    }

    pub(super) fn profile_file(&mut self, profile_file: &'static ProfileFile) -> FileId {
        self.built_in_file(profile_file.path.into(), || profile_file.text.into())
    }

    /// `file` is an index into the files of the profile.
    pub(super) fn stand_in_file(&mut self, facts: &Facts, of: &StandIn, file: usize) -> FileId {
        let path = of.folder() + of.profile.files[file].name;
        self.built_in_file(path.into(), || facts.file_text(of.release, file))
    }

    /// `None` while the host has not loaded the facts.
    pub(super) fn base_types_file(&mut self, of: &StandIn) -> Option<FileId> {
        let path = of.folder() + of.profile.files[0].name;
        if let Some(&id) = self.built_in.get(path.as_str()) {
            return Some(id);
        }
        let facts = self.facts.text_of(of.profile)?;
        let text = toscope_syntax::cloudify::base_types_text(&facts, of.release)?;
        Some(self.built_in_file(path.into(), || text))
    }

    fn built_in_file(&mut self, path: Cow<'static, str>, text: impl FnOnce() -> String) -> FileId {
        *self.built_in.entry(path).or_insert_with_key(|path| {
            let id = FileId(self.files.len() as u32);
            self.files.push(StoredFile::new(id, &format!("built-in:{path}"), text()));
            id
        })
    }

    pub(super) fn profile_names(&mut self, profile_file: &'static ProfileFile) -> &TypeNames {
        if !self.profile_names.contains_key(profile_file.path) {
            let id = self.profile_file(profile_file);
            let names = TypeNames::of([&*self.template(id, &dialect::V1_3)]);
            self.profile_names.insert(profile_file.path, Arc::new(names));
        }
        &self.profile_names[profile_file.path]
    }

    pub fn document(&self, id: FileId) -> Arc<Document> {
        let StoredFile { source, read_error, parsed, .. } = self.stored(id);
        let parse = || match read_error.clone() {
            Some(cause) => Document { root: None, diagnostics: vec![cause], readable: false },
            None => toscope_syntax::parse(source),
        };
        parsed.document.get_or_init(|| Arc::new(parse())).clone()
    }

    pub(super) fn template(&self, id: FileId, dialect: &'static Dialect) -> Arc<ServiceTemplate> {
        let (document, stored) = (self.document(id), self.stored(id));
        let mut templates = stored.templates();
        if let Some(template) = templates.iter().find(|template| template.dialect == dialect) {
            return template.clone();
        }
        let template = toscope_syntax::read(&stored.source, document.root.as_ref(), dialect);
        templates.push(Arc::new(template));
        templates[templates.len() - 1].clone()
    }
}

impl StoredFile {
    pub(super) fn templates(&self) -> MutexGuard<'_, Vec<Arc<ServiceTemplate>>> {
        self.parsed.templates.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new(id: FileId, path: &str, text: String) -> Self {
        let too_large = text.len() > limits::FILE_BYTES;
        let source = SourceFile::new(id, path.into(), if too_large { String::new() } else { text });
        let message = "the file is larger than the limit of 20 MB";
        let read_error =
            too_large.then(|| Diagnostic::error(Rule::LimitExceeded, source.span(0..0), message));
        Self {
            source: Arc::new(source),
            encoding: Encoding::default(),
            read_error,
            parsed: Arc::default(),
            digests: Vec::new(),
        }
    }

    fn set_decode_error(&mut self, error: &DecodeError) {
        let span = self.source.span(error.offset()..error.offset());
        let problem = Diagnostic::error(Rule::NotYaml, span, error.to_string());
        self.read_error.get_or_insert(problem.hint(DecodeError::HINT));
        self.parsed = Arc::default();
    }
}
