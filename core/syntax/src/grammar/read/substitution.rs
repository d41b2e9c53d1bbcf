//! Reads substitution mappings (1.3, sections 3.8.8 to 3.8.13; 2.0, Substitution).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_yaml::{Entry, Name};

use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::grammar::ast::{Assignment, Mapping, NodeFilter, SubstitutionMappings};
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    pub fn substitution_mappings(&mut self, entry: Option<&Entry>) -> Option<SubstitutionMappings> {
        let fields = self.fields(entry?, DefinitionKind::Substitution);
        // Unfurl may take the type from a node template.
        let node_type = match fields.added("node") {
            Some(_) => fields.get("node_type"),
            None => self.required(&fields, "node_type"),
        };
        let interfaces = self.map(fields.get("interfaces"));
        let node_of = |it: &NamedEntry| Name::of(it.entry.value.items()?.first()?);
        let interface_nodes = interfaces.iter().filter_map(node_of).collect();
        let operations = |it: NamedEntry| {
            // Puccini maps a whole interface to that of a node template, by a list.
            let by_operation = Some(it.entry).filter(|it| {
                self.dialect.is_2_0() || !it.value.is_null() && it.value.items().is_none()
            });
            (it.name, self.assignments(by_operation))
        };
        let interfaces = interfaces.into_iter().map(operations).collect();
        let sections = ["properties", "attributes", "requirements"].map(|it| fields.get(it));
        let (older, newer) =
            if !self.dialect.is_2_0() { (sections, [None; 3]) } else { ([None; 3], sections) };
        let before = self.problems.len();
        Some(SubstitutionMappings {
            interfaces,
            interface_nodes,
            node_type: self.type_name(node_type, TypeKind::Node),
            filter: self.substitution_filter(fields.get("substitution_filter")),
            properties: self.value_mappings(older[0]),
            attributes: self.value_mappings(older[1]),
            capabilities: self.member_mappings(fields.get("capabilities")),
            requirements: self.member_mappings(older[2]),
            inputs: self.parameter_mappings(newer[0], "input"),
            outputs: self.parameter_mappings(newer[1], "output"),
            targets: self.requirement_mappings(newer[2]),
            has_errors: fields.has_errors || self.dialect.is_2_0() && self.problems.len() > before,
        })
    }

    fn substitution_filter(&mut self, entry: Option<&Entry>) -> Option<Arc<NodeFilter>> {
        let wrapped =
            entry?.value.only_entry().filter(|inner| inner.key.text() == Some("node_filter"));
        if let Some(inner) = wrapped {
            let message =
                "`substitution_filter` is itself a node filter, and needs no `node_filter` inside";
            self.report(Diagnostic::warning(Rule::NonstandardForm, inner.key.span(), message));
        }
        self.node_filter(wrapped.or(entry), "SELF")
    }

    fn value_mappings(&mut self, section: Option<&Entry>) -> Vec<Mapping> {
        let mapping = |Assignment { name, value }| {
            let keyed = |key| value.only_entry().and_then(|_| value.get(key));
            let list = keyed("mapping").unwrap_or(&value).items();
            match list.and_then(|items| items.iter().map(Name::of).collect()) {
                Some(path) => {
                    let list = value.items().map(|_| value.clone());
                    Mapping { list, ..Mapping::to(name, path) }
                }
                None => {
                    let is_constant = keyed("value").is_some();
                    let value = keyed("value").or(keyed("mapping")).unwrap_or(&value).clone();
                    Mapping { value: Some(value), is_constant, ..Mapping::to(name, Vec::new()) }
                }
            }
        };
        self.assignments(section).into_iter().map(mapping).collect()
    }

    fn member_mappings(&mut self, section: Option<&Entry>) -> Vec<Mapping> {
        // The standard has a map; tools that take a list have one meaning for it.
        let is_list = !self.dialect.is_2_0()
            && section.is_some_and(|section| section.value.items().is_some());
        let named = if is_list { self.list(section) } else { self.map(section) };
        named.into_iter().map(|named| self.member_mapping(named)).collect()
    }

    fn member_mapping(&mut self, named: NamedEntry) -> Mapping {
        let lenient = !self.dialect.is_2_0();
        let mut list = Some(named.entry).filter(|entry| !lenient || !entry.value.is_null());
        let (mut properties, mut attributes) = (Vec::new(), Vec::new());
        if lenient && named.entry.value.entries().is_some() {
            let fields = self.fields(named.entry, DefinitionKind::MemberMapping);
            list = fields.get("mapping");
            // 3.8.11.1 has lists for those of a requirement, and the grammar below it maps.
            let map = |name| fields.get(name).filter(|it| it.value.items().is_none());
            properties = self.assignments(map("properties"));
            attributes = self.attribute_assignments(map("attributes"));
        }
        let special = self.special_forms().find_map(|it| it.mapped_member(self, list?));
        let list = list.filter(|_| special.is_none());
        let mut path = special.unwrap_or_default();
        if let Some(entry) = list {
            let expected = "a list of a node template's name and its member's";
            match entry.value.items().map(<[_]>::len) {
                Some(2) => path = self.names(list),
                Some(length) => {
                    let message = format!(
                        "`{}` takes {expected}, but this list has {length} items",
                        named.name
                    );
                    let error = Diagnostic::error(Rule::WrongShape, entry.error_span(), message);
                    // ETSI descriptors leave a requirement unmapped in this way.
                    self.report(if length == 0 && lenient {
                        error.at_most(Severity::Warning).with_rule(Rule::NonstandardForm)
                    } else {
                        error
                    });
                }
                None => self.wrong_shape(entry, expected),
            }
        }
        Mapping { properties, attributes, ..Mapping::to(named.name, path) }
    }
}
