//! Says what is wrong with text that is not YAML.

use granit_parser::ScanError;

use crate::diagnostic::{Diagnostic, Rule};
use crate::source::SourceFile;

pub(super) fn explain(file: &SourceFile, error: &ScanError) -> Diagnostic {
    let start = error.marker().byte_offset().unwrap_or_default();
    let end = file.line_range(file.line_of(start)).end.max(start);
    Diagnostic::error(Rule::YamlSyntax, file.span(start..end), error.info())
}
