# case: nested, circular, and one file by two routes
imports:
  - types/a.yaml
  - file: ./types/../types/b.yaml
topology_template:
  node_templates:
    a: { type: A }
# file: types/a.yaml
imports: [b.yaml, ../service.yaml]
node_types:
  A: { derived_from: B }
# file: types/b.yaml
imports: [a.yaml]
node_types:
  B: { derived_from: Rot }
                     #^^ error[unknown-type]: there is no node type `Rot`
                     #| hint: did you mean `Root`?
                     #| fix: Change to `Root`

# case: a missing import is one error
imports:
  - tpyes.yaml
    #^^^^^^^^^ error[missing-import]: the imported file `tpyes.yaml` is missing
    #| hint: did you mean `types.yaml`?
    #| fix: Change to `types.yaml`
topology_template:
  node_templates:
    a: { type: acme.A, requirements: [host: acme.B] }
    db: { type: Database }
    #^ error[missing-property]: `db` lacks the required property `name`
    #| hint: it takes a string
# file: types.yaml
description: Nothing.

# case: a URL is not loaded, unless it names the normative types
repositories:
  store: https://types.example/v1
imports:
  - { file: a.yaml, repository: store, namespace_prefix: a }
            #^^^^^ error[import-not-loaded]: `https://types.example/v1/a.yaml` is not loaded, so `a:One` cannot be checked
            #| hint: supply the file, or import a copy of it by its path
  - { file: b.yaml, repository: stroe, namespace_prefix: b }
                                #^^^^ error[unknown-repository]: there is no repository `stroe`
                                #| hint: did you mean `store`?
                                #| fix: Change to `store`
  - http://docs.oasis-open.org/tosca/ns/simple/yaml/1.3
topology_template:
  node_templates:
    one: { type: "a:One" }
    two: { type: Two }
                 #^^ error[unknown-type]: there is no node type `Two`
                 #| hint: define it under `node_types`, or import the file that does

# case: prefixes
imports:
  - { file: a.yaml, namespace_prefix: a }
  - { file: b.yaml, namespace_prefix: b }
topology_template:
  node_templates:
    one: { type: "a:Box", properties: { width: 1 } }
    two: { type: "b:Box", properties: { depth: 1 } }
    three: { type: b.Box, properties: { depth: 1 } }
    four: { type: "b:inner:Box", properties: { width: 1 } }
    five: { type: Lid }
                  #^^ error[unknown-type]: there is no node type `Lid`
                  #| hint: did you mean `a:Lid`?
                  #| fix: Change to `a:Lid`
    six: { type: "a:Lod" }
                 #^^^^^^ error[unknown-type]: there is no node type `a:Lod`
                 #| hint: did you mean `a:Lid`?
                 #| fix: Change to `a:Lid`
# file: a.yaml
node_types:
  Box: { properties: { width: { type: integer } } }
  Lid: {}
# file: b.yaml
imports: [{ file: a.yaml, namespace_prefix: inner }]
node_types:
  Box: { properties: { depth: { type: integer } } }

# case: an imported file without a version takes its importer's (as is)
tosca_definitions_version: tosca_simple_yaml_1_0
imports:
  - disks: disks.yaml
  - aria-1.0
# file: disks.yaml
node_types:
#^^^^^^^^^ warning[missing-version]: the file has no `tosca_definitions_version`
#| hint: the file is read as TOSCA 1.0
#| fix: Add `tosca_definitions_version: tosca_simple_yaml_1_0`
  Disk: { derived_from: tosca.nodes.BlockStorage }
policy_types:
  Grow: { derived_from: aria.Scaling }

# case: by name and version, by namespace, and from the import path
imports:
  - tills:2.0.0
  - scales:1.0.0
    #^^^^^^^^^^^ warning[import-not-loaded]: no file at hand has the name and version `scales:1.0.0`
    #| hint: the types that it would bring are not checked
  - urn.example.belts
topology_template:
  node_templates:
    till: { type: Till, properties: { drawers: 2 } }
    belt: { type: Belt }
    shelf: { type: Shelf, properties: { boards: some } }
                                                #^^^ error[wrong-value-type]: `boards` takes an integer, but this is the string `some`
# file: old.yaml
metadata: { template_name: tills, template_version: 1.0.0 }
node_types: { Till: {} }
# file: new.yaml
metadata: { template_name: tills, template_version: 2.0.0 }
node_types: { Till: { properties: { drawers: { type: integer } } } }
# file: belts.yaml
namespace: urn.example.belts
node_types: { Belt: {} }
# file: lib/shelf.yaml
node_types: { Shelf: { derived_from: Furniture } }
# file: lib/deep/furniture.yaml
node_types: { Furniture: { properties: { boards: { type: integer } } } }

# case: one type defined twice
imports: [a.yaml, b.yaml]
node_types: { Same: { description: Alike. }, Other: { description: One. } }
# file: a.yaml
node_types: { Same: { description: Alike. } }
# file: b.yaml
node_types: { Other: { description: Another. } }
              #^^^^ warning[redefined-type]: `Other` has two different definitions
              #| hint: the other is in `service.yaml`
