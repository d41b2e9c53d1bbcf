tosca_definitions_version: tosca_simple_yaml_1_3

description: A web server on one machine.

topology_template:
  node_templates:
    web:
      type: tosca.nodes.WebServer
      properties:
        component_version: 1.26.0
      requirements:
        # A node is drawn inside its host.
        - host: server

    server:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 1
            mem_size: 2 GB
        os:
          properties:
            type: linux
            distribution: debian
