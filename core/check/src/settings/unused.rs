//! Decides whether an ignore comment that silenced nothing here is needed nowhere.

use std::collections::BTreeMap;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::FileId;
use toscope_model::workspace::{ImportGraph, ImportTarget};

use super::comments::Ignore;

pub(super) fn unused_ignores(
    graph: &ImportGraph,
    ignores: &BTreeMap<FileId, Vec<Ignore>>,
) -> Vec<Diagnostic> {
    if ignores.values().flatten().all(|it| it.is_used) {
        return Vec::new();
    }
    let entry = graph.entry();
    let has_nodes = entry.template.topology.as_ref().is_some_and(|it| !it.nodes.is_empty());
    let lacks_imports = graph.units.iter().any(|it| it.targets.contains(&ImportTarget::Missing));
    let is_certain = |file: FileId, rule: Rule| match rule {
        _ if follows_from_the_text(rule) => true,
        // Another template that imports the file may need it.
        _ if file != entry.source.id() => false,
        // Another run may be given inputs, or a package.
        Rule::MissingInput => graph.has_inputs_file,
        Rule::MissingArtifact | Rule::InvalidArchive => graph.package.is_some(),
        Rule::ImportNotLoaded | Rule::MissingImport => true,
        Rule::UnknownType => !lacks_imports,
        _ => has_nodes && !lacks_imports,
    };
    // A file without a version is read in the dialect of each file that imports it.
    let has_version =
        |file| graph.unit(file)?.document.root.as_ref()?.get("tosca_definitions_version");
    let own = ignores.iter().filter(|it| !graph.is_library(*it.0) && has_version(*it.0).is_some());
    let unused = own.flat_map(|(_, ignores)| ignores).filter(|it| !it.is_used);
    unused.filter(|it| is_certain(it.span.file, it.rule)).map(warning).collect()
}

fn warning(Ignore { rule, span, removal, .. }: &Ignore) -> Diagnostic {
    let message = format!("there is no `{}` here to ignore", rule.code());
    Diagnostic::warning(Rule::UnusedIgnore, *span, message).fix("Remove it", *removal, "")
}

/// Whether only the reader reports this rule, which sees one file and nothing of its use.
fn follows_from_the_text(rule: Rule) -> bool {
    matches!(
        rule,
        Rule::YamlSyntax
            | Rule::UnknownAnchor
            | Rule::ExtraDocument
            | Rule::PasteDamage
            | Rule::LateVersion
            | Rule::UnknownVersion
            | Rule::UnknownKeyname
            | Rule::DeprecatedForm
    )
}
