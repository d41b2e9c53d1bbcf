//! Decides whether an ignore comment that silenced nothing here is needed nowhere.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::workspace::{ImportGraph, ImportTarget};

use super::comments::Ignore;

/// Of the entry file's comments. Those of another file may serve another template.
pub(super) fn unused_ignores(graph: &ImportGraph, ignores: &[Ignore]) -> Vec<Diagnostic> {
    let entry = graph.entry();
    // A file without a version is read in the dialect of each file that imports it.
    let root = entry.document.root.as_ref();
    if root.is_none_or(|root| root.get("tosca_definitions_version").is_none()) {
        return Vec::new();
    }
    let has_nodes = entry.template.topology.as_ref().is_some_and(|it| !it.nodes.is_empty());
    let lacks_imports = graph.units.iter().any(|it| it.targets.contains(&ImportTarget::Missing));
    let is_certain = |rule: Rule| match rule {
        _ if follows_from_the_text(rule) => true,
        // Another run may be given inputs, a package or the network.
        Rule::MissingInput => graph.has_inputs_file,
        Rule::MissingArtifact | Rule::InvalidArchive => graph.package.is_some(),
        Rule::ImportNotLoaded | Rule::MissingImport => true,
        Rule::UnknownType => !lacks_imports,
        _ => has_nodes && !lacks_imports,
    };
    let unused = ignores.iter().filter(|it| !it.is_used && is_certain(it.rule));
    let problems = unused.map(|Ignore { rule, span, removal, .. }| {
        let message = format!("there is no `{}` here to ignore", rule.code());
        Diagnostic::warning(Rule::UnusedIgnore, *span, message).fix("Remove it", *removal, "")
    });
    problems.collect()
}

/// Whether a file has the same problems of this rule, whichever template uses it.
fn follows_from_the_text(rule: Rule) -> bool {
    matches!(
        rule,
        Rule::YamlSyntax
            | Rule::DuplicateKey
            | Rule::UnknownAnchor
            | Rule::ExtraDocument
            | Rule::PasteDamage
            | Rule::LateVersion
            | Rule::UnknownVersion
            | Rule::UnknownKeyname
            | Rule::LaterKeyname
            | Rule::MisplacedKeyname
            | Rule::DeprecatedForm
            | Rule::OutdatedForm
            | Rule::NonstandardForm
            | Rule::ReservedName
    )
}
