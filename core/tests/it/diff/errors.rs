//! A side with errors is compared as far as it can be, and that is said.

use expect_test::expect;
use toscope_core::Diff;

use super::sides::{SHOP, all_edits, analyze_files, diff, listing};
use crate::support::oracle::analyze;

#[test]
fn a_mistake_hides_no_other_change_and_removes_nothing() {
    let edit = ("replicas: 3", "replicas: 4");
    all_edits(
        SHOP,
        &[edit, ("members:", "membres:")],
        expect![[r#"
        changed property `replicas` of node template `catalog` from `3` to `4`
        New service.yaml: it has an error, and was compared as far as it could be read
    "#]],
    );
    all_edits(
        SHOP,
        &[edit, ("[cart, catalog] }", "[cart, catalog }")],
        expect![[r#"
        changed property `replicas` of node template `catalog` from `3` to `4`
        New service.yaml: it is not valid YAML, so what it seems to lack may not be reported
    "#]],
    );
    all_edits(
        SHOP,
        &[edit, ("    spare: {", "  spare: {")],
        expect![[r#"
        changed property `replicas` of node template `catalog` from `3` to `4`
        New service.yaml: it is not valid YAML, so what it seems to lack may not be reported
    "#]],
    );
}

#[test]
fn what_is_no_tosca_is_not_compared_and_an_empty_file_has_nothing() {
    let shop = analyze(&format!("{}{SHOP}", super::sides::V1_3));
    let prose = analyze("Dear reader,\nthis is a letter.");
    let both = [Diff::between(&shop, &prose), Diff::between(&prose, &shop)];
    expect![[r#"
        New service.yaml: it could not be read as TOSCA, so it was not compared
        Old service.yaml: it could not be read as TOSCA, so it was not compared
    "#]]
    .assert_eq(&both.iter().map(listing).collect::<String>());
    let created = Diff::between(&analyze(""), &shop);
    assert!(created.gaps.is_empty() && created.changes.iter().any(|it| it.path == ["nodes", "vm"]));
}

#[test]
fn the_types_of_a_missing_import_are_not_removed() {
    let main = "imports: [{ file: types.yaml, namespace_prefix: my }]\ntopology_template: { node_templates: { a: { type: 'my:A' } } }";
    let old = analyze_files(&[("main.yaml", main), ("types.yaml", "node_types: { A: {} }")], 1);
    let new = analyze_files(&[("main.yaml", main)], 1);
    expect![[r#"
        New main.yaml: it has an error, and was compared as far as it could be read
        New main.yaml: the import `types.yaml` is not at hand, so what it brings was not compared
    "#]]
    .assert_eq(&listing(&Diff::between(&old[0], &new[0])));
}

#[test]
fn cycles_end() {
    let text = "
node_types: { A: { derived_from: B }, B: { derived_from: A } }
topology_template:
  inputs: { i: { default: 1 } }
  node_templates:
    a: { copy: b, properties: { p: { get_property: [b, p] } } }
    b: { copy: a, type: A, properties: { p: { get_property: [a, p] } } }
";
    let changes = diff(text, &text.replace("default: 1", "default: 2")).changes;
    assert_eq!(changes.len(), 1);
}

#[test]
fn what_could_multiply_the_work_does_not() {
    let endless = "
data_types:
  T: { properties: { next: { type: T, default: { next: {} } } } }
topology_template: { inputs: { i: { type: T, default: VALUE } } }
";
    let [old, new] = ["{}", "{ next: {} }"].map(|it| endless.replace("VALUE", it));
    assert!(diff(&old, &new).changes.len() <= 1);
    for (version, open, close) in [
        ("simple_yaml_1_3\ntopology", "{ get_property: [a, b, ", "] }"),
        ("2_0\nservice", "{ $in_range: [", ", [1, 2]] }"),
    ] {
        let [old, new] = [1, 2].map(|leaf| {
            let value = format!("{}{leaf}{}", open.repeat(55), close.repeat(55));
            format!("tosca_definitions_version: tosca_{version}_template: {{ outputs: {{ o: {{ value: {value} }} }} }}")
        });
        assert_eq!(diff(&old, &new).changes.len(), 1);
    }
}

#[test]
fn a_name_that_is_reported_as_wrong_is_not_the_name_that_was_meant() {
    let main = |name: &str| {
        format!(
            "imports: [{{ file: types.yaml, namespace_prefix: my }}]\n\
             topology_template: {{ node_templates: {{ a: {{ type: '{name}' }} }} }}"
        )
    };
    let [old, new, lost] = [("my:A", "A"), ("mine:A", "A"), ("my:A", "")].map(|(name, defined)| {
        let types = format!("node_types: {{ {defined} }}");
        analyze_files(&[("main.yaml", &main(name)), ("types.yaml", &types)], 1)
    });
    expect![[r#"
        removed node type `A` BREAKS: what uses the node type no longer finds it
        New main.yaml: it has an error, and was compared as far as it could be read
    "#]]
    .assert_eq(&listing(&Diff::between(&old[0], &lost[0])));
    expect![[r#"
        changed the type of node template `a` from `A` to `mine:A`
        New main.yaml: it has an error, and was compared as far as it could be read
    "#]]
    .assert_eq(&listing(&Diff::between(&old[0], &new[0])));
}

#[test]
fn a_call_without_its_dollar_follows_a_rename_and_differs_from_the_real_one() {
    let [old, renamed, mended] = [("a", ""), ("b", ""), ("a", "$")].map(|(input, mark)| {
        analyze(&format!(
            "tosca_definitions_version: tosca_2_0
service_template:
  inputs: {{ {input}: {{ type: string }} }}
  node_templates: {{}}
  outputs: {{ out: {{ type: string, value: {{ {mark}get_input: {input} }} }} }}"
        ))
    });
    expect![[r#"
        renamed input `a` to `b` BREAKS: what uses the old name of the input no longer finds it
        Old service.yaml: it has an error, and was compared as far as it could be read
        New service.yaml: it has an error, and was compared as far as it could be read
    "#]]
    .assert_eq(&listing(&Diff::between(&old, &renamed)));
    expect![[r#"
        changed the value of output `out` from `{ get_input: a }` to `{ $get_input: a }`
        Old service.yaml: it has an error, and was compared as far as it could be read
    "#]]
    .assert_eq(&listing(&Diff::between(&old, &mended)));
}
