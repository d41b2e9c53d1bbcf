# The first line says which TOSCA this is.
tosca_definitions_version: tosca_simple_yaml_1_3

description: A web server on one machine.

topology_template:
  # Each node is a part to deploy. Its type says
  # what it can have, offers and needs.
  node_templates:
    web:
      type: tosca.nodes.WebServer
      properties:
        component_version: 1.26.0
      # What a node needs, another node offers.
      requirements:
        # A node is drawn inside its host.
        - host: server

    server:
      type: tosca.nodes.Compute
      # What this node offers. The orchestrator
      # finds a machine that fits.
      capabilities:
        host:
          properties:
            num_cpus: 1
            mem_size: 2 GB  # try it with no unit
        os:
          properties:
            type: linux
            distribution: debian

  outputs:
    address:
      description: Where to reach the server.
      # An attribute is known only once deployed.
      value: { get_attribute: [server, public_address] }
