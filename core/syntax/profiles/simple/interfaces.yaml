# Interface types that every version of the Simple Profile has (1.3, section 5.8).
interface_types:
  tosca.interfaces.Root:
    metadata: { names: "Root" }
    description: The base of all interface types.

  tosca.interfaces.node.lifecycle.Standard:
    derived_from: tosca.interfaces.Root
    metadata: { names: "node.lifecycle.Standard Standard" }
    description: The steps in the life of a node.
    operations:
      create:
        description: Installs or provisions the node.
      configure:
        description: Sets the node up once it is created.
      start:
        description: Starts the node.
      stop:
        description: Stops the node.
      delete:
        description: Removes the node.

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
      remove_target:
        description: Tells the source that a target is going.
      # The definition in 5.8.5.1 omits it, but 5.8.5.4.1 says when it runs.
      remove_source:
        description: Tells the target that a source is going.
