tosca_definitions_version: tosca_simple_yaml_1_3

description: >
  A library's catalogue, with a search index
  and the machine that both run on.

metadata:
  template_name: catalogue
  template_version: "2.1"

node_types:
  library.Index:
    derived_from: tosca.nodes.SoftwareComponent
    description: Finds books by title, author or subject.
    properties:
      shards:
        type: integer
        default: 2 # one for each disk
        constraints:
          - greater_than: 0
          - less_than: 64
      language:
        type: string
        default: 'en'
        constraints:
          - valid_values: [en, fr, "pt-BR"]
          - min_length: 2

topology_template:
  inputs:
    port:
      type: integer
      description: Where the catalogue listens.
      default: 8080

  node_templates:
    # The machine is shared.
    server:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 4
            mem_size: 8 GB

    index:
      type: library.Index
      properties:
        shards: 4
        language: "fr"
      requirements:
        - host: server
        - dependency: server

    catalogue:
      type: tosca.nodes.SoftwareComponent
      properties:
        port: { get_input: port }
        banner: { concat: ["Open on ", { get_input: port }] }
      requirements:
        - host: server
        - dependency:
            node: index
            relationship: tosca.relationships.DependsOn
      interfaces:
        Standard:
          create: scripts/install.sh
          start: scripts/start.sh

  outputs:
    address:
      value: { get_attribute: [server, public_address] }
