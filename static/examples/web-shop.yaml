tosca_definitions_version: tosca_simple_yaml_1_3

description: A shop in three tiers.

# Edit anything: the diagram follows as you type.
# Click a node there to find its text.

topology_template:
  # Given at deployment. Try values under Inputs.
  inputs:
    cpus:
      type: integer
      default: 2
      constraints:
        - in_range: [1, 16]
    domain:
      type: string
      default: shop.example
    secret: { type: string }

  node_templates:
    shop:
      type: acme.nodes.Shop  # defined at the end
      properties:
        context_root: /shop
        currency: EUR
      requirements:
        # A node is drawn inside its host.
        - host: nginx
        # Matched to the only node of this type.
        - database: tosca.nodes.Database

    orders:
      type: tosca.nodes.Database
      properties:
        name: orders
        port: 5432  # as in the firewall
      requirements:
        - host: postgres

    postgres:
      type: tosca.nodes.DBMS
      properties:
        root_password: { get_input: secret }
      requirements:
        - host: db_vm

    nginx:
      type: tosca.nodes.WebServer
      requirements:
        - host: web_vm
      interfaces:
        Standard:
          operations:
            create: scripts/install-nginx.sh
            start: scripts/start-nginx.sh

    balancer:
      type: tosca.nodes.LoadBalancer
      requirements:
        - application: shop

    web_vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: cpus }
            mem_size: 4 GB

    db_vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 4
            mem_size: 16 GB
      requirements:
        - local_storage:
            node: data
            # A relationship has properties too.
            relationship:
              type: tosca.relationships.AttachesTo
              properties:
                location: /var/lib/postgresql

    data:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: orders-data
        size: 200 GB

  groups:
    web_tier:
      type: tosca.groups.Root
      members: [web_vm, nginx, shop]

  # A policy is a wish for the orchestrator to meet.
  policies:
    - busy_hours:
        type: acme.policies.Scaling
        targets: [web_tier]
        properties:
          max_instances: 6

  # Deployment follows from the requirements. Write
  # a workflow for all else; the diagram has a view
  # of each.
  workflows:
    upgrade:
      description: Moves to a new release, or back.
      steps:
        close:
          target: shop
          activities:
            - call_operation: Standard.stop
          on_success: [back_up, unpack]
        back_up:
          target: shop
          activities:
            - call_operation: Release.back_up
          on_success: [migrate]
          on_failure: [reopen]
        unpack:
          target: shop
          activities:
            - call_operation: Release.unpack
          on_success: [migrate]
        migrate:  # waits for both steps above
          target: shop
          activities:
            - call_operation: Release.migrate
          on_success: [open]
          on_failure: [roll_back]
        open:
          target: shop
          activities:
            - call_operation: Standard.start
            - set_state: started
        roll_back:
          target: shop
          activities:
            - call_operation: Release.roll_back
            - call_operation: Standard.start
        reopen:
          target: shop
          activities:
            - call_operation: Standard.start

  outputs:
    url:
      description: Where customers find the shop.
      value:
        concat:
          - https://
          - { get_input: domain }
          - { get_property: [shop, context_root] }
    address:
      value: { get_attribute: [web_vm, public_address] }

node_types:
  acme.nodes.Shop:
    derived_from: tosca.nodes.WebApplication
    description: The storefront and its checkout.
    properties:
      currency:
        type: string
        description: What prices are shown in.
        constraints:
          - valid_values: [EUR, GBP, JPY, USD]
      workers:
        type: integer
        description: Requests served at once.
        default: 4
        constraints:
          - in_range: [1, 64]
      guest_checkout:
        type: boolean
        description: Whether to sell without an account.
        default: true
    requirements:
      - database:
          capability: tosca.capabilities.Endpoint.Database
          node: tosca.nodes.Database
          relationship: tosca.relationships.ConnectsTo
    interfaces:
      Release:
        type: acme.interfaces.Release

interface_types:
  acme.interfaces.Release:
    derived_from: tosca.interfaces.Root
    operations:
      back_up:
        description: Copies the orders.
      unpack:
        description: Puts the new code in place.
      migrate:
        description: Changes the tables to suit it.
      roll_back:
        description: Brings back the code and orders.

policy_types:
  acme.policies.Scaling:
    derived_from: tosca.policies.Scaling
    description: Adds servers while they are busy.
    properties:
      max_instances:
        type: integer
        constraints:
          - greater_or_equal: 1
