# Types that 1.2 added or changed. Hosting now goes through the Compute capability.
data_types:
  tosca.datatypes.json:
    derived_from: string
    metadata: { names: "json" }
    description: Text in JSON.

  tosca.datatypes.xml:
    derived_from: string
    metadata: { names: "xml" }
    description: Text in XML.

capability_types:
  tosca.capabilities.Container:
    derived_from: tosca.capabilities.Root
    metadata: { names: "Container" }
    description: Hosts other nodes.

  tosca.capabilities.Compute:
    derived_from: tosca.capabilities.Container
    metadata: { names: "Compute" }
    description: Hosts other nodes on its processors, memory and disk.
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

node_types:
  tosca.nodes.Abstract.Compute:
    derived_from: tosca.nodes.Root
    metadata: { names: "Abstract.Compute" }
    description: Computing power, with nothing said of storage or network.
    capabilities:
      host: tosca.capabilities.Compute

  tosca.nodes.Compute:
    derived_from: tosca.nodes.Abstract.Compute
    metadata: { names: "Compute" }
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
        entry_schema: { type: tosca.datatypes.network.NetworkInfo }
        description: The networks that the server is on.
      ports:
        type: map
        entry_schema: { type: tosca.datatypes.network.PortInfo }
        description: The network ports that the server has.
    requirements:
      - local_storage:
          capability: tosca.capabilities.Attachment
          node: tosca.nodes.Storage.BlockStorage
          relationship: tosca.relationships.AttachesTo
          occurrences: [0, UNBOUNDED]
    capabilities:
      host:
        type: tosca.capabilities.Compute
        valid_source_types: [tosca.nodes.SoftwareComponent]
      os: tosca.capabilities.OperatingSystem
      endpoint: tosca.capabilities.Endpoint.Admin
      scalable: tosca.capabilities.Scalable
      binding: tosca.capabilities.network.Bindable

  tosca.nodes.SoftwareComponent:
    derived_from: tosca.nodes.Root
    metadata: { names: "SoftwareComponent" }
    description: Software that is installed and run on a server.
    properties:
      component_version:
        type: version
        description: Version of the software.
        required: false
      admin_credential:
        type: tosca.datatypes.Credential
        description: Login for managing the software.
        required: false
    requirements:
      - host:
          capability: tosca.capabilities.Compute
          node: tosca.nodes.Compute
          relationship: tosca.relationships.HostedOn

  tosca.nodes.WebServer:
    derived_from: tosca.nodes.SoftwareComponent
    metadata: { names: "WebServer" }
    description: Software that hosts web applications.
    capabilities:
      data_endpoint: tosca.capabilities.Endpoint
      admin_endpoint: tosca.capabilities.Endpoint.Admin
      host:
        type: tosca.capabilities.Compute
        valid_source_types: [tosca.nodes.WebApplication]

  tosca.nodes.WebApplication:
    derived_from: tosca.nodes.Root
    metadata: { names: "WebApplication" }
    description: An application that runs in a web server.
    properties:
      context_root:
        type: string
        description: URL path under which the application is served.
        required: false
    capabilities:
      app_endpoint: tosca.capabilities.Endpoint
    requirements:
      - host:
          capability: tosca.capabilities.Compute
          node: tosca.nodes.WebServer
          relationship: tosca.relationships.HostedOn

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
    capabilities:
      host:
        type: tosca.capabilities.Compute
        valid_source_types: [tosca.nodes.Database]

  tosca.nodes.Database:
    derived_from: tosca.nodes.Root
    metadata: { names: "Database" }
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
          capability: tosca.capabilities.Compute
          node: tosca.nodes.DBMS
          relationship: tosca.relationships.HostedOn
    capabilities:
      database_endpoint: tosca.capabilities.Endpoint.Database

  tosca.nodes.Abstract.Storage:
    derived_from: tosca.nodes.Root
    metadata: { names: "Abstract.Storage AbstractStorage" }
    description: Storage, with nothing said of how it is reached.
    properties:
      name:
        type: string
        description: Name of the store.
      size:
        type: scalar-unit.size
        description: Size to start with.
        required: false
        default: 0 MB
        constraints:
          - greater_or_equal: 0 MB

  tosca.nodes.Container.Runtime:
    derived_from: tosca.nodes.SoftwareComponent
    metadata: { names: "Container.Runtime" }
    description: An engine that runs containers on a server.
    capabilities:
      host:
        type: tosca.capabilities.Compute
        valid_source_types: [tosca.nodes.Container.Application]
      scalable: tosca.capabilities.Scalable
