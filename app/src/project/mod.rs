//! The project as the page shows it: its files and tabs, without their texts.

pub mod findings;
pub mod import_mapping;
pub mod path_input;
pub mod tree;

use serde::Deserialize;

use crate::protocol::is_url;

/// What `Project.contents` in `app/web/project/project.ts` gives.
#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
    pub files: Vec<ProjectFile>,
    pub entry: Option<String>,
    pub tabs: Vec<String>,
    /// The active tab.
    pub active: Option<String>,
    /// It downloads as that file, and not as an archive.
    pub is_one_text: bool,
    /// It can be saved to what it was opened from.
    pub is_linked: bool,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct ProjectFile {
    pub path: String,
    /// In bytes, of a file that is only carried along.
    pub size: Option<f64>,
    /// Unless it is UTF-8.
    pub encoding: Option<String>,
}

impl Contents {
    pub fn file(&self, path: &str) -> Option<&ProjectFile> {
        self.files.iter().find(|file| file.path == path)
    }

    pub fn active_file(&self) -> Option<&ProjectFile> {
        self.file(self.active.as_ref()?)
    }

    /// The file at `path`, or all that are in the folder, if `path` ends in `/`.
    pub fn paths_at(&self, path: &str) -> Vec<String> {
        let is_there = |it: &&String| *it == path || is_folder(path) && it.starts_with(path);
        self.files.iter().map(|file| &file.path).filter(is_there).cloned().collect()
    }

    #[cfg(test)]
    fn of(paths: &[&str]) -> Self {
        let file = |path: &&str| ProjectFile { path: (*path).into(), size: None, encoding: None };
        Self { files: paths.iter().map(file).collect(), ..Self::default() }
    }
}

pub fn is_folder(path: &str) -> bool {
    path.ends_with('/')
}

pub fn name_of(path: &str) -> &str {
    // The parameters of a URL are no part of its name, and may hold a token.
    let path = path.split_once('?').filter(|_| is_url(path)).map_or(path, |(path, _)| path);
    path.trim_end_matches('/').rsplit('/').next().unwrap_or(path)
}

/// With the `/` at its end; empty at the root. That of a folder is the folder itself.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub fn is_yaml(path: &str) -> bool {
    let ending = path.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase());
    matches!(ending.as_deref(), Some("yaml" | "yml" | "tosca"))
}

/// Such as `200 MB`.
pub fn size_label(bytes: f64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    let (size, unit) = units.into_iter().find(|(size, _)| bytes >= *size).unwrap_or((1.0, "B"));
    // In whole tenths, since printing a float would link much code into the page.
    match (bytes / size * 10.0).round() as u64 {
        tenths if tenths < 100 && tenths % 10 > 0 => {
            format!("{}.{} {unit}", tenths / 10, tenths % 10)
        }
        tenths => format!("{} {unit}", (tenths + 5) / 10),
    }
}
