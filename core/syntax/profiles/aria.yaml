# The types that importing `aria-1.0` adds to the normative ones.
policy_types:
  aria.Plugin:
    derived_from: tosca.policies.Root
    description: Asks for the plugin that the policy is named after.
    properties:
      version:
        type: version
        description: Oldest version of the plugin that will do.
        required: false
      enabled:
        type: boolean
        description: Whether the plugin is needed at all.
        default: true

  aria.Workflow:
    derived_from: tosca.policies.Root
    description: A custom workflow, named after the policy.
    properties:
      implementation:
        type: string
        description: Python function that builds the workflow.

  aria.Scaling:
    derived_from: tosca.policies.Scaling
    description: Says how many instances of its targets to run.
    targets: [tosca.nodes.Root]
    properties:
      min_instances:
        type: integer
        description: Fewest instances to run.
        default: 1
        constraints:
          - greater_or_equal: 0
      max_instances:
        type: integer
        description: Most instances to run.
        default: 1
        constraints:
          - greater_or_equal: 0
      default_instances:
        type: integer
        description: Instances to start with.
        required: false
        constraints:
          - greater_or_equal: 0
