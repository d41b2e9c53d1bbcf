# The groups by which Variability4TOSCA gives conditions to several parts at once.
group_types:
  variability.groups.Root:
    derived_from: tosca.groups.Root
    description: A group that is dropped once a variant is chosen.
    metadata: { normative: "false" }

  variability.groups.ConditionalMembers:
    derived_from: variability.groups.Root
    description: Gives its conditions to its members.
    metadata: { normative: "false" }
