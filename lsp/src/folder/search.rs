//! Loads what `toscope validate` would of a folder or of one file, and finds the roots.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_check::repository::{self, GITIGNORE};
use toscope_model::archive::{Archive, is_yaml, package_folders};
use toscope_model::config::{Config, FILE_NAME as CONFIG};
use toscope_model::workspace::location;

use super::files::Files;
use super::package::read_package;
use super::tree::Tree;
use crate::editor::Editor;
use crate::place::Place;

/// So many of the files beside a lone one are read, for imports to be completed and corrected.
const BESIDE_FILES: usize = 200;

#[derive(Default)]
pub struct Search {
    pub tree: Tree,
    /// The folders of the unpacked packages.
    pub packages: BTreeSet<String>,
    /// Those of them that have been read as they are now.
    current: BTreeSet<String>,
    pub images: Vec<String>,
}

impl Search {
    /// The roots in the folder `top`. It is of no use while the host is waiting.
    pub fn of_folder(
        &mut self,
        editor: &Editor,
        files: &mut Files,
        top: &Place,
    ) -> BTreeSet<String> {
        let folder = files.names.of(top).unwrap_or_default();
        let (config, names) = (files.workspace.config(), &files.names);
        let is_excluded = |place: &Place| {
            let both = config.as_ref().zip(names.of(place));
            both.is_some_and(|(config, name)| repository::is_excluded(config, &folder, &name))
        };
        let found = self.tree.visible(editor, top, is_excluded);
        let found: Vec<_> = found.iter().filter_map(|it| names.of(it)).collect();
        if editor.host.is_waiting() {
            return BTreeSet::new();
        }
        self.read_packages(editor, files, package_folders(&found));
        found.iter().filter(|it| is_searched(it)).for_each(|name| files.add(editor, name));
        self.images = found.iter().filter(|it| Archive::is_image(it)).cloned().collect();
        let configs = found.iter().map(String::as_str).filter(|it| is_config(it));
        let configs: BTreeSet<_> = configs.chain([CONFIG]).collect();
        self.add_import_paths(editor, files, &Vec::from_iter(configs));
        let roots = repository::roots(&mut files.workspace, &folder);
        roots.into_iter().map(|root| root.path).collect()
    }

    /// For a file that lies in no workspace folder.
    pub fn around_file(&mut self, editor: &Editor, files: &mut Files) {
        self.add_import_paths(editor, files, &[CONFIG]);
    }

    /// The core suggests one of the files that it has for a misspelt import. Gives whether any came.
    pub fn add_beside(&mut self, editor: &Editor, files: &mut Files, missing: &[String]) -> bool {
        let local = missing.iter().filter(|it| !location::is_url(it));
        let folders: FxHashSet<_> = local.filter_map(|it| files.names.place(it).parent()).collect();
        let before = files.loaded.len();
        for folder in folders {
            self.names_in(editor, files, &folder).iter().for_each(|name| files.add(editor, name));
        }
        files.loaded.len() > before
    }

    /// Those of the YAML files in `folder` itself.
    pub fn names_in(&mut self, editor: &Editor, files: &Files, folder: &Place) -> Vec<String> {
        let places = self.tree.beside(editor, &editor.real_folder(folder)).into_iter();
        let names = places.filter_map(|it| files.names.of(&it));
        names.filter(|it| is_yaml(it)).take(BESIDE_FILES).collect()
    }

    /// For what has changed on disk. Gives whether a package has to be read again.
    pub fn touch_packages(&mut self, name: &str) -> bool {
        let is_of_git = name.split('/').any(|part| part == ".git");
        let is_touched = |it: &String| location::is_inside(name, it) || is_within(it, name);
        !is_of_git && self.current.extract_if(.., is_touched).count() > 0
    }

    fn read_packages(&mut self, editor: &Editor, files: &mut Files, found: BTreeSet<String>) {
        let gone = self.packages.extract_if(.., |it| !found.contains(it));
        let gone: Vec<_> = gone.collect();
        for folder in gone {
            self.current.remove(&folder);
            replace_package(editor, files, &folder, None);
        }
        for folder in &found - &self.current {
            let archive = read_package(editor, &files.names.place(&folder));
            if !editor.host.is_waiting() {
                replace_package(editor, files, &folder, Some(archive));
                self.current.insert(folder.clone());
                self.packages.insert(folder);
            }
        }
    }

    /// `configs` are names that the workspace may have a config under.
    fn add_import_paths(&mut self, editor: &Editor, files: &mut Files, configs: &[&str]) {
        let loaded = configs.iter().filter(|name| files.loaded.contains(**name));
        let configs: Vec<_> = loaded.filter_map(|it| files.workspace.config_for(it)).collect();
        for config in &configs {
            let bound = files.names.place(&config.folder);
            for folder in &config.import_paths {
                let found = self.tree.all(editor, &files.names.place(folder), &bound);
                let names: Vec<_> = found.iter().filter_map(|it| files.names.of(it)).collect();
                names.iter().filter(|it| is_yaml(it)).for_each(|name| files.add(editor, name));
            }
        }
        if editor.host.real_path().is_none() {
            tell_what_exists(editor, files, &configs);
        }
    }
}

/// The core learns whether the paths in a config exist by asking for their real paths.
fn tell_what_exists(editor: &Editor, files: &mut Files, configs: &[Arc<Config>]) {
    let named = configs.iter().flat_map(|config| {
        let mapped = config.import_map.iter().map(|it| &it.folder);
        config.import_paths.iter().chain(mapped).chain([&config.folder])
    });
    let exists = |name: &&String| {
        let place = files.names.place(name);
        editor.host.list(&place).is_ok() || editor.host.open(&place).is_ok()
    };
    let existing: FxHashSet<_> = named.filter(exists).cloned().collect();
    files.workspace.set_real_path(move |name| existing.get(&location::normalize(name)).cloned());
}

/// An archive takes its texts with it. They come back as files, so that unsaved ones count.
fn replace_package(editor: &Editor, files: &mut Files, folder: &str, archive: Option<Archive>) {
    let inside = files.loaded.iter().filter(|it| location::is_inside(it, folder));
    let mut names: BTreeSet<_> = inside.cloned().collect();
    names.iter().for_each(|name| files.remove(name));
    match archive {
        Some(archive) => {
            let root = location::join(folder, archive.wrapper());
            let texts = archive.paths().filter(|path| archive.bytes(path).is_some());
            names.extend(texts.map(|path| location::join(&root, path)));
            files.workspace.set_archive(folder, archive);
        }
        None => files.workspace.remove_file(folder),
    }
    names.iter().for_each(|name| _ = files.load(editor, name));
}

/// Whether a file of this name may decide what there is to check.
fn is_searched(name: &str) -> bool {
    is_yaml(name) || is_setting(name) || marks_package(name)
}

pub fn marks_package(name: &str) -> bool {
    is_meta(name) || name.to_lowercase().ends_with(".mf")
}

pub fn is_meta(name: &str) -> bool {
    location::file_name(name).eq_ignore_ascii_case("TOSCA.meta")
}

pub fn is_setting(name: &str) -> bool {
    is_config(name) || location::file_name(name) == GITIGNORE
}

pub fn is_config(name: &str) -> bool {
    location::file_name(name) == CONFIG
}

pub fn is_within(name: &str, folder: &str) -> bool {
    name == folder || location::is_inside(name, folder)
}
