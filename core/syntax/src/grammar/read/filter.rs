//! Reads node filters (1.3, sections 3.6.4 and 3.6.5; 2.0, Node Filter Definition).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_yaml::Entry;

use super::reader::Reader;
use crate::grammar::ast::{NodeFilter, PropertyFilter};
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    /// `to_node` is the path from what `SELF` means in the filter to the node that it is about.
    pub fn node_filter(&mut self, entry: Option<&Entry>, to_node: &str) -> Option<Arc<NodeFilter>> {
        let place = entry?.key.span();
        if self.dialect.has_expressions() {
            let value = &entry?.value;
            let is_outdated = value.get("properties").or(value.get("capabilities")).is_some();
            if is_outdated {
                self.outdated_filter(entry?, to_node);
            }
            let condition = (!is_outdated).then(|| value.clone());
            return Some(Arc::new(NodeFilter {
                place,
                properties: Vec::new(),
                capabilities: Vec::new(),
                condition,
            }));
        }
        let fields = self.fields(entry?, DefinitionKind::NodeFilter);
        let properties = self.property_filters(fields.get("properties"));
        let section = fields.get("capabilities");
        let listed = section.and_then(|section| section.value.items()).unwrap_or_default();
        let mut capabilities = Vec::new();
        if listed.iter().all(|item| item.scalar().is_some()) && !listed.is_empty() {
            // 3.6.5.1: a name alone asks that the capability be there.
            capabilities.extend(self.names(section).into_iter().map(|name| (name, Vec::new())));
        } else {
            for named in self.list(section) {
                let fields = self.fields_among(
                    named.name.span(),
                    named.body(),
                    DefinitionKind::CapabilityFilter,
                );
                capabilities.push((named.name, self.property_filters(fields.get("properties"))));
            }
        }
        capabilities.iter().for_each(|(name, _)| self.refer(name, TypeKind::Capability, false));
        Some(Arc::new(NodeFilter { place, properties, capabilities, condition: None }))
    }

    fn property_filters(&mut self, section: Option<&Entry>) -> Vec<PropertyFilter> {
        let filters = self.list(section).into_iter();
        filters
            .map(|it| PropertyFilter { constraints: self.clauses(&it.entry.value), name: it.name })
            .collect()
    }
}
