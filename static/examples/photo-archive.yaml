tosca_definitions_version: cloudify_dsl_1_5

description: >
  A Cloudify blueprint: a photo archive, whose web servers scale as a group,
  and whose database has a volume of its own.

imports:
  # Built in, so nothing has to be fetched.
  - cloudify/types/types.yaml

inputs:
  web_port:
    type: integer
    default: 8080
    constraints:
      - in_range: [1024, 65535]
  database_address:
    type: string
    default: 10.0.0.20

node_types:
  archive.nodes.Gallery:
    derived_from: cloudify.nodes.ApplicationModule
    properties:
      database_url:
        type: string
      thumbnail_pixels:
        type: integer
        default: 320

node_templates:
  network:
    type: cloudify.nodes.Network

  web_host:
    type: cloudify.nodes.Compute
    relationships:
      - type: cloudify.relationships.connected_to
        target: network

  web_server:
    type: cloudify.nodes.WebServer
    properties:
      port: { get_input: web_port }
    relationships:
      - type: cloudify.relationships.contained_in
        target: web_host

  gallery:
    type: archive.nodes.Gallery
    properties:
      database_url:
        concat: ["postgres://", { get_property: [database_host, ip] }, /photos]
    relationships:
      - type: cloudify.relationships.contained_in
        target: web_server
      - type: cloudify.relationships.connected_to
        target: database

  database_host:
    type: cloudify.nodes.Compute
    properties:
      ip: { get_input: database_address }
    relationships:
      - type: cloudify.relationships.connected_to
        target: network

  database:
    type: cloudify.nodes.Database
    relationships:
      - type: cloudify.relationships.contained_in
        target: database_host
      - type: cloudify.relationships.depends_on
        target: volume

  volume:
    type: cloudify.nodes.Volume

groups:
  web_tier:
    members: [web_host]

policies:
  web_scaling:
    type: cloudify.policies.scaling
    properties:
      default_instances: 2
      max_instances: 6
    targets: [web_tier]

capabilities:
  port:
    description: Where the gallery listens.
    value: { get_property: [web_server, port] }
