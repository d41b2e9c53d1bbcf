# Types as 1.1 alone has them. In 1.2, Compute and Container trade places.
capability_types:
  tosca.capabilities.Compute:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Compute" }
    description: Offers processors, memory and disk.
    properties:
      name:
        type: string
        description: Name of a particular compute resource to use.
        required: false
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

  tosca.capabilities.Container:
    derived_from: tosca.capabilities.Compute
    metadata: { names: "Container" }
    description: Hosts other nodes.

node_types:
  tosca.nodes.Storage.ObjectStorage:
    derived_from: tosca.nodes.Root
    metadata: { names: "Storage.ObjectStorage ObjectStorage tosca.nodes.ObjectStorage" }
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
