# case: every name of a normative type
topology_template:
  node_templates:
    a: { type: tosca.nodes.Compute }
    b: { type: Compute }
    c: { type: "tosca:Compute" }

# case: an unknown type silences what needs it
node_types:
  Kiln:
    derived_from: tosca.nodes.Rot
                  #^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.Rot`
                  #| hint: did you mean `tosca.nodes.Root`?
                  #| fix: Change to `tosca.nodes.Root`
    properties:
      heat: { type: int }
                    #^^ error[unknown-type]: there is no data type `int`
                    #| hint: did you mean `integer`?
                    #| fix: Change to `integer`
      fuel: { type: list, entry_schema: Fuel }
                                        #^^^ error[unknown-type]: there is no data type `Fuel`
                                        #| hint: define it under `data_types`, or import the file that does
    capabilities:
      oven: Compute2
            #^^^^^^^ error[unknown-type]: there is no capability type `Compute2`
            #| hint: did you mean `Compute`?
            #| fix: Change to `Compute`
topology_template:
  node_templates:
    kiln:
    #^^^ error[missing-property]: `kiln` lacks the required property `fuel`
    #| hint: it takes a list
      type: Kiln
      properties: { heat: hot, inherited: 1 }
      requirements: [dependency: disk]
    disk: { type: tosca.nodes.BlockStorage, properties: { any: 1 } }
                  #^^^^^^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.BlockStorage`
                  #| hint: did you mean `tosca.nodes.Storage.BlockStorage`?
                  #| hint: TOSCA 1.1 has a type of this name
                  #| fix: Change to `tosca.nodes.Storage.BlockStorage`
    port: { type: 'tosca.capabilities.Endpoint' }
                  #^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.capabilities.Endpoint`
                  #| hint: `tosca.capabilities.Endpoint` is a capability type
    blog: { type: tosca.nodes.WebApplication.WordPress }
                  #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.WebApplication.WordPress`
                  #| hint: the standard has it only as an example, so it has to be defined or imported

# case: cycles
node_types:
  A: { derived_from: B }
  B: { derived_from: C }
  C: { derived_from: A }
                     #^ error[derivation-cycle]: `C` derives from itself
                     #| hint: the cycle is `C` → `A` → `B` → `C`
  D: { derived_from: D }
                     #^ error[derivation-cycle]: `D` derives from itself
  Database: { derived_from: Database }
topology_template:
  node_templates:
    a: { type: A, properties: { any: 1 } }
    db: { type: Database, properties: { name: orders } }

# case: what a refinement may do
data_types:
  Even: { derived_from: integer }
node_types:
  Base:
    properties:
      size: { type: integer, constraints: [less_than: 10] }
      label: { type: string }
      colour: { type: string, required: false }
      mode: { type: string }
  Child:
    derived_from: Base
    properties:
      size: { type: Even, default: 12 }
                                   #^ error[constraint-violated]: `size` must be less than `10`, but it is `12`
                                   #| hint: this comes from its `less_than` constraint
      label: { type: integer, required: false }
                     #^^^^^^ error[invalid-refinement]: `label` is inherited as `string`, and `integer` does not derive from that
                     #| hint: it refines this definition
                                        #^^^^ error[invalid-refinement]: `label` is inherited as required, and cannot be made optional
                                        #| hint: it refines this definition
      colour: { required: true }
      mode: fast
      shape: string
      #^^^^ error[missing-keyname]: the property `shape` needs a `type`
      #| fix: Change to `{ type: string }`
      weight: 3
      #^^^^^ error[missing-keyname]: the property `weight` needs a `type`
      #| hint: a bare value only refines an inherited property
      colur: red
      #^^^^ error[missing-keyname]: the property `colur` needs a `type`
      #| hint: it refines no inherited property
      #| hint: did you mean `colour`?
      #| fix: Change to `colour`
  Grandchild:
    derived_from: Child
    properties:
      mode: slow
            #^^^ error[fixed-value]: `mode` has a fixed value, which cannot be changed
            #| hint: it is fixed to the string `fast`

# case: a fixed value
capability_types:
  Secure:
    derived_from: Endpoint
    properties: { secure: true }
node_types:
  Gate:
    capabilities: { door: Secure }
topology_template:
  node_templates:
    gate:
      type: Gate
      capabilities:
        door: { properties: { secure: false } }
                                      #^^^^ error[fixed-value]: `secure` has a fixed value, which cannot be changed
                                      #| hint: it is fixed to the boolean `true`

# case: before 1.3 a definition replaces the inherited one
tosca_definitions_version: tosca_simple_yaml_1_2
node_types:
  Base:
    properties:
      name: { type: string, constraints: [pattern: "[0-9]+"] }
  Child:
    derived_from: Base
    properties:
      name: { type: string, default: abc, required: false, constraints: [valid_values: [abc]] }
                                                    #^^^^ warning[invalid-refinement]: `name` is inherited as required, and cannot be made optional
                                                    #| hint: it refines this definition

# case: data types
data_types:
  Code:
    derived_from: string
    version: one
             #^^ error[wrong-value-type]: `version` takes a version such as `1.2.0`, but this is the string `one`
    properties:
      prefix: { type: string }
      #^^^^^ error[invalid-refinement]: a data type that derives from `string` cannot have properties
  Count:
    derived_from: integer
    entry_schema: string
                  #^^^^^ warning[misplaced-keyname]: `entry_schema` has no effect on a value of type `Count`
    constraints:
      - min_length: 1
        #^^^^^^^^^ error[invalid-constraint]: `min_length` does not apply to a value of type `Count`
      - greater_than: many
                      #^^^ error[invalid-constraint]: `greater_than` takes an integer here, but this is the string `many`
      - in_range: [9, 1]
                  #^^^^^ error[invalid-constraint]: the lower bound is greater than the upper bound
      - in_range: 3
                  #^ error[wrong-shape]: `in_range` takes a list of two bounds, but this is the number `3`
      - less_then: 4
        #^^^^^^^^ error[unknown-keyname]: there is no constraint `less_then`
        #| hint: did you mean `less_than`?
        #| fix: Change to `less_than`
  Name:
    derived_from: string
    constraints:
      - pattern: "[a-z"
                 #^^^^^ error[invalid-constraint]: this pattern is malformed: a `[` is not closed
      - pattern: "(a"
                 #^^^ error[invalid-constraint]: this pattern is malformed: a `(` is not closed
      - pattern: "(?=x)"

# case: capability and requirement definitions
capability_types:
  Socket: { valid_source_types: [Lamp, Lmap] }
                                       #^^^ error[unknown-type]: there is no node type `Lmap`
                                       #| hint: did you mean `Lamp`?
                                       #| fix: Change to `Lamp`
node_types:
  Lamp:
    requirements:
      - power: { capability: Socket, occurrences: [0, 1] }
      - power: { capability: Socket, occurrences: [0, 1] }
        #^^^^ error[duplicate-key]: the requirement `power` is defined twice
        #| hint: this definition is lost
      - light: { node: Lamp }
        #^^^^ error[missing-keyname]: the requirement `light` needs the keyname `capability`
      - spare: { capability: Socket, occurrences: [2, 1] }
                                                  #^^^^^ error[invalid-occurrences]: the lower bound is greater than the upper bound
  Spot:
    derived_from: Lamp
    requirements:
      - power: { capability: Endpoint, occurrences: [0, 3] }
                             #^^^^^^^ warning[invalid-refinement]: `power` is inherited with `Socket`, and `Endpoint` does not derive from that
                             #| hint: it refines this definition
                                                    #^^^^^ warning[invalid-refinement]: `[0, 3]` is not within the inherited occurrences, `[0, 1]`
  Wall:
    capabilities:
      left: { type: Socket, valid_source_types: [Compute] }
      right: { description: Untyped. }
      #^^^^ error[missing-keyname]: the capability `right` needs the keyname `type`

# case: a normative type defined again
node_types:
  tosca.nodes.Compute:
  #^^^^^^^^^^^^^^^^^^ warning[redefined-type]: `tosca.nodes.Compute` is built in, and this definition takes its place
    derived_from: tosca.nodes.Root
    properties:
      flavour: { type: string }
    capabilities: { host: tosca.capabilities.Compute }
  tosca.nodes.LoadBalancer: { derived_from: tosca.nodes.Root }
topology_template:
  node_templates:
    vm: { type: Compute, properties: { flavour: small } }
    web: { type: WebServer, requirements: [host: vm] }

# case: a primitive that a profile declares is still that primitive
data_types:
  map: { description: Keys and values. }
  #^^ warning[redefined-type]: `map` is a primitive type, and needs no definition
topology_template:
  inputs:
    ports: { type: map, default: {}, constraints: [min_length: 1] }
                                 #^ error[constraint-violated]: `ports` must be of length `1` or more, but its length is 0
                                 #| hint: this comes from its `min_length` constraint
