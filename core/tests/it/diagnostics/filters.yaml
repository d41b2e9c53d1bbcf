# case: a filter beside a target that is named
topology_template:
  inputs:
    cpus: { type: integer, default: 1 }
  node_templates:
    vm: { type: Compute, capabilities: { host: { properties: { num_cpus: 2 } } } }
    passes:
      type: WebServer
      requirements:
        - host: { node: vm, node_filter: { capabilities: [host: { properties: [num_cpus: { get_input: cpus }] }] } }
                        #^ warning[unmet-filter]: `vm` does not pass the node filter of `host`
                        #| hint: `vm` has `num_cpus` at `2`, which is not equal to `1`
                        #| hint: that is with the defaults of the inputs
                            #^^^^^^^^^^ warning[misplaced-keyname]: `vm` is a node template, so a `node_filter` has nothing to choose
                            #| hint: remove the filter, or write a node type as the `node`
    fails:
      type: WebServer
      requirements:
        - host: { node: vm, node_filter: { capabilities: [host: { properties: [num_cpus: { greater_than: 2 }] }] } }
                        #^ error[unmet-filter]: `vm` does not pass the node filter of `host`
                        #| hint: `vm` has `num_cpus` at `2`, which is not greater than `2`

# case: operands that are computed
topology_template:
  inputs:
    words: { type: list, entry_schema: string }
    cpus: { type: integer }
    counts: { type: list, entry_schema: integer }
  node_templates:
    web:
      type: WebServer
      requirements:
        - host:
          #^^^ info[open-requirement]: no node here fits `host`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Compute` that passes its filter
            node_filter:
              capabilities:
                - host:
                    properties:
                      - num_cpus: { equal: { get_input: words } }
                                             #^^^^^^^^ error[wrong-value-type]: `num_cpus` is of type `integer`, but this `get_input` gives `list` of `string`
                      - num_cpus: { in_range: [{ get_input: cpus }, { concat: [ma, ny] }] }
                                                                    #^^^^^^^^^^^^^^^^^^^ error[wrong-value-type]: `num_cpus` takes a number, but this is the string `many`
                      - num_cpus: { valid_values: { get_input: counts } }
                      - num_cpus: { greater_than: { get_input: cpus } }
                      - mem_size: { greater_than: { concat: [4, " GB"] } }
                      - mem_size: { greater_than: { concat: [4, " GHz"] } }
                                                  #^^^^^^^^^^^^^^^^^^^^^^ error[wrong-value-type]: `mem_size` takes a size such as `4 GB`, but this is the string `4 GHz`

# case: a node whose value only a deployment has
topology_template:
  inputs:
    cpus: { type: integer }
  node_templates:
    known: { type: Compute, capabilities: { host: { properties: { num_cpus: 2 } } } }
    unknown: { type: Compute, capabilities: { host: { properties: { num_cpus: { get_input: cpus } } } } }
    web:
      type: WebServer
      requirements:
        - host: { node_filter: { capabilities: [host: { properties: [num_cpus: 2] }] } }
          #^^^ info[open-requirement]: only a deployment can tell which nodes fit `host`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Compute` that passes its filter
