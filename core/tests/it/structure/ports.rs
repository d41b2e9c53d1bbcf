//! A new port between a machine and a link: its type, its name and its values.

use toscope_core::{Answer, Intent, NewPort, NewValue, Severity, Structure};
use toscope_edit::{TargetQuery, candidates};

use crate::support::oracle::{analyze, carry_out, read};

const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

/// Two VDUs, a disk, the links `data_net` and `control_net`, and these ports: name, VDU, link.
fn flavour(ports: &[(&str, &str, &str)]) -> String {
    let mut text = format!(
        "{HEAD}imports: [etsi_nfv_sol001_common_types.yaml, etsi_nfv_sol001_vnfd_types.yaml]
topology_template:
  node_templates:
    disk:
      type: tosca.nodes.nfv.Vdu.VirtualBlockStorage
      properties:
        virtual_block_storage_data: {{ size_of_storage: 1 GB }}
"
    );
    for name in ["VDU1", "VDU2"] {
        text += &format!(
            "    {name}:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: {name}
        description: A machine.
        vdu_profile: {{ min_number_of_instances: 1, max_number_of_instances: 1 }}
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: {{ num_virtual_cpu: 1 }}
            virtual_memory: {{ virtual_mem_size: 1 GB }}
"
        );
    }
    for (name, vdu, link) in ports {
        let protocol = if *link == "data_net" { "ipv4" } else { "ipv6" };
        text += &format!(
            "    {name}:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [{protocol}]
      requirements:
        - virtual_binding: {vdu}
        - virtual_link: {link}
"
        );
    }
    for (name, protocols) in [("data_net", "ipv4"), ("control_net", "ipv6, ethernet")] {
        text += &format!(
            "    {name}:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type: {{ layer_protocols: [{protocols}] }}
        vl_profile:
          min_bitrate_requirements: {{ root: 1 }}
          max_bitrate_requirements: {{ root: 2 }}
"
        );
    }
    text
}

fn problems(text: &str) -> Vec<String> {
    let analysis = analyze(text);
    let found = analysis.diagnostics().iter().filter(|it| it.severity != Severity::Info);
    found.map(|it| it.message.clone()).collect()
}

/// The text that the port adds, which must bring no problem.
fn added(text: &str, port: NewPort) -> String {
    let intent = Intent::Structure(Structure::AddPort(port));
    let (new, edit) = carry_out(&analyze(text), &intent).unwrap();
    assert_eq!(problems(&new), problems(text));
    read(&new).unwrap();
    edit.patches.iter().map(|it| it.text.as_str()).collect::<String>().trim().into()
}

#[test]
fn a_vdu_gets_a_vducp_with_the_protocols_of_its_link() {
    let expected = "VDU1_control_net:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv6, ethernet]
      requirements:
        - virtual_binding: VDU1
        - virtual_link: control_net";
    assert_eq!(added(&flavour(&[]), NewPort::new("VDU1", "control_net")), expected);
}

#[test]
fn a_compute_gets_a_port_after_those_that_it_has() {
    let text = format!(
        "{HEAD}topology_template:
  node_templates:
    vm: {{ type: Compute }}
    vm-lan: {{ type: Port, requirements: [binding: vm, link: lan] }}
    lan: {{ type: Network }}
    wan: {{ type: Network }}
"
    );
    let port = added(&text, NewPort::new("vm", "wan"));
    let expected =
        "vm-wan: {type: Port, properties: {order: 1}, requirements: [binding: vm, link: wan]}";
    assert_eq!(read(&port).unwrap(), read(expected).unwrap());
}

#[test]
fn a_port_is_named_like_the_others() {
    for (ports, machine, name) in [
        (&[("VDU1_data", "VDU1", "data_net")][..], "VDU2", "VDU2_control"),
        (&[("cp_data_net_VDU1", "VDU1", "data_net")], "VDU1", "cp_control_net_VDU1"),
        (&[("VDU1_control", "VDU1", "control_net")], "VDU1", "VDU1_control2"),
        (&[("CP1", "VDU1", "data_net"), ("CP2", "VDU2", "data_net")], "VDU1", "CP3"),
        (&[("VDU1_CP0", "VDU1", "data_net"), ("VDU1_CP1", "VDU1", "data_net")], "VDU1", "VDU1_CP2"),
        (&[("VDU1_CP0", "VDU1", "data_net"), ("VDU1_CP1", "VDU1", "data_net")], "VDU2", "VDU2_CP0"),
        (&[("VDU1_ctl", "VDU1", "control_net")], "VDU2", "VDU2_ctl"),
        (&[("uplink", "VDU1", "data_net")], "VDU1", "VDU1_control_net"),
    ] {
        let port = added(&flavour(ports), NewPort::new(machine, "control_net"));
        assert_eq!(port.split(':').next(), Some(name), "{ports:?}");
    }
}

#[test]
fn a_given_name_and_value_win() {
    let mut port = NewPort::new("VDU1", "control_net");
    port.name = Some("oam".into());
    port.answers.push(Answer::new(None, "layer_protocols", NewValue::Yaml("[ipv6]".into())));
    let port = added(&flavour(&[]), port);
    assert!(port.starts_with("oam:") && port.contains("layer_protocols: [ipv6]\n"), "{port}");
}

#[test]
fn ends_that_no_port_can_join_are_refused() {
    let text = flavour(&[]) + "    lan: { type: tosca.nodes.network.Network }\n";
    for (machine, link, message) in [
        ("VDU1", "VDU2", "`VDU2` is not a virtual link or a network"),
        ("disk", "data_net", "`disk` is not a machine that a port can be bound to"),
        ("VDU1", "lan", "no type of port can be bound to `VDU1` and linked to `lan`"),
    ] {
        let intent = Intent::Structure(Structure::AddPort(NewPort::new(machine, link)));
        assert_eq!(analyze(&text).edit(&intent).unwrap_err().message, message);
    }
}

#[test]
fn a_machine_can_go_to_each_link_and_a_port_to_the_others() {
    let analysis = analyze(&flavour(&[("CP1", "VDU1", "data_net")]));
    let legal = |source: &str| -> Vec<_> {
        let all = candidates(analysis.as_ref(), &TargetQuery::Link { source: source.into() });
        all.unwrap().into_iter().filter(|it| it.options.is_ok()).map(|it| it.node).collect()
    };
    assert_eq!(legal("VDU1"), ["disk", "data_net", "control_net"]);
    assert_eq!(legal("CP1"), ["VDU2", "control_net"]);
}
