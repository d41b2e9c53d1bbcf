# case: every form of assignment
topology_template:
  relationship_templates:
    mount: { type: AttachesTo, properties: { location: /a } }
  node_templates:
    disk: { type: BlockStorage, properties: { name: disk } }
    web: { type: WebServer, requirements: [host: vm] }
    vm:
      type: Compute
      requirements:
        - local_storage: { node: disk, relationship: mount }
        - local_storage: { node: disk, relationship: { type: mount, properties: { device: sda } } }
        - local_storage: { node: disk, capability: attachment, relationship: { properties: { location: /b } } }
        - local_storage:
            node: disk
            capability: tosca.capabilities.Attachment
            relationship: { type: AttachesTo, properties: { location: /c } }
    app:
      type: WebApplication
      requirements:
        - host: { node: web, relationship: HostedOn }
        - dependency: { node: web, capability: data_endpoint, relationship: ConnectsTo }

# case: names that lead nowhere
topology_template:
  relationship_templates:
    link: { type: DependsOn }
  node_templates:
    server: { type: Compute }
    web:
      type: WebServer
      properties: { component_version: { get_property: [HOST, os, version] } }
      requirements:
        - hots: server
          #^^^ error[unknown-requirement]: `tosca.nodes.WebServer` has no requirement `hots`
          #| hint: did you mean `host`?
          #| fix: Change to `host`
        - database: server
          #^^^^^^^ error[unknown-requirement]: `tosca.nodes.WebServer` has no requirement `database`
          #| hint: the choices are `dependency` and `host`
        - dependency: sever
                      #^^^^ error[unknown-target]: there is no node template `sever`
                      #| hint: did you mean `server`?
                      #| fix: Change to `server`
        - dependency: tosca.nodes.Compte
                      #^^^^^^^^^^^^^^^^^ error[unknown-target]: there is no node template or node type `tosca.nodes.Compte`
                      #| hint: did you mean `tosca.nodes.Compute`?
                      #| fix: Change to `tosca.nodes.Compute`
        - dependency: { node: server, capability: endpiont }
                                                  #^^^^^^^ error[unknown-capability]: `server` has no capability `endpiont`
                                                  #| hint: did you mean `endpoint`?
                                                  #| fix: Change to `endpoint`
        - dependency: { node: server, relationship: lnik }
                                                    #^^^ error[unknown-type]: there is no relationship type or template `lnik`
                                                    #| hint: did you mean `link`?
                                                    #| fix: Change to `link`
        - dependency: { node: server, relationship: ConectsTo }
                                                    #^^^^^^^^ error[unknown-type]: there is no relationship type or template `ConectsTo`
                                                    #| hint: did you mean `ConnectsTo`?
                                                    #| fix: Change to `ConnectsTo`
    dbms: { type: DBMS, requirements: [host: machine] }
                                             #^^^^^^ error[unknown-target]: there is no node template `machine`
                                             #| hint: `server` would do
                                             #| fix: Change to `server`

# case: targets that will not do
node_types:
  Client:
    derived_from: Root
    requirements:
      - db: { capability: Endpoint.Database, occurrences: [0, 2] }
  Vault:
    derived_from: Root
    capabilities:
      db: { type: Endpoint.Database, valid_source_types: [Vault] }
topology_template:
  node_templates:
    vm: { type: Compute }
    web: { type: WebServer, requirements: [host: vm] }
    app: { type: WebApplication, requirements: [host: vm] }
                                                      #^ error[wrong-target-type]: `host` needs a node of type `tosca.nodes.WebServer`, but `vm` is of type `tosca.nodes.Compute`
                                                      #| hint: `web` would do
                                                      #| fix: Change to `web`
    vault: { type: Vault }
    client:
      type: Client
      requirements:
        - db: vm
              #^ error[missing-capability]: `db` needs a capability of type `tosca.capabilities.Endpoint.Database`, and `vm` has none
        - db: vault
              #^^^^ error[wrong-source-type]: the capability `db` of `vault` only serves nodes of type `Vault`
              #| hint: `client` is of type `Client`
        - dependency: { node: vault, relationship: HostedOn }
                                                   #^^^^^^^ error[missing-capability]: `tosca.relationships.HostedOn` must end at a capability of type `tosca.capabilities.Container`, and `vault` has none
    other:
      type: Client
      requirements:
        - db: { node: vm, capability: os }
                                      #^ error[missing-capability]: `db` needs a capability of type `tosca.capabilities.Endpoint.Database`, but `os` is of type `tosca.capabilities.OperatingSystem`
    dbms:
      type: DBMS
      requirements:
        - host: { node: vm, relationship: DependsOn }
                                          #^^^^^^^^ warning[wrong-relationship-type]: `host` is defined with `tosca.relationships.HostedOn`, and `tosca.relationships.DependsOn` does not derive from that

# case: the values of a relationship
topology_template:
  node_templates:
    disk: { type: BlockStorage, properties: { name: disk } }
    vm:
      type: Compute
      requirements:
        - local_storage: disk
          #^^^^^^^^^^^^ error[missing-property]: the relationship `local_storage` of `vm` lacks the required property `location`
          #| hint: it takes a string
        - local_storage: { node: disk, relationship: { properties: { locaton: /a } } }
                                                                     #^^^^^^ error[unknown-property]: `tosca.relationships.AttachesTo` has no property `locaton`
                                                                     #| hint: did you mean `location`?
                                                                     #| fix: Change to `location`
        - local_storage: { node: disk, relationship: { location: /a } }
                                                       #^^^^^^^ error[unknown-keyname]: a requirement's relationship has no keyname `location`
                                                       #| hint: the values of a relationship go under its `properties`

# case: how many
node_types:
  Plug:
    derived_from: Root
    requirements: [power: { capability: Node, occurrences: [1, 2] }]
  Strip:
    capabilities: { socket: { type: Node, occurrences: [0, 1] } }
topology_template:
  node_templates:
    a: { type: Compute }
    strip: { type: Strip }
    web: { type: WebServer, requirements: [host: a, host: a] }
                                                    #^^^ error[too-many-relationships]: `host` may be assigned only once
                                                    #| hint: its definition has no `occurrences`, which means `[1, 1]`
    plug:
      type: Plug
      requirements:
        - power: strip
        - power: { node: strip, occurrences: [1, 5] }
          #^^^^ error[too-many-relationships]: more relationships end at the capability `socket` of `strip` than its occurrences, `[0, 1]`, allow
          #| hint: they are defined here
                                             #^^^^^ error[invalid-occurrences]: `[1, 5]` is not within the occurrences of its definition, `[1, 2]`
                                             #| hint: they are defined here

# case: open requirements and filters
topology_template:
  node_templates:
    lonely: { type: DBMS }
    wrong: { type: DBMS, requirements: [host: tosca.nodes.Database] }
                                        #^^^ info[open-requirement]: no node here fits `host`, so an orchestrator has to choose its target
                                        #| hint: it asks for a node of type `tosca.nodes.Database` with a capability of type `tosca.capabilities.Compute`
                                              #^^^^^^^^^^^^^^^^^^^ error[wrong-target-type]: `host` needs a node of type `tosca.nodes.Compute`, and `tosca.nodes.Database` does not derive from that
    web:
      type: WebServer
      requirements:
        - host:
          #^^^ info[open-requirement]: no node here fits `host`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Compute` that passes its filter
            node: Compute
            node_filter:
              capabilities:
                - host:
                    properties:
                      - num_cpu: { in_range: [1, 4] }
                        #^^^^^^ error[unknown-property]: `tosca.capabilities.Compute` has no property `num_cpu`
                        #| hint: did you mean `num_cpus`?
                        #| fix: Change to `num_cpus`
                      - mem_size: { greater_or_equal: lots }
                                                      #^^^ error[invalid-constraint]: `greater_or_equal` takes a size such as `4 GB` here, but this is the string `lots`
                      - gpus: 2

# case: hosting in a circle
node_types:
  Box:
    capabilities: { host: Container }
    requirements: [host: { capability: Container, relationship: HostedOn }]
topology_template:
  node_templates:
    a: { type: Box, requirements: [host: b] }
    b: { type: Box, requirements: [host: a] }
                                         #^ error[hosting-cycle]: `b` is hosted on itself
                                         #| hint: the cycle is `b` → `a` → `b`
    c: { type: Box, requirements: [host: c] }
                                         #^ error[hosting-cycle]: `c` is hosted on itself
