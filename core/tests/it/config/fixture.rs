//! Analyses a few files, and tells the problems in short.

use toscope_core::{Analysis, Diagnostic, Workspace};

pub const VERSION: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

/// Each YAML file gets a first line with its version.
pub fn workspace(files: &[(&str, &str)]) -> Workspace {
    let mut workspace = Workspace::new();
    for (path, text) in files {
        let version = if path.ends_with(".yaml") { VERSION } else { "" };
        workspace.set_file(path, format!("{version}{text}"));
    }
    workspace
}

/// Of the first file.
pub fn problems(files: &[(&str, &str)]) -> Vec<String> {
    summary(&workspace(files).analyze(files[0].0))
}

pub fn summary(analysis: &Analysis) -> Vec<String> {
    let line = |Diagnostic { span, severity, rule, .. }: &Diagnostic| {
        let file = analysis.file(span.file).unwrap();
        format!("{}:{} {severity:?} {}", file.path(), file.position(span.start).line, rule.code())
    };
    analysis.diagnostics().iter().map(line).collect()
}

/// Two lines with a topology, whose one node has this type.
pub fn node_of(type_name: &str) -> String {
    format!("topology_template:\n  node_templates: {{ app: {{ type: {type_name} }} }}\n")
}
