//! Directives, allocations, and values that only a deployment has.

use super::{outcomes, template};
use crate::support::oracle::analyze;

#[track_caller]
fn check(is_2_0: bool, nodes: &[String], expected: &[&str]) {
    let nodes: String =
        nodes.iter().enumerate().map(|(n, node)| format!("    n{n}: {{ {node} }}\n")).collect();
    let analysis = analyze(&template(is_2_0, "", &nodes));
    assert_eq!(crate::support::cases::errors(&analysis).len(), 0, "{:?}", analysis.diagnostics());
    assert_eq!(outcomes(&analysis), expected);
}

fn server(rest: &str) -> String {
    format!("type: Server, {rest}")
}

fn offering(properties: &str) -> String {
    server(&format!("capabilities: {{ port: {{ properties: {{ {properties} }} }} }}"))
}

fn client(assignment: &str) -> String {
    format!("type: Client, requirements: [server: {{ {assignment} }}]")
}

fn taking(allocation: &str) -> String {
    client(&format!("allocation: {{ {allocation} }}"))
}

fn of_grade(is_2_0: bool, grade: &str) -> String {
    client(&match is_2_0 {
        true => format!(
            "node_filter: {{ $equal: [{{ $get_property: [SELF, TARGET, grade] }}, {grade}] }}"
        ),
        false => format!("node_filter: {{ properties: [grade: {{ equal: {grade} }}] }}"),
    })
}

#[test]
fn the_first_directive_says_where_the_target_is_looked_for() {
    let lists = ["[external]", "[external, internal]", "[internal, external]", "[internal]"];
    let mut nodes = vec![server("")];
    nodes.extend(lists.map(|it| client(&format!("directives: {it}"))));
    check(true, &nodes, &["(external)", "(external)", "n0", "n0"]);
}

#[test]
fn a_capability_for_external_sources_serves_no_node_here() {
    let [outward, both] = ["[external]", "[external, internal]"]
        .map(|it| server(&format!("capabilities: {{ port: {{ directives: {it} }} }}")));
    check(true, &[outward, both, client("")], &["n1"]);
}

#[test]
fn allocations_add_up_exactly_and_named_targets_take_theirs_first() {
    let named = client("node: n0, allocation: { load: 0.1 }");
    let nodes = [offering("load: 0.3"), taking("load: 0.2"), taking("load: 0.0000000001"), named];
    check(true, &nodes, &["n0", "(none)", "n0"]);
    let nodes = [offering("size: 1 kB"), offering("size: 1 KiB"), taking("size: 1001 B")];
    check(true, &nodes, &["n1"]);
}

#[test]
fn a_later_match_may_leave_one_candidate_for_an_earlier_requirement() {
    let nodes =
        [offering("grade: 2"), offering("grade: 5"), taking("grade: 2"), taking("grade: 4")];
    check(true, &nodes, &["n0", "n1"]);
}

#[test]
fn an_optional_requirement_gets_what_the_others_leave() {
    let optional = client("optional: true, allocation: { grade: 2 }");
    let named = client("node: n0, optional: true, allocation: { grade: 3 }");
    check(
        true,
        &[offering("grade: 3"), optional, named, taking("grade: 2")],
        &["(none)", "n0", "n0"],
    );
}

#[test]
fn counts_multiply_what_is_taken_and_what_there_is() {
    let twice = client("count: { $get_input: two }, allocation: { grade: 2 }");
    let nodes =
        [offering("grade: 2") + ", count: 2", taking("grade: 3"), twice, taking("grade: 1")];
    check(true, &nodes, &["(none)", "n0", "(none)"]);
}

#[test]
fn an_unknown_share_leaves_the_rest_undecided() {
    let named = client("node: n0, allocation: { grade: { $get_input: unknown } }");
    let nodes = [offering("grade: 3"), named, taking("grade: 1"), taking("grade: 4")];
    check(true, &nodes, &["n0", "(undecided)", "(none)"]);
}

#[test]
fn a_node_that_may_fit_keeps_another_from_being_the_only_one() {
    for (is_2_0, sigil) in [(false, ""), (true, "$")] {
        let unknown = server(&format!("properties: {{ grade: {{ {sigil}get_input: unknown }} }}"));
        let known = server("properties: { grade: 2 }");
        check(is_2_0, &[unknown, known, of_grade(is_2_0, "2")], &["(undecided)"]);
    }
}

#[test]
fn the_default_of_a_type_says_nothing_of_a_node_that_is_selected() {
    let (selected, known) = (server("directives: [select]"), server("properties: { grade: 2 }"));
    for is_2_0 in [false, true] {
        check(is_2_0, &[selected.clone(), of_grade(is_2_0, "1")], &["(undecided)"]);
        check(is_2_0, &[selected.clone(), known.clone(), of_grade(is_2_0, "2")], &["(undecided)"]);
    }
}

#[test]
fn a_node_that_is_sure_to_fail_does_not_count_for_its_unknown_values() {
    let filters = [
        "{ properties: [grade: 2, name: a] }",
        "{ $and: [$equal: [$get_property: [SELF, TARGET, grade], 2], $equal: [$get_property: [SELF, TARGET, name], a]] }",
    ];
    for (is_2_0, sigil) in [(false, ""), (true, "$")] {
        let grade = format!("grade: {{ {sigil}get_input: unknown }}");
        let nodes = [
            server(&format!("properties: {{ {grade}, name: b }}")),
            server(&format!("properties: {{ {grade} }}")),
            server("properties: { grade: 2, name: a }"),
            client(&format!("node_filter: {}", filters[usize::from(is_2_0)])),
        ];
        check(is_2_0, &nodes, &["n2"]);
    }
}

#[test]
fn a_filter_may_read_through_a_requirement_that_is_matched_after_it() {
    let nodes = [
        server("properties: { grade: 2 }"),
        server("properties: { grade: 3 }"),
        of_grade(true, "{ $get_property: [n3, RELATIONSHIP, server, TARGET, grade] }"),
        of_grade(true, "3"),
    ];
    check(true, &nodes, &["n1", "n1"]);
}
