# case: look-around, back-references and Unicode classes are checked
topology_template:
  inputs:
    a: { type: string, default: db1, constraints: [pattern: "(?![0-9])[a-z0-9]+"] }
    b: { type: string, default: 1db, constraints: [pattern: "(?![0-9])[a-z0-9]+"] }
                                #^^ error[constraint-violated]: `b` must match `(?![0-9])[a-z0-9]+`, but it is `1db`
                                #| hint: this comes from its `pattern` constraint
    c: { type: string, default: abab, constraints: [pattern: '(\w+)\1'] }
    d: { type: string, default: abba, constraints: [pattern: '(\w+)\1'] }
                                #^^^ error[constraint-violated]: `d` must match `(\w+)\1`, but it is `abba`
                                #| hint: this comes from its `pattern` constraint
    e: { type: string, default: Zoë, constraints: [pattern: '\p{L}+'] }
    f: { type: string, default: R2D2, constraints: [pattern: '\p{L}+'] }
                                #^^^ error[constraint-violated]: `f` must match `\p{L}+`, but it is `R2D2`
                                #| hint: this comes from its `pattern` constraint
    g: { type: string, default: a b, constraints: [pattern: '[\w-.]+'] }
                                #^^ error[constraint-violated]: `g` must match `[\w-.]+`, but it is `a b`
                                #| hint: this comes from its `pattern` constraint
# case: a pattern is for the whole value unless it has an anchor
topology_template:
  inputs:
    a: { type: string, default: HTTP://x, constraints: [pattern: "(?i)^http:"] }
    b: { type: string, default: http://x, constraints: [pattern: '\Ahttp:'] }
    c: { type: string, default: a.zip, constraints: [pattern: '\.zip\Z'] }
    d: { type: string, default: a5$, constraints: [pattern: '\d\$'] }
                                #^^ error[constraint-violated]: `d` must match `\d\$`, but it is `a5$`
                                #| hint: this comes from its `pattern` constraint
# case: a pattern that cannot be used is reported once, where it is written
data_types:
  Glob: { derived_from: string, constraints: [pattern: "*.txt"] }
                                                       #^^^^^^ error[invalid-constraint]: this pattern is malformed: a `*`, `+`, `?` or `{` has nothing to repeat
  Greek: { derived_from: string, constraints: [pattern: '\p{InGreek}+'] }
                                                        #^^^^^^^^^^^^^ warning[not-checked]: values are not checked against this pattern: it has Java's class `InGreek`
  Huge: { derived_from: string, constraints: [pattern: "(a{9999}){9999}"] }
                                                       #^^^^^^^^^^^^^^^^ error[limit-exceeded]: this pattern is too large to compile
                                                       #| hint: the limit is 40,000,000 steps for all patterns and schemas, and 64 levels of brackets
                                                       #| hint: a count such as `{1,9999}` costs a copy for each; bound the length instead
topology_template:
  inputs:
    a: { type: Glob, default: a }
    b: { type: Greek, default: a }
    c: { type: Huge, default: a }
# case: a match that is given up is an error
data_types:
  Slow: { derived_from: string, constraints: [pattern: '(a|a?)+\1b(?<!b)'] }
topology_template:
  inputs:
    a: { type: Slow, default: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab }
                              #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[limit-exceeded]: checking this value against its pattern takes more than the limit of 10,000,000 steps
                              #| hint: no further value is checked against that pattern
                              #| hint: repetitions within repetitions, and large counts, are costly
    b: { type: Slow, default: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab }
# case: a computed pattern
tosca_definitions_version: tosca_2_0
service_template:
  inputs:
    a: { type: string, default: ab, validation: { $matches: [$value, "(?<=a)b"] } }
    b: { type: string, default: cb, validation: { $matches: [$value, { $concat: ["(?<=a)", b] }] } }
                                #^ error[constraint-violated]: `b` must match `{ $concat: ["(?<=a)", b] }`, but it is `cb`
                                #| hint: this comes from its `validation` clause
    c: { type: string, default: ab, validation: { $matches: [$value, { $concat: ["(a", b] }] } }
                                                #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-constraint]: this value's pattern is malformed: a `(` is not closed
  node_templates: {}
# case: text in JSON is checked against its schema
data_types:
  Event:
    derived_from: json
    constraints:
      - schema: >
          { "$schema": "http://json-schema.org/draft-04/schema#", "required": ["code"],
            "properties": { "code": { "type": "integer" } } }
topology_template:
  inputs:
    a: { type: Event, default: '{ "code": 1 }' }
    b: { type: Event, default: '{ "code": "one" }' }
                               #^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `b` does not fit its schema: `/code` is not of type "integer"
                               #| hint: this is the schema
    c: { type: Event, default: "{}" }
                               #^^^ error[constraint-violated]: `c` does not fit its schema: it lacks `code`
                               #| hint: this is the schema
    d: { type: Event, default: "{ code: 1 }" }
                               #^^^^^^^^^^^^ error[constraint-violated]: `d` does not fit its schema: it is not JSON (key must be a string at line 1 column 3 of its text)
                               #| hint: this is the schema
    e: { type: json, default: "[]", external-schema: '{ "type": "object" }' }
                              #^^^ error[constraint-violated]: `e` does not fit its schema: it is not of type "object"
                              #| hint: this is the schema
# case: maps and lists are checked against their schema, once all of them is known
node_types:
  Proxy:
    properties:
      routes:
        type: list
        constraints:
          - schema: { items: { properties: { port: { type: integer, maximum: 65535 } } } }
topology_template:
  inputs:
    port: { type: integer }
  node_templates:
    a: { type: Proxy, properties: { routes: [{ port: 80 }, { port: { get_input: port } }] } }
    b: { type: Proxy, properties: { routes: [{ port: 80 }, { port: 80000 }] } }
                                                                   #^^^^ error[constraint-violated]: `routes` does not fit its schema: `/1/port` is greater than the maximum of 65535
                                                                   #| hint: this is the schema
# case: schemas that cannot be used
topology_template:
  inputs:
    a: { type: json, constraints: [schema: '{ "type": "objekt" }'] }
                                           #^^^^^^^^^^^^^^^^^^^^^ error[invalid-constraint]: this schema is malformed: `/type` has none of the allowed forms
    b: { type: json, constraints: [schema: '{ "type": '] }
                                           #^^^^^^^^^^^ error[invalid-constraint]: this schema is malformed: it is not JSON (EOF while parsing a value at line 1 column 9 of its text)
    c: { type: json, constraints: [schema: '{ "$ref": "#/nowhere" }'] }
                                           #^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-constraint]: this schema is malformed: it has no `#/nowhere` to refer to
    d: { type: json, constraints: [schema: '{ "$ref": "https://example.invalid/a.json" }'] }
                                           #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[not-checked]: values are not checked against this schema: it refers to `https://example.invalid/a.json`, which is not part of it
    e: { type: json, constraints: [schema: '{ "$schema": "https://example.invalid/meta" }'] }
                                           #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[not-checked]: values are not checked against this schema: it refers to `https://example.invalid/meta`, which is not part of it
    f: { type: xml, default: <a/>, constraints: [schema: "<xs:schema/>"] }
                                                         #^^^^^^^^^^^^^ warning[not-checked]: values are not checked against this schema: it is not written as JSON Schema
