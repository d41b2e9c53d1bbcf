//! Reads a YAML tree by the grammar of its dialect.

use toscope_base::source::SourceFile;
use toscope_yaml::Node;

use crate::dialect::Dialect;
use crate::grammar::ServiceTemplate;
use crate::registry::grammar_of;
use crate::version_line::offer_2_0;

/// Reads `root`, the tree of `file`. Any tree gives a template, with the problems found in it.
pub fn read(file: &SourceFile, root: Option<&Node>, dialect: &'static Dialect) -> ServiceTemplate {
    let mut template = grammar_of(dialect).read(file, root);
    if let Some(root) = root.filter(|_| !dialect.is_2_0() && !dialect.blueprint) {
        offer_2_0(root, &mut template.problems);
    }
    template
}
