//! Holds the files, and what has been parsed of each.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::limits;
use toscope_base::source::{FileId, SourceFile};
use toscope_engines::Engine;
use toscope_syntax::dialect::{Dialect, ProfileFile};
use toscope_syntax::grammar::ServiceTemplate;
use toscope_yaml::Document;

use super::config::Configs;
use super::inputs::{InputOverride, Inputs};
use super::{FileStates, Project, location};
use crate::NewValue;
use crate::archive::{Algorithm, Archive};
use crate::encoding::{self, DecodeError, Decoded, Encoding};

/// The files that a host has supplied. What was read from a file is kept until its text changes.
///
/// Paths are names, with `/` between folders; a URL is a path too. Nothing here opens a file.
pub struct Workspace {
    pub(super) files: Vec<StoredFile>,
    pub(super) by_path: FxHashMap<String, FileId>,
    pub(super) built_in: FxHashMap<&'static str, FileId>,
    pub(super) import_paths: Vec<String>,
    /// The files and folders that the user asked to check.
    pub(super) checked: FxHashSet<String>,
    pub(super) type_sources: BTreeSet<String>,
    pub(super) package_folders: BTreeSet<String>,
    pub(super) added_dialects: Vec<&'static Dialect>,
    pub(super) configs: Configs,
    pub(super) inputs: Inputs,
    pub(super) archives: FxHashMap<String, Arc<Archive>>,
    pub project: Option<Project>,
    pub(super) states: FileStates,
    pub(super) decode: fn(Vec<u8>) -> Decoded,
    pub(super) engine: Engine,
}

pub struct StoredFile {
    pub source: Arc<SourceFile>,
    pub(super) encoding: Encoding,
    /// Why its text could not be read.
    pub(super) read_error: Option<Diagnostic>,
    pub(super) document: Option<Arc<Document>>,
    /// One for each dialect that it has been read as.
    pub(super) templates: Vec<Arc<ServiceTemplate>>,
    /// Of its text as UTF-8.
    pub(super) digests: Vec<(Algorithm, String)>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self::with_libraries(encoding::decode, toscope_engines::answer)
    }
}

impl Workspace {
    pub fn new() -> Self {
        Self::default()
    }

    /// For a host that loads the large libraries on demand. With [`encoding::decode_utf8`] it links
    /// no tables, and with an engine that passes its questions on, none for patterns and schemas.
    pub fn with_libraries(decode: fn(Vec<u8>) -> Decoded, engine: Engine) -> Self {
        Self {
            files: Vec::new(),
            by_path: FxHashMap::default(),
            built_in: FxHashMap::default(),
            added_dialects: Vec::new(),
            import_paths: Vec::new(),
            configs: Configs::default(),
            checked: FxHashSet::default(),
            type_sources: BTreeSet::new(),
            package_folders: BTreeSet::new(),
            inputs: Inputs::default(),
            archives: FxHashMap::default(),
            project: None,
            states: FileStates::default(),
            decode,
            engine,
        }
    }

    /// Adds a file, or replaces its text.
    pub fn set_file(&mut self, path: &str, text: String) -> FileId {
        let next = FileId(self.files.len() as u32);
        let id = *self.by_path.entry(location::normalize(path)).or_insert(next);
        if id == next {
            self.files.push(StoredFile::new(id, path, text));
        } else if self.stored(id).source.text() != text || self.stored(id).read_error.is_some() {
            self.files[id.0 as usize] = StoredFile::new(id, path, text);
        }
        id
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
        }
        id
    }

    /// Takes a file or an archive away.
    pub fn remove_file(&mut self, path: &str) {
        let path = location::normalize(path);
        self.states.redirects.retain(|(from, _)| *from != path);
        let is_archive = self.archives.remove(&path).is_some();
        let inside =
            self.by_path.keys().filter(|file| is_archive && location::is_inside(file, &path));
        for file in inside.cloned().chain([path.clone()]).collect::<Vec<_>>() {
            // Its id is not given out again, since spans may still hold it.
            if let Some(id) = self.by_path.remove(&file) {
                self.files[id.0 as usize] = StoredFile::new(id, "", String::new());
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

    pub(super) fn profile_file(&mut self, profile_file: &'static ProfileFile) -> FileId {
        *self.built_in.entry(profile_file.path).or_insert_with(|| {
            let id = FileId(self.files.len() as u32);
            self.files.push(StoredFile::new(
                id,
                &format!("built-in:{}", profile_file.path),
                profile_file.text.into(),
            ));
            id
        })
    }

    pub fn document(&mut self, id: FileId) -> Arc<Document> {
        let StoredFile { source, read_error, document, .. } = &mut self.files[id.0 as usize];
        let parse = || match read_error.clone() {
            Some(cause) => Document { root: None, diagnostics: vec![cause], readable: false },
            None => toscope_syntax::parse(source),
        };
        document.get_or_insert_with(|| Arc::new(parse())).clone()
    }

    pub(super) fn template(
        &mut self,
        id: FileId,
        dialect: &'static Dialect,
    ) -> Arc<ServiceTemplate> {
        let document = self.document(id);
        let StoredFile { source, templates, .. } = &mut self.files[id.0 as usize];
        if let Some(template) = templates.iter().find(|template| template.dialect == dialect) {
            return template.clone();
        }
        templates.push(Arc::new(toscope_syntax::read(source, document.root.as_ref(), dialect)));
        templates[templates.len() - 1].clone()
    }
}

impl StoredFile {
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
            document: None,
            templates: Vec::new(),
            digests: Vec::new(),
        }
    }

    fn set_decode_error(&mut self, error: &DecodeError) {
        let span = self.source.span(error.offset()..error.offset());
        let problem = Diagnostic::error(Rule::NotYaml, span, error.to_string());
        self.read_error.get_or_insert(problem.hint(DecodeError::HINT));
        self.document = None;
        self.templates.clear();
    }
}
