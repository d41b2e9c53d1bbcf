//! Says whether the nodes of a file can be changed at all.

use toscope_check::Analysis;
use toscope_model::value::EvalBudget;
use toscope_yaml::Node;

use crate::editor::Editor;
use crate::foreign_language::why_structure_is_fixed;
use crate::refusal::Refusal;

/// Why nodes can be neither added nor changed, if that is so. An empty text can be started.
pub fn why_read_only(analysis: &Analysis) -> Option<Refusal> {
    Editor::new(analysis, &EvalBudget::default())
        .err()
        .filter(|_| !is_blank(analysis))
        .or_else(|| why_structure_is_fixed(analysis))
}

/// Whether the text has nothing but comments and blanks.
pub fn is_blank(analysis: &Analysis) -> bool {
    let document = &analysis.entry_unit().document;
    document.readable && document.root.as_ref().is_none_or(Node::is_omitted)
}
