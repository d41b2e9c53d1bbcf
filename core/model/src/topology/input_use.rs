//! Which inputs a result depends on: those with a bound value, and those that hold secrets.

use rustc_hash::FxHashSet;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::Node;

use super::Topology;
use crate::types::Types;
use crate::value::{Evaluator, Trace, is_secret};

impl Topology {
    /// Whether this input has a value from the user, or from the node that is substituted.
    pub fn is_given(&self, input: &str) -> bool {
        self.bound.contains_key(input) || self.passed.contains_key(input)
    }

    /// Whether the last result of `evaluator` needed a value that was given for an input.
    pub fn depends_on_bound_input(&self, evaluator: &Evaluator) -> bool {
        evaluator.trace.inputs.iter().any(|input| self.bound.contains_key(input.as_str()))
    }

    /// Whether an evaluation needed one of the [secret inputs](Self::secret_inputs).
    pub fn reads_secret_input(&self, types: &Types, trace: &Trace) -> bool {
        !trace.inputs.is_empty() && {
            let secrets = self.secret_inputs(types);
            trace.inputs.iter().any(|input| secrets.contains(input.as_str()))
        }
    }

    /// Those that are named as secrets, or give a node's secret its value.
    pub fn secret_inputs(&self, types: &Types) -> &FxHashSet<String> {
        self.secret_inputs.get_or_init(|| {
            let named = self.inputs.names().filter(|it| is_secret(it));
            let mut inputs = named.map(Into::into).collect();
            for template in self.nodes.iter().map(|node| &node.template) {
                let of_capabilities = template.capabilities.iter().flat_map(|it| &it.properties);
                for it in template.properties.iter().chain(of_capabilities) {
                    add_assigned(types, &it.name, &it.value, &mut inputs);
                }
            }
            inputs
        })
    }
}

/// Adds the inputs that `value`, or a part of it, assigns to a secret.
fn add_assigned(types: &Types, name: &str, value: &Node, inputs: &mut FxHashSet<String>) {
    if value.scalar().is_some() {
        return;
    }
    if let Some(call) = Call::of(value, types.graph().dialect_at(value)) {
        let input = call.arguments().first().and_then(Node::text);
        let is_assigned = call.function == Function::GetInput && is_secret(name);
        return inputs.extend(input.filter(|_| is_assigned).map(Into::into));
    }
    for item in value.items().unwrap_or_default() {
        add_assigned(types, name, item, inputs);
    }
    for entry in value.entries().unwrap_or_default() {
        add_assigned(types, entry.key.text().unwrap_or_default(), &entry.value, inputs);
    }
}
