//! The defaults and constraints in the types of a blueprint, and its inputs and outputs.

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Topology};
use toscope_model::types::Primitive;
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::{Call, Operator, PropertyDefinition, TypeDefinition};
use toscope_yaml::Node;

use crate::rules::context::Context;

impl Context<'_> {
    /// A derived type may say anything again, so there is nothing to hold against its parent.
    pub(in crate::rules) fn blueprint_type(&mut self, definition: &TypeDefinition) {
        self.defaults(&definition.properties, false);
        self.defaults(&definition.attributes, false);
        for operation in definition.interfaces.iter().flat_map(|it| &it.operations) {
            self.defaults(&operation.inputs, true);
        }
    }

    pub(super) fn blueprint_parameters(&mut self, topology: &Topology) {
        let template = &topology.template;
        self.defaults(&template.inputs, true);
        for input in template.inputs.iter().filter(|it| !it.schema.constraints.is_empty()) {
            if let Some(call) = input.default.as_ref().and_then(|it| Call::of(it, self.dialect)) {
                let message = format!(
                    "`{}` has constraints, so its default cannot be a function",
                    input.name
                );
                self.report.push(Diagnostic::error(
                    Rule::InvalidConstraint,
                    call.key.span(),
                    message,
                ));
            }
        }
        let outputs = template.outputs.iter().chain(&template.blueprint.capabilities);
        let settings = template.blueprint.settings.iter().map(|it| &it.value);
        for value in outputs.filter_map(|it| it.value.as_ref()).chain(settings) {
            self.calls(None, value);
        }
    }

    /// `are_whole` is false where a template may add to the default of a data type.
    pub(super) fn defaults(&mut self, definitions: &[Arc<PropertyDefinition>], are_whole: bool) {
        for definition in definitions {
            let own = &definition.schema;
            let of_items = own.entry_schema.iter().flat_map(|it| &it.constraints);
            for pattern in own.constraints.iter().chain(of_items) {
                if pattern.operator == Operator::Pattern {
                    self.values()
                        .constraints(std::slice::from_ref(pattern), Some(Primitive::String.id()));
                }
            }
            let Some(default) = &definition.default else { continue };
            let (name, schema) = (&definition.name, self.types.schema(None, own));
            let is_secret = self
                .topology
                .is_some_and(|it| it.secret_inputs(self.types).contains(name.as_str()));
            let label = ValueLabel::Named(name);
            self.values().blueprint_value(label.secret_if(is_secret), &schema, default, are_whole);
            self.unparsed_calls(None, default);
        }
    }

    /// Checks the calls in a value where Cloudify's parser does not look for any. Nothing evaluates
    /// them here: a default is evaluated for each template that gets it.
    pub(super) fn unparsed_calls(&mut self, this: Option<Entity>, value: &Node) {
        let (problems, arrivals) = (self.report.len(), self.arrivals.len());
        self.calls(this, value);
        self.arrivals.truncate(arrivals);
        // A misspelt function or name is wrong wherever it stands.
        for problem in self.report.since(problems).iter_mut().filter(|it| it.fixes.is_empty()) {
            problem.severity = problem.severity.max(Severity::Warning);
        }
    }
}
