//! Reads the mappings of a substitution in 2.0, whose keys may be lists (Property Mapping to
//! Requirement Mapping).

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Node};

use super::reader::Reader;
use crate::grammar::ast::{MappedPart, RequirementMapping, ValueMapping};

impl Reader<'_> {
    pub fn parameter_mappings(&mut self, section: Option<&Entry>, what: &str) -> Vec<ValueMapping> {
        let Some(section) = section else { return Vec::new() };
        if section.value.entries().is_none() {
            self.wrong_shape(section, "a map");
        }
        let entries = section.value.entries().unwrap_or_default().iter();
        entries.filter_map(|entry| self.parameter_mapping(entry, what)).collect()
    }

    fn parameter_mapping(
        &mut self,
        Entry { key, value }: &Entry,
        what: &str,
    ) -> Option<ValueMapping> {
        let is = |node: &Node, word| node.text() == Some(word);
        let is_index =
            |node: &Node| node.text().is_some_and(|it| it == "ALL" || it.parse::<u64>().is_ok());
        let (part, name) = match key.items() {
            None => (MappedPart::Node, key),
            Some([word, capability, name]) if is(word, "CAPABILITY") => {
                (MappedPart::Capability(self.item_name(capability)?), name)
            }
            Some([word, requirement, index @ .., name])
                if is(word, "RELATIONSHIP") && index.len() < 2 && index.iter().all(is_index) =>
            {
                let all = index.iter().any(|it| is(it, "ALL"));
                (MappedPart::Relationship { requirement: self.item_name(requirement)?, all }, name)
            }
            Some(_) => {
                let forms = "`[CAPABILITY, capability, name]` or `[RELATIONSHIP, requirement, index, name]`";
                return self.report_shape(key, format!("a list that is mapped is {forms}"));
            }
        };
        let parameter = match value.items() {
            None if value.scalar().is_some() => self.item_name(value)?,
            Some([only]) => {
                let name = self.item_name(only)?;
                let message =
                    format!("{} names the {what} without a list around it", self.dialect.title);
                let warning = Diagnostic::warning(Rule::OutdatedForm, value.span(), message);
                self.report(if value.is_flow() {
                    warning.safe_fix(
                        "Remove the brackets",
                        value.span(),
                        self.file.slice(only.span()),
                    )
                } else {
                    warning
                });
                name
            }
            _ => {
                return self.report_shape(
                    value,
                    format!(
                        "a mapping takes the name of an {what}, but this is {}",
                        value.describe()
                    ),
                );
            }
        };
        Some(ValueMapping { part, name: self.item_name(name)?, parameter })
    }

    pub fn requirement_mappings(&mut self, section: Option<&Entry>) -> Vec<RequirementMapping> {
        let mut mappings = Vec::new();
        for item in self.items(section) {
            let is_section = section.is_some_and(|section| section.value.is_same(item));
            match item.entries() {
                Some(entries) if entries.len() == 1 || is_section => {
                    mappings.extend(entries.iter().filter_map(|it| self.requirement_mapping(it)));
                }
                _ if is_section => {}
                _ => {
                    _ = self
                        .report_shape::<()>(item, "a requirement mapping is one `name: …`".into())
                }
            }
        }
        mappings
    }

    fn requirement_mapping(&mut self, Entry { key, value }: &Entry) -> Option<RequirementMapping> {
        let (name, count) = match key.items() {
            None => (key, Some(1)),
            Some([name, count]) if count.text() == Some("UNBOUNDED") => (name, None),
            Some([name, count]) if let Some(Ok(count)) = count.text().map(str::parse) => {
                (name, Some(count))
            }
            Some(_) => {
                return self.report_shape(
                    key,
                    "a list that is mapped is a requirement, and a count or `UNBOUNDED`".into(),
                );
            }
        };
        let is_pair =
            matches!(value.items(), Some([a, b]) if a.scalar().is_some() && b.scalar().is_some());
        let listed = value.items().filter(|items| !is_pair && !items.is_empty());
        let mut targets = Vec::new();
        for target in listed.unwrap_or(std::slice::from_ref(value)) {
            targets.push(match target.items() {
                None => (self.item_name(target)?, None),
                Some([node, requirement]) => {
                    (self.item_name(node)?, Some(self.item_name(requirement)?))
                }
                Some(_) => {
                    return self.report_shape(
                        target,
                        "a requirement is mapped to `[node, requirement]`, or to a selectable node"
                            .into(),
                    );
                }
            });
        }
        Some(RequirementMapping { name: self.item_name(name)?, count, targets, is_pair })
    }

    fn report_shape<T>(&mut self, node: &Node, message: String) -> Option<T> {
        self.report(Diagnostic::error(Rule::WrongShape, node.span(), message));
        None
    }
}
