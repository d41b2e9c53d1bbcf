tosca_definitions_version: tosca_simple_yaml_1_3

description: A shop behind a load balancer.

topology_template:
  inputs:
    cpus:
      type: integer
      default: 2
      constraints:
        - in_range: [1, 16]
    domain: { type: string, default: shop.example }
    secret: { type: string }

  node_templates:
    shop:
      type: acme.nodes.Shop
      properties:
        context_root: /shop
        currency: EUR
      requirements:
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
            relationship:
              type: tosca.relationships.AttachesTo
              properties:
                location: /var/lib/postgresql

    data:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: orders-data
        size: 200 GB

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
