//! What a project needs to be packed as a CSAR that starts at its entry file.

use toscope_base::source::Patch;
use toscope_syntax::dialect::{self, Dialect};

use super::{Workspace, location};
use crate::archive::{EntryPoint, META_PATH, Meta};

impl Workspace {
    /// The folder of the archive that the project's paths start from. It is the root, unless files
    /// lie above the project's own, as one imported as `../types.yaml` does.
    pub fn packing_folder(&self) -> String {
        let paths = self.project.iter().flat_map(|project| &project.paths);
        let above = paths.map(|path| path.matches("../").count()).max().unwrap_or_default();
        let names = ["Definitions"].into_iter().chain(std::iter::repeat("service"));
        names.take(above).collect::<Vec<_>>().join("/")
    }

    /// The path in the archive and the text of a `TOSCA.meta` that names `entry`, if the project
    /// has none. A packed archive that is in order without one does not get one.
    pub fn missing_meta(&mut self, entry: &str) -> Option<(String, String)> {
        let dialect = self.declared_dialect(self.find(entry)?).unwrap_or(&dialect::V1_3);
        let project = self.project.as_ref()?;
        let root = project.root();
        let packed = location::join(&self.packing_folder(), entry);
        let inner = location::relative(&root, &packed);
        let is_in_order = match project.listing.start() {
            Ok(EntryPoint::Meta(_)) => true,
            Ok(EntryPoint::Template(only)) => {
                project.listing.is_packed() && only == inner && !dialect.archive_needs_meta
            }
            Err(_) => false,
        };
        (!is_in_order).then(|| (location::join(&root, META_PATH), meta_text(dialect, &inner)))
    }

    /// What makes the project's `TOSCA.meta` name `entry`; `None` if it has none.
    pub fn point_meta_at(&self, entry: &str) -> Option<Patch> {
        let path = location::relative(&self.project.as_ref()?.root(), entry);
        Some(Meta::with_entry(&*self.meta_source()?, &path))
    }
}

fn meta_text(dialect: &Dialect, entry: &str) -> String {
    let versions = dialect.archive_versions;
    format!("{versions}\nCreated-By: toscope\nEntry-Definitions: {entry}\n")
}
