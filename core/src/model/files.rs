//! What the entry file says of itself, and which files are the user's own.

use std::collections::BTreeSet;

use toscope_base::source::FileId;
use toscope_check::Analysis;
use toscope_model::workspace::{Unit, UnitOrigin};
use toscope_syntax::on_demand_profiles;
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

    /// The releases of published profiles that it draws on, such as "ETSI SOL001 2.6.1".
    pub fn releases(self) -> BTreeSet<String> {
        let graph = self.0.types.graph();
        let copies =
            graph.units.iter().filter(|it| !it.is_from_profile()).filter_map(copied_profile);
        graph.stand_ins.iter().map(|it| it.title()).chain(copies).collect()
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
    graph.unit(file).is_none_or(|unit| {
        unit.origin == UnitOrigin::Entry
            || !unit.is_from_profile() && !graph.is_library(file) && copied_profile(unit).is_none()
    })
}

/// The title of the profile that `unit` is a published file of, with its release if it tells.
fn copied_profile(unit: &Unit) -> Option<String> {
    let metadata = |key| unit.document.root.as_ref()?.get("metadata")?.get(key)?.text();
    on_demand_profiles().into_iter().find_map(|profile| {
        let mut names = [unit.source.path()].into_iter().chain(metadata("template_name"));
        let request = names.find_map(profile.recognize)?;
        Some(match metadata("template_version").or(request.release.as_deref()) {
            Some(release) => format!("{} {release}", profile.title),
            None => profile.title.into(),
        })
    })
}
