# case: what starts with a dollar sign
node_types:
  Sample:
    properties:
      texts: { type: list, entry_schema: string }
      labels: { type: map, entry_schema: string }
service_template:
  inputs:
    name: { type: string }
  node_templates:
    sample:
      type: Sample
      properties:
        texts:
          - $$5
          - $5
            #^ warning[malformed-function]: this starts with `$` as a call does, but names no function
            #| hint: a string that starts with `$` is written with `$$`
            #| fix: Change to `$$5`
          - $HOME
            #^^^^ warning[unknown-function]: no file defines the function `$HOME`, so the orchestrator has to have it
            #| hint: a string that starts with `$` is written with `$$`
            #| fix: Change to `$$HOME`
          - { $get_inptu: name }
              #^^^^^^^^^ error[unknown-function]: there is no function `$get_inptu`
              #| hint: did you mean `$get_input`?
              #| fix: Change to `$get_input`
          - { $vault_secret: [a] }
              #^^^^^^^^^^^^ warning[unknown-function]: no file defines the function `$vault_secret`, so the orchestrator has to have it
              #| hint: define it under `functions` to have its calls checked
          - { $get_input: name, default: a }
              #^^^^^^^^^ error[malformed-function]: `$get_input` calls a function, so it has to be the only key of its map
          - $value
            #^^^^^ error[invalid-arguments]: `$value` means nothing outside a validation clause
        labels:
          $$key: a
          { $concat: [a, b] }: c
          { $concat$1: [a, { $get_input: nmae }] }: d
                                         #^^^ error[unknown-input]: there is no input `nmae`
                                         #| hint: did you mean `name`?
                                         #| fix: Change to `name`
  outputs:
    index: { value: $node_index }
                    #^^^^^^^^^^ error[invalid-arguments]: `$node_index` means nothing outside a node
# case: arguments of the built-in functions
data_types:
  Mass: { derived_from: scalar, units: { g: 1, kg: 1000 } }
service_template:
  node_templates: {}
  inputs:
    count: { type: integer }
    load: { type: Mass }
    names: { type: list, entry_schema: string }
  outputs:
    sound:
      value:
        - { $xor: [true, { $has_entry: [{ $get_input: names }, a] }] }
        - { $product: [{ $get_input: load }, 2.5] }
        - { $union: [{ $get_input: names }, [a]] }
        - { $token: [{ $join: [{ $get_input: names }, ","] }, ",", { $floor: [1.5] }] }
    faulty:
      value:
        - { $and: [true] }
            #^^^ error[invalid-arguments]: `$and` takes at least 2 arguments, but here it has one argument
        - { $not: [1] }
                   #^ error[invalid-arguments]: `$not` takes a boolean here, but this is the number `1`
        - { $equal: [{ $get_input: count }, a] }
                                            #^ error[invalid-arguments]: `$equal` takes a value of type `integer` here, but this is the string `a`
        - { $less_than: [[1], [2]] }
                         #^^ error[invalid-arguments]: `$less_than` takes a value of a type that has an order here, but this is a list
                              #^^ error[invalid-arguments]: `$less_than` takes a value of a type that has an order here, but this is a list
        - { $concat: [a, 1] }
                         #^ error[invalid-arguments]: `$concat` takes a string or a list here, but this is the number `1`
                         #| hint: quotes make it a string
                         #| fix: Put it in quotes
        - { $concat: [a, { $get_input: count }] }
                           #^^^^^^^^^ warning[invalid-arguments]: `$concat` takes a string or a list here, but this is of type `integer`
        - { $concat: [a, [b]] }
                         #^^ error[invalid-arguments]: `$concat` takes a value of type `string` here, but this is a list
        - { $join: [[a, 1]] }
                        #^ error[invalid-arguments]: `$join` takes a value of type `string` here, but this is the number `1`
                        #| hint: quotes make it a string
                        #| fix: Put it in quotes
        - { $token: [a, ",", -1] }
                             #^ error[invalid-arguments]: an index counts from 0
        - { $length: [1] }
                      #^ error[invalid-arguments]: `$length` takes a string, a list or a map here, but this is the number `1`
                      #| hint: quotes make it a string
                      #| fix: Put it in quotes
        - { $has_key: [{ $get_input: names }, a] }
                         #^^^^^^^^^ error[invalid-arguments]: `$has_key` takes a map here, but this is of type `list`
        - { $has_any_entry: [{ $get_input: names }, [1]] }
                                                     #^ error[invalid-arguments]: `$has_any_entry` takes a value of type `string` here, but this is the number `1`
                                                     #| hint: quotes make it a string
                                                     #| fix: Put it in quotes
        - { $sum: [{ $get_input: load }, 1] }
                                         #^ error[invalid-arguments]: `$sum` takes a value of type `Mass` here, but this is the number `1`
        - { $product: [2, { $get_input: load }] }
                            #^^^^^^^^^ error[invalid-arguments]: `$product` takes a number here, but this is of type `Mass`
        - { $quotient: [1, 0] }
                           #^ error[invalid-arguments]: nothing can be divided by zero
        - { $remainder: [1.5, 1] }
                         #^^ error[invalid-arguments]: `$remainder` takes an integer or a scalar here, but this is the number `1.5`
        - { $in_range: [1, [1, 2, 3]] }
                           #^^^^^^^^ error[invalid-arguments]: a range is a list of two bounds
        - { $get_input: [names, first] }
                                #^^^^ error[invalid-arguments]: `names` is a list, so `first` has to be an index from 0
# case: a call gives the type that its place wants
data_types:
  Point: { properties: { x: { type: integer } } }
  Name: { properties: { text: { type: string } } }
service_template:
  node_templates: {}
  inputs:
    count: { type: integer }
    point: { type: Point }
    names: { type: list, entry_schema: string }
  outputs:
    widened: { type: float, value: { $get_input: count } }
    release: { type: version, value: { $concat: ["1.", "2"] } }
    text: { type: string, value: { $get_input: count } }
                                   #^^^^^^^^^ error[wrong-value-type]: `text` is of type `string`, but this `$get_input` gives `integer`
    half: { type: integer, value: { $quotient: [4, 2] } }
                                    #^^^^^^^^ error[wrong-value-type]: `half` is of type `integer`, but this `$quotient` gives `float`
    name: { type: Name, value: { $get_input: point } }
                                 #^^^^^^^^^ error[wrong-value-type]: `name` is of type `Name`, but this `$get_input` gives `Point`
    inner: { type: Point, value: { x: { $get_input: [names, 0] } } }
                                        #^^^^^^^^^ error[wrong-value-type]: `x` is of type `integer`, but this `$get_input` gives `string`
    numbers: { type: list, entry_schema: integer, value: { $get_input: names } }
                                                           #^^^^^^^^^ error[wrong-value-type]: `numbers` is of type `list` of `integer`, but this `$get_input` gives `list` of `string`
# case: functions that a file defines
imports:
  - { url: maths.yaml, namespace: maths }
functions:
  greet:
    signatures:
      - { arguments: [string], optional_arguments: [integer], variadic: true, result: string }
  bare: {}
  #^^^ error[missing-keyname]: a function definition needs the keyname `signatures`
  none: { signatures: [] }
                      #^ error[wrong-shape]: a function needs at least one signature
  $twice: { signatures: [{ arguments: [Nothing] }] }
  #^^^^^ error[reserved-name]: a function's name may not have a `$`
  #| hint: only its calls start with one
  #| hint: did you mean `twice`?
  #| fix: Change to `twice`
                                       #^^^^^^ error[unknown-type]: there is no data type `Nothing`
                                       #| hint: define it under `data_types`, or import the file that does
service_template:
  functions:
    greet:
      signatures:
        - { result: integer, implementation: greet.sh }
            #^^^^^ error[invalid-refinement]: a refinement of `greet` may change the implementation of a signature, but not its `result`
            #| hint: new signatures come after one item, perhaps empty, for each of these
  node_templates: {}
  outputs:
    sound: { value: [{ $greet: [a, 1, 2] }, { $maths:root: [2.5] }] }
    few: { value: { $greet: [] } }
                    #^^^^^ error[invalid-arguments]: `$greet` takes at least one argument, but here it has no argument
    wrong: { value: { $greet: [a, b] } }
                                  #^ error[wrong-value-type]: `$greet` here takes an integer, but this is the string `b`
    none: { value: { $maths:root: [-1] } }
                     #^^^^^^^^^^ error[invalid-arguments]: no signature of `$maths:root` takes these arguments
                     #| hint: it takes `[integer]` or `[float]`
    result: { type: string, value: { $maths:root: [4] } }
                                     #^^^^^^^^^^ error[wrong-value-type]: `result` is of type `string`, but this `$maths:root` gives `float`
    prefix: { value: { $root: [4] } }
                       #^^^^ error[unknown-function]: there is no function `$root`
                       #| hint: did you mean `$maths:root`?
                       #| fix: Change to `$maths:root`
# file: maths.yaml
functions:
  root:
    signatures:
      - arguments: [{ type: integer, validation: { $greater_or_equal: [$value, 0] } }]
        result: float
      - arguments: [{ type: float, validation: { $greater_or_equal: [$value, 0] } }]
        result: float
# case: TOSCA paths
capability_types:
  Berth:
    properties:
      depth: { type: integer, default: 9 }
      name: { type: string, default: a }
relationship_types:
  Moors:
    properties:
      ropes: { type: integer, default: 2 }
node_types:
  Quay:
    attributes:
      state: { type: string }
    capabilities: { berth: Berth }
  Ship:
    properties:
      guess: { type: integer, default: { $get_property: [SELF, tonnage] } }
                                                               #^^^^^^ warning[unknown-property]: `Ship` has no property `tonnage`
                                                               #| hint: the choices are `guess` and `which`
      which: { type: integer, default: $relationship_index }
                                       #^^^^^^^^^^^^^^^^^^ error[invalid-arguments]: `$relationship_index` means nothing outside a relationship
    requirements:
      - berth: { capability: Berth, node: Quay, relationship: Moors }
service_template:
  node_templates:
    quay: { type: Quay, count: 2 }
    ship: { type: Ship, requirements: [berth: quay] }
    #^^^ error[unknown-property]: `Ship` has no property `tonnage`
    #| hint: the choices are `guess` and `which`
    #| hint: `ship` gets `guess` from its type, here
  outputs:
    sound:
      value:
        - { $get_property: [ship, RELATIONSHIP, berth, 0, CAPABILITY, depth] }
        - { $get_attribute: [ship, RELATIONSHIP, berth, TARGET, state] }
        - { $get_property: [quay, 1, CAPABILITY, berth, RELATIONSHIP, ALL, SOURCE, guess] }
        - { $available_allocation: [quay, CAPABILITY, berth, depth] }
    all: { type: string, value: { $get_attribute: [quay, ALL, state] } }
                                  #^^^^^^^^^^^^^ error[wrong-value-type]: `all` is of type `string`, but this `$get_attribute` gives `list` of `string`
    faulty:
      value:
        - { $get_property: [shpi, guess] }
                            #^^^ error[unknown-template]: there is no node template `shpi`
                            #| hint: did you mean `ship`?
                            #| fix: Change to `ship`
        - { $get_property: [SELF, guess] }
                            #^^^ error[invalid-arguments]: `SELF` means nothing outside a node or a relationship
        - { $get_property: [quay, state] }
                                  #^^^^ error[unknown-property]: `Quay` has no property `state`
                                  #| hint: it is an attribute, which `$get_attribute` reads
        - { $get_property: [quay, 2, CAPABILITY, berth, depth] }
                                  #^ error[invalid-arguments]: the template's `count` makes no node with this index
        - { $get_property: [quay, CAPABILITY, breth, depth] }
                                              #^^^^ error[unknown-capability]: `Quay` has no capability `breth`
                                              #| hint: did you mean `berth`?
                                              #| fix: Change to `berth`
        - { $get_property: [quay, CAPABILTY, berth, depth] }
                                  #^^^^^^^^ error[unknown-property]: `Quay` has no property `CAPABILTY`
                                  #| hint: did you mean `CAPABILITY`?
                                  #| fix: Change to `CAPABILITY`
        - { $get_property: [quay, CAPABILITY, berth] }
                                              #^^^^ error[invalid-arguments]: the path needs the name of a property or an attribute after this
        - { $get_property: [ship, RELATIONSHIP, dock, ropes] }
                                                #^^^ error[unknown-requirement]: `Ship` has no requirement `dock`
                                                #| hint: there is only `berth`
        - { $get_property: [ship, RELATIONSHIP, berth, chains] }
                                                       #^^^^^ error[unknown-property]: `Moors` has no property `chains`
                                                       #| hint: there is only `ropes`
        - { $get_property: [ship, TARGET, depth] }
                                  #^^^^^ error[invalid-arguments]: only a relationship has a `SOURCE` and a `TARGET`
        - { $get_artifact: [ship, plan] }
                                  #^^^ error[unknown-artifact]: `ship` has no artifact `plan`
        - { $available_allocation: [quay, CAPABILITY, berth, name] }
                                                             #^^^ error[invalid-allocation]: `name` is of type `string`, and only numbers and scalars can be allocated
        - { $available_allocation: [ship, guess] }
                                          #^^^^ error[invalid-arguments]: the path has to lead to a capability, as in `[SELF, CAPABILITY, host, cpus]`
