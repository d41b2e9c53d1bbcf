# case: entries and properties are equal by their types, with defaults on both sides
data_types:
  Plan:
    properties:
      disk: { type: scalar-unit.size }
      tier: { type: string, default: basic }
node_types:
  T:
    properties:
      sizes: { type: list, entry_schema: scalar-unit.size, constraints: [equal: [1 GB]] }
      each: { type: list, entry_schema: scalar-unit.time, constraints: [valid_values: [1 m, 1 h]] }
      days: { type: map, entry_schema: timestamp, constraints: [equal: { a: 2024-01-01 }] }
      releases: { type: list, entry_schema: version, constraints: [equal: [1.10]] }
      full: { type: Plan, constraints: [valid_values: [{ disk: 1 GB, tier: basic }]] }
      short: { type: Plan, constraints: [equal: { disk: 1 GB }] }
topology_template:
  node_templates:
    right:
      type: T
      properties:
        sizes: [1000 MB]
        each: [60 s, 1 h]
        days: { a: '2024-01-01T01:00:00+01:00' }
        releases: [1.10.0]
        full: { disk: 1000 MB }
        short: { tier: basic, disk: 1000 MB }
    wrong:
      type: T
      properties:
        sizes: [1 GiB]
               #^^^^^^ error[constraint-violated]: `sizes` must be equal to `[1 GB]`, but it is not
               #| hint: this comes from its `equal` constraint
        each: [60 s, 61 s]
              #^^^^^^^^^^^ error[constraint-violated]: `each` must be one of `1 m` or `1 h`, but it is not
              #| hint: this comes from its `valid_values` constraint
        days: { a: '2024-01-01T01:00:00Z' }
              #^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `days` must be equal to `{ a: 2024-01-01 }`, but it is not
              #| hint: this comes from its `equal` constraint
        releases: [1.1]
                  #^^^^ error[constraint-violated]: `releases` must be equal to `[1.10]`, but it is not
                  #| hint: this comes from its `equal` constraint
        full: { disk: 1 GB, tier: gold }
              #^^^^^^^^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `full` must be equal to `{ disk: 1 GB, tier: basic }`, but it is not
              #| hint: this comes from its `valid_values` constraint
        short: { disk: 1 GB, tier: gold }
               #^^^^^^^^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `short` must be equal to `{ disk: 1 GB }`, but it is not
               #| hint: this comes from its `equal` constraint
# case: a fixed value may be repeated in other words
node_types:
  T:
    properties:
      sizes: { type: list, entry_schema: scalar-unit.size, required: false }
      releases: { type: list, entry_schema: version, required: false }
  Fixed:
    derived_from: T
    properties: { sizes: { value: [1 GB] }, releases: { value: [1.10] } }
topology_template:
  node_templates:
    right: { type: Fixed, properties: { sizes: [1000 MB], releases: [1.10.0] } }
    wrong: { type: Fixed, properties: { releases: [1.1] } }
                                                  #^^^^ error[fixed-value]: `releases` has a fixed value, which cannot be changed
                                                  #| hint: it is fixed to a list
# case: a filter compares entries by their type
node_types:
  Shelf:
    derived_from: tosca.nodes.Root
    properties: { slots: { type: list, entry_schema: scalar-unit.size } }
topology_template:
  node_templates:
    shelf: { type: Shelf, properties: { slots: [1000 MB] } }
    user:
      type: tosca.nodes.Root
      requirements:
        - dependency: { node: Shelf, node_filter: { properties: [slots: { equal: [1 GB] }] } }
# case: what has no order passes no bound
node_types:
  T:
    properties:
      a: { type: float, default: .nan, constraints: [in_range: [0, UNBOUNDED]] }
                                 #^^^ error[constraint-violated]: `a` must be at least `0`, but it is `.nan`
                                 #| hint: `.nan` fails every comparison, even with itself
                                 #| hint: this comes from its `in_range` constraint
      b: { type: float, default: .inf, constraints: [less_or_equal: 1e308] }
                                 #^^^ error[constraint-violated]: `b` must be at most `1e308`, but it is `.inf`
                                 #| hint: this comes from its `less_or_equal` constraint
      c: { type: float, default: -.inf, constraints: [less_than: 0] }
      d: { type: version, default: 1.0.0.alpha, constraints: [greater_or_equal: 1.0.0.beta] }
                                   #^^^^^^^^^^ error[constraint-violated]: `d` must be at least `1.0.0.beta`, but it is `1.0.0.alpha`
                                   #| hint: versions that differ only in their qualifiers have no order
                                   #| hint: this comes from its `greater_or_equal` constraint
      e: { type: version, default: 1.0.1.alpha, constraints: [greater_or_equal: 1.0.0.beta] }
# case: large numbers differ in their last digit
node_types:
  T:
    properties:
      a: { type: scalar-unit.size, default: 9007199254740993 B, constraints: [less_or_equal: 8192 TiB] }
                                            #^^^^^^^^^^^^^^^^^ error[constraint-violated]: `a` must be at most `8192 TiB`, but it is `9007199254740993 B`
                                            #| hint: this comes from its `less_or_equal` constraint
      b: { type: integer, default: 9007199254740993, constraints: [less_or_equal: 9007199254740992.0] }
                                   #^^^^^^^^^^^^^^^ error[constraint-violated]: `b` must be at most `9007199254740992.0`, but it is `9007199254740993`
                                   #| hint: this comes from its `less_or_equal` constraint
      c: { type: scalar-unit.frequency, default: 0.1 GHz, constraints: [equal: 100 MHz] }
# case: the known parts decide, beside a call
node_types:
  T:
    properties:
      short: { type: list, required: false, constraints: [max_length: 1] }
      pair: { type: list, required: false, constraints: [equal: [a, b]] }
      each: { type: list, required: false, constraints: [valid_values: [a, b]] }
      word: { type: string, required: false, constraints: [equal: { concat: [a, b] }] }
topology_template:
  inputs: { x: { type: string } }
  node_templates:
    right:
      type: T
      properties: { pair: [a, get_input: x], each: [a, get_input: x], word: ab }
    wrong:
      type: T
      properties:
        short: [a, get_input: x]
               #^^^^^^^^^^^^^^^^ error[constraint-violated]: `short` must be of length `1` or less, but its length is 2
               #| hint: this comes from its `max_length` constraint
        pair: [c, get_input: x]
              #^^^^^^^^^^^^^^^^ error[constraint-violated]: `pair` must be equal to `[a, b]`, but it is not
              #| hint: this comes from its `equal` constraint
        each: [get_input: x, concat: [a, b]]
              #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `each` must be one of `a` or `b`, but it is not
              #| hint: this comes from its `valid_values` constraint
        word: ba
              #^ error[constraint-violated]: `word` must be equal to `{ concat: [a, b] }`, but it is `ba`
              #| hint: this comes from its `equal` constraint
# case: values that read alike are shown with what parts them
topology_template:
  inputs:
    typed: { type: integer, default: 4, constraints: [valid_values: ['4', '6']] }
    number: { default: 4, constraints: [valid_values: ['4', '6']] }
                       #^ error[constraint-violated]: `number` must be one of `"4"` or `"6"`, but it is the number `4`
                       #| hint: this comes from its `valid_values` constraint
    text: { default: '4', constraints: [equal: 4] }
                     #^^ error[constraint-violated]: `text` must be equal to `4`, but it is the string `"4"`
                     #| hint: this comes from its `equal` constraint
    spaced: { type: string, default: "on\n", constraints: [valid_values: ['on', 'off']] }
                                     #^^^^^ error[constraint-violated]: `spaced` must be one of `"on"` or `"off"`, but it is the string `"on\n"`
                                     #| hint: this comes from its `valid_values` constraint
