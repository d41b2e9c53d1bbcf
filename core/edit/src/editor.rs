//! What every edit starts from: the entry file, read and analysed.

use toscope_base::source::SourceFile;
use toscope_check::Analysis;
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_yaml::Node;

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
}
