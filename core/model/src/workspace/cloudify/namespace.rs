//! Puts `namespace--` before the names that an imported topology defines and uses.

use std::sync::Arc;

use toscope_syntax::grammar::{
    Assignment, BlueprintSections, InterfaceDefinition, Policy, PropertyDefinition,
    ServiceTemplate, TopologyTemplate,
};
use toscope_yaml::{Entry, Name, Node};

/// Their first argument names an input or a node.
const NAMING_FUNCTIONS: [&str; 5] =
    ["get_input", "get_property", "get_attribute", "get_attributes_list", "get_attributes_dict"];

/// With the `--` at its end. Each new name keeps the span of the written one.
pub struct Namespace<'a>(pub &'a str);

impl Namespace<'_> {
    pub fn topology(&self, written: &TopologyTemplate) -> TopologyTemplate {
        let parameters = |all: &[Arc<PropertyDefinition>]| {
            let mut all = all.to_vec();
            for parameter in all.iter_mut().map(Arc::make_mut) {
                self.name(&mut parameter.name);
                self.definition(parameter);
            }
            all
        };
        let mut topology = TopologyTemplate {
            inputs: parameters(&written.inputs),
            outputs: parameters(&written.outputs),
            nodes: written.nodes.clone(),
            groups: written.groups.clone(),
            policies: written.policies.clone(),
            blueprint: BlueprintSections {
                capabilities: parameters(&written.blueprint.capabilities),
                ..written.blueprint.clone()
            },
            has_errors: written.has_errors,
            ..TopologyTemplate::default()
        };
        for node in topology.nodes.iter_mut().map(Arc::make_mut) {
            self.name(&mut node.name);
            self.assignments(&mut node.properties);
            self.interfaces(&mut node.interfaces);
            node.count.iter_mut().for_each(|it| self.value(it));
            node.capabilities.iter_mut().for_each(|it| self.assignments(&mut it.properties));
            for relationship in &mut node.requirements {
                relationship.node.iter_mut().for_each(|it| self.name(it));
                self.assignments(&mut relationship.properties);
                self.interfaces(&mut relationship.interfaces);
            }
        }
        for group in &mut topology.groups {
            group.members.iter_mut().chain([&mut group.name]).for_each(|it| self.name(it));
        }
        topology.policies.iter_mut().for_each(|it| self.policy(it));
        for of_group in &mut topology.blueprint.group_policies {
            self.name(&mut of_group.group);
            self.policy(&mut of_group.policy);
            of_group.triggers.iter_mut().for_each(|it| self.assignments(&mut it.parameters));
        }
        self.assignments(&mut topology.blueprint.settings);
        topology
    }

    /// The file with the calls in its types rewritten. `None` if those name nothing.
    pub fn types(&self, written: &ServiceTemplate) -> Option<ServiceTemplate> {
        written.types.iter().any(|it| has_naming_call(&it.body)).then_some(())?;
        let mut template = written.clone();
        for ty in template.types.iter_mut().map(Arc::make_mut) {
            ty.properties.iter_mut().for_each(|it| self.definition(Arc::make_mut(it)));
            self.interfaces(&mut ty.interfaces);
        }
        Some(template)
    }

    fn policy(&self, policy: &mut Policy) {
        policy.targets.iter_mut().chain([&mut policy.name]).for_each(|it| self.name(it));
        self.assignments(&mut policy.properties);
    }

    fn interfaces(&self, all: &mut [Arc<InterfaceDefinition>]) {
        let operations = all.iter_mut().flat_map(|it| &mut Arc::make_mut(it).operations);
        let inputs = operations.flat_map(|it| &mut Arc::make_mut(it).inputs);
        inputs.for_each(|it| self.definition(Arc::make_mut(it)));
    }

    fn definition(&self, definition: &mut PropertyDefinition) {
        definition.default.iter_mut().chain(&mut definition.value).for_each(|it| self.value(it));
    }

    fn assignments(&self, all: &mut [Assignment]) {
        all.iter_mut().for_each(|it| self.value(&mut it.value));
    }

    fn name(&self, name: &mut Name) {
        if let Some(new) = Name::of(&self.prefixed(name.node())) {
            *name = new;
        }
    }

    fn prefixed(&self, name: &Node) -> Node {
        match name.text() {
            None | Some("SELF" | "SOURCE" | "TARGET") => name.clone(),
            Some(text) => Node::string(name.span(), &format!("{}{text}", self.0)),
        }
    }

    fn value(&self, value: &mut Node) {
        let inner = |written: &Node| {
            let mut copy = written.clone();
            self.value(&mut copy);
            copy
        };
        let entry = |of: &Entry, value| Entry { value, ..of.clone() };
        *value = if let Some(call) = naming_call(value) {
            let arguments = inner(&call.value);
            let arguments = match arguments.items() {
                Some([first, rest @ ..]) => {
                    let items = [self.prefixed(first)].into_iter().chain(rest.iter().cloned());
                    Node::list(arguments.span(), items.collect())
                }
                _ => self.prefixed(&arguments),
            };
            Node::map(value.span(), [entry(call, arguments)].into())
        } else if let Some(entries) = value.entries() {
            Node::map(value.span(), entries.iter().map(|it| entry(it, inner(&it.value))).collect())
        } else if let Some(items) = value.items() {
            Node::list(value.span(), items.iter().map(inner).collect())
        } else {
            return;
        };
    }
}

fn naming_call(value: &Node) -> Option<&Entry> {
    value.only_entry().filter(|it| it.key.text().is_some_and(|it| NAMING_FUNCTIONS.contains(&it)))
}

fn has_naming_call(value: &Node) -> bool {
    let entries = value.entries().into_iter().flatten().map(|it| &it.value);
    let mut parts = entries.chain(value.items().into_iter().flatten());
    naming_call(value).is_some() || parts.any(has_naming_call)
}
