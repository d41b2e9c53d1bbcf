//! What a file defines, as a tree for an editor's outline.

use std::sync::Arc;

use toscope_base::ItemKind;
use toscope_base::sort::LeanSort;
use toscope_model::workspace::Unit;
use toscope_syntax::grammar::{
    InterfaceDefinition, PropertyDefinition, TopologyTemplate, TypeDefinition,
};
use toscope_yaml::Name;

use super::results::Symbol;

/// Its types with their members, and the parts of its topology, in the order of the text.
pub fn symbols(unit: &Unit) -> Vec<Symbol> {
    let mut all = Symbols::of(unit);
    for ty in &unit.template.types {
        all.add(ItemKind::Type(ty.kind), &ty.name, ty.derived_from.as_ref(), |it| it.members(ty));
    }
    unit.template.topology.iter().for_each(|topology| all.parts(topology));
    all.finish()
}

struct Symbols<'a> {
    unit: &'a Unit,
    found: Vec<Symbol>,
}

impl<'a> Symbols<'a> {
    fn of(unit: &'a Unit) -> Self {
        Self { unit, found: Vec::new() }
    }

    fn parts(&mut self, topology: &TopologyTemplate) {
        self.properties(ItemKind::Input, &topology.inputs);
        self.properties(ItemKind::Output, &topology.outputs);
        for it in &topology.nodes {
            self.leaf(ItemKind::Node, &it.name, &it.type_name);
        }
        for it in &topology.relationships {
            self.leaf(ItemKind::RelationshipTemplate, &it.name, &it.type_name);
        }
        topology.groups.iter().for_each(|it| self.leaf(ItemKind::Group, &it.name, &it.type_name));
        for it in &topology.policies {
            self.leaf(ItemKind::Policy, &it.name, &it.type_name);
        }
        for workflow in &topology.workflows {
            self.add(ItemKind::Workflow, &workflow.name, None, |steps| {
                for (name, step) in &workflow.steps {
                    steps.leaf(ItemKind::Step, name, &step.target);
                }
            });
        }
    }

    fn members(&mut self, ty: &TypeDefinition) {
        self.properties(ItemKind::Property, &ty.properties);
        self.properties(ItemKind::Attribute, &ty.attributes);
        for it in &ty.capabilities {
            self.leaf(ItemKind::Capability, &it.name, &it.type_name);
        }
        for it in &ty.requirements {
            self.leaf(ItemKind::Requirement, &it.name, &it.capability);
        }
        for it in &ty.interfaces {
            self.add(ItemKind::Interface, &it.name, it.type_name.as_ref(), |all| {
                all.operations(it);
            });
        }
        ty.interface.iter().for_each(|it| self.operations(it));
    }

    fn operations(&mut self, interface: &InterfaceDefinition) {
        interface.operations.iter().for_each(|it| self.leaf(ItemKind::Operation, &it.name, &None));
    }

    fn properties(&mut self, kind: ItemKind, all: &[Arc<PropertyDefinition>]) {
        all.iter().for_each(|it| self.leaf(kind, &it.name, &it.schema.type_name));
    }

    fn leaf(&mut self, kind: ItemKind, name: &Name, detail: &Option<Name>) {
        self.add(kind, name, detail.as_ref(), |_| {});
    }

    fn add(
        &mut self,
        kind: ItemKind,
        name: &Name,
        detail: Option<&Name>,
        add_children: impl FnOnce(&mut Self),
    ) {
        if name.trim().is_empty() {
            return;
        }
        let mut children = Self::of(self.unit);
        add_children(&mut children);
        self.found.push(Symbol {
            name: name.as_str().into(),
            kind,
            detail: detail.map(|it| it.as_str().into()),
            name_span: name.span(),
            span: self.unit.definition_span(name).to(name.span()),
            children: children.finish(),
        });
    }

    fn finish(mut self) -> Vec<Symbol> {
        self.found.lean_sort_by_key(|it| it.span.start);
        self.found
    }
}
