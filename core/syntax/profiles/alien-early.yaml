# Alien4Cloud's releases for the working drafts, whose Compute has properties that later ones have
# on its host and os capabilities.
node_types:
  tosca.nodes.Compute:
    derived_from: tosca.nodes.Root
    metadata: { names: "Compute" }
    description: A server, real or virtual.
    properties:
      num_cpus:
        type: integer
        description: How many CPUs, real or virtual.
        required: false
        constraints:
          - greater_or_equal: 1
      disk_size:
        type: integer
        description: Local disk space, in GB.
        required: false
        constraints:
          - greater_or_equal: 0
      mem_size:
        type: integer
        description: Memory, in MB.
        required: false
        constraints:
          - greater_or_equal: 0
      os_arch:
        type: string
        description: Processor architecture, such as x86_64.
        required: false
      os_type:
        type: string
        description: Family of operating system, such as linux.
        required: false
      os_distribution:
        type: string
        description: Distribution, such as debian or rhel.
        required: false
      os_version:
        type: string
        description: Version of the operating system.
        required: false
    attributes:
      ip_address:
        type: string
        description: Main IP address.
      private_address:
        type: string
        description: Main IP address on the private network.
      public_address:
        type: string
        description: Main IP address on the public network.
      public_ip_address:
        type: string
        description: Another name for public_address.
    requirements:
      - network:
          capability: tosca.capabilities.Connectivity
          relationship: tosca.relationships.Network
          occurrences: [0, UNBOUNDED]
      - local_storage:
          capability: tosca.capabilities.Attachment
          node: tosca.nodes.BlockStorage
          relationship: tosca.relationships.AttachesTo
          occurrences: [0, UNBOUNDED]
    capabilities:
      host: tosca.capabilities.Container
      os: tosca.capabilities.OperatingSystem
      endpoint: tosca.capabilities.Endpoint.Admin
      scalable: tosca.capabilities.Scalable
      attach: tosca.capabilities.Attachment
      binding: tosca.capabilities.network.Bindable
