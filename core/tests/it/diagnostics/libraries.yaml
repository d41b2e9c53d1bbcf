# case: habits, labels and types that are not used fold into one note
imports: [https://types.example/a.yaml]
topology_template:
  node_templates:
    a: { type: A, properties: { port: 1 } }
# file: https://types.example/a.yaml
node_types:
#^ info[library-problems]: this library has 3 errors and 1 warning that do not affect the template
#| hint: to see all its problems, check this file itself
  A:
    description: One.
    description: Two.
    properties:
      port: { type: integer, required: yes, desription: The port. }
  B: { derived_from: Gone }

# case: the ancestors of a type in use matter
topology_template:
  node_templates:
    a: { type: A, properties: { prot: 1 } }
# file: lib/a.yaml
node_types:
#^ info[library-problems]: this library has 1 error that does not affect the template
#| hint: to see all its problems, check this file itself
  A: { derived_from: B }
  B: { derived_from: Gone }
                     #^^^ error[unknown-type]: there is no node type `Gone`
                     #| hint: define it under `node_types`, or import the file that does
  C: { derived_from: Gone }

# case: so does a keyname that keeps a type or a property from being checked
topology_template:
  node_templates:
    a: { type: A }
# file: lib/a.yaml
node_types:
  A:
    members: { port: 1 }
    #^^^^^^ error[unknown-keyname]: a node type has no keyname `members`
    #| hint: its keynames are `derived_from`, `description`, `properties`, `attributes`, `requirements`, `capabilities`, `interfaces`, `artifacts`, `version` and `metadata`
    properties:
      size: { type: integer, description: Its size., mandatory: true }
                                                     #^^^^^^^^ error[unknown-keyname]: a property definition has no keyname `mandatory`
                                                     #| hint: its keynames are `type`, `description`, `required`, `default`, `value`, `status`, `constraints`, `entry_schema`, `key_schema`, `metadata` and `external-schema`

# case: members matter where they are assigned, read or the end of a relationship
topology_template:
  node_templates:
    a: { type: A, properties: { set: 1 }, requirements: [wanted: { node: b, capability: end }] }
    b: { type: A }
  outputs:
    o: { value: { get_attribute: [a, read] } }
# file: lib/a.yaml
node_types:
#^ info[library-problems]: this library has 4 errors that do not affect the template
#| hint: to see all its problems, check this file itself
  A:
    properties:
      set: { type: Gone, required: false }
                   #^^^ error[unknown-type]: there is no data type `Gone`
                   #| hint: define it under `data_types`, or import the file that does
      idle: { type: Gone, required: false }
      version: { type: Gone, default: 1 }
                       #^^^ error[unknown-type]: there is no data type `Gone`
                       #| hint: define it under `data_types`, or import the file that does
    attributes:
      read: { type: Gone }
                    #^^^ error[unknown-type]: there is no data type `Gone`
                    #| hint: define it under `data_types`, or import the file that does
      unread: { type: Gone }
    capabilities:
      end: Gone
           #^^^ error[unknown-type]: there is no capability type `Gone`
           #| hint: define it under `capability_types`, or import the file that does
      spare: Gone
    requirements:
      - wanted: { capability: Gone, occurrences: [0, 1] }
                              #^^^ error[unknown-type]: there is no capability type `Gone`
                              #| hint: define it under `capability_types`, or import the file that does
      - unwanted: { capability: Gone, occurrences: [0, 1] }

# case: a wrong default matters where some template takes it
topology_template:
  node_templates:
    a: { type: B, properties: { always: 1, once: 1 } }
    b: { type: B, properties: { always: 1 } }
# file: lib/a.yaml
node_types:
#^ info[library-problems]: this library has 3 errors that do not affect the template
#| hint: to see all its problems, check this file itself
  A:
    properties:
      always: { type: integer, default: x }
      once: { type: integer, default: x }
                                      #^ error[wrong-value-type]: `once` takes an integer, but this is the string `x`
      refined: { type: integer, default: x }
      empty: { type: list, entry_schema: Gone, default: [] }
    capabilities:
      unmentioned: C
  B:
    derived_from: A
    properties:
      refined: { type: integer, default: 1 }
capability_types:
  C: { properties: { size: { type: integer, default: x } } }
                                                     #^ error[wrong-value-type]: `size` takes an integer, but this is the string `x`

# case: values are followed into their data types, and an input may have any
topology_template:
  inputs:
    free: { type: Free }
  node_templates:
    a: { type: A, properties: { all: [{ given: 1 }] } }
# file: lib/a.yaml
node_types:
#^ info[library-problems]: this library has 1 error that does not affect the template
#| hint: to see all its problems, check this file itself
  A: { properties: { all: { type: list, entry_schema: Item } } }
data_types:
  Item:
    properties:
      given: { type: Gone }
                     #^^^ error[unknown-type]: there is no data type `Gone`
                     #| hint: define it under `data_types`, or import the file that does
      left: { type: Gone, required: false }
  Free:
    properties:
      any: { type: Gone, required: false }
                   #^^^ error[unknown-type]: there is no data type `Gone`
                   #| hint: define it under `data_types`, or import the file that does
      next: { type: Free, required: false }

# case: operations, artifacts and relationships are used with their node
topology_template:
  node_templates:
    a: { type: A, requirements: [link: b] }
    b: { type: tosca.nodes.Root }
# file: lib/a.yaml
node_types:
#^ info[library-problems]: this library has 1 error that does not affect the template
#| hint: to see all its problems, check this file itself
  A:
    interfaces:
      Care: { type: Care }
    artifacts:
      image: { type: Image, file: a.img }
    requirements:
      - link: { capability: tosca.capabilities.Node, relationship: Link }
interface_types:
  Care: { derived_from: Gone }
                        #^^^ error[unknown-type]: there is no interface type `Gone`
                        #| hint: define it under `interface_types`, or import the file that does
artifact_types:
  Image: { derived_from: Gone }
                         #^^^ error[unknown-type]: there is no artifact type `Gone`
                         #| hint: define it under `artifact_types`, or import the file that does
relationship_types:
  Link: { derived_from: Gone }
                        #^^^ error[unknown-type]: there is no relationship type `Gone`
                        #| hint: define it under `relationship_types`, or import the file that does
  Spare: { derived_from: Gone }

# case: an anchor matters where a type in use has an alias of it
topology_template:
  node_templates:
    a: { type: A, properties: { size: 1 } }
# file: lib/a.yaml
node_types:
#^ info[library-problems]: this library has 1 error that does not affect the template
#| hint: to see all its problems, check this file itself
  Idle:
    properties:
      size: &size { type: Gone }
                          #^^^ error[unknown-type]: there is no data type `Gone`
                          #| hint: define it under `data_types`, or import the file that does
      other: { type: Gone }
  A:
    properties:
      size: *size

# case: a type of one's own depends on its ancestors, and on what it refines
node_types:
  Mine:
    derived_from: A
    properties:
      refined: { default: 1 }
# file: lib/a.yaml
node_types:
#^ info[library-problems]: this library has 1 error that does not affect the template
#| hint: to see all its problems, check this file itself
  A:
    properties:
      refined: { type: Gone }
                       #^^^ error[unknown-type]: there is no data type `Gone`
                       #| hint: define it under `data_types`, or import the file that does
      inherited: { type: Gone }

# case: a missing import folds while nothing in use needs it
topology_template:
  node_templates:
    a: { type: A }
# file: lib/a.yaml
imports: [gone.yaml]
#^ info[library-problems]: this library has 1 error that does not affect the template
#| hint: to see all its problems, check this file itself
node_types:
  A: {}
  B: { derived_from: Gone }

# case: it matters once a type in use does, though another named the same type first
topology_template:
  node_templates:
    a: { type: A }
# file: lib/a.yaml
imports: [https://types.example/gone.yaml]
          #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[import-not-loaded]: `https://types.example/gone.yaml` is not loaded, so `Gone` cannot be checked
          #| hint: supply the file, or import a copy of it by its path
node_types:
  B: { derived_from: Gone }
  A: { derived_from: Gone }

# case: or the template does
imports: [lib/a.yaml]
topology_template:
  node_templates:
    a: { type: Gone }
# file: lib/a.yaml
imports: [gone.yaml]
          #^^^^^^^^ error[missing-import]: the imported file `gone.yaml` is missing
          #| hint: it was looked for at `lib/gone.yaml`
          #| hint: the types that it would bring are not checked

# case: a library that cannot be read matters when its types are used
imports: [lib/a.yaml]
topology_template:
  node_templates:
    a: { type: A }
# file: lib/a.yaml
node_types:
  A: {}
  B: { derived_from: A
     #^ error[yaml-syntax]: the `{` that opens here is never closed
     #| hint: add `}` where the value ends, on line 4
     #| fix: Add the closing `}`

# case: a file of one's own has all its problems listed
imports: [types.yaml]
# file: types.yaml
node_types:
  B: { derived_from: Gone }
                     #^^^ error[unknown-type]: there is no node type `Gone`
                     #| hint: define it under `node_types`, or import the file that does

# case: the Docker types of tosca-parser are known, and may be defined again
node_types:
  Worker: { derived_from: tosca.nodes.Container.Application.Docker }
artifact_types:
  Image: { derived_from: tosca.artifacts.Deployment.Image.Container.Docker }
capability_types:
  tosca.capabilities.Container.Docker: { derived_from: tosca.capabilities.Container }

# case: a Docker application may have a plain runtime, or any node with the capability
node_types:
  Engine: { derived_from: tosca.nodes.Root, capabilities: { host: tosca.capabilities.Container.Docker } }
topology_template:
  node_templates:
    app: { type: tosca.nodes.Container.Application.Docker, requirements: [host: runtime] }
    runtime: { type: tosca.nodes.Container.Runtime }
    job: { type: tosca.nodes.Container.Application.Docker, requirements: [host: engine] }
    engine: { type: Engine }

# case: the topology of a library matters only where it substitutes a node
imports: [lib/sample.yaml, lib/inner.yaml]
node_types: { Shop: {} }
topology_template:
  node_templates:
    shop: { type: Shop, directives: [substitute] }
# file: lib/sample.yaml
topology_template:
#^ info[library-problems]: this library has 1 error that does not affect the template
#| hint: to see all its problems, check this file itself
  node_templates:
    db: { type: Database }
# file: lib/inner.yaml
topology_template:
  substitution_mappings: { node_type: Shop }
  node_templates:
    db: { type: Database }
    #^ error[missing-property]: `db` lacks the required property `name`
    #| hint: it takes a string
