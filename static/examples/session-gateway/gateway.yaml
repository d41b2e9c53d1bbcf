tosca_definitions_version: tosca_simple_yaml_1_3

description: >
  A gateway that keeps the sessions of mobile
  subscribers, as an ETSI VNF with two flavours.

imports:
  - types.yaml
  - flavours/scalable.yaml
  - flavours/ha.yaml

topology_template:
  inputs:
    flavour:
      type: string
      description: The flavour to deploy.
      constraints:
        - valid_values: [scalable, ha]

  node_templates:
    # Each flavour is a topology of its own, which
    # can stand in for this node.
    gateway:
      type: example.SessionGateway
      properties:
        flavour_id: { get_input: flavour }
