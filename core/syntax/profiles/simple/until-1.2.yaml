# Up to 1.2, a group has operations of its own.
group_types:
  tosca.groups.Root:
    metadata: { names: "Root" }
    description: The base of all group types.
    interfaces:
      Standard:
        type: tosca.interfaces.node.lifecycle.Standard
