# The storage types of 1.2, which still answer to the names that they had in 1.0.
node_types:
  tosca.nodes.Storage.ObjectStorage:
    derived_from: tosca.nodes.Abstract.Storage
    metadata: { names: "Storage.ObjectStorage ObjectStorage tosca.nodes.ObjectStorage" }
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
    metadata: { names: "Storage.BlockStorage BlockStorage tosca.nodes.BlockStorage" }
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
