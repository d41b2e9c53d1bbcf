tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_nsd_types.yaml, etsi_nfv_sol001_vnfd_types.yaml, types.yaml, a.yaml, b.yaml]
topology_template:
  node_templates:
    filter:
      type: Filter
      properties:
        flavour_id: basic
        vnf_profile: { instantiation_level: single, min_number_of_instances: 1, max_number_of_instances: 4 }
  policies:
    - scaling:
        type: tosca.policies.nfv.NsScalingAspects
        properties:
          aspects:
            users:
              name: users
              description: How many it serves.
              ns_scale_levels: { 0: { description: few }, 1: { description: many } }
    - filter_users:
        type: tosca.policies.nfv.VnfToLevelMapping
        properties: { aspect: users, number_of_instances: { 0: 1, 1: 4 } }
        targets: [filter]
    - sizes:
        type: tosca.policies.nfv.NsInstantiationLevels
        properties:
          ns_levels: { town: { description: t }, city: { description: c } }
          default_level: town
    - filter_sizes:
        type: tosca.policies.nfv.VnfToInstantiationLevelMapping
        properties: { number_of_instances: { town: 1, city: 3 } }
        targets: [filter]
# file: types.yaml
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_vnfd_types.yaml]
node_types:
  Filter:
    derived_from: tosca.nodes.nfv.VNF
    properties:
      descriptor_id: { type: string, default: filter-1 }
      descriptor_version: { type: string, default: "1" }
      provider: { type: string, default: us }
      product_name: { type: string, default: filter }
      software_version: { type: string, default: "1" }
      vnfm_info: { type: list, entry_schema: { type: string }, default: ["0:any"] }
      flavour_description: { type: string, default: any }
# file: a.yaml
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_vnfd_types.yaml, types.yaml]
topology_template:
  substitution_mappings:
    node_type: Filter
    substitution_filter: { properties: [flavour_id: { equal: basic }] }
  node_templates:
    vnf: { type: Filter, properties: { flavour_id: basic } }
  policies:
    - sizes:
        type: tosca.policies.nfv.InstantiationLevels
        properties: { levels: { single: { description: s } } }
# file: b.yaml
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_vnfd_types.yaml, types.yaml]
topology_template:
  substitution_mappings:
    node_type: Filter
    substitution_filter: { properties: [flavour_id: { equal: fancy }] }
  node_templates:
    vnf: { type: Filter, properties: { flavour_id: fancy } }
