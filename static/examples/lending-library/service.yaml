tosca_definitions_version: tosca_simple_yaml_1_3

description: >
  A library's catalogue, whose search is left
  abstract and filled in from another file.

# Paths start from the file that imports.
imports:
  - types/library.yaml
  - search/single.yaml
  - search/cluster.yaml

topology_template:
  inputs:
    titles:
      type: integer
      description: How many books there are.
      # Try 20000 under Inputs: the other topology
      # then stands in for `search`.
      default: 3000000

  node_templates:
    catalogue:
      type: library.nodes.Catalogue
      requirements:
        - host: server
        - search: search

    server:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 2
            mem_size: 4 GB

    # Says what is wanted, not how it is built. A
    # topology whose `substitution_mappings` fit
    # takes its place. Select it to see which.
    search:
      type: library.nodes.Search
      directives: [substitute]
      properties:
        documents: { get_input: titles }
        language: en
