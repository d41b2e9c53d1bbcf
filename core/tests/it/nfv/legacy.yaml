tosca_definitions_version: tosca_simple_profile_for_nfv_1_0_0
policy_types:
  tosca.policies.tacker.Scaling:
    derived_from: tosca.policies.Scaling
    properties:
      targets: { type: list, entry_schema: { type: string } }
  Probe:
    derived_from: tosca.policies.Root
    properties:
      members: { type: list, entry_schema: { type: string } }
topology_template:
  node_templates:
    front: { type: tosca.nodes.nfv.VDU }
    back: { type: tosca.nodes.nfv.VDU }
  policies:
    - grow:
        type: tosca.policies.tacker.Scaling
        properties: { targets: [front, back] }
    - probe:
        type: Probe
        properties: { members: [back] }
