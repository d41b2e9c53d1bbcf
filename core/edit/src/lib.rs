//! Turns an intent into text patches, or into a refusal with its reason.

mod caution;
mod default;
mod detail;
mod entry_file;
mod file_moves;
mod foreign;
mod input;
mod intent;
mod owner;
mod property;
mod refusal;
mod rename;
mod requirement;
mod sections;
mod structure;
pub mod symbols;
mod typed_call;

pub use detail::{Detail, Finder, Located, Role, artifact_type_for, free_name, members_path};
pub use entry_file::is_in_entry_file;
pub use file_moves::follow_moves;
pub use foreign::why_structure_is_fixed;
pub use intent::{Edit, Intent, Refusal};
pub use rename::Rename;
pub(crate) use structure::node_type_meant;
pub use structure::{
    Aim, Answer, Connection, Fit, NewNode, PaletteItem, Question, Structure, Verdict,
    name_for_duplicate, names_for_duplicates, palette, type_spellings, verdicts, why_read_only,
};
pub use typed_call::as_entered;

use toscope_base::source::SourceFile;
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_yaml::Node;

/// The patches of the entry file that carry out `intent`. They have been read back, and
/// change nothing but what was asked for and what the caution names.
pub fn edit(analysis: &Analysis, intent: &Intent) -> Result<Edit, Refusal> {
    let budget = &EvalBudget::default();
    if let Intent::Structure(Structure::Add(node)) = intent
        && structure::is_blank(analysis)
    {
        return structure::start(analysis, budget, node);
    }
    let editor = Editor::new(analysis, budget)?;
    foreign::check(analysis, intent)?;
    match intent {
        Intent::SetProperty { owner, property, value } if is_group_or_policy(owner) => {
            let (at, value) = (owner.property(property), value.clone());
            detail::edit(editor, &Detail::Set { at, value })
        }
        Intent::UnsetProperty { owner, property } if is_group_or_policy(owner) => {
            detail::edit(editor, &Detail::Unset { at: owner.property(property) })
        }
        Intent::SetProperty { owner, property, value } => {
            property::set(editor, &editor.owner(owner)?, property, value)
        }
        Intent::SetInputDefault { input, value } => default::set(editor, input, value),
        Intent::UnsetProperty { owner, property } => {
            property::unset(editor, &editor.owner(owner)?, property)
        }
        Intent::Structure(change) => structure::edit(editor, change),
        Intent::Detail(detail) => detail::edit(editor, detail),
        Intent::Rename(rename) => rename::edit(editor.analysis, rename),
    }
}

fn is_group_or_policy(path: &ItemPath) -> bool {
    matches!(path.as_top_level(), Some((ItemKind::Group | ItemKind::Policy, _)))
}

/// The readable entry file, and what it was found to mean.
#[derive(Clone, Copy)]
struct Editor<'a> {
    analysis: &'a Analysis,
    file: &'a SourceFile,
    root: &'a Node,
    types: &'a Types,
    budget: &'a EvalBudget,
    topology: &'a Topology,
}

impl<'a> Editor<'a> {
    fn new(analysis: &'a Analysis, budget: &'a EvalBudget) -> Result<Self, Refusal> {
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
