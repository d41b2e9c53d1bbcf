# case: counts and indices that are computed
capability_types: { Feed: {} }
relationship_types: { Reads: {} }
node_types:
  Source:
    properties: { name: { type: string, default: a } }
    capabilities: { feed: Feed }
  Sink:
    requirements: [feed: { capability: Feed, relationship: Reads, count_range: [2, 3] }]
service_template:
  inputs:
    many: { type: integer, default: 4 }
  node_templates:
    source: { type: Source, count: { $sum: [1, 1] } }
    none: { type: Source, count: { $difference: [1, 2] } }
                                 #^^^^^^^^^^^^^^^^^^^^^^ error[invalid-occurrences]: a count or an index is 0 or more, but this gives `-1`
    right: { type: Sink, requirements: [feed: { node: source, count: 2 }] }
    over: { type: Sink, requirements: [feed: source, feed: { node: source, count: { $sum: [1, 2] } }] }
                                                     #^^^ error[too-many-relationships]: this brings `feed` to 4 relationships, but it may have at most 3
                                                     #| hint: its `count_range` is `[2, 3]`
    under: { type: Sink, requirements: [feed: { node: source, count: { $sum: [1, 0] } }] }
                                        #^^^ error[too-few-relationships]: `feed` needs at least 2 relationships that are not optional, but has 1
                                        #| hint: its `count_range` is `[2, 3]`
    perhaps: { type: Sink, requirements: [feed: { node: source, count: { $get_input: many } }] }
                                          #^^^ warning[too-many-relationships]: this brings `feed` to 4 relationships, but it may have at most 3
                                          #| hint: its `count_range` is `[2, 3]`
                                          #| hint: it comes from the default of the input `many`
    past: { type: Sink, requirements: [feed: source, feed: { node: [source, { $sum: [1, 1] }] }] }
                                                                            #^^^^^^^^^^^^^^^ error[unknown-target]: `source` has the count 2, so no node has the index 2
  outputs:
    second: { value: { $get_property: [right, RELATIONSHIP, feed, 1, TARGET, name] } }
    third: { value: { $get_property: [right, RELATIONSHIP, feed, 2, TARGET, name] } }
                                                                 #^ error[invalid-arguments]: the requirement has no relationship with this index

# case: what is known of a result decides
functions:
  half:
    signatures:
      - arguments: [{ type: integer, validation: { $less_than: [$value, 5] } }]
data_types:
  Mass: { derived_from: scalar, units: { g: 1, kg: 1000 } }
service_template:
  node_templates: {}
  inputs:
    more: { type: list, entry_schema: integer }
  outputs:
    small:
      type: list
      entry_schema: { type: integer, validation: { $less_than: [$value, 5] } }
      value: { $concat: [[1, 9], { $get_input: more }] }
                             #^ error[constraint-violated]: an entry of `small` must be less than `5`, but it is `9`
                             #| hint: this comes from its `validation` clause
    mixed: { type: Mass, value: { $sum: [1 kg, 2 s] } }
                                  #^^^ error[invalid-arguments]: `$sum` is given a unit that the scalar type lacks
    zero: { value: { $quotient: [1, { $difference: [2, 2] }] } }
                     #^^^^^^^^ error[invalid-arguments]: `$quotient` divides by zero
    huge: { value: { $product: [9223372036854775807, 2] } }
                     #^^^^^^^ error[invalid-arguments]: `$product` gives a number that 64 bits cannot hold
    argument: { value: { $half: [{ $sum: [4, 4] }] } }
                                 #^^^^^^^^^^^^^^^ error[constraint-violated]: `$half` here must be less than `5`, but it is `8`
                                 #| hint: this comes from its `validation` clause
    clause: { type: string, validation: { $equal: [{ $token: [$value, ':', 1] }, b] }, value: a }
                                                                                              #^ error[constraint-violated]: `clause` must be such that `{ $equal: [{ $token: [$value, ":", 1] }, b] }` holds, but it is `a`
                                                                                              #| hint: this comes from its `validation` clause

# case: a clause that reads inputs
node_types:
  Pool:
    properties:
      size: { type: integer, validation: { $less_or_equal: [$value, { $get_property: [SELF, most] }] } }
      most: { type: integer }
service_template:
  inputs:
    most: { type: integer, default: 3 }
    least: { type: integer, default: 4, validation: { $less_than: [$value, { $get_input: most }] } }
                                     #^ warning[constraint-violated]: `least` must be less than `{ $get_input: most }`, but it is `4`
                                     #| hint: this comes from its `validation` clause
                                     #| hint: it comes from the default of the input `most`
  node_templates:
    fits: { type: Pool, properties: { size: 3, most: { $get_input: most } } }
    large: { type: Pool, properties: { size: 4, most: { $get_input: most } } }
                                             #^ warning[constraint-violated]: `size` must be at most `{ $get_property: [SELF, most] }`, but it is `4`
                                             #| hint: this comes from its `validation` clause
                                             #| hint: it comes from the default of the input `most`

# case: operations in types
interface_types:
  Probe:
    operations:
      run:
        inputs:
          own: { type: string, value: { $get_attribute: [SELF, state] } }
                                        #^^^^^^^^^^^^^ error[invalid-arguments]: `$get_attribute` has no node to ask in an interface type
                                        #| hint: give the value in the type that has the interface
        outputs:
          load: { type: integer }
node_types:
  Sensor:
    attributes:
      state: { type: string }
    interfaces:
      probe:
        type: Probe
        operations:
          run:
            inputs:
              peer: { $get_attribute: [other, state] }
                                       #^^^^ error[invalid-arguments]: a path in a type starts at `SELF`, but this is the string `other`
                                       #| hint: a type does not know the templates of a topology
            outputs:
              load: [SELF, state]
                    #^^^^^^^^^^^^ error[wrong-value-type]: the output `load` is of type `integer`, but this attribute is of type `string`
