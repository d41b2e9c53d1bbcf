//! Expressions that have to give a boolean: validation clauses, filters and conditions.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Schema};
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node, Suggest};

use super::typing::Argument;
use crate::rules::context::Context;

impl Context<'_> {
    /// A validation clause, which may speak of a `$value` of this schema.
    pub(in crate::rules) fn validation(
        &mut self,
        this: Option<Entity>,
        schema_of_value: &Schema,
        clause: &Node,
    ) {
        self.schema_of_value = Some(schema_of_value.clone());
        self.condition(this, clause);
        self.schema_of_value = None;
    }

    /// An expression that has to give a boolean.
    pub(in crate::rules) fn condition(&mut self, this: Option<Entity>, node: &Node) {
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
