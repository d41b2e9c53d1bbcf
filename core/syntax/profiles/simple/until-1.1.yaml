# Node types of 1.0 and 1.1, where hosting goes through the Container capability.
node_types:
  tosca.nodes.Compute:
    derived_from: tosca.nodes.Root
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
          node: tosca.nodes.BlockStorage
          relationship: tosca.relationships.AttachesTo
          occurrences: [0, UNBOUNDED]
    capabilities:
      host:
        type: tosca.capabilities.Container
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
          capability: tosca.capabilities.Container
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
        type: tosca.capabilities.Container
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
          capability: tosca.capabilities.Container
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
          capability: tosca.capabilities.Container
          node: tosca.nodes.DBMS
          relationship: tosca.relationships.HostedOn
    capabilities:
      database_endpoint: tosca.capabilities.Endpoint.Database

  tosca.nodes.BlockStorage:
    derived_from: tosca.nodes.Root
    metadata: { names: "BlockStorage Storage.BlockStorage tosca.nodes.Storage.BlockStorage" }
    description: A disk volume that attaches to one server.
    properties:
      # The standard asks for a size only when there is no volume_id.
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
    capabilities:
      attachment: tosca.capabilities.Attachment

  tosca.nodes.Container.Runtime:
    derived_from: tosca.nodes.SoftwareComponent
    metadata: { names: "Container.Runtime" }
    description: An engine that runs containers on a server.
    capabilities:
      host: tosca.capabilities.Container
      scalable: tosca.capabilities.Scalable
