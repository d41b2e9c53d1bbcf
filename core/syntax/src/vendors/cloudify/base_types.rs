//! Cloudify's base types: the imports that mean them, and their facts written out as a file.

use super::dialects::{V1_3, V1_4};
use crate::dialect::Dialect;
use crate::on_demand::{OnDemandFile, OnDemandProfile, Release, Releases, Request};

/// Its facts have a notation of their own, which [`base_types_text`] reads.
pub static BASE_TYPES: OnDemandProfile = OnDemandProfile {
    id: "cloudify",
    title: "Cloudify base types",
    releases: &[
        Release { name: "1.3", dialect: &V1_3, is_rare: false },
        Release { name: "1.4", dialect: &V1_4, is_rare: false },
    ],
    files: &[OnDemandFile {
        key: "types",
        name: "types.yaml",
        imports: &[],
        published: Releases::ALL,
    }],
    recognize,
    may_define: |name| name.starts_with("cloudify."),
};

/// The word that starts a definition, its section, and the keyname of its properties.
const KINDS: [(&str, &str, &str); 7] = [
    ("plugin", "plugins", "properties"),
    ("data", "data_types", "properties"),
    ("node", "node_types", "properties"),
    ("relationship", "relationships", "properties"),
    ("policy", "policy_types", "properties"),
    ("trigger", "policy_triggers", "parameters"),
    ("workflow", "workflows", "parameters"),
];

const INTERFACES: [(&str, &str); 3] = [
    ("interface ", "interfaces"),
    ("source ", "source_interfaces"),
    ("target ", "target_interfaces"),
];

fn recognize(address: &str) -> Option<Request> {
    let parts: Vec<_> = address.split(['?', '#']).next()?.split('/').collect();
    let ([.., "cloudify", "types", name] | [.., "spec", "cloudify", _, name]) = parts[..] else {
        return None;
    };
    let version = name.strip_prefix("types")?.strip_suffix(".yaml")?;
    let is_version = version.chars().all(|c| c == '_' || c.is_ascii_digit());
    is_version.then_some(Request { file: 0, release: None })
}

/// The index of the release that a manager gives to a blueprint of this version.
pub fn base_types_release(dialect: &Dialect) -> usize {
    usize::from(dialect.release > V1_3.release)
}

/// One release of `facts` in Cloudify's DSL. `None` if they are some other text.
pub fn base_types_text(facts: &str, release: usize) -> Option<String> {
    let release = &BASE_TYPES.releases[release];
    let lines = facts.lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    let lines: Vec<_> = lines.collect();
    let definitions = outline(&lines, release.name);
    let mut out = Writer(format!("tosca_definitions_version: {}\n", release.dialect.name()));
    let mut written = 0;
    for (word, section, properties) in KINDS {
        out.line(0, &format!("\n{section}:"));
        for definition in &definitions {
            if let Some((_, heading)) = definition.text.split_once(' ').filter(|it| it.0 == word) {
                out.definition(heading, &definition.members, properties);
                written += 1;
            }
        }
    }
    (written > 0 && written == definitions.len()).then_some(out.0)
}

/// A line, and those that are indented below it.
struct Fact<'a> {
    text: &'a str,
    members: Vec<Fact<'a>>,
}

fn outline<'a>(mut lines: &[&'a str], release: &str) -> Vec<Fact<'a>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut facts = Vec::new();
    while let [line, rest @ ..] = lines {
        let below = rest.iter().take_while(|it| indent(it) > indent(line)).count();
        let (text, only) = line.rsplit_once(" @").unwrap_or((line, release));
        if only == release {
            facts.push(Fact { text: text.trim_start(), members: outline(&rest[..below], release) });
        }
        lines = &rest[below..];
    }
    facts
}

struct Writer(String);

impl Writer {
    fn line(&mut self, depth: usize, text: &str) {
        self.0.extend(std::iter::repeat_n("  ", depth).chain([text, "\n"]));
    }

    fn keyname(&mut self, depth: usize, key: &str, value: Option<&str>) {
        value.into_iter().for_each(|value| self.line(depth, &format!("{key}: {value}")));
    }

    fn definition(&mut self, heading: &str, members: &[Fact], section: &str) {
        let (name, parent) = split(heading, " < ");
        self.line(1, &format!("{name}:"));
        self.keyname(2, "derived_from", parent);
        let mut properties = Vec::new();
        for member in members {
            if let Some(text) = member.text.strip_prefix("about ") {
                // The DSL gives these types no `description`.
                self.line(2, &format!("# {text}"));
            } else if let Some(text) = member.text.strip_prefix("keyname ") {
                self.line(2, text);
            } else if member.members.is_empty() {
                properties.push(member);
            }
        }
        self.properties(2, section, &properties);
        for (word, keyname) in INTERFACES {
            let interfaces = members.iter().filter(|it| !it.members.is_empty());
            let named = interfaces.filter_map(|it| Some((it.text.strip_prefix(word)?, it)));
            for (index, (name, interface)) in named.enumerate() {
                if index == 0 {
                    self.line(2, &format!("{keyname}:"));
                }
                self.line(3, &format!("{name}:"));
                interface.members.iter().for_each(|it| self.operations(it));
            }
        }
    }

    fn operations(&mut self, fact: &Fact) {
        let Some((name, mapping)) = fact.text.split_once(" -> ") else {
            return fact.text.split(' ').for_each(|name| self.keyname(4, name, Some("{}")));
        };
        let (task, executor) = split(mapping, " on ");
        self.line(4, &format!("{name}:"));
        self.keyname(5, "implementation", Some(task));
        self.keyname(5, "executor", executor);
        self.properties(5, "inputs", &Vec::from_iter(&fact.members));
    }

    fn properties(&mut self, depth: usize, section: &str, properties: &[&Fact]) {
        if !properties.is_empty() {
            self.line(depth, &format!("{section}:"));
        }
        for property in properties {
            let (typed, default) = split(property.text, " = ");
            let (name, type_name) = split(typed, ": ");
            let required = name.ends_with('?').then_some("false");
            let keynames = [("type", type_name), ("required", required), ("default", default)];
            let empty = if keynames.iter().all(|it| it.1.is_none()) { " {}" } else { "" };
            self.line(depth + 1, &format!("{}:{empty}", name.trim_end_matches('?')));
            keynames.into_iter().for_each(|(key, value)| self.keyname(depth + 2, key, value));
        }
    }
}

fn split<'a>(text: &'a str, separator: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(separator).map_or((text, None), |(before, after)| (before, Some(after)))
}
