# case: properties
topology_template:
  node_templates:
    vm:
      type: Compute
      properties: { num_cpus: 2, private_address: 10.0.0.1 }
                    #^^^^^^^ error[unknown-property]: `tosca.nodes.Compute` has no property `num_cpus`
                    #| hint: it belongs to the capability `host`; set it under `capabilities.host.properties`
                                 #^^^^^^^^^^^^^^ error[unknown-property]: `tosca.nodes.Compute` has no property `private_address`
                                 #| hint: it is an attribute; set it under `attributes`
      attributes: { public_adress: x }
                    #^^^^^^^^^^^^ error[unknown-attribute]: `tosca.nodes.Compute` has no attribute `public_adress`
                    #| hint: did you mean `public_address`?
                    #| fix: Change to `public_address`
      capabilities:
        hots: { properties: { num_cpus: 2 } }
        #^^^ error[unknown-capability]: `tosca.nodes.Compute` has no capability `hots`
        #| hint: did you mean `host`?
        #| fix: Change to `host`
        os: { properties: { distro: debian } }
                            #^^^^^ error[unknown-property]: `tosca.capabilities.OperatingSystem` has no property `distro`
                            #| hint: it has `architecture`, `type`, `distribution` and `version`
    one: { type: Database, properties: { nmae: orders } }
                                         #^^^ error[unknown-property]: `tosca.nodes.Database` has no property `nmae`
                                         #| hint: did you mean `name`?
                                         #| fix: Change to `name`
    two: { type: Database }
    #^^ error[missing-property]: `two` lacks the required property `name`
    #| hint: it takes a string
    three:
      type: Database
      properties:
        name:
        #^^^ error[missing-property]: the required property `name` has no value
        #| hint: it takes a string
    found: { type: Database, directives: [select] }

# case: primitives
topology_template:
  inputs:
    a: { type: string, default: 1.10 }
                                #^^^ warning[unquoted-string]: `a` takes a string, but this is the number `1.10`
                                #| hint: quotes make it a string
                                #| fix: Put it in quotes
    b: { type: string, default: [x] }
                                #^^ error[wrong-value-type]: `b` takes a string, but this is a list
    c: { type: integer, default: "80" }
                                 #^^^ error[wrong-value-type]: `c` takes an integer, but this is the string `80`
                                 #| hint: the quotes make it a string
                                 #| fix: Remove the quotes
    d: { type: integer, default: 1.5 }
                                 #^^ error[wrong-value-type]: `d` takes an integer, but this is the number `1.5`
    e: { type: float, default: 2 }
    f: { type: boolean, default: yes }
                                 #^^ warning[nonstandard-form]: `f` takes `true` or `false`, but this is the string `yes`
                                 #| hint: only YAML 1.1 reads it as a boolean
                                 #| fix: Change to `true`
    g: { type: boolean, default: "false" }
                                 #^^^^^^ error[wrong-value-type]: `g` takes `true` or `false`, but this is the string `false`
                                 #| hint: the quotes make it a string
                                 #| fix: Change to `false`
    h: { type: boolean, default: 1 }
                                 #^ error[wrong-value-type]: `h` takes `true` or `false`, but this is the number `1`
    i: { type: timestamp, default: 2023-02-29 }
                                   #^^^^^^^^^ error[wrong-value-type]: `i` takes a timestamp such as `2024-05-31T12:00:00Z`, but this is the string `2023-02-29`
    j: { type: timestamp, default: 2024-02-29 10:00:00 +1 }
    k: { type: version, default: 1.10, constraints: [greater_than: 1.9] }
    l: { type: version, default: 8 }
                                 #^ warning[nonstandard-form]: `l` takes a version such as `1.2.0`, but this is the number `8`
                                 #| hint: a version is `major.minor`, and may go on with `.fix`, `.qualifier` and `-build`
    m: { type: version, default: latest }
                                 #^^^^^ error[wrong-value-type]: `m` takes a version such as `1.2.0`, but this is the string `latest`
    n: { type: range, default: [1, UNBOUNDED] }
    o: { type: range, default: [2, 1] }
                               #^^^^^ error[wrong-value-type]: the lower bound is greater than the upper bound
    p: { type: list, default: x }
                              #^ error[wrong-value-type]: `p` takes a list, but this is the string `x`
    q: { type: string, default: { get_env: HOME } }
                                #^^^^^^^^^^^^^^^^ error[wrong-value-type]: `q` takes a string, but this is a map
                                #| hint: `get_env` is not a function of TOSCA 1.3

# case: units
topology_template:
  inputs:
    a: { type: scalar-unit.size, default: 2gb, constraints: [in_range: [1999 MB, 2 GiB]] }
    b: { type: scalar-unit.size, default: 4 }
                                          #^ error[wrong-value-type]: `b` takes a size such as `4 GB`, but this is the number `4`
                                          #| hint: it needs a unit; the units are `B`, `kB`, `KiB`, `MB`, `MiB`, `GB`, `GiB`, `TB` and `TiB`
    c: { type: scalar-unit.size, default: 4 G }
                                          #^^ error[wrong-value-type]: `c` takes a size such as `4 GB`, but this is the string `4 G`
                                          #| hint: did you mean `4 GB`?
                                          #| fix: Change to `4 GB`
    d: { type: scalar-unit.time, default: 90 seconds }
                                          #^^^^^^^^^ error[wrong-value-type]: `d` takes a time such as `30 s`, but this is the string `90 seconds`
                                          #| hint: did you mean `90 s`?
                                          #| fix: Change to `90 s`
    e: { type: scalar-unit.time, default: 90 s, constraints: [less_than: 1 m] }
                                          #^^^ error[constraint-violated]: `e` must be less than `1 m`, but it is `90 s`
                                          #| hint: this comes from its `less_than` constraint
    f: { type: scalar-unit.frequency, default: 100 MHz, constraints: [equal: 0.1 GHz] }
    g: { type: scalar-unit.bitrate, default: 1 KBps, constraints: [equal: 8 Kbps] }
    h: { type: scalar-unit.bitrate, default: 1 mbps }
                                             #^^^^^ error[wrong-value-type]: `h` takes a bit rate such as `100 Mbps`, but this is the string `1 mbps`
                                             #| hint: did you mean `1 Mbps`?
                                             #| fix: Change to `1 Mbps`

# case: constraints
topology_template:
  inputs:
    a: { type: string, default: tpc, constraints: [valid_values: [tcp, udp]] }
                                #^^ error[constraint-violated]: `a` must be one of `tcp` or `udp`, but it is `tpc`
                                #| hint: did you mean `tcp`?
                                #| hint: this comes from its `valid_values` constraint
                                #| fix: Change to `tcp`
    b: { type: string, default: abc1, constraints: [pattern: "[a-z]+"] }
                                #^^^ error[constraint-violated]: `b` must match `[a-z]+`, but it is `abc1`
                                #| hint: this comes from its `pattern` constraint
    c: { type: string, default: "https://x", constraints: [pattern: "^https?:"] }
    d: { type: string, default: "🙂🙂", constraints: [length: 2] }
    e: { type: list, default: [1], constraints: [min_length: 2] }
                              #^^ error[constraint-violated]: `e` must be of length `2` or more, but its length is 1
                              #| hint: this comes from its `min_length` constraint
    f: { type: integer, default: 3, constraints: [4] }
                                 #^ error[constraint-violated]: `f` must be equal to `4`, but it is `3`
                                 #| hint: this comes from its `equal` constraint
    g: { type: range, default: [1, 70000], constraints: [in_range: [1, 65535]] }
                               #^^^^^^^^^ error[constraint-violated]: `g` must be from `1` to `65535`, but it is not
                               #| hint: this comes from its `in_range` constraint
    h: { type: PortDef, default: 0 }
                                 #^ error[constraint-violated]: `h` must be from `1` to `65535`, but it is `0`
                                 #| hint: this comes from its `in_range` constraint
    i: { type: map, default: { a: 1 }, constraints: [equal: { a: 0x1 }] }

# case: nested values
data_types:
  Address:
    properties:
      street: { type: string }
      ports: { type: list, entry_schema: PortDef, required: false }
  Book:
    derived_from: map
    key_schema: { type: string, constraints: [max_length: 3] }
    entry_schema: Address
topology_template:
  inputs:
    book:
      type: Book
      default:
        home: { street: Main, ports: [80, 0] }
        #^^^ error[constraint-violated]: a key of `book` must be of length `3` or less, but it is `home`
        #| hint: this comes from its `max_length` constraint
                                          #^ error[constraint-violated]: an entry of `ports` must be from `1` to `65535`, but it is `0`
                                          #| hint: this comes from its `in_range` constraint
        job: { stret: High }
               #^^^^ error[unknown-property]: `Address` has no property `stret`
               #| hint: did you mean `street`?
               #| fix: Change to `street`
        gym: {}
             #^ error[missing-property]: an entry of `book` lacks the required property `street`
             #| hint: it takes a string
        pub: nowhere
             #^^^^^^ error[wrong-value-type]: an entry of `book` takes a map of type `Address`, but this is the string `nowhere`
             #| hint: its properties are `street` and `ports`
    login: { type: Credential, default: { token: secret } }
    ports: { type: PortSpec, default: { source: 9, source_range: [1, 5] } }
                                                #^ error[constraint-violated]: `source` must be within `source_range`, but it is `9`

# case: a shared fault is reported once
dsl_definitions:
  host: &host { num_cpus: many }
                          #^^^ error[wrong-value-type]: `num_cpus` takes an integer, but this is the string `many`
topology_template:
  node_templates:
    a: { type: Compute, capabilities: { host: { properties: *host } } }
    b: { type: Compute, capabilities: { host: { properties: { <<: *host, mem_size: 1 GB } } } }

# case: copies
topology_template:
  node_templates:
    one: { type: Database, properties: { name: orders } }
    two: { copy: one, properties: { port: 1 } }
    three: { copy: two }
                   #^^ warning[invalid-copy]: `two` is itself a copy, and the standard only lets an original be copied
    four: { copy: onw }
                  #^^ error[unknown-template]: there is no node template `onw` to copy
                  #| hint: did you mean `one`?
                  #| fix: Change to `one`
    five: { copy: five }
                  #^^^ error[invalid-copy]: `five` is a copy of itself
