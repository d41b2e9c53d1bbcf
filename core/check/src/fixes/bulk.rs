//! Which fix of a problem may be applied along with many others, without a look at each.

use toscope_base::diagnostic::{Diagnostic, Fix, Rule};

use crate::analysis::Analysis;

/// The likeliest fix, if it changes one file of the user's own definitions.
pub fn bulk_fix<'a>(analysis: &Analysis, problem: &'a Diagnostic) -> Option<&'a Fix> {
    // These drop someone's work, vouch for a changed file, write a template from nothing, or
    // rename what the missing import may well define.
    let needs_a_person = matches!(
        problem.rule,
        Rule::MergeConflict | Rule::DigestMismatch | Rule::NotTosca | Rule::ImportNotLoaded
    );
    let fix = problem.fixes.first().filter(|_| !needs_a_person)?;
    let (graph, file) = (analysis.types.graph(), fix.patches.first()?.span.file);
    let is_own =
        graph.unit(file).is_some_and(|unit| !unit.is_from_profile()) && !graph.is_library(file);
    (is_own && fix.patches.iter().all(|patch| patch.span.file == file)).then_some(fix)
}
