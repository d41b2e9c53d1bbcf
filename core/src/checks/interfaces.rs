//! Interfaces, their operations, inputs and outputs (1.3, sections 3.6.15 to 3.6.20).

use std::sync::Arc;

use super::Context;
use super::properties::Role;
use crate::diagnostic::{Diagnostic, Rule, Severity};
use crate::grammar::{Assignment, InterfaceDefinition, OperationDefinition, PropertyDefinition};
use crate::topology::Entity;
use crate::types::{Interface, Members, Operation, Property, Type, TypeId};
use crate::value::Label;

impl<'a> Context<'a> {
    pub(super) fn interface_type(&mut self, ty: &Type, base: &Type, body: &'a InterfaceDefinition) {
        let this = Entity::AnyOf(TypeId::UNKNOWN);
        for input in body
            .inputs
            .iter()
            .filter(|it| it.bare && base.complete && base.inputs.get(&it.name).is_none())
        {
            let message = format!(
                "the input `{}` of an interface type needs a definition, not a value",
                input.name
            );
            let error = Diagnostic::error(Rule::WrongShape, input.name.span(), message);
            let error =
                error.hint("`inputs` is a keyname here, and cannot be the name of an operation");
            self.report.extend(Some(error).filter(|_| !self.dialect.draft_forms));
        }
        self.defined_operations(
            this,
            body,
            (&base.inputs, &base.operations),
            (&ty.inputs, &ty.operations),
        );
    }

    /// `complete` says that `inherited` is all that `owner` inherits.
    pub(super) fn interface_definitions(
        &mut self,
        owner: TypeId,
        inherited: &Members<Interface>,
        complete: bool,
        own: &'a [Arc<InterfaceDefinition>],
    ) {
        for definition in own {
            let base = self.types.interface_base(inherited, definition);
            let name = &definition.name;
            let is_new = definition.type_name.is_none()
                && base.ty == TypeId::UNKNOWN
                && inherited.get(name).is_none();
            if is_new && complete && !self.dialect.draft_forms && !self.types.may_be_missing(name) {
                let error = Diagnostic::error(
                    Rule::MissingKeyname,
                    name.span(),
                    format!("the interface `{name}` needs a `type`"),
                );
                self.report.push(match self.closest(name, inherited.names()) {
                    Some(meant) => error.suggest(name, meant),
                    None => error.at_most(Severity::Warning),
                });
            }
            for operation in
                definition.operations.iter().filter(|it| base.operations.get(&it.name).is_none())
            {
                // A type may well add an operation, unless its name looks like a slip.
                let slip = self.closest(&operation.name, base.operations.names()).is_some();
                self.unknown_operation(
                    &base,
                    operation,
                    if slip { Severity::Error } else { Severity::Warning },
                );
            }
            let (inputs, operations) =
                self.types.interface_members(&base.inputs, &base.operations, definition);
            self.defined_operations(
                Entity::AnyOf(owner),
                definition,
                (&base.inputs, &base.operations),
                (&inputs, &operations),
            );
        }
    }

    fn defined_operations(
        &mut self,
        this: Entity<'a>,
        definition: &'a InterfaceDefinition,
        base: (&Members<Property>, &Members<Operation>),
        refined: (&Members<Property>, &Members<Operation>),
    ) {
        self.definitions(Role::Parameter, &definition.inputs, base.0, refined.0, Some(this));
        for operation in &definition.operations {
            let inputs = |all: &Members<Operation>| {
                all.get(&operation.name).map(|it| it.inputs.clone()).unwrap_or_default()
            };
            self.definitions(
                Role::Parameter,
                &operation.inputs,
                &inputs(base.1),
                &inputs(refined.1),
                Some(this),
            );
            self.operation(this, operation);
        }
    }

    pub(super) fn interface_assignments(
        &mut self,
        this: Entity<'a>,
        own: &'a [Arc<InterfaceDefinition>],
    ) {
        for assignment in own {
            let ty = self.scope(None).type_of(this);
            let known = &self.types[ty].interfaces;
            let interface = self.types.interface_base(known, assignment);
            let is_known = assignment.type_name.is_some()
                || interface.ty != TypeId::UNKNOWN
                || known.get(&assignment.name).is_some();
            if !is_known && !self.dialect.draft_forms {
                self.unknown_member(
                    Rule::UnknownInterface,
                    "interface",
                    ty,
                    &assignment.name,
                    known.names(),
                );
            }
            self.input_values(this, &assignment.inputs, [&interface.inputs; 2]);
            for operation in &assignment.operations {
                let defined = interface.operations.get(&operation.name);
                if defined.is_none() {
                    self.unknown_operation(&interface, operation, Severity::Error);
                }
                self.input_values(
                    this,
                    &operation.inputs,
                    [defined.map_or(&interface.inputs, |it| &it.inputs), &interface.inputs],
                );
                self.operation(this, operation);
            }
        }
    }

    fn unknown_operation(
        &mut self,
        interface: &Interface,
        operation: &OperationDefinition,
        severity: Severity,
    ) {
        if self.types[interface.ty].complete
            && !(self.dialect.draft_forms && severity == Severity::Warning)
        {
            let what = if operation.notification { "notification" } else { "operation" };
            let message =
                format!("`{}` has no {what} `{}`", self.name_of(interface.ty), operation.name);
            let error = self.unknown(
                Rule::UnknownOperation,
                &operation.name,
                message,
                interface.operations.names(),
            );
            self.report.push(error.at_most(severity));
        }
    }

    /// 3.6.17.3: a template may give inputs that nothing defines.
    fn input_values(
        &mut self,
        this: Entity<'a>,
        inputs: &'a [Arc<PropertyDefinition>],
        defined: [&Members<Property>; 2],
    ) {
        for input in inputs {
            let Some(value) = &input.value else { continue };
            if let Some(definition) =
                defined.iter().find_map(|it| it.get(&input.name)).filter(|_| !input.garbled)
            {
                self.values().value(Label::Named(&input.name), &definition.schema, value);
            }
            self.calls(Some(this), value);
        }
    }

    fn operation(&mut self, this: Entity<'a>, operation: &'a OperationDefinition) {
        operation.implementation.iter().for_each(|artifact| self.artifact(Some(this), artifact));
        self.attribute_mappings(Some(this), &operation.outputs);
    }

    pub(super) fn attribute_mappings(
        &mut self,
        this: Option<Entity<'a>>,
        outputs: &'a [Assignment],
    ) {
        for Assignment { name, value } in outputs {
            match value.items() {
                Some(path @ [_, _, ..]) => self.mapped_attribute(this, path),
                // Some tools define an output here as they would a parameter.
                _ if value.entries().is_some() || value.is_null() => {}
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
}
