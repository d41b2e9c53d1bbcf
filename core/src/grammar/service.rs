//! The top level of a file (1.3, section 3.10).

use std::sync::Arc;

use super::import::{Import, Repository};
use super::keynames::{Fields, Keynames, draft, habit, key, keynames, since};
use super::reader::Reader;
use super::template::{TOPOLOGY, TopologyTemplate};
use super::types::{TypeDefinition, TypeKind, TypeReference};
use crate::diagnostic::{Diagnostic, Report, Rule};
use crate::dialect::{Dialect, Level};
use crate::source::SourceFile;
use crate::yaml::{Entry, Name, Node};

/// All that one file defines.
#[derive(Debug)]
pub(crate) struct ServiceTemplate {
    pub dialect: &'static Dialect,
    pub template_version: Option<Name>,
    pub repositories: Vec<Repository>,
    pub imports: Vec<Import>,
    pub types: Vec<Arc<TypeDefinition>>,
    pub topology: Option<Arc<TopologyTemplate>>,
    pub references: Vec<TypeReference>,
    /// Part of it was not understood, so it may define or import more types than these.
    pub garbled: bool,
    pub problems: Vec<Diagnostic>,
}

pub(super) const SERVICE: Keynames = keynames(
    "a service template",
    &[
        key("tosca_definitions_version"),
        key("description"),
        key("metadata"),
        key("imports"),
        key("topology_template"),
        key("node_types"),
        key("data_types"),
        key("capability_types"),
        key("relationship_types"),
        key("interface_types"),
        key("artifact_types"),
        key("group_types"),
        key("policy_types"),
        key("repositories"),
        key("dsl_definitions"),
        since(Level::V1_2, "namespace"),
        habit("tosca_default_namespace"),
        habit("template_name"),
        habit("template_author"),
        habit("template_version"),
        draft("name"),
    ],
);

/// Reads `root`, the tree of `file`, by the grammar of `dialect`.
pub(crate) fn read(
    file: &SourceFile,
    root: Option<&Node>,
    dialect: &'static Dialect,
) -> ServiceTemplate {
    let mut reader = Reader { file, dialect, problems: Report::default(), references: Vec::new() };
    let entries = root.and_then(Node::entries).unwrap_or_default();
    let (bare, rest): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| {
        entry.key.text().is_some_and(|key| {
            SERVICE.meant_by(key, dialect).is_none() && TOPOLOGY.meant_by(key, dialect).is_some()
        })
    });
    let fields = reader.fields_among(file.span(0..0), rest, &SERVICE);
    reader.description(&fields);
    reader.text(fields.get("namespace"));
    let mut metadata = |name| {
        let inside = fields.get("metadata").and_then(|metadata| metadata.value.entry(name));
        reader.text(inside.filter(|entry| !entry.value.is_null()).or(fields.get(name)))
    };
    let [_, _, template_version] =
        ["template_name", "template_author", "template_version"].map(&mut metadata);
    let mut types = Vec::new();
    for kind in TypeKind::ALL {
        for named in reader.map(fields.get(kind.section())) {
            types.push(reader.type_definition(kind, named).into());
        }
    }
    ServiceTemplate {
        dialect,
        template_version,
        repositories: reader.repositories(fields.get("repositories")),
        imports: reader.imports(fields.get("imports")),
        types,
        topology: reader.any_topology(&fields, entries, &bare).map(Arc::new),
        garbled: TypeKind::ALL.iter().any(|kind| !fields.is_map(kind.section())),
        references: reader.references,
        problems: reader.problems.into_vec(),
    }
}

impl Reader<'_> {
    /// The topology, wherever it stands, so that a file in the wrong dialect still draws.
    fn any_topology(
        &mut self,
        fields: &Fields,
        all: &[Entry],
        bare: &[&Entry],
    ) -> Option<TopologyTemplate> {
        if let Some(first) = bare.first().filter(|_| !self.dialect.bare_topology) {
            let name = first.key.text().unwrap_or_default();
            let message = format!("`{name}` belongs under `topology_template`");
            let error = Diagnostic::error(Rule::MisplacedKeyname, first.key.span(), message);
            self.report(error.hint("only the drafts before TOSCA 1.0 have it at the top level"));
        }
        let of_2_0 = all.iter().find(|entry| entry.key.text() == Some("service_template"));
        if let Some(entry) = fields.get("topology_template").or(of_2_0) {
            let sections = entry.value.entries().unwrap_or_default();
            let stray = bare
                .iter()
                .filter(|it| entry.value.get(it.key.text().unwrap_or_default()).is_none());
            let fields = match entry.value.entries() {
                Some(_) => self.fields_among(
                    entry.key.span(),
                    sections.iter().chain(stray.copied()),
                    &TOPOLOGY,
                ),
                None => self.fields(entry, &TOPOLOGY),
            };
            return Some(self.topology(Name::of(&entry.key).into_iter().collect(), &fields));
        }
        let fields = self.fields_among(bare.first()?.key.span(), bare.iter().copied(), &TOPOLOGY);
        Some(self.topology(Vec::new(), &fields))
    }
}
