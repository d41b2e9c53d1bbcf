//! Many requirements are all matched, in steps that grow with their number and not with its square.

use toscope_base::diagnostic::Report;
use toscope_core::Rule;
use toscope_model::topology::Topology;
use toscope_model::value::EvalBudget;

use super::{outcomes, template};
use crate::support::oracle::analyze;

const COUNT: usize = 600;

/// Servers, and as many clients with `assignment`. In it `#` is the client's number, `%` its last
/// digit, `@` the digits before that, and `~` how many are left.
fn farm(is_2_0: bool, assignment: &str) -> String {
    let pair = |n: usize| {
        let own = format!(
            "name: a{n}, grade: {}, load: {}.0, release: '1.{n}', tags: [a{n}, all]",
            n / 10,
            n % 10
        );
        let offered = format!("size: {n} kB, grade: {}", COUNT - n);
        let digits = [("#", n), ("@", n / 10), ("%", n % 10), ("~", COUNT - n)];
        let assignment = digits
            .iter()
            .fold(assignment.to_owned(), |it, (sign, n)| it.replace(sign, &n.to_string()));
        format!(
            "    s{n}: {{ type: S{n}, properties: {{ {own} }}, capabilities: {{ port: {{ properties: {{ {offered} }} }} }} }}
    c{n}: {{ type: C{n}, properties: {{ name: a{n} }}, requirements: [server: {{ {assignment} }}] }}\n"
        )
    };
    let types =
        |n| format!("  S{n}: {{ derived_from: Server }}\n  C{n}: {{ derived_from: Client }}\n");
    template(
        is_2_0,
        &(0..COUNT).map(types).collect::<String>(),
        &(0..COUNT).map(pair).collect::<String>(),
    )
}

/// Testing each server for each client would take over 3,000,000 steps.
#[track_caller]
fn check(is_2_0: bool, assignment: &str, is_matched: bool) {
    let analysis = analyze(&farm(is_2_0, assignment));
    let expected = (0..COUNT).map(|n| if is_matched { format!("s{n}") } else { "(none)".into() });
    assert_eq!(outcomes(&analysis), expected.collect::<Vec<_>>(), "{assignment}");

    let (types, done) = (&analysis.as_ref().types, &analysis.as_ref().topology);
    let mut topology =
        Topology::new(done.template.clone(), done.dialect, types, &mut Report::default());
    let budget = EvalBudget::default();
    topology.match_requirements(types, &budget);
    let steps = EvalBudget::default().available() - budget.available();
    assert!(steps < 300_000, "{steps} steps for {assignment}");
}

#[test]
fn the_filters_of_1_x_are_indexed() {
    for (filter, is_matched) in [
        ("properties: [name: a#]", true),
        ("properties: [name: { equal: { get_property: [SELF, name] } }]", true),
        ("properties: [grade: { valid_values: [@, -1] }, load: { in_range: [%, %.5] }]", true),
        ("properties: [release: [greater_or_equal: 1.#, less_than: 1.#.1]]", true),
        ("capabilities: [Port: { properties: [size: { equal: #000 B }] }]", true),
        ("properties: [name: { pattern: a.* }, release: { equal: 1.# }]", true),
        ("properties: [grade: { greater_than: @ }, release: { less_than: 1.# }]", false),
        ("properties: [name: { pattern: b.* }]", false),
    ] {
        check(false, &format!("node_filter: {{ {filter} }}"), is_matched);
    }
}

#[test]
fn the_conditions_of_2_0_are_indexed() {
    for (condition, is_matched) in [
        ("$equal: [$get_property: [SELF, SOURCE, name], <name>]", true),
        (
            "$and: [$valid_values: [<grade>, [@]], $less_or_equal: [%.0, <load>], $less_than: [<load>, %.5]]",
            true,
        ),
        (
            "$or: [$equal: [<name>, b#], $equal: [$get_property: [SELF, CAPABILITY, size], #000 B]]",
            true,
        ),
        ("$has_entry: [<tags>, a#]", true),
        ("$equal: [<name>, b#]", false),
        ("$not: [$has_prefix: [<name>, a]]", false),
    ] {
        let condition = condition.replace('<', "$get_property: [SELF, TARGET, ").replace('>', "]");
        check(true, &format!("node_filter: {{ {condition} }}"), is_matched);
    }
}

#[test]
fn types_and_allocations_narrow_the_search_too() {
    check(false, "node: S#", true);
    check(true, "allocation: { grade: ~ }", true);
}

#[test]
fn a_search_past_the_limit_is_reported() {
    let text = farm(false, "node_filter: { properties: [name: { pattern: a# }] }");
    let analysis = analyze(&text.replacen(
        "requirements: [server: { node_filter",
        "requirements: [server: { node: s0, node_filter",
        COUNT - 1,
    ));
    let (types, done) = (&analysis.as_ref().types, &analysis.as_ref().topology);
    assert_eq!(outcomes(&analysis)[COUNT - 1], format!("s{}", COUNT - 1));

    let mut topology =
        Topology::new(done.template.clone(), done.dialect, types, &mut Report::default());
    let budget = EvalBudget::default();
    budget.spend(budget.available() - 5_000);
    topology.match_requirements(types, &budget);
    let last = &topology.relationships[COUNT - 1];
    let error = budget.into_problems(done.nodes[0].name().span()).next().unwrap();
    assert!(!last.matched && error.message.contains("limit"));
    assert_eq!(error.rule, Rule::LimitExceeded);
}
