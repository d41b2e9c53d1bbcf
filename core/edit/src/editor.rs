//! What every edit starts from: the entry file, read and analysed.

use toscope_base::diagnostic::excerpt;
use toscope_base::source::SourceFile;
use toscope_check::Analysis;
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_model::workspace::Unit;
use toscope_syntax::dialect::Dialect;
use toscope_yaml::Node;
use toscope_yaml::patch::Value;

use crate::refusal::Refusal;

/// The readable entry file, and what it was found to mean.
#[derive(Clone, Copy)]
pub(crate) struct Editor<'a> {
    pub analysis: &'a Analysis,
    pub file: &'a SourceFile,
    pub root: &'a Node,
    pub types: &'a Types,
    pub budget: &'a EvalBudget,
    pub topology: &'a Topology,
}

impl<'a> Editor<'a> {
    pub fn new(analysis: &'a Analysis, budget: &'a EvalBudget) -> Result<Self, Refusal> {
        let (file, document) = (analysis.entry(), &analysis.entry_unit().document);
        if !document.readable {
            let refusal = Refusal::new("the text cannot be edited while its YAML cannot be read");
            return Err(match document.diagnostics.first() {
                Some(cause) => {
                    let line = file.position(cause.span.start).line;
                    refusal.hint(format!("line {line}: {}", cause.message))
                }
                None => refusal,
            });
        }
        let root = document.root.as_ref().filter(|_| analysis.is_tosca());
        let root = root.ok_or_else(|| Refusal::new("the text is not a TOSCA service template"))?;
        Ok(Editor {
            analysis,
            file,
            root,
            types: &analysis.types,
            budget,
            topology: &analysis.topology,
        })
    }

    /// The same for an edit of the types of another file.
    pub fn in_unit(self, unit: &'a Unit) -> Result<Self, Refusal> {
        if unit.source.id() == self.file.id() {
            return Ok(self);
        }
        let root = unit.document.root.as_ref().filter(|_| unit.is_tosca).ok_or_else(|| {
            Refusal::new(format!("`{}` is not a TOSCA file", excerpt(unit.source.path(), 200)))
        })?;
        Ok(Self { file: &unit.source, root, ..self })
    }

    pub fn unit(self) -> &'a Unit {
        let graph = self.types.graph();
        graph.unit(self.file.id()).unwrap_or(graph.entry())
    }

    /// That of the file that is being edited.
    pub fn dialect(self) -> &'static Dialect {
        self.unit().template.dialect
    }

    /// `node` as a value to be written, from whichever file it stands in.
    pub fn copy_of(self, node: &Node) -> Value {
        Value::of(self.types.graph().source(node.span().file).unwrap_or(self.file), node)
    }
}
