//! Calls that start with `$`: their form, their arguments and what they give (2.0, TOSCA Functions).

mod built_in;
mod custom;
mod paths;
mod signatures;

use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Schema, TypeId, Types};
use toscope_model::value::{Literal, ValueLabel};
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node, Suggest};

use super::Context;

/// An argument whose own calls have been checked.
struct Argument<'a> {
    node: &'a Node,
    is_call: bool,
    /// What it gives, if it is a call and that is known.
    result: Option<Schema>,
}

impl Argument<'_> {
    /// The built-in type that it is of, if that is known. A complex value counts as a map.
    fn sort(&self, types: &Types) -> Option<Primitive> {
        if self.is_call {
            sort_of(types, self.result.as_ref()?)
        } else {
            Some(Literal::type_of(self.node))
        }
    }

    fn describe(&self, types: &Types) -> String {
        match self.result.as_ref().and_then(|it| it.ty) {
            Some(ty) => format!("of type `{}`", types[ty].name()),
            None => self.node.describe(),
        }
    }
}

fn sort_of(types: &Types, schema: &Schema) -> Option<Primitive> {
    let ty = &types[schema.ty?];
    match ty.primitive {
        None => (ty.complete && !ty.properties.is_empty()).then_some(Primitive::Map),
        Some(Primitive::ScalarUnit(_)) => Some(Primitive::Scalar),
        Some(Primitive::Range) => Some(Primitive::List),
        Some(Primitive::Nil) => Some(Primitive::Null),
        primitive => primitive,
    }
}

/// False only when a value of `given` is known not to be one of `wanted`.
pub(super) fn may_fit(types: &Types, given: &Schema, wanted: &Schema) -> bool {
    let (mut given, mut wanted) = (given, wanted);
    // A list may be a list of its own type.
    for _ in 0..8 {
        let (Some(from), Some(to)) = (given.ty, wanted.ty) else { return true };
        let related = types.may_derive(from, to) || types.may_derive(to, from);
        let fits = match (sort_of(types, given), sort_of(types, wanted)) {
            (None, _) | (_, None) | (Some(Primitive::Integer), Some(Primitive::Float)) => true,
            _ if types[from].primitive.or(types[to].primitive).is_none() => {
                types.may_derive(from, to)
            }
            (Some(Primitive::Scalar), Some(Primitive::Scalar)) => {
                related || shares_units(types, from, to)
            }
            (a, b) => a == b,
        };
        match (fits, types.entry_schema(given), types.entry_schema(wanted)) {
            (true, Some(a), Some(b)) => (given, wanted) = (a, b),
            _ => return fits,
        }
    }
    true
}

fn shares_units(types: &Types, one: TypeId, other: TypeId) -> bool {
    let scales = types[one].scale.as_ref().zip(types[other].scale.as_ref());
    scales.is_none_or(|(one, other)| one.canonical == other.canonical)
}

impl<'a> Context<'a> {
    /// Checks every call in `node`. If it is one itself, gives what is known of its result.
    pub(super) fn expression(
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
                let (expected, given) = (self.type_in_words(wanted), self.type_in_words(&result));
                let message = format!(
                    "{label} is of type {expected}, but this `{}` gives {given}",
                    call.name()
                );
                self.report.push(Diagnostic::error(Rule::WrongValueType, call.key.span(), message));
            }
            return Some(result);
        } else if self.false_call(node) {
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
    pub(super) fn type_in_words(&self, schema: &Schema) -> String {
        let name = |schema: &Schema| schema.ty.map(|ty| format!("`{}`", self.name_of(ty)));
        let entry = schema.entry.as_deref().and_then(name).map(|it| format!(" of {it}"));
        name(schema).unwrap_or_default() + &entry.unwrap_or_default()
    }

    /// Reports what is meant as a call, or will be taken for one, and is none.
    fn false_call(&mut self, node: &Node) -> bool {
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
            _ if !definitions.is_empty() => self.defined_call(call, &definitions, &arguments),
            Function::Extra => {
                self.undefined_call(call);
                None
            }
            _ => self.built_in_call(this, call, &arguments),
        }
    }

    /// A validation clause, which may speak of a `$value` of this schema.
    pub(super) fn validation(
        &mut self,
        this: Option<Entity<'a>>,
        subject: &Schema,
        clause: &'a Node,
    ) {
        self.subject = Some(subject.clone());
        self.condition(this, clause);
        self.subject = None;
    }

    /// An expression that has to give a boolean.
    pub(super) fn condition(&mut self, this: Option<Entity<'a>>, node: &'a Node) {
        let is_call = Call::is_meant(node, self.dialect);
        let argument = Argument {
            node,
            is_call,
            result: is_call.then(|| self.expression(this, None, node)).flatten(),
        };
        if argument.sort(self.types).is_none_or(|sort| sort == Primitive::Boolean) {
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
