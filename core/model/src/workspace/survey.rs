//! Tells the TOSCA files of a folder from its other YAML, before any is analysed.

use toscope_base::TypeKind;
use toscope_base::source::FileId;
use toscope_syntax::DeclaredVersion;
use toscope_syntax::cloudify::{self, CatalogImport};
use toscope_syntax::dialect::{self, Dialect};

use super::catalog::Label;
use super::{Unit, UnitOrigin, Workspace, location};

const TOPOLOGIES: [&str; 2] = ["topology_template", "service_template"];

/// What a TOSCA file is, at a glance.
#[derive(PartialEq, Eq)]
pub struct Survey {
    pub contents: Contents,
    /// For each import by a path, where that may lead from the file's folder.
    pub imports: Vec<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    Topology,
    /// A version line, and no topology.
    Definitions,
    /// Types or imports with no version line, which mean something only to a file that uses them.
    Part,
}

impl Workspace {
    /// `None` for another tool's file. One that is meant as TOSCA counts however broken it is.
    pub fn survey(&mut self, path: &str) -> Option<Survey> {
        let id = self.find(path)?;
        let source = self.stored(id).source.clone();
        // UTF-16 without its byte order mark is still told by its letters.
        let text = source.text().replace('\0', "").to_ascii_lowercase();
        // This spares the parser most other YAML, and its recovery the templates that are none.
        if !["tosca", "definitions", "_types", "_template", "imports", "executor"]
            .iter()
            .any(|it| text.contains(it))
        {
            return None;
        }
        let document = self.document(id);
        let section = |key: &str| document.root.as_ref()?.get(key);
        let seems_to_have = |key| !document.readable && starts_a_line(&text, key);
        let has_version = self.declared_version(id) != DeclaredVersion::Missing
            || starts_a_line(&text, "tosca_definitions_version")
            || seems_to_have("tosca_def");
        let declared = self.own_dialect(id);
        let is_blueprint = declared.is_some_and(|it| it.blueprint);
        let mut topologies = TOPOLOGIES.into_iter().filter_map(section);
        let has_topology = topologies.any(|it| has_version || it.get("node_templates").is_some())
            || seems_to_have(TOPOLOGIES[0])
            || is_blueprint && section("node_templates").is_some();
        let mut parts = TypeKind::ALL.into_iter().map(|kind| kind.section()).chain(["imports"]);
        let contents = match (has_topology, has_version || is_blueprint) {
            (true, _) => Contents::Topology,
            (_, true) => Contents::Definitions,
            _ if parts.any(|key| section(key).is_some()) => Contents::Part,
            _ => return None,
        };

        let dialect = declared.unwrap_or(&dialect::V1_3);
        let (template, folder) = (self.template(id, dialect), location::folder_of(path));
        let imports =
            template.imports.iter().filter(|it| it.repository.is_none() && !it.is_profile);
        let files = imports.filter_map(|import| import.file.as_ref()).filter(|file| {
            toscope_syntax::named_profile(file).is_none()
                && dialect::importable_profile(file).is_none()
        });
        let mut imports = Vec::new();
        for file in files {
            match CatalogImport::of(file).filter(CatalogImport::is_plugin) {
                // Its files for other versions are as little the user's own as the one that is read.
                Some(plugin) => {
                    let files = self.search(&Label::Plugin(plugin.name.into()));
                    imports.extend(files.iter().map(|it| vec![it.path.clone()]));
                }
                None => imports.push(location::resolve(&folder, file).collect()),
            }
        }
        Some(Survey { contents, imports })
    }

    /// Whether a file is meant as TOSCA though nobody has said so, and no file imports it. Other
    /// tools have `imports` and `description` too, so with only such keys it must name the language.
    pub fn is_evidently_tosca(&mut self, path: &str) -> bool {
        let Some(id) = self.find(path) else { return false };
        let source = self.stored(id).source.clone();
        match self.survey(path).map(|it| it.contents) {
            Some(Contents::Topology | Contents::Definitions) => true,
            Some(Contents::Part) if !self.template(id, &dialect::V1_3).types.is_empty() => true,
            _ => {
                let names_it = |text: &str| text.to_ascii_lowercase().contains("tosca");
                (names_it(source.text()) || names_it(location::file_name(path)))
                    && self.document(id).readable
                    && toscope_syntax::not_tosca(&source, self.document(id).root.as_ref()).is_none()
            }
        }
    }

    /// A TOSCA file as it reads by itself, with no import followed.
    pub fn unit_alone(&mut self, path: &str) -> Option<Unit> {
        let id = self.survey(path).and(self.find(path))?;
        let dialect = self.own_dialect(id).unwrap_or(&dialect::V1_3);
        Some(Unit {
            source: self.stored(id).source.clone(),
            document: self.document(id),
            template: self.template(id, dialect),
            origin: UnitOrigin::Entry,
            targets: Vec::new(),
            is_tosca: true,
            checked: false,
        })
    }

    fn own_dialect(&mut self, id: FileId) -> Option<&'static Dialect> {
        let (document, name) = (self.document(id), self.stored(id).source.path());
        let name = location::file_name(name);
        let as_plugin = document.root.as_ref().and_then(|it| cloudify::plugin_dialect(name, it));
        self.declared_dialect(id).or(as_plugin)
    }
}

/// Whether `key` seems to be at the top level, though the text may be no YAML. An indented one may be
/// another file's data, as in a ConfigMap, unless nothing is before it.
fn starts_a_line(text: &str, key: &str) -> bool {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
    let mut bare = lines.clone().map(|it| it.trim_start_matches([' ', '\t', '-', '{']));
    let first = bare.find(|it| !it.is_empty() && !it.starts_with('#'));
    lines.chain(first).any(|line| line.trim_start_matches(['"', '\'']).starts_with(key))
}
