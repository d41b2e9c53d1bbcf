//! A fix with its places worked out.

use serde::Serialize;
use toscope_base::diagnostic::credentials_in;
use toscope_check::bulk_fix;
use toscope_core::{Diagnostic, Patch, Position, SourceFile};

use crate::load::Template;

/// Its fields are those of the JSON report.
#[derive(Serialize)]
pub struct Fix {
    pub label: String,
    #[serde(rename = "safe")]
    pub is_safe: bool,
    /// It is the one that `--fix` would try.
    #[serde(skip)]
    pub is_bulk: bool,
    pub edits: Vec<Edit>,
}

#[derive(Serialize)]
pub struct Edit {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    pub text: String,
}

impl Fix {
    /// Without those whose text may be a secret. `position` finds the place of an offset.
    pub fn all(
        template: &Template,
        problem: &Diagnostic,
        position: &dyn Fn(&SourceFile, u32) -> Position,
    ) -> Vec<Self> {
        let analysis = template.analysis.as_ref();
        let edit = |Patch { span, text }: &Patch| {
            let mut given = analysis.types.graph().input_values.iter();
            let is_secret =
                given.any(|it| it.place.file == span.file) || !credentials_in(text).is_empty();
            let file = analysis.file(span.file).filter(|_| !is_secret)?;
            let (start, end) = (position(file, span.start), position(file, span.end));
            Some(Edit {
                file: template.shown(file),
                line: start.line,
                column: start.column,
                end_line: end.line,
                end_column: end.column,
                text: text.clone(),
            })
        };
        let fixes = problem.fixes.iter().filter_map(|fix| {
            Some(Self {
                label: fix.label.clone(),
                is_safe: fix.is_safe,
                is_bulk: bulk_fix(analysis, problem) == Some(fix),
                edits: fix.patches.iter().map(edit).collect::<Option<_>>()?,
            })
        });
        fixes.collect()
    }
}
