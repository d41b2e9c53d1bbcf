# Types that 1.3 added or changed.
artifact_types:
  tosca.artifacts.template:
    derived_from: tosca.artifacts.Root
    metadata: { names: "template" }
    description: A file whose blanks a template engine fills in.

node_types:
  tosca.nodes.Storage.ObjectStorage:
    derived_from: tosca.nodes.Abstract.Storage
    metadata: { names: "Storage.ObjectStorage ObjectStorage" }
    description: A store of whole objects, such as a bucket.
    properties:
      maxsize:
        type: scalar-unit.size
        description: Size that the store may grow to.
        required: false
        constraints:
          - greater_or_equal: 0 GB
    capabilities:
      storage_endpoint: tosca.capabilities.Endpoint

  tosca.nodes.Storage.BlockStorage:
    derived_from: tosca.nodes.Abstract.Storage
    metadata: { names: "Storage.BlockStorage BlockStorage" }
    description: A disk volume that attaches to one server.
    properties:
      size:
        type: scalar-unit.size
        description: Size of a new volume.
        default: 1 MB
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

group_types:
  tosca.groups.Root:
    metadata: { names: "Root" }
    description: The base of all group types.
