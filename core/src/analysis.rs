//! The answers about one entry file.

use toscope_base::TypeKind;
use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::{FileId, SourceFile};
use toscope_diagram::ViewOptions;
use toscope_edit::{Edit, Intent, Refusal};
use toscope_model::value::EvalBudget;
use toscope_yaml::{Name, Node};

use crate::diagram::Diagram;
use crate::document::Document;
use crate::graph::graph;
use crate::model::{Evaluator, Topology, Type};
use crate::profile::Profile;
use crate::topologies::TopologyFile;

/// All that is known about one entry file. It does not change when its workspace does, and no
/// answer depends on what was asked before.
pub struct Analysis(pub(crate) toscope_check::Analysis);

impl Analysis {
    /// The entry file's first, then by file and by place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.0.diagnostics()
    }

    /// The paths at which its nodes and types may have their icons, for
    /// [`Workspace::set_image`](crate::Workspace::set_image). None is a URL.
    pub fn icon_files(&self) -> Vec<String> {
        toscope_diagram::icon_files(&self.0)
    }

    /// The file that was analysed; for an archive, its entry definitions.
    pub fn entry(&self) -> &SourceFile {
        self.0.entry()
    }

    /// Any file that a span of this analysis lies in, the built-in ones too.
    pub fn file(&self, id: FileId) -> Option<&SourceFile> {
        self.0.file(id)
    }

    /// The paths and URLs that imports lead to and that were not at hand.
    pub fn missing(&self) -> &[String] {
        self.0.missing()
    }

    /// The built-in profiles that stand in for some of those.
    pub fn profiles(&self) -> impl Iterator<Item = Profile> {
        let stand_ins = self.0.types.graph().stand_ins.iter();
        stand_ins.map(|it| Profile { name: it.profile.title, release: it.release_name() })
    }

    /// The `tosca_definitions_version` that the entry file is read as.
    pub fn dialect(&self) -> &str {
        self.0.dialect()
    }

    /// False while the entry file is not valid YAML. The model is then only a best guess.
    pub fn is_readable(&self) -> bool {
        self.0.is_readable()
    }

    /// False for empty text, prose and other tools' YAML.
    pub fn is_tosca(&self) -> bool {
        self.0.is_tosca()
    }

    /// The entry file's nodes, relationships, groups, policies and workflows.
    pub fn topology(&self) -> Topology<'_> {
        Topology::new(&self.0, self.0.entry_topology())
    }

    /// The entry file's topology, if it has one, and then those of its imports and of the files that
    /// can substitute a node. [`Workspace::analyze_topology`](crate::Workspace::analyze_topology)
    /// opens one.
    pub fn topologies(&self) -> impl Iterator<Item = TopologyFile<'_>> {
        self.0.topologies().filter(|it| it.unit.template.topology.is_some()).map(TopologyFile::of)
    }

    /// The types that the entry file and its imports define. The built-in ones are left out.
    pub fn types(&self) -> impl Iterator<Item = Type<'_>> {
        self.0
            .types
            .defined()
            .filter(|(id, _)| !self.0.types.is_stand_in(*id))
            .filter_map(|(id, _)| Type::new(&self.0, id))
    }

    /// The type that `name` would mean in the entry file. It may be a short or a prefixed name.
    pub fn type_named(&self, kind: TypeKind, name: &str) -> Option<Type<'_>> {
        let name = Name::of(&Node::string(self.entry().span(0..0), name))?;
        Type::named(&self.0, kind, &name)
    }

    /// Runs `work` with an evaluator that starts with the whole limit on work.
    pub fn with_evaluator<T>(&self, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        work(&mut Evaluator::new(&self.0, &EvalBudget::default()))
    }

    /// The topology as `toscope graph` prints it.
    pub fn graph(&self) -> serde_json::Value {
        self.with_evaluator(|evaluator| {
            graph(self.dialect(), self.profiles(), self.topology(), self.topologies(), evaluator)
        })
    }

    /// The picture that the file opens with: its topology, or else its types.
    pub fn diagram(&self) -> Diagram {
        Diagram(toscope_diagram::diagram(&self.0))
    }

    /// The picture of any view.
    pub fn diagram_with(&self, options: &ViewOptions) -> Diagram {
        Diagram(toscope_diagram::diagram_with(&self.0, options))
    }

    /// The design document. What is past a limit is left out, and the document says so.
    pub fn document(&self) -> Document {
        Document::from(&self.0)
    }

    /// The patches of the entry file that carry out `intent`. They have been read back, and
    /// change nothing but what was asked for and what the caution names.
    pub fn edit(&self, intent: &Intent) -> Result<Edit, Refusal> {
        toscope_edit::edit(&self.0, intent)
    }
}

/// For the layers below this crate, whose API may change in any release.
impl From<toscope_check::Analysis> for Analysis {
    fn from(analysis: toscope_check::Analysis) -> Self {
        Self(analysis)
    }
}

/// For the layers below this crate, whose API may change in any release.
impl AsRef<toscope_check::Analysis> for Analysis {
    fn as_ref(&self) -> &toscope_check::Analysis {
        &self.0
    }
}
