//! Tells whether a file is TOSCA at all, and what it is otherwise.

use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_base::source::SourceFile;
use toscope_yaml::Node;

use crate::dialect;
use crate::keynames::DefinitionKind;
use crate::registry::{dialect_of_manifest, keynames_of};
use crate::version_line::{KEYNAME, version_entry};

const STARTER: &str = "tosca_definitions_version: tosca_simple_yaml_1_3

topology_template:
  node_templates:
    server:
      type: tosca.nodes.Compute
";

/// The one thing to say about YAML that is no TOSCA.
pub fn not_tosca(file: &SourceFile, root: Option<&Node>) -> Option<Diagnostic> {
    let start_with = format!("a TOSCA file starts with `{KEYNAME}: {}`", dialect::V1_3.name());
    let Some(root) = root else {
        let end = file.text().len();
        let separator =
            if file.line_range(file.line_count() - 1).len() > "\u{feff}".len() { "\n" } else { "" };
        let starter = format!("{separator}{STARTER}").replace('\n', file.newline());
        let error =
            Diagnostic::error(Rule::NotTosca, file.span(0..0), "there is no template here yet");
        return Some(error.hint(start_with).fix("Start a template", file.span(end..end), starter));
    };
    let has = |kind, key: &str| keynames_of(kind, &dialect::V1_3).has(key);
    let is_distinctive = |key: &str| {
        key == "node_templates"
            || key == "service_template"
            || has(DefinitionKind::File, key) && (key.contains('_') || key == "imports")
    };
    let mut keys = root.entries().unwrap_or_default().iter().filter_map(|entry| entry.key.text());
    let all_fit = keys.clone().next().is_some()
        && keys.clone().all(|key| {
            key != "name" && (has(DefinitionKind::File, key) || has(DefinitionKind::Topology, key))
        });
    let has_dialect = version_entry(Some(root)).is_some() || dialect_of_manifest(root).is_some();
    if has_dialect || all_fit || keys.any(is_distinctive) {
        return None;
    }
    let start = root.span().start as usize;
    let line_end = file.line_range(file.line_of(start)).end.max(start);
    let span = file.span(start..line_end.min(root.span().end as usize));
    let message = match root.text().map(|text| excerpt(text, 100)) {
        Some(text) if KEYNAME.starts_with(&*text) || text.starts_with(KEYNAME) => {
            "the version line is not complete".to_owned()
        }
        _ => format!("this is {}, not a TOSCA service template", describe_other_format(root)),
    };
    Some(Diagnostic::error(Rule::NotTosca, span, message).hint(start_with))
}

fn describe_other_format(root: &Node) -> &'static str {
    const OTHERS: [(&[&str], &str); 8] = [
        (&["apiVersion", "kind"], "a Kubernetes manifest"),
        (&["services"], "a Compose file"),
        (&["heat_template_version"], "a Heat template"),
        (&["AWSTemplateFormatVersion"], "a CloudFormation template"),
        (&["openapi"], "an OpenAPI description"),
        (&["swagger"], "an OpenAPI description"),
        (&["on", "jobs"], "a GitHub workflow"),
        (&["hosts"], "an Ansible playbook"),
    ];
    let first = root.items().and_then(<[_]>::first).unwrap_or(root);
    let known = OTHERS.iter().find(|(keys, _)| keys.iter().all(|key| first.get(key).is_some()));
    match known {
        Some((_, what)) => what,
        None if root.is_flow() => "JSON data",
        None if root.text().is_some_and(|text| text.starts_with('<')) => "XML or HTML",
        None if root.scalar().is_some() => "plain text",
        None if root.items().is_some() => "a YAML list",
        None => "some other YAML",
    }
}
