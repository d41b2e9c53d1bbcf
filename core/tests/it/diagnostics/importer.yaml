# case: an imported file uses a type that only its importer defines
imports: [types.yaml]
data_types:
  Port: { derived_from: integer }
# file: types.yaml
node_types:
  Server:
    properties:
      port: { type: Port, default: http }
                                   #^^^ error[wrong-value-type]: `port` takes an integer, but this is the string `http`
# case: a typo in an imported file, for a type of its importer
imports: [types.yaml]
node_types:
  acme.Machine: {}
# file: types.yaml
node_types:
  Server: { derived_from: acme.Machin }
                          #^^^^^^^^^^ error[unknown-type]: there is no node type `acme.Machin`
                          #| hint: did you mean `acme.Machine`?
                          #| fix: Change to `acme.Machine`
# case: the importer takes the place of a type that an imported file derives from
imports: [types.yaml]
node_types:
  Database:
    properties:
      size: { type: integer }
# file: types.yaml
node_types:
  Ledger:
    derived_from: Database
    properties:
      size: { default: large }
                       #^^^^ error[wrong-value-type]: `size` takes an integer, but this is the string `large`
# case: an imported file uses a repository of its importer
imports: [types.yaml]
repositories:
  store: { url: https://example.org }
# file: types.yaml
node_types:
  Server:
    artifacts:
      image: { type: tosca.artifacts.File, file: image, repository: store }
# case: a type of the importer has the capability that an imported requirement asks for
imports: [types.yaml]
node_types:
  Reachable:
    derived_from: Service
    capabilities: { port: tosca.capabilities.Endpoint }
# file: types.yaml
node_types:
  Service: {}
  Client:
    requirements:
      - service: { node: Service, capability: tosca.capabilities.Endpoint }
# case: a malformed pattern of an imported type is not blamed on a value too
imports: [types.yaml]
topology_template:
  node_templates:
    server: { type: Server, properties: { name: web } }
# file: types.yaml
node_types:
  Server:
    properties:
      name: { type: string, constraints: [pattern: '(a'] }
                                                   #^^^ error[invalid-constraint]: this pattern is malformed: a `(` is not closed
