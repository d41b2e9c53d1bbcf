//! ONAP's files from the field: its policies, its demo packages, and what SDC has exported.

use std::io::Cursor;

use toscope_core::{Analysis, Archive, Rule, Workspace};

use crate::support::cases::{add_all, describe, errors, shared, table};

/// Each gives a property that its type lacks. ONAP Policy does not look.
const DISPUTED: [&str; 2] = [
    "onap-policy/policies/apex.policy.decisionmaker.input.tosca.yaml",
    "onap-policy/acm/acelement-usecaseDocker.yaml",
];

fn cases(is_wanted: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let all = table(&shared().join("field/cases.tsv")).into_iter();
    all.filter(|it| is_wanted(&it["set"], &it["expect"])).map(|it| it["path"].clone()).collect()
}

fn open(case: &str) -> Workspace {
    let (field, mut workspace) = (shared().join("field"), Workspace::new());
    let bytes = std::fs::read(field.join(case)).unwrap();
    if case.ends_with(".csar") {
        workspace.set_archive(case, Archive::read(Cursor::new(bytes)));
        return workspace;
    }
    for folder in ["onap-policy/policytypes", "onap-policy/acm-types"] {
        workspace.add_import_path(folder);
        add_all(&mut workspace, &field, folder);
    }
    workspace.set_bytes(case, bytes);
    workspace
}

fn analyze(case: &str) -> Analysis {
    open(case).analyze(case)
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn valid_files_have_no_errors() {
    let valid = cases(|set, expect| set.starts_with("onap") && expect == "valid");
    assert!(DISPUTED.len() * 20 <= valid.len());
    for case in &valid {
        let analysis = analyze(case);
        let errors: Vec<_> = errors(&analysis).iter().map(|it| describe(&analysis, it)).collect();
        assert_eq!(errors.is_empty(), !DISPUTED.contains(&case.as_str()), "{case}: {errors:#?}");
    }
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn the_median_export_has_few_errors() {
    let exports = cases(|set, _| set == "onap-sdc");
    let mut counts: Vec<_> = exports.iter().map(|it| errors(&analyze(it)).len()).collect();
    counts.sort();
    println!("errors in each export: {counts:?}");
    assert!(counts[counts.len() / 2] <= 10, "{counts:?}");
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn mistakes_planted_in_real_files_are_errors() {
    let export = "onap-sdc/sdc-tosca/resource-Sirovinputannotation-csar.csar";
    let service = "onap-sdc/sdc-tosca/service-Servicefp1-csar.csar";
    let policy = "onap-policy/policies/vCPE.policy.operational.input.tosca.yaml";
    // What is written after the first of these marks is replaced, up to the end of its line.
    for (case, mark, planted, rule) in [
        (export, "\n      type: org.openecomp.resource", ".Gone", Rule::UnknownType),
        (service, "\n          node: ", "nobody", Rule::UnknownTarget),
        (export, "\n          get_input: ", "nothing", Rule::UnknownInput),
        (export, "\n        nfc_naming_code: ", "a\n        colour: red", Rule::UnknownProperty),
        (export, "\n        nfc_naming_code: ", "[ a ]", Rule::WrongValueType),
        (policy, " type: onap.policies.", "Gone", Rule::UnknownType),
        (policy, " timeout: ", "soon", Rule::WrongValueType),
        (policy, " timeout: ", "1\n                colour: red", Rule::UnknownProperty),
    ] {
        let mut workspace = open(case);
        let before = workspace.analyze(case);
        let mut text = before.entry().text().to_owned();
        let start = text.find(mark).unwrap_or_else(|| panic!("{case} lacks {mark}")) + mark.len();
        text.replace_range(start..start + text[start..].find(['\r', '\n']).unwrap(), planted);
        workspace.set_file(before.entry().path(), text);
        let count = |it: &Analysis| errors(it).iter().filter(|it| it.rule == rule).count();
        assert_eq!(count(&workspace.analyze(case)), count(&before) + 1, "{case}: {planted}");
    }
}
