//! Passes the values of a substituted node to the inputs of its substitute (1.3, section 3.8.8).

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use toscope_syntax::grammar::{Assignment, MappedPart};
use toscope_yaml::Name;

use super::{Entity, InputValues, Scope, Topology, TopologyResolver};
use crate::types::Types;
use crate::value::{Datum, EvalBudget, Evaluator, is_secret};

/// The value of a property, as far as it may be shown.
pub(super) struct PublicValue {
    /// `None` where only a deployment knows it, or where it is a secret.
    pub datum: Option<Datum>,
    /// It needs a value that was given for an input.
    is_tried: bool,
}

impl Topology {
    /// This topology with the values that `node` of `outer` gives its inputs. They are for showing:
    /// no rule has checked them, and its requirements stay matched as they were.
    pub fn in_place_of(
        &self,
        types: &Types,
        budget: &EvalBudget,
        outer: &Topology,
        node: usize,
    ) -> Cow<'_, Topology> {
        let (mut passed, mut bound) = (FxHashMap::default(), FxHashMap::default());
        for (input, (capability, property)) in self.mapped_inputs() {
            let Some(input) = self.inputs.get(input).filter(|it| !it.fixed) else { continue };
            if let Some(value) = outer.public_value(types, budget, node, capability, property) {
                let written = value.datum.and_then(|it| it.to_node(input.name().span(), false));
                let tried = written.clone().filter(|_| value.is_tried);
                bound.extend(tried.map(|it| (input.name().clone(), it)));
                passed.insert(input.name().clone(), written);
            }
        }
        if passed.is_empty() {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(Self { passed, bound, ..self.clone() })
        }
    }

    /// By input, the capability if any and the property that it takes its value from.
    fn mapped_inputs(&self) -> FxHashMap<&str, (Option<&str>, &str)> {
        let mut all = FxHashMap::default();
        let Some(mappings) = &self.template.substitution_mappings else { return all };
        // In 1.x a property goes to the input of its name, unless a mapping says otherwise.
        if !self.dialect.has_expressions() {
            all.extend(self.inputs.names().map(|name| (name, (None, name))));
            for mapping in &mappings.properties {
                if self.constant_of(mapping).is_none() {
                    all.remove(mapping.name.as_str());
                }
            }
        }
        for mapping in &mappings.properties {
            let input = match &mapping.path[..] {
                [input] => Some(input.as_str()),
                _ => {
                    mapping.value.as_ref().filter(|_| !mapping.is_constant).and_then(|it| it.text())
                }
            };
            all.extend(input.map(|input| (input, (None, mapping.name.as_str()))));
        }
        for mapping in &mappings.inputs {
            let capability = match &mapping.part {
                MappedPart::Node => None,
                MappedPart::Capability(name) => Some(Name::as_str(name)),
                MappedPart::Relationship { .. } => continue,
            };
            all.insert(mapping.parameter.as_str(), (capability, mapping.name.as_str()));
        }
        all
    }

    /// Of a property of `node` or of its capability, if that has a value.
    pub(super) fn public_value(
        &self,
        types: &Types,
        budget: &EvalBudget,
        node: usize,
        capability: Option<&str>,
        name: &str,
    ) -> Option<PublicValue> {
        let (template, ty) = (&self.nodes[node].template, &types[self.nodes[node].ty]);
        let (property, assigned) = match capability {
            Some(capability) => (
                ty.capabilities.get(capability).and_then(|it| it.properties.get(name)),
                template.capability(capability).map_or(&[][..], |it| &it.properties),
            ),
            None => (ty.properties.get(name), &template.properties[..]),
        };
        let assigned = Assignment::find(assigned, name).map(|it| &it.value);
        let written = assigned.filter(|it| !it.is_null()).or_else(|| property?.preset.as_ref())?;
        let scope = Scope { types, topology: Some(self), this: Some(Entity::Node(node)) };
        let resolver = TopologyResolver { scope, inputs: InputValues::GivenOrDefault };
        let mut evaluator = Evaluator::new(types, budget);
        let value = evaluator.value(&resolver, property.map(|it| &it.schema), written);
        let is_hidden = is_secret(name) || self.reads_secret_input(types, &evaluator.trace);
        let datum = (value.is_known() && !is_hidden).then_some(value);
        Some(PublicValue { datum, is_tried: self.depends_on_bound_input(&evaluator) })
    }
}
