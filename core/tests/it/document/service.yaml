tosca_definitions_version: tosca_simple_yaml_1_3
description: A shop and its server.
metadata:
  template_name: Shop
  template_version: 1.10
  owner: Sales

node_types:
  acme.Shop:
    derived_from: tosca.nodes.SoftwareComponent
    description: Sells things.
    properties:
      currency: { type: string, default: EUR, constraints: [valid_values: [EUR, USD]] }
      routes: { type: list, entry_schema: { type: map, entry_schema: string } }

topology_template:
  inputs:
    cpus: { type: integer, default: 2, description: For the server. }
  node_templates:
    shop:
      type: acme.Shop
      description: The front.
      properties:
        routes: [{ path: /cart, to: carts }]
        colour: red
      requirements:
        - host: vm
        - dependency: { node: tosca.nodes.Database }
      interfaces:
        Standard:
          operations:
            create: { implementation: install.sh, inputs: { mode: quiet } }
      artifacts:
        code: { type: tosca.artifacts.File, file: shop.tar }
    vm:
      type: Compute
      capabilities:
        host:
          properties: { num_cpus: { get_input: cpus } }
  groups:
    all: { type: tosca.groups.Root, members: [shop, vm], description: Moved together. }
  policies:
    - near: { type: tosca.policies.Placement, targets: [all] }
  workflows:
    restart:
      steps:
        stop: { target: shop, activities: [call_operation: Standard.stop], on_success: [start] }
        start: { target: shop, activities: [call_operation: Standard.start, set_state: started] }
  outputs:
    address: { value: { get_attribute: [vm, private_address] } }
