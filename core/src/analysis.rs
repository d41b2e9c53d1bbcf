//! The answers about one entry file.

use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::{FileId, SourceFile};
use toscope_diagram::ViewOptions;
use toscope_edit::{Edit, Intent, Refusal};

use crate::diagram::Diagram;

/// All that is known about one entry file. It does not change when its workspace does, and no
/// answer depends on what was asked before.
pub struct Analysis(pub(crate) toscope_check::Analysis);

impl Analysis {
    /// The entry file's first, then by file and by place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.0.diagnostics()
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

    /// The topology as `toscope graph` prints it.
    pub fn graph(&self) -> serde_json::Value {
        self.0.graph()
    }

    /// The picture that the file opens with: its topology, or else its types.
    pub fn diagram(&self) -> Diagram {
        Diagram(toscope_diagram::diagram(&self.0))
    }

    /// The picture of any view.
    pub fn diagram_with(&self, options: &ViewOptions) -> Diagram {
        Diagram(toscope_diagram::diagram_with(&self.0, options))
    }

    /// The patches of the entry file that carry out `intent`. They have been read back, and
    /// change nothing but what was asked for and what the caution names.
    pub fn edit(&self, intent: &Intent) -> Result<Edit, Refusal> {
        toscope_edit::edit(&self.0, intent)
    }
}

/// For the layers below this crate, whose API may change in any release.
impl AsRef<toscope_check::Analysis> for Analysis {
    fn as_ref(&self) -> &toscope_check::Analysis {
        &self.0
    }
}
