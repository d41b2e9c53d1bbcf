# case: a keyname has a value, and names and descriptions are strings
description: 12
             #^ error[wrong-shape]: `description` takes a string, but this is the number `12`
             #| hint: quotes make it a string
             #| fix: Put it in quotes
imports:
#^^^^^^ error[wrong-shape]: `imports` has no value
#| hint: give it one, or leave the keyname out
metadata: { 1: one, list: [a, b], nothing: null }
            #^ error[wrong-shape]: a name is expected here, but this is the number `1`
            #| hint: quotes make it a string
            #| fix: Put it in quotes
node_types:
  "": {}
  #^ error[wrong-shape]: a name is expected here, but this is an empty string
  99: {}
  #^ error[wrong-shape]: a name is expected here, but this is the number `99`
  #| hint: quotes make it a string
  #| fix: Put it in quotes
  Crane:
    description: Lifts things.
    derived_from: ""
                  #^ error[wrong-shape]: `derived_from` takes a name, but this is an empty string
    version: 1.0
             #^^ error[unquoted-string]: `version` takes a version such as `1.2.0`, but this is the number `1.0`
             #| hint: quotes make it a string
             #| fix: Put it in quotes
    properties: []
                #^ error[wrong-shape]: `properties` takes a map, but this is a list
  Barge: { version: "1", x-colour: red }
                    #^^ error[wrong-value-type]: `version` takes a version such as `1.2.0`, but this is the string `1`
                    #| hint: a version is `major.minor`, and may go on with `.fix`, `.qualifier` and `-build`
                         #^^^^^^^ error[unknown-keyname]: a node type has no keyname `x-colour`
                         #| hint: its keynames are `derived_from`, `description`, `properties`, `attributes`, `requirements`, `capabilities`, `interfaces`, `artifacts`, `version` and `metadata`
# case: a section written as a list gives one message
node_types:
#^^^^^^^^^ error[wrong-shape]: `node_types` takes a map, but this is a list
#| hint: remove the `- ` before each name
  - Crane:
    description: Lifts things.
# case: the version comes first
description: A harbour.
tosca_definitions_version: tosca_2_0
#^^^^^^^^^^^^^^^^^^^^^^^^ error[late-version]: `tosca_definitions_version` is not the first key of the file
# case: a file without a version is 2.0 when only that fits (as is)
service_template:
#^^^^^^^^^^^^^^^ error[missing-version]: the file has no `tosca_definitions_version`
#| hint: the file is read as TOSCA 2.0
#| fix: Add `tosca_definitions_version: tosca_2_0`
  node_templates: {}
# case: a service template has node templates, and a profile has no service template
profile: org.harbour:1
service_template:
#^^^^^^^^^^^^^^^ error[misplaced-keyname]: a file that defines a profile may not have a `service_template`
#| hint: this makes it a profile
#^^^^^^^^^^^^^^^ error[missing-keyname]: a service template needs the keyname `node_templates`
  description: Nothing yet.
# case: each DSL definition is an anchor
dsl_definitions:
  small: &small { size: 1 }
  sizes: { large: &large 9 }
  lost: 3
  #^^^ error[wrong-shape]: `lost` has no anchor, so nothing can use it
  #| hint: an entry of `dsl_definitions` is written `name: &anchor value`
# case: an import has a URL or a profile
repositories:
  depot: https://example.org/types
  vault: { url: https://example.org/vault, credential: { user: me } }
                                           #^^^^^^^^^ warning[outdated-form]: a repository has no keyname `credential` in TOSCA 2.0
                                           #| hint: credentials are left to the orchestrator
  nowhere: { description: It has no address. }
  #^^^^^^ error[missing-keyname]: a repository needs the keyname `url`
imports:
  - { namespace: a }
      #^^^^^^^^ error[missing-keyname]: an import needs a `url` or a `profile`
  - { url: types.yaml, profile: org.harbour:1 }
                       #^^^^^^ error[misplaced-keyname]: an import has a `url` or a `profile`, not both
  - { profile: org.harbour:1, repository: depot }
                              #^^^^^^^^^ error[misplaced-keyname]: a profile is found by its name, not in a `repository`
  - { url: https://example.org/types.yaml, repository: depot }
                                           #^^^^^^^^^ error[misplaced-keyname]: a `url` with a scheme cannot be in a `repository`
  - { url: types.yaml, repository: depto }
                                   #^^^^ error[unknown-repository]: there is no repository `depto`
                                   #| hint: did you mean `depot`?
                                   #| fix: Change to `depot`
  - 12
    #^ error[wrong-shape]: a name is expected here, but this is the number `12`
    #| hint: quotes make it a string
    #| fix: Put it in quotes
# case: profiles are found by their name, and a leading slash starts at the root
imports:
  - { profile: org.harbour:1, namespace: h }
  - { profile: org.oasis-open.simple:2.0, namespace: tosca }
  - parts/more.yaml
service_template:
  node_templates:
    crane: { type: h:Crane }
    barge: { type: Barge }
    server: { type: tosca:Compute }
    other: { type: Crane }
                   #^^^^ error[unknown-type]: there is no node type `Crane`
                   #| hint: did you mean `h:Crane`?
                   #| fix: Change to `h:Crane`
    third: { type: port:Crane }
                   #^^^^^^^^^ error[unknown-type]: there is no node type `port:Crane`
                   #| hint: did you mean `h:Crane`?
                   #| hint: no import has the `namespace` `port`
                   #| fix: Change to `h:Crane`
# file: lib/harbour.yaml
profile: org.harbour:1
node_types:
  Crane: {}
# file: parts/more.yaml
imports: [/barge.yaml]
# file: barge.yaml
node_types:
  Barge: {}
# case: a profile that nothing declares
imports:
  - profile: org.oasis-open.tosca.simpel:2.0
             #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[missing-import]: no file at hand declares the profile `org.oasis-open.tosca.simpel:2.0`
             #| hint: did you mean `org.oasis-open.tosca.simple:2.0`?
             #| fix: Change to `org.oasis-open.tosca.simple:2.0`
  - profile: org.harbour:1
             #^^^^^^^^^^^^ error[missing-import]: no file at hand declares the profile `org.harbour:1`
             #| hint: put its file beside this one, or on the import path
             #| hint: the types that it would bring are not checked
service_template:
  node_templates:
    crane: { type: Crane }
# case: there are no normative types
node_types:
  Crane:
    derived_from: tosca.nodes.Root
                  #^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.Root`
                  #| hint: TOSCA 2.0 has no normative types; `- profile: org.oasis-open.tosca.simple:2.0` under `imports` brings `Root`
                  #| fix: Import the Simple Profile, and change to `Root`
    properties:
      memory: { type: scalar-unit.size }
                      #^^^^^^^^^^^^^^^ error[unknown-type]: there is no data type `scalar-unit.size`
                      #| hint: TOSCA 2.0 has no normative types; `- profile: org.oasis-open.tosca.simple:2.0` under `imports` brings `Size`
                      #| fix: Import the Simple Profile, and change to `Size`
      nothing: { type: "null" }
                       #^^^^^ error[unknown-type]: there is no data type `null`
                       #| hint: did you mean `nil`?
                       #| fix: Change to `nil`
# case: the Simple Profile has other names for them
imports:
  - profile: org.oasis-open.tosca.simple:2.0
data_types:
  Time: { derived_from: string }
node_types:
  Compute: {}
  #^^^^^^ error[redefined-type]: this namespace has another node type `Compute`
  #| hint: it is in `built-in:simple-2.0.yaml`
  #| hint: give its import a `namespace`, or rename one of them
  Crane:
    derived_from: tosca.nodes.Root
                  #^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.Root`
                  #| hint: did you mean `Root`?
                  #| fix: Change to `Root`
    properties:
      memory: { type: scalar-unit.size }
                      #^^^^^^^^^^^^^^^ error[unknown-type]: there is no data type `scalar-unit.size`
                      #| hint: did you mean `Size`?
                      #| fix: Change to `Size`
# case: a file sees only what it imports, and prefixes nest
imports:
  - { url: fleet.yaml, namespace: fleet }
  - blind.yaml
node_types:
  Own: {}
  Tug: { derived_from: fleet:parts:Engine }
  Ferry: { derived_from: fleet.Boat }
                         #^^^^^^^^^ error[unknown-type]: there is no node type `fleet.Boat`
                         #| hint: did you mean `fleet:Boat`?
                         #| fix: Change to `fleet:Boat`
# file: fleet.yaml
imports:
  - { url: parts.yaml, namespace: parts }
node_types:
  Boat: {}
# file: parts.yaml
node_types:
  Engine: {}
# file: blind.yaml
node_types:
  Guess: { derived_from: Own }
                         #^^ error[unknown-type]: there is no node type `Own`
                         #| hint: define it under `node_types`, or import the file that does
# case: names are unique in a namespace
imports: [one.yaml, two.yaml, { url: three.yaml, namespace: three }]
repositories:
  depot: https://example.org/a
  #^^^^ error[duplicate-key]: this namespace has another repository `depot`
  #| hint: it is in `one.yaml`
  #| hint: give its import a `namespace`, or rename one of them
functions:
  roll: { signatures: [{ result: integer }] }
  #^^^ error[duplicate-key]: this namespace has another function `roll`
  #| hint: it is in `one.yaml`
  #| hint: give its import a `namespace`, or rename one of them
data_types:
  string: { derived_from: integer }
  #^^^^^ error[reserved-name]: `string` is the name of a built-in type
node_types:
  Crane: {}
  #^^^^ error[redefined-type]: this namespace has another node type `Crane`
  #| hint: it is in `one.yaml`
  #| hint: give its import a `namespace`, or rename one of them
# file: one.yaml
repositories:
  depot: https://example.org/b
functions:
  roll: { signatures: [{ result: float }] }
node_types:
  Crane: {}
  Barge: {}
# file: two.yaml
node_types:
  Barge: {}
  #^^^^ error[redefined-type]: this namespace has another node type `Barge`
  #| hint: it is in `one.yaml`
  #| hint: give its import a `namespace`, or rename one of them
# file: three.yaml
node_types:
  Crane: {}
# case: types of one name from two files are two types
imports:
  - { url: one.yaml, namespace: one }
  - { url: two.yaml, namespace: two }
relationship_types:
  Uses: {}
node_types:
  Lamp:
    requirements:
      - power: { capability: one:Socket, relationship: Uses }
  Wall:
    capabilities: { socket: two:Socket }
service_template:
  node_templates:
    lamp: { type: Lamp, requirements: [power: wall] }
                                              #^^^ error[missing-capability]: `power` needs a capability of type `Socket`, and `wall` has none
                                              #| hint: it has one of another type of that name, from another file
    wall: { type: Wall }
# file: one.yaml
capability_types:
  Socket: {}
# file: two.yaml
capability_types:
  Socket: {}
# case: an imported file of 1.3 keeps its own rules
imports: [old.yaml]
service_template:
  node_templates:
    store: { type: Store, properties: { room: 4GB } }
                                              #^^ error[constraint-violated]: `room` must be greater than `5 GB`, but it is `4GB`
                                              #| hint: this comes from its `greater_than` constraint
# file: old.yaml
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Store:
    derived_from: tosca.nodes.Root
    properties:
      room: { type: scalar-unit.size, constraints: [greater_than: 5 GB] }
