//! The conditions of 2.0 that say what the constraints and the node filters of 1.x do.

use toscope_yaml::Node;
use toscope_yaml::patch::reshape::Form;

use super::ast::{Constraint, NodeFilter, Operator, anchored};

/// `{ $name: [arguments] }`.
pub fn call(name: &str, arguments: Vec<Form>) -> Form {
    Form::entry(&format!("${name}"), Form::Row(arguments))
}

/// Joins conditions by `and`, `or` or `not`, the last of which denies that they all hold. `None` if
/// there are none.
pub fn joined(operator: &str, mut all: Vec<Form>) -> Option<Form> {
    match (operator, all.len()) {
        (_, 0) => None,
        ("not", _) => Some(Form::entry("$not", Form::List(vec![joined("and", all)?]))),
        (_, 1) => all.pop(),
        _ => Some(Form::entry(&format!("${operator}"), Form::List(all))),
    }
}

/// All that `subject` has to meet. `None` if 2.0 cannot say a part of it.
pub fn of_constraints(subject: &Form, constraints: &[Constraint]) -> Option<Vec<Form>> {
    let each: Option<Vec<_>> = constraints.iter().map(|it| of_constraint(subject, it)).collect();
    Some(each?.concat())
}

fn of_constraint(subject: &Form, constraint: &Constraint) -> Option<Vec<Form>> {
    let Constraint { operator, operand, .. } = constraint;
    let compare = |name: &str, subject: &Form, operand: &Node| {
        call(name, vec![subject.clone(), Form::kept(operand)])
    };
    let length = call("length", vec![subject.clone()]);
    Some(match (operator, operand.items()) {
        (Operator::InRange, Some([low, high])) if high.text() == Some("UNBOUNDED") => {
            vec![compare("greater_or_equal", subject, low)]
        }
        (Operator::InRange, Some([low, high])) => {
            vec![compare("greater_or_equal", subject, low), compare("less_or_equal", subject, high)]
        }
        (Operator::InRange | Operator::Schema | Operator::Clause, _) => return None,
        (Operator::Length, _) => vec![compare("equal", &length, operand)],
        (Operator::MinLength, _) => vec![compare("greater_or_equal", &length, operand)],
        (Operator::MaxLength, _) => vec![compare("less_or_equal", &length, operand)],
        (Operator::Pattern, _) => match anchored(operand.text()?) {
            same if operand.text() == Some(&same) => vec![compare("matches", subject, operand)],
            whole => vec![call("matches", vec![subject.clone(), Form::Text(whole)])],
        },
        _ => vec![compare(operator.keyname(), subject, operand)],
    })
}

/// `to_node` is the path from what `SELF` means in the filter to the node that it is about.
pub fn of_filter(filter: &NodeFilter, to_node: &str) -> Option<Vec<Form>> {
    let to_node: Vec<_> = to_node.split(", ").map(Form::text).collect();
    let mut all: Vec<_> = filter.properties.iter().map(|it| (to_node.clone(), it)).collect();
    for (capability, filters) in &filter.capabilities {
        // A capability's type, or its mere presence, is nothing that a path can ask for.
        if filters.is_empty() || capability.contains('.') {
            return None;
        }
        let path = [&to_node[..], &[Form::text("CAPABILITY"), Form::text(capability)]].concat();
        all.extend(filters.iter().map(|it| (path.clone(), it)));
    }
    let clauses = all.into_iter().map(|(mut path, filter)| {
        path.push(Form::text(&filter.name));
        of_constraints(&call("get_property", path), &filter.constraints)
    });
    Some(clauses.collect::<Option<Vec<_>>>()?.concat())
}
