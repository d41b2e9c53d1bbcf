//! The values that go into an operation, and the attributes that its outputs go to (1.3, sections
//! 3.6.15, 3.6.17 and 3.6.20; 2.0, Operation Definition).

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, PathEnd};
use toscope_model::types::{Interface, Members, Operation, Property};
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::{
    Assignment, Call, InterfaceDefinition, PathStart, PropertyDefinition,
};
use toscope_yaml::{Name, Node};

use super::context::Context;
use super::expressions::{WrittenPath, fits_in};

impl Context<'_> {
    /// 3.6.17.3: a template may give inputs that nothing defines. `defined` has the nearest first.
    pub(super) fn input_assignments(
        &mut self,
        this: Entity,
        inputs: &[Arc<PropertyDefinition>],
        defined: [&Members<Property>; 2],
    ) {
        for input in inputs {
            let Some(value) = &input.value else { continue };
            // An operation that only gives a value leaves the type to its interface.
            let mut all = defined.iter().filter_map(|it| it.get(&input.name));
            let definition = all.clone().find(|it| it.schema.ty.is_some()).or(all.next());
            match definition.filter(|_| !input.has_errors) {
                Some(definition) => self.input_value(this, &input.name, definition, value),
                None => self.calls(Some(this), value),
            }
        }
    }

    fn input_value(&mut self, this: Entity, name: &Name, definition: &Property, value: &Node) {
        // In 1.x a bare value in a type is as good as a default.
        if definition.fixed && (self.dialect.binds_parameters() || !definition.definition.bare) {
            let (before, severity) = (self.report.len(), self.dialect.unenforced_rule());
            self.values().property(name, definition, value);
            for problem in
                self.report.since(before).iter_mut().filter(|it| it.rule == Rule::FixedValue)
            {
                problem.severity = severity;
            }
            if severity == Severity::Error {
                return;
            }
        }
        self.value(Some(this), ValueLabel::Named(name), &definition.schema, value);
    }

    /// What a template gives to a whole interface reaches each operation that gets nothing else.
    pub(super) fn shared_inputs(
        &mut self,
        this: Entity,
        assignment: &InterfaceDefinition,
        interface: &Interface,
    ) {
        for input in assignment.inputs.iter().filter(|it| !it.has_errors) {
            let Some(value) = &input.value else { continue };
            for (name, operation) in interface.operations.names().zip(interface.operations.iter()) {
                let Some(definition) = operation.inputs.get(&input.name) else { continue };
                let own = assignment.operations.iter().filter(|it| it.name.as_str() == name);
                if !definition.fixed
                    && own.flat_map(|it| &it.inputs).all(|it| it.name != input.name)
                {
                    self.value(
                        Some(this),
                        ValueLabel::Named(&input.name),
                        &definition.schema,
                        value,
                    );
                }
            }
        }
    }

    /// The same for the values in a type, wherever `own` brings the two together.
    pub(super) fn shared_presets(
        &mut self,
        this: Entity,
        own: &InterfaceDefinition,
        (inputs, operations): (&Members<Property>, &Members<Operation>),
    ) {
        let is_own = |it: &Property| {
            let of_operations = own.operations.iter().flat_map(|it| &it.inputs);
            own.inputs.iter().chain(of_operations).any(|own| Arc::ptr_eq(own, &it.definition))
        };
        for shared in inputs.iter() {
            let Some(value) = &shared.preset else { continue };
            for input in operations.iter().filter_map(|it| it.inputs.get(shared.name())) {
                if input.preset.is_none() && (is_own(shared) || is_own(input)) {
                    self.value(Some(this), ValueLabel::Named(shared.name()), &input.schema, value);
                }
            }
        }
    }

    /// An interface type has no node to ask about.
    pub(super) fn calls_in_interface_type(&mut self, body: &InterfaceDefinition) {
        for call in self.paths_in_inputs(body) {
            let message = format!("`{}` has no node to ask in an interface type", call.name());
            let problem = Diagnostic::error(Rule::InvalidArguments, call.key.span(), message);
            self.report.push(problem.hint("give the value in the type that has the interface"));
        }
    }

    /// A node or relationship type knows no template by name.
    pub(super) fn calls_in_type(&mut self, interface: &InterfaceDefinition) {
        for call in self.paths_in_inputs(interface) {
            let Some(first) = call.arguments().first() else { continue };
            let start = PathStart::of(first, self.dialect);
            if matches!(start, PathStart::Named(_)) && self.scope(None).start(start).is_some() {
                let message =
                    format!("a path in a type starts at `SELF`, but this is {}", first.describe());
                let problem = Diagnostic::error(Rule::InvalidArguments, first.span(), message);
                self.report.push(problem.hint("a type does not know the templates of a topology"));
            }
        }
    }

    /// 1.x has no rule on them, and they are checked for each template that inherits them.
    fn paths_in_inputs<'n>(&self, interface: &'n InterfaceDefinition) -> Vec<Call<'n>> {
        if !self.dialect.binds_parameters() {
            return Vec::new();
        }
        let inputs =
            interface.inputs.iter().chain(interface.operations.iter().flat_map(|it| &it.inputs));
        let values = inputs.flat_map(|it| it.value.iter().chain(&it.default));
        let calls = values.flat_map(|it| Call::all_within(it, self.dialect));
        calls.filter(|it| it.function.takes_path()).collect()
    }

    /// In 1.x an operation writes only to its own node, or to the ends of its own relationship.
    pub(super) fn operation_outputs(
        &mut self,
        this: Entity,
        outputs: &[Assignment],
        defined: &Members<Property>,
    ) {
        for output in outputs {
            let first = output.value.items().and_then(<[_]>::first);
            let is_elsewhere = |first: &&Node| {
                let start = PathStart::of(first, self.dialect);
                matches!(start, PathStart::Named(_) | PathStart::Hosts)
                    && self.scope(Some(this)).start(start).is_some()
            };
            let Some(first) =
                first.filter(|it| !self.dialect.has_expressions() && is_elsewhere(it))
            else {
                self.attribute_mappings(Some(this), std::slice::from_ref(output), defined);
                continue;
            };
            let allowed = match self.scope(None).is_relationship(this) {
                true => "`SELF`, `SOURCE` or `TARGET`",
                false => "`SELF`",
            };
            let message = format!(
                "an operation's output goes to an attribute of {allowed}, but this is {}",
                first.describe()
            );
            self.report.push(Diagnostic::error(Rule::InvalidArguments, first.span(), message));
        }
    }

    pub(super) fn attribute_mappings(
        &mut self,
        this: Option<Entity>,
        outputs: &[Assignment],
        defined: &Members<Property>,
    ) {
        for Assignment { name, value } in outputs {
            match value.items() {
                Some([_, _, ..]) => self.mapped_attribute(this, name, value, defined),
                // Some tools define an output here as they would a parameter.
                _ if !self.dialect.binds_parameters()
                    && (value.entries().is_some() || value.is_null()) => {}
                _ => {
                    let message = format!(
                        "`{name}` takes a list such as `[SELF, attribute]`, but this is {}",
                        value.describe()
                    );
                    self.report.push(Diagnostic::error(Rule::WrongShape, value.span(), message));
                }
            }
        }
    }

    fn mapped_attribute(
        &mut self,
        this: Option<Entity>,
        name: &Name,
        path: &Node,
        defined: &Members<Property>,
    ) {
        let (before, steps) = (self.report.len(), path.items().unwrap_or_default());
        let attribute =
            self.path(WrittenPath { this, steps, end: PathEnd::Attribute, is_flow: false });
        // Whatever a derived type adds, this operation writes to the type that has it.
        for problem in
            self.report.since(before).iter_mut().filter(|it| it.rule == Rule::UnknownAttribute)
        {
            problem.severity = Severity::Error;
        }
        if let Some((output, attribute)) = defined.get(name).zip(attribute)
            && !fits_in(self.types, self.dialect, &output.schema, &attribute)
        {
            let (given, wanted) =
                (self.describe_type(&output.schema), self.describe_type(&attribute));
            let message = format!(
                "the output `{name}` is of type {given}, but this attribute is of type {wanted}"
            );
            self.report.push(Diagnostic::error(Rule::WrongValueType, path.span(), message));
        }
    }
}
