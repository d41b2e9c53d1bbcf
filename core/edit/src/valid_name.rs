//! Says whether a text will do as the name of an item.

use toscope_base::ItemKind;
use toscope_syntax::dialect::Dialect;
use toscope_yaml::patch::quoting::is_visible;

use crate::keywords::KEYWORDS;
use crate::refusal::Refusal;

/// YAML reads no key of over 1,024 characters, and quotes may double them.
const LONGEST: usize = 500;

pub(crate) fn check(kind: ItemKind, name: &str, dialect: &Dialect) -> Result<(), Refusal> {
    use ItemKind::{Group, Node, Policy, RelationshipTemplate};
    let starts_paths = matches!(kind, Node | RelationshipTemplate | Group | Policy);
    let problem = if name.trim().is_empty() {
        "a name cannot be empty".into()
    } else if name.trim() != name {
        "a name cannot start or end with a space".into()
    } else if name.contains('\t') || !name.chars().all(is_visible) {
        "a name cannot have a line break, a tab or an invisible character in it".into()
    } else if name.chars().count() > LONGEST {
        format!("a name cannot be longer than {LONGEST} characters")
    } else if kind == ItemKind::Operation && name.contains('.') {
        "a dot in the name of an operation would set off its interface".into()
    } else if starts_paths && KEYWORDS.contains(&name) {
        format!("`{name}` is a keyword in the arguments of functions")
    } else if dialect.has_expressions() && name.starts_with('$') {
        format!("a name that starts with `$` is a function in {}", dialect.title)
    } else {
        return Ok(());
    };
    Err(Refusal::new(problem))
}
