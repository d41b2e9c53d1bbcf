//! Reads interfaces, their operations and notifications (1.3, sections 3.6.15 to 3.6.20).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, Node};

use super::fields::Fields;
use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::dialect::Tolerance;
use crate::grammar::ast::{
    ArtifactDefinition, Assignment, InterfaceDefinition, InterfaceOwner, OperationDefinition,
    PropertyDefinition,
};
use crate::keynames::{DefinitionKind, OPERATION_HOSTS};

impl Reader<'_> {
    pub fn interfaces(
        &mut self,
        section: Option<&Entry>,
        owner: InterfaceOwner,
    ) -> Vec<Arc<InterfaceDefinition>> {
        if let Some(special) = self.special_forms().find_map(|it| it.interfaces(self, section?)) {
            return special.into_iter().map(Arc::new).collect();
        }
        self.map(section).into_iter().map(|named| self.interface(named, owner).into()).collect()
    }

    fn interface(&mut self, named: NamedEntry, owner: InterfaceOwner) -> InterfaceDefinition {
        if let Some(special) = self.special_forms().find_map(|it| it.interface(self, &named, owner))
        {
            return special;
        }
        let (fields, direct) = self.interface_fields(named.entry, DefinitionKind::Interface);
        self.description(&fields);
        let type_name = self.type_name(fields.get("type"), TypeKind::Interface);
        if let Some(entry) = fields
            .get("type")
            .filter(|_| owner == InterfaceOwner::Template && self.dialect.is_2_0())
        {
            let message = "an interface has its `type` from the type of its node or relationship";
            self.report(Diagnostic::warning(Rule::MisplacedKeyname, entry.key.span(), message));
        }
        if type_name.is_none() {
            self.refer(&named.name, TypeKind::Interface, false);
        }
        InterfaceDefinition {
            type_name,
            ..self.interface_body(named.name, &fields, &direct, owner)
        }
    }

    /// Separates the keynames from the operations that stand directly among them, as all did before
    /// 1.3.
    pub fn interface_fields<'n>(
        &mut self,
        entry: &'n Entry,
        definition_kind: DefinitionKind,
    ) -> (Fields<'n>, Vec<&'n Entry>) {
        let Some(entries) = entry.value.entries() else {
            return (self.fields(entry, definition_kind), Vec::new());
        };
        let (known, direct): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| {
            entry.key.text().is_none_or(|key| {
                self.dialect.is_merge_directive(&entry.key)
                    || !self.keynames(definition_kind).is_operation(key)
            })
        });
        (self.fields_among(entry.key.span(), known, definition_kind), direct)
    }

    pub fn interface_body(
        &mut self,
        name: Name,
        fields: &Fields,
        direct: &[&Entry],
        owner: InterfaceOwner,
    ) -> InterfaceDefinition {
        if let Some(first) = direct.first().filter(|_| self.dialect.nests_operations()) {
            let problem = if self.dialect.is_2_0() {
                let message = format!(
                    "operations do not stand directly under an interface in {}",
                    self.dialect.title
                );
                Diagnostic::error(Rule::OutdatedForm, first.key.span(), message)
            } else {
                let message = "operations directly under an interface are deprecated in TOSCA 1.3";
                Diagnostic::warning(Rule::DeprecatedForm, first.key.span(), message)
            };
            self.report(problem.hint("move them under `operations`"));
        }
        let mut operations = Vec::new();
        for &entry in direct {
            let named = Name::of(&entry.key).map(|name| NamedEntry { name, entry, siblings: &[] });
            operations
                .extend(named.map(|named| self.operation_definition(named, false, owner).into()));
        }
        for (keyname, notification) in [("operations", false), ("notifications", true)] {
            for named in self.map(fields.get(keyname)) {
                if owner == InterfaceOwner::InterfaceType && !notification {
                    self.operation_name(&named.name);
                }
                operations.push(self.operation_definition(named, notification, owner).into());
            }
        }
        let inputs = self.inputs(fields.get("inputs"), owner);
        InterfaceDefinition { name, type_name: None, inputs, operations, anonymous: false }
    }

    /// 3.7.5.4, which 2.0 has dropped.
    fn operation_name(&mut self, name: &Name) {
        if name.as_str() == "inputs"
            && !self.dialect.is_2_0()
            && !self.dialect.tolerates(Tolerance::UndeclaredOperations)
        {
            let message = "`inputs` is a keyname, and cannot be the name of an operation";
            let error = Diagnostic::error(Rule::ReservedName, name.span(), message);
            self.report(error.hint("the inputs of an interface stand beside its `operations`"));
        }
    }

    fn inputs(
        &mut self,
        section: Option<&Entry>,
        owner: InterfaceOwner,
    ) -> Vec<Arc<PropertyDefinition>> {
        if owner == InterfaceOwner::Template {
            self.input_assignments(section)
        } else {
            self.parameters(section)
        }
    }

    pub fn operation_definition(
        &mut self,
        named: NamedEntry,
        notification: bool,
        owner: InterfaceOwner,
    ) -> OperationDefinition {
        let NamedEntry { name, entry, .. } = named;
        let (mut inputs, mut outputs, mut output_definitions) =
            (Vec::new(), Vec::new(), Vec::new());
        let implementation = if entry.value.scalar().is_some() {
            Some(entry).filter(|entry| !entry.value.is_null())
        } else if entry.value.items().is_some_and(<[_]>::is_empty) {
            // ETSI's sample descriptors say "nothing to do" in this way.
            let message = "an operation is a map or a file name, but this is an empty list";
            let problem = Diagnostic::new(
                Rule::NonstandardForm,
                self.dialect.unenforced_rule(),
                entry.value.span(),
                message.into(),
            );
            self.report(problem.safe_fix("Change to `{}`", entry.value.span(), "{}"));
            None
        } else {
            let fields = self.fields(
                entry,
                if notification { DefinitionKind::Notification } else { DefinitionKind::Operation },
            );
            self.description(&fields);
            inputs = self.inputs(fields.get("inputs"), owner);
            if self.dialect.is_2_0() && owner != InterfaceOwner::Template {
                output_definitions = self.incoming_parameters(fields.get("outputs"));
                outputs = self.mappings(&output_definitions, owner);
            } else {
                outputs = self.assignments(fields.get("outputs"));
            }
            fields.get("implementation")
        };
        if let Some(entry) = implementation.filter(|_| owner == InterfaceOwner::InterfaceType) {
            let message = format!("an interface type may not implement its operation `{name}`");
            let error = Diagnostic::new(
                Rule::MisplacedKeyname,
                self.dialect.implemented_interface,
                entry.key.span(),
                message,
            );
            self.report(
                error.hint("implement it in the node or relationship type that has the interface"),
            );
        }
        let host = implementation.filter(|_| !self.dialect.is_2_0());
        let host = host.and_then(|it| Name::of(it.value.get("operation_host")?));
        let implementation = self.implementation(implementation);
        OperationDefinition {
            name,
            notification,
            inputs,
            outputs,
            output_definitions,
            implementation,
            host,
            has_errors: false,
        }
    }

    pub fn mappings(
        &mut self,
        outputs: &[Arc<PropertyDefinition>],
        owner: InterfaceOwner,
    ) -> Vec<Assignment> {
        let mapped = outputs.iter().filter_map(|it| {
            Some(Assignment { name: it.name.clone(), value: it.mapping.clone()? })
        });
        if owner != InterfaceOwner::InterfaceType {
            return mapped.collect();
        }
        for Assignment { name, .. } in mapped {
            let message =
                format!("an interface type may not map its output `{name}` to an attribute");
            let error = Diagnostic::error(Rule::MisplacedKeyname, name.span(), message);
            self.report(
                error.hint("map it in the node or relationship type that has the interface"),
            );
        }
        Vec::new()
    }

    pub fn implementation(&mut self, entry: Option<&Entry>) -> Vec<ArtifactDefinition> {
        let Some(entry) = entry else { return Vec::new() };
        if entry.value.scalar().is_some() || entry.value.get("file").is_some() {
            return self.inline_artifact(&entry.value).into_iter().collect();
        }
        let fields = self.fields(entry, DefinitionKind::Implementation);
        self.integer(fields.get("timeout"));
        self.one_of(fields.get("operation_host"), OPERATION_HOSTS);
        let primary = fields.get("primary").map(|entry| &entry.value);
        let artifacts: Vec<&Node> =
            primary.into_iter().chain(self.items(fields.get("dependencies"))).collect();
        artifacts.into_iter().filter_map(|node| self.inline_artifact(node)).collect()
    }
}
