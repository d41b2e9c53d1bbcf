//! Keeps structural edits out of another tool's language that has no dialect here. There a node may be
//! named under any keyname, so nobody can tell what has to change with it.

use toscope_base::diagnostic::excerpt;
use toscope_check::Analysis;
use toscope_model::workspace::Unit;
use toscope_syntax::DeclaredVersion;

use crate::refusal::Refusal;

/// Why nothing can be added, removed, renamed or connected, if that is so. Values can be set.
pub fn why_structure_is_fixed(analysis: &Analysis) -> Option<Refusal> {
    let language = foreign_language(analysis.entry_unit())?;
    let message =
        format!("toscope does not know where {language} refers to names, so it edits only values");
    Some(Refusal::new(message).hint("make this change in the text"))
}

/// In words, if the file is in a language whose references are not known.
pub(super) fn foreign_language(unit: &Unit) -> Option<String> {
    let root = unit.document.root.as_ref().filter(|_| !unit.template.dialect.blueprint)?;
    match toscope_syntax::declared_version(Some(root)) {
        DeclaredVersion::Known(dialect) | DeclaredVersion::Misspelt(dialect)
            if dialect.hides_references =>
        {
            Some(dialect.title.into())
        }
        DeclaredVersion::Foreign => {
            Some(match root.get("tosca_definitions_version").and_then(|it| it.text()) {
                Some(version) => format!("`{}`", excerpt(version, 120)),
                None => "a file of an unknown version".into(),
            })
        }
        // The parts of a blueprint name no version. Their keynames or their types give them away.
        DeclaredVersion::Missing => {
            let nodes = || unit.template.topology.iter().flat_map(|topology| &topology.nodes);
            let mut type_names = nodes().filter_map(|it| it.type_name.as_deref());
            if nodes().any(|node| node.has_errors) {
                return Some("a file with unknown keynames and no version".into());
            }
            (type_names.any(|it| it.starts_with("cloudify.") || it.starts_with("nativeedge.")))
                .then(|| "a part of a blueprint with no version".into())
        }
        DeclaredVersion::Known(_) | DeclaredVersion::Misspelt(_) => None,
    }
}
