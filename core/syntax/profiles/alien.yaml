# What Alien4Cloud's `tosca-normative-types` change in 1.0. One layer stands in for all of their
# releases, so it has the members of each, and requires only what all of them do. Only the first
# Compute has a layer of its own.
artifact_types:
  tosca.artifacts.ShellScript:
    derived_from: tosca.artifacts.Implementation
    metadata: { names: "ShellScript" }
    description: A shell script.
    file_ext: [sh]

capability_types:
  tosca.capabilities.Node:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Node Feature tosca.capabilities.Feature" }
    description: Lets other nodes depend on this one.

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
      valid_node_types:
        type: list
        entry_schema: { type: string }
        description: Types of node that it can host.
        required: false

  tosca.capabilities.Endpoint:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Endpoint" }
    description: Accepts network connections.
    properties:
      protocol:
        type: string
        description: Protocol accepted, such as http or tcp.
        default: tcp
      port:
        type: integer
        description: Port to connect to.
        required: false
        constraints:
          - in_range: [1, 65535]
      secure:
        type: boolean
        description: Whether connections must be secured with a credential.
        required: false
        default: false
      url_path:
        type: string
        description: Path part of the endpoint's URL.
        required: false
      port_name:
        type: string
        description: Name or ID of the network port to bind to.
        required: false
      network_name:
        type: string
        description: "Network to bind to: PRIVATE, PUBLIC, a name or an ID."
        required: false
        default: PRIVATE
      initiator:
        type: string
        description: Which side opens the connection.
        required: false
        default: source
        constraints:
          - valid_values: [source, target, peer]
    attributes:
      ip_address:
        type: string
        description: IP address of the server behind the endpoint.

  tosca.capabilities.Endpoint.Database:
    derived_from: tosca.capabilities.Endpoint
    metadata: { names: "Endpoint.Database DatabaseEndpoint tosca.capabilities.DatabaseEndpoint" }
    description: Accepts connections to a database.

  tosca.capabilities.Connectivity:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Connectivity" }
    description: Lets servers join a network.

interface_types:
  tosca.interfaces.relationship.Configure:
    derived_from: tosca.interfaces.Root
    metadata: { names: "relationship.Configure Configure" }
    description: The steps that join and part the two ends of a relationship.
    operations:
      pre_configure_source:
        description: Runs before the source is configured.
      pre_configure_target:
        description: Runs before the target is configured.
      post_configure_source:
        description: Runs after the source is configured.
      post_configure_target:
        description: Runs after the target is configured.
      add_target:
        description: Tells the source of a new target.
      add_source:
        description: Tells the target of a new source.
      target_changed:
        description: Tells the source that the target has changed.
      source_changed:
        description: Tells the target that the source has changed.
      remove_target:
        description: Tells the source that a target is going.
      remove_source:
        description: Tells the target that a source is going.

relationship_types:
  tosca.relationships.DependsOn:
    derived_from: tosca.relationships.Root
    metadata: { names: "DependsOn" }
    description: The source needs the target to be there first.
    valid_target_types: [tosca.capabilities.Root]

  tosca.relationships.AttachTo:
    derived_from: tosca.relationships.Root
    metadata: { names: "AttachTo" }
    description: A disk is mounted on the target server.
    valid_target_types: [tosca.capabilities.Attachment]
    properties:
      location:
        type: string
        description: Where the disk is mounted, such as /data.
        required: false
        constraints:
          - min_length: 1
      device:
        type: string
        description: Device name to ask for, such as /dev/vdb.
        required: false

  tosca.relationships.Network:
    derived_from: tosca.relationships.Root
    metadata: { names: "Network" }
    description: A server is on the target network.
    valid_target_types: [tosca.capabilities.Connectivity]

node_types:
  tosca.nodes.Compute:
    derived_from: tosca.nodes.Root
    metadata: { names: "Compute" }
    description: A server, real or virtual.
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

  tosca.nodes.BlockStorage:
    derived_from: tosca.nodes.Root
    metadata: { names: "BlockStorage" }
    description: A disk volume that attaches to one server.
    properties:
      size:
        type: scalar-unit.size
        description: Size of a new volume.
        required: false
        constraints:
          - greater_or_equal: 1 MB
      volume_id:
        type: string
        description: An existing volume to use in place of a new one.
        required: false
      snapshot_id:
        type: string
        description: A snapshot to fill the new volume from.
        required: false
      device:
        type: string
        description: Device name to ask for, such as /dev/vdb.
        required: false
    attributes:
      volume_id:
        type: string
        description: ID that the volume was given.
    requirements:
      - attachment:
          capability: tosca.capabilities.Attachment
          relationship: tosca.relationships.AttachTo
          occurrences: [0, 1]
    capabilities:
      attachment: tosca.capabilities.Attachment

  # Its short name is taken by tosca.nodes.network.Network.
  tosca.nodes.Network:
    derived_from: tosca.nodes.Root
    description: A network that servers join without a port.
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
    capabilities:
      connection: tosca.capabilities.Connectivity

  tosca.nodes.DBMS:
    derived_from: tosca.nodes.SoftwareComponent
    metadata: { names: "DBMS" }
    description: A database server.
    properties:
      root_password:
        type: string
        description: Password of the server's root account.
        required: false
      port:
        type: integer
        description: Port that the server listens on.
        required: false
      dbms_root_password:
        type: string
        description: The early name for root_password.
        required: false
      dbms_port:
        type: integer
        description: The early name for port.
        required: false
    capabilities:
      host:
        type: tosca.capabilities.Container
        valid_source_types: [tosca.nodes.Database]

  tosca.nodes.Database:
    derived_from: tosca.nodes.Root
    metadata: { names: "Database" }
    description: One database within a database server.
    properties:
      name:
        type: string
        description: Name of the database.
        required: false
      port:
        type: integer
        description: Port at which the database is reached.
        required: false
      user:
        type: string
        description: Account that manages the database.
        required: false
      password:
        type: string
        description: Password of that account.
        required: false
      db_name:
        type: string
        description: The early name for name.
        required: false
      db_user:
        type: string
        description: The early name for user.
        required: false
      db_password:
        type: string
        description: The early name for password.
        required: false
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.DBMS
          relationship: tosca.relationships.HostedOn
    capabilities:
      database_endpoint: tosca.capabilities.Endpoint.Database
