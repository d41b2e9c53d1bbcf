//! Finds the `toscope.toml` of a PATH, and reads the files on its import paths.

use std::io;
use std::path::{Path, PathBuf};

use toscope_core::Workspace;
use toscope_model::config::{Config, FILE_NAME};

use super::import_path::ImportPath;
use super::names::DiskPath;
use super::read;
use super::supplier::Supplier;
use crate::outcome::Failure;

/// The nearest folder at or above `place` that has a config.
pub fn folder_above(place: &DiskPath) -> Option<PathBuf> {
    let has_config = |folder: &&Path| folder.join(FILE_NAME).symlink_metadata().is_ok();
    place.real.ancestors().find(has_config).map(Path::to_owned)
}

/// Gives a workspace the config in `folder`, which is a real path, and returns its name there.
pub fn add(
    folder: &Path,
    workspace: &mut Workspace,
    supplier: &mut Supplier,
) -> Result<String, Failure> {
    let name = supplier.names.for_core(&folder.join(FILE_NAME));
    let shown = PathBuf::from(supplier.names.for_user(&name));
    workspace.set_bytes(&name, text_in(folder).map_err(|it| Failure::io("read", &shown, &it))?);
    workspace.as_mut().set_real_path(real_path);
    if let Some(config) = workspace.as_mut().config_for(&name) {
        add_import_paths(&config, folder, workspace, supplier)
            .map_err(|error| Failure::io("use", &shown, &error))?;
    }
    Ok(name)
}

/// A message would show the lines of whatever file a link leads to.
fn text_in(folder: &Path) -> io::Result<Vec<u8>> {
    let file = dunce::canonicalize(folder.join(FILE_NAME))?;
    if !file.starts_with(folder) {
        return Err(io::Error::other("it is a symbolic link that leads out of its folder"));
    }
    read::regular_file(&file)
}

fn add_import_paths(
    config: &Config,
    folder: &Path,
    workspace: &mut Workspace,
    supplier: &mut Supplier,
) -> io::Result<()> {
    let paths: Vec<_> = config.import_paths.iter().map(|it| supplier.names.location(it)).collect();
    let ImportPath { folders, files, .. } = ImportPath::read_within(&paths, folder)?;
    for (path, bytes) in files {
        // The core knows an import path as it is written, also where that is through a link.
        let spell = |it: &DiskPath| Some(it.spelled.join(path.strip_prefix(&it.real).ok()?));
        let name = supplier.names.for_core(&folders.iter().find_map(spell).unwrap_or(path.clone()));
        if supplier.claim(&path, &name).is_none() {
            workspace.set_bytes(&name, bytes);
        }
    }
    Ok(())
}

fn real_path(name: &str) -> Option<String> {
    Some(dunce::canonicalize(name).ok()?.to_string_lossy().into())
}
