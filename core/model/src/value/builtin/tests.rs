//! Which calls can never succeed, and which only wait for an argument.

use std::fmt::Write;

use toscope_base::diagnostic::Report;
use toscope_syntax::dialect::V2_0;
use toscope_syntax::grammar::Call;

use super::*;
use crate::value::{Evaluator, NoTopology};
use crate::workspace::{Supply, Workspace};

/// An argument such as `{ Size: 1 kB }` is a value of that type.
const CALLS: &str = "tosca_definitions_version: tosca_2_0
data_types:
  Size: { derived_from: scalar, data_type: integer, units: { B: 1, kB: 1000 } }
  Time: { derived_from: scalar, units: { s: 1 } }
dsl_definitions:
  calls:
    - $token: ['a:b', ':', 2]
    - $token: [$later, ':', -1]
    - $token: [$later, ':', 2]
    - $quotient: [$later, 0]
    - $quotient: [1, $later]
    - $remainder: [1.5, 2]
    - $sum: [9223372036854775807, 1]
    - $sum: [9223372036854775807, 1, $later]
    - $product: [1e308, 10]
    - $product: [Time: 1e308 s, 10]
    - $product: [Size: 1 kB, .inf]
    - $floor: [.nan]
    - $sum: [Size: 1 kB, $later, 24 s]
    - $sum: [Size: 1 kB, Time: 24 s]
    - $sum: [Size: 1 kB, 5]
    - $sum: [1 kB, 2 kB]
    - $sum: [$later, many]
    - $less_than: [Size: 1 kB, Time: 24 s]
    - $less_than: [a, 1]
    - $less_than: [a, $later]
    - $concat: [$later, a, { b: c }]
    - $concat: [[a], $later]
    - $join: [[$later, [a]], ',']
    - $length: [5]
    - $and: [$later, 5]
    - $and: [$later, false]
    - $in_range: [5, [$later, 4]]
    - $has_all_entries: [[a], [$later, b]]
    - $has_all_entries: [[a, $later], [b]]
";

#[test]
fn only_the_known_arguments_make_a_call_invalid() {
    let (mut workspace, mut report) = (Workspace::new(), Report::default());
    workspace.set_file("a.yaml", CALLS.into());
    let graph = workspace.import_graph("a.yaml", &mut |_| Supply::Absent, &mut report);
    let (types, budget) = (Types::over(None, graph.into(), &mut report), EvalBudget::default());
    let argument = |node: &toscope_yaml::Node| {
        let typed = node.only_entry().and_then(|entry| {
            let (ty, _) =
                types.defined().find(|it| entry.key.text() == Some(it.1.name.as_str()))?;
            Datum::read(Some(&types[ty]), &entry.value)
        });
        let evaluated = || Evaluator::new(&types, &budget).value(&NoTopology, None, node);
        typed.unwrap_or_else(evaluated)
    };
    let root = types.graph().entry().document.root.as_ref().unwrap();
    let mut out = String::new();
    for node in root.get("dsl_definitions").unwrap().get("calls").unwrap().items().unwrap() {
        let call = Call::of(node, &V2_0).unwrap();
        let arguments: Vec<_> = call.arguments().iter().map(argument).collect();
        let outcome = match apply(&types, &budget, call.function, &arguments) {
            Ok(value) => value.to_text(),
            Err(CallFailure::Unknown) => "unknown".into(),
            Err(CallFailure::Invalid(words)) => words,
        };
        writeln!(out, "{}: {outcome}", node.flow_text(100)).unwrap();
    }
    expect_test::expect![[r#"
        { $token: ["a:b", ":", 2] }: asks for part 2, but there are only parts 0 to 1
        { $token: [$later, ":", -1] }: takes an index of 0 or more
        { $token: [$later, ":", 2] }: unknown
        { $quotient: [$later, 0] }: divides by zero
        { $quotient: [1, $later] }: unknown
        { $remainder: [1.5, 2] }: takes an integer, but is given a float
        { $sum: [9223372036854775807, 1] }: gives a number that 64 bits cannot hold
        { $sum: [9223372036854775807, 1, $later] }: unknown
        { $product: [1e308, 10] }: gives a number that 64 bits cannot hold
        { $product: [{ Time: 1e308 s }, 10] }: gives a number that 64 bits cannot hold
        { $product: [{ Size: 1 kB }, .inf] }: takes finite numbers for a scalar of integers
        { $floor: [.nan] }: takes a finite number
        { $sum: [{ Size: 1 kB }, $later, 24 s] }: is given a unit that the scalar type lacks
        { $sum: [{ Size: 1 kB }, { Time: 24 s }] }: is given scalars of two different types
        { $sum: [{ Size: 1 kB }, 5] }: takes scalars of one type, but is given an integer
        { $sum: [1 kB, 2 kB] }: unknown
        { $sum: [$later, many] }: takes a number, but is given a string
        { $less_than: [{ Size: 1 kB }, { Time: 24 s }] }: is given scalars of two different types
        { $less_than: [a, 1] }: cannot compare a string with an integer
        { $less_than: [a, $later] }: unknown
        { $concat: [$later, a, { b: c }] }: takes a string, but is given a map
        { $concat: [[a], $later] }: unknown
        { $join: [[$later, [a]], ","] }: takes a string, but is given a list
        { $length: [5] }: takes a string, a list or a map, but is given an integer
        { $and: [$later, 5] }: takes `true` or `false`, but is given an integer
        { $and: [$later, false] }: false
        { $in_range: [5, [$later, 4]] }: false
        { $has_all_entries: [[a], [$later, b]] }: false
        { $has_all_entries: [[a, $later], [b]] }: unknown
    "#]]
    .assert_eq(&out);
}
