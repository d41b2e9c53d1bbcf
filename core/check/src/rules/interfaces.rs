//! Interfaces and their operations (1.3, sections 3.6.15 to 3.6.20).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::Entity;
use toscope_model::types::{Interface, Members, Operation, Property, Type, TypeId};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Assignment, InterfaceDefinition, OperationDefinition};
use toscope_yaml::Suggest;

use super::context::Context;
use super::properties::PropertyKind;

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
            self.report.extend(
                Some(error).filter(|_| !self.dialect.tolerates(Tolerance::UndeclaredOperations)),
            );
        }
        self.calls_in_interface_type(body);
        self.defined_operations(
            this,
            body,
            (&base.inputs, &base.operations),
            (&ty.inputs, &ty.operations),
        );
    }

    /// `complete` says that `inherited` is all that their owner inherits.
    pub(super) fn interface_definitions(
        &mut self,
        owner: Entity<'a>,
        inherited: &Members<Interface>,
        complete: bool,
        own: impl IntoIterator<Item = &'a Arc<InterfaceDefinition>>,
    ) {
        for definition in own {
            let base = self.types.interface_base(inherited, definition);
            let name = &definition.name;
            let narrows = self.dialect.must_narrow();
            if let Some((written, old)) = definition.type_name.as_ref().zip(inherited.get(name)) {
                self.narrowed_type(TypeKind::Interface, written, Some(old.ty), &old.name);
            }
            let is_new = definition.type_name.is_none()
                && (narrows || base.ty == TypeId::UNKNOWN)
                && inherited.get(name).is_none();
            if is_new
                && complete
                && !self.dialect.tolerates(Tolerance::UntypedDefinitions)
                && !self.may_be_imported(name, inherited.names())
            {
                let error = Diagnostic::error(
                    Rule::MissingKeyname,
                    name.span(),
                    format!("the interface `{name}` needs a `type`"),
                );
                self.report.push(match self.closest(name, inherited.names()) {
                    Some(meant) => error.suggest(name, meant),
                    None => error.at_most(self.dialect.unenforced_rule()),
                });
            }
            for operation in
                definition.operations.iter().filter(|it| base.operations.get(&it.name).is_none())
            {
                // A type may well add an operation, unless its name looks like a typo.
                let is_typo = self.closest(&operation.name, base.operations.names()).is_some();
                self.unknown_operation(
                    &base,
                    operation,
                    if is_typo { Severity::Error } else { self.widening_severity() },
                );
            }
            self.operation_kinds(&base, definition);
            self.calls_in_type(definition);
            let (inputs, operations) =
                self.types.interface_members(&base.inputs, &base.operations, definition);
            self.defined_operations(
                owner,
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
        self.in_operation_of_type = true;
        self.definitions(
            PropertyKind::Parameter,
            &definition.inputs,
            base.0,
            refined.0,
            Some(this),
        );
        self.shared_presets(this, definition, refined);
        for operation in &definition.operations {
            let [old, new] = [base.1, refined.1].map(|all| {
                all.get(&operation.name).map(|it| Operation::clone(it)).unwrap_or_default()
            });
            self.definitions(
                PropertyKind::Parameter,
                &operation.inputs,
                &old.inputs,
                &new.inputs,
                Some(this),
            );
            self.definitions(
                PropertyKind::Parameter,
                &operation.output_definitions,
                &old.outputs,
                &new.outputs,
                Some(this),
            );
            self.directions(&operation.output_definitions, &operation.inputs);
            self.operation(this, operation, &new.outputs);
        }
        self.in_operation_of_type = false;
    }

    pub(super) fn interface_assignments(
        &mut self,
        this: Entity<'a>,
        own: &'a [Arc<InterfaceDefinition>],
    ) {
        for assignment in own {
            let ty = self.scope(None).type_of(this);
            let known = match this {
                Entity::Relationship(it) => &it.members.interfaces,
                _ => &self.types[ty].interfaces,
            };
            let interface = self.types.interface_base(known, assignment);
            let by_type = assignment.type_name.is_some() || interface.ty != TypeId::UNKNOWN;
            let is_known =
                by_type && !self.dialect.must_narrow() || known.get(&assignment.name).is_some();
            self.operation_kinds(&interface, assignment);
            if !is_known && !self.dialect.tolerates(Tolerance::UndeclaredOperations) {
                self.unknown_member(
                    Rule::UnknownInterface,
                    "interface",
                    ty,
                    &assignment.name,
                    known.names(),
                );
            }
            self.input_assignments(this, &assignment.inputs, [&interface.inputs; 2]);
            self.shared_inputs(this, assignment, &interface);
            for operation in &assignment.operations {
                let defined = interface.operations.get(&operation.name);
                if defined.is_none() {
                    self.unknown_operation(&interface, operation, Severity::Error);
                }
                self.input_assignments(
                    this,
                    &operation.inputs,
                    [defined.map_or(&interface.inputs, |it| &it.inputs), &interface.inputs],
                );
                for Assignment { name, .. } in &operation.outputs {
                    if let Some(old) =
                        defined.and_then(|it| it.outputs.get(name)).filter(|it| it.mapped)
                    {
                        let error = Diagnostic::error(
                            Rule::FixedValue,
                            name.span(),
                            format!("`{name}` has a mapping, and may not get another"),
                        );
                        self.report.push(error.hint_at(old.name().span(), "it is mapped here"));
                    }
                }
                let outputs = defined.map(|it| it.outputs.clone()).unwrap_or_default();
                self.operation(this, operation, &outputs);
            }
        }
    }

    /// An operation and a notification may not stand in for each other.
    fn operation_kinds(&mut self, interface: &Interface, own: &InterfaceDefinition) {
        for OperationDefinition { name, notification, .. } in own.operations.iter().map(|it| &**it)
        {
            if interface.operations.get(name).is_some_and(|it| it.notification != *notification) {
                let (what, section) = if *notification {
                    ("an operation", "operations")
                } else {
                    ("a notification", "notifications")
                };
                let message = format!("`{name}` is {what}, and belongs under `{section}`");
                let error = Diagnostic::error(Rule::MisplacedKeyname, name.span(), message);
                self.report.push(error.at_most(self.dialect.unenforced_rule()));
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
            && !(self.dialect.tolerates(Tolerance::UndeclaredOperations)
                && severity == Severity::Warning)
        {
            let what = if operation.notification { "notification" } else { "operation" };
            let message =
                format!("`{}` has no {what} `{}`", self.name_of(interface.ty), operation.name);
            let error = self.unknown_name(
                Rule::UnknownOperation,
                &operation.name,
                message,
                interface.operations.names(),
            );
            self.report.push(error.at_most(severity));
        }
    }

    fn operation(
        &mut self,
        this: Entity<'a>,
        operation: &'a OperationDefinition,
        outputs: &Members<Property>,
    ) {
        operation.implementation.iter().for_each(|artifact| self.artifact(Some(this), artifact));
        operation.host.iter().for_each(|host| self.implementation_host(this, host));
        self.operation_outputs(this, &operation.outputs, outputs);
    }
}
