# case: a misspelt keyname counts as the one that was meant
topology_templat:
#^^^^^^^^^^^^^^^ error[unknown-keyname]: a service template has no keyname `topology_templat`
#| hint: did you mean `topology_template`?
#| fix: Change to `topology_template`
  node_templates:
    db:
      typ: Database
      #^^ error[unknown-keyname]: a node template has no keyname `typ`
      #| hint: did you mean `type`?
      #| fix: Change to `type`
      propertes:
      #^^^^^^^^ error[unknown-keyname]: a node template has no keyname `propertes`
      #| hint: did you mean `properties`?
      #| fix: Change to `properties`
        name: orders
      colour: red
      #^^^^^ error[unknown-keyname]: a node template has no keyname `colour`
      #| hint: its keynames are `type`, `description`, `metadata`, `directives`, `properties`, `attributes`, `requirements`, `capabilities`, `interfaces`, `artifacts`, `node_filter`, `copy` and 2 more

# case: sections at the wrong depth
node_templates:
#^^^^^^^^^^^^^ error[misplaced-keyname]: `node_templates` belongs under `topology_template`
#| hint: only the drafts before TOSCA 1.0 have it at the top level
#| fix: Move it under `topology_template`
  vm:
    type: Compute
    capabilities:
      host:
        num_cpus: 2
        #^^^^^^^ error[unknown-keyname]: a capability assignment has no keyname `num_cpus`
        #| hint: it belongs under `properties`
        #| fix: Move it under `properties`
  db:
    type: Database
  properties:
  #^^^^^^^^^ error[misplaced-keyname]: `properties` stands where the name of a node template belongs
  #| hint: indent it under `db`
  #| fix: Indent it under `db`
    name: orders

# case: wrong shapes
description: [a, b]
             #^^^^^ error[wrong-shape]: `description` takes a string, but this is a list
topology_template:
  node_templates:
    a: Compute
       #^^^^^^ error[wrong-shape]: a node template is a map, but this is the string `Compute`
    b:
      type:Compute
      #^^^^^^^^^^^ error[wrong-shape]: a node template is a map, but this is the string `type:Compute`
      #| hint: a key needs a space after its colon
      #| fix: Add the space
    c:
    #^ error[missing-keyname]: `c` needs a `type`
    d:
      type:
      #^^^ error[missing-keyname]: `type` needs a value
    web:
      type: WebServer
      properties:
      #^^^^^^^^^ error[wrong-shape]: `properties` takes a map, but this is a list
      #| hint: remove the `- ` before each name
      #| fix: Remove the dashes
        - component_version: 1.2.0
      requirements:
      #^^^^^^^^^^^ error[wrong-shape]: `requirements` takes a list, but this is a map
      #| hint: put `- ` before each name
      #| fix: Make it a list
        host: a
    app:
      type: WebApplication
      requirements:
        - host:
          node: web
          #^^^ error[wrong-shape]: `node` stands beside `host`, but a list item has just one name
          #| hint: indent it under `host`
          #| fix: Indent it under `host`
        - dependency: a
          dependency2: b
          #^^^^^^^^^^ error[wrong-shape]: `dependency2` stands beside `dependency`, but a list item has just one name
          #| hint: put `- ` before `dependency2`
          #| fix: Add the dash
          #^^^^^^^^^^ error[unknown-requirement]: `tosca.nodes.WebApplication` has no requirement `dependency2`
          #| hint: did you mean `dependency`?
          #| fix: Change to `dependency`
        - dependency
          #^^^^^^^^^ error[wrong-shape]: `name: …` is expected here, but this is the string `dependency`

# case: empty sections, extensions and nonstandard keynames
dsl_definitions:
imports:
x-editor: { zoom: 2 }
#^^^^^^^ warning[nonstandard-form]: a service template has no keyname `x-editor`
#| hint: it looks like one tool's extension, and is passed over
node_types:
  Pump:
    properties:
      litres: { type: integer, required: no, status: old }
                                         #^ warning[nonstandard-form]: YAML 1.2 reads this as the string `no`
                                         #| fix: Change to `false`
                                                     #^^ error[wrong-shape]: `old` is not one of `supported`, `unsupported`, `experimental` and `deprecated`
    requirements:
      - drain: { capability: Node, description: Where it empties. }
                                   #^^^^^^^^^^ warning[nonstandard-form]: a requirement definition has no keyname `description` in TOSCA 1.3
                                   #| hint: some tools accept it, and others do not
topology_template:
  inputs:
  node_templates:

# case: duplicates
topology_template:
  node_templates:
    vm: { type: Compute }
    vm: { type: Compute }
    #^ error[duplicate-key]: `vm` appears twice
    #| hint: the one on line 4 is lost
  policies:
    - near: { type: tosca.policies.Placement }
    - near: { type: tosca.policies.Placement }
      #^^^ warning[duplicate-key]: there are two policies called `near`
      #| hint: this is the first

# case: policies are a list
topology_template:
  policies:
  #^^^^^^^ error[wrong-shape]: `policies` takes a list, but this is a map
  #| hint: put `- ` before each name
  #| fix: Make it a list
    near: { type: tosca.policies.Placement }
