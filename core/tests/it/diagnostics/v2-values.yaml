# case: nothing is converted, but an integer to a float
node_types:
  Sample:
    properties:
      texts: { type: list, entry_schema: string, default: [a, "1", 1, true, null, ""] }
                                                                   #^ error[unquoted-string]: an entry of `texts` takes a string, but this is the number `1`
                                                                   #| hint: quotes make it a string
                                                                   #| fix: Put it in quotes
                                                                      #^^^ error[unquoted-string]: an entry of `texts` takes a string, but this is the boolean `true`
                                                                      #| hint: quotes make it a string
                                                                      #| fix: Put it in quotes
                                                                            #^^^ error[wrong-value-type]: an entry of `texts` takes a string, but this is null
                                                                            #| hint: null is a value of its own type; to give none, leave the line out
      integers: { type: list, entry_schema: integer, default: [0xFF, 1.0, "2", 9223372036854775808] }
                                                                     #^^ error[wrong-value-type]: an entry of `integers` takes an integer, but this is the number `1.0`
                                                                          #^^ error[wrong-value-type]: an entry of `integers` takes an integer, but this is the string `2`
                                                                          #| hint: the quotes make it a string
                                                                          #| fix: Remove the quotes
                                                                               #^^^^^^^^^^^^^^^^^^ error[wrong-value-type]: an entry of `integers` takes an integer that fits in 64 bits, but this is the number `9223372036854775808`
      floats: { type: list, entry_schema: float, default: [1, -.inf, "2.5"] }
                                                                     #^^^^ error[wrong-value-type]: an entry of `floats` takes a number, but this is the string `2.5`
                                                                     #| hint: the quotes make it a string
                                                                     #| fix: Remove the quotes
      flags: { type: list, entry_schema: boolean, default: [true, True, "yes", 0] }
                                                                  #^^^ error[wrong-value-type]: TOSCA 2.0 spells it `true`, not `True`
                                                                  #| fix: Change to `true`
                                                                        #^^^^ error[wrong-value-type]: an entry of `flags` takes `true` or `false`, but this is the string `yes`
                                                                        #| fix: Change to `true`
                                                                               #^ error[wrong-value-type]: an entry of `flags` takes `true` or `false`, but this is the number `0`
      nothing: { type: list, entry_schema: nil, default: [null, ~, ""] }
                                                                #^ error[wrong-value-type]: TOSCA 2.0 spells it `null`, not `~`
                                                                #| fix: Change to `null`
                                                                   #^ error[wrong-value-type]: an entry of `nothing` takes `null`, but this is an empty string
      data: { type: list, entry_schema: bytes, default: [aGk=, "", "h!", !!binary aGk=] }
                                                                   #^^^ error[wrong-value-type]: an entry of `data` takes bytes in Base64, but this is the string `h!`
                                                                         #^^^^^^^ error[wrong-value-type]: TOSCA 2.0 does not have YAML's `!!binary`
                                                                         #| hint: write it as a string, without the tag
      versions: { type: list, entry_schema: version, default: ["1.0", 1.2.3.rc-4, 1.10, "8"] }
                                                                                  #^^^ error[unquoted-string]: an entry of `versions` takes a version such as `1.2.0`, but this is the number `1.10`
                                                                                  #| hint: quotes make it a string
                                                                                  #| fix: Put it in quotes
                                                                                        #^^ error[wrong-value-type]: an entry of `versions` takes a version such as `1.2.0`, but this is the string `8`
                                                                                        #| hint: a version is `major.minor`, and may go on with `.fix`, `.qualifier` and `-build`
      times:
        type: list
        entry_schema: timestamp
        default:
          - 2024-02-29
          - 2024-05-31T12:00:00.5+02:00
          - 2024-05-31 12:00:00Z
            #^^^^^^^^^^^^^^^^^^^ error[wrong-value-type]: an entry of `times` takes a timestamp such as `2024-05-31T12:00:00Z`, but this is the string `2024-05-31 12:00:00Z`
            #| hint: RFC 3339 has a `T` before the time, two digits for each part, and a zone
          - 2024-05-31T12:00:00
            #^^^^^^^^^^^^^^^^^^ error[wrong-value-type]: an entry of `times` takes a timestamp such as `2024-05-31T12:00:00Z`, but this is the string `2024-05-31T12:00:00`
            #| hint: RFC 3339 has a `T` before the time, two digits for each part, and a zone
          - 2023-02-29
            #^^^^^^^^^ error[wrong-value-type]: an entry of `times` takes a timestamp such as `2024-05-31T12:00:00Z`, but this is the string `2023-02-29`
      keyed: { type: map, entry_schema: string, default: { a: b, 1: c } }
                                                                 #^ error[unquoted-string]: a key of `keyed` takes a string, but this is the number `1`
                                                                 #| hint: quotes make it a string
                                                                 #| fix: Put it in quotes
      sure: { type: string, required: yes }
                                      #^^ error[wrong-shape]: `required` takes `true` or `false`, but this is the string `yes`
                                      #| fix: Change to `true`
# case: null is a value, and a required nil has to be given
node_types:
  Sample:
    properties:
      name: { type: string }
      nothing: { type: nil }
service_template:
  node_templates:
    whole: { type: Sample, properties: { name: a, nothing: null } }
    empty:
    #^^^^ error[missing-property]: `empty` lacks the required property `nothing`
    #| hint: it takes `null`
      type: Sample
      properties:
        name:
             #^ error[wrong-value-type]: `name` takes a string, but this is empty
             #| hint: null is a value of its own type; to give none, leave the line out
# case: data types and schemas
data_types:
  Vague: { description: Says nothing. }
  #^^^^ error[missing-keyname]: the data type `Vague` needs `derived_from` or `properties`
  Hollow: { properties: {} }
  #^^^^^ error[missing-keyname]: the data type `Hollow` needs at least one property under `properties`
  Loose: { derived_from: list }
                         #^^^ warning[missing-keyname]: a `list` needs an `entry_schema`, or its entries cannot be checked
  Word: { derived_from: string, entry_schema: string }
                                              #^^^^^ error[misplaced-keyname]: `entry_schema` has no effect on a value of type `Word`
  Table: { derived_from: map, key_schema: integer, entry_schema: { description: No type. } }
                                          #^^^^^^ error[wrong-value-type]: the keys of a map are strings, and `integer` does not derive from `string`
                                                   #^^^^^^^^^^^ error[missing-keyname]: a schema needs the keyname `type`
  Numbers: { derived_from: list, entry_schema: integer }
  Small: { derived_from: Numbers, entry_schema: { validation: { $less_than: [$value, 9] } } }
  Words: { derived_from: Numbers, entry_schema: string }
                                                #^^^^^ error[invalid-refinement]: this schema is inherited as `integer`, and `string` does not derive from that
node_types:
  Sample:
    properties:
      small: { type: Small, default: [1, 12] }
                                         #^ error[constraint-violated]: an entry of `small` must be less than `9`, but it is `12`
                                         #| hint: this comes from its `validation` clause
      unused: { type: integer, required: false, default: 1 }
                                         #^^^^ warning[misplaced-keyname]: `unused` is not required, so its default is never used
                                         #| fix: Change to `true`
# case: validation clauses are evaluated, and put into words
data_types:
  Port:
    derived_from: integer
    validation: { $and: [{ $greater_than: [$value, 0] }, { $less_or_equal: [$value, 0xFFFF] }] }
  Span:
    properties:
      low: { type: float }
      high: { type: float, default: 5 }
    validation: { $greater_or_equal: [{ $value: [high] }, { $value: [low] }] }
node_types:
  Sample:
    properties:
      port: { type: Port, default: 70000 }
                                   #^^^^ error[constraint-violated]: `port` must be at most `0xFFFF`, but it is `70000`
                                   #| hint: this comes from its `validation` clause
      span: { type: Span, default: { low: 6 } }
                                   #^^^^^^^^^ error[constraint-violated]: `span` must be such that `{ $greater_or_equal: [{ $value: [high] }, { $value: [low] }] }` holds, but it is not
                                   #| hint: this comes from its `validation` clause
      colour: { type: string, default: gren, validation: { $valid_values: [$value, [red, green]] } }
                                       #^^^ error[constraint-violated]: `colour` must be one of `red` or `green`, but it is `gren`
                                       #| hint: did you mean `green`?
                                       #| hint: this comes from its `validation` clause
                                       #| fix: Change to `green`
      code: { type: string, default: ab, validation: { $greater_or_equal: [{ $length: $value }, 3] } }
                                     #^ error[constraint-violated]: `code` must be of length `3` or more, but it is `ab`
                                     #| hint: this comes from its `validation` clause
      found: { type: string, default: a1b, validation: { $matches: [$value, "[0-9]"] } }
      whole: { type: string, default: a1b, validation: { $matches: [$value, "^[0-9]$"] } }
                                      #^^ error[constraint-violated]: `whole` must match `^[0-9]$`, but it is `a1b`
                                      #| hint: this comes from its `validation` clause
      release: { type: version, default: "1.9", validation: { $greater_than: [$value, "1.10"] } }
                                         #^^^^ error[constraint-violated]: `release` must be greater than `1.10`, but it is `1.9`
                                         #| hint: this comes from its `validation` clause
      even: { type: integer, default: 3, validation: { $equal: [{ $remainder: [$value, 2] }, 0] } }
                                      #^ error[constraint-violated]: `even` must be such that `{ $equal: [{ $remainder: [$value, 2] }, 0] }` holds, but it is `3`
                                      #| hint: this comes from its `validation` clause
      either:
        type: string
        default: ftp://a
                 #^^^^^^ error[constraint-violated]: `either` must be a value that starts with `http:`, or not a value that contains `:`, but it is `ftp://a`
                 #| hint: this comes from its `validation` clause
        validation: { $or: [{ $has_prefix: [$value, "http:"] }, { $not: [{ $contains: [$value, ":"] }] }] }
      labels:
        type: map
        entry_schema: string
        default: { a: b }
                 #^^^^^^^ error[constraint-violated]: `labels` must be a map with all of the keys `[a, tier]`, but it is not
                 #| hint: this comes from its `validation` clause
        validation: { $has_all_keys: [$value, [a, tier]] }
# case: a clause may read other properties, and judges calls whose result is known
node_types:
  Pool:
    properties:
      least: { type: integer, default: 2 }
      most:
        type: integer
        validation: { $greater_or_equal: [$value, { $get_property: [SELF, least] }] }
service_template:
  inputs:
    size: { type: integer, default: 0 }
  node_templates:
    fine: { type: Pool, properties: { most: 2 } }
    small: { type: Pool, properties: { least: 5, most: 3 } }
                                                       #^ error[constraint-violated]: `most` must be at least `{ $get_property: [SELF, least] }`, but it is `3`
                                                       #| hint: this comes from its `validation` clause
    computed: { type: Pool, properties: { most: { $difference: [4, 3] } } }
                                                #^^^^^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `most` must be at least `{ $get_property: [SELF, least] }`, but it is `1`
                                                #| hint: this comes from its `validation` clause
    later: { type: Pool, properties: { most: { $get_input: size } } }
                                             #^^^^^^^^^^^^^^^^^^^ warning[constraint-violated]: `most` must be at least `{ $get_property: [SELF, least] }`, but it is `0`
                                             #| hint: this comes from its `validation` clause
                                             #| hint: it comes from the default of the input `size`
# case: a default has to suit the node that takes it
node_types:
  Pool:
    properties:
      least: { type: integer, default: 2 }
      most:
        type: integer
        default: 4
        validation: { $greater_or_equal: [$value, { $get_property: [SELF, least] }] }
  Large:
    derived_from: Pool
    properties:
      most: { validation: { $greater_than: [$value, 9] } }
service_template:
  node_templates:
    fine: { type: Pool }
    crowded: { type: Pool, properties: { least: 5 } }
    #^^^^^^ error[constraint-violated]: `most` must be at least `{ $get_property: [SELF, least] }`, but it is `4`
    #| hint: this comes from its `validation` clause
    #| hint: that is its default; give it another value here
    large: { type: Large }
    #^^^^ error[constraint-violated]: `most` must be greater than `9`, but it is `4`
    #| hint: this comes from its `validation` clause
    #| hint: that is its default; give it another value here
# case: a clause is a call that gives a boolean
data_types:
  A: { derived_from: integer, validation: { greater_than: [$value, 0] } }
                                            #^^^^^^^^^^^ error[invalid-constraint]: a condition has to give a boolean, but this is a map
                                            #| hint: did you mean `$greater_than`?
                                            #| fix: Change to `$greater_than`
  B: { derived_from: integer, validation: [{ $greater_than: [$value, 0] }] }
                                          #^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-constraint]: a condition has to give a boolean, but this is a list
                                          #| hint: `$and` makes one condition of several
  C: { derived_from: string, validation: { $length: [$value] } }
                                           #^^^^^^ error[invalid-constraint]: a condition has to give a boolean, but this is of type `integer`
  D: { derived_from: string, validation: { $less_than: [$value, 8] } }
                                                                #^ error[invalid-arguments]: `$less_than` takes a value of type `string` here, but this is the number `8`
                                                                #| hint: for the length of a string, compare `{ $length: [$value] }`
  E: { derived_from: string, validation: { $matches: [$value, "(a"] } }
                                                              #^^^ error[invalid-constraint]: this pattern is malformed: a `(` is not closed
  F: { derived_from: integer, validation: { $valid_values: [$value, [1, two]] } }
                                                                        #^^ error[invalid-arguments]: `$valid_values` takes a value of type `integer` here, but this is the string `two`
  G: { properties: { low: { type: integer } }, validation: { $equal: [{ $value: [lwo] }, 1] } }
                                                                                 #^^ error[unknown-property]: `G` has no property `lwo`
                                                                                 #| hint: did you mean `low`?
                                                                                 #| fix: Change to `low`
# case: values of scalar types
data_types:
  Count: { derived_from: integer, validation: { $greater_than: [$value, 0] } }
  Mass: { derived_from: scalar, units: { g: 1 }, prefixes: { "": 1, k: 1000, m: 0.001 } }
  Heavy: { derived_from: Mass, prefixes: { M: 1000000 }, validation: { $greater_than: [$value, 1 kg] } }
  Eggs: { derived_from: scalar, data_type: Count, units: { eggs: 1, dozen: 12 } }
node_types:
  Crate:
    properties:
      masses: { type: list, entry_schema: Mass, default: [2.5 kg, 0x10 g, 1e3 mg, 2kg, 2 KG, 2, g] }
                                                                                  #^^ error[wrong-value-type]: an entry of `masses` takes a number and a unit, but this is the string `2kg`
                                                                                  #| hint: a space has to part them
                                                                                  #| fix: Change to `2 kg`
                                                                                       #^^^ error[wrong-value-type]: an entry of `masses` has no unit `KG`
                                                                                       #| hint: did you mean `2 kg`?
                                                                                       #| fix: Change to `2 kg`
                                                                                             #^ error[wrong-value-type]: an entry of `masses` takes a number and a unit, but this is the number `2`
                                                                                             #| hint: it needs a unit
                                                                                                #^ error[wrong-value-type]: an entry of `masses` takes a number and a unit, but this is the string `g`
                                                                                                #| hint: the units are `g`, `kg` and `mg`
      loads: { type: list, entry_schema: Heavy, default: [1 Mg, 900 g, { $sum: [600 g, 0.5 kg] }] }
                                                                #^^^^ error[constraint-violated]: an entry of `loads` must be greater than `1 kg`, but it is `900 g`
                                                                #| hint: this comes from its `validation` clause
      eggs: { type: list, entry_schema: Eggs, default: [2 dozen, 1.5 dozen, 0 eggs] }
                                                                 #^^^^^^^^ error[wrong-value-type]: the number in an entry of `eggs` must be an integer, but it is `1.5`
                                                                            #^^^^^ error[constraint-violated]: the number in an entry of `eggs` must be greater than `0`, but it is `0`
                                                                            #| hint: this comes from `Count`
      light: { type: Mass, validation: { $less_than: [$value, 2 lb] } }
                                                              #^^^ error[wrong-value-type]: `$less_than` here has no unit `lb`
                                                              #| hint: the units are `g`, `kg` and `mg`
      bare: { type: scalar }
                    #^^^^^ error[invalid-scalar-type]: `scalar` has no units, so no value can be of this type
                    #| hint: define a data type that derives from it and has `units`
# case: definitions of scalar types
data_types:
  NoUnits: { derived_from: scalar }
  #^^^^^^ error[missing-keyname]: the scalar type `NoUnits` needs `units`
  NoScalar: { derived_from: float, units: { m: 1 } }
                                   #^^^^ error[misplaced-keyname]: only a type that derives from `scalar` has `units`
  NoNumber: { derived_from: scalar, data_type: string, units: { m: 1 } }
                                               #^^^^^ error[invalid-scalar-type]: the number in a scalar is an `integer` or a `float`, and `string` derives from neither
  NoOne: { derived_from: scalar, units: { km: 1000 } }
                                 #^^^^ error[invalid-scalar-type]: one unit has to have the multiplier 1
  NoPlain: { derived_from: scalar, units: { m: 1 }, prefixes: { k: 1000 } }
                                                    #^^^^^^^ error[invalid-scalar-type]: one prefix has to have the multiplier 1
                                                    #| hint: `"": 1` allows the unit without a prefix
  TwoOnes: { derived_from: scalar, units: { m: 1, metre: 1 } }
                                   #^^^^ error[invalid-scalar-type]: `m` and `metre` have the multiplier 1, so a `canonical_unit` has to choose
  Unknown: { derived_from: scalar, units: { metre: 1 }, canonical_unit: meter }
                                                                        #^^^^ error[invalid-scalar-type]: there is no unit `meter`
                                                                        #| hint: did you mean `metre`?
                                                                        #| fix: Change to `metre`
  Large: { derived_from: scalar, units: { m: 1, km: 1000 }, canonical_unit: km }
                                                                            #^ error[invalid-scalar-type]: the canonical unit has the multiplier 1, but `km` has 1000
                                                                            #| hint: `m` would do
  Fraction: { derived_from: scalar, data_type: integer, units: { m: 1, cm: 0.01 } }
                                                                           #^^^ error[wrong-value-type]: the multiplier of `cm` must be an integer, but it is `0.01`
  Spaced: { derived_from: scalar, units: { sea mile: 1, m: one } }
                                           #^^^^^^^ error[invalid-scalar-type]: `sea mile` has white space, which a unit may not have
                                                           #^^ error[wrong-shape]: `m` takes a number, but this is the string `one`
  Crowded: { derived_from: scalar, units: { b: 1, B: 8 }, prefixes: { "": 1, k: 1000 } }
                                                          #^^^^^^^ warning[invalid-scalar-type]: a type with `prefixes` should have just one unit
  Length: { derived_from: scalar, units: { m: 1, km: 1000 } }
  Whole: { derived_from: Length, data_type: integer }
                                            #^^^^^^ error[invalid-refinement]: the `data_type` is inherited as `float`, and may not be changed
  Other: { derived_from: Length, canonical_unit: km }
                                                 #^ error[invalid-refinement]: the canonical unit is inherited, and may not be changed
  Prefixed: { derived_from: Length, prefixes: { "": 1 } }
                                    #^^^^^^^ error[invalid-refinement]: prefixes may only be added to a type that has some
  Changed: { derived_from: Length, units: { km: 999, mile: 1609 } }
                                                #^^ error[invalid-refinement]: `km` is inherited with another multiplier
