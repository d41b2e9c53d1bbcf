# case: counts
imports: [types.yaml]
service_template:
  inputs:
    many: { type: integer }
    name: { type: string }
  node_templates:
    quay: { type: Quay, count: 2 }
    none: { type: Quay, count: -1 }
                               #^ error[invalid-occurrences]: `count` takes an integer of 0 or more, but this is the number `-1`
    named: { type: Quay, count: { $get_input: name } }
                                  #^^^^^^^^^ error[wrong-value-type]: `count` is of type `integer`, but this `$get_input` gives `string`
    unassigned: { type: Ferry }
    later: { type: Ferry, requirements: [berth: { node: quay, count: { $get_input: many } }] }
    paired: { type: Ferry, requirements: [berth: [quay, $node_index], berth: { node: [quay, 1] }] }
    greedy: { type: Ferry, requirements: [berth: { node: quay, count: 3 }, berth: quay] }
                                                                           #^^^^ error[too-many-relationships]: this brings `berth` to 4 relationships, but it may have at most 3
                                                                           #| hint: its `count_range` is `[2, 3]`
    shy: { type: Ferry, requirements: [berth: quay, berth: { node: quay, optional: true }] }
                                       #^^^^ error[too-few-relationships]: `berth` needs at least 2 relationships that are not optional, but has 1
                                       #| hint: its `count_range` is `[2, 3]`
    lost: { type: Ferry, requirements: [berth: [quay, 2], berth: [quay], berth: [Quay, 0]] }
                                                      #^ error[unknown-target]: `quay` has the count 2, so no node has the index 2
                                                                 #^^^^^ error[wrong-shape]: a target in a list is the name of a node template and an index
                                                                         #^^^^ info[open-requirement]: several nodes fit `berth`, so an orchestrator has to choose its target
                                                                         #| hint: it asks for a node of type `Quay` with a capability of type `Berth`
                                                                                       #^ error[unknown-target]: `Quay` is a node type, and only the nodes of a template have an index
# file: types.yaml
capability_types:
  Berth: {}
relationship_types:
  Moors: {}
node_types:
  Quay:
    capabilities: { berth: Berth }
  Ferry:
    requirements:
      - berth: { capability: Berth, relationship: Moors, count_range: [2, 3] }
# case: filters and allocations
data_types:
  Length: { derived_from: scalar, units: { m: 1, km: 1000 } }
capability_types:
  Berth:
    properties:
      length: { type: Length }
      depth: { type: integer, default: 9 }
      name: { type: string, default: a }
relationship_types:
  Moors: {}
node_types:
  Quay:
    capabilities: { berth: Berth }
  Ship:
    properties:
      draught: { type: integer, default: 3 }
    requirements:
      - berth:
          capability: Berth
          relationship: Moors
          node_filter:
            $greater_than:
              - $get_property: [SELF, CAPABILITY, depth]
              - $get_property: [SELF, SOURCE, draught]
service_template:
  node_templates:
    quay: { type: Quay, capabilities: { berth: { properties: { length: 0.3 km } } } }
    bare: { type: Quay }
    #^^^ error[missing-property]: the capability `berth` of `bare` lacks the required property `length`
    #| hint: it takes a value of type `Length`
    tanker: { type: Ship, properties: { draught: 14 }, requirements: [berth: quay] }
                                                                             #^^^ error[unmet-filter]: `quay` does not pass the node filter of `berth`
                                                                             #| hint: `{ $greater_than: [{ $get_property: [SELF, CAPABILITY, depth] }, { $get_property: [SELF, SOURCE, draught] }] }` is false
    picky:
      type: Ship
      requirements:
        - berth:
            node: quay
                  #^^^ error[unmet-filter]: `quay` does not pass the node filter of `berth`
                  #| hint: `{ $equal: [{ $get_property: [SELF, CAPABILITY, name] }, b] }` is false
            node_filter: { $equal: [{ $get_property: [SELF, CAPABILITY, name] }, b] }
    pair: { type: Ship, count: 2, requirements: [berth: { node: quay, allocation: { length: 150 m } }] }
    last: { type: Ship, requirements: [berth: { node: quay, allocation: { length: 1 m } }] }
                                                                          #^^^^^ error[invalid-allocation]: with this, more `length` is allocated than `quay` has
                                                                          #| hint: its capability `berth` has `0.3 km`
    odd:
      type: Ship
      requirements:
        - berth: { node: quay, allocation: { name: a, lenght: 1 m, cranes: 1, depth: deep } }
                                             #^^^ error[invalid-allocation]: `name` is of type `string`, and only numbers and scalars can be allocated
                                                      #^^^^^ error[invalid-allocation]: `Berth` has no property `lenght`
                                                      #| hint: did you mean `length`?
                                                      #| fix: Change to `length`
                                                                   #^^^^^ warning[invalid-allocation]: `Berth` has no property `cranes`
                                                                   #| hint: the choices are `length`, `depth` and `name`
                                                                                     #^^^ error[wrong-value-type]: `depth` takes an integer, but this is the string `deep`
# case: what relationships and capabilities allow
capability_types:
  Berth: { valid_relationship_types: [Moors] }
  Hook: {}
relationship_types:
  Link:
    attributes:
      tension: { type: float }
  Moors: { derived_from: Link, valid_source_node_types: [Tug], valid_target_node_types: [Pier] }
  Tows: { derived_from: Link, valid_capability_types: [Hook] }
  Rafts: { derived_from: Link }
  Other: {}
node_types:
  Quay:
    capabilities: { berth: Berth, hook: Hook }
  Pier: { derived_from: Quay }
  Ship:
    requirements:
      - berth: { capability: Berth, relationship: Link }
      - named: { capability: hook, node: Quay, relationship: Link }
  Tug: { derived_from: Ship }
service_template:
  node_templates:
    quay: { type: Quay }
    pier: { type: Pier }
    ship: { type: Ship, requirements: [berth: { node: pier, relationship: Moors }] }
                                                                          #^^^^ error[wrong-source-type]: `Moors` starts only at nodes of type `Tug`, but `ship` is of type `Ship`
    tug:
      type: Tug
      requirements:
        - berth: { node: pier, relationship: { type: Moors, attributes: { tension: high } } }
                                                                                   #^^^ error[wrong-value-type]: `tension` takes a number, but this is the string `high`
        - berth: { node: quay, relationship: Moors }
                         #^^^ error[wrong-target-type]: `Moors` ends only at nodes of type `Pier`, but `quay` is of type `Quay`
        - berth: { node: quay, relationship: Tows }
                                             #^^^ error[missing-capability]: `Tows` must end at a capability of type `Hook`, but `berth` is of type `Berth`
        - berth: { node: quay, relationship: Rafts }
                                             #^^^^ error[wrong-relationship-type]: the capability `berth` only takes relationships of type `Moors`, but this is of type `Rafts`
        - berth: { node: quay, relationship: Other }
                                             #^^^^ error[wrong-relationship-type]: `berth` is defined with `Link`, and `Other` does not derive from that
        - berth: { capability: Hook }
          #^^^^ info[open-requirement]: no node here fits `berth`, so an orchestrator has to choose its target
          #| hint: it asks for a node with a capability of type `Hook`
                               #^^^ error[missing-capability]: `berth` needs a capability of type `Berth`, and `Hook` does not derive from that
        - named: { node: quay, capability: berth }
                                           #^^^^ error[invalid-refinement]: the requirement is defined for the capability `hook`, and that may not be changed
                                           #| hint: it is chosen here
                                           #| fix: Change to `hook`
        - named: { node: quay, directives: [internal, extern] }
                                                      #^^^^^ error[wrong-shape]: `extern` is not one of `internal` and `external`
                                                      #| hint: did you mean `external`?
                                                      #| fix: Change to `external`
# case: directives and copies
node_types:
  Ship:
    properties:
      crew: { type: integer }
service_template:
  node_templates:
    found:
    #^^^^ info[no-substitute]: no template at hand can substitute `found`
      type: Ship
      directives: [select, substitute, create]
      node_filter: { $greater_than: [{ $get_property: [SELF, crew] }, 2] }
    idle: { type: Ship, node_filter: { $equal: [{ $get_property: [SELF, crwe] }, 2] } }
    #^^^ warning[misplaced-keyname]: `idle` has a `node_filter`, which counts only with the directive `select`
                                                                        #^^^ error[unknown-property]: `Ship` has no property `crwe`
                                                                        #| hint: did you mean `crew`?
                                                                        #| fix: Change to `crew`
    first: { type: Ship, directives: [borrow], properties: { crew: 1 } }
                                      #^^^^^ error[wrong-shape]: the standard has no directive `borrow`
                                      #| hint: the choices are `create`, `select` and `substitute`
    second: { copy: found }
    #^^^^^ info[no-substitute]: no template at hand can substitute `second`
    third: { copy: second }
    #^^^^ info[no-substitute]: no template at hand can substitute `third`
                   #^^^^^ error[invalid-copy]: `second` is itself a copy, and the standard only lets an original be copied
# case: workflows
interface_types:
  Care:
    inputs:
      dock: { type: string }
    operations:
      paint:
        inputs:
          coats: { type: integer }
          colour: { type: string, default: red }
node_types:
  Ship:
    attributes:
      state: { type: string }
    interfaces:
      care: { type: Care }
service_template:
  node_templates:
    ship: { type: Ship }
    docked: { type: Ship, interfaces: { care: { inputs: { dock: north } } } }
  workflows:
    refit:
      inputs:
        name: { type: string }
      precondition: { $equal: [{ $get_attribute: [ship, stat] }, idle] }
                                                        #^^^ error[unknown-attribute]: `Ship` has no attribute `stat`
                                                        #| hint: did you mean `state`?
                                                        #| fix: Change to `state`
      outputs:
        state: [ship, state]
      steps:
        sound:
          target: docked
          filter: [{ $equal: [{ $get_attribute: [SELF, state] }, idle] }]
          activities:
            - call_operation: { operation: care.paint, inputs: { coats: 2 } }
          on_success: faulty
        faulty:
          target: ship
          filter: [state: idle]
                   #^^^^ error[invalid-constraint]: a condition has to give a boolean, but this is a map
                   #| hint: a condition is a call, such as `{ $greater_than: [$value, 0] }`
          activities:
            - call_operation: { operation: care.paint, inputs: { coats: { $get_input: name } } }
                                           #^^^^^^^^^ error[missing-property]: `care.paint` needs the input `dock`, and nothing gives it a value
                                           #| hint: it is defined here
                                                                          #^^^^^^^^^ error[wrong-value-type]: `coats` is of type `integer`, but this `$get_input` gives `string`
            - call_operation: { operation: care.paint, inputs: { dock: a, caots: 1 } }
                                                                          #^^^^ error[unknown-input]: `care.paint` has no input `caots`
                                                                          #| hint: did you mean `coats`?
                                                                          #| fix: Change to `coats`
            - { set_state: started, delegate: deploy }
              #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[wrong-shape]: an activity is exactly one of `delegate`, `set_state`, `call_operation` and `inline`
            - inline: refit
                      #^^^^ error[missing-property]: `refit` needs the input `name`, and nothing gives it a value
                      #| hint: it is defined here
                      #^^^^ warning[dependency-cycle]: the workflow `refit` inlines itself, so it cannot finish
                      #| hint: the cycle is `refit` → `refit`
# case: substitution
capability_types:
  Berth:
    properties:
      depth: { type: integer, default: 9 }
  Power: {}
relationship_types:
  Uses:
    properties:
      cable: { type: string, default: a }
interface_types:
  Care: { operations: { paint: {} } }
node_types:
  Harbour:
    properties:
      name: { type: string }
    attributes:
      ships: { type: integer }
    capabilities: { berth: Berth }
    requirements:
      - power: { capability: Power, relationship: Uses, count_range: [1, 3] }
    interfaces:
      care: { type: Care }
  Crane:
    capabilities: { power: Power }
    requirements:
      - power: { capability: Power, relationship: Uses, count_range: [1, 1] }
service_template:
  inputs:
    name: { type: string }
    depth: { type: integer }
    cables: { type: list, entry_schema: string }
    forgotten: { type: string }
    #^^^^^^^^ error[invalid-substitution]: the input `forgotten` is required, and no property is mapped to it
    #| hint: map a property to it under `substitution_mappings`, or give it a default
  outputs:
    ships: { type: string, value: none }
  node_templates:
    grid: { type: Crane, directives: [select] }
    north: { type: Crane }
    south: { type: Crane }
    wired: { type: Crane, requirements: [power: north] }
  substitution_mappings:
    node_type: Harbour
    substitution_filter: { $equal: [{ $get_property: [SELF, name] }, 1] }
                                                                     #^ error[invalid-arguments]: `$equal` takes a value of type `string` here, but this is the number `1`
                                                                     #| hint: quotes make it a string
                                                                     #| fix: Put it in quotes
    properties:
      name: name
      [CAPABILITY, berth, depth]: depth
      [RELATIONSHIP, power, ALL, cable]: cables
    attributes:
      ships: ships
             #^^^^ error[invalid-substitution]: `ships` is of type `integer`, but the output `ships` is of type `string`
      [CAPABILITY, breth, depth]: shisp
                   #^^^^ error[unknown-capability]: `Harbour` has no capability `breth`
                   #| hint: did you mean `berth`?
                   #| fix: Change to `berth`
                                  #^^^^ error[unknown-output]: there is no output `shisp`
                                  #| hint: did you mean `ships`?
                                  #| fix: Change to `ships`
    capabilities:
      berth: [north, power]
                     #^^^^ error[invalid-substitution]: `berth` is a capability of type `Berth`, but it is mapped to one of type `Power`
    requirements:
      - power: [grid, [north, power]]
        #^^^^ warning[invalid-substitution]: `power` is mapped 5 times, but a node has at most 3 of it
      - [power, 3]: [south, power]
      - [power, UNBOUNDED]: north
                            #^^^^ error[invalid-substitution]: `north` is not a selectable node
                            #| hint: give it `directives: [select]`, or map to `[north, requirement]`
      - power: [wired, power]
        #^^^^ error[invalid-substitution]: an earlier mapping has taken all that remains of `power`
                       #^^^^ error[invalid-substitution]: `power` of `wired` has its target, so nothing can be mapped to it
    interfaces:
      care: { pain: deploy }
              #^^^ error[unknown-operation]: `Care` has no operation `pain`
              #| hint: did you mean `paint`?
              #| fix: Change to `paint`
      other: {}
      #^^^^ error[unknown-interface]: `Harbour` has no interface `other`
      #| hint: there is only `care`
# case: forms of mappings
node_types:
  Harbour:
    properties:
      name: { type: string }
service_template:
  inputs:
    name: { type: string }
  node_templates: {}
  substitution_mappings:
    node_type: Harbour
    properties:
      name: [name]
            #^^^^^ warning[outdated-form]: TOSCA 2.0 names the input without a list around it
            #| fix: Remove the brackets
      [SELF, name]: name
      #^^^^^^^^^^^ error[wrong-shape]: a list that is mapped is `[CAPABILITY, capability, name]` or `[RELATIONSHIP, requirement, index, name]`
    attributes:
      name: [a, b]
            #^^^^^ error[wrong-shape]: a mapping takes the name of an output, but this is a list
    requirements:
      - [power, many]: a
        #^^^^^^^^^^^^ error[wrong-shape]: a list that is mapped is a requirement, and a count or `UNBOUNDED`
      - power: [[a, b, c]]
                #^^^^^^^^ error[wrong-shape]: a requirement is mapped to `[node, requirement]`, or to a selectable node
