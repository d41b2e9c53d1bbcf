# Types that OpenStack's tosca-parser adds to the normative ones, and its NFV and MEC files use.
node_types:
  tosca.nodes.network.FloatingIP:
    derived_from: tosca.nodes.Root
    metadata: { names: "network.FloatingIP FloatingIP" }
    description: A public address that is routed to a port.
    properties:
      floating_network:
        type: string
        description: Network that the address comes from.
      floating_ip_address:
        type: string
        description: Address to ask for.
        required: false
      port_id:
        type: string
        description: ID of an existing port to route to.
        required: false
    requirements:
      # tosca-parser asks here for a Linkable capability, which a port does not have.
      - link:
          capability: tosca.capabilities.Node
          node: tosca.nodes.network.Port
          relationship: tosca.relationships.DependsOn
          occurrences: [0, 1]

policy_types:
  tosca.policies.Monitoring:
    derived_from: tosca.policies.Root
    metadata: { names: "Monitoring" }
    description: Says how nodes are watched.

  tosca.policies.Reservation:
    derived_from: tosca.policies.Root
    metadata: { names: "Reservation" }
    description: Says which resources are booked for nodes.
