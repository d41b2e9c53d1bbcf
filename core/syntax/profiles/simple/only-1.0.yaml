# Types as 1.0 alone has them.
capability_types:
  tosca.capabilities.Container:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Container" }
    description: Hosts other nodes.
    properties:
      num_cpus:
        type: integer
        description: How many CPUs, real or virtual.
        required: false
        constraints:
          - greater_or_equal: 1
      cpu_frequency:
        type: scalar-unit.frequency
        description: Clock speed of one CPU.
        required: false
        constraints:
          - greater_or_equal: 0.1 GHz
      disk_size:
        type: scalar-unit.size
        description: Local disk space for applications.
        required: false
        constraints:
          - greater_or_equal: 0 MB
      mem_size:
        type: scalar-unit.size
        description: Memory for applications.
        required: false
        constraints:
          - greater_or_equal: 0 MB

node_types:
  tosca.nodes.ObjectStorage:
    derived_from: tosca.nodes.Root
    metadata: { names: "ObjectStorage Storage.ObjectStorage tosca.nodes.Storage.ObjectStorage" }
    description: A store of whole objects, such as a bucket.
    properties:
      name:
        type: string
        description: Name of the store.
      size:
        type: scalar-unit.size
        description: Size to start with.
        required: false
        constraints:
          - greater_or_equal: 0 GB
      maxsize:
        type: scalar-unit.size
        description: Size that the store may grow to.
        required: false
        constraints:
          - greater_or_equal: 0 GB
    capabilities:
      storage_endpoint: tosca.capabilities.Endpoint

  tosca.nodes.Container.Application:
    derived_from: tosca.nodes.Root
    metadata: { names: "Container.Application" }
    description: An application that runs in a container.
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.Container.Runtime
          relationship: tosca.relationships.HostedOn
