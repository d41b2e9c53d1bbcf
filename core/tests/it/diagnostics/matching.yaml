# case: one candidate is a match, and several or none are open
topology_template:
  node_templates:
    small: { type: Compute, capabilities: { host: { properties: { num_cpus: 1 } } } }
    large: { type: Compute, capabilities: { host: { properties: { num_cpus: 8 } } } }
    any: { type: DBMS, requirements: [host: Compute] }
                                      #^^^ info[open-requirement]: several nodes fit `host`, so an orchestrator has to choose its target
                                      #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Compute`
    one:
      type: WebServer
      requirements:
        - host: { node_filter: { capabilities: [host: { properties: [num_cpus: { greater_than: 4 }] }] } }
        - dependency: { capability: Endpoint.Database }
          #^^^^^^^^^ info[open-requirement]: no node here fits `dependency`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Root` with a capability of type `tosca.capabilities.Endpoint.Database`

# case: a cycle of dependencies
topology_template:
  node_templates:
    a: { type: Compute, requirements: [dependency: b] }
                                                   #^ warning[dependency-cycle]: `a` depends on itself, so there is no order to deploy in
                                                   #| hint: the cycle is `a` → `b` → `c` → `a`
    b: { type: Compute, requirements: [dependency: c] }
    c: { type: WebServer, requirements: [host: a] }

# case: cycles of values
topology_template:
  inputs:
    echo: { type: string, default: { get_input: echo } }
                                   #^^^^^^^^^^^^^^^^^^ error[value-cycle]: `echo` needs its own value
                                   #| hint: the cycle is `echo` → `echo`
  node_templates:
    a: { type: DBMS, properties: { port: { get_property: [b, port] } } }
                                         #^^^^^^^^^^^^^^^^^^^^^^^^^^ error[value-cycle]: `a.port` needs its own value
                                         #| hint: the cycle is `a.port` → `b.port` → `a.port`
    b: { type: DBMS, properties: { port: { get_property: [a, port] } } }
    behind: { type: DBMS, properties: { port: { get_property: [a, port] } } }
    parts:
      type: DBMS
      properties:
        admin_credential: { user: root, token: { get_property: [SELF, admin_credential, user] } }

# case: a default that does not suit the property that it flows into
topology_template:
  inputs:
    cpus: { type: integer, default: 0 }
    size: { type: integer, default: 4 }
    broken: { type: integer, default: none }
                                      #^^^ error[wrong-value-type]: `broken` takes an integer, but this is the string `none`
    port: { type: integer, default: 80 }
  node_templates:
    db: { type: Database, properties: { name: { get_input: port }, port: { get_input: broken } } }
    vm:
      type: Compute
      capabilities:
        host: { properties: { num_cpus: { get_input: cpus }, mem_size: { get_input: size } } }
                                        #^^^^^^^^^^^^^^^^^^ warning[constraint-violated]: `num_cpus` must be at least `1`, but it is `0`
                                        #| hint: this comes from its `greater_or_equal` constraint
                                        #| hint: it comes from the default of the input `cpus`
                                                                         #^^^^^^^^ error[wrong-value-type]: `mem_size` is of type `scalar-unit.size`, but this `get_input` gives `integer`

# case: substitutes
imports: [types.yaml]
topology_template:
  node_templates:
    fast: { type: Cache, directives: [substitute], properties: { kind: memory } }
    slow: { type: Cache, directives: [substitute], properties: { kind: disk } }
    #^^^ info[no-substitute]: no template at hand can substitute `slow`
    #| hint: `lib/memory.yaml` is not for `slow`, which has `kind` at `disk`, which is not equal to `memory`
    #| hint: `lib/needy.yaml` needs the input `licence`, which no property is mapped to
# file: types.yaml
node_types:
  Cache: { derived_from: Root, properties: { kind: { type: string } } }
# file: lib/memory.yaml
imports: [../types.yaml]
topology_template:
  substitution_mappings:
    node_type: Cache
    substitution_filter: { properties: [kind: { equal: memory }] }
# file: lib/needy.yaml
imports: [../types.yaml]
topology_template:
  inputs: { licence: { type: string } }
  substitution_mappings: { node_type: Cache }

# case: an input of a type that does not suit the property
topology_template:
  inputs: { port: { type: string }, release: { type: string } }
  node_templates:
    dbms: { type: DBMS, properties: { port: { get_input: port }, component_version: { get_input: release } } }
                                              #^^^^^^^^ warning[wrong-value-type]: `port` is of type `integer`, but this `get_input` gives `string`
                                              #| hint: only some values will do, and only if the tool converts them

# case: workflows that cannot finish, and an operation that no target has
topology_template:
  node_templates:
    vm: { type: Compute }
  workflows:
    again:
      steps:
        one: { target: vm, activities: [inline: again], on_success: [two] }
                                                #^^^^ warning[dependency-cycle]: the workflow `again` inlines itself, so it cannot finish
                                                #| hint: the cycle is `again` → `again`
                                                                     #^^ warning[dependency-cycle]: the step `one` follows itself, so it cannot finish
                                                                     #| hint: the cycle is `one` → `two` → `one`
        two: { target: vm, activities: [set_state: started], on_success: [one] }
        retry: { target: vm, activities: [delegate: deploy], on_failure: [retry] }
  policies:
    - heal:
        type: tosca.policies.Root
        targets: [vm]
        triggers:
          down: { event: down, action: [call_operation: Standard.stop, call_operation: Standard.strat, call_operation: Pool.grow] }
                                                                                       #^^^^^^^^^^^^^ error[unknown-operation]: `tosca.nodes.Compute` has no operation `Standard.strat`
                                                                                       #| hint: did you mean `Standard.start`?
                                                                                       #| fix: Change to `Standard.start`
                                                                                                                       #^^^^^^^^ warning[unknown-operation]: `tosca.nodes.Compute` has no operation `Pool.grow`
                                                                                                                       #| hint: the choices are `Standard.create`, `Standard.configure`, `Standard.start`, `Standard.stop` and `Standard.delete`
