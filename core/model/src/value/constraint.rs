//! Evaluates a constraint, and says whether it suits a type (1.3, 3.6.3; 2.0, Validation Clause).

use regex_lite::Regex;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_syntax::grammar::{Call, Constraint, Function, Operator, anchored};
use toscope_yaml::Node;

use super::builtin;
use super::{Datum, EvalBudget, Evaluator, Literal, Resolver, same_value};
use crate::types::{Primitive, Schema, Type, Types};

/// The first constraint of `schema` that `node` is known to violate.
pub fn violated_constraint<'t>(
    types: &'t Types,
    budget: &EvalBudget,
    resolver: &dyn Resolver,
    schema: &'t Schema,
    node: &Node,
) -> Option<&'t Constraint> {
    let ty = schema.ty.map(|ty| &types[ty]);
    let is_call = |node: &Node| Call::of(node, types.graph().dialect_at(node)).is_some();
    let (mut evaluated, mut written) = (None, None);
    types.constraints(schema).find(|constraint| {
        let verdict = if constraint.operator == Operator::Clause {
            let subject = evaluated.get_or_insert_with(|| {
                Evaluator::for_check(types, budget, None).value(resolver, Some(schema), node)
            });
            Evaluator::for_check(types, budget, Some(subject.clone()))
                .value(resolver, None, &constraint.operand)
                .as_bool()
        } else if is_call(node) || is_call(&constraint.operand) {
            None
        } else {
            let pairs = constraint
                .operand
                .items()
                .map_or(0, |all| all.len().saturating_mul(node.items().map_or(1, <[_]>::len)));
            let subject = written.get_or_insert_with(|| Datum::read(ty, node)).as_ref();
            let subject = subject.filter(|_| budget.spend(pairs));
            let verdict =
                subject.and_then(|subject| meets(types, budget, constraint, ty, node, subject));
            budget.attribute_to(node.span());
            verdict
        };
        verdict == Some(false)
    })
}

/// An operator of 1.x is a function of 2.0, whose operand is read as a value of the same type.
fn meets(
    types: &Types,
    budget: &EvalBudget,
    constraint: &Constraint,
    ty: Option<&Type>,
    node: &Node,
    subject: &Datum,
) -> Option<bool> {
    let (written, primitive) = (&constraint.operand, ty.and_then(|ty| ty.primitive));
    let operand = |node: &Node| match Literal::operand(primitive, node) {
        _ if constraint.operator == Operator::InRange && is_unbounded(node) => {
            Datum::as_written(node)
        }
        Some(Literal::Integer(value)) => Datum::Integer(value),
        Some(Literal::Float(value)) => Datum::Float(value),
        _ => Datum::read(ty, node).unwrap_or(Datum::Deferred(None)),
    };
    let operands = || Some(Datum::List(written.items()?.iter().map(operand).collect()));
    let test = |function, a: &Datum, b: Datum| builtin::test(budget, function, &[a.clone(), b]);
    let length = |function| {
        let length = builtin::apply(types, budget, Function::Length, std::slice::from_ref(subject));
        let length = length.ok().filter(|_| primitive != Some(Primitive::Range))?;
        test(function, &length, Datum::Integer(written.text()?.parse().ok()?))
    };
    let all_scalars =
        || written.items().is_some_and(|all| all.iter().all(|it| it.scalar().is_some()));
    match (constraint.operator, node.items()) {
        (Operator::Equal, _) => test(Function::Equal, subject, operand(written)),
        (Operator::GreaterThan, _) => test(Function::GreaterThan, subject, operand(written)),
        (Operator::GreaterOrEqual, _) => test(Function::GreaterOrEqual, subject, operand(written)),
        (Operator::LessThan, _) => test(Function::LessThan, subject, operand(written)),
        (Operator::LessOrEqual, _) => test(Function::LessOrEqual, subject, operand(written)),
        (Operator::InRange, _) if primitive == Some(Primitive::Range) => {
            let mut ends = subject.as_list()?.iter();
            ends.try_fold(true, |within, end| {
                Some(within && test(Function::InRange, end, operands()?)?)
            })
        }
        (Operator::InRange, _) => test(Function::InRange, subject, operands()?),
        // Tools apply the clause to each entry when it stands on a list of scalars.
        (Operator::ValidValues, Some(entries))
            if primitive != Some(Primitive::Range) && all_scalars() =>
        {
            let allowed = written.items()?;
            Some(entries.iter().all(|entry| {
                entry.scalar().is_none() || allowed.iter().any(|it| same_value(None, it, entry))
            }))
        }
        (Operator::ValidValues, _) => test(Function::ValidValues, subject, operands()?),
        (Operator::Length, _) => length(Function::Equal),
        (Operator::MinLength, _) => length(Function::GreaterOrEqual),
        (Operator::MaxLength, _) => length(Function::LessOrEqual),
        (Operator::Pattern, _) => {
            let source =
                written.text().filter(|it| budget.pattern(it.trim_end_matches('\n')).is_some())?;
            test(Function::Matches, subject, Datum::Text(anchored(source).into()))
        }
        (Operator::Schema | Operator::Clause, _) => None,
    }
}

/// What to say of a pattern that cannot be compiled.
pub fn pattern_problem(budget: &EvalBudget, operand: &Node) -> Option<Diagnostic> {
    let source = operand.text().filter(|it| budget.pattern(it.trim_end_matches('\n')).is_none())?;
    // No dialect of regular expressions leaves a bracket open.
    let cause = Regex::new(source).err().map(|it| it.to_string()).unwrap_or_default();
    let unbalanced =
        ["no closing bracket", "without closing", "without matching", "unclosed character class"];
    Some(if unbalanced.iter().any(|words| cause.contains(words)) {
        Diagnostic::error(
            Rule::InvalidConstraint,
            operand.span(),
            "this pattern's brackets do not match",
        )
    } else {
        let message = "toscope cannot compile this pattern, so values are not checked against it";
        Diagnostic::info(Rule::NotChecked, operand.span(), message)
    })
}

/// What is wrong with `constraint` on a value of this type; `None` stands for a complex type.
pub(super) fn constraint_problem(
    budget: &EvalBudget,
    constraint: &Constraint,
    primitive: Option<Primitive>,
    type_name: &str,
) -> Option<Diagnostic> {
    use Primitive::{Boolean, List, Map, Null, Range};
    let Constraint { operator, operand, .. } = constraint;
    let keyname = operator.keyname();
    let error = |node: &Node, message| {
        Some(Diagnostic::error(Rule::InvalidConstraint, node.span(), message))
    };
    let applies = match operator {
        // A clause is checked as the expression that it is.
        Operator::Clause => return None,
        Operator::Equal | Operator::ValidValues | Operator::Schema => true,
        Operator::Length | Operator::MinLength | Operator::MaxLength => {
            matches!(primitive, Some(Primitive::String | List | Map))
        }
        Operator::Pattern => primitive == Some(Primitive::String),
        Operator::InRange => !matches!(primitive, None | Some(Boolean | Null | List | Map)),
        _ => !matches!(primitive, None | Some(Boolean | Null | List | Map | Range)),
    };
    if !applies {
        let message = format!("`{keyname}` does not apply to a value of type `{type_name}`");
        return Some(Diagnostic::error(Rule::InvalidConstraint, constraint.place, message));
    }
    let operands = match operator {
        Operator::Pattern => return pattern_problem(budget, operand),
        Operator::Length | Operator::MinLength | Operator::MaxLength | Operator::Schema => {
            return None;
        }
        Operator::ValidValues if primitive == Some(List) => return None,
        Operator::InRange | Operator::ValidValues => operand.items()?,
        _ => std::slice::from_ref(operand),
    };
    let fits =
        |node: &&Node| Literal::operand(primitive, node).is_some() || node.entries().is_some();
    if let Some(wrong) =
        operands.iter().find(|node| !fits(node) && !is_unbounded(node) && !node.is_null())
    {
        let problem = error(
            wrong,
            format!(
                "`{keyname}` takes {} here, but this is {}",
                primitive?.value_description(),
                wrong.describe()
            ),
        )?;
        // Tools let a bound without a unit pass, and it constrains nothing here.
        let unitless = matches!(primitive, Some(Primitive::ScalarUnit(_)))
            && Literal::read(Some(Primitive::Float), wrong).is_some();
        return Some(if unitless {
            problem.at_most(Severity::Warning).hint("without a unit it has no effect")
        } else {
            problem
        });
    }
    let (Operator::InRange, [low, high]) = (operator, operands) else { return None };
    let reversed =
        Literal::operand(primitive, low)?.compare(&Literal::operand(primitive, high)?)?.is_gt();
    error(operand, "the lower bound is greater than the upper bound".into()).filter(|_| reversed)
}

pub(super) fn is_unbounded(node: &Node) -> bool {
    node.text() == Some("UNBOUNDED")
}
