tosca_definitions_version: tosca_2_0

description: Workers that render queued frames.

# TOSCA 2.0 has no built-in node types: these are
# defined below. Its functions start with `$`.
service_template:
  inputs:
    machines:
      type: integer
      description: How many machines render.
      default: 3
      validation: { $less_or_equal: [$value, 50] }
    memory:
      type: Size
      description: The memory of each machine.
      default: 32 GiB

  node_templates:
    renderer:
      type: Renderer
      # One template, deployed this many times.
      count: { $get_input: machines }
      properties:
        samples: 256
      requirements:
        - host: worker
        - jobs: Queue  # matched by its type

    worker:
      type: Machine
      count: { $get_input: machines }
      properties:
        memory: { $get_input: memory }

    queue:
      type: Queue
      properties:
        port: 5672
      requirements:
        - host: head

    head:
      type: Machine
      properties:
        memory: 4 GiB

  outputs:
    queue_port:
      type: integer
      value: { $get_property: [queue, port] }

data_types:
  # A number with a unit, each given as its factor.
  Size:
    derived_from: scalar
    data_type: integer
    units:
      MiB: 1
      GiB: 1024

capability_types:
  Host:
    description: Runs programs.
  Jobs:
    description: Hands out frames to render.

relationship_types:
  HostedOn:
    valid_capability_types: [Host]
  TakesFrom:
    valid_capability_types: [Jobs]

node_types:
  Machine:
    properties:
      memory:
        type: Size
        validation: { $greater_or_equal: [$value, 2 GiB] }
    capabilities:
      host: Host

  Software:
    requirements:
      - host:
          capability: Host
          relationship: HostedOn
          count_range: [1, 1]  # exactly one host

  Queue:
    derived_from: Software
    properties:
      port:
        type: integer
    capabilities:
      jobs: Jobs

  Renderer:
    derived_from: Software
    properties:
      samples:
        type: integer
        description: Rays traced for each pixel.
        # Any expression that is true or false.
        validation:
          $and:
            - $greater_or_equal: [$value, 1]
            - $less_or_equal: [$value, 4096]
    requirements:
      - jobs:
          capability: Jobs
          relationship: TakesFrom
          count_range: [1, 1]
