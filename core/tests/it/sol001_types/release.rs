//! Which release a descriptor gets when nothing names one.

use super::{ENTRY, analyze, messages, release_of};

const VDU: &str = "
  node_templates:
    vdu:
      type: tosca.nodes.nfv.Vdu.Compute
      capabilities:
        virtual_compute:
          properties:
            virtual_memory: { virtual_mem_size: 1 GB }
            virtual_cpu: { num_virtual_cpu: 1 }
      properties:
        name: vdu
        description: A machine
        vdu_profile: { min_number_of_instances: 1, max_number_of_instances: 2 }
";
const PORT: &str = "
    port:
      type: tosca.nodes.nfv.VduCp
      requirements: [virtual_binding: vdu]
      properties:
        layer_protocols: [ipv4]
";

fn descriptor(version: &str, more: &str) -> String {
    format!(
        "tosca_definitions_version: tosca_simple_yaml_{version}\n\
         imports: [etsi_nfv_sol001_vnfd_types.yaml]\ntopology_template:{VDU}{more}\n"
    )
}

#[track_caller]
fn check(version: &str, more: &str, expected: &str) {
    let analysis = analyze(&[(ENTRY, &descriptor(version, more))]);
    assert_eq!(release_of(&analysis), Some(expected), "{:?}", messages(&analysis));
}

#[test]
fn the_version_line_decides_if_nothing_else_does() {
    check("1_2", "", "2.6.1");
    check("1_3", "", "3.3.1");
}

#[test]
fn types_members_and_values_decide() {
    check("1_3", "    chart: { type: tosca.nodes.nfv.Mciop }", "4.2.1");
    check("1_2", "    chart: { type: tosca.nodes.nfv.Mciop }", "4.2.1");
    check("1_2", "        boot_order: [disk]", "2.6.1");
    check("1_2", "        boot_order: true", "2.7.1");
    check("1_3", "        monitoring_parameters: {}", "3.5.1");
    check("1_2", &format!("{PORT}        vnic_type: virtio"), "2.6.1");
    check("1_2", &format!("{PORT}        vnic_type: smart-nic"), "2.7.1");
    check("1_3", &format!("{PORT}        ip_stack_mode: ipv4_or_ipv6"), "4.4.1");
    check("1_3", &format!("{PORT}      capabilities: {{ trunk_binding: {{}} }}"), "3.5.1");
}

#[test]
fn a_typo_counts_as_what_was_meant() {
    check("1_3", "    chart: { type: tosca.nodes.nfv.Mcoip }", "4.2.1");
    check("1_3", &format!("{PORT}        ip_stack_mdoe: ipv4_or_ipv6"), "4.4.1");
    check("1_2", &format!("{PORT}        vnic_type: smart-nci"), "2.7.1");
    check("1_2", "        colour: blue\n    other: { type: tosca.nodes.nfv.Nothing }", "2.6.1");
}

#[test]
fn a_call_or_a_forgotten_property_does_not_decide() {
    check("1_2", "        boot_data: { get_input: script }", "2.6.1");
    // Only releases for TOSCA 1.3 let an image lack its size.
    let image = "        sw_image_data:
          { name: a, version: '1', container_format: bare, disk_format: raw, min_disk: 1 GB,
            checksum: { algorithm: sha-256, hash: ab } }";
    check("1_2", image, "2.6.1");
}

#[test]
fn all_files_of_an_analysis_get_one_release() {
    let entry = descriptor("1_3", "").replace("imports: [", "imports: [pods.yaml, ");
    let pods = "tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_common_types.yaml]
node_types:
  Pod: { derived_from: tosca.nodes.nfv.Vdu.OsContainerDeployableUnit }
";
    let analysis = analyze(&[(ENTRY, &entry), ("pods.yaml", pods)]);
    assert_eq!(messages(&analysis), ["the types of ETSI SOL001 4.2.1 are built in"]);
}

#[test]
fn a_workspace_follows_the_text_from_release_to_release() {
    let mut workspace = toscope_core::Workspace::new();
    for (more, release) in [("true", "2.7.1"), ("[disk]", "2.6.1"), ("false", "2.7.1")] {
        workspace.set_file(ENTRY, descriptor("1_2", &format!("        boot_order: {more}")));
        let note = format!("the types of ETSI SOL001 {release} are built in");
        assert_eq!(messages(&workspace.analyze(ENTRY)), [note]);
    }
}
