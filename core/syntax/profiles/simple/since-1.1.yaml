# Types that 1.1 added or changed.
data_types:
  tosca.datatypes.TimeInterval:
    derived_from: tosca.datatypes.Root
    metadata: { names: "TimeInterval" }
    description: A period of time.
    properties:
      start_time:
        type: timestamp
        description: First moment of the period.
      end_time:
        type: timestamp
        description: Last moment of the period.

capability_types:
  tosca.capabilities.Network:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Network" }
    description: Offers a network.
    properties:
      name:
        type: string
        description: Name of a particular network to use.
        required: false

  tosca.capabilities.Storage:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Storage" }
    description: Offers storage.
    properties:
      name:
        type: string
        description: Name of a particular store to use.
        required: false

node_types:
  tosca.nodes.Container.Application:
    derived_from: tosca.nodes.Root
    metadata: { names: "Container.Application" }
    description: An application that runs in a container.
    requirements:
      # 1.3 names Compute in 5.9.13.1, yet narrows it to a child of Container in 9.3.6.2.
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.Container.Runtime
          relationship: tosca.relationships.HostedOn
      - storage:
          capability: tosca.capabilities.Storage
      - network:
          capability: tosca.capabilities.Endpoint
