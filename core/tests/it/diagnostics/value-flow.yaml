# case: a call gives a type that its place can take
data_types:
  Point: { properties: { x: { type: integer } } }
  Pixel: { properties: { x: { type: integer }, colour: { type: string, required: false } } }
topology_template:
  inputs:
    count: { type: integer }
    word: { type: string }
    wait: { type: scalar-unit.time }
    logins: { type: list, entry_schema: Credential }
    login: { type: Credential }
    point: { type: Point }
  node_templates:
    vm: { type: Compute }
  outputs:
    spelt: { type: string, value: { get_input: count } }
    parsed: { type: integer, value: { token: [{ get_input: word }, ':', 1] } }
    converted: { type: integer, value: { get_input: word } }
                                         #^^^^^^^^ warning[wrong-value-type]: `converted` is of type `integer`, but this `get_input` gives `string`
                                         #| hint: only some values will do, and only if the tool converts them
    alike: { type: Pixel, value: { get_input: point } }
                                   #^^^^^^^^ warning[wrong-value-type]: `alike` is of type `Pixel`, but this `get_input` gives `Point`
                                   #| hint: only some values will do, and only if the tool converts them
    flag: { type: boolean, value: { get_input: count } }
                                    #^^^^^^^^ error[wrong-value-type]: `flag` is of type `boolean`, but this `get_input` gives `integer`
    size: { type: scalar-unit.size, value: { get_input: wait } }
                                             #^^^^^^^^ error[wrong-value-type]: `size` is of type `scalar-unit.size`, but this `get_input` gives `scalar-unit.time`
    numbers: { type: list, entry_schema: integer, value: { get_input: logins } }
                                                           #^^^^^^^^ error[wrong-value-type]: `numbers` is of type `list` of `integer`, but this `get_input` gives `list` of `tosca.datatypes.Credential`
    other: { type: Point, value: { get_input: login } }
                                   #^^^^^^^^ error[wrong-value-type]: `other` is of type `Point`, but this `get_input` gives `tosca.datatypes.Credential`
    list: { type: list, value: { concat: [a, { get_attribute: [vm, tosca_id] }] } }
                                 #^^^^^ error[wrong-value-type]: `list` is of type `list`, but this `concat` gives `string`
    text: { value: { concat: [a, { get_attribute: [vm, ports] }] } }
                                   #^^^^^^^^^^^^ error[invalid-arguments]: `concat` takes a string here, but this is of type `map`
    joined: { value: { join: [{ get_input: logins }] } }
                                #^^^^^^^^ error[invalid-arguments]: `join` takes a string here, but this is of type `tosca.datatypes.Credential`
    nested: { value: { join: [[a, [b]]] } }
                                  #^^ error[invalid-arguments]: `join` takes a string here, but this is a list

# case: a call that cannot succeed
node_types:
  Rack:
    properties:
      slots: { type: list, entry_schema: string, default: [a] }
      labels: { type: map, default: { row: b } }
      note: { type: string, required: false }
      title: { type: string }
topology_template:
  inputs:
    address: { type: string, default: 'host' }
  node_templates:
    rack:
      type: Rack
      properties:
        title: { get_property: [SELF, note] }
               #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[missing-property]: `title` is required, but it needs `note`, which has no value
  outputs:
    part: { value: { token: ['a:b', ':', 2] } }
                     #^^^^ error[invalid-arguments]: `token` asks for part 2, but there are only parts 0 to 1
    port: { value: { token: [{ get_input: address }, ':', 1] } }
                     #^^^^ warning[invalid-arguments]: `token` asks for part 1, but there is only part 0
                     #| hint: it comes from the default of the input `address`
    slot: { value: { get_property: [rack, slots, 1] } }
                                                 #^ error[invalid-arguments]: the value of `slots` has no entry `1`
    label: { value: { get_property: [rack, labels, column] } }
                                                   #^^^^^ error[invalid-arguments]: the value of `labels` has no entry `column`
    note: { value: { get_property: [rack, note] } }

# case: no choice of inputs makes it right
node_types:
  Disk:
    properties:
      size: { type: scalar-unit.size, constraints: [greater_than: 1 GB], required: false }
      name: { type: string, constraints: [max_length: 6], required: false }
      zone: { type: string, constraints: [valid_values: [a-1, b-1]], required: false }
topology_template:
  inputs:
    small: { type: scalar-unit.size, constraints: [in_range: [1 MB, 1000 MB]] }
    any: { type: string, default: much-too-long }
    region: { type: string, constraints: [valid_values: [c, d]] }
    either: { type: string, constraints: [valid_values: [c, a]] }
  node_templates:
    never:
      type: Disk
      properties:
        size: { get_input: small }
                #^^^^^^^^ error[constraint-violated]: `size` must be greater than `1 GB`, but what this `get_input` gives is from `1 MB` to `1000 MB`
                #| hint: no value can meet both; this is what is wanted
        name: { concat: [volume-, { get_input: any }] }
                #^^^^^ error[constraint-violated]: `name` must be of length `6` or less, but what this `concat` gives is of length `7` or more
                #| hint: no value can meet both; this is what is wanted
        zone: { concat: [{ get_input: region }, '-1'] }
              #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `zone` must be one of `a-1` or `b-1`, but it is `c-1`
              #| hint: this comes from its `valid_values` constraint
              #| hint: it is wrong for every value that `region` may have
    perhaps:
      type: Disk
      properties:
        name: { get_input: any }
              #^^^^^^^^^^^^^^^^^ warning[constraint-violated]: `name` must be of length `6` or less, but it is `much-too-long`
              #| hint: this comes from its `max_length` constraint
              #| hint: it comes from the default of the input `any`
        zone: { concat: [{ get_input: either }, '-1'] }

# case: one mistake has one message, wherever its value goes
node_types:
  Tank:
    properties:
      level: { type: integer, constraints: [less_than: 5] }
      history: { type: list, entry_schema: integer, constraints: [max_length: 1], default: [] }
      password: { type: string, default: hunter2 }
      hint: { type: string, constraints: [max_length: 3], required: false }
topology_template:
  node_templates:
    a: { type: Tank, properties: { level: 9 } }
                                          #^ error[constraint-violated]: `level` must be less than `5`, but it is `9`
                                          #| hint: this comes from its `less_than` constraint
    b: { type: Tank, properties: { level: { get_property: [a, level] } } }
    c: { type: Tank, properties: { level: 1, history: [{ concat: [a, b] }] } }
                                                       #^^^^^^^^^^^^^^^^^ error[wrong-value-type]: an entry of `history` takes an integer, but this is the string `ab`
    d: { type: Tank, properties: { level: 1, hint: { get_property: [SELF, password] } } }
                                                   #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `hint` must be of length `3` or less, but it is not
                                                   #| hint: this comes from its `max_length` constraint

# case: what a template inherits is checked where it is used
node_types:
  Job:
    derived_from: Root
    properties:
      size: { type: integer, default: { get_input: size } }
      tries: { type: integer, default: 9 }
    interfaces:
      Standard:
        operations:
          start:
            inputs:
              tries: { type: integer, constraints: [less_than: 5], default: { get_property: [SELF, tries] } }
  Quick:
    derived_from: Job
    properties:
      tries: { constraints: [less_than: 3] }
topology_template:
  node_templates:
    first: { type: Job }
    #^^^^ error[unknown-input]: there is no input `size`
    #| hint: declare it under `inputs`
    #| hint: `first` gets `size` from its type, here
    #^^^^ error[constraint-violated]: `tries` must be less than `5`, but it is `9`
    #| hint: this comes from its `less_than` constraint
    #| hint: `first` gets `tries` from its type, here
    second: { type: Job, properties: { tries: 1 } }
    own: { type: Job, interfaces: { Standard: { operations: { start: { inputs: { tries: 2 } } } } } }
    quick: { type: Quick, interfaces: { Standard: { inputs: { tries: 2 } } } }
    #^^^^ error[constraint-violated]: `tries` must be less than `3`, but it is `9`
    #| hint: this comes from its `less_than` constraint
    #| hint: that is its default; give it another value here

# case: the inputs and outputs of operations
interface_types:
  Backup:
    inputs:
      who: { type: string, default: { get_property: [SELF, name] } }
node_types:
  Store:
    derived_from: Compute
    interfaces:
      Standard:
        inputs:
          depth: 7
                 #^ error[constraint-violated]: `depth` must be less than `5`, but it is `7`
                 #| hint: this comes from its `less_than` constraint
        operations:
          create:
            inputs:
              depth: { type: integer, constraints: [less_than: 5] }
              mode: { type: string, value: safe }
              kind: plain
              peer: { type: string, default: { get_attribute: [other, private_address] } }
topology_template:
  node_templates:
    other: { type: Compute }
    store:
      type: Store
      interfaces:
        Standard:
          operations:
            create:
              inputs: { mode: fast, kind: rich }
                              #^^^ warning[fixed-value]: `mode` has a fixed value, which cannot be changed
                              #| hint: it is fixed to the string `safe`
              outputs:
                own: [SELF, private_address]
                foreign: [other, private_address]
                          #^^^^ error[invalid-arguments]: an operation's output goes to an attribute of `SELF`, but this is the string `other`
  workflows:
    inner:
      inputs: { size: { type: integer, constraints: [less_than: 5] } }
      steps: { s: { target: store, activities: [set_state: started] } }
    outer:
      inputs: { size: { type: integer, default: 6 } }
      steps:
        passes: { target: store, activities: [inline: { workflow: inner, inputs: { size: { get_input: size } } }] }
                                                                                         #^^^^^^^^^^^^^^^^^^ warning[constraint-violated]: `size` must be less than `5`, but it is `6`
                                                                                         #| hint: this comes from its `less_than` constraint
                                                                                         #| hint: it comes from the default of the input `size`
        omits: { target: store, activities: [inline: inner] }
                                                     #^^^^ warning[missing-property]: `inner` needs the input `size`, and nothing gives it a value
                                                     #| hint: it is defined here

# case: HOST, and requirements that name no target
node_types:
  Big: { derived_from: Compute, properties: { rack: { type: integer, default: 4 } } }
topology_template:
  node_templates:
    vm: { type: Big, capabilities: { os: { properties: { distribution: debian } } } }
    web: { type: WebServer, requirements: [host: Compute] }
    site:
      type: WebApplication
      requirements: [host: web]
      interfaces:
        Standard:
          inputs:
            a: { get_property: [HOST, os, distribution] }
            b: { get_property: [HOST, os, distribtion] }
                                          #^^^^^^^^^^ error[unknown-property]: `tosca.capabilities.OperatingSystem` has no property `distribtion`
                                          #| hint: did you mean `distribution`?
                                          #| fix: Change to `distribution`
  outputs:
    derived: { value: { get_property: [web, host, rack] } }
    missing: { value: { get_property: [web, host, rakc] } }
                                                  #^^^ error[unknown-property]: `Big` has no property `rakc`
                                                  #| hint: did you mean `rack`?
                                                  #| fix: Change to `rack`

# case: what tools let the operations of a type do
policy_types:
  Alarm: { properties: { level: { type: integer, default: 1 } } }
node_types:
  Runner:
    derived_from: Root
    properties:
      env: { type: map, default: {} }
    interfaces:
      Standard:
        inputs:
          env: { type: string, default: { get_property: [SELF, env] } }
                                          #^^^^^^^^^^^ warning[wrong-value-type]: `env` is of type `string`, but this `get_property` gives `map`
          level: { type: integer, default: { get_property: [Alarm, level] } }
topology_template:
  node_templates:
    runner: { type: Runner }
  policies:
    - alarm: { type: Alarm }
  outputs:
    level: { value: { get_property: [Alarm, level] } }
                                     #^^^^ warning[nonstandard-form]: `Alarm` is a policy type, and a path starts at a template
                                     #| hint: only some tools take the policy of that type

# case: fields that are computed, and text for a number
data_types:
  Quota:
    properties:
      most: { type: integer, constraints: [less_than: 5], default: { get_input: port } }
topology_template:
  inputs:
    port: { type: integer, default: 9 }
  outputs:
    quota: { type: Quota, value: {} }
                                 #^ warning[constraint-violated]: `most` must be less than `5`, but it is `9`
                                 #| hint: this comes from its `less_than` constraint
                                 #| hint: it comes from the default of the input `port`
    ports: { type: PortSpec, value: { target: { get_input: port }, target_range: [10, 20] } }
                                    #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[constraint-violated]: `target` must be within `target_range`, but it is `9`
                                    #| hint: it comes from the default of the input `port`
    digits: { type: integer, value: { concat: [80, { get_input: port }] } }
    word: { type: integer, value: { concat: [port-, { get_input: port }] } }
                                    #^^^^^ error[wrong-value-type]: `word` is of type `integer`, but this `concat` gives `string`

# case: the paths of Alien4Cloud
tosca_definitions_version: alien_dsl_2_0_0
node_types:
  Agent:
    derived_from: tosca.nodes.Root
    attributes:
      peer: { get_operation_output: [SELF, Configure, pre_configure_source, PEER] }
    interfaces:
      Standard:
        create:
          inputs:
            URL: { get_attribute: [REQ_TARGET, dependency, url] }
topology_template:
  node_templates:
    agent: { type: Agent }
