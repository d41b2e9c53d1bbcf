//! Calls of the built-in functions: the types that they take and give.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Schema};
use toscope_model::value::{Literal, Pattern, ValueLabel, split_scalar};
use toscope_syntax::grammar::Function::*;
use toscope_syntax::grammar::{Call, Constraint, Function, Operator};
use toscope_yaml::{Name, Node, Suggest, float_value};

use super::signatures::{AllowedTypes, Relation, TEXT, describe_counts, parameters_of};
use super::typing::{Argument, list_of, may_fit, primitive_of};
use crate::rules::context::Context;

impl Context<'_> {
    pub(super) fn built_in_call(
        &mut self,
        this: Option<Entity>,
        call: Call,
        arguments: &[Argument],
    ) -> Option<Schema> {
        if !self.dialect.has_function(call.function) {
            let message = format!("{} has no function `{}`", self.dialect.title, call.name());
            let warning = Diagnostic::warning(Rule::LaterKeyname, call.key.span(), message);
            let hint = format!("it came with {}", call.function.since().title());
            self.report.push(warning.hint(hint));
        }
        let (parameters, before) = (parameters_of(call.function, self.dialect), self.report.len());
        if !parameters.counts.contains(&arguments.len()) {
            let usage =
                parameters.usage.map_or_else(|| describe_counts(&parameters.counts), Into::into);
            self.wrong_count(call, &usage);
            return None;
        }
        for (position, argument) in arguments.iter().enumerate() {
            self.argument_type(
                call,
                parameters.primitives[position.min(parameters.primitives.len() - 1)],
                argument,
            );
        }
        if self.report.len() == before {
            self.related_arguments(call, parameters.relation, arguments);
            self.special_cases(call, arguments);
        }
        if self.report.len() > before {
            return None;
        }
        match call.function {
            GetInput if arguments[0].is_call => None,
            GetInput => self.input(call.arguments()),
            Value => self.value_call(call),
            NodeIndex | RelationshipIndex => self.index_call(this, call),
            GetProperty | GetAttribute | GetArtifact | AvailableAllocation => {
                self.path_of_call(this, call)
            }
            GetOperationOutput => {
                self.operation_output(this, call.arguments());
                None
            }
            GetNodesOfType => {
                let name = Name::of(arguments[0].node);
                name.iter().for_each(|it| self.type_reference(&[TypeKind::Node], it));
                // The standard does not say what stands for a node.
                None
            }
            function => self.result(function, arguments),
        }
    }

    /// `usage` says what it takes.
    pub(super) fn wrong_count(&mut self, call: Call, usage: &str) {
        let count = call.arguments().len();
        let given = describe_counts(&(count..=count));
        let message = format!("`{}` takes {usage}, but here it has {given}", call.name());
        self.report.push(Diagnostic::error(Rule::InvalidArguments, call.key.span(), message));
    }

    fn argument_type(&mut self, call: Call, (allowed, words): AllowedTypes, argument: &Argument) {
        let Some(primitive) = argument.primitive(self.types).filter(|_| !allowed.is_empty()) else {
            return;
        };
        // Tools for 1.x convert a string that spells what is needed.
        let spells = |it: &Primitive| {
            !self.dialect.has_exact_types()
                && primitive == Primitive::String
                && matches!(it, Primitive::Integer | Primitive::Boolean)
                && (argument.is_call || Literal::read(Some(*it), argument.node).is_some())
        };
        if allowed.iter().any(|it| *it == primitive || spells(it)) {
            return;
        }
        if allowed.contains(&Primitive::Scalar)
            && !argument.is_call
            && argument.node.text().and_then(split_scalar).is_some()
        {
            return;
        }
        let message = format!(
            "`{}` takes {words} here, but this is {}",
            call.name(),
            argument.describe(self.types)
        );
        let error = Diagnostic::error(Rule::InvalidArguments, place(argument.node), message);
        let is_simple = !matches!(primitive, Primitive::List | Primitive::Map | Primitive::Null);
        self.report.push(match call.function {
            // The standard has no function that makes a string of a number, and tools do it
            // unasked.
            Concat | Join
                if argument.is_call && is_simple && allowed.contains(&Primitive::String) =>
            {
                error.at_most(Severity::Warning)
            }
            _ if allowed.contains(&Primitive::String) && is_simple => error.quote(argument.node),
            _ => error,
        });
    }

    fn related_arguments(&mut self, call: Call, relation: Relation, arguments: &[Argument]) {
        let types = self.types;
        let expected = |argument: &Argument| match argument.is_call {
            true => argument.result.clone(),
            false => Some(Literal::type_of(argument.node))
                .filter(|it| *it != Primitive::Null)
                .map(Primitive::schema),
        };
        let (Some(first), second) = (arguments.first(), arguments.get(1)) else { return };
        let collection = first.result.as_ref();
        let (expected, listed) = match relation {
            Relation::Unrelated => return,
            Relation::SameType => {
                let typed = arguments.iter().find_map(|it| it.result.clone());
                // A bare string may be a version or a scalar, which a call of unknown type may
                // give.
                let literal = arguments
                    .iter()
                    .filter(|it| !it.is_call)
                    .find_map(expected)
                    .filter(|_| !matches!(call.function, Sum | Difference));
                if let Some(expected) = typed.or(literal) {
                    arguments.iter().for_each(|argument| self.same_type(call, &expected, argument));
                }
                return;
            }
            Relation::Choices => (expected(first), true),
            Relation::Entry | Relation::Entries => (
                collection.and_then(|it| types.entry_schema(it)).cloned(),
                relation == Relation::Entries,
            ),
            Relation::Key | Relation::Keys => {
                (Some(Primitive::String.schema()), relation == Relation::Keys)
            }
        };
        match expected.zip(second) {
            Some((expected, second)) if listed => self.all_same_type(call, &expected, second),
            Some((expected, second)) => self.same_type(call, &expected, second),
            None => {}
        }
    }

    /// Each entry of the list `argument` has to be of the type `expected`.
    fn all_same_type(&mut self, call: Call, expected: &Schema, argument: &Argument) {
        if argument.is_call {
            return self.same_type(call, &list_of(Some(expected.clone())), argument);
        }
        let items = argument.node.items().unwrap_or_default().iter();
        for node in items.filter(|it| call.function != InRange || it.text() != Some("UNBOUNDED")) {
            self.same_type(
                call,
                expected,
                &Argument { node, is_call: Call::is_meant(node, self.dialect), result: None },
            );
        }
    }

    fn same_type(&mut self, call: Call, expected: &Schema, argument: &Argument) {
        use Primitive::{Float, Integer, Scalar};
        let types = self.types;
        let Some((wanted, given)) = primitive_of(types, expected).zip(argument.primitive(types))
        else {
            return;
        };
        // The standard's examples compare a scalar with a bare number.
        let compares = !matches!(call.function, Sum | Difference);
        let fits = match (&argument.result, wanted, given) {
            (_, Integer | Float, Integer | Float) => true,
            (_, Scalar, Integer | Float) | (_, Integer | Float, Scalar) => compares,
            (Some(result), ..) => {
                may_fit(types, result, expected) || may_fit(types, expected, result)
            }
            (None, _, Primitive::String) if wanted.is_written_as_string() => {
                self.values().of_type(ValueLabel::Argument(call.name()), expected, argument.node);
                true
            }
            (None, Primitive::List, Primitive::List) => {
                types
                    .entry_schema(expected)
                    .into_iter()
                    .for_each(|entry| self.all_same_type(call, entry, argument));
                true
            }
            (None, ..) => wanted == given,
        };
        if !fits {
            // Any value of the built-in type would do.
            let plain = matches!(wanted, Primitive::String | Primitive::Boolean | Integer | Float)
                .then(|| wanted.schema());
            let (wanted_type, found) =
                (self.describe_type(plain.as_ref().unwrap_or(expected)), argument.describe(types));
            let message = format!(
                "`{}` takes a value of type {wanted_type} here, but this is {found}",
                call.name()
            );
            let error = Diagnostic::error(Rule::InvalidArguments, place(argument.node), message);
            self.report.push(match (wanted, given) {
                (Primitive::String, Integer)
                    if matches!(
                        call.function,
                        GreaterThan | GreaterOrEqual | LessThan | LessOrEqual
                    ) =>
                {
                    error.hint("for the length of a string, compare `{ $length: [$value] }`")
                }
                (Primitive::String | Primitive::Version, Integer | Float | Primitive::Boolean) => {
                    error.quote(argument.node)
                }
                _ => error,
            });
        }
    }

    /// What single functions ask beyond the types of their arguments.
    fn special_cases(&mut self, call: Call, arguments: &[Argument]) {
        let number = |argument: &Argument| argument.node.text().and_then(float_value);
        let (argument, message) = match (call.function, arguments) {
            (Matches, [_, pattern]) if !pattern.is_call => {
                let (source, span) =
                    (pattern.node.text().map(Pattern::of_call), pattern.node.span());
                let problem = source.and_then(|it| it.problem(self.types, self.budget, span));
                return self.report.extend(problem);
            }
            (Join, [list, ..]) if !self.dialect.has_exact_types() => {
                return self.joined_entries(call, list);
            }
            (Join, [list, ..]) => {
                return self.all_same_type(call, &Primitive::String.schema(), list);
            }
            (Quotient | Remainder, [_, divisor]) if number(divisor) == Some(0.0) => {
                (divisor, "nothing can be divided by zero")
            }
            (Token, [_, _, index]) if number(index).is_some_and(|it| it < 0.0) => {
                (index, "an index counts from 0")
            }
            (InRange, [_, bounds]) if bounds.node.items().is_some_and(|it| it.len() != 2) => {
                (bounds, "a range is a list of two bounds")
            }
            (Product, [first, _, third, ..])
                if first.primitive(self.types) == Some(Primitive::Scalar) =>
            {
                (third, "a scalar is multiplied by just one number")
            }
            _ => return,
        };
        self.report.push(Diagnostic::error(Rule::InvalidArguments, place(argument.node), message));
    }

    /// In 1.x, anything but a collection can be joined.
    fn joined_entries(&mut self, call: Call, list: &Argument) {
        let entry = list.result.as_ref().and_then(|it| self.types.entry_schema(it)).cloned();
        self.argument_type(call, TEXT, &Argument { node: list.node, is_call: true, result: entry });
        for node in list.node.items().unwrap_or_default() {
            let is_call = Call::is_meant(node, self.dialect);
            self.argument_type(call, TEXT, &Argument { node, is_call, result: None });
        }
    }

    fn result(&self, function: Function, arguments: &[Argument]) -> Option<Schema> {
        let types = self.types;
        let primitives = || arguments.iter().map(|it| it.primitive(types));
        let typed = |primitive| {
            arguments.iter().find(|it| it.primitive(types) == Some(primitive))?.result.as_ref()
        };
        Some(match function {
            Length | Round | Floor | Ceil => Primitive::Integer.schema(),
            Union | Intersection => {
                list_of(typed(Primitive::List).and_then(|it| types.entry_schema(it)).cloned())
            }
            Concat
                if self.dialect.has_expressions()
                    && primitives().flatten().next()? == Primitive::List =>
            {
                list_of(typed(Primitive::List).and_then(|it| types.entry_schema(it)).cloned())
            }
            Concat => Schema {
                constraints: least_length(arguments).into_iter().collect(),
                ..Primitive::String.schema()
            },
            Join | Token => Primitive::String.schema(),
            Sum | Difference | Product | Quotient | Remainder => match typed(Primitive::Scalar) {
                Some(scalar) => Schema { ty: scalar.ty, ..Schema::default() },
                None if primitives()
                    .any(|it| !matches!(it, Some(Primitive::Integer | Primitive::Float))) =>
                {
                    return None;
                }
                None if function != Quotient
                    && primitives().all(|it| it == Some(Primitive::Integer)) =>
                {
                    Primitive::Integer.schema()
                }
                None => Primitive::Float.schema(),
            },
            _ => Primitive::Boolean.schema(),
        })
    }
}

/// How long a concatenation is for sure, where only some of its parts are written out.
fn least_length(parts: &[Argument]) -> Option<Constraint> {
    let place = parts.iter().find(|it| it.is_call)?.node.span();
    let written = parts.iter().filter(|it| !it.is_call).filter_map(|it| it.node.text());
    // An escaped `$` is one character.
    let length: usize = written
        .map(|it| it.strip_prefix("$$").map_or(it.chars().count(), |it| it.chars().count() + 1))
        .sum();
    let operand = Node::plain(place, &length.to_string());
    Some(Constraint { operator: Operator::MinLength, place, operand })
}

/// A call or a map of several lines is pointed at by its first key.
pub(super) fn place(node: &Node) -> toscope_base::source::Span {
    node.entries().and_then(<[_]>::first).map_or(node.span(), |it| it.key.span())
}
