//! Calls of the built-in functions: the types that they take and give.

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, PathEnd};
use toscope_model::types::{Primitive, Schema};
use toscope_model::value::{Literal, ValueLabel, pattern_problem, split_scalar};
use toscope_syntax::grammar::Function::*;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Node, Suggest, float_value};

use super::signatures::{Sorts, Tie, describe_counts, takes};
use super::typing::{Argument, may_fit, sort_of};
use crate::rules::context::Context;

impl<'a> Context<'a> {
    pub(super) fn built_in_call(
        &mut self,
        this: Option<Entity<'a>>,
        call: Call<'a>,
        arguments: &[Argument<'a>],
    ) -> Option<Schema> {
        let (takes, before) = (takes(call.function), self.report.len());
        if !takes.counts.contains(&arguments.len()) {
            self.wrong_count(call, &takes.counts);
            return None;
        }
        for (position, argument) in arguments.iter().enumerate() {
            self.argument_sort(call, takes.sorts[position.min(takes.sorts.len() - 1)], argument);
        }
        if self.report.len() == before {
            self.tie(call, takes.tie, arguments);
            self.particulars(call, arguments);
        }
        if self.report.len() > before {
            return None;
        }
        let goal = match call.function {
            GetInput if arguments[0].is_call => return None,
            GetInput => return self.input(call.arguments()),
            Value => return self.subject_part(call),
            NodeIndex | RelationshipIndex => return self.index_call(this, call),
            GetProperty => PathEnd::Property,
            GetAttribute => PathEnd::Attribute,
            GetArtifact => PathEnd::Artifact,
            AvailableAllocation => PathEnd::Allocation,
            function => return self.result(function, arguments),
        };
        self.tosca_path(this, goal, call.arguments(), call.is_flow())
    }

    pub(super) fn wrong_count(&mut self, call: Call, counts: &std::ops::RangeInclusive<usize>) {
        let count = call.arguments().len();
        let (wanted, given) = (describe_counts(counts), describe_counts(&(count..=count)));
        let message = format!("`{}` takes {wanted}, but here it has {given}", call.name());
        self.report.push(Diagnostic::error(Rule::InvalidArguments, call.key.span(), message));
    }

    fn argument_sort(&mut self, call: Call, (allowed, words): Sorts, argument: &Argument) {
        let Some(sort) =
            argument.sort(self.types).filter(|it| !allowed.is_empty() && !allowed.contains(it))
        else {
            return;
        };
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
        let is_simple = !matches!(sort, Primitive::List | Primitive::Map | Primitive::Null);
        self.report.push(match call.function {
            // The standard has no function that makes a string of a number, and tools do it unasked.
            Concat | Join
                if argument.is_call && is_simple && allowed.contains(&Primitive::String) =>
            {
                error.at_most(Severity::Warning)
            }
            _ if allowed.contains(&Primitive::String) && is_simple => error.quote(argument.node),
            _ => error,
        });
    }

    fn tie(&mut self, call: Call, tie: Tie, arguments: &[Argument]) {
        let types = self.types;
        let model = |argument: &Argument| match argument.is_call {
            true => argument.result.clone(),
            false => Some(Literal::type_of(argument.node))
                .filter(|it| *it != Primitive::Null)
                .map(Primitive::schema),
        };
        let (Some(first), second) = (arguments.first(), arguments.get(1)) else { return };
        let whole = first.result.as_ref();
        let (model, listed) = match tie {
            Tie::Loose => return,
            Tie::Alike => {
                let typed = arguments.iter().find_map(|it| it.result.clone());
                // A bare string may be a version or a scalar, which a call of unknown type may give.
                let literal = arguments
                    .iter()
                    .filter(|it| !it.is_call)
                    .find_map(model)
                    .filter(|_| !matches!(call.function, Sum | Difference));
                if let Some(model) = typed.or(literal) {
                    arguments.iter().for_each(|argument| self.alike(call, &model, argument));
                }
                return;
            }
            Tie::Choices => (model(first), true),
            Tie::Entry | Tie::Entries => {
                (whole.and_then(|it| types.entry_schema(it)).cloned(), tie == Tie::Entries)
            }
            Tie::Key | Tie::Keys => (Some(Primitive::String.schema()), tie == Tie::Keys),
        };
        match model.zip(second) {
            Some((model, second)) if listed => self.all_alike(call, &model, second),
            Some((model, second)) => self.alike(call, &model, second),
            None => {}
        }
    }

    /// Each entry of the list `argument` has to be like `model`.
    fn all_alike(&mut self, call: Call, model: &Schema, argument: &Argument) {
        if argument.is_call {
            return self.alike(call, &list_of(Some(model.clone())), argument);
        }
        let items = argument.node.items().unwrap_or_default().iter();
        for node in items.filter(|it| call.function != InRange || it.text() != Some("UNBOUNDED")) {
            self.alike(
                call,
                model,
                &Argument { node, is_call: Call::is_meant(node, self.dialect), result: None },
            );
        }
    }

    fn alike(&mut self, call: Call, model: &Schema, argument: &Argument) {
        use Primitive::{Float, Integer, Scalar};
        let types = self.types;
        let Some((wanted, given)) = sort_of(types, model).zip(argument.sort(types)) else { return };
        // The standard's examples compare a scalar with a bare number.
        let compares = !matches!(call.function, Sum | Difference);
        let fits = match (&argument.result, wanted, given) {
            (_, Integer | Float, Integer | Float) => true,
            (_, Scalar, Integer | Float) | (_, Integer | Float, Scalar) => compares,
            (Some(result), ..) => may_fit(types, result, model) || may_fit(types, model, result),
            (None, _, Primitive::String) if wanted.is_written_as_string() => {
                self.values().of_type(ValueLabel::Argument(call.name()), model, argument.node);
                true
            }
            (None, Primitive::List, Primitive::List) => {
                types
                    .entry_schema(model)
                    .into_iter()
                    .for_each(|entry| self.all_alike(call, entry, argument));
                true
            }
            (None, ..) => wanted == given,
        };
        if !fits {
            // Any value of the built-in type would do.
            let plain = matches!(wanted, Primitive::String | Primitive::Boolean | Integer | Float)
                .then(|| wanted.schema());
            let (wanted_type, found) =
                (self.type_in_words(plain.as_ref().unwrap_or(model)), argument.describe(types));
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
    fn particulars(&mut self, call: Call, arguments: &[Argument]) {
        let number = |argument: &Argument| argument.node.text().and_then(float_value);
        let (culprit, message) = match (call.function, arguments) {
            (Matches, [_, pattern]) if !pattern.is_call => {
                return self.report.extend(pattern_problem(self.budget, pattern.node));
            }
            (Join, [list, ..]) if !list.is_call => {
                return self.all_alike(call, &Primitive::String.schema(), list);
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
                if first.sort(self.types) == Some(Primitive::Scalar) =>
            {
                (third, "a scalar is multiplied by just one number")
            }
            _ => return,
        };
        self.report.push(Diagnostic::error(Rule::InvalidArguments, place(culprit.node), message));
    }

    fn result(&self, function: Function, arguments: &[Argument]) -> Option<Schema> {
        let types = self.types;
        let sorts = || arguments.iter().map(|it| it.sort(types));
        let typed =
            |sort| arguments.iter().find(|it| it.sort(types) == Some(sort))?.result.as_ref();
        Some(match function {
            Length | Round | Floor | Ceil => Primitive::Integer.schema(),
            Union | Intersection => {
                list_of(typed(Primitive::List).and_then(|it| types.entry_schema(it)).cloned())
            }
            Concat if sorts().flatten().next()? == Primitive::List => {
                list_of(typed(Primitive::List).and_then(|it| types.entry_schema(it)).cloned())
            }
            Concat | Join | Token => Primitive::String.schema(),
            Sum | Difference | Product | Quotient | Remainder => match typed(Primitive::Scalar) {
                Some(scalar) => Schema { ty: scalar.ty, ..Schema::default() },
                None if sorts()
                    .any(|it| !matches!(it, Some(Primitive::Integer | Primitive::Float))) =>
                {
                    return None;
                }
                None if function != Quotient
                    && sorts().all(|it| it == Some(Primitive::Integer)) =>
                {
                    Primitive::Integer.schema()
                }
                None => Primitive::Float.schema(),
            },
            _ => Primitive::Boolean.schema(),
        })
    }
}

pub(super) fn list_of(entry: Option<Schema>) -> Schema {
    Schema { entry: entry.map(Arc::new), ..Primitive::List.schema() }
}

/// A call or a map of several lines is pointed at by its first key.
pub(super) fn place(node: &Node) -> toscope_base::source::Span {
    node.entries().and_then(<[_]>::first).map_or(node.span(), |it| it.key.span())
}
