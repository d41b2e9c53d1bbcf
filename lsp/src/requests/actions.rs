//! Quick fixes, and fixing all problems of a document at once.

use lsp_server::ErrorCode;
use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, Uri, WorkspaceEdit};
use serde::{Deserialize, Serialize};
use toscope_base::diagnostic::{Diagnostic, Fix, Rule};
use toscope_base::source::Span;
use toscope_check::Analysis;
use toscope_check::repository::{Identity, Problems};
use toscope_edit::{FixHost, FixScope};

use super::context::{Answer, Context, error};
use crate::capabilities::FIX_ALL;
use crate::project::Served;
use crate::translator::Translator;

/// Applies the safe fixes of one rule, or of all. It travels in the action until that is chosen.
#[derive(Serialize, Deserialize)]
struct FixAll {
    uri: Uri,
    rule: Option<Rule>,
}

pub fn list(context: &mut Context, params: CodeActionParams) -> Option<Vec<CodeAction>> {
    let uri = params.text_document.uri;
    let served = context.serve(&uri)?;
    let only = params.context.only.map(|all| Vec::from_iter(all.iter().map(ToString::to_string)));
    let is_wanted = |kind: &str| {
        let covers = |it: &String| kind == it || kind.starts_with(&format!("{it}."));
        only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let problems = current_problems(context, &served);
    let Span { start, end, .. } = context.span(&served, params.range)?;
    let here = problems.iter().filter(|it| it.span.start <= end && start <= it.span.end);
    let here: Vec<_> = here.filter(|_| is_wanted("quickfix")).collect();

    let mut actions = Vec::new();
    let translator = context.translator(&served);
    for problem in &here {
        let fixes = problem.fixes.iter().enumerate();
        actions.extend(fixes.filter_map(|(rank, fix)| {
            let action = quick_fix(context, &translator, problem, fix)?;
            Some(CodeAction { is_preferred: Some(rank == 0), ..action })
        }));
    }
    let safe = || problems.iter().filter(|it| it.fixes.first().is_some_and(|fix| fix.is_safe));
    let mut bulk = Vec::new();
    for rule in here.iter().map(|it| it.rule) {
        if safe().filter(|it| it.rule == rule).nth(1).is_some() {
            let title = format!("Fix all `{}` problems in this file", rule.code());
            bulk.push((title, CodeActionKind::QuickFix, Some(rule)));
        }
    }
    bulk.sort_by(|a, b| a.0.cmp(&b.0));
    bulk.dedup();
    if is_wanted(FIX_ALL) && safe().next().is_some() {
        bulk.push(("Apply all safe fixes".into(), CodeActionKind::Custom(FIX_ALL.into()), None));
    }
    for (title, kind, rule) in bulk {
        let task = FixAll { uri: uri.clone(), rule };
        let mut action = CodeAction { title, kind: Some(kind), ..CodeAction::default() };
        match context.editor.capabilities.resolves_edits {
            true => action.data = serde_json::to_value(task).ok(),
            false => action.edit = fix_all(context, &task),
        }
        actions.extend(Some(action).filter(|it| it.data.is_some() || it.edit.is_some()));
    }
    Some(actions)
}

pub fn resolve(context: &mut Context, mut action: CodeAction) -> Answer<CodeAction> {
    if let Some(data) = action.data.take() {
        let malformed = |it: serde_json::Error| error(ErrorCode::InvalidParams, &it.to_string());
        action.edit = fix_all(context, &serde_json::from_value(data).map_err(malformed)?);
    }
    Ok(action)
}

/// Those in the document whose fixes were made for the texts as they are now.
fn current_problems(context: &Context, served: &Served) -> Vec<Diagnostic> {
    let roots = &context.project.folders[&served.top].roots;
    let current = roots.findings.in_file(served.file).filter(|(root, _)| !roots.is_stale(root));
    let mut problems = Problems::default();
    for (_, problem) in current.filter(|(_, it)| !it.fixes.is_empty()) {
        problems.insert(Identity::new(String::new(), problem), problem);
    }
    problems.into_vec().into_iter().cloned().collect()
}

fn quick_fix(
    context: &Context,
    translator: &Translator,
    problem: &Diagnostic,
    fix: &Fix,
) -> Option<CodeAction> {
    Some(CodeAction {
        title: fix.label.clone(),
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![translator.diagnostic(problem)]),
        edit: Some(translator.edits(&fix.patches)?.finish(context.editor)),
        ..CodeAction::default()
    })
}

/// No fix is kept that harms another root which reads the document.
fn fix_all(context: &mut Context, task: &FixAll) -> Option<WorkspaceEdit> {
    let (served, editor) = (context.serve(&task.uri)?, context.editor);
    let folder = context.project.folders.get_mut(&served.top)?;
    let roots = folder.readers(editor, served.file);
    let mut host = OneFile(served.analysis.file(served.file)?.path());
    let scope = FixScope { rule: task.rule, with_unsafe: false };
    let fixed =
        toscope_edit::fix_all(&mut folder.files.workspace.clone(), &roots, scope, &mut host);
    let edits = context.translator(&served).edits(&fixed.files.first()?.patches)?;
    Some(edits.finish(editor))
}

struct OneFile<'a>(&'a str);

impl FixHost for OneFile<'_> {
    fn may_change(&self, path: &str) -> bool {
        path == self.0
    }

    fn graph(&self, analysis: Analysis) -> String {
        toscope_core::Analysis::from(analysis).graph().to_string()
    }
}
