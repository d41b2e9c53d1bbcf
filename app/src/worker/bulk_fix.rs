//! Works out "Fix all of this kind" as one edit.

use toscope_check::Analysis;
use toscope_edit::{FixHost, FixScope, Fixed};
use toscope_model::workspace::Workspace;

use super::offsets::Ranges;
use crate::protocol::{FixAll, Refusal, WorkspaceEdit, is_read_only};

/// So many different guesses are named in the question.
const NAMED_GUESSES: usize = 8;

impl FixHost for &FixAll {
    fn may_change(&self, path: &str) -> bool {
        !is_read_only(path) && self.paths.iter().any(|it| it == path)
    }

    fn graph(&self, analysis: Analysis) -> String {
        toscope_core::Analysis::from(analysis).graph().to_string()
    }
}

/// `entries` are all the templates that a fix may bear on.
pub(super) fn fix_all(
    workspace: &mut Workspace,
    entries: &[String],
    mut task: &FixAll,
) -> Result<WorkspaceEdit, Refusal> {
    let scope = FixScope { rule: Some(task.rule), with_unsafe: task.with_unsafe };
    let fixed = toscope_edit::fix_all(workspace, entries, scope, &mut task);
    if fixed.files.is_empty() && fixed.rejected > 0 {
        let message = "each of these fixes would bring a new error or change a value".into();
        return Err(Refusal { message, hint: Some("apply them one by one".into()) });
    }
    let patches: Vec<_> = fixed.files.iter().flat_map(|file| file.patches.clone()).collect();
    let changes = Ranges::default().changes(&patches, &|file| workspace.source(file))?;
    Ok(WorkspaceEdit { changes, warning: warning(&fixed), ..WorkspaceEdit::default() })
}

/// A line for each sentence.
fn warning(Fixed { guesses, .. }: &Fixed) -> Option<String> {
    let mut lines = vec![match guesses.len() {
        0 => return None,
        1 => "1 fix is a guess, which may change what the template means:".to_owned(),
        count => format!("{count} fixes are guesses, which may change what the template means:"),
    }];
    let mut counts = indexmap::IndexMap::<_, usize>::new();
    guesses.iter().for_each(|label| *counts.entry(label).or_default() += 1);
    let mut counts = counts.into_iter();
    lines.extend(counts.by_ref().take(NAMED_GUESSES).map(|(label, count)| match count {
        1 => label.clone(),
        _ => format!("{label} ({count} times)"),
    }));
    let others: usize = counts.map(|(_, count)| count).sum();
    lines.extend((others > 0).then(|| format!("and {others} more")));
    Some(lines.join("\n"))
}
