# case: in types
interface_types:
  Gauge:
    operations:
      read: { implementation: read.sh }
              #^^^^^^^^^^^^^ warning[misplaced-keyname]: an interface type may not implement its operation `read`
              #| hint: implement it in the node or relationship type that has the interface
    notifications:
      changed: {}
node_types:
  Tank:
    derived_from: Root
    attributes:
      level: { type: float }
    interfaces:
      Standrad: {}
      #^^^^^^^ error[missing-keyname]: the interface `Standrad` needs a `type`
      #| hint: did you mean `Standard`?
      #| fix: Change to `Standard`
      Standard:
        craete: create.sh
        #^^^^^ error[unknown-operation]: `tosca.interfaces.node.lifecycle.Standard` has no operation `craete`
        #| hint: did you mean `create`?
        #| fix: Change to `create`
        #^^^^^ warning[deprecated-form]: operations directly under an interface are deprecated in TOSCA 1.3
        #| hint: move them under `operations`
      Gauge:
        type: Gauge
        notifications:
          changed:
            outputs:
              good: [SELF, level]
              bad: [SELF, depth]
                          #^^^^ error[unknown-attribute]: `Tank` has no attribute `depth`
                          #| hint: the choices are `tosca_id`, `tosca_name`, `state` and `level`
              worse: level
                     #^^^^ error[wrong-shape]: `worse` takes a list such as `[SELF, attribute]`, but this is the string `level`

# case: in templates
repositories:
  images: https://images.example
topology_template:
  node_templates:
    vm:
      type: Compute
      artifacts:
        disk: { file: a.img, type: Deployment.Image.VM, repository: imags }
                                                                    #^^^^ error[unknown-repository]: there is no repository `imags`
                                                                    #| hint: did you mean `images`?
                                                                    #| fix: Change to `images`
        key: { file: key.pem }
        #^^ error[missing-keyname]: the artifact `key` needs a `type`
      interfaces:
        Backup: {}
        #^^^^^ error[unknown-interface]: `tosca.nodes.Compute` has no interface `Backup`
        #| hint: there is only `Standard`
        Standard:
          operatons:
          #^^^^^^^^ error[unknown-keyname]: an interface has no keyname `operatons`
          #| hint: did you mean `operations`?
          #| fix: Change to `operations`
            create:
              implementation: { primary: a.sh, timeout: soon, operation_host: SLEF }
                                                        #^^^ error[wrong-shape]: `timeout` takes an integer, but this is the string `soon`
                                                                              #^^^ error[wrong-shape]: `SLEF` is not one of `SELF`, `HOST`, `SOURCE`, `TARGET` and `ORCHESTRATOR`
                                                                              #| hint: did you mean `SELF`?
                                                                              #| fix: Change to `SELF`
            restart: restart.sh
            #^^^^^^ error[unknown-operation]: `tosca.interfaces.node.lifecycle.Standard` has no operation `restart`
            #| hint: did you mean `start`?
            #| fix: Change to `start`

# case: groups and policies
group_types:
  Rack: { members: [Compute] }
policy_types:
  Cool:
    targets: [Rack]
    properties:
      degrees: { type: integer }
topology_template:
  node_templates:
    vm: { type: Compute }
    web: { type: WebServer }
  groups:
    rack: { type: Rack, members: [vm, web, wm] }
                                      #^^ error[wrong-target-type]: the members of `Rack` are of type `tosca.nodes.Compute`, but `web` is of type `tosca.nodes.WebServer`
                                           #^ error[unknown-template]: there is no node template or group `wm`
                                           #| hint: did you mean `vm`?
                                           #| fix: Change to `vm`
  policies:
    - cool:
      #^^^ error[missing-property]: the policy `cool` lacks the required property `degrees`
      #| hint: it takes an integer
        type: Cool
        targets: [rack, vm]
                        #^ error[wrong-target-type]: the targets of `Cool` are of type `Rack`, but `vm` is of type `tosca.nodes.Compute`
        triggers:
          hot:
            event: overheated
            target_filter: { node: vm, capability: hots }
                                                   #^^^ error[unknown-capability]: `tosca.nodes.Compute` has no capability `hots`
                                                   #| hint: did you mean `host`?
                                                   #| fix: Change to `host`
            condition: [state: [equal: started]]
            action: [inline: chill]
                             #^^^^ error[unknown-workflow]: there is no workflow `chill`
          cold: { event: frozen }
          #^^^ error[missing-keyname]: a trigger needs the keyname `action`

# case: workflows
topology_template:
  node_templates:
    vm: { type: Compute }
    web: { type: WebServer, requirements: [host: vm] }
  workflows:
    restart:
      inputs:
        force: { type: boolean }
      steps:
        stop:
          target: web
          filter: [stat: [equal: started]]
                   #^^^ error[unknown-attribute]: `tosca.nodes.WebServer` has no attribute `stat`
                   #| hint: did you mean `state`?
                   #| fix: Change to `state`
          activities:
            - set_state: stoping
                         #^^^^^^ warning[nonstandard-form]: the standard has no node state `stoping`
                         #| hint: did you mean `stopping`?
                         #| fix: Change to `stopping`
            - call_operation: { operation: Standard.stop, inputs: { force: { get_input: force } } }
            - call_operation: tosca.interfaces.node.lifecycle.Standard.start
            - call_operation: Standard.strat
                              #^^^^^^^^^^^^^ error[unknown-operation]: `tosca.nodes.WebServer` has no operation `Standard.strat`
                              #| hint: did you mean `Standard.start`?
                              #| fix: Change to `Standard.start`
          on_success: [relnk]
                       #^^^^ error[unknown-step]: the workflow `restart` has no step `relnk`
                       #| hint: did you mean `relink`?
                       #| fix: Change to `relink`
        relink:
          target: web
          target_relationship: host
                               #^^^ warning[missing-keyname]: a step that calls an operation of a relationship needs an `operation_host`
                               #| hint: it is `SOURCE` or `TARGET`
          activities: [call_operation: Configure.add_target]
        again: { activities: [inline: restart] }
                                      #^^^^^^ warning[missing-property]: `restart` needs the input `force`, and nothing gives it a value
                                      #| hint: it is defined here
                                      #^^^^^^ warning[dependency-cycle]: the workflow `restart` inlines itself, so it cannot finish
                                      #| hint: the cycle is `restart` → `restart`
        lost: { target: db, activities: [delegate: deploy] }
                        #^ error[unknown-template]: there is no node template or group `db`
                        #| hint: the choices are `vm` and `web`

# case: substitution
node_types:
  Shop:
    derived_from: Root
    properties:
      size: { type: integer }
      name: { type: string }
    capabilities: { door: Endpoint }
    requirements: [stock: Node]
topology_template:
  inputs:
    size: { type: integer }
  node_templates:
    vm: { type: Compute }
  substitution_mappings:
    node_type: Shop
    properties:
      size: [size]
      name: { mapping: [title] }
                        #^^^^ error[unknown-input]: there is no input `title`
                        #| hint: there is only `size`
    attributes:
      state: [status]
              #^^^^^ error[unknown-output]: there is no output `status`
    capabilities:
      door: [vm, endpoint]
      window: [vm, endpoint]
      #^^^^^ error[unknown-capability]: `Shop` has no capability `window`
      #| hint: the choices are `feature` and `door`
    requirements:
      stock: [vm, dependancy]
                  #^^^^^^^^^ error[unknown-requirement]: `tosca.nodes.Compute` has no requirement `dependancy`
                  #| hint: did you mean `dependency`?
                  #| fix: Change to `dependency`
      stok: [mv, dependency]
      #^^^ error[unknown-requirement]: `Shop` has no requirement `stok`
      #| hint: did you mean `stock`?
      #| fix: Change to `stock`
             #^ error[unknown-template]: there is no node template `mv`
             #| hint: did you mean `vm`?
             #| fix: Change to `vm`

# case: before 1.2 a property goes to the input of its name
tosca_definitions_version: tosca_simple_yaml_1_0
topology_template:
  substitution_mappings:
    node_type: Database
               #^^^^^^^ error[invalid-substitution]: no input takes `name`, a required property of `Database`
               #| hint: declare an input called `name`
