//! Finds the calls in a value, and checks that each is well formed and gives what is wanted.

use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Schema};
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node, Suggest};

use super::typing::{Argument, may_fit};
use crate::rules::context::Context;

impl<'a> Context<'a> {
    /// Checks every call in `node`. If it is one itself, gives what is known of its result.
    pub(in crate::rules) fn expression(
        &mut self,
        this: Option<Entity<'a>>,
        wanted: Option<(ValueLabel, &Schema)>,
        node: &'a Node,
    ) -> Option<Schema> {
        if let Some(call) = Call::of(node, self.dialect) {
            let result = self.dollar_call(this, call)?;
            let Some((label, wanted)) = wanted else { return Some(result) };
            // No function but these can make a version, a timestamp or a scalar from parts.
            let is_written_as_string =
                self.types.primitive(wanted).is_some_and(Primitive::is_written_as_string)
                    && matches!(call.function, Function::Concat | Function::Join | Function::Token);
            if !is_written_as_string && !may_fit(self.types, &result, wanted) {
                let (expected, given) = (self.describe_type(wanted), self.describe_type(&result));
                let message = format!(
                    "{label} is of type {expected}, but this `{}` gives {given}",
                    call.name()
                );
                self.report.push(Diagnostic::error(Rule::WrongValueType, call.key.span(), message));
            }
            return Some(result);
        } else if self.malformed_call(node) {
            return None;
        }
        let (types, label) = (self.types, wanted.map(|(label, _)| label));
        let entry_label = label.as_ref().map(ValueLabel::EntryOf);
        let entry = entry_label.zip(wanted.and_then(|(_, it)| types.entry_schema(it)));
        for item in node.items().unwrap_or_default() {
            self.expression(this, entry, item);
        }
        for pair in node.entries().unwrap_or_default() {
            self.expression(this, None, &pair.key);
            let field = wanted.and_then(|(_, it)| types[it.ty?].properties.get(pair.key.text()?));
            self.expression(
                this,
                field.map(|it| (ValueLabel::Named(it.name()), &it.schema)).or(entry),
                &pair.value,
            );
        }
        None
    }

    /// "`list` of `string`".
    pub(in crate::rules) fn describe_type(&self, schema: &Schema) -> String {
        let name = |schema: &Schema| schema.ty.map(|ty| format!("`{}`", self.name_of(ty)));
        let entry = schema.entry.as_deref().and_then(name).map(|it| format!(" of {it}"));
        name(schema).unwrap_or_default() + &entry.unwrap_or_default()
    }

    /// Reports what is meant as a call, or will be taken for one, and is none.
    fn malformed_call(&mut self, node: &Node) -> bool {
        let escape = |problem: Diagnostic, node: &Node| match Name::of(node) {
            Some(name) => problem
                .hint("a string that starts with `$` is written with `$$`")
                .replace_name(&name, &format!("${}", name.as_str())),
            None => problem,
        };
        let problem = if let Some(name) =
            Call::outdated(node, self.dialect).and_then(|it| Name::of(it.key))
        {
            let (meant, title) = (format!("${name}"), self.dialect.title);
            let error = |message| Diagnostic::error(Rule::OutdatedForm, name.span(), message);
            match Function::named(&meant, self.dialect) {
                Some(_) => error(format!("a call starts with `$` in {title}")).suggest(&name, &meant),
                None => error(format!("{title} has no function `{name}`")).hint("map an operation's output to an attribute, and read that with `$get_attribute`"),
            }
        } else if let Some(key) = Call::malformed(node) {
            let message = format!(
                "`{}` calls a function, so it has to be the only key of its map",
                excerpt(key.text().unwrap_or_default(), 120)
            );
            let error = Diagnostic::error(Rule::MalformedFunction, key.span(), message);
            if key.text().and_then(|it| Function::named(it, self.dialect)).is_some() {
                error
            } else {
                escape(error, key)
            }
        } else if node.text().is_some_and(|it| it.starts_with('$') && !it.starts_with("$$")) {
            let message = "this starts with `$` as a call does, but names no function";
            escape(Diagnostic::warning(Rule::MalformedFunction, node.span(), message), node)
        } else {
            return false;
        };
        self.report.push(problem);
        true
    }

    fn dollar_call(&mut self, this: Option<Entity<'a>>, call: Call<'a>) -> Option<Schema> {
        let argument = |node: &'a Node| Argument {
            node,
            is_call: Call::is_meant(node, self.dialect),
            result: self.expression(this, None, node),
        };
        let arguments: Vec<_> = call.arguments().iter().map(argument).collect();
        let definitions = self.types.functions(call.key.span(), &call.name()[1..]);
        match call.function {
            _ if !definitions.is_empty() => self.user_defined_call(call, &definitions, &arguments),
            Function::Extra => {
                self.undefined_call(call);
                None
            }
            _ => self.built_in_call(this, call, &arguments),
        }
    }

    /// A validation clause, which may speak of a `$value` of this schema.
    pub(in crate::rules) fn validation(
        &mut self,
        this: Option<Entity<'a>>,
        schema_of_value: &Schema,
        clause: &'a Node,
    ) {
        self.schema_of_value = Some(schema_of_value.clone());
        self.condition(this, clause);
        self.schema_of_value = None;
    }

    /// An expression that has to give a boolean.
    pub(in crate::rules) fn condition(&mut self, this: Option<Entity<'a>>, node: &'a Node) {
        let is_call = Call::is_meant(node, self.dialect);
        let argument = Argument {
            node,
            is_call,
            result: is_call.then(|| self.expression(this, None, node)).flatten(),
        };
        if argument.primitive(self.types).is_none_or(|primitive| primitive == Primitive::Boolean) {
            return;
        }
        let name = node.only_entry().and_then(|it| Name::of(&it.key)).filter(|_| !is_call);
        let meant = name
            .as_ref()
            .map(|name| format!("${name}"))
            .filter(|it| Function::named(it, self.dialect).is_some());
        let place = node.entries().and_then(<[_]>::first).map_or(node.span(), |it| it.key.span());
        let message = format!(
            "a condition has to give a boolean, but this is {}",
            argument.describe(self.types)
        );
        let error = Diagnostic::error(Rule::InvalidConstraint, place, message);
        self.report.push(match name.zip(meant) {
            Some((name, meant)) => error.suggest(&name, &meant),
            None if node.items().is_some() => error.hint("`$and` makes one condition of several"),
            None if is_call => error,
            None => error.hint("a condition is a call, such as `{ $greater_than: [$value, 0] }`"),
        });
    }
}
