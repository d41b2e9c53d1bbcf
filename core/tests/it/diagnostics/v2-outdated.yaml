# case: keynames that have another name now
imports:
  - { file: types.yaml, namespace_prefix: t }
      #^^^ error[outdated-form]: an import has no keyname `file` in TOSCA 2.0
      #| hint: it is called `url` now
      #| fix: Change to `url`
                        #^^^^^^^^^^^^^^^ error[outdated-form]: an import has no keyname `namespace_prefix` in TOSCA 2.0
                        #| hint: it is called `namespace` now
                        #| fix: Change to `namespace`
capability_types:
  Berth: { valid_source_types: [Ship] }
           #^^^^^^^^^^^^^^^^^ error[outdated-form]: a capability type has no keyname `valid_source_types` in TOSCA 2.0
           #| hint: it is called `valid_source_node_types` now
           #| fix: Change to `valid_source_node_types`
relationship_types:
  Moors: { valid_target_types: [Berth] }
           #^^^^^^^^^^^^^^^^^ error[outdated-form]: a relationship type has no keyname `valid_target_types` in TOSCA 2.0
           #| hint: it is called `valid_capability_types` now
           #| fix: Change to `valid_capability_types`
node_types:
  Ship:
    requirements:
      - berth: { capability: Berth, relationship: Moors, occurrences: [0, 1] }
                                                         #^^^^^^^^^^ error[outdated-form]: a requirement definition has no keyname `occurrences` in TOSCA 2.0
                                                         #| hint: it is called `count_range` now
                                                         #| fix: Change to `count_range`
  Quay:
    capabilities:
      berth: { type: Berth, occurrences: [0, 4] }
                            #^^^^^^^^^^ error[outdated-form]: a capability definition has no keyname `occurrences` in TOSCA 2.0
                            #| hint: any number of relationships may end at a capability; `allocation` in a requirement assignment limits them
topology_template:
#^^^^^^^^^^^^^^^^ error[outdated-form]: a TOSCA file has no keyname `topology_template` in TOSCA 2.0
#| hint: it is called `service_template` now
#| fix: Change to `service_template`
  node_templates:
    ship:
    #^^^ info[no-substitute]: no template at hand can substitute `ship`
      type: Ship
      directives: [substitutable]
                   #^^^^^^^^^^^^ warning[outdated-form]: the standard has no directive `substitutable`
                   #| hint: did you mean `substitute`?
                   #| fix: Change to `substitute`
      requirements:
        - berth: { node: quay, occurrences: [1, 1] }
                               #^^^^^^^^^^ error[outdated-form]: a requirement assignment has no keyname `occurrences` in TOSCA 2.0
                               #| hint: `count` gives the number of relationships, and `optional: true` lets them be left out
    quay: { type: Quay }
    pier: { type: t:Pier }
# file: types.yaml
node_types:
  Pier: {}
# case: constraints become a validation clause
data_types:
  Draught:
    derived_from: integer
    constraints:
    #^^^^^^^^^^ error[outdated-form]: TOSCA 2.0 has `validation` in the place of `constraints`
    #| hint: write `validation: { $and: [{ $greater_or_equal: [$value, 1] }, { $less_or_equal: [$value, 20] }] }`
    #| fix: Rewrite it for TOSCA 2.0
      - in_range: [1, 20]
  Code:
    derived_from: string
    constraints: [{ min_length: 2 }, { pattern: "[A-Z]+" }, { valid_values: [AB, "C, D"] }]
    #^^^^^^^^^^ error[outdated-form]: TOSCA 2.0 has `validation` in the place of `constraints`
    #| hint: write `validation: { $and: [{ $greater_or_equal: [{ $length: [$value] }, 2] }, { $matches: [$value, "^(?:[A-Z]+)$"] }, { $valid_values: [$value, [AB, "C, D"]] }] }`
    #| fix: Rewrite it for TOSCA 2.0
  Noted:
    derived_from: integer
    constraints:
    #^^^^^^^^^^ error[outdated-form]: TOSCA 2.0 has `validation` in the place of `constraints`
    #| hint: write `validation: { $greater_than: [$value, 0] }`
      # A fix would lose this.
      - greater_than: 0
  Odd:
    derived_from: integer
    constraints: [odd: true]
    #^^^^^^^^^^ error[outdated-form]: TOSCA 2.0 has `validation` in the place of `constraints`
    #| hint: it is written like `validation: { $greater_than: [$value, 0] }`
# case: calls, paths and filters
capability_types:
  Berth:
    properties:
      depth: { type: integer, default: 9 }
relationship_types:
  Moors:
    properties:
      ropes: { type: integer, default: 2 }
node_types:
  Quay:
    properties:
      length: { type: integer, default: 100 }
    attributes:
      state: { type: string }
    capabilities: { berth: Berth }
  Ship:
    properties:
      notes: { type: list, entry_schema: integer, required: false, status: experimental }
                                                                   #^^^^^ warning[outdated-form]: a property definition has no keyname `status` in TOSCA 2.0
                                                                   #| hint: `metadata` can say the same
    requirements:
      - berth: { capability: Berth, relationship: Moors }
service_template:
  inputs:
    size: { type: integer }
  node_templates:
    quay:
      type: Quay
      attributes:
        state: { description: How it is., value: open }
                 #^^^^^^^^^^ warning[outdated-form]: an attribute assignment has no keynames in TOSCA 2.0
                 #| hint: write the value directly after the attribute's name
    ship:
      type: Ship
      properties:
        notes:
          - { get_input: size }
              #^^^^^^^^ error[outdated-form]: a call starts with `$` in TOSCA 2.0
              #| hint: did you mean `$get_input`?
              #| fix: Change to `$get_input`
          - { get_operation_output: [SELF, a, b, c] }
              #^^^^^^^^^^^^^^^^^^^ error[outdated-form]: TOSCA 2.0 has no function `get_operation_output`
              #| hint: map an operation's output to an attribute, and read that with `$get_attribute`
          - { $get_property: [quay, berth, depth] }
                                    #^^^^ warning[outdated-form]: a path in TOSCA 2.0 says that `berth` is a capability
                                    #| hint: put `CAPABILITY` before it
                                    #| fix: Add `CAPABILITY`
          - { $get_property: [SELF, berth, depth] }
                                    #^^^^ warning[outdated-form]: a path in TOSCA 2.0 says that `berth` is a requirement
                                    #| hint: write `RELATIONSHIP, berth`, and then `TARGET` or `CAPABILITY` to go on from the relationship
          - { $get_property: [HOST, length] }
                              #^^^ error[outdated-form]: TOSCA 2.0 has no `HOST`
                              #| hint: follow the requirement, as in `[SELF, RELATIONSHIP, host, TARGET, …]`
      requirements:
        - berth:
            node: quay
            relationship:
              properties:
                ropes: { $get_property: [TARGET, length] }
                                         #^^^^^ warning[outdated-form]: a path does not start with `TARGET` in TOSCA 2.0
                                         #| hint: put `SELF` before it
                                         #| fix: Add `SELF`
        - berth:
            node_filter:
            #^^^^^^^^^^ error[outdated-form]: in TOSCA 2.0, `node_filter` is a condition, not a list of properties
            #| hint: write `node_filter: { $and: [{ $greater_than: [{ $get_property: [SELF, TARGET, length] }, 50] }, { $equal: [{ $get_property: [SELF, TARGET, CAPABILITY, berth, depth] }, 9] }] }`
            #| fix: Rewrite it for TOSCA 2.0
              properties:
                - length: { greater_than: 50 }
              capabilities:
                - berth: { properties: [depth: 9] }
# case: interfaces, artifacts and workflows
interface_types:
  Care:
    paint: {}
    #^^^^ error[outdated-form]: operations do not stand directly under an interface in TOSCA 2.0
    #| hint: move them under `operations`
node_types:
  Ship:
    interfaces:
      care: { type: Care }
    artifacts:
      plan: plan.pdf
            #^^^^^^^ warning[outdated-form]: an artifact has no short form in TOSCA 2.0
            #| hint: give it a `type` and a `file`
service_template:
  node_templates:
    ship:
      type: Ship
      interfaces:
        care:
          type: Care
          #^^^ warning[misplaced-keyname]: an interface has its `type` from the type of its node or relationship
          operations:
            paint:
              implementation: { primary: paint.sh, operation_host: SELF }
                                                   #^^^^^^^^^^^^^ error[outdated-form]: an implementation has no keyname `operation_host` in TOSCA 2.0
                                                   #| hint: where an artifact runs is left to its type
  workflows:
    refit:
      preconditions: []
      #^^^^^^^^^^^^ error[outdated-form]: a workflow has no keyname `preconditions` in TOSCA 2.0
      #| hint: write one condition under `precondition`, such as `{ $equal: [{ $get_attribute: [db, state] }, started] }`
# case: forms of 2.0 in a file of 1.3
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Ship:
    derived_from: tosca.nodes.Root
    properties:
      crew: { type: integer, validation: { $greater_than: [$value, 0] } }
                             #^^^^^^^^^ error[unknown-keyname]: a property definition has no keyname `validation`
                             #| hint: it came with TOSCA 2.0
                             #| fix: Change the version to `tosca_2_0`
    requirements:
      - berth: { capability: tosca.capabilities.Node, count_range: [0, 1] }
                                                      #^^^^^^^^^^ error[unknown-keyname]: a requirement definition has no keyname `count_range`
                                                      #| hint: it came with TOSCA 2.0; TOSCA 1.3 has `occurrences`
                                                      #| fix: Change the version to `tosca_2_0`
                                                      #| fix: Change to `occurrences`
service_template:
#^^^^^^^^^^^^^^^ error[unknown-keyname]: a service template has no keyname `service_template`
#| hint: it came with TOSCA 2.0; TOSCA 1.3 has `topology_template`
#| fix: Change the version to `tosca_2_0`
#| fix: Change to `topology_template`
  inputs:
    size: { type: integer }
  node_templates:
    ship: { type: Ship, properties: { crew: { $get_input: size } } }
                                              #^^^^^^^^^ error[unknown-function]: there is no function `$get_input`
                                              #| hint: did you mean `get_input`?
                                              #| hint: the `$` came with TOSCA 2.0
                                              #| fix: Change to `get_input`
