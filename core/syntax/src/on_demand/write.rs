//! Writes out one file of one release as TOSCA, which is then read like any other.

use toscope_base::TypeKind;

use super::facts::{Constraint, Facts, Heading, Member, Property, Schema, TypeFacts};
use crate::dialect::Dialect;

impl Facts {
    /// Both are indices into the profile's lists.
    pub fn file_text(&self, release: usize, file: usize) -> String {
        let (profile, dialect) = (self.profile, self.profile.releases[release].dialect);
        let mut out = Writer { text: String::new(), dialect };
        let name = profile.releases[release].name;
        out.line(0, &["# Built into toscope: the types of ", profile.title, " ", name, "."]);
        out.line(0, &["# This is not the published file, and its descriptions are toscope's."]);
        out.pair(0, "tosca_definitions_version", dialect.name());
        out.section(0, "imports", profile.files[file].imports, |out, &other| {
            out.line(1, &["- ", profile.files[other].name]);
        });
        for kind in TypeKind::ALL {
            let types = self.types.iter().filter(|ty| ty.kind == kind).filter_map(|ty| {
                let mut headings = ty.headings.iter().filter(|it| it.releases.contains(release));
                Some((ty, &headings.find(|it| it.states.file == file)?.states))
            });
            out.section(0, kind.section(), types, |out, (ty, heading)| {
                out.definition(ty, heading, release);
                out.text.push('\n');
            });
        }
        out.text
    }
}

struct Writer {
    text: String,
    dialect: &'static Dialect,
}

/// Of these members, what the pattern binds.
macro_rules! each {
    ($members:expr, $pattern:pat => $value:expr) => {
        $members.iter().filter_map(|it| if let $pattern = it { Some($value) } else { None })
    };
}

impl Writer {
    fn definition(&mut self, ty: &TypeFacts, heading: &Heading, release: usize) {
        let members = ty.members.iter().filter(|it| it.releases.contains(release));
        let members: Vec<_> = members.map(|it| &it.states).collect();
        self.key(1, &ty.name);
        self.pair(2, "derived_from", &heading.parent);
        let description = ty.description.as_ref().map(|it| format!("'{}'", it.replace('\'', "''")));
        self.optional(2, "description", &description);
        for (keyname, value) in each!(members, Member::Keyname(keyname, value) => (keyname, value))
        {
            self.pair(2, keyname, value);
        }
        if !heading.valid_types.is_empty() {
            let keyname = match ty.kind {
                TypeKind::Policy => "targets",
                TypeKind::Group => "members",
                TypeKind::Capability => "valid_source_types",
                _ => "valid_target_types",
            };
            self.pair(2, keyname, &list(&heading.valid_types));
        }
        self.properties(2, "properties", each!(members, Member::Property(it) => it).collect());
        self.properties(2, "attributes", each!(members, Member::Attribute(it) => it).collect());
        self.connections(&members);
        self.operations(&members);
    }

    fn connections(&mut self, members: &[&Member]) {
        let capabilities = each!(members,
            Member::Capability { name, type_name, occurrences } => (name, type_name, occurrences));
        self.section(2, "capabilities", capabilities, |out, (name, type_name, occurrences)| {
            out.key(3, name);
            out.pair(4, "type", type_name);
            out.optional(4, "occurrences", occurrences);
        });
        let requirements = each!(members,
            Member::Requirement { name, capability, node, relationship, occurrences } =>
                (name, capability, node, relationship, occurrences));
        self.section(2, "requirements", requirements, |out, requirement| {
            let (name, capability, node, relationship, occurrences) = requirement;
            out.line(3, &["- ", name, ":"]);
            out.pair(5, "capability", capability);
            out.optional(5, "node", node);
            out.pair(5, "relationship", relationship);
            out.optional(5, "occurrences", occurrences);
        });
        let interfaces = each!(members, Member::Interface { name, type_name } => (name, type_name));
        self.section(2, "interfaces", interfaces, |out, (name, type_name)| {
            out.key(3, name);
            out.pair(4, "type", type_name);
        });
    }

    fn operations(&mut self, members: &[&Member]) {
        let depth = 2 + usize::from(self.dialect.nests_operations());
        let write = |out: &mut Self, name: &String| {
            let inputs = each!(members, Member::Input { operation, input } => (operation, input));
            let inputs: Vec<_> = inputs.filter(|it| it.0 == name).map(|it| it.1).collect();
            out.line(depth, &[name, if inputs.is_empty() { ": {}" } else { ":" }]);
            out.properties(depth + 1, "inputs", inputs);
        };
        let operations = each!(members, Member::Operation(name) => name);
        if self.dialect.nests_operations() {
            self.section(2, "operations", operations, write);
        } else {
            operations.for_each(|name| write(self, name));
        }
        let notifications = each!(members, Member::Notification(name) => name);
        self.section(2, "notifications", notifications, |out, name| out.pair(3, name, "{}"));
    }

    fn properties(&mut self, depth: usize, keyname: &str, properties: Vec<&Property>) {
        self.section(depth, keyname, properties, |out, property| {
            out.key(depth + 1, &property.name);
            out.schema(depth + 2, &property.schema);
            if !property.is_required {
                out.pair(depth + 2, "required", "false");
            }
            out.optional(depth + 2, "default", &property.default);
            if property.is_deprecated {
                out.pair(depth + 2, "status", "deprecated");
            }
        });
    }

    fn schema(&mut self, depth: usize, schema: &Schema) {
        self.pair(depth, "type", &schema.type_name);
        for (keyname, inner) in [("key_schema", &schema.keys), ("entry_schema", &schema.entries)] {
            self.section(depth, keyname, inner, |out, inner| out.schema(depth + 1, inner));
        }
        self.section(depth, "constraints", &schema.constraints, |out, constraint| {
            let (operator, operand) = match constraint {
                Constraint::ValidValues(values) => ("valid_values", &list(values)),
                Constraint::Other(operator, operand) => (*operator, operand),
            };
            out.line(depth + 1, &["- ", operator, ": ", operand]);
        });
    }

    /// Leaves out a section without items.
    fn section<T>(
        &mut self,
        depth: usize,
        keyname: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 {
                self.key(depth, keyname);
            }
            write(self, item);
        }
    }

    fn key(&mut self, depth: usize, key: &str) {
        self.line(depth, &[key, ":"]);
    }

    fn pair(&mut self, depth: usize, key: &str, value: &str) {
        self.line(depth, &[key, ": ", value]);
    }

    fn optional(&mut self, depth: usize, key: &str, value: &Option<String>) {
        if let Some(value) = value {
            self.pair(depth, key, value);
        }
    }

    fn line(&mut self, depth: usize, parts: &[&str]) {
        self.text.extend(std::iter::repeat_n("  ", depth).chain(parts.iter().copied()));
        self.text.push('\n');
    }
}

fn list(values: &[String]) -> String {
    format!("[{}]", values.join(", "))
}
