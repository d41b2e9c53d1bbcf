# Relationship types that every version of the Simple Profile has (1.3, sections 5.7 and 8.5).
relationship_types:
  tosca.relationships.Root:
    metadata: { names: "Root" }
    description: The base of all relationship types.
    attributes:
      tosca_id:
        type: string
        description: Unique ID of the deployed relationship.
      tosca_name:
        type: string
        description: Name of the template that it was made from.
      state:
        type: string
        description: Where the relationship is in its life.
        default: initial
    interfaces:
      Configure:
        type: tosca.interfaces.relationship.Configure

  tosca.relationships.DependsOn:
    derived_from: tosca.relationships.Root
    metadata: { names: "DependsOn" }
    description: The source needs the target to be there first.
    valid_target_types: [tosca.capabilities.Node]

  tosca.relationships.HostedOn:
    derived_from: tosca.relationships.Root
    metadata: { names: "HostedOn" }
    description: The source runs on the target.
    valid_target_types: [tosca.capabilities.Container]

  tosca.relationships.ConnectsTo:
    derived_from: tosca.relationships.Root
    metadata: { names: "ConnectsTo" }
    description: The source reaches the target over a network.
    valid_target_types: [tosca.capabilities.Endpoint]
    properties:
      credential:
        type: tosca.datatypes.Credential
        description: Login to present to the target.
        required: false

  tosca.relationships.AttachesTo:
    derived_from: tosca.relationships.Root
    metadata: { names: "AttachesTo" }
    description: The source mounts the target, as a server does a disk.
    valid_target_types: [tosca.capabilities.Attachment]
    properties:
      location:
        type: string
        description: Where the target is mounted, such as /data.
        constraints:
          - min_length: 1
      device:
        type: string
        description: Device name to ask for, such as /dev/vdb.
        required: false
    attributes:
      device:
        type: string
        description: Device name that was given.

  tosca.relationships.RoutesTo:
    derived_from: tosca.relationships.ConnectsTo
    metadata: { names: "RoutesTo" }
    description: The source forwards traffic to a target on another network.
    valid_target_types: [tosca.capabilities.Endpoint]

  tosca.relationships.network.LinksTo:
    derived_from: tosca.relationships.DependsOn
    metadata: { names: "network.LinksTo LinksTo" }
    description: A port is on a network.
    valid_target_types: [tosca.capabilities.network.Linkable]

  tosca.relationships.network.BindsTo:
    derived_from: tosca.relationships.DependsOn
    metadata: { names: "network.BindsTo BindsTo" }
    description: A port belongs to a server.
    valid_target_types: [tosca.capabilities.network.Bindable]
