# This version brings the types of the NFV profile.
tosca_definitions_version: tosca_simple_profile_for_nfv_1_0_0

description: >
  A branch office's traffic passes a firewall and
  a router on its way out.

topology_template:
  inputs:
    office_range:
      type: string
      description: The addresses in the office.
      default: 10.20.0.0/24

  node_templates:
    # A deployment unit (VDU) is the virtual machine
    # that runs a network function.
    firewall:
      type: tosca.nodes.nfv.VDU
      capabilities:
        host:
          properties:
            num_cpus: 4
            mem_size: 8 GB

    router:
      type: tosca.nodes.nfv.VDU
      capabilities:
        host:
          properties:
            num_cpus: 2
            mem_size: 2 GB

    # A connection point (CP) is a network card: it
    # binds to one unit and joins one link. Its `?`
    # marks the `link` and `binding` of a plain port,
    # which it inherits and has no use for.
    firewall_in:
      type: tosca.nodes.nfv.CP
      properties:
        order: 0
      requirements:
        - virtualBinding: firewall
        - virtualLink: office

    firewall_out:
      type: tosca.nodes.nfv.CP
      properties:
        order: 1
      requirements:
        - virtualBinding: firewall
        - virtualLink: transit

    router_in:
      type: tosca.nodes.nfv.CP
      properties:
        order: 0
      requirements:
        - virtualBinding: router
        - virtualLink: transit

    router_out:
      type: tosca.nodes.nfv.CP
      properties:
        order: 1
      requirements:
        - virtualBinding: router
        - virtualLink: uplink

    # A virtual link (VL) is a network. An E-LAN
    # joins any number of points.
    office:
      type: tosca.nodes.nfv.VL.ELAN
      properties:
        vendor: Acme
        cidr: { get_input: office_range }

    # An E-Line joins two, and no more.
    transit:
      type: tosca.nodes.nfv.VL.ELine
      properties:
        vendor: Acme
        cidr: 10.20.1.0/30

    uplink:
      type: tosca.nodes.nfv.VL.ELine
      properties:
        vendor: Acme
        cidr: 203.0.113.0/30

  policies:
    # Each packet crosses both, so keep them close.
    - same_rack:
        type: tosca.policies.Placement
        targets: [firewall, router]
