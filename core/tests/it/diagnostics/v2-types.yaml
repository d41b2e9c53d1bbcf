# case: properties, attributes and fixed values are only narrowed
node_types:
  Ship:
    properties:
      flag: { type: string, value: NL }
      name: { type: string, value: Anna }
      crew: { type: integer, default: 4 }
    attributes:
      speed: { type: float }
  Tug:
    derived_from: Ship
    properties:
      flag: DE
            #^ error[fixed-value]: `flag` has a fixed value, which cannot be changed
            #| hint: it is fixed to the string `NL`
      name: { description: Its name. }
      #^^^ error[fixed-value]: `name` has a fixed value, and cannot be refined further
      #| hint: it refines this definition
      crew: { required: false }
                        #^^^^ error[invalid-refinement]: `crew` is inherited as required, and cannot be made optional
                        #| hint: it refines this definition
    attributes:
      speed: { type: string }
                     #^^^^^ error[invalid-refinement]: `speed` is inherited as `float`, and `string` does not derive from that
                     #| hint: it refines this definition
service_template:
  node_templates:
    ship: { type: Ship, properties: { flag: NL } }
                                            #^ error[fixed-value]: `flag` has a fixed value, and may not be assigned
                                            #| hint: it is fixed to the string `NL`
# case: lists of valid types are only narrowed
node_types:
  Ship: {}
  Tug: { derived_from: Ship }
  Quay:
    capabilities:
      berth: { type: Berth, valid_source_node_types: [Quay], valid_relationship_types: [Tows] }
                                                      #^^^ error[invalid-refinement]: `Quay` is not a valid source type of `Berth`
                                                                                        #^^^ error[invalid-refinement]: the inherited list allows only `Moors`, and `Tows` does not derive from that
                                                                                        #| hint: a list of valid types may be narrowed, but not widened
capability_types:
  Berth: { valid_source_node_types: [Ship], valid_relationship_types: [Moors] }
  Small: { derived_from: Berth, valid_source_node_types: [Tug, Quay] }
                                                               #^^^ error[invalid-refinement]: the inherited list allows only `Ship`, and `Quay` does not derive from that
                                                               #| hint: a list of valid types may be narrowed, but not widened
  Hook: {}
relationship_types:
  Tows: { valid_capability_types: [Ship] }
                                   #^^^ error[unknown-type]: there is no capability type `Ship`
                                   #| hint: `Ship` is a node type
  Moors: { valid_capability_types: [Berth], valid_target_node_types: [Quay] }
  Rafts: { derived_from: Moors, valid_capability_types: [Hook], valid_target_node_types: [Ship] }
                                                         #^^^ error[invalid-refinement]: the inherited list allows only `Berth`, and `Hook` does not derive from that
                                                         #| hint: a list of valid types may be narrowed, but not widened
                                                                                          #^^^ error[invalid-refinement]: the inherited list allows only `Quay`, and `Ship` does not derive from that
                                                                                          #| hint: a list of valid types may be narrowed, but not widened
group_types:
  Fleet: { members: [Ship] }
  Port: { derived_from: Fleet, members: [Quay] }
                                         #^^^ error[invalid-refinement]: the inherited list allows only `Ship`, and `Quay` does not derive from that
                                         #| hint: a list of valid types may be narrowed, but not widened
policy_types:
  Watch:
    targets: [Fleet]
    triggers:
      storm: { event: wind, action: [set_state: stopped] }
  Night:
    derived_from: Watch
    targets: [Tug]
              #^^ error[invalid-refinement]: the inherited list allows only `Fleet`, and `Tug` does not derive from that
              #| hint: a list of valid types may be narrowed, but not widened
    triggers:
      storm: { event: rain, condition: 1, action: [set_state: stopped] }
      #^^^^ error[invalid-refinement]: the trigger `storm` is inherited, and may not be changed
      #| hint: it is defined here
                                       #^ error[invalid-constraint]: a condition has to give a boolean, but this is the number `1`
                                       #| hint: a condition is a call, such as `{ $greater_than: [$value, 0] }`
# case: capability and requirement definitions
capability_types:
  Berth:
    properties:
      depth: { type: integer, default: 9 }
  Hook: {}
relationship_types:
  Moors:
    properties:
      ropes: { type: integer }
  Tows: {}
node_types:
  Quay:
    capabilities:
      north: { type: Berth, properties: { depth: 12, width: { type: integer } } }
                                                     #^^^^ error[unknown-property]: `Berth` has no property `width`
                                                     #| hint: there is only `depth`
      south: Berth
  Pier:
    derived_from: Quay
    capabilities: { south: Hook }
                           #^^^ error[invalid-refinement]: `south` is inherited with `Berth`, and `Hook` does not derive from that
                           #| hint: it refines this definition
  Ship:
    requirements:
      - berth:
          capability: north
          node: Quay
          count_range: [1, 2]
          relationship:
            type: Moors
            properties: { ropes: { default: many }, chains: { default: 1 } }
                                            #^^^ error[wrong-value-type]: `ropes` takes an integer, but this is the string `many`
                                                    #^^^^^ error[unknown-property]: `Moors` has no property `chains`
                                                    #| hint: there is only `ropes`
            interfaces: { care: {} }
                          #^^^ error[unknown-interface]: `Moors` has no interface `care`
      - slip: { capability: nroth, node: Quay, relationship: Moors }
                            #^^^^ error[unknown-capability]: there is no capability or capability type `nroth`
                            #| hint: did you mean `north`?
                            #| fix: Change to `north`
      - name: { capability: north, relationship: Moors }
                            #^^^^ error[unknown-type]: there is no capability type `north`
                            #| hint: define it under `capability_types`, or import the file that does
      - hook: { capability: Hook, node: Quay, relationship: Tows }
                                        #^^^ warning[missing-capability]: `Quay` has no capability of type `Hook`
      - short: Hook
        #^^^^ warning[missing-keyname]: the requirement `short` needs the keyname `relationship`
      - range: { capability: Hook, relationship: Tows, count_range: ["1", 2] }
                                                                     #^^ error[invalid-occurrences]: this bound is an integer of 0 or more, but here it is the string `1`
  Tug:
    derived_from: Ship
    requirements:
      - berth: { capability: south, relationship: Tows, count_range: [0, 2] }
                             #^^^^ error[invalid-refinement]: the requirement is defined for the capability `north`, and that may not be changed
                             #| hint: it is chosen here
                             #| fix: Change to `north`
                                                  #^^^ error[invalid-refinement]: `berth` is inherited with `Moors`, and `Tows` does not derive from that
                                                  #| hint: it refines this definition
                                                                     #^^^^^ error[invalid-refinement]: `[0, 2]` is not within the inherited range, `[1, 2]`
# case: interfaces and their parameters
interface_types:
  Care:
    operations:
      paint:
        inputs:
          coats: { type: integer }
        outputs:
          colour: { type: string }
          shade: [SELF, shade]
          #^^^^ error[misplaced-keyname]: an interface type may not map its output `shade` to an attribute
          #| hint: map it in the node or relationship type that has the interface
      scrub: scrub.sh
      #^^^^ error[misplaced-keyname]: an interface type may not implement its operation `scrub`
      #| hint: implement it in the node or relationship type that has the interface
    notifications:
      leak: {}
  Other: {}
node_types:
  Ship:
    attributes:
      colour: { type: string }
    interfaces:
      Other: {}
      #^^^^ error[missing-keyname]: the interface `Other` needs a `type`
      care:
        type: Care
        operations:
          paint:
            inputs: { coats: 2 }
            outputs:
              colour: [SELF, colour]
              both: { value: 1, mapping: [SELF, color] }
              #^^^ warning[misplaced-keyname]: `both` gets its value from outside, so it cannot have one here
              #| hint: `default` gives the value to use when there is no other
                                #^^^^^^ error[misplaced-keyname]: a parameter has a `value` or a `mapping`, not both
                                                #^^^^ error[unknown-attribute]: `Ship` has no attribute `color`
                                                #| hint: did you mean `colour`?
                                                #| fix: Change to `colour`
          polish: polish.sh
          #^^^^^ error[unknown-operation]: `Care` has no operation `polish`
          #| hint: the choices are `paint`, `scrub` and `leak`
          leak: leak.sh
          #^^^ error[misplaced-keyname]: `leak` is a notification, and belongs under `notifications`
  Tug:
    derived_from: Ship
    interfaces:
      care: { type: Other }
                    #^^^^ error[invalid-refinement]: `care` is inherited with `Care`, and `Other` does not derive from that
                    #| hint: it refines this definition
service_template:
  inputs:
    size: 3
    #^^^ error[misplaced-keyname]: `size` gets its value from outside, so it cannot have one here
    #| hint: `default` gives the value to use when there is no other
  node_templates:
    ship:
      type: Ship
      interfaces:
        care:
          operations:
            paint:
              inputs: { coats: 3, brush: wide }
                               #^ error[fixed-value]: `coats` has a fixed value, and may not be assigned
                               #| hint: it is fixed to the number `2`
              outputs: { colour: [SELF, colour], more: { type: string } }
                         #^^^^^ error[fixed-value]: `colour` has a mapping, and may not get another
                         #| hint: it is mapped here
                                                       #^^^^^^^^^^^^^^^ error[wrong-shape]: `more` takes a list such as `[SELF, attribute]`, but this is a map
# case: artifacts
imports:
  - { url: depot.yaml, namespace: d }
artifact_types:
  Plan:
    properties:
      scale: { type: integer }
node_types:
  Ship:
    artifacts:
      hull: { type: Plan, file: hull.pdf, repository: d:depot, properties: { scale: 50 } }
      deck: { type: Plan, file: deck.pdf, repository: depot, checksum: ab12 }
      #^^^ error[missing-property]: the artifact `deck` lacks the required property `scale`
      #| hint: it takes an integer
                                                      #^^^^ error[unknown-repository]: there is no repository `depot`
                                                      #| hint: there is only `d:depot`
                                                             #^^^^^^^ error[missing-keyname]: a `checksum` needs a `checksum_algorithm` beside it
  Tug:
    derived_from: Ship
    artifacts:
      hull: { file: tug.pdf }
      #^^^ warning[missing-keyname]: the artifact `hull` replaces the inherited one whole, so it needs a `type`
functions:
  draw:
    signatures:
      - implementation: { primary: { file: draw.sh } }
                                     #^^^ error[missing-keyname]: an artifact definition needs the keyname `type`
# file: depot.yaml
repositories:
  depot: https://example.org/depot
