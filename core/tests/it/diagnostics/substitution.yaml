# case: mapped values have types that fit
node_types:
  Service:
    derived_from: Root
    properties:
      plan: { type: string }
      size: { type: integer }
      port: { type: integer }
      zones: { type: list, entry_schema: integer }
      tags: { type: list, entry_schema: string }
      label: { type: integer }
      secret: { type: integer }
      user: { type: string }
    attributes:
      load: { type: float }
      address: { type: integer }
      uptime: { type: string }
topology_template:
  inputs:
    plan: { type: integer }
    count: { type: float }
    names: { type: list, entry_schema: string }
  outputs:
    busy: { type: boolean, value: true }
  node_templates:
    vm: { type: Compute }
    db: { type: DBMS }
  substitution_mappings:
    node_type: Service
    properties:
      plan: [plan]
             #^^^ warning[invalid-substitution]: `plan` is of type `string`, but the input `plan` is of type `integer`
      size: count
      port: [db, port]
      zones: [1, two]
                 #^^ error[wrong-value-type]: an entry of `zones` takes an integer, but this is the string `two`
      tags: [nmaes]
             #^^^^ warning[unknown-input]: there is no input `nmaes`
             #| hint: did you mean `names`?
             #| fix: Change to `names`
      label: { value: plan }
                      #^^^ error[wrong-value-type]: `label` takes an integer, but this is the string `plan`
      secret: [db, root_password]
                   #^^^^^^^^^^^^ warning[invalid-substitution]: `secret` is of type `integer`, but the property `root_password` is of type `string`
      user: [db, usr]
                 #^^ error[unknown-property]: `tosca.nodes.DBMS` has no property `usr`
                 #| hint: the choices are `component_version`, `admin_credential`, `root_password` and `port`
    attributes:
      load: [busy]
             #^^^ warning[invalid-substitution]: `load` is of type `float`, but the output `busy` is of type `boolean`
      address: [vm, endpoint, ip_address]
                              #^^^^^^^^^ warning[invalid-substitution]: `address` is of type `integer`, but the attribute `ip_address` is of type `string`
      uptime: [vm, uptime]
                   #^^^^^ error[unknown-attribute]: `tosca.nodes.Compute` has no attribute `uptime`
                   #| hint: the choices are `tosca_id`, `tosca_name`, `state`, `private_address`, `public_address`, `networks` and `ports`
# case: a required input that no property reaches
node_types:
  Service:
    derived_from: Root
    properties:
      plan: { type: string }
      size: { type: integer }
topology_template:
  inputs:
    tariff: { type: string }
    size: { type: integer }
    region: { type: string }
    #^^^^^ warning[invalid-substitution]: the input `region` is required, and no property is mapped to it
    #| hint: map a property to it under `substitution_mappings`, or give it a default
  substitution_mappings:
    node_type: Service
    properties:
      plan: [tariff]
# case: before 1.2 a property goes to the input of its name
tosca_definitions_version: tosca_simple_yaml_1_0
node_types:
  Service:
    derived_from: Root
    properties:
      plan: { type: string }
topology_template:
  inputs:
    plan: { type: boolean }
    #^^^ warning[invalid-substitution]: `plan` is of type `string`, but the input `plan` is of type `boolean`
  substitution_mappings:
    node_type: Service
# case: mapped requirements, capabilities and interfaces
node_types:
  Service:
    derived_from: Root
    capabilities:
      api: Endpoint
    requirements:
      - runs_on: { capability: Compute }
      - disk: { capability: Attachment }
      - taken: { capability: Compute }
      - store: { capability: Compute, node: DBMS }
topology_template:
  node_templates:
    vm: { type: Compute }
    web: { type: WebServer }
    db: { type: DBMS, requirements: [{ host: vm }] }
  workflows:
    launch: {}
  substitution_mappings:
    node_type: Service
    capabilities:
      api:
        properties: { port: http }
                            #^^^ error[wrong-value-type]: `port` takes an integer, but this is the string `http`
    requirements:
      runs_on: [web, host]
      disk: [web, host]
                  #^^^ warning[invalid-substitution]: `host` needs a capability of type `tosca.capabilities.Compute`, but what is mapped to it asks for `tosca.capabilities.Attachment`
      taken: [db, host]
                  #^^^ warning[invalid-substitution]: `host` of `db` has its target, so nothing can be mapped to it
      store: [web, host]
                   #^^^ warning[invalid-substitution]: `host` needs a node of type `tosca.nodes.Compute`, but what is mapped to it asks for `tosca.nodes.DBMS`
      dependency: [web, host]
    interfaces:
      Standard:
        start: launch
        strat: launch
        #^^^^ error[unknown-operation]: `tosca.interfaces.node.lifecycle.Standard` has no operation `strat`
        #| hint: did you mean `start`?
        #| fix: Change to `start`
        stop: [wbe, Standard, stop]
               #^^ error[unknown-template]: there is no node template `wbe`
               #| hint: did you mean `web`?
               #| fix: Change to `web`
      Standrad: { start: launch }
      #^^^^^^^ warning[unknown-interface]: `Service` has no interface `Standrad`
      #| hint: did you mean `Standard`?
      #| fix: Change to `Standard`
      Backup: { run: launch }
      Restore: [nobody, Standard]
                #^^^^^ error[unknown-template]: there is no node template `nobody`
                #| hint: the choices are `vm`, `web` and `db`
