//! Calls of operations and workflows, and the inputs that they pass (1.3, 3.6.23; 2.0, Activity
//! Definition).

use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Topology};
use toscope_model::types::{Interface, Members, Property};
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::Assignment;
use toscope_yaml::Name;

use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn called_operation(
        &mut self,
        this: Entity<'a>,
        interfaces: &Members<Interface>,
        call: &Name,
        inputs: &'a [Assignment],
    ) {
        let operation = call.rsplit('.').next().unwrap_or_default();
        let found = self.types.called_interface(interfaces, call);
        if found.is_none() {
            let names = |it: &Interface| {
                it.operations
                    .names()
                    .map(|name| format!("{}.{name}", it.name.as_str()))
                    .collect::<Vec<_>>()
            };
            let all: Vec<_> = interfaces.iter().flat_map(|it| names(it)).collect();
            let ty = self.scope(None).type_of(this);
            self.unknown_member(
                Rule::UnknownOperation,
                "operation",
                ty,
                call,
                all.iter().map(String::as_str),
            );
        }
        let found = found.filter(|it| self.types[it.ty].complete);
        let defined =
            found.and_then(|it| Some([&it.operations.get(operation)?.inputs, &it.inputs]));
        // 1.x lets an operation have inputs that nothing declares, and take them from elsewhere.
        let severity = self.dialect.binds_parameters().then_some(Severity::Error);
        self.passed_inputs(this, call, defined.as_ref().map(|it| &it[..]), inputs, severity);
    }

    pub(super) fn inlined_workflow(
        &mut self,
        topology: &Topology,
        this: Entity<'a>,
        name: &Name,
        inputs: &'a [Assignment],
    ) {
        self.workflow_name(topology, name);
        let workflow = topology.template.workflows.iter().find(|it| it.name == *name);
        let defined =
            workflow.map(|it| self.types.properties(&Members::default(), &it.inputs, None));
        let (defined, severity) = (defined.as_ref(), Some(self.dialect.unenforced_rule()));
        self.passed_inputs(
            this,
            name,
            defined.as_ref().map(std::slice::from_ref),
            inputs,
            severity,
        );
    }

    /// `defined` is all the inputs of the callee, the nearest first. `severity` is that of passing
    /// one that it lacks, and of leaving out one that it needs.
    fn passed_inputs(
        &mut self,
        this: Entity<'a>,
        callee: &Name,
        defined: Option<&[&Members<Property>]>,
        inputs: &'a [Assignment],
        severity: Option<Severity>,
    ) {
        let Some(defined) = defined else {
            return inputs.iter().for_each(|input| self.calls(Some(this), &input.value));
        };
        let find = |name: &str| defined.iter().find_map(|it| it.get(name));
        let names = || defined.iter().flat_map(|it| it.names());
        let mut meant = Vec::new();
        for Assignment { name, value } in inputs {
            match find(name) {
                Some(input) => {
                    self.value(Some(this), ValueLabel::Named(name), &input.schema, value)
                }
                None => {
                    if let Some(severity) = severity {
                        let message = format!("`{callee}` has no input `{name}`");
                        let error = self.unknown_name(Rule::UnknownInput, name, message, names());
                        self.report.push(error.at_most(severity));
                    }
                    meant.extend(self.closest(name, names()));
                    self.calls(Some(this), value);
                }
            }
        }
        let Some(severity) = severity else { return };
        for name in
            names().filter(|it| !meant.contains(it) && Assignment::find(inputs, it).is_none())
        {
            let has_value =
                defined.iter().any(|it| it.get(name).is_some_and(|it| it.preset.is_some()));
            if let Some(input) = find(name).filter(|it| it.required && !has_value) {
                let message = format!(
                    "`{callee}` needs the input `{}`, and nothing gives it a value",
                    input.name()
                );
                let error =
                    Diagnostic::new(Rule::MissingProperty, severity, callee.span(), message);
                self.report.push(error.hint_at(input.name().span(), "it is defined here"));
            }
        }
    }
}
