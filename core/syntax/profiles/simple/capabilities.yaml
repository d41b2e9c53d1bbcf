# Capability types that every version of the Simple Profile has (1.3, sections 5.5 and 8.5).
capability_types:
  tosca.capabilities.Root:
    metadata: { names: "Root" }
    description: The base of all capability types.

  tosca.capabilities.Node:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Node" }
    description: Lets other nodes depend on this one.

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
        type: tosca.datatypes.network.PortDef
        description: Port to connect to.
        required: false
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
      ports:
        type: map
        entry_schema: { type: tosca.datatypes.network.PortSpec }
        description: The ports by name, when there are several.
        required: false
        constraints:
          - min_length: 1
    attributes:
      ip_address:
        type: string
        description: IP address of the server behind the endpoint.

  tosca.capabilities.Endpoint.Public:
    derived_from: tosca.capabilities.Endpoint
    metadata: { names: "Endpoint.Public" }
    description: Accepts connections from the internet.
    properties:
      network_name:
        type: string
        description: Always the public network.
        default: PUBLIC
        constraints:
          - equal: PUBLIC
      floating:
        type: boolean
        description: Whether the address comes from a pool of floating IPs.
        default: false
        status: experimental
      dns_name:
        type: string
        description: Name to register in DNS.
        required: false
        status: experimental

  tosca.capabilities.Endpoint.Admin:
    derived_from: tosca.capabilities.Endpoint
    metadata: { names: "Endpoint.Admin" }
    description: Accepts secured connections for administration.
    properties:
      secure:
        type: boolean
        description: Administration is always secured.
        default: true
        constraints:
          - equal: true

  tosca.capabilities.Endpoint.Database:
    derived_from: tosca.capabilities.Endpoint
    metadata: { names: "Endpoint.Database" }
    description: Accepts connections to a database.

  tosca.capabilities.Attachment:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Attachment" }
    description: Can be attached to another node, as a disk is.

  tosca.capabilities.OperatingSystem:
    derived_from: tosca.capabilities.Root
    metadata: { names: "OperatingSystem" }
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

  tosca.capabilities.Scalable:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Scalable" }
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

  tosca.capabilities.network.Bindable:
    derived_from: tosca.capabilities.Node
    metadata: { names: "network.Bindable Bindable" }
    description: Can be given a network port.

  tosca.capabilities.network.Linkable:
    derived_from: tosca.capabilities.Node
    metadata: { names: "network.Linkable Linkable" }
    description: Lets network ports join it.
