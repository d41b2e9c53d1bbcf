//! Mends the slips whose meaning is plain: a misspelt keyname, and a colon without its space.

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_base::source::Patch;
use toscope_yaml::patch::reshape::Reshaping;

use crate::upgrade::model::Model;
use crate::upgrade::pass::Pass;

/// Gives whether it found one. Until that is mended, other steps would misread the file.
pub(super) fn run(pass: &Pass, model: &Model) -> bool {
    let (mut misspelt, mut found) = (FxHashMap::default(), Vec::new());
    let is_own = |it: &&Diagnostic| it.span.file == pass.file.id();
    let problems = model.context.analysis.diagnostics().iter().filter(is_own);
    for problem in problems.filter(|it| it.severity == Severity::Error) {
        let [fix] = &problem.fixes[..] else { continue };
        let [patch] = &fix.patches[..] else { continue };
        let is_word = patch.text.chars().all(|it| it.is_ascii_lowercase() || it == '_');
        match problem.rule {
            Rule::UnknownKeyname if patch.span == problem.span && is_word => {
                misspelt.insert(problem.span, (problem, patch));
            }
            Rule::WrongShape if patch.span.range().is_empty() && patch.text == " " => {
                found.push((
                    problem,
                    patch,
                    "a colon lacked its space, which has been added".to_owned(),
                ));
            }
            _ => {}
        }
    }
    for site in &pass.sites {
        let own = site.entries().iter().filter_map(|it| misspelt.remove(&it.key.span()));
        let is_free = |it: &Patch| !it.text.is_empty() && site.node.get(&it.text).is_none();
        found.extend(own.filter(|it| is_free(it.1)).map(|(problem, patch)| {
            (
                problem,
                patch,
                format!("{}, so it has been taken for `{}`", problem.message, patch.text),
            )
        }));
    }
    for (problem, patch, message) in &found {
        let change = Reshaping { extent: patch.span.range(), patches: vec![(*patch).clone()] };
        pass.change(pass.root, Some(change));
        pass.note(problem.span, message, "check that this is what was meant");
    }
    !found.is_empty()
}
