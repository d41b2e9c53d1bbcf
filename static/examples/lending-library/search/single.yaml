tosca_definitions_version: tosca_simple_yaml_1_3

description: Search on one machine.

imports:
  - ../types/library.yaml

topology_template:
  # Offers this whole topology as one node.
  substitution_mappings:
    node_type: library.nodes.Search
    # Only for nodes that pass this filter.
    substitution_filter:
      properties:
        - documents: { less_than: 1000000 }
    # The node's property becomes an input here.
    properties:
      language: [language]
    # Who uses the node's capability gets this one.
    capabilities:
      queries: [index, queries]

  inputs:
    language:
      type: string

  node_templates:
    index:
      type: library.nodes.Index
      properties:
        language: { get_input: language }
      requirements:
        - host: machine

    machine:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            mem_size: 8 GB
