//! Makes VNF flavours that are sound, with every way to say how many instances a VDU has.

use std::fmt::Write;

use crate::support::dice::Dice;

const SIZES: [&str; 5] = ["512 MiB", "2 GB", "1.5 GiB", "300 mb", "1 TB"];

pub fn descriptor(dice: &mut Dice) -> String {
    let mut text = "tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_vnfd_types.yaml]
topology_template:
  node_templates:
"
    .to_owned();
    let vdus = 1 + dice.below(4);
    (0..vdus).for_each(|index| text += &vdu(dice, index));
    for index in 0..2 {
        let flag = dice.pick(&["", ", per_vnfc_instance: true", ", per_vnfc_instance: false"]);
        let data =
            format!("virtual_block_storage_data: {{ size_of_storage: {} }}", dice.pick(&SIZES));
        let ty = "tosca.nodes.nfv.Vdu.VirtualBlockStorage";
        writeln!(text, "    disk{index}: {{ type: {ty}, properties: {{ {data}{flag} }} }}")
            .unwrap();
    }
    let mut policies = Vec::new();
    let aspects = aspects(dice, vdus, &mut policies);
    let levels = levels(dice, &aspects, &mut policies);
    for vdu in 0..vdus {
        if dice.one_in(2) {
            policies.push((
                "VduInitialDelta",
                format!("initial_delta: {}", count(dice, 2)),
                Some(vdu),
            ));
        }
        let listed: Vec<_> = (0..levels).filter(|_| dice.one_in(2)).collect();
        let listed = joined(listed.iter().map(|it| format!("l{it}: {}", count(dice, 2))));
        if !listed.is_empty() {
            policies.push(("VduInstantiationLevels", format!("levels: {{ {listed} }}"), Some(vdu)));
        }
    }
    text += if policies.is_empty() { "" } else { "  policies:\n" };
    for (index, (kind, properties, target)) in policies.iter().enumerate() {
        let targets = target.map(|it| format!(", targets: [vdu{it}]")).unwrap_or_default();
        let body =
            format!("type: tosca.policies.nfv.{kind}, properties: {{ {properties} }}{targets}");
        writeln!(text, "    - p{index}: {{ {body} }}").unwrap();
    }
    text
}

/// Its type, its properties and its target.
type Policy = (&'static str, String, Option<usize>);

fn vdu(dice: &mut Dice, index: usize) -> String {
    let local =
        joined((0..dice.below(3)).map(|_| format!("{{ size_of_storage: {} }}", dice.pick(&SIZES))));
    let attached =
        joined((0..2).filter(|_| dice.one_in(3)).map(|it| format!("virtual_storage: disk{it}")));
    format!(
        "    vdu{index}:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: n
        description: d
        vdu_profile: {{ min_number_of_instances: {}, max_number_of_instances: 99 }}
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: {{ num_virtual_cpu: {} }}
            virtual_memory: {{ virtual_mem_size: {} }}
            virtual_local_storage: [{local}]
      requirements: [{attached}]
",
        dice.below(3),
        1 + dice.below(16),
        dice.pick(&SIZES)
    )
}

/// Gives the `max_scale_level` of each.
fn aspects(dice: &mut Dice, vdus: usize, policies: &mut Vec<Policy>) -> Vec<usize> {
    let maxima: Vec<_> = (0..dice.below(4)).map(|_| 1 + dice.below(4)).collect();
    let mut defined = Vec::new();
    for (aspect, &max) in maxima.iter().enumerate() {
        let listed = dice.pick(&[0, 1, max]);
        let mut steps: Vec<_> = (0..listed.max(1)).map(|_| format!("d{}", dice.below(3))).collect();
        let list = if listed == 0 {
            String::new()
        } else {
            format!(", step_deltas: [{}]", steps.join(", "))
        };
        defined.push(format!(
            "a{aspect}: {{ name: n, description: d, max_scale_level: {max}{list} }}"
        ));
        steps.sort();
        steps.dedup();
        for vdu in 0..vdus {
            // The first has every delta, so that each is defined.
            let deltas: Vec<_> = steps.iter().filter(|_| vdu == 0 || dice.one_in(2)).collect();
            let deltas = joined(deltas.iter().map(|it| format!("{it}: {}", count(dice, 0))));
            if !deltas.is_empty() {
                let properties = format!("aspect: a{aspect}, deltas: {{ {deltas} }}");
                policies.push(("VduScalingAspectDeltas", properties, Some(vdu)));
            }
        }
    }
    if !defined.is_empty() {
        policies.push(("ScalingAspects", format!("aspects: {{ {} }}", defined.join(", ")), None));
    }
    maxima
}

/// Gives how many there are.
fn levels(dice: &mut Dice, maxima: &[usize], policies: &mut Vec<Policy>) -> usize {
    let levels = dice.below(4);
    let defined = joined((0..levels).map(|level| {
        let scaled = maxima.iter().enumerate().filter_map(|(aspect, max)| {
            if dice.one_in(4) {
                return None;
            }
            Some(format!("a{aspect}: {{ scale_level: {} }}", dice.below(max + 1)))
        });
        format!("l{level}: {{ description: d, scale_info: {{ {} }} }}", joined(scaled))
    }));
    if levels > 0 {
        let default = if levels > 1 {
            format!(", default_level: l{}", dice.below(levels))
        } else {
            String::new()
        };
        policies.push(("InstantiationLevels", format!("levels: {{ {defined} }}{default}"), None));
    }
    levels
}

fn count(dice: &mut Dice, least: usize) -> String {
    format!("{{ number_of_instances: {} }}", least + dice.below(4))
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
