//! Starts a service template in a text that has nothing but comments.

use toscope_base::source::{Patch, SourceFile};
use toscope_check::Analysis;
use toscope_model::value::EvalBudget;
use toscope_yaml::patch::PatchError;

use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;

/// Makes a service template of a blank text, of the dialect `version`, and makes the edit `first` in it.
pub(crate) fn start(
    analysis: &Analysis,
    budget: &EvalBudget,
    version: &str,
    first: &dyn Fn(Editor) -> Result<Edit, Refusal>,
) -> Result<Edit, Refusal> {
    let (blank, topology) = (analysis.entry(), &analysis.topology);
    let (old, newline) = (blank.text(), blank.newline());
    let kept = old.trim_end_matches([' ', '\t', '\r', '\n']);
    let gap = if kept.trim_start_matches('\u{feff}').is_empty() { "" } else { newline };
    let text = format!("{kept}{gap}tosca_definitions_version: {version}{newline}");
    let file = SourceFile::new(blank.id(), blank.path().into(), text);
    let document = toscope_yaml::parse(&file);
    let root = document.root.filter(|root| document.readable && root.entries().is_some());
    let root = root.ok_or(PatchError::ReadBack)?;
    let editor =
        Editor { analysis, file: &file, root: &root, types: &analysis.types, budget, topology };
    let text = file.patched(&first(editor)?.patches).split_off(kept.len());
    let patch = Patch { span: blank.span(kept.len()..old.len()), text };
    Ok(Edit { patches: vec![patch], caution: None })
}
