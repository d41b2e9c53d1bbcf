//! A template of either dialect, to which a way for one value is added part by part.

use toscope_core::{Analysis, NewValue, Workspace};

/// A schema with a value that it takes and one that it does not.
pub struct Sample {
    pub kind: Kind,
    /// Its type, which both values have.
    pub ty: &'static str,
    /// All of it, in 1.3 and in 2.0.
    pub schemas: [&'static str; 2],
    pub right: &'static str,
    pub wrong: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Integer,
    Text,
    List,
}

pub const SAMPLES: &[Sample] = &[
    Sample {
        kind: Kind::Integer,
        ty: "type: integer",
        schemas: [
            "type: integer, constraints: [less_than: 10]",
            "type: integer, validation: { $less_than: [$value, 10] }",
        ],
        right: "9",
        wrong: "10",
    },
    Sample {
        kind: Kind::Text,
        ty: "type: string",
        schemas: [
            "type: string, constraints: [valid_values: [north, south]]",
            "type: string, validation: { $has_suffix: [$value, th] }",
        ],
        right: "north",
        wrong: "east",
    },
    Sample {
        kind: Kind::List,
        ty: "type: list, entry_schema: { type: integer }",
        schemas: [
            "type: list, entry_schema: { type: integer, constraints: [in_range: [1, 5]] }",
            "type: list, entry_schema: { type: integer, validation: { $less_than: [$value, 6] } }",
        ],
        right: "[1, 5]",
        wrong: "[1, 6]",
    },
];

const TYPES: [&str; 8] = [
    "data_types",
    "artifact_types",
    "capability_types",
    "interface_types",
    "relationship_types",
    "node_types",
    "group_types",
    "policy_types",
];
const TOPOLOGY: [&str; 6] =
    ["inputs", "node_templates", "groups", "policies", "workflows", "outputs"];

pub struct Template<'s> {
    pub is_2_0: bool,
    pub sample: &'s Sample,
    /// Each with its section.
    lines: Vec<(&'static str, String)>,
    pub given: Vec<(String, String)>,
    pub inputs_file: Option<String>,
}

impl<'s> Template<'s> {
    pub fn new(is_2_0: bool, sample: &'s Sample) -> Self {
        Self { is_2_0, sample, lines: Vec::new(), given: Vec::new(), inputs_file: None }
    }

    pub fn schema(&self) -> &'static str {
        self.sample.schemas[usize::from(self.is_2_0)]
    }

    /// Adds an entry to a section, and returns its name, which no other has.
    pub fn add(&mut self, section: &'static str, body: &str) -> String {
        let name = format!("{}{}", &section[..1], self.lines.len());
        let dash = if section == "policies" { "- " } else { "" };
        self.lines.push((section, format!("{dash}{name}: {{ {body} }}")));
        name
    }

    /// A node of a type of its own.
    pub fn node(&mut self, ty: &str, template: &str) -> String {
        let ty = self.add("node_types", ty);
        self.add("node_templates", &format!("type: {ty}, {template}"))
    }

    pub fn call(&self, function: &str, arguments: &str) -> String {
        format!("{{ {}{function}: [{arguments}] }}", if self.is_2_0 { "$" } else { "" })
    }

    pub fn analyze(&self) -> (String, Analysis) {
        let (version, topology) = match self.is_2_0 {
            true => ("tosca_2_0", "service_template"),
            false => ("tosca_simple_yaml_1_3", "topology_template"),
        };
        let sections = |names: &[&str], indent: &str| -> String {
            let section = |name: &&str| {
                let lines = self.lines.iter().filter(|it| it.0 == *name);
                let body: String = lines.map(|it| format!("{indent}  {}\n", it.1)).collect();
                let is_needed = !body.is_empty() || *name == "node_templates";
                let body = if body.is_empty() { " {}\n".into() } else { format!("\n{body}") };
                is_needed.then(|| format!("{indent}{name}:{body}"))
            };
            names.iter().filter_map(section).collect()
        };
        let text = format!(
            "tosca_definitions_version: {version}\n{}{topology}:\n{}",
            sections(&TYPES, ""),
            sections(&TOPOLOGY, "  ")
        );
        let mut workspace = Workspace::new();
        workspace.set_file("service.yaml", text.clone());
        if let Some(file) = &self.inputs_file {
            workspace.set_file("inputs.yaml", file.clone());
            workspace.set_inputs_file(Some("inputs.yaml"));
        }
        for (name, value) in &self.given {
            workspace.try_input(name, Some(NewValue::Yaml(value.clone())));
        }
        (text, workspace.analyze("service.yaml"))
    }
}
