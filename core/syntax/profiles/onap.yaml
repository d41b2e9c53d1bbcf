# What ONAP's tools know without a definition.
data_types:
  object:
    description: Any value. ONAP Policy passes it on unchecked.
    metadata: { normative: "false" }

  org.openecomp.annotations.Source:
    description: Says where SDC took an input from.
    metadata: { normative: "false" }
    properties:
      source_type:
        type: string
        required: false
        description: The kind of file, such as `HEAT`.
      vf_module_label:
        type: list
        required: false
        entry_schema: { type: string }
        description: The modules that use the input.
      param_name:
        type: string
        required: false
        description: What that file calls it.
