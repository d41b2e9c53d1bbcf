//! Hands each intent to the module that carries it out.

use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_model::NewValue;
use toscope_model::value::EvalBudget;

use crate::detail::{self, Detail};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::foreign_language::why_structure_is_fixed;
use crate::intent::Intent;
use crate::refusal::Refusal;
use crate::structure::{self, Structure};
use crate::{blank_text, cloudify, fragment, input_default, property, rename, types};

/// The patches of the entry file that carry out `intent`. They have been read back, and
/// change nothing but what was asked for and what the caution names.
pub fn edit(analysis: &Analysis, intent: &Intent) -> Result<Edit, Refusal> {
    fragment::refuse_if_of_parent(analysis, intent)?;
    let edit = carry_out(analysis, intent)?;
    fragment::refuse_if_replacing(analysis, &edit)?;
    cloudify::refuse_if_ungrammatical(analysis, &edit)?;
    Ok(edit)
}

fn carry_out(analysis: &Analysis, intent: &Intent) -> Result<Edit, Refusal> {
    let budget = &EvalBudget::default();
    if structure::is_blank(analysis)
        && let Some(started) = start(analysis, budget, intent)
    {
        return started;
    }
    let editor = Editor::new(analysis, budget)?;
    refuse_if_foreign(analysis, intent)?;
    match intent {
        Intent::Detail(detail) if types::concerns(detail) => types::edit(editor, detail),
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
        Intent::SetInputDefault { input, value } => input_default::set(editor, input, value),
        Intent::UnsetProperty { owner, property } => {
            property::unset(editor, &editor.owner(owner)?, property)
        }
        Intent::Structure(change) => structure::edit(editor, change),
        Intent::Detail(detail) => detail::edit(editor, detail),
        Intent::Rename(rename) => rename::edit(editor.analysis, rename),
    }
}

/// A blank text may be given its version, its first node or its first type.
fn start(
    analysis: &Analysis,
    budget: &EvalBudget,
    intent: &Intent,
) -> Option<Result<Edit, Refusal>> {
    let with = |first: &dyn Fn(Editor) -> Result<Edit, Refusal>| {
        blank_text::start(analysis, budget, analysis.topology.dialect.name(), first)
    };
    match intent {
        Intent::Structure(change @ Structure::Add(_)) => {
            Some(with(&|it| structure::edit(it, change)))
        }
        Intent::Detail(detail @ Detail::Create { .. }) if types::concerns(detail) => {
            Some(with(&|it| types::edit(it, detail)))
        }
        Intent::Detail(Detail::Set { at, value: NewValue::Text(version) })
            if *at == ItemPath::entry_file().keyname("tosca_definitions_version")
                && toscope_syntax::dialects().any(|it| it.name() == version) =>
        {
            let nothing = |_: Editor| Ok(Edit { patches: Vec::new(), caution: None });
            Some(blank_text::start(analysis, budget, version, &nothing))
        }
        _ => None,
    }
}

fn is_group_or_policy(path: &ItemPath) -> bool {
    matches!(path.as_top_level(), Some((ItemKind::Group | ItemKind::Policy, _)))
}

/// In a file of another tool's language only values can be edited.
fn refuse_if_foreign(analysis: &Analysis, intent: &Intent) -> Result<(), Refusal> {
    let is_structural = match intent {
        Intent::Structure(_) | Intent::Rename(_) => true,
        Intent::Detail(detail) => detail.is_structural(),
        _ => false,
    };
    is_structural.then(|| why_structure_is_fixed(analysis)).flatten().map_or(Ok(()), Err)
}
