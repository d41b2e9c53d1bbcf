//! The corpus's verdicts and node counts, and those of the bug reports.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use crate::support::cases::{Corpus, describe, errors, line, node_count, shared, table};

#[derive(Default)]
struct Tally {
    cases: usize,
    disputes: usize,
    misses: usize,
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn corpus_cases_get_their_verdicts() {
    let shared = shared();
    let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/corpus");
    let exceptions = table(&here.join("exceptions.tsv"));
    let mut corpus = Corpus::new(shared.join("corpus"));
    let (mut faults, mut codes) = (Vec::new(), String::new());
    let mut tallies = BTreeMap::<_, Tally>::new();
    for case in table(&shared.join("corpus/cases.tsv")) {
        let (path, expect) = (&case["path"], case["expect"].clone());
        let analysis = corpus.analyze(path);
        let errors = errors(&analysis);
        let nodes = node_count(&analysis).to_string();
        if expect != "invalid" && !case["nodes"].is_empty() && case["nodes"] != nodes {
            faults.push(format!("{path} has {} nodes, not {nodes}", case["nodes"]));
        }
        let is_2_0 =
            case["dialect"] == "tosca_2_0" || path.starts_with("oasis-2.0") && expect == "invalid";
        if expect == "open" {
            continue;
        }
        let exception =
            exceptions.iter().find(|row| row["path"] == *path).map(|row| row["kind"].as_str());
        match (errors.is_empty() == (expect == "valid"), exception) {
            (true, Some("miss" | "dispute")) => {
                faults.push(format!("{path} is no exception any more"))
            }
            (false, None | Some("other-fault")) => {
                let found =
                    errors.first().map_or(case["note"].clone(), |it| describe(&analysis, it));
                faults.push(format!("{path} is {expect}: {found}"));
            }
            _ => {}
        }
        if expect == "invalid" {
            let mut found: Vec<_> = errors.iter().map(|error| error.rule.code()).collect();
            found.dedup();
            writeln!(codes, "{path}\t{}", found.join(" ")).unwrap();
        }
        let tally =
            tallies.entry((if is_2_0 { "2.0" } else { "outside 2.0" }, expect)).or_default();
        tally.cases += 1;
        tally.disputes += usize::from(exception == Some("dispute"));
        tally.misses += usize::from(exception.is_some_and(|kind| kind != "dispute"));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    expect_test::expect_file![here.join("invalid-codes.tsv")].assert_eq(&codes);
    for ((group, expect), Tally { cases, disputes, misses }) in tallies {
        println!("{group}, {expect}: {cases} cases, {disputes} disputed, {misses} missed");
        assert!(misses * 100 <= cases * 3, "{group}, {expect}: {misses} of {cases} missed");
    }
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn reported_faults_are_found_on_their_line() {
    let shared = shared();
    let mut reports = Corpus::new(shared.join("reports"));
    for case in table(&shared.join("reports/cases.tsv")) {
        let analysis = reports.analyze(&format!("{}/service.yaml", case["slug"]));
        let lines: Vec<_> =
            errors(&analysis).iter().map(|error| line(&analysis, error).to_string()).collect();
        assert_eq!(
            lines.join(" "),
            case["fault_line"],
            "{}: {:#?}",
            case["slug"],
            analysis.diagnostics()
        );
    }
}
