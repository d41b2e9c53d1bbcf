# The built-in types of the 2014 draft, `tosca_simple_1.0`. Its templates leave out properties that
# it calls required, so all of them are optional here.
interface_types:
  tosca.interfaces.node.Lifecycle:
    derived_from: tosca.interfaces.node.lifecycle.Standard
    metadata: { names: "node.Lifecycle Lifecycle" }
    description: The draft's name for the steps in the life of a node.

capability_types:
  tosca.capabilities.Root:
    metadata: { names: "Root" }
    description: The base of all capability types.

  tosca.capabilities.Feature:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Feature" }
    description: Lets other nodes depend on this one.

  tosca.capabilities.Container:
    derived_from: tosca.capabilities.Feature
    metadata: { names: "Container" }
    description: Hosts other nodes.
    properties:
      containee_types:
        type: list
        entry_schema: { type: string }
        description: Types of node that it can host.
        required: false
      valid_node_types:
        type: list
        entry_schema: { type: string }
        description: Another name for containee_types.
        required: false

  tosca.capabilities.Endpoint:
    derived_from: tosca.capabilities.Feature
    metadata: { names: "Endpoint" }
    description: Accepts network connections.
    properties:
      protocol:
        type: string
        description: Protocol accepted.
        default: http
      port:
        type: integer
        description: Port to connect to.
        required: false
        constraints:
          - in_range: [1, 65535]
      secure:
        type: boolean
        description: Whether connections must be secured.
        default: false

  tosca.capabilities.DatabaseEndpoint:
    derived_from: tosca.capabilities.Endpoint
    metadata: { names: "DatabaseEndpoint" }
    description: Accepts connections to a database.
    properties:
      port_name:
        type: string
        description: Name of the port.
        default: port

  tosca.capabilities.Attachment:
    derived_from: tosca.capabilities.Feature
    metadata: { names: "Attachment" }
    description: Can be attached to another node, as a disk is.

relationship_types:
  tosca.relationships.Root:
    metadata: { names: "Root" }
    description: The base of all relationship types.
    interfaces:
      Configure:
        type: tosca.interfaces.relationship.Configure

  tosca.relationships.DependsOn:
    derived_from: tosca.relationships.Root
    metadata: { names: "DependsOn" }
    description: The source needs the target to be there first.
    valid_target_types: [tosca.capabilities.Feature]

  tosca.relationships.HostedOn:
    derived_from: tosca.relationships.DependsOn
    metadata: { names: "HostedOn" }
    description: The source runs on the target.
    valid_target_types: [tosca.capabilities.Container]

  tosca.relationships.ConnectsTo:
    derived_from: tosca.relationships.DependsOn
    metadata: { names: "ConnectsTo tosca.relations.ConnectsTo" }
    description: The source reaches the target over a network.
    valid_target_types: [tosca.capabilities.Endpoint]

  tosca.relationships.AttachTo:
    derived_from: tosca.relationships.Root
    metadata: { names: "AttachTo" }
    description: The source mounts the target, as a server does a disk.
    valid_target_types: [tosca.capabilities.Attachment]
    properties:
      location:
        type: string
        description: Where the target is mounted, such as /data.
        required: false
        constraints:
          - min_length: 1
      device:
        type: string
        description: Device name to ask for, such as /dev/vdb.
        required: false

node_types:
  tosca.nodes.Root:
    metadata: { names: "Root" }
    description: The base of all node types.
    capabilities:
      feature: tosca.capabilities.Feature
    requirements:
      - dependency:
          capability: tosca.capabilities.Feature
          relationship: tosca.relationships.DependsOn
          occurrences: [0, UNBOUNDED]
    interfaces:
      Standard:
        type: tosca.interfaces.node.Lifecycle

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
        default: x86_64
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
      ip_address:
        type: string
        description: Main IP address, which the provider gives.
        required: false
    capabilities:
      host: tosca.capabilities.Container
    requirements:
      - attachment:
          capability: tosca.capabilities.Attachment
          node: tosca.nodes.BlockStorage
          relationship: tosca.relationships.AttachTo
          occurrences: [0, UNBOUNDED]

  tosca.nodes.SoftwareComponent:
    derived_from: tosca.nodes.Root
    metadata: { names: "SoftwareComponent" }
    description: Software that is installed and run on a server.
    properties:
      version:
        type: string
        description: Version of the software.
        required: false
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.Compute
          relationship: tosca.relationships.HostedOn

  tosca.nodes.DBMS:
    derived_from: tosca.nodes.SoftwareComponent
    metadata: { names: "DBMS" }
    description: A database server.
    properties:
      dbms_port:
        type: integer
        description: Port that the server listens on.
        required: false
      dbms_root_password:
        type: string
        description: Password of the server's root account.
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
      db_name:
        type: string
        description: Name of the database.
        required: false
      db_user:
        type: string
        description: Account that manages the database.
        required: false
      db_password:
        type: string
        description: Password of that account.
        required: false
    capabilities:
      database_endpoint: tosca.capabilities.Endpoint
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.DBMS
          relationship: tosca.relationships.HostedOn

  tosca.nodes.WebServer:
    derived_from: tosca.nodes.SoftwareComponent
    metadata: { names: "WebServer" }
    description: Software that hosts web applications.
    capabilities:
      http_endpoint: tosca.capabilities.Endpoint
      https_endpoint: tosca.capabilities.Endpoint
      host:
        type: tosca.capabilities.Container
        valid_source_types: [tosca.nodes.WebApplication]

  tosca.nodes.WebApplication:
    derived_from: tosca.nodes.Root
    metadata: { names: "WebApplication" }
    description: An application that runs in a web server.
    requirements:
      - host:
          capability: tosca.capabilities.Container
          node: tosca.nodes.WebServer
          relationship: tosca.relationships.HostedOn

  tosca.nodes.WebApplication.WordPress:
    derived_from: tosca.nodes.WebApplication
    metadata: { names: "WebApplication.WordPress" }
    description: A WordPress site.
    properties:
      admin_user:
        type: string
        description: Name of the site's administrator.
        required: false
      admin_password:
        type: string
        description: Password of the administrator.
        required: false
      db_host:
        type: string
        description: Host name of the database.
        required: false
    requirements:
      - database_endpoint:
          capability: tosca.capabilities.Endpoint
          node: tosca.nodes.Database
          relationship: tosca.relationships.ConnectsTo

  tosca.nodes.BlockStorage:
    derived_from: tosca.nodes.Root
    metadata: { names: "BlockStorage" }
    description: A disk volume that attaches to one server.
    properties:
      size:
        type: integer
        description: Size of a new volume, in MB.
        required: false
        constraints:
          - greater_or_equal: 1
      volume_id:
        type: string
        description: An existing volume to use in place of a new one.
        required: false
      snapshot_id:
        type: string
        description: A snapshot to fill the new volume from.
        required: false
    capabilities:
      attachment: tosca.capabilities.Attachment

  tosca.nodes.ObjectStorage:
    derived_from: tosca.nodes.Root
    metadata: { names: "ObjectStorage" }
    description: A store of whole objects, such as a bucket.
    properties:
      store_name:
        type: string
        description: Name of the store.
        required: false
      store_size:
        type: integer
        description: Size to start with, in GB.
        required: false
        constraints:
          - greater_or_equal: 0
      store_maxsize:
        type: integer
        description: Size that the store may grow to, in GB.
        required: false
        constraints:
          - greater_or_equal: 0
