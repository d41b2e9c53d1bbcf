# case: a condition is about the attributes of the targets, or of the members of a group
node_types:
  Queue:
    derived_from: Root
    attributes:
      depth: { type: integer }
topology_template:
  inputs:
    most: { type: integer }
  node_templates:
    queue: { type: Queue }
    vm: { type: Compute }
  groups:
    all: { type: tosca.groups.Root, members: [vm, queue] }
  policies:
    - watch:
        type: tosca.policies.Scaling
        targets: [all]
        triggers:
          full:
            event: overflow
            condition:
              - depth: [{ less_than: { get_input: most } }]
              - private_address: [{ pattern: "10.*" }]
              - dept: [{ less_than: 500 }]
                #^^^ error[unknown-attribute]: `Queue` has no attribute `dept`
                #| hint: did you mean `depth`?
                #| fix: Change to `depth`
              - humidity: [{ less_than: 500 }]
                #^^^^^^^ warning[unknown-attribute]: `tosca.nodes.Compute` has no attribute `humidity`
                #| hint: the choices are `tosca_id`, `tosca_name`, `state`, `private_address`, `public_address`, `networks` and `ports`
              - depth: [{ less_than: many }]
                                     #^^^ error[invalid-constraint]: `less_than` takes an integer here, but this is the string `many`
              - depth: [{ in_range: [1, { get_input: mots }] }]
                                                     #^^^ error[unknown-input]: there is no input `mots`
                                                     #| hint: did you mean `most`?
                                                     #| fix: Change to `most`
            action:
              - call_operation: Standard.configure
  workflows:
    drain:
      preconditions:
        - target: queue
          condition:
            - depth: [{ equal: { get_input: least } }]
                                            #^^^^ error[unknown-input]: there is no input `least`
                                            #| hint: there is only `most`
                                            #| hint: declare it under `inputs`
      steps:
        stop:
          target: all
          filter:
            - dept: [{ equal: 0 }]
              #^^^ error[unknown-attribute]: `Queue` has no attribute `dept`
              #| hint: did you mean `depth`?
              #| fix: Change to `depth`
          activities:
            - call_operation: Standard.stop
            - call_operation: Standard.sotp
                              #^^^^^^^^^^^^ error[unknown-operation]: `tosca.nodes.Compute` has no operation `Standard.sotp`
                              #| hint: did you mean `Standard.stop`?
                              #| fix: Change to `Standard.stop`
# case: a target filter says whose attributes they are
topology_template:
  node_templates:
    vm: { type: Compute }
    db: { type: DBMS, requirements: [{ host: vm }] }
  policies:
    - watch:
        type: tosca.policies.Root
        targets: [db]
        triggers:
          of_host:
            event: change
            target_filter: { node: db, requirement: host, capability: host }
            condition:
              - num_cpus: [{ less_than: 2 }]
              - port: [{ equal: 80 }]
                #^^^ warning[unknown-attribute]: `tosca.capabilities.Compute` has no attribute `port`
                #| hint: the choices are `name`, `num_cpus`, `cpu_frequency`, `disk_size` and `mem_size`
            action: [{ set_state: started }]
          no_capability:
            event: change
            target_filter: { node: db, requirement: host, capability: gpu }
                                                                      #^^ error[unknown-capability]: `tosca.nodes.Compute` has no capability `gpu`
                                                                      #| hint: the choices are `feature`, `host`, `os`, `endpoint`, `scalable` and `binding`
            action: [{ set_state: strated }]
                                  #^^^^^^ warning[nonstandard-form]: the standard has no node state `strated`
                                  #| hint: did you mean `started`?
                                  #| fix: Change to `started`
          of_a_type:
            event: change
            target_filter: { node: Compute }
            condition: { load: [{ greater_than: 2 }] }
                         #^^^ warning[unknown-attribute]: `tosca.nodes.Compute` has no attribute `load`
                         #| hint: the choices are `tosca_id`, `tosca_name`, `state`, `private_address`, `public_address`, `networks` and `ports`
            action: [{ inline: grow }]
                               #^^^ error[unknown-workflow]: there is no workflow `grow`
# case: the triggers of a policy type
policy_types:
  Watch:
    derived_from: tosca.policies.Root
    targets: [Compute]
    triggers:
      moved:
        event: change
        condition: { private_adress: [{ equal: none }] }
                     #^^^^^^^^^^^^^ error[unknown-attribute]: `tosca.nodes.Compute` has no attribute `private_adress`
                     #| hint: did you mean `private_address`?
                     #| fix: Change to `private_address`
        action: [{ call_operation: Standard.confgure }]
                                   #^^^^^^^^^^^^^^^^ error[unknown-operation]: `tosca.nodes.Compute` has no operation `Standard.confgure`
                                   #| hint: did you mean `Standard.configure`?
                                   #| fix: Change to `Standard.configure`
      other:
        event: change
        target_filter: { node: tosca.nodes.Compoot }
                               #^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.Compoot`
                               #| hint: did you mean `tosca.nodes.Compute`?
                               #| fix: Change to `tosca.nodes.Compute`
        action: [{ call_operation: Anything.goes }]
# case: SELF in an action is the policy or a target
policy_types:
  Grow:
    derived_from: tosca.policies.Scaling
    properties:
      step: { type: integer, default: 1 }
topology_template:
  node_templates:
    vm: { type: Compute }
  policies:
    - grow:
        type: Grow
        targets: [vm]
        triggers:
          busy:
            event: load
            action:
              - call_operation:
                  operation: Standard.configure
                  inputs:
                    by: { get_property: [SELF, step] }
                    at: { get_attribute: [SELF, private_address] }
              - call_operation:
                  operation: Standard.configure
                  inputs: { by: { get_property: [SELF, setp] } }
                                                       #^^^ error[unknown-property]: `Grow` has no property `setp`
                                                       #| hint: did you mean `step`?
                                                       #| fix: Change to `step`
              - call_operation:
                  operation: Standard.configure
                  inputs: { at: { get_attribute: [SELF, private_adress] } }
                                                        #^^^^^^^^^^^^^ error[unknown-attribute]: `tosca.nodes.Compute` has no attribute `private_adress`
                                                        #| hint: did you mean `private_address`?
                                                        #| fix: Change to `private_address`
# case: schedules and periods
topology_template:
  policies:
    - watch:
        type: tosca.policies.Root
        triggers:
          never:
            event: tick
            schedule: { start_time: never, end_time: 2030-01-01 }
                                    #^^^^ error[wrong-value-type]: `start_time` takes a timestamp such as `2024-05-31T12:00:00Z`, but this is the string `never`
            condition: { constraint: { load: [{ equal: 1 }] }, period: often }
                                                                       #^^^^ warning[wrong-value-type]: `period` takes a time such as `30 s`, but this is the string `often`
            action: [{ delegate: grow }]
          backwards:
            event: tick
            schedule: { start_time: 2030-01-02, end_time: 2030-01-01 }
                                                          #^^^^^^^^^ warning[constraint-violated]: the schedule ends before it starts, so the trigger never acts
            action: [{ delegate: grow }]
          good:
            event: tick
            schedule: { start_time: 2030-01-01, end_time: 2030-01-02 }
            condition: { constraint: { load: [{ equal: 1 }] }, period: 60 s }
            action: [{ delegate: grow }]
# case: the forms of conditions and activities
topology_template:
  node_templates:
    vm: { type: Compute }
  workflows:
    restart:
      steps:
        stop:
          target: vm
          filter:
            - and: [{ state: [{ equal: started }] }]
              or: [{ state: [{ equal: error }] }]
              #^ error[misplaced-keyname]: a condition clause has `and` or `or`, not both
              #| hint: make each an item of one `and` or `or`
            - assert: [{ state: [{ equal: started }] }]
              #^^^^^ warning[deprecated-form]: `assert` is deprecated in TOSCA 1.3
              #| hint: `and` means the same
              #| fix: Change to `and`
          activities:
            - { set_state: stopping, call_operation: Standard.stop }
              #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[wrong-shape]: an activity is exactly one of `delegate`, `set_state`, `call_operation` and `inline`
            - call_operation:
              #^^^^^^^^^^^^^ warning[missing-keyname]: `call_operation` needs a value
# case: where an operation runs
relationship_types:
  Uses:
    derived_from: DependsOn
    interfaces:
      Configure:
        operations:
          add_target: { implementation: { primary: a.sh, operation_host: TARGET } }
          add_source: { implementation: { primary: a.sh, operation_host: HOST } }
                                                                         #^^^ warning[wrong-shape]: an operation of a relationship runs on `SOURCE`, `TARGET` or `ORCHESTRATOR`, not on `HOST`
topology_template:
  node_templates:
    vm:
      type: Compute
      interfaces:
        Standard:
          operations:
            create: { implementation: { primary: a.sh, operation_host: ORCHESTRATOR } }
            start: { implementation: { primary: a.sh, operation_host: SOURCE } }
                                                                      #^^^^^ error[wrong-shape]: an operation of a node runs on `SELF`, `HOST` or `ORCHESTRATOR`, not on `SOURCE`
    db: { type: DBMS, requirements: [{ host: vm }] }
  groups:
    all: { type: tosca.groups.Root, members: [vm, db] }
  workflows:
    join:
      steps:
        good:
          { target: db, target_relationship: host, operation_host: SOURCE, activities: [] }
        moon:
          { target: db, target_relationship: host, operation_host: MOON, activities: [] }
                                                                   #^^^ error[wrong-shape]: an operation of a relationship runs on `SOURCE`, `TARGET` or `ORCHESTRATOR`, not on `MOON`
        nowhere:
          target: db
          target_relationship: host
                               #^^^ warning[missing-keyname]: a step that calls an operation of a relationship needs an `operation_host`
                               #| hint: it is `SOURCE` or `TARGET`
          activities: [{ call_operation: Configure.add_target }]
        node: { target: db, operation_host: TARGET, activities: [] }
                                            #^^^^^ warning[wrong-shape]: an operation of a node runs on `SELF`, `HOST` or `ORCHESTRATOR`, not on `TARGET`
        member: { target: all, operation_host: vm, activities: [] }
        typed: { target: all, operation_host: Compute, activities: [] }
        stranger: { target: all, operation_host: vn, activities: [] }
                                                 #^ error[unknown-template]: there is no node template `vn`
                                                 #| hint: did you mean `vm`?
                                                 #| fix: Change to `vm`
        group: { target: all, target_relationship: host, activities: [] }
                                                   #^^^ error[misplaced-keyname]: `target_relationship` is for a node, but `all` is a group
# case: a trigger of 2.0 knows its targets, and what its actions take
tosca_definitions_version: tosca_2_0
interface_types:
  Scale:
    operations:
      grow:
        inputs:
          by: { type: integer }
node_types:
  Queue:
    attributes:
      depth: { type: integer }
    interfaces:
      Scale: { type: Scale }
policy_types:
  Watch:
    properties:
      most: { type: integer, default: 9 }
service_template:
  node_templates:
    queue: { type: Queue }
  workflows:
    drain:
      inputs:
        rate: { type: integer }
  policies:
    - watch:
        type: Watch
        targets: [queue]
        triggers:
          good:
            event: change
            condition: { $greater_than: [{ $get_attribute: [SELF, depth] }, 1] }
            action:
              - call_operation: { operation: Scale.grow, inputs: { by: { $get_property: [SELF, most] } } }
          bad:
            event: change
            condition: { $greater_than: [{ $get_attribute: [SELF, dept] }, 1] }
                                                                  #^^^ error[unknown-attribute]: `Queue` has no attribute `dept`
                                                                  #| hint: did you mean `depth`?
                                                                  #| fix: Change to `depth`
            action:
              - call_operation: { operation: Scale.grow, inputs: { by: much } }
                                                                       #^^^ error[wrong-value-type]: `by` takes an integer, but this is the string `much`
              - call_operation: Scale.grow
                                #^^^^^^^^^ error[missing-property]: `Scale.grow` needs the input `by`, and nothing gives it a value
                                #| hint: it is defined here
              - inline: { workflow: drain, inputs: { rate: fast } }
                                                           #^^^ error[wrong-value-type]: `rate` takes an integer, but this is the string `fast`
