# The types of `tosca_simple_profile_for_mec_1_0_0`, as OpenStack's tosca-parser has them.
capability_types:
  tosca.capabilities.mec.VirtualLinkable:
    derived_from: tosca.capabilities.network.Linkable
    metadata: { names: "mec.VirtualLinkable VirtualLinkable" }
    description: Lets connection points join a virtual link.

  tosca.capabilities.mec.VirtualBindable:
    derived_from: tosca.capabilities.network.Bindable
    metadata: { names: "mec.VirtualBindable VirtualBindable" }
    description: Can be given a connection point.

  tosca.capabilities.mec.HA:
    derived_from: tosca.capabilities.Root
    metadata: { names: "mec.HA HA" }
    description: Can be paired for high availability.
    valid_source_types: [tosca.nodes.mec.VDU]

  tosca.capabilities.mec.HA.ActiveActive:
    derived_from: tosca.capabilities.mec.HA
    metadata: { names: "mec.HA.ActiveActive HA.ActiveActive" }
    description: Both of the pair serve at once.

  tosca.capabilities.mec.HA.ActivePassive:
    derived_from: tosca.capabilities.mec.HA
    metadata: { names: "mec.HA.ActivePassive HA.ActivePassive" }
    description: One of the pair stands by.

  tosca.capabilities.mec.Metric:
    derived_from: tosca.capabilities.Root
    metadata: { names: "mec.Metric Metric" }
    description: Can be monitored.

  tosca.capabilities.mec.Forwarder:
    derived_from: tosca.capabilities.Root
    metadata: { names: "mec.Forwarder Forwarder" }
    description: Can be a hop on a forwarding path.

relationship_types:
  tosca.relationships.mec.VirtualLinksTo:
    derived_from: tosca.relationships.network.LinksTo
    metadata: { names: "mec.VirtualLinksTo VirtualLinksTo" }
    description: The source is on a virtual link.
    valid_target_types: [tosca.capabilities.mec.VirtualLinkable]

  tosca.relationships.mec.VirtualBindsTo:
    derived_from: tosca.relationships.network.BindsTo
    metadata: { names: "mec.VirtualBindsTo VirtualBindsTo" }
    description: A connection point belongs to a deployment unit.
    valid_target_types: [tosca.capabilities.mec.VirtualBindable]

  tosca.relationships.mec.HA:
    derived_from: tosca.relationships.Root
    metadata: { names: "mec.HA HA" }
    description: Two deployment units back each other up.
    valid_target_types: [tosca.capabilities.mec.HA]

  tosca.relationships.mec.Monitor:
    derived_from: tosca.relationships.ConnectsTo
    metadata: { names: "mec.Monitor Monitor" }
    description: The source watches a metric of the target.
    valid_target_types: [tosca.capabilities.mec.Metric]

  tosca.relationships.mec.ForwardsTo:
    derived_from: tosca.relationships.Root
    metadata: { names: "mec.ForwardsTo ForwardsTo" }
    description: A path sends traffic through the target.
    valid_target_types: [tosca.capabilities.mec.Forwarder]

node_types:
  tosca.nodes.mec.MEA:
    derived_from: tosca.nodes.Root
    metadata: { names: "mec.MEA MEA" }
    description: An application at the edge of a mobile network.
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
          capability: tosca.capabilities.mec.VirtualLinkable
          node: tosca.nodes.mec.VL
          relationship: tosca.relationships.mec.VirtualLinksTo
          occurrences: [1, UNBOUNDED]

  tosca.nodes.mec.VDU:
    derived_from: tosca.nodes.Compute
    metadata: { names: "mec.VDU VDU" }
    description: "A deployment unit: one virtual machine."
    capabilities:
      high_availability: tosca.capabilities.mec.HA
      virtualbinding: tosca.capabilities.mec.VirtualBindable
      monitoring_parameter: tosca.capabilities.mec.Metric
    requirements:
      - high_availability:
          capability: tosca.capabilities.mec.HA
          node: tosca.nodes.mec.VDU
          relationship: tosca.relationships.mec.HA
          occurrences: [0, 1]

  tosca.nodes.mec.CP:
    derived_from: tosca.nodes.network.Port
    metadata: { names: "mec.CP CP" }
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
          capability: tosca.capabilities.mec.VirtualLinkable
          node: tosca.nodes.mec.VL
          relationship: tosca.relationships.mec.VirtualLinksTo
      - virtualBinding:
          capability: tosca.capabilities.mec.VirtualBindable
          node: tosca.nodes.mec.VDU
          relationship: tosca.relationships.mec.VirtualBindsTo

  tosca.nodes.mec.VL:
    derived_from: tosca.nodes.network.Network
    metadata: { names: "mec.VL VL" }
    description: A virtual link between connection points.
    properties:
      vendor:
        type: string
        description: Who provides the link.
    capabilities:
      virtual_linkable: tosca.capabilities.mec.VirtualLinkable

  tosca.nodes.mec.VL.ELine:
    derived_from: tosca.nodes.mec.VL
    metadata: { names: "mec.VL.ELine VL.ELine" }
    description: A link between two points.
    capabilities:
      virtual_linkable:
        type: tosca.capabilities.mec.VirtualLinkable
        occurrences: [1, 2]

  tosca.nodes.mec.VL.ELAN:
    derived_from: tosca.nodes.mec.VL
    metadata: { names: "mec.VL.ELAN VL.ELAN" }
    description: A link on which every point reaches every other.

  tosca.nodes.mec.VL.ETree:
    derived_from: tosca.nodes.mec.VL
    metadata: { names: "mec.VL.ETree VL.ETree" }
    description: A link from a root to its leaves.

  tosca.nodes.mec.FP:
    derived_from: tosca.nodes.Root
    metadata: { names: "mec.FP FP" }
    description: "A forwarding path: the points that traffic passes, in order."
    properties:
      policy:
        type: string
        description: Which traffic takes the path.
        required: false
    requirements:
      - forwarder:
          capability: tosca.capabilities.mec.Forwarder
          relationship: tosca.relationships.mec.ForwardsTo
          occurrences: [1, UNBOUNDED]
