//! Evaluates a constraint, and says whether it suits a type (1.3, 3.6.3; 2.0, Validation Clause).

use std::cell::OnceCell;
use std::slice::from_ref;

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_engines::Verdict;
use toscope_syntax::grammar::{Call, Constraint, Function, Operator};
use toscope_yaml::Node;

use super::datum::all;
use super::equality::Equality;
use super::{
    Datum, EvalBudget, Evaluator, Literal, NoTopology, Pattern, Resolver, ValueLabel, builtin,
    json_schema, same_value,
};
use crate::types::{Primitive, Schema, Types};

const TEXTS_COMPARED_IN_A_STEP: usize = 10;
const STEPS_TO_READ_A_VALUE: usize = 3;

/// The first constraint of `schema` that `node` is known to violate.
pub fn violated_constraint<'t>(
    types: &'t Types,
    budget: &EvalBudget,
    resolver: &dyn Resolver,
    schema: &'t Schema,
    node: &Node,
) -> Option<&'t Constraint> {
    violated_among(types, budget, resolver, schema, types.constraints(schema), node)
}

/// The first of `constraints` that `node`, a value of `schema`, is known to violate.
pub fn violated_among<'c>(
    types: &Types,
    budget: &EvalBudget,
    resolver: &dyn Resolver,
    schema: &Schema,
    constraints: impl IntoIterator<Item = &'c Constraint>,
    node: &Node,
) -> Option<&'c Constraint> {
    let (written, evaluated) = (OnceCell::new(), OnceCell::new());
    let subject = Subject { types, budget, resolver, schema, node, written, evaluated };
    constraints.into_iter().find(|constraint| {
        let verdict = subject.meets(constraint);
        budget.attribute_to(node.span());
        verdict == Some(false)
    })
}

/// The error that names the faulty part of `node`, if `violated` is a `schema` constraint.
pub(super) fn schema_violation(
    types: &Types,
    budget: &EvalBudget,
    resolver: &dyn Resolver,
    label: ValueLabel,
    violated: &Constraint,
    schema: &Schema,
    node: &Node,
) -> Option<Diagnostic> {
    let operand = Some(&violated.operand).filter(|_| violated.operator == Operator::Schema)?;
    let (written, evaluated) = (OnceCell::new(), OnceCell::new());
    let subject = Subject { types, budget, resolver, schema, node, written, evaluated };
    let Verdict::Fault { path, cause } = subject.schema_verdict(&subject.resolved(operand)?)?
    else {
        return None;
    };
    Some(json_schema::violation(label, operand, node, &path, &cause))
}

/// Whether two values of `schema` are equal, with its defaults applied. Calls that cannot be
/// evaluated have to be written alike.
pub fn equal_values(
    types: &Types,
    budget: &EvalBudget,
    schema: &Schema,
    a: &Node,
    b: &Node,
) -> bool {
    let evaluated = |node| Evaluator::new(types, budget).value(&NoTopology, Some(schema), node);
    if a.scalar().is_some() && b.scalar().is_some() && types.primitive(schema).is_none() {
        return same_value(None, a, b);
    }
    let values = [evaluated(a), evaluated(b)];
    let forms = Equality::new(types, budget).normal_forms(&[&values]).remove(0);
    match forms[0].equals(&forms[1]) {
        // NaN may be repeated too.
        Some(_) if values.iter().all(Datum::is_known) => forms[0] == forms[1],
        _ => same_value(types.primitive(schema), a, b),
    }
}

/// A value that is held against constraints.
struct Subject<'a> {
    types: &'a Types,
    budget: &'a EvalBudget,
    resolver: &'a dyn Resolver,
    schema: &'a Schema,
    node: &'a Node,
    written: OnceCell<Option<Datum>>,
    /// With its calls evaluated, its parts typed and its defaults applied.
    evaluated: OnceCell<Datum>,
}

impl Subject<'_> {
    /// An operator of 1.x is a function of 2.0, whose operand is read as a value of the same type.
    fn meets(&self, constraint: &Constraint) -> Option<bool> {
        let (types, budget, schema) = (self.types, self.budget, self.schema);
        if constraint.operator == Operator::Clause {
            let mut evaluator = Evaluator::for_clause(types, budget, self.evaluated().clone());
            // It tells what the units in a sum mean.
            let scalar = Some(schema).filter(|it| types.primitive(it) == Some(Primitive::Scalar));
            let verdict = evaluator.value(self.resolver, scalar, &constraint.operand).as_bool();
            // A clause that cannot be worked out for this value does not hold for it.
            return verdict.or(evaluator.trace.failure.map(|_| false));
        } else if self.is_call(self.node) {
            return None;
        }
        let (written, primitive) = (&self.resolved(&constraint.operand)?, types.primitive(schema));
        let read = || Datum::read(schema.ty.map(|ty| &types[ty]), self.node);
        let subject = self.written.get_or_init(read).as_ref()?;
        let compare = |function| self.test(function, subject, self.operand(schema, written));
        let length = |function| {
            let length = builtin::apply(types, budget, Function::Length, from_ref(subject));
            let length = length.ok().filter(|_| primitive != Some(Primitive::Range))?;
            self.test(function, &length, Datum::Integer(written.text()?.parse().ok()?))
        };
        let is_collection = self.node.scalar().is_none() && primitive != Some(Primitive::Range);
        let typed = || if is_collection { self.evaluated() } else { subject };
        match constraint.operator {
            Operator::Equal => self.test(Function::Equal, typed(), self.operand(schema, written)),
            Operator::GreaterThan => compare(Function::GreaterThan),
            Operator::GreaterOrEqual => compare(Function::GreaterOrEqual),
            Operator::LessThan => compare(Function::LessThan),
            Operator::LessOrEqual => compare(Function::LessOrEqual),
            Operator::InRange => {
                let bound = |node| match is_unbounded(node) {
                    true => Datum::as_written(node),
                    false => self.operand(schema, node),
                };
                let bounds = Datum::List(written.items()?.iter().map(bound).collect());
                let ends = subject.as_list().filter(|_| primitive == Some(Primitive::Range));
                let ends = ends.unwrap_or(from_ref(subject)).iter();
                all(ends.map(|end| self.test(Function::InRange, end, bounds.clone())))
            }
            Operator::ValidValues => {
                let valid = written.items()?;
                let is_simple = |it: &Node| it.scalar().is_some() || self.is_call(it);
                match self.node.items() {
                    // Tools apply the clause to each entry when it stands on a list of scalars.
                    Some(entries) if is_collection && valid.iter().all(is_simple) => {
                        self.has_valid_entries(entries, valid)
                    }
                    _ if self.is_spelt_as_one_of(valid)? => Some(true),
                    _ => self.test(Function::ValidValues, typed(), self.operands(schema, valid)?),
                }
            }
            Operator::Length => length(Function::Equal),
            Operator::MinLength => length(Function::GreaterOrEqual),
            Operator::MaxLength => length(Function::LessOrEqual),
            Operator::Pattern => {
                Pattern::of_constraint(written.text()?).is_match(types, budget, subject.as_text()?)
            }
            Operator::Schema => Some(self.schema_verdict(written)? == Verdict::Fits),
            Operator::Clause => None,
        }
    }

    fn schema_verdict(&self, operand: &Node) -> Option<Verdict> {
        json_schema::verdict(self.types, self.budget, operand, self.schema, self.evaluated())
    }

    /// Most values are, and are then found without reading each of `valid` as a value.
    fn is_spelt_as_one_of(&self, valid: &[Node]) -> Option<bool> {
        let primitive = self.types.primitive(self.schema);
        let text = self.node.text().filter(|_| primitive.is_some_and(|it| it != Primitive::Float));
        let Some(text) = text else { return Some(false) };
        let position = valid.iter().position(|it| it.text() == Some(text));
        let steps = position.unwrap_or(valid.len()) / TEXTS_COMPARED_IN_A_STEP;
        self.budget.spend(steps).then_some(position.is_some())
    }

    fn has_valid_entries(&self, entries: &[Node], valid: &[Node]) -> Option<bool> {
        let untyped = Schema::default();
        let schema = self.types.entry_schema(self.schema).unwrap_or(&untyped);
        self.budget.spend(entries.len() + valid.len()).then_some(())?;
        let spellings: FxHashSet<_> = valid.iter().filter_map(Node::text).collect();
        let others: Vec<_> = (entries.iter())
            .filter(|it| it.text().map_or_else(|| self.is_call(it), |it| !spellings.contains(it)))
            .cloned()
            .collect();
        if others.is_empty() {
            return Some(true);
        }
        let valid = self.operands(schema, valid)?;
        self.test(Function::HasAllEntries, &valid, self.operands(schema, &others)?)
    }

    fn test(&self, function: Function, a: &Datum, b: Datum) -> Option<bool> {
        let arguments = [a.clone(), b];
        self.budget.spend(builtin::cost(function, &arguments)).then_some(())?;
        builtin::test(self.types, self.budget, function, &arguments).ok()
    }

    fn operands(&self, schema: &Schema, nodes: &[Node]) -> Option<Datum> {
        let steps = nodes.iter().map(Node::weight).sum::<usize>() * STEPS_TO_READ_A_VALUE;
        let read = || Datum::List(nodes.iter().map(|it| self.operand(schema, it)).collect());
        self.budget.spend(steps).then(read)
    }

    /// One that is not of the type is reported with its constraint, and decides nothing.
    fn operand(&self, schema: &Schema, node: &Node) -> Datum {
        let (ty, primitive) = (schema.ty.map(|ty| &self.types[ty]), self.types.primitive(schema));
        let Some(node) = &self.resolved(node) else { return Datum::Deferred(None) };
        let read = match (Literal::operand(primitive, node), primitive) {
            (Some(Literal::Collection(_)), _) => Some(self.evaluate(Some(schema), node)),
            (Some(Literal::Integer(bound)), Some(Primitive::Range)) => Some(Datum::Integer(bound)),
            (Some(Literal::Float(value)), _) => Some(Datum::Float(value)),
            _ => Datum::read(ty, node),
        };
        read.unwrap_or(Datum::Deferred(None))
    }

    /// `node`, or what it gives if it is a call.
    fn resolved(&self, node: &Node) -> Option<Node> {
        match self.is_call(node) {
            true => self.evaluate(None, node).to_node(node.span(), false),
            false => Some(node.clone()),
        }
    }

    fn evaluated(&self) -> &Datum {
        self.evaluated.get_or_init(|| self.evaluate(Some(self.schema), self.node))
    }

    fn evaluate(&self, schema: Option<&Schema>, node: &Node) -> Datum {
        Evaluator::new(self.types, self.budget).value(self.resolver, schema, node)
    }

    fn is_call(&self, node: &Node) -> bool {
        Call::of(node, self.types.graph().dialect_at(node)).is_some()
    }
}

/// What is wrong with `constraint` on a value of this type; `None` stands for a complex type.
pub(super) fn constraint_problem(
    types: &Types,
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
        Operator::Pattern => {
            return Pattern::of_constraint(operand.text()?).problem(types, budget, operand.span());
        }
        Operator::Schema => return json_schema::problem(types, budget, operand),
        Operator::Length | Operator::MinLength | Operator::MaxLength => return None,
        Operator::ValidValues if primitive == Some(List) => return None,
        Operator::InRange | Operator::ValidValues => operand.items()?,
        _ => from_ref(operand),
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
