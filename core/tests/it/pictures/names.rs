//! Display names.

use expect_test::expect;

use super::reading::{shapes, svg};
use crate::support::oracle::analyze;

const NAMED: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    vm_0: { type: Compute, metadata: { displayName: '<b>Front</b> & back' } }
    vm_1: { type: Compute, metadata: { display_name: Spare } }
    vm_2: { type: Compute, metadata: { title: Spare } }
    vm_3: { type: Compute, metadata: { displayName: vm_0 } }
    vm_4: { type: Compute, metadata: { displayName: Compute } }
    vm_5: { type: Compute, metadata: { displayName: ' ' } }
    vm_6: { copy: vm_0 }
";

#[test]
fn a_box_has_its_display_name_and_no_two_look_alike() {
    let analysis = analyze(NAMED);
    let picture = svg(&analysis, |_| {});
    expect![[r#"
        vm_0: <b>Front</b> & back | Compute
        vm_1: Spare (vm_1) | Compute
        vm_2: Spare (vm_2) | Compute
        vm_3: vm_0 (vm_3) | Compute
        vm_4: vm_4 | Compute
        vm_5: vm_5 | Compute
        vm_6: vm_6 | Compute
    "#]]
    .assert_eq(&shapes(&picture, &["data-node"]));
    assert!(picture.contains("&amp; back&#10;vm_0&#10;"), "the tooltip has both names");
    assert!(!svg(&analysis, |it| it.real_names = true).contains("Front"));
    assert!(analysis.diagram().to_dot().contains("Spare (vm_1)"));
}

#[test]
fn a_node_is_found_by_either_name() {
    let analysis = analyze(NAMED);
    for text in ["front", "vm_0"] {
        assert_eq!(toscope_diagram::find(analysis.as_ref(), None, text).matches[0].name, "vm_0");
    }
}
