//! What the entry file says of itself, and which files are the user's own.

use toscope_base::source::FileId;
use toscope_check::Analysis;
use toscope_model::workspace::{UnitOrigin, location};
use toscope_yaml::Node;

use super::description::description_in;
use super::parts::{Part, parts};

/// The keynames that may hold a template's name, the likeliest first. SDC writes `name`.
const NAMES: [&str; 3] = ["template_name", "name", "profile"];
const VERSIONS: [&str; 2] = ["template_version", "version"];

/// The top level of the entry file.
#[derive(Clone, Copy)]
pub(crate) struct EntryFile<'a>(pub &'a Analysis);

impl<'a> EntryFile<'a> {
    pub fn name(self) -> Option<&'a str> {
        Some(self.first_of(&NAMES)?.1)
    }

    pub fn version(self) -> Option<&'a str> {
        Some(self.first_of(&VERSIONS)?.1)
    }

    pub fn author(self) -> Option<&'a str> {
        Some(self.first_of(&["template_author"])?.1)
    }

    pub fn description(self) -> Option<&'a str> {
        description_in(self.root()?)
    }

    /// As they are written.
    pub fn imports(self) -> impl Iterator<Item = &'a str> {
        self.0.entry_unit().template.imports.iter().filter_map(|it| it.file.as_deref())
    }

    /// But for the name, the version and the author. Each path starts with a key.
    pub fn metadata(self) -> Vec<Part> {
        let metadata =
            self.root().and_then(|it| it.get("metadata")).filter(|it| it.entries().is_some());
        let told =
            [&NAMES[..], &VERSIONS, &["template_author"]].map(|it| Some(self.first_of(it)?.0));
        let all =
            metadata.into_iter().flat_map(|it| parts(&self.0.types, it, false, &mut |_| None));
        let named = all.map(|it| Part { path: it.path.get(1..).unwrap_or_default().into(), ..it });
        named.filter(|it| !told.contains(&Some(&it.path))).collect()
    }

    /// With its text. Alien4Cloud and the drafts have them at the top level.
    fn first_of(self, keynames: &[&'static str]) -> Option<(&'static str, &'a str)> {
        let root = self.root()?;
        keynames.iter().find_map(|&keyname| {
            let value = root.get("metadata").and_then(|it| it.get(keyname)).or(root.get(keyname))?;
            let text =
                value.text().map(str::trim).filter(|it| !it.is_empty() && !value.is_null())?;
            Some((keyname, text))
        })
    }

    fn root(self) -> Option<&'a Node> {
        self.0.entry_unit().document.root.as_ref().filter(|_| self.0.is_tosca())
    }
}

/// False for what is built in, for a library, and for a copy of ETSI's types, unless it is the
/// entry file.
pub(super) fn is_own_file(analysis: &Analysis, file: FileId) -> bool {
    let graph = analysis.types.graph();
    let Some(unit) = graph.unit(file) else { return true };
    let template_name =
        || unit.document.root.as_ref()?.get("metadata")?.get("template_name")?.text();
    let mut names =
        [Some(location::file_name(unit.source.path())), template_name()].into_iter().flatten();
    match unit.origin {
        UnitOrigin::Entry => true,
        UnitOrigin::BuiltIn { .. } | UnitOrigin::Profile => false,
        _ => !graph.is_library(file) && !names.any(|it| it.starts_with("etsi_nfv_sol001")),
    }
}
