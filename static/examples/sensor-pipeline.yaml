tosca_definitions_version: tosca_simple_yaml_1_3

description: >
  Readings flow from a gateway through a broker
  to an archive and to alerts.

# A place for YAML anchors: `&small` names a value,
# and `*small` repeats it.
dsl_definitions:
  small: &small
    num_cpus: 2
    mem_size: 2 GB

topology_template:
  node_templates:
    collector:
      type: iot.nodes.Service
      properties:
        image: collector:2.4
      requirements:
        - host: gateway
        - stream:
            node: broker
            relationship:
              type: iot.relationships.Streams
              properties:
                topic: readings
                role: publisher

    broker:
      type: iot.nodes.Broker
      properties:
        retention: { time: 7 d, size: 50 GB }
      requirements:
        - host: broker_vm

    archiver:
      type: iot.nodes.Service
      properties:
        image: archiver:1.9
        replicas: 2
        environment:
          FORMAT: parquet
          BATCH: "5000"
      requirements:
        - host: worker_vm
        - stream:
            node: broker
            relationship: all_readings
        - dependency: archive

    alerts:
      type: iot.nodes.Service
      properties:
        image: alerts:0.8
      requirements:
        - host: worker_vm
        - stream:
            node: broker
            relationship: all_readings

    archive:
      type: tosca.nodes.Storage.ObjectStorage
      properties:
        name: readings
        maxsize: 2 TB

    gateway:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: *small

    broker_vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            <<: *small  # all of it, but for:
            mem_size: 8 GB

    worker_vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: *small

  # Written once, used by two requirements.
  relationship_templates:
    all_readings:
      type: iot.relationships.Streams
      properties:
        topic: readings

data_types:
  iot.datatypes.Retention:
    derived_from: tosca.datatypes.Root
    properties:
      time: { type: scalar-unit.time }
      size: { type: scalar-unit.size }

capability_types:
  iot.capabilities.Topics:
    derived_from: tosca.capabilities.Endpoint

relationship_types:
  iot.relationships.Streams:
    derived_from: tosca.relationships.ConnectsTo
    description: Sends or receives a topic's messages.
    valid_target_types: [iot.capabilities.Topics]
    properties:
      topic:
        type: string
        constraints:
          - pattern: "[a-z][a-z0-9.]*"
      role:
        type: string
        default: subscriber
        constraints:
          - valid_values: [publisher, subscriber]

node_types:
  iot.nodes.Broker:
    derived_from: tosca.nodes.SoftwareComponent
    description: Holds messages until they are read.
    properties:
      retention:
        type: iot.datatypes.Retention
        description: When old messages are dropped.
    capabilities:
      topics: iot.capabilities.Topics

  iot.nodes.Service:
    derived_from: tosca.nodes.SoftwareComponent
    description: A process that works on a stream.
    properties:
      image: { type: string }
      replicas:
        type: integer
        default: 1
        constraints:
          - greater_or_equal: 1
      environment:
        type: map
        entry_schema: { type: string }
        required: false
    requirements:
      - stream:
          capability: iot.capabilities.Topics
          relationship: iot.relationships.Streams
