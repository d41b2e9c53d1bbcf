tosca_definitions_version: tosca_2_0
profile: acme.queues:1.0

data_types:
  Size:
    derived_from: integer
    validation: { $greater_than: [$value, 0] }

capability_types:
  Messages:
    properties:
      durable: { type: boolean, default: false }

relationship_types:
  Reads:
    valid_capability_types: [Messages]

interface_types:
  Upkeep:
    operations:
      drain: { description: Empties it. }

node_types:
  Queue:
    version: 1.2.0
    properties:
      size: { type: Size, description: In messages. }
      label: { type: string, required: false }
    attributes:
      depth: { type: integer }
    capabilities:
      messages:
        type: Messages
        description: For its readers.
        properties: { durable: { default: true } }
    interfaces:
      Upkeep: { type: Upkeep }
  Mirror:
    derived_from: Queue
    properties:
      size: { value: 10 }
    requirements:
      - source: { capability: Messages, node: Queue, relationship: Reads, count_range: [1, 2] }
  Stray:
    derived_from: Lost
