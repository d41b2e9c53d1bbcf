# What Unfurl adds to the primitive types.
data_types:
  any:
    description: Any value.
    metadata: { normative: "false" }
