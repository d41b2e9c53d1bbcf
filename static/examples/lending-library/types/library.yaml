tosca_definitions_version: tosca_simple_yaml_1_3

description: The types that all the files share.

capability_types:
  library.capabilities.Queries:
    derived_from: tosca.capabilities.Endpoint
    description: Answers full-text queries.

node_types:
  library.nodes.Catalogue:
    derived_from: tosca.nodes.SoftwareComponent
    description: Where readers look for books.
    requirements:
      - search:
          capability: library.capabilities.Queries
          relationship: tosca.relationships.ConnectsTo

  # The contract between the service and whatever
  # stands in for its search.
  library.nodes.Search:
    derived_from: tosca.nodes.Root
    description: Full-text search, however built.
    properties:
      documents:
        type: integer
        description: How many it must hold.
      language:
        type: string
        description: Decides how words are stemmed.
    capabilities:
      queries: library.capabilities.Queries

  library.nodes.Index:
    derived_from: tosca.nodes.SoftwareComponent
    description: Holds all of an index, or a share.
    properties:
      language:
        type: string
    capabilities:
      queries: library.capabilities.Queries

  library.nodes.Router:
    derived_from: tosca.nodes.SoftwareComponent
    description: Asks every share, and merges.
    capabilities:
      queries: library.capabilities.Queries
    requirements:
      - share:
          capability: library.capabilities.Queries
          relationship: tosca.relationships.ConnectsTo
          occurrences: [2, UNBOUNDED]
