tosca_definitions_version: tosca_simple_yaml_1_3

# ETSI's types are built in, so nothing is fetched.
imports:
  - https://forge.etsi.org/rep/nfv/SOL001/raw/v3.3.1/etsi_nfv_sol001_vnfd_types.yaml

node_types:
  example.SessionGateway:
    derived_from: tosca.nodes.nfv.VNF
    description: Keeps the sessions of subscribers.
    properties:
      descriptor_id:
        type: string
        default: 6f1c2a9e-53d4-4b7a-9c0e-8a2d41f7b365
      descriptor_version: { type: string, default: "1.0" }
      provider: { type: string, default: Example }
      product_name: { type: string, default: Session gateway }
      software_version: { type: string, default: 2.4.0 }
      vnfm_info:
        type: list
        entry_schema: { type: string }
        default: [etsivnfm:v3.3.1]
      flavour_id:
        type: string
        constraints:
          - valid_values: [scalable, ha]
      flavour_description: { type: string, default: "" }
    requirements:
      - public:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
      - oam:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
