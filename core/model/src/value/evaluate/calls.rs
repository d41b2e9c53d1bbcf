//! Evaluates the arguments of a call, and hands it to the built-in functions or to the resolver.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::Span;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node};

use super::cloudify;
use super::extent::Extent;
use super::run::Run;
use crate::types::{Primitive, Schema, Types};
use crate::value::{CallFailure, Datum, Resolver, builtin, is_secret, split_scalar};

const STEPS_PER_CALL: usize = 8;

impl<'s> Run<'_, 's> {
    pub(super) fn call(
        &mut self,
        resolver: &(dyn Resolver + 's),
        schema: Option<&'s Schema>,
        call: Call<'s>,
    ) -> Option<Datum> {
        use Function::*;
        self.spend(STEPS_PER_CALL)?;
        let (function, written, budget) = (call.function, call.arguments(), self.budget);
        match function {
            Value => {
                let subject = self.subject.cloned()?;
                let part = written.iter().try_fold(subject, |value, step| {
                    value.part(&self.text(resolver, step).scalar_text()?).cloned()
                })?;
                return self.spend(part.weight()).map(|()| part);
            }
            GetInput | GetProperty | GetAttribute | GetOperationOutput | GetNodesOfType
            | GetArtifact | NodeIndex | RelationshipIndex | AvailableAllocation | Extra => {
                let trace = &mut self.trace;
                let input = written.first().filter(|_| function == GetInput).and_then(Name::of);
                trace.inputs.extend(input);
                let names = &written[usize::from(function != GetInput).min(written.len())..];
                trace.reads_secret |= names.iter().filter_map(Node::text).any(is_secret);
                let value = self.resolved(resolver, resolver.resolve(call, budget))?;
                return Some(value).filter(Datum::is_known);
            }
            _ => {}
        }
        if self.types.graph().dialect_at(call.key).blueprint {
            return self.blueprint_call(resolver, call);
        }
        // Nothing but the type that is wanted tells what `1 GB` means in a sum, or in a list.
        let wanted = |primitive| schema.filter(|it| self.types.primitive(it) == Some(primitive));
        let (scalar, list) = (wanted(Primitive::Scalar), wanted(Primitive::List));
        let argument = |(position, node): (usize, &'s Node)| match (function, node.items()) {
            (Join, Some(items)) => {
                Datum::List(items.iter().map(|item| self.text(resolver, item)).collect())
            }
            (Concat | Union | Intersection, Some(_)) => self.part(resolver, list, node),
            (Concat | Join | Token, _) => self.text(resolver, node),
            (Sum | Difference, _) => self.part(resolver, scalar, node),
            (Product | Quotient | Remainder, _) if position == 0 => {
                self.part(resolver, scalar, node)
            }
            _ => self.part(resolver, scalar.filter(|_| may_add_scalars(self.types, node)), node),
        };
        let arguments: Vec<_> = written.iter().enumerate().map(argument).collect();
        self.spend(builtin::cost(function, &arguments))?;
        self.spend(Extent::of_result(function, &arguments))?;
        match builtin::apply(self.types, budget, function, &arguments) {
            Ok(value) => Some(value),
            Err(CallFailure::Unknown) => None,
            // In a clause, only these can fail for one value and not for another.
            Err(_) if self.subject.is_some() && !is_partial(function) => None,
            Err(CallFailure::Invalid(reason)) => {
                self.fail(call.key.span(), format!("`{}` {reason}", call.name()))
            }
        }
    }

    fn blueprint_call(&mut self, resolver: &(dyn Resolver + 's), call: Call<'s>) -> Option<Datum> {
        let arguments: Vec<_> =
            call.arguments().iter().map(|it| self.part(resolver, None, it)).collect();
        match cloudify::apply(call.function, &arguments, |bytes| self.spend(bytes)) {
            Ok(value) => Some(value),
            Err(CallFailure::Unknown) => None,
            Err(CallFailure::Invalid(reason)) => {
                self.fail(call.key.span(), format!("`{}` {reason}", call.name()))
            }
        }
    }

    pub(super) fn fail(&mut self, span: Span, message: String) -> Option<Datum> {
        let error = Diagnostic::error(Rule::InvalidArguments, span, message);
        self.trace.failure.get_or_insert(error);
        None
    }

    /// A literal keeps its spelling, so that `1.10` does not become `1.1`.
    pub(super) fn text(&mut self, resolver: &(dyn Resolver + 's), node: &'s Node) -> Datum {
        match node.text().filter(|_| !node.is_string()) {
            Some(text) => Datum::Text(text.into()),
            None => self.part(resolver, None, node),
        }
    }
}

/// Whether it has no result for some arguments of the right types.
fn is_partial(function: Function) -> bool {
    use Function::*;
    matches!(
        function,
        Token | Sum | Difference | Product | Quotient | Remainder | Round | Floor | Ceil
    )
}

/// Whether `node` is arithmetic on a scalar that is written out, or a condition that may hold some.
fn may_add_scalars(types: &Types, node: &Node) -> bool {
    use Function::*;
    Call::of(node, types.graph().dialect_at(node)).is_some_and(|call| match call.function {
        Sum | Difference | Product | Quotient | Remainder => {
            call.arguments().first().and_then(Node::text).and_then(split_scalar).is_some()
        }
        function => matches!(
            function,
            And | Or | Not | Xor | Equal | GreaterThan | GreaterOrEqual | LessThan | LessOrEqual
        ),
    })
}
