//! Tells by their files' names which folders are unpacked archives.

use std::collections::{BTreeMap, BTreeSet};

use super::entries::{META_PATH, ROOT_META_PATH};
use super::path::{has_extension, is_yaml};

/// The outermost folders that have a `TOSCA.meta`, or one template with a manifest of its name.
pub fn package_folders(paths: &[String]) -> BTreeSet<String> {
    let mut folders = BTreeSet::new();
    let (mut templates, mut manifests) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for path in paths {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = name.rsplit_once('.').map(|it| it.0);
        if name == ROOT_META_PATH {
            let above = path.strip_suffix(META_PATH);
            let above = above.and_then(|it| it.strip_suffix('/').or(it.is_empty().then_some("")));
            folders.insert(above.unwrap_or(folder));
        } else if is_yaml(name) {
            templates.entry(folder).or_default().push(stem);
        } else if has_extension(name, &["mf"]) {
            manifests.push((folder, stem));
        }
    }
    manifests.retain(|(folder, stem)| templates.get(folder).is_some_and(|it| *it == [*stem]));
    folders.extend(manifests.into_iter().map(|(folder, _)| folder));
    let is_inner = |folder: &str| {
        let mut outer = folder.match_indices('/').map(|(at, _)| &folder[..at]).chain([""]);
        outer.any(|it| it != folder && folders.contains(it))
    };
    folders.iter().filter(|it| !is_inner(it)).map(|it| (*it).to_owned()).collect()
}
