//! Reads what a PATH names and all that it imports, and hands it to the core.

mod changed;
mod checkout;
mod config;
mod entry;
mod fetch;
mod fingerprint;
mod fixing;
mod folder;
mod git;
mod icons;
mod import_path;
mod inputs;
mod many;
mod mapping;
mod names;
mod options;
mod proxy;
mod read;
mod renaming;
mod repository;
mod search;
mod side;
mod snapshot;
mod supplier;
mod tree;
mod type_search;
mod upgrading;

use std::path::{Path, PathBuf};

use toscope_core::{
    Analysis, Diagnostic, Patch, Refusal, Rule, SourceFile, UnknownTopology, Workspace,
};
use toscope_model::archive::Archive;
use toscope_model::config::Mapping;
use toscope_model::workspace::location;

use changed::Files;

pub use changed::ChangedFile;
pub use checkout::Checkout;
pub use entry::{EntryKind, is_stdio};
pub use fixing::{FileFixes, Fixes};
pub use folder::{package_root, read as read_package};
pub use names::slashed;
pub use options::{Imports, Inputs};
pub use read::{open_regular_file, regular_file as read_regular_file};
pub use repository::Repository;
pub use side::Side;
pub use tree::{VERSION_CONTROL, list as list_folder};
pub use upgrading::Upgraded;

use crate::outcome::Failure;
use entry::{Content, Entry};
use fetch::Fetcher;
use import_path::ImportPath;
use inputs::GivenInputs;
use names::{DiskPath, Names};
use supplier::Supplier;

/// What all PATHs of one run share.
pub struct Loader<'a> {
    options: &'a Imports,
    inputs: GivenInputs<'a>,
    import_path: ImportPath,
    fetcher: Option<Fetcher>,
    /// The real paths of all PATHs.
    checked: Vec<PathBuf>,
    /// Where imports are read, if not from the work tree.
    checkout: Option<&'a Checkout>,
    /// Whether each file of a packed archive gets a digest.
    hashes_all: bool,
}

/// An analysed template, and the files that it needs.
pub struct Template<'a> {
    pub analysis: Analysis,
    pub kind: EntryKind,
    workspace: Workspace,
    supplier: Supplier<'a>,
    /// What the core calls the PATH.
    name: String,
}

impl<'a> Loader<'a> {
    pub fn new(options: &'a Imports, inputs: &'a Inputs) -> Result<Self, Failure> {
        let inputs = GivenInputs::read(&inputs.input_values, inputs.inputs_file.as_deref())?;
        Self::with_inputs(options, inputs)
    }

    fn with_inputs(options: &'a Imports, inputs: GivenInputs<'a>) -> Result<Self, Failure> {
        options.mappings.iter().try_for_each(mapping::check)?;
        let import_path = ImportPath::read(&options.import_paths)?;
        Ok(Self {
            options,
            inputs,
            import_path,
            fetcher: options.fetch.then(Fetcher::new),
            checked: Vec::new(),
            checkout: None,
            hashes_all: false,
        })
    }

    /// For [`Side::fingerprints`].
    pub fn hashing_all(self) -> Self {
        Self { hashes_all: true, ..self }
    }

    /// One like it for the files of `checkout`. `options` are [`Imports::at`] that.
    pub fn at(&self, checkout: &'a Checkout, options: &'a Imports) -> Result<Self, Failure> {
        let (inputs, hashes_all) = (self.inputs.clone(), self.hashes_all);
        Ok(Self { checkout: Some(checkout), hashes_all, ..Self::with_inputs(options, inputs)? })
    }

    /// What one of `paths` names is no library for the others.
    pub fn checking(self, paths: &[PathBuf]) -> Self {
        let places = paths.iter().filter(|path| !is_stdio(path)).filter_map(|path| {
            DiskPath::of_folder(&Path::new(".").join(path))
                .or_else(|_| DiskPath::of_file(path))
                .ok()
        });
        Self { checked: places.map(|it| it.real).collect(), ..self }
    }

    /// In a workspace of its own.
    pub fn open(&self, path: &Path) -> Result<Template<'_>, Failure> {
        let Entry { kind, place, content } = Entry::read(path, self.hashes_all)
            .map_err(|error| Failure::io("read", path, &error))?;
        let is_archive = matches!(content, Content::Archive(_));
        let config = config::folder_above(&place);
        let names = Names::new(&place, is_archive, &self.import_path.folders, config.as_deref());
        let name = names.for_core(&place.real);
        let mut supplier = self.supplier(names);
        let mut workspace = Workspace::new();
        match content {
            Content::Archive(archive) => workspace.set_archive(&name, *archive),
            Content::Text(bytes) => {
                supplier.claim(&place.real, &name);
                workspace.set_bytes(&name, bytes);
            }
        }
        self.apply_options(&mut workspace, &mut supplier);
        self.apply_config(config.as_deref(), &mut workspace, &mut supplier)?;
        let mut analysis = workspace.analyze_with(&name, &mut |wanted| supplier.supply(wanted));
        // For a misspelt import, the core suggests one of the files that it has.
        let beside = supplier.files_beside(if is_archive { &[] } else { analysis.missing() });
        if !beside.is_empty() {
            for (name, bytes) in beside {
                workspace.set_bytes(&name, bytes);
            }
            analysis = workspace.analyze_with(&name, &mut |wanted| supplier.supply(wanted));
        }
        Ok(Template { analysis, kind, workspace, supplier, name })
    }

    fn supplier(&self, names: Names) -> Supplier<'_> {
        Supplier::new(names, &self.options.mappings, self.fetcher.as_ref(), self.checkout)
    }

    /// Gives a workspace the import path and the values for inputs, and tells it what is checked.
    fn apply_options(&self, workspace: &mut Workspace, supplier: &mut Supplier) {
        for folder in &self.import_path.folders {
            workspace.add_import_path(&supplier.names.for_core(&folder.real));
        }
        for (path, bytes) in &self.import_path.files {
            let name = supplier.names.for_core(path);
            if supplier.claim(path, &name).is_none() {
                workspace.set_bytes(&name, bytes.clone());
            }
        }
        self.inputs.bind(workspace, &mut supplier.names);
        let checked: Vec<_> = self.checked.iter().map(|it| supplier.names.for_core(it)).collect();
        workspace.as_mut().set_checked(&checked);
    }

    /// Makes the config in `folder` that of the whole workspace. The flags win over it.
    fn apply_config(
        &self,
        folder: Option<&Path>,
        workspace: &mut Workspace,
        supplier: &mut Supplier,
    ) -> Result<(), Failure> {
        let name = folder.map(|it| config::add(it, workspace, supplier)).transpose()?;
        workspace.as_mut().set_config(name.as_deref());
        workspace.as_mut().set_host_mappings(&self.options.mappings);
        Ok(())
    }
}

impl Template<'_> {
    /// Reads the icons that lie on disk, for a picture.
    pub fn with_icons(mut self) -> Self {
        let icons = icons::read(self.analysis.icon_files());
        if !icons.is_empty() {
            icons.into_iter().for_each(|(name, bytes)| self.workspace.set_image(&name, bytes));
            let supply = &mut |wanted: &str| self.supplier.supply(wanted);
            self.analysis = self.workspace.analyze_with(&self.name, supply);
        }
        self
    }

    /// Makes the file of the topology `name` the entry file.
    pub fn at_topology(mut self, name: Option<&str>) -> Result<Self, Failure> {
        // What cannot be read may well have it, and has a better error.
        let is_whole = self.has_entry() && self.analysis.is_readable() && self.analysis.is_tosca();
        match name.map(|name| self.analyze_topology(name)) {
            Some(Ok(analysis)) => self.analysis = analysis,
            Some(Err(unknown)) if is_whole => return Err(Failure(unknown.to_string())),
            Some(Err(_)) | None => {}
        }
        Ok(self)
    }

    fn analyze_topology(&mut self, name: &str) -> Result<Analysis, UnknownTopology> {
        let (workspace, whole) = (self.workspace.as_mut(), self.analysis.as_ref());
        let supply = &mut |wanted: &str| self.supplier.supply(wanted);
        toscope_check::analyze_topology(workspace, whole, name, supply).map(Into::into)
    }

    /// Whether the entry file is the PATH, or for an archive, the one that it starts from.
    pub fn is_at_start(&self) -> bool {
        let outer = self.analysis.as_ref().types.graph().outer;
        outer.is_none_or(|file| file == self.analysis.entry().id())
    }

    /// Whether the entry file lies outside the archive that the PATH is, or came by URL.
    pub fn is_entry_foreign(&self) -> bool {
        let path = self.analysis.entry().path();
        names::is_url(path)
            || self.kind != EntryKind::File && !Path::new(path).starts_with(&self.name)
    }

    /// What to call a file in a report.
    pub fn shown(&self, file: &SourceFile) -> String {
        self.supplier.names.for_user(file.path())
    }

    /// What to call the packed archive that a file lies in, or stands for.
    pub fn packed_around(&self, file: &SourceFile) -> Option<String> {
        let is_inside = Path::new(file.path()).starts_with(&self.name);
        (self.kind == EntryKind::Packed && is_inside)
            .then(|| self.supplier.names.for_user(&self.name))
    }

    /// Where a file lies. The same for every PATH that leads to it.
    pub fn location(&self, file: &SourceFile) -> PathBuf {
        self.supplier.names.location(file.path())
    }

    /// A hint that the core cannot give, since it knows no options.
    pub fn advice(&self, problem: &Diagnostic) -> Option<&'static str> {
        if problem.rule != Rule::ImportNotLoaded {
            return None;
        }
        let config = self.analysis.as_ref().types.graph().config.as_ref();
        let is_mapped = |url| config.is_some_and(|it| Mapping::find(&it.import_map, url).is_some());
        match self.analysis.as_ref().wanted_by(problem) {
            Some(wanted) if is_mapped(wanted) => None,
            Some(wanted) => self.supplier.advice(wanted),
            None if problem.message.starts_with("`plugin:") => {
                Some("or name the folder of your plugins with `--map-import plugin:=DIR`")
            }
            None if problem.message.starts_with("`blueprint:") => {
                Some("or name the folder of your blueprints with `--map-import blueprint:=DIR`")
            }
            None => Some("name a folder that holds it with `--import-path DIR`"),
        }
    }

    /// The end of the process frees a large template far sooner than dropping it does.
    pub fn leave_to_exit(self) {
        std::mem::forget(self);
    }

    /// False for an archive that does not say which file is its service template.
    pub fn has_entry(&self) -> bool {
        self.kind == EntryKind::File || self.analysis.entry().path() != self.name
    }

    /// The archive that the PATH is, packed or not, and where it lies.
    pub fn archive(&self) -> Option<(&Archive, PathBuf)> {
        let archive = self.workspace.as_ref().archive(&self.name)?;
        Some((archive, self.supplier.names.location(&self.name)))
    }

    /// `text` in the encoding of the entry file.
    pub fn encoded(&self, text: &str) -> Result<Vec<u8>, Refusal> {
        self.files(None).encoded(self.analysis.entry(), text)
    }

    pub fn changed_by(&self, patches: &[Patch]) -> Result<Vec<ChangedFile>, Refusal> {
        let within = (self.kind != EntryKind::File).then(|| location::normalize(&self.name));
        self.files(within.as_deref()).changed(&[self.analysis.as_ref()], patches)
    }

    fn files<'f>(&'f self, within: Option<&'f str>) -> Files<'f> {
        Files { workspace: &self.workspace, names: &self.supplier.names, within }
    }

    /// Gives the entry file another text, in memory only, and analyses that.
    pub fn replace_text(&mut self, text: String) {
        self.workspace.set_file(self.analysis.entry().path(), text);
        let file = self.analysis.entry().path().to_owned();
        let opened = (!self.is_at_start()).then(|| self.analyze_topology(&file).ok()).flatten();
        let supply = &mut |wanted: &str| self.supplier.supply(wanted);
        self.analysis = opened.unwrap_or_else(|| self.workspace.analyze_with(&self.name, supply));
    }
}
