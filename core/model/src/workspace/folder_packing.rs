//! Works out what a CSAR that is made of a folder holds besides that folder's own bytes.

use std::collections::BTreeMap;
use std::io::{self, Read};

use toscope_base::diagnostic::{excerpt, list_names};

use super::Workspace;
use crate::archive::{Archive, META_PATH};

/// All paths start from the root of the package.
pub struct FolderPacking {
    /// Where that root lies in the folder: empty, or such as `shop/`.
    pub root: String,
    /// The entry file, if the package gets a new `TOSCA.meta`.
    pub new_entry: Option<String>,
    /// The files that are new, or whose digests were added or renewed.
    pub written: BTreeMap<String, Vec<u8>>,
    /// The files that hold a signature which this breaks.
    pub signatures: Vec<String>,
}

/// Names of files, with the bytes of those that are text. That of an empty folder ends in `/`.
type Entries = BTreeMap<String, Option<Vec<u8>>>;

impl FolderPacking {
    /// `entries` are the folder's, as [`Archive::from_entries`] takes them, and `open` reads one of
    /// them. `entry` is the one that the user has named as the service template.
    pub fn new<R: Read>(
        entries: Entries,
        entry: Option<&str>,
        mut open: impl FnMut(&str) -> io::Result<R>,
    ) -> Result<Self, String> {
        let (root, new_entry, meta) = start(&entries, entry)?;
        let inside = |(path, bytes): (String, _)| Some((path.strip_prefix(&root)?.into(), bytes));
        let entries: Entries = entries.into_iter().filter_map(inside).collect();
        let mut written = BTreeMap::from_iter(meta.map(|it| (META_PATH.to_owned(), it.into())));
        let mut archive_with = |written: &BTreeMap<String, Vec<u8>>| {
            let mut entries = entries.clone();
            entries.extend(written.iter().map(|(path, bytes)| (path.clone(), Some(bytes.clone()))));
            let mut archive = Archive::from_entries(entries);
            archive.read_digests(|path| open(&format!("{root}{path}")));
            archive
        };
        let mut archive = archive_with(&written);
        if let Some((path, bytes)) = archive.completed_list(new_entry.is_some()) {
            written.insert(path, bytes);
            archive = archive_with(&written);
        }
        let renewal = archive.full_renewal();
        written.extend(renewal.files.into_iter().map(|file| (file.path, file.bytes)));
        Ok(Self { root, new_entry, written, signatures: renewal.signatures })
    }
}

/// The root, and unless there is a `TOSCA.meta`, the entry file and the text of one that names it.
fn start(
    entries: &Entries,
    entry: Option<&str>,
) -> Result<(String, Option<String>, Option<String>), String> {
    let mut workspace = Workspace::new();
    for (path, bytes) in entries {
        bytes.iter().for_each(|bytes| _ = workspace.set_bytes(path, bytes.clone()));
    }
    let paths = Vec::from_iter(entries.keys().filter(|path| !path.ends_with('/')).cloned());
    workspace.set_project(&paths, false);
    if let Some(project) = workspace.project.clone().filter(|it| it.is_archive()) {
        if entry.is_some_and(|it| workspace.project_entry(None).as_deref() != Some(it)) {
            return Err("its `TOSCA.meta` names another entry file".into());
        }
        return Ok((project.listing.wrapper().into(), None, None));
    }
    let entry = match (entry, &workspace.likeliest_entries()[..]) {
        (Some(named), _) if workspace.holds_definitions(named) => named.to_owned(),
        (Some(named), _) => return Err(format!("it has no TOSCA file `{}`", excerpt(named, 120))),
        (None, [first, ..]) if !workspace.holds_definitions(first) => return Err(NO_TOSCA.into()),
        (None, []) => return Err(NO_TOSCA.into()),
        (None, [only]) => only.clone(),
        (None, several) => {
            let names = list_names(several.iter().map(String::as_str), "or");
            return Err(format!("{names} could be its service template; name one as the entry"));
        }
    };
    let (_, mut meta) = workspace.missing_meta(&entry).ok_or(NO_TOSCA)?;
    let mut manifests = paths.iter().filter(|path| path.ends_with(".mf") && !path.contains('/'));
    if let (Some(manifest), None) = (manifests.next(), manifests.next()) {
        meta += &format!("ETSI-Entry-Manifest: {manifest}\n");
    }
    Ok((String::new(), Some(entry), Some(meta)))
}

const NO_TOSCA: &str = "it holds no TOSCA file";
