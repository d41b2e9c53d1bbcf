//! Merges a fragment into its parents, as Infrastructure Manager does before it deploys one.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::Report;
use toscope_base::source::Span;
use toscope_syntax::grammar::{PropertyDefinition, SchemaDefinition, TopologyTemplate};
use toscope_yaml::Name;

use super::{ImportGraph, Unit, UnitOrigin};

impl Unit {
    /// What `metadata.parents` names. A file that has any is a fragment.
    pub fn parent_names(&self) -> Vec<Name> {
        // 2.0 leaves all metadata to whoever reads it, and Infrastructure Manager reads only 1.x.
        let root = self.document.root.as_ref().filter(|_| !self.template.dialect.has_namespaces());
        let Some(parents) = root.and_then(|root| root.get("metadata")?.get("parents")) else {
            return Vec::new();
        };
        // The standard's metadata is text, which may say anything.
        let is_file = |name: &Name| name.ends_with(".yaml") || name.ends_with(".yml");
        match parents.items() {
            Some(items) => items.iter().filter(|it| it.is_string()).filter_map(Name::of).collect(),
            None => Name::of(parents).into_iter().filter(is_file).collect(),
        }
    }
}

impl ImportGraph {
    /// The templates that the entry file is a fragment of, as far as they are at hand.
    pub fn parents(&self) -> impl Iterator<Item = &Unit> {
        self.units.parents()
    }

    /// The parent whose text holds `place`.
    pub fn parent_at(&self, place: Span) -> Option<&Unit> {
        self.unit(place.file).filter(|unit| unit.origin == UnitOrigin::Parent)
    }

    /// The topology of `unit`; for an entry file that is a fragment, within its first parent.
    pub fn topology_of(&self, unit: &Unit) -> Arc<TopologyTemplate> {
        if unit.origin == UnitOrigin::Entry && unit.template.dialect.blueprint {
            return self.merged_blueprint(&mut Report::default());
        } else if unit.origin != UnitOrigin::Entry || unit.parent_names().is_empty() {
            return unit.template.topology.clone().unwrap_or_default();
        }
        self.topology_within(self.parents().next())
    }

    /// The entry file's topology, merged into that of `parent`. Its own parts come first.
    pub fn topology_within(&self, parent: Option<&Unit>) -> Arc<TopologyTemplate> {
        let own = self.entry().template.topology.clone().unwrap_or_default();
        let base = parent.and_then(|it| it.template.topology.clone()).unwrap_or_default();
        let mappings = own.substitution_mappings.as_ref().or(base.substitution_mappings.as_ref());
        Arc::new(TopologyTemplate {
            path: own.path.clone(),
            inputs: by_name(&inputs_over(&own.inputs, &base.inputs), &base.inputs, |it| &it.name),
            nodes: by_name(&own.nodes, &base.nodes, |it| &it.name),
            relationships: by_name(&own.relationships, &base.relationships, |it| &it.name),
            groups: by_name(&own.groups, &base.groups, |it| &it.name),
            policies: by_name(&own.policies, &base.policies, |it| &it.name),
            outputs: by_name(&own.outputs, &base.outputs, |it| &it.name),
            substitution_mappings: mappings.cloned(),
            workflows: by_name(&own.workflows, &base.workflows, |it| &it.name),
            annotations: own.annotations.clone(),
            repeated_names: own.repeated_names.clone(),
            blueprint: own.blueprint.clone(),
            // Any name may be that of a part of a parent that cannot be read.
            has_errors: own.has_errors || base.has_errors || parent.is_none_or(|it| !it.checked),
        })
    }
}

/// Each of `own` takes the place of the whole of its namesake.
fn by_name<T: Clone>(own: &[T], base: &[T], name: fn(&T) -> &Name) -> Vec<T> {
    let taken: FxHashSet<_> = own.iter().map(name).collect();
    own.iter().chain(base.iter().filter(|it| !taken.contains(name(it)))).cloned().collect()
}

/// Each of `own`, with the keynames of its namesake that it does not have itself.
fn inputs_over(
    own: &[Arc<PropertyDefinition>],
    base: &[Arc<PropertyDefinition>],
) -> Vec<Arc<PropertyDefinition>> {
    let base: FxHashMap<_, _> = base.iter().map(|it| (&it.name, it)).collect();
    let merged = |own: &Arc<PropertyDefinition>| {
        let Some(base) = base.get(&own.name).filter(|_| !own.bare) else { return own.clone() };
        let (new, old) = (&own.schema, &base.schema);
        let constrained = if new.constraints.is_empty() { old } else { new };
        Arc::new(PropertyDefinition {
            name: own.name.clone(),
            schema: SchemaDefinition {
                type_name: new.type_name.clone().or_else(|| old.type_name.clone()),
                key_schema: new.key_schema.clone().or_else(|| old.key_schema.clone()),
                entry_schema: new.entry_schema.clone().or_else(|| old.entry_schema.clone()),
                ..constrained.clone()
            },
            description: own.description.clone().or_else(|| base.description.clone()),
            required: own.required.clone().or_else(|| base.required.clone()),
            default: own.default.clone().or_else(|| base.default.clone()),
            value: own.value.clone().or_else(|| base.value.clone()),
            mapping: own.mapping.clone().or_else(|| base.mapping.clone()),
            bare: false,
            has_errors: own.has_errors || base.has_errors,
        })
    };
    own.iter().map(merged).collect()
}
