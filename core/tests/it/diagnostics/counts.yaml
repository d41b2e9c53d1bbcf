# case: the occurrences of assignments add up
node_types:
  Balancer:
    derived_from: Root
    requirements:
      - backend: { capability: Endpoint, occurrences: [0, 3] }
topology_template:
  node_templates:
    fits:
      type: Balancer
      requirements:
        - backend: { node: Compute, occurrences: [2, 3] }
          #^^^^^^ info[open-requirement]: no node here fits `backend`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Endpoint`
        - backend: { node: Compute, occurrences: [1, 3] }
          #^^^^^^ info[open-requirement]: no node here fits `backend`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Endpoint`
        - backend: { node: Compute, occurrences: [0, 3] }
          #^^^^^^ info[open-requirement]: no node here fits `backend`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Endpoint`
    greedy:
      type: Balancer
      requirements:
        - backend: { node: Compute, occurrences: [2, 2] }
          #^^^^^^ info[open-requirement]: no node here fits `backend`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Endpoint`
        - backend: { node: Compute, occurrences: [2, 2] }
          #^^^^^^ error[too-many-relationships]: this brings `backend` to 4 relationships, but it may have at most 3
          #| hint: its occurrences are `[0, 3]`
          #^^^^^^ info[open-requirement]: no node here fits `backend`, so an orchestrator has to choose its target
          #| hint: it asks for a node of type `tosca.nodes.Compute` with a capability of type `tosca.capabilities.Endpoint`
# case: a template narrows the occurrences of a capability
topology_template:
  node_templates:
    vm:
      type: Compute
      capabilities:
        host: { occurrences: [1, 1] }
    a: { type: DBMS, requirements: [{ host: vm }] }
    b: { type: DBMS, requirements: [{ host: vm }] }
                                      #^^^ error[too-many-relationships]: more relationships end at the capability `host` of `vm` than its occurrences, `[1, 1]`, allow
                                      #| hint: they are defined here
# case: several nodes from one template
topology_template:
  inputs:
    sites: { type: integer }
    ports: { type: list, entry_schema: integer }
  node_templates:
    good:
      type: DBMS
      occurrences: [1, UNBOUNDED]
      instance_count: { get_input: sites }
      properties:
        port: { get_input: [ports, INDEX] }
    many: { type: Compute, occurrences: [1, 3], instance_count: 4 }
                                                                #^ error[invalid-occurrences]: `instance_count` is 4, which is not within the occurrences `[1, 3]`
    unbounded: { type: Compute, instance_count: 2 }
                                                #^ warning[invalid-occurrences]: `instance_count` is 2, but a node template without `occurrences` makes one node
    word: { type: Compute, occurrences: [3, 1], instance_count: few }
                                        #^^^^^ error[invalid-occurrences]: the lower bound is greater than the upper bound
                                                                #^^ error[invalid-occurrences]: `instance_count` takes an integer of 0 or more, but this is the string `few`
    unknown: { type: Compute, occurrences: [1, 3], instance_count: { get_input: site } }
                                                                                #^^^ error[unknown-input]: there is no input `site`
                                                                                #| hint: did you mean `sites`?
                                                                                #| fix: Change to `sites`
    reader:
      type: DBMS
      attributes:
        tosca_id: { get_attribute: [many, private_address] }
# case: they came with 1.3
tosca_definitions_version: tosca_simple_yaml_1_2
topology_template:
  node_templates:
    vm: { type: Compute, occurrences: [1, 3] }
                         #^^^^^^^^^^ error[later-keyname]: a node template has no keyname `occurrences` in TOSCA 1.2
                         #| hint: it came with TOSCA 1.3
# case: and 2.0 has `count`
tosca_definitions_version: tosca_2_0
node_types:
  Site: {}
service_template:
  node_templates:
    site: { type: Site, instance_count: 2 }
                        #^^^^^^^^^^^^^ error[outdated-form]: a node template has no keyname `instance_count` in TOSCA 2.0
                        #| hint: `count` gives the number of nodes
# case: the instances of a scalable node are in order
topology_template:
  inputs:
    most: { type: integer, default: 1 }
  node_templates:
    good:
      type: Compute
      capabilities:
        scalable:
          properties: { min_instances: 2, default_instances: 2, max_instances: { get_input: most } }
                                       #^ warning[constraint-violated]: `min_instances` is 2, which is more than `max_instances`, 1
                                       #| hint: it comes from the default of the input `most`
    above:
      type: Compute
      capabilities:
        scalable:
          properties: { min_instances: 2, max_instances: 3, default_instances: 9 }
                                                                               #^ error[constraint-violated]: `default_instances` is 9, which is more than `max_instances`, 3
    below:
      type: Compute
      capabilities:
        scalable:
          properties: { min_instances: 2, max_instances: 3, default_instances: 1 }
                                                                               #^ error[constraint-violated]: `default_instances` is 1, which is less than `min_instances`, 2
    no_maximum:
      type: Compute
      capabilities:
        scalable:
          properties: { min_instances: 2 }
                                       #^ warning[constraint-violated]: `min_instances` is 2, which is more than `max_instances`, 1
                                       #| hint: that is the default of `max_instances`; set it too
