//! Arithmetic and comparison, against fractions of integers; and built-in functions at real sizes.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use toscope_core::{Analysis, Workspace};

const V2_0: &str = "tosca_definitions_version: tosca_2_0
data_types:
  Size:
    derived_from: scalar
    data_type: integer
    units: { B: 1 }
    prefixes: { '': 1, k: 1000, Ki: 1024, Gi: 1073741824, E: 1000000000000000000 }
  Time: { derived_from: scalar, units: { s: 1, ms: 0.001, m: 60, ns: 1e-9 } }
  Disk: { properties: { size: { type: Size }, tier: { type: string, default: basic } } }
";
const V1_3: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

const SIZES: [(&str, i128); 5] =
    [("B", 1), ("kB", 1000), ("KiB", 1 << 10), ("GiB", 1 << 30), ("EB", 10_i128.pow(18))];
/// In nanoseconds.
const TIMES: [(&str, i128); 4] =
    [("ns", 1), ("ms", 1_000_000), ("s", 1_000_000_000), ("m", 60_000_000_000)];

fn analyze(text: String) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", text);
    workspace.analyze("a.yaml")
}

/// What each call gives as an output of that type, where `given` are the inputs.
fn results(given: &str, calls: &[(&str, &str)]) -> Vec<Value> {
    let output = |(at, (ty, call)): (usize, &(&str, &str))| {
        format!("    o{at}: {{ type: {ty}, value: {{ {call} }} }}\n")
    };
    let outputs: String = calls.iter().enumerate().map(output).collect();
    let graph = analyze(format!(
        "{V2_0}service_template:\n  node_templates: {{}}\n  inputs: {{ {given} }}\n  outputs:\n{outputs}"
    ))
    .graph();
    (0..calls.len()).map(|at| graph["outputs"][format!("o{at}")].clone()).collect()
}

/// How many of `values` violate what `definition` says of them.
fn violations(head: &str, definition: &str, values: &[String]) -> usize {
    let section = if head == V1_3 { "topology_template" } else { "service_template" };
    let node = |(at, value)| format!("    n{at}: {{ type: T, properties: {{ p: {value} }} }}\n");
    let nodes: String = values.iter().enumerate().map(node).collect();
    let analysis = analyze(format!(
        "{head}node_types: {{ T: {{ properties: {{ p: {{ {definition} }} }} }} }}\n{section}:\n  node_templates:\n{nodes}"
    ));
    for problem in analysis.diagnostics() {
        assert_eq!(problem.rule.code(), "constraint-violated", "{}", problem.message);
    }
    analysis.diagnostics().len()
}

/// `digits` with a point before the last `places` of them, and no needless zeros.
fn decimal(digits: i128, places: u32) -> String {
    let (sign, one, width) =
        (if digits < 0 { "-" } else { "" }, 10_i128.pow(places), places as usize);
    let text = format!("{sign}{}.{:0width$}", digits.abs() / one, digits.abs() % one);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

proptest! {
    #![proptest_config(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn sizes_are_exact(
        (a, b) in (-99_999..99_999_i128, -99_999..99_999_i128),
        (unit, factor) in prop::sample::select(&SIZES[..]),
        (hundredths, offset) in (1..999_i128, -1..=1_i128),
    ) {
        let (bytes, by) = (a * factor, decimal(hundredths, 2));
        let near = bytes + offset;
        let found = results(&format!("a: {{ type: Size, default: {a} {unit} }}"), &[
            ("Size", &format!("$sum: [{a} {unit}, {b} KiB]")),
            ("Size", &format!("$difference: [{a} {unit}, {b} kB]")),
            ("Size", &format!("$product: [{a} {unit}, {by}]")),
            ("Size", &format!("$quotient: [{a} {unit}, {by}]")),
            ("Size", &format!("$remainder: [{a} {unit}, {hundredths}]")),
            ("boolean", &format!("$less_than: [{{ $get_input: a }}, {near} B]")),
            ("boolean", &format!("$equal: [{{ $get_input: a }}, {near} B]")),
        ]);
        let sizes = [
            bytes + b * 1024,
            bytes - b * 1000,
            bytes * hundredths / 100,
            bytes * 100 / hundredths,
            bytes % hundredths,
        ];
        prop_assert_eq!(&found[..5], sizes.map(|it| json!(format!("{it} B"))));
        prop_assert_eq!(&found[5..], [json!(offset > 0), json!(offset == 0)]);
    }

    #[test]
    fn times_are_exact_in_every_dialect(
        (thousandths, hundredths) in (-999_999..999_999_i128, -999..999_i128),
        (unit, factor) in prop::sample::select(&TIMES[..]),
    ) {
        let time = format!("{} {unit}", decimal(thousandths, 3));
        let (picoseconds, by) = (thousandths * factor, decimal(hundredths, 2));
        let found = results("", &[
            ("Time", &format!("$sum: [{time}, 0.1 s, 200 ms]")),
            ("Time", &format!("$product: [{time}, {by}]")),
            ("Time", &format!("$quotient: [{time}, 8]")),
        ]);
        let seconds = [
            decimal(picoseconds + 300_000_000_000, 12),
            decimal(picoseconds * hundredths, 14),
            decimal(picoseconds * 125, 15),
        ];
        prop_assert_eq!(found, seconds.map(|it| json!(format!("{it} s"))));
        let near = [-1, 0, 1, 2].map(|by| format!("{} ns", decimal(picoseconds * 1000 + by, 6)));
        let definition = format!("type: scalar-unit.time, constraints: [greater_than: {time}]");
        prop_assert_eq!(violations(V1_3, &definition, &near), 2);
    }

    #[test]
    fn integers_and_floats_compare_in_all_their_digits(
        (mantissa, shift, offset) in (1_i64 << 52..1 << 53, 0..10_u32, -1..=1_i64),
    ) {
        let (float, integer) = (mantissa << shift, (mantissa << shift) + offset);
        let found = results("", &[
            ("boolean", &format!("$greater_than: [{integer}, {float}.0]")),
            ("boolean", &format!("$equal: [[{integer}], [{float}.0]]")),
            ("integer", &format!("$round: [{float}.0]")),
        ]);
        prop_assert_eq!(found, [json!(offset > 0), json!(offset == 0), json!(float)]);
    }
}

#[test]
fn infinities_and_nan_follow_ieee_754() {
    let (calls, expected): (Vec<_>, Vec<_>) = [
        (("float", "$sum: [.inf, 1]"), json!(".inf")),
        (("float", "$product: [.Inf, -2]"), json!("-.inf")),
        (("float", "$difference: [.inf, .inf]"), json!(".nan")),
        (("float", "$quotient: [1, .inf]"), json!(0.0)),
        (("Time", "$sum: [1e999999999 s, 1e-999999999 ms]"), json!(".inf s")),
        (("Time", "$quotient: [1 s, 3]"), json!("0.3333333333333333 s")),
        (("boolean", "$less_than: [-.inf, -1e308]"), json!(true)),
        (("boolean", "$less_or_equal: [.nan, .inf]"), json!(false)),
        (("boolean", "$equal: [[.nan], [.nan]]"), json!(false)),
        (("integer", "$round: [-0.49999999999999994]"), json!(0)),
    ]
    .into_iter()
    .unzip();
    assert_eq!(results("", &calls), expected);
}

#[test]
fn set_functions_go_by_meaning() {
    let given = "sizes: { type: list, entry_schema: Size, default: [1 kB, 1 KiB] }, \
        disks: { type: list, entry_schema: Disk, default: [size: 1 kB] }";
    let (calls, expected): (Vec<_>, Vec<_>) = [
        (
            ("list", "$union: [[1000 B, 2 B], { $get_input: sizes }]"),
            json!(["1000 B", "2 B", "1 KiB"]),
        ),
        (("list", "$intersection: [{ $get_input: sizes }, [1024 B]]"), json!(["1 KiB"])),
        (("list", "$union: [[1, 1.0, 1.5, '1']]"), json!([1, 1.5, "1"])),
        (("boolean", "$has_entry: [{ $get_input: disks }, { size: 1000 B }]"), json!(true)),
        (("boolean", "$has_entry: [{ $get_input: disks }, { size: 1 kB, tier: x }]"), json!(false)),
        (("boolean", "$has_all_entries: [{ $get_input: sizes }, [1024 B, 1000 B]]"), json!(true)),
        (("boolean", "$has_suffix: [{ $get_input: sizes }, [1024 B]]"), json!(true)),
        (("boolean", "$has_prefix: [{ $get_input: sizes }, [1024 B]]"), json!(false)),
        (("boolean", "$contains: [[1, 1, 2, 3], [1, 2]]"), json!(true)),
        (("boolean", "$contains: [[1], [1, 2]]"), json!(false)),
    ]
    .into_iter()
    .unzip();
    assert_eq!(results(given, &calls), expected);
}

#[test]
fn long_texts_and_lists_are_checked_to_the_end() {
    let texts: Vec<_> = (0..50).map(|n| format!("{}{n}", "a".repeat(4_000))).collect();
    let contains =
        "type: string, validation: { $contains: [$value, '-----BEGIN CERTIFICATE-----'] }";
    assert_eq!(violations(V2_0, contains, &texts), 50);

    let names = |range: std::ops::Range<usize>| range.map(|n| format!("v{n}")).collect::<Vec<_>>();
    let valid = names(0..2_000).join(", ");
    let one_of = format!("type: string, constraints: [valid_values: [{valid}]]");
    assert_eq!(violations(V1_3, &one_of, &names(1_500..2_010)), 10);

    let lists = [names(0..2_000), names(1..2_001)].map(|it| format!("[{}]", it.join(", ")));
    let each_of = format!("type: list, constraints: [valid_values: [{valid}]]");
    assert_eq!(violations(V1_3, &each_of, &lists), 1);
    let union = format!("$length: [$union: [{}]]", lists.join(", "));
    assert_eq!(results("", &[("integer", &union)]), [json!(2_001)]);
}
