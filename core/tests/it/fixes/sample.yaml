tosca_definitions_version: tosca_2_0

description: "Has what the examples lack: a profile, and text with colons"

imports:
  - profile: org.oasis-open.tosca.simple:2.0

service_template:
  inputs:
    secret:
      type: string
      description: "Note: ask for it"
  node_templates:
    server:
      type: Compute
    database:
      type: DBMS
      properties:
        port: 5432
        root_password: { $get_input: secret }
      requirements:
        - host: server
