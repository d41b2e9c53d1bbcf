# The types of `tosca_simple_profile_for_nfv_1_0_0`, as OpenStack's tosca-parser has them.
capability_types:
  tosca.capabilities.nfv.VirtualLinkable:
    derived_from: tosca.capabilities.network.Linkable
    metadata: { names: "nfv.VirtualLinkable VirtualLinkable" }
    description: Lets connection points join a virtual link.

  tosca.capabilities.nfv.VirtualBindable:
    derived_from: tosca.capabilities.network.Bindable
    metadata: { names: "nfv.VirtualBindable VirtualBindable" }
    description: Can be given a connection point.

  tosca.capabilities.nfv.HA:
    derived_from: tosca.capabilities.Root
    metadata: { names: "nfv.HA HA" }
    description: Can be paired for high availability.
    valid_source_types: [tosca.nodes.nfv.VDU]

  tosca.capabilities.nfv.HA.ActiveActive:
    derived_from: tosca.capabilities.nfv.HA
    metadata: { names: "nfv.HA.ActiveActive HA.ActiveActive" }
    description: Both of the pair serve at once.

  tosca.capabilities.nfv.HA.ActivePassive:
    derived_from: tosca.capabilities.nfv.HA
    metadata: { names: "nfv.HA.ActivePassive HA.ActivePassive" }
    description: One of the pair stands by.

  tosca.capabilities.nfv.Metric:
    derived_from: tosca.capabilities.Root
    metadata: { names: "nfv.Metric Metric" }
    description: Can be monitored.

  tosca.capabilities.nfv.Forwarder:
    derived_from: tosca.capabilities.Root
    metadata: { names: "nfv.Forwarder Forwarder" }
    description: Can be a hop on a forwarding path.

relationship_types:
  tosca.relationships.nfv.VirtualLinksTo:
    derived_from: tosca.relationships.network.LinksTo
    metadata: { names: "nfv.VirtualLinksTo VirtualLinksTo" }
    description: The source is on a virtual link.
    valid_target_types: [tosca.capabilities.nfv.VirtualLinkable]

  tosca.relationships.nfv.VirtualBindsTo:
    derived_from: tosca.relationships.network.BindsTo
    metadata: { names: "nfv.VirtualBindsTo VirtualBindsTo" }
    description: A connection point belongs to a deployment unit.
    valid_target_types: [tosca.capabilities.nfv.VirtualBindable]

  tosca.relationships.nfv.HA:
    derived_from: tosca.relationships.Root
    metadata: { names: "nfv.HA HA" }
    description: Two deployment units back each other up.
    valid_target_types: [tosca.capabilities.nfv.HA]

  tosca.relationships.nfv.Monitor:
    derived_from: tosca.relationships.ConnectsTo
    metadata: { names: "nfv.Monitor Monitor" }
    description: The source watches a metric of the target.
    valid_target_types: [tosca.capabilities.nfv.Metric]

  tosca.relationships.nfv.ForwardsTo:
    derived_from: tosca.relationships.Root
    metadata: { names: "nfv.ForwardsTo ForwardsTo" }
    description: A path sends traffic through the target.
    valid_target_types: [tosca.capabilities.nfv.Forwarder]

node_types:
  tosca.nodes.nfv.VNF:
    derived_from: tosca.nodes.Root
    metadata: { names: "nfv.VNF VNF" }
    description: A virtual network function.
    properties:
      id:
        type: string
        description: ID of the descriptor.
      vendor:
        type: string
        description: Who made it.
      version:
        type: version
        description: Version of its software.
    requirements:
      - virtualLink:
          capability: tosca.capabilities.nfv.VirtualLinkable
          node: tosca.nodes.nfv.VL
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [1, UNBOUNDED]

  tosca.nodes.nfv.VDU:
    derived_from: tosca.nodes.Compute
    metadata: { names: "nfv.VDU VDU" }
    description: "A deployment unit: one virtual machine."
    capabilities:
      high_availability: tosca.capabilities.nfv.HA
      virtualbinding: tosca.capabilities.nfv.VirtualBindable
      monitoring_parameter: tosca.capabilities.nfv.Metric
    requirements:
      - high_availability:
          capability: tosca.capabilities.nfv.HA
          node: tosca.nodes.nfv.VDU
          relationship: tosca.relationships.nfv.HA
          occurrences: [0, 1]

  tosca.nodes.nfv.CP:
    derived_from: tosca.nodes.network.Port
    metadata: { names: "nfv.CP CP" }
    description: A connection point, which puts a deployment unit on a virtual link.
    properties:
      type:
        type: string
        description: Kind of port, such as a virtual or a physical NIC.
        required: false
    attributes:
      address:
        type: string
        description: Address that was given.
    requirements:
      - virtualLink:
          capability: tosca.capabilities.nfv.VirtualLinkable
          node: tosca.nodes.nfv.VL
          relationship: tosca.relationships.nfv.VirtualLinksTo
      - virtualBinding:
          capability: tosca.capabilities.nfv.VirtualBindable
          node: tosca.nodes.nfv.VDU
          relationship: tosca.relationships.nfv.VirtualBindsTo

  tosca.nodes.nfv.VL:
    derived_from: tosca.nodes.network.Network
    metadata: { names: "nfv.VL VL" }
    description: A virtual link between connection points.
    properties:
      vendor:
        type: string
        description: Who provides the link.
    capabilities:
      virtual_linkable: tosca.capabilities.nfv.VirtualLinkable

  tosca.nodes.nfv.VL.ELine:
    derived_from: tosca.nodes.nfv.VL
    metadata: { names: "nfv.VL.ELine VL.ELine" }
    description: A link between two points.
    capabilities:
      virtual_linkable:
        type: tosca.capabilities.nfv.VirtualLinkable
        occurrences: [1, 2]

  tosca.nodes.nfv.VL.ELAN:
    derived_from: tosca.nodes.nfv.VL
    metadata: { names: "nfv.VL.ELAN VL.ELAN" }
    description: A link on which every point reaches every other.

  tosca.nodes.nfv.VL.ETree:
    derived_from: tosca.nodes.nfv.VL
    metadata: { names: "nfv.VL.ETree VL.ETree" }
    description: A link from a root to its leaves.

  tosca.nodes.nfv.FP:
    derived_from: tosca.nodes.Root
    metadata: { names: "nfv.FP FP" }
    description: "A forwarding path: the points that traffic passes, in order."
    properties:
      policy:
        type: string
        description: Which traffic takes the path.
        required: false
    requirements:
      - forwarder:
          capability: tosca.capabilities.nfv.Forwarder
          relationship: tosca.relationships.nfv.ForwardsTo
          occurrences: [1, UNBOUNDED]

group_types:
  tosca.groups.nfv.VNFFG:
    derived_from: tosca.groups.Root
    metadata: { names: "nfv.VNFFG VNFFG" }
    description: "A forwarding graph: paths through network functions."
    properties:
      vendor:
        type: string
        description: Who made the graph.
      version:
        type: string
        description: Version of the graph.
      number_of_endpoints:
        type: integer
        description: How many outside endpoints it has.
      dependent_virtual_link:
        type: list
        entry_schema: { type: string }
        description: The virtual links that it uses.
      connection_point:
        type: list
        entry_schema: { type: string }
        description: The connection points that it passes.
      constituent_vnfs:
        type: list
        entry_schema: { type: string }
        description: The network functions that it passes.
