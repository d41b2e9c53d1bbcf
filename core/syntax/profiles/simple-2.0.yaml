# The Simple Profile for TOSCA 2.0, in the grammar of 2.0. A file has to import it.
tosca_definitions_version: tosca_2_0
profile: org.oasis-open.tosca.simple:2.0

data_types:
  # The published profile still names the types of 1.x here, which 2.0 does not have. A file may
  # define its own types under the names of those that are marked as supplied.
  Size:
    derived_from: scalar
    metadata: { supplied: true }
    description: An amount of data, such as `4 GB`.
    units: { B: 1 }
    prefixes: &multiples
      "": 1
      k: 1000
      Ki: 1024
      M: 1000000
      Mi: 1048576
      G: 1000000000
      Gi: 1073741824
      T: 1000000000000
      Ti: 1099511627776

  Time:
    derived_from: scalar
    metadata: { supplied: true }
    description: A length of time, such as `30 s`.
    units: { ns: 0.000000001, us: 0.000001, μs: 0.000001, ms: 0.001, s: 1, m: 60, h: 3600, d: 86400 }

  Frequency:
    derived_from: scalar
    metadata: { supplied: true }
    description: How often something happens, such as `2.4 GHz`.
    units: { Hz: 1 }
    prefixes: *multiples

  Bitrate:
    derived_from: scalar
    metadata: { supplied: true }
    description: A speed of transfer, in bits or in bytes, such as `100 Mbps`.
    units: { bps: 1, Bps: 8 }
    # 1.3 spells the thousand with a capital here.
    prefixes: { <<: *multiples, K: 1000 }

  PortRange:
    derived_from: list
    metadata: { supplied: true }
    description: The first and the last of a run of ports.
    entry_schema: PortDef
    validation: { $equal: [{ $length: [$value] }, 2] }

  json:
    derived_from: string
    description: Text in JSON.

  xml:
    derived_from: string
    description: Text in XML.

  Credential:
    description: What is needed to log in to a resource.
    properties:
      protocol:
        type: string
        description: Protocol that the credential is for, such as ssh.
        required: false
      token_type:
        type: string
        description: What kind of secret the token is.
        default: password
      token:
        type: string
        description: The secret, or a reference to it.
      keys:
        type: map
        description: Further keys that the protocol needs.
        required: false
        entry_schema: string
      user:
        type: string
        description: Name or ID of the user.
        required: false

  TimeInterval:
    description: A period of time.
    properties:
      start_time:
        type: timestamp
        description: First moment of the period.
      end_time:
        type: timestamp
        description: Last moment of the period.

  NetworkInfo:
    description: A network that a node is on.
    properties:
      network_name:
        type: string
        description: Name of the network.
        required: false
      network_id:
        type: string
        description: The provider's ID for the network.
        required: false
      addresses:
        type: list
        description: IP addresses held on the network.
        entry_schema: string
        required: false

  PortInfo:
    description: A network port that a node has.
    properties:
      port_name:
        type: string
        description: Name of the port.
        required: false
      port_id:
        type: string
        description: The provider's ID for the port.
        required: false
      network_id:
        type: string
        description: ID of the network that the port is on.
        required: false
      mac_address:
        type: string
        description: MAC address of the port.
        required: false
      addresses:
        type: list
        description: IP addresses of the port.
        entry_schema: string
        required: false

  PortDef:
    derived_from: integer
    description: A port number.
    validation: { $and: [{ $greater_or_equal: [$value, 1] }, { $less_or_equal: [$value, 65535] }] }

  PortSpec:
    description: The protocol and ports of a connection.
    properties:
      protocol:
        type: string
        description: Protocol spoken on the port.
        default: tcp
        validation: { $valid_values: [$value, [udp, tcp, igmp]] }
      target:
        type: PortDef
        description: Port at the target.
        required: false
      target_range:
        type: PortRange
        description: Ports allowed at the target.
        required: false
      source:
        type: PortDef
        description: Port at the source.
        required: false
      source_range:
        type: PortRange
        description: Ports allowed at the source.
        required: false

artifact_types:
  Root:
    description: The base of all artifact types.

  File:
    derived_from: Root
    description: A plain file that gets no special handling.

  Deployment:
    derived_from: Root
    description: A package from which a node is installed.

  Deployment.Image:
    derived_from: Deployment
    description: An image with its software already installed.

  Deployment.Image.VM:
    derived_from: Deployment.Image
    description: An image of a virtual machine.

  Implementation:
    derived_from: Root
    description: Code that carries out an operation.

  Implementation.Bash:
    derived_from: Implementation
    description: A Bash script.
    mime_type: application/x-sh
    file_ext: [sh]

  Implementation.Python:
    derived_from: Implementation
    description: A Python script.
    mime_type: application/x-python
    file_ext: [py]

capability_types:
  Node:
    description: Lets other nodes depend on this one.

  Container:
    description: Hosts other nodes.

  Compute:
    derived_from: Container
    description: Hosts other nodes on its processors, memory and disk.
    properties:
      num_cpus:
        type: integer
        description: How many CPUs, real or virtual.
        required: false
        validation: { $greater_or_equal: [$value, 1] }
      cpu_frequency:
        type: Frequency
        description: Clock speed of one CPU.
        required: false
        validation: { $greater_or_equal: [$value, 0.1 GHz] }
      disk_size:
        type: Size
        description: Local disk space for applications.
        required: false
        validation: { $greater_or_equal: [$value, 0 MB] }
      mem_size:
        type: Size
        description: Memory for applications.
        required: false
        validation: { $greater_or_equal: [$value, 0 MB] }

  Endpoint:
    description: Accepts network connections.
    properties:
      protocol:
        type: string
        description: Protocol accepted, such as http or tcp.
        default: tcp
      port:
        type: PortDef
        description: Port to connect to.
        required: false
      secure:
        type: boolean
        description: Whether connections must be secured with a credential.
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
        default: PRIVATE
      initiator:
        type: string
        description: Which side opens the connection.
        default: source
        validation: { $valid_values: [$value, [source, target, peer]] }
      ports:
        type: map
        description: The ports by name, when there are several.
        required: false
        validation: { $greater_or_equal: [{ $length: [$value] }, 1] }
        entry_schema: PortSpec
    attributes:
      ip_address:
        type: string
        description: IP address of the server behind the endpoint.

  Endpoint.Public:
    derived_from: Endpoint
    description: Accepts connections from the internet.
    properties:
      network_name: PUBLIC
      floating:
        type: boolean
        description: Whether the address comes from a pool of floating IPs.
        default: false
      dns_name:
        type: string
        description: Name to register in DNS.
        required: false

  Endpoint.Admin:
    derived_from: Endpoint
    description: Accepts secured connections for administration.
    properties:
      secure: true

  Endpoint.Database:
    derived_from: Endpoint
    description: Accepts connections to a database.

  Attachment:
    description: Can be attached to another node, as a disk is.

  OperatingSystem:
    description: The operating system that a node runs.
    properties:
      architecture:
        type: string
        description: Processor architecture, such as x86_64.
        required: false
      type:
        type: string
        description: Family of system, such as linux or windows.
        required: false
      distribution:
        type: string
        description: Distribution, such as debian or rhel.
        required: false
      version:
        type: version
        description: Version of the system.
        required: false

  Scalable:
    description: Can run as several instances.
    properties:
      min_instances:
        type: integer
        description: Fewest instances to run.
        default: 1
      max_instances:
        type: integer
        description: Most instances to run.
        default: 1
      default_instances:
        type: integer
        description: Instances to start with, between the fewest and the most.
        required: false

  Network:
    description: Offers a network.

  Bindable:
    derived_from: Node
    description: Can be given a network port.

  Linkable:
    derived_from: Node
    description: Lets network ports join it.

interface_types:
  Lifecycle.Standard:
    description: The steps in the life of a node.
    operations:
      create:
        description: Installs or provisions the node.
      configure:
        description: Sets the node up once it is created.
      start:
        description: Starts the node.
      modify:
        description: Changes the node while it runs.
      stop:
        description: Stops the node.
      delete:
        description: Removes the node.

  Relationship.Configure:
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
      remove_target:
        description: Tells the source that a target is going.

relationship_types:
  Root:
    description: The base of all relationship types.
    interfaces:
      Configure:
        type: Relationship.Configure

  DependsOn:
    derived_from: Root
    description: The source needs the target to be there first.
    valid_capability_types: [Node]

  HostedOn:
    derived_from: Root
    description: The source runs on the target.
    valid_capability_types: [Container]

  ConnectsTo:
    derived_from: Root
    description: The source reaches the target over a network.
    valid_capability_types: [Endpoint]
    properties:
      credential:
        type: Credential
        description: Login to present to the target.
        required: false

  AttachesTo:
    derived_from: Root
    description: The source mounts the target, as a server does a disk.
    valid_capability_types: [Attachment]
    properties:
      location:
        type: string
        description: Where the target is mounted, such as /data.
        validation: { $greater_or_equal: [{ $length: [$value] }, 1] }
      device:
        type: string
        description: Device name to ask for, such as /dev/vdb.
        required: false

  LinksTo:
    derived_from: DependsOn
    description: A port is on a network.
    valid_capability_types: [Linkable]

  BindsTo:
    derived_from: DependsOn
    description: A port belongs to a server.
    valid_capability_types: [Bindable]

  RoutesTo:
    derived_from: ConnectsTo
    description: The source forwards traffic to a target on another network.
    valid_capability_types: [Endpoint]

node_types:
  Root:
    description: The base of all node types.
    attributes:
      state:
        type: string
        description: Where the node is in its life.
    capabilities:
      feature:
        type: Node
    requirements:
      - dependency:
          capability: Node
          node: Root
          relationship: DependsOn
    interfaces:
      Standard:
        type: Lifecycle.Standard

  Abstract.Compute:
    derived_from: Root
    description: Computing power, with nothing said of storage or network.
    capabilities:
      host:
        type: Compute

  Compute:
    derived_from: Abstract.Compute
    description: A server, real or virtual.
    attributes:
      private_address:
        type: string
        description: Main IP address on the private network.
      public_address:
        type: string
        description: Main IP address on the public network.
      networks:
        type: map
        description: The networks that the server is on.
        entry_schema: NetworkInfo
      ports:
        type: map
        description: The network ports that the server has.
        entry_schema: PortInfo
    requirements:
      - local_storage:
          capability: Attachment
          node: Storage.BlockStorage
          relationship: AttachesTo
    capabilities:
      host:
        type: Compute
        valid_source_node_types: [SoftwareComponent]
      endpoint:
        type: Endpoint.Admin
      os:
        type: OperatingSystem
      scalable:
        type: Scalable
      binding:
        type: Bindable

  SoftwareComponent:
    derived_from: Root
    description: Software that is installed and run on a server.
    properties:
      component_version:
        type: version
        description: Version of the software.
        required: false
      admin_credential:
        type: Credential
        description: Login for managing the software.
        required: false
    requirements:
      - host:
          capability: Compute
          node: Compute
          relationship: HostedOn
          count_range: [0, 1]

  WebServer:
    derived_from: SoftwareComponent
    description: Software that hosts web applications.
    capabilities:
      data_endpoint:
        type: Endpoint
      admin_endpoint: Endpoint.Admin
      host:
        type: Compute
        valid_source_node_types: [WebApplication]

  WebApplication:
    derived_from: Root
    description: An application that runs in a web server.
    properties:
      context_root:
        type: string
        description: URL path under which the application is served.
        required: false
    capabilities:
      app_endpoint: Endpoint
    requirements:
      - host:
          capability: Compute
          node: WebServer
          relationship: HostedOn

  DBMS:
    derived_from: SoftwareComponent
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
    capabilities:
      host:
        type: Compute
        valid_source_node_types: [Database]

  Database:
    derived_from: Root
    description: One database within a database server.
    properties:
      name:
        type: string
        description: Name of the database.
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
    requirements:
      - host:
          capability: Compute
          node: DBMS
          relationship: HostedOn
    capabilities:
      database_endpoint:
        type: Endpoint.Database

  Abstract.Storage:
    derived_from: Root
    description: Storage, with nothing said of how it is reached.
    properties:
      size:
        type: Size
        description: Size to start with.
        validation: { $greater_or_equal: [$value, 0 MB] }
        required: false

  Storage.ObjectStorage:
    derived_from: Abstract.Storage
    description: A store of whole objects, such as a bucket.
    properties:
      name:
        type: string
        description: Name of the store.
      maxsize:
        type: Size
        description: Size that the store may grow to.
        validation: { $greater_or_equal: [$value, 0 GB] }
        required: false
    capabilities:
      storage_endpoint:
        type: Endpoint

  Storage.BlockStorage:
    derived_from: Abstract.Storage
    description: A disk volume that attaches to one server.
    properties:
      size:
        description: Size of a new volume.
        validation: { $greater_or_equal: [$value, 1 MB] }
      volume_id:
        type: string
        description: An existing volume to use in place of a new one.
        required: false
      snapshot_id:
        type: string
        description: A snapshot to fill the new volume from.
        required: false
    capabilities:
      attachment:
        type: Attachment

  Container.Runtime:
    derived_from: SoftwareComponent
    description: An engine that runs containers on a server.
    capabilities:
      host:
        type: Compute
      scalable:
        type: Scalable

  Container.Application:
    derived_from: Root
    description: An application that runs in a container.
    requirements:
      - host:
          capability: Compute
          node: Container.Runtime
          relationship: HostedOn

  Network:
    derived_from: Root
    description: A logical network.
    properties:
      ip_version:
        type: integer
        description: Version of IP.
        default: 4
        validation: { $valid_values: [$value, [4, 6]] }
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
        default: false
    capabilities:
      link:
        type: Linkable

  Port:
    derived_from: Root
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
        validation: { $greater_or_equal: [$value, 0] }
      is_default:
        type: boolean
        description: Whether the server's default route uses this port.
        default: false
      ip_range_start:
        type: string
        description: First address that the port may get.
        required: false
      ip_range_end:
        type: string
        description: Last address that the port may get.
        required: false
    requirements:
      - link:
          capability: Linkable
          relationship: LinksTo
      - binding:
          capability: Bindable
          relationship: BindsTo

  LoadBalancer:
    derived_from: Root
    description: Spreads traffic over the instances of an application.
    properties:
      algorithm:
        type: string
        description: How an instance is chosen.
        required: false
    capabilities:
      client:
        type: Endpoint.Public
    requirements:
      - application:
          capability: Endpoint
          relationship: RoutesTo

group_types:
  Root:
    description: The base of all group types.
    members: [Root]

policy_types:
  Placement:
    description: Says where nodes may be put.

  Scaling:
    description: Says when nodes grow or shrink in number.

  Update:
    description: Says how nodes are updated.

  Performance:
    description: Says how well nodes must perform.
