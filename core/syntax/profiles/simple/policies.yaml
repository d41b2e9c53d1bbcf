# Policy types that every version of the Simple Profile has (1.3, section 5.11).
policy_types:
  tosca.policies.Root:
    metadata: { names: "Root" }
    description: The base of all policy types.

  tosca.policies.Placement:
    derived_from: tosca.policies.Root
    metadata: { names: "Placement" }
    description: Says where nodes may be put.

  tosca.policies.Scaling:
    derived_from: tosca.policies.Root
    metadata: { names: "Scaling" }
    description: Says when nodes grow or shrink in number.

  tosca.policies.Update:
    derived_from: tosca.policies.Root
    metadata: { names: "Update" }
    description: Says how nodes are updated.

  tosca.policies.Performance:
    derived_from: tosca.policies.Root
    metadata: { names: "Performance" }
    description: Says how well nodes must perform.
