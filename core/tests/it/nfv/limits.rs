//! A small file cannot make the work on a flavour very large.

use toscope_core::{Rule, Workspace};

use super::mistakes::analyze;

#[test]
fn levels_times_targets_end_at_a_limit() {
    let each = |entry: &dyn Fn(usize) -> String| (0..800).map(entry).collect::<Vec<_>>().join(", ");
    let text = format!(
        "tosca_definitions_version: tosca_simple_yaml_1_3
node_types: {{ tosca.nodes.nfv.Vdu.Compute: {{ derived_from: tosca.nodes.Root }} }}
policy_types:
  tosca.policies.nfv.VduInstantiationLevels:
    derived_from: tosca.policies.Root
    properties: {{ levels: {{ type: map }} }}
topology_template:
  node_templates: {{ {} }}
  policies:
    - sizes:
        type: tosca.policies.nfv.VduInstantiationLevels
        properties: {{ levels: {{ {} }} }}
        targets: [{}]
",
        each(&|it| format!("v{it}: {{ type: tosca.nodes.nfv.Vdu.Compute }}")),
        each(&|it| format!("l{it}: {{ number_of_instances: 1 }}")),
        each(&|it| format!("v{it}")),
    );
    let analysis = analyze(&mut Workspace::new(), &text);
    let errors = crate::support::cases::errors(&analysis);
    assert_eq!(errors.iter().map(|it| it.rule).collect::<Vec<_>>(), [Rule::LimitExceeded]);
}
