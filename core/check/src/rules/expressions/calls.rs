//! Finds the calls in a value, checks that each gives what is wanted, and notes it for evaluation.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Property, Schema, TypeId};
use toscope_model::value::{ValueLabel, is_secret};
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::Node;

use super::bounds::{contradiction, describe_contradiction};
use super::typing::{Argument, Fit, fit, may_spell_number};
use crate::rules::arrival::{Arrival, Destination, Holder, Wanted};
use crate::rules::context::Context;

impl Context<'_> {
    /// Checks a value against its schema, however it comes: written, computed or given. `this` is
    /// what `SELF` means there.
    pub(in crate::rules) fn value(
        &mut self,
        this: Option<Entity>,
        label: ValueLabel,
        schema: &Schema,
        node: &Node,
    ) {
        self.values_of(this).value(label, schema, node);
        self.expression(this, Some(Wanted::new(label, schema)), node);
    }

    /// Checks the calls in a value that may be anything.
    pub(in crate::rules) fn calls(&mut self, this: Option<Entity>, node: &Node) {
        self.expression(this, None, node);
    }

    /// Checks every call in `node`. If it is one itself, gives what is known of its result.
    pub(in crate::rules) fn expression(
        &mut self,
        this: Option<Entity>,
        wanted: Option<Wanted>,
        node: &Node,
    ) -> Option<Schema> {
        if node.scalar().is_some() && !self.dialect.has_expressions() {
            return None;
        }
        let (problems, arrivals) = (self.report.len(), self.arrivals.len());
        let Some(call) = Call::of(node, self.dialect) else {
            if !self.malformed_call(node) {
                self.parts(this, wanted, node);
            }
            let has_calls = self.arrivals.len() > arrivals;
            if wanted.is_some_and(|it| self.is_judged_whole(it.schema, node, has_calls)) {
                self.arrive(problems, this, wanted, node, None);
            }
            return None;
        };
        let is_argument = std::mem::replace(&mut self.in_call, true);
        let result = self.call(this, wanted, call);
        self.in_call = is_argument;
        let mismatch = wanted.zip(result.as_ref());
        let conversion = mismatch.and_then(|(wanted, given)| self.result_type(call, given, wanted));
        if !is_argument || wanted.is_some() {
            self.arrive(problems, this, wanted, node, conversion);
        }
        result
    }

    /// Whether a list or a map can be wrong once it is evaluated, though each call in it is right.
    fn is_judged_whole(&self, schema: &Schema, node: &Node, has_calls: bool) -> bool {
        let Some(ty) = schema.ty.filter(|_| node.scalar().is_none()) else { return false };
        let is_constrained = || {
            self.types.constraints(schema).next().is_some()
                || self.types.is_a(ty, TypeKind::Data, "PortSpec")
        };
        let has_computed_default = |field: &Property| {
            field.preset.as_ref().is_some_and(|it| Call::is_within(it, self.dialect))
                && node.get(field.name()).is_none()
        };
        has_calls && is_constrained() || self.types[ty].properties.any(&has_computed_default)
    }

    fn parts(&mut self, this: Option<Entity>, wanted: Option<Wanted>, node: &Node) {
        let (types, label) = (self.types, wanted.map(|it| it.label));
        let entry = label.as_ref().zip(wanted.and_then(|it| types.entry_schema(it.schema)));
        let entry = entry.map(|(label, schema)| Wanted::new(ValueLabel::EntryOf(label), schema));
        for item in node.items().unwrap_or_default() {
            self.expression(this, entry, item);
        }
        let key = label.as_ref().zip(wanted.and_then(|it| types.key_schema(it.schema)));
        let key = key.map(|(label, schema)| Wanted::new(ValueLabel::KeyOf(label), schema));
        for pair in node.entries().unwrap_or_default() {
            if self.dialect.has_expressions() {
                self.expression(this, key, &pair.key);
            }
            let field = wanted.and_then(|it| types[it.schema.ty?].properties.get(pair.key.text()?));
            let Some(inner) = field.map(|it| Wanted::property(it.name(), it)).or(entry) else {
                self.expression(this, None, &pair.value);
                continue;
            };
            let is_secret =
                label.is_some_and(|it| it.is_secret()) || pair.key.text().is_some_and(is_secret);
            let label = inner.label.secret_if(is_secret);
            self.expression(this, Some(Wanted { label, ..inner }), &pair.value);
        }
    }

    fn call(&mut self, this: Option<Entity>, wanted: Option<Wanted>, call: Call) -> Option<Schema> {
        // Each entry of these lists is one of the result, whatever the others are.
        let keeps_entries = matches!(call.function, Function::Concat | Function::Union)
            && self.dialect.has_expressions();
        let entry = wanted.filter(|_| keeps_entries).and_then(|it| {
            let entry = self.types.entry_schema(it.schema)?.clone();
            Some((it.label, Schema { entry: Some(entry.into()), ..Primitive::List.schema() }))
        });
        let mut arguments = Vec::new();
        for node in call.arguments() {
            let is_call = Call::is_meant(node, self.dialect);
            let result = match &entry {
                Some((label, list)) if node.items().is_some() => {
                    self.value(this, *label, list, node);
                    None
                }
                _ => self.expression(this, None, node),
            };
            arguments.push(Argument { node, is_call, result });
        }
        let definitions = match call.name().strip_prefix('$') {
            Some(name) => self.types.functions(call.key.span(), name),
            None => Vec::new(),
        };
        match call.function {
            _ if self.dialect.blueprint => {
                self.blueprint_call(this, call);
                None
            }
            _ if !definitions.is_empty() => {
                self.user_defined_call(this, call, &definitions, &arguments)
            }
            Function::Extra if self.dialect.has_expressions() => {
                self.undefined_call(call);
                None
            }
            Function::Extra => None,
            _ => self.built_in_call(this, call, &arguments),
        }
    }

    /// Reports a call that can give nothing that is wanted. Returns the warning for one whose result
    /// has to be converted.
    fn result_type(&mut self, call: Call, given: &Schema, wanted: Wanted) -> Option<Diagnostic> {
        let Wanted { label, schema, .. } = wanted;
        // No function but these can make a value of another type from parts.
        let makes_text =
            matches!(call.function, Function::Concat | Function::Join | Function::Token)
                && self.types.primitive(given) == Some(Primitive::String);
        let is_written_as_string =
            self.types.primitive(schema).is_some_and(Primitive::is_written_as_string);
        let is_number =
            matches!(self.types.primitive(schema), Some(Primitive::Integer | Primitive::Float));
        let takes_text = self.types.primitive(schema) == Some(Primitive::String);
        let severity = match fit(self.types, self.dialect, given, schema) {
            Fit::Always => {
                let (own, theirs) = contradiction(self.types, self.budget, given, schema)?;
                self.report.push(describe_contradiction(label, call, own, theirs));
                return None;
            }
            Fit::IfConverted
                if makes_text && is_number && !may_spell_number(call, self.dialect) =>
            {
                Some(self.dialect.wrong_type)
            }
            Fit::IfConverted if makes_text => return None,
            Fit::Never if makes_text && is_written_as_string => return None,
            Fit::IfConverted => None,
            // Tools for 1.x hand a script any value as text, and editors declare each as a string.
            Fit::Never
                if takes_text && self.in_operation_of_type && !self.dialect.binds_parameters() =>
            {
                Some(Severity::Warning)
            }
            Fit::Never => Some(self.dialect.wrong_type),
        };
        let (expected, given) = (self.describe_type(schema), self.describe_type(given));
        let message =
            format!("{label} is of type {expected}, but this `{}` gives {given}", call.name());
        let error = Diagnostic::error(Rule::WrongValueType, call.key.span(), message);
        let Some(severity) = severity else {
            let warning = error.at_most(Severity::Warning);
            return Some(
                warning.hint("only some values will do, and only if the tool converts them"),
            );
        };
        self.report.push(error.at_most(severity));
        None
    }

    /// Notes a value for evaluation, unless it has had an error since the report had so many
    /// `problems`.
    pub(in crate::rules) fn arrive(
        &mut self,
        problems: usize,
        this: Option<Entity>,
        wanted: Option<Wanted>,
        node: &Node,
        conversion: Option<Diagnostic>,
    ) {
        let is_mistake =
            |it: &Diagnostic| it.severity == Severity::Error || it.rule == Rule::WrongValueType;
        if self.report.since(problems).iter().any(is_mistake) {
            return;
        }
        // What a filter or a clause says of one candidate or value is for its own check.
        let is_generic = self.in_filter || self.schema_of_value.is_some();
        let this = this.map(|it| if is_generic { Entity::AnyOf(TypeId::UNKNOWN) } else { it });
        let previous = self.arrivals.last().and_then(|it| it.holder.as_ref());
        self.arrivals.push(Arrival {
            holder: this.map(|it| Holder::new(it, previous)),
            value: node.clone(),
            destination: wanted.map(|it| Destination::new(it, node)),
            workflow_inputs: self.workflow_inputs.clone(),
            conversion,
            subject: None,
            property: None,
        });
    }

    /// "`list` of `string`".
    pub(in crate::rules) fn describe_type(&self, schema: &Schema) -> String {
        let name = |schema: &Schema| schema.ty.map(|ty| format!("`{}`", self.name_of(ty)));
        let entry = schema.entry.as_deref().and_then(name).map(|it| format!(" of {it}"));
        name(schema).unwrap_or_default() + &entry.unwrap_or_default()
    }
}
