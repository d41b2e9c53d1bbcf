//! The result of an analysis, and the questions that it answers.

use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_base::source::{FileId, SourceFile};
use toscope_model::archive::digests::DigestRequest;
use toscope_model::outline::{OutlineItem, outline};
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::workspace::Unit;

use crate::topology_list::TopologyList;

/// All that is known about one entry file. It does not change when its workspace does.
pub struct Analysis {
    pub types: Types,
    /// The entry file's; empty if it has none.
    pub topology: Topology,
    pub(crate) topologies: TopologyList,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    /// The entry file's first, then by file and by place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The file that the analysis started from.
    pub fn entry(&self) -> &SourceFile {
        &self.entry_unit().source
    }

    /// Any file that a span of this analysis lies in, the built-in ones too.
    pub fn file(&self, id: FileId) -> Option<&SourceFile> {
        self.types.graph().source(id)
    }

    /// The entry file and all that it draws on, the built-in ones too.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.types.graph().units.iter().map(|unit| &*unit.source)
    }

    /// The paths and URLs that imports lead to and that were not at hand.
    pub fn missing(&self) -> &[String] {
        &self.types.graph().missing
    }

    /// The `tosca_definitions_version` that the entry file is read as.
    pub fn dialect(&self) -> &str {
        let unit = self.entry_unit();
        let written = unit
            .document
            .root
            .as_ref()
            .and_then(|root| root.get("tosca_definitions_version")?.text());
        let dialect = unit.template.dialect;
        written
            .filter(|it| dialect.name_prefix.is_some_and(|prefix| it.starts_with(prefix)))
            .unwrap_or(dialect.name())
    }

    /// The same for people, such as "TOSCA 1.3".
    pub fn dialect_title(&self) -> &str {
        self.entry_unit().template.dialect.title
    }

    /// False while the entry file is not valid YAML. The model is then only a best guess.
    pub fn is_readable(&self) -> bool {
        self.entry_unit().document.readable
    }

    /// False for empty text, prose and other tools' YAML.
    pub fn is_tosca(&self) -> bool {
        self.entry_unit().is_tosca
    }

    /// Each node of the entry file, followed by its requirement assignments; then its groups,
    /// policies, steps and types.
    pub fn outline(&self) -> Vec<OutlineItem> {
        outline(self.entry_unit(), &self.topology)
    }

    /// Whether the entry file's topology declares this input.
    pub fn has_input(&self, name: &str) -> bool {
        self.topology.inputs.get(name).is_some()
    }

    /// The path or URL of the file whose absence `problem` tells of.
    pub fn wanted_by(&self, problem: &Diagnostic) -> Option<&str> {
        let is_of_import = match problem.rule {
            Rule::MissingImport | Rule::ImportNotLoaded => true,
            Rule::BuiltInImport => problem.severity != Severity::Info,
            _ => false,
        };
        self.types.graph().wanted.get(&problem.span).filter(|_| is_of_import).map(String::as_str)
    }

    /// The file at `path`, if this analysis has read it.
    pub fn file_at(&self, path: &str) -> Option<&SourceFile> {
        let graph = self.types.graph();
        let of_package = graph.package.iter().flat_map(|package| &package.sources);
        let units = graph.units.iter().map(|unit| &unit.source);
        let mut sources = units.chain(of_package).chain(&graph.other_sources);
        sources.find(|source| source.path() == path).map(|source| &**source)
    }

    /// The files of the project that the host must read before they can be verified.
    pub fn digest_requests(&self) -> &[DigestRequest] {
        &self.types.graph().digest_requests
    }

    /// The entry file with its tree and its definitions.
    pub fn entry_unit(&self) -> &Unit {
        self.types.graph().entry()
    }
}
