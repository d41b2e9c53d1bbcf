tosca_definitions_version: tosca_simple_yaml_1_3

description: Search shared between two machines.

imports:
  - ../types/library.yaml

topology_template:
  # Offers this whole topology as one node.
  substitution_mappings:
    node_type: library.nodes.Search
    # Only for nodes that pass this filter.
    substitution_filter:
      properties:
        - documents: { greater_or_equal: 1000000 }
    # The node's property becomes an input here.
    properties:
      language: [language]
    # Who uses the node's capability gets this one.
    capabilities:
      queries: [router, queries]

  inputs:
    language:
      type: string

  node_templates:
    router:
      type: library.nodes.Router
      requirements:
        - host: front
        - share: a_to_m
        - share: n_to_z

    a_to_m:
      type: library.nodes.Index
      properties:
        language: { get_input: language }
      requirements:
        - host: left

    n_to_z:
      type: library.nodes.Index
      properties:
        language: { get_input: language }
      requirements:
        - host: right

    front:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            mem_size: 4 GB

    left:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            mem_size: 32 GB

    right:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            mem_size: 32 GB
