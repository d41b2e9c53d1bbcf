//! A typo in punctuation or indentation that leaves valid YAML: `-host: vm`, `type:string`, or a
//! key whose content has ended up beside it. Its problems may be far from it, and each suggests a
//! fix of its own that misleads. So a suspicious line is fixed on trial, and the problems that go
//! get that as a fix.

use toscope_base::diagnostic::{Diagnostic, Fix, Hint, Severity};
use toscope_base::source::{Patch, SourceFile};
use toscope_yaml::Typo;

/// Each trial is an analysis, and the user may be typing.
const MAX_TRIALS: usize = 8;
const BYTES_OF_ALL_TRIALS: usize = 1_000_000;
const MAX_PROBLEMS: usize = 50;

/// The errors and warnings that there are after some patches. `None` if the text is no YAML then.
pub(crate) type Recheck<'a> = &'a dyn Fn(&[Patch]) -> Option<Vec<Diagnostic>>;

/// Anything is valid under these, so to move a line there hides its problems and fixes none.
const FREE_FORM: [&str; 2] = ["metadata", "dsl_definitions"];

/// `bytes` is how much text an analysis takes in.
pub(super) fn fix_yaml_typos(
    file: &SourceFile,
    bytes: usize,
    recheck: Recheck,
    problems: &mut [Diagnostic],
) {
    let trials = MAX_TRIALS.min(BYTES_OF_ALL_TRIALS / bytes.max(1));
    let own =
        problems.iter().filter(|it| it.span.file == file.id() && it.severity != Severity::Info);
    let own: Vec<_> = own.take(if trials > 2 { MAX_PROBLEMS } else { 0 }).collect();
    if own.iter().all(|it| it.severity != Severity::Error) {
        return;
    }
    let places: Vec<_> = own.iter().map(|it| it.span.start as usize).collect();
    let mut typos = toscope_yaml::typos_near(file, &places);
    typos.retain(|typo| typo.new_parent.is_none_or(|key| !FREE_FORM.contains(&key)));
    let Some(before) = typos.first().and_then(|_| recheck(&[])) else { return };
    let tried =
        typos.into_iter().take(trials - 2).filter_map(|it| Some((recheck(&it.patches)?, it)));
    // A mistake that keeps the checks from seeing others leaves fewer problems too, but a new one.
    let is_better = |after: &[Diagnostic]| {
        let mut errors = after.iter().filter(|it| it.severity == Severity::Error);
        after.len() < before.len() && errors.all(|it| count(&before, it) > 0)
    };
    let best = tried.filter(|(after, _)| is_better(after)).min_by_key(|(after, _)| after.len());
    let Some((after, Typo { line, cause, label, patches, is_obvious, .. })) = best else { return };
    let is_gone = |problem: &Diagnostic| {
        problem.span.file == file.id()
            && count(&after, problem) < count(&before, problem)
            && (count(&after, problem) == 0
                || file.line_of(problem.span.start as usize).abs_diff(line) <= 1)
    };
    // Indentation is the cause only if the fix that there is does less.
    let existing = own.iter().filter(|it| is_gone(it)).find_map(|it| it.fixes.first());
    let existing = existing.filter(|_| !is_obvious).and_then(|fix| recheck(&fix.patches));
    if existing.is_some_and(|existing| existing.len() <= after.len()) {
        return;
    }
    let (fix, fixed) = (Fix::new(label, patches), problems.iter_mut().filter(|it| is_gone(it)));
    let lacks_fix =
        |it: &&mut Diagnostic| it.fixes.first().is_none_or(|own| own.patches != fix.patches);
    for problem in fixed.filter(lacks_fix).take(MAX_PROBLEMS) {
        problem.hints = vec![Hint::new(cause.clone(), None)];
        problem.fixes = vec![fix.clone()];
    }
}

fn count(problems: &[Diagnostic], like: &Diagnostic) -> usize {
    problems.iter().filter(|it| it.message == like.message).count()
}
