# Node types that every version of the Simple Profile has (1.3, sections 5.9 and 8.5).
# Those that host, are hosted or store changed in 1.2: see until-1.1.yaml and since-1.2.yaml.
node_types:
  tosca.nodes.Root:
    metadata: { names: "Root" }
    description: The base of all node types.
    attributes:
      tosca_id:
        type: string
        description: Unique ID of the deployed node.
      tosca_name:
        type: string
        description: Name of the template that it was made from.
      state:
        type: string
        description: Where the node is in its life.
        default: initial
    capabilities:
      feature: tosca.capabilities.Node
    requirements:
      - dependency:
          capability: tosca.capabilities.Node
          node: tosca.nodes.Root
          relationship: tosca.relationships.DependsOn
          occurrences: [0, UNBOUNDED]
    interfaces:
      Standard:
        type: tosca.interfaces.node.lifecycle.Standard

  tosca.nodes.LoadBalancer:
    derived_from: tosca.nodes.Root
    metadata: { names: "LoadBalancer" }
    description: Spreads traffic over the instances of an application.
    properties:
      algorithm:
        type: string
        description: How an instance is chosen.
        required: false
        status: experimental
    capabilities:
      client:
        type: tosca.capabilities.Endpoint.Public
        occurrences: [0, UNBOUNDED]
    requirements:
      - application:
          capability: tosca.capabilities.Endpoint
          relationship: tosca.relationships.RoutesTo
          occurrences: [0, UNBOUNDED]

  tosca.nodes.network.Network:
    derived_from: tosca.nodes.Root
    metadata: { names: "network.Network Network" }
    description: A logical network.
    properties:
      ip_version:
        type: integer
        description: Version of IP.
        required: false
        default: 4
        constraints:
          - valid_values: [4, 6]
      cidr:
        type: string
        description: Address block, such as 10.0.0.0/24.
        required: false
      start_ip:
        type: string
        description: First address to hand out.
        required: false
      end_ip:
        type: string
        description: Last address to hand out.
        required: false
      gateway_ip:
        type: string
        description: Address of the gateway.
        required: false
      network_name:
        type: string
        description: Name of an existing network, or for the new one.
        required: false
      network_id:
        type: string
        description: ID of an existing network to use.
        required: false
      segmentation_id:
        type: string
        description: VLAN or tunnel ID to ask for.
        required: false
      network_type:
        type: string
        description: Kind of underlying network, such as flat, vlan or vxlan.
        required: false
      physical_network:
        type: string
        description: Physical network beneath a flat or vlan network.
        required: false
      dhcp_enabled:
        type: boolean
        description: Whether the network has DHCP.
        required: false
        default: true
    attributes:
      segmentation_id:
        type: string
        description: VLAN or tunnel ID that was given.
    capabilities:
      link: tosca.capabilities.network.Linkable

  tosca.nodes.network.Port:
    derived_from: tosca.nodes.Root
    metadata: { names: "network.Port Port" }
    description: A network interface that puts a server on a network.
    properties:
      ip_address:
        type: string
        description: Fixed IP address to ask for.
        required: false
      order:
        type: integer
        description: Position among the server's interfaces, from 0.
        default: 0
        constraints:
          - greater_or_equal: 0
      is_default:
        type: boolean
        description: Whether the server's default route uses this port.
        required: false
        default: false
      ip_range_start:
        type: string
        description: First address that the port may get.
        required: false
      ip_range_end:
        type: string
        description: Last address that the port may get.
        required: false
    attributes:
      ip_address:
        type: string
        description: IP address that was given.
    requirements:
      - link:
          capability: tosca.capabilities.network.Linkable
          relationship: tosca.relationships.network.LinksTo
      - binding:
          capability: tosca.capabilities.network.Bindable
          relationship: tosca.relationships.network.BindsTo
