# case: nothing depends on it
imports: [https://types.example/a.yaml]
          #^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[import-not-loaded]: `https://types.example/a.yaml` is not loaded
          #| hint: the types that it would bring are not checked
topology_template:
  node_templates:
    vm: { type: Compute }

# case: one error lists the names, and a likely typo comes first
imports: [https://types.example/a.yaml]
          #^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[import-not-loaded]: `https://types.example/a.yaml` is not loaded, so `tosca.nodes.Compoot` and `my.Thing` cannot be checked
          #| hint: by `tosca.nodes.Compoot`, did you mean `tosca.nodes.Compute`?
          #| hint: supply the file, or import a copy of it by its path
          #| fix: Change to `tosca.nodes.Compute`
topology_template:
  node_templates:
    one: { type: my.Thing, requirements: [host: vm] }
    two: { type: my.Thing }
    vm: { type: tosca.nodes.Compoot, properties: { x: 1 } }

# case: names of every kind
imports: [https://types.example/a.yaml]
          #^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[import-not-loaded]: `https://types.example/a.yaml` is not loaded, so `my.Parent`, `my.Size`, `my.Lid`, `Packing`, `my.Image`, `depot`, `my.Shelf`, `my.StandsOn`, `my.Group` and `my.Policy` cannot be checked
          #| hint: supply the file, or import a copy of it by its path
node_types:
  Child: { derived_from: my.Parent }
  Box:
    derived_from: Root
    properties: { size: { type: my.Size, required: false } }
    capabilities: { lid: my.Lid }
    interfaces: { Packing: { description: Untyped. } }
topology_template:
  node_templates:
    box:
      type: Box
      artifacts: { image: { type: my.Image, file: a.img, repository: depot } }
      requirements:
        - dependency: { node: my.Shelf, relationship: my.StandsOn }
  groups: { all: { type: my.Group } }
  policies: [keep: { type: my.Policy }]

# case: of several, the first has the error, unless a prefix tells them apart
imports:
  - https://types.example/a.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[import-not-loaded]: `https://types.example/a.yaml` is not loaded, so `One` cannot be checked
    #| hint: what is missing may also be in `scales:1.0.0`
    #| hint: supply the file, or import a copy of it by its path
  - scales:1.0.0
    #^^^^^^^^^^^ warning[import-not-loaded]: no file at hand has the name and version `scales:1.0.0`
    #| hint: the types that it would bring are not checked
  - { file: https://types.example/b.yaml, namespace_prefix: b }
            #^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[import-not-loaded]: `https://types.example/b.yaml` is not loaded
            #| hint: the types that it would bring are not checked
  - { file: https://types.example/c.yaml, namespace_prefix: c }
            #^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[import-not-loaded]: `https://types.example/c.yaml` is not loaded, so `c:Two` cannot be checked
            #| hint: supply the file, or import a copy of it by its path
topology_template:
  node_templates:
    one: { type: One }
    two: { type: "c:Two" }

# case: the import of an import, from a repository
imports: [types.yaml]
topology_template:
  node_templates:
    one: { type: One }
    two: { type: Two }
# file: types.yaml
repositories: { store: https://types.example/v1 }
imports: [{ file: base.yaml, repository: store }]
                  #^^^^^^^^ error[import-not-loaded]: `https://types.example/v1/base.yaml` is not loaded, so `Two` and `Base` cannot be checked
                  #| hint: supply the file, or import a copy of it by its path
node_types: { One: { derived_from: Base } }

# case: by name and version
imports: ["scales:1.0.0"]
          #^^^^^^^^^^^^^ error[import-not-loaded]: no file at hand has the name and version `scales:1.0.0`, so `Scales` cannot be checked
          #| hint: supply the file, or import a copy of it by its path
node_types: { Scale: { derived_from: Scales } }

# case: a name with one part less is no typo
imports: [https://types.example/a.yaml]
          #^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[import-not-loaded]: `https://types.example/a.yaml` is not loaded, so `acme.nodes.Container.Application.Docker` cannot be checked
          #| hint: supply the file, or import a copy of it by its path
node_types: { acme.nodes.Container.Application.Docker.Job: {}, B: { derived_from: acme.nodes.Container.Application.Docker } }

# case: a missing file is the one error
imports: [https://types.example/a.yaml, gone.yaml]
          #^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[import-not-loaded]: `https://types.example/a.yaml` is not loaded
          #| hint: the types that it would bring are not checked
                                        #^^^^^^^^ error[missing-import]: the imported file `gone.yaml` is missing
                                        #| hint: the types that it would bring are not checked
node_types: { One: { derived_from: Base } }

# case: an empty file hides nothing (as is)
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [empty.yaml]
node_types: { One: { derived_from: Base } }
                                   #^^^ error[unknown-type]: there is no node type `Base`
                                   #| hint: define it under `node_types`, or import the file that does
# file: empty.yaml
# Nothing yet.
#^ warning[not-tosca]: there is no template here yet
#| hint: a TOSCA file starts with `tosca_definitions_version: tosca_simple_yaml_1_3`
#| fix: Start a template

# case: an empty list of types hides nothing
node_types: []
topology_template:
  node_templates:
    vm: { type: tosca.nodes.Compoot }
                #^^^^^^^^^^^^^^^^^^ error[unknown-type]: there is no node type `tosca.nodes.Compoot`
                #| hint: did you mean `tosca.nodes.Compute`?
                #| fix: Change to `tosca.nodes.Compute`

# case: in 2.0, a function too, and only where the import is seen
tosca_definitions_version: tosca_2_0
imports:
  - { url: https://types.example/a.yaml, namespace: a }
           #^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[import-not-loaded]: `https://types.example/a.yaml` is not loaded, so `$a:twice` cannot be checked
           #| hint: supply the file, or import a copy of it by its path
  - https://types.example/b.yaml
    #^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[import-not-loaded]: `https://types.example/b.yaml` is not loaded
    #| hint: the types that it would bring are not checked
  - types.yaml
service_template:
  node_templates:
    one: { type: One, properties: { size: { $a:twice: [2] } } }
# file: types.yaml
tosca_definitions_version: tosca_2_0
node_types:
  One: { properties: { size: { type: integer } } }
  Two: { derived_from: Base }
                       #^^^ error[unknown-type]: there is no node type `Base`
                       #| hint: define it under `node_types`, or import the file that does

# case: escapes are decoded, and a name with a percent sign still opens
imports: [my%20types.yaml, caf%C3%A9/a.yaml, as%20is.yaml, 100%.yaml]
topology_template:
  node_templates: { a: { type: A }, b: { type: B }, c: { type: C }, d: { type: D } }
# file: my types.yaml
node_types: { A: {} }
# file: café/a.yaml
node_types: { B: {} }
# file: as%20is.yaml
node_types: { C: {} }
# file: 100%.yaml
node_types: { D: {} }

# case: a misspelt name with an escape
imports: [my%20tpyes.yaml]
          #^^^^^^^^^^^^^^ error[missing-import]: the imported file `my%20tpyes.yaml` is missing
          #| hint: did you mean `my types.yaml`?
          #| fix: Change to `my types.yaml`
# file: my types.yaml
node_types: { A: {} }
