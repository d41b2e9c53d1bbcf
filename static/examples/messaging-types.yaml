tosca_definitions_version: tosca_simple_yaml_1_3

description: >
  Types for message brokers and their clients.

# A library has no topology: other files import it.
# The diagram shows how its types derive from one
# another.
metadata:
  template_name: messaging
  template_version: 1.0.0

data_types:
  # A primitive with constraints of its own.
  msg.datatypes.Name:
    derived_from: string
    description: Lower-case words, parted by dots.
    constraints:
      - pattern: "[a-z]+([.][a-z]+)*"

  # A record. Each use of it is checked in full.
  msg.datatypes.Retention:
    derived_from: tosca.datatypes.Root
    description: When old messages are dropped.
    properties:
      age:
        type: scalar-unit.time
        default: 7 d
      size:
        type: scalar-unit.size
        required: false

# What a node offers.
capability_types:
  msg.capabilities.Channels:
    derived_from: tosca.capabilities.Container
    description: Has room for channels.

  msg.capabilities.Messages:
    derived_from: tosca.capabilities.Root
    description: Takes and hands out messages.

# How a node uses what another offers.
relationship_types:
  msg.relationships.Uses:
    derived_from: tosca.relationships.DependsOn
    valid_target_types: [msg.capabilities.Messages]

  msg.relationships.PublishesTo:
    derived_from: msg.relationships.Uses

  msg.relationships.ReadsFrom:
    derived_from: msg.relationships.Uses
    properties:
      batch:
        type: integer
        description: Messages fetched at once.
        default: 100

node_types:
  msg.nodes.Broker:
    derived_from: tosca.nodes.SoftwareComponent
    description: Holds messages until they are read.
    properties:
      replicas:
        type: integer
        default: 1
        constraints:
          - in_range: [1, 9]
    capabilities:
      channels: msg.capabilities.Channels

  msg.nodes.ClusteredBroker:
    derived_from: msg.nodes.Broker
    description: Goes on when one replica fails.
    properties:
      # A derived type may narrow what it inherits.
      replicas:
        type: integer
        default: 3
        constraints:
          - valid_values: [3, 5, 7]

  # What queues and topics have in common.
  msg.nodes.Channel:
    derived_from: tosca.nodes.Root
    properties:
      name:
        type: msg.datatypes.Name
    capabilities:
      messages: msg.capabilities.Messages
    requirements:
      - host:
          capability: msg.capabilities.Channels
          node: msg.nodes.Broker
          relationship: tosca.relationships.HostedOn

  msg.nodes.Queue:
    derived_from: msg.nodes.Channel
    description: Each message goes to one reader.

  msg.nodes.Topic:
    derived_from: msg.nodes.Channel
    description: Each message goes to every reader.
    properties:
      retention:
        type: msg.datatypes.Retention
        required: false

  msg.nodes.Client:
    derived_from: tosca.nodes.SoftwareComponent
    description: A program that sends or receives.
    requirements:
      - publishes:
          capability: msg.capabilities.Messages
          relationship: msg.relationships.PublishesTo
          occurrences: [0, UNBOUNDED]  # optional
      - reads:
          capability: msg.capabilities.Messages
          relationship: msg.relationships.ReadsFrom
          occurrences: [0, UNBOUNDED]
