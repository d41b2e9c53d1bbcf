//! The descriptions that no rule reads, and that the grammar therefore does not keep.

use toscope_check::Analysis;
use toscope_yaml::{Name, Node};

/// Of what is defined under the key `name`.
pub(super) fn description_of<'a>(analysis: &'a Analysis, name: &Name) -> Option<&'a str> {
    description_in(analysis.types.graph().unit(name.span().file)?.definition(name)?)
}

pub(super) fn description_in(definition: &Node) -> Option<&str> {
    definition.get("description").filter(|it| !it.is_null())?.text()
}
