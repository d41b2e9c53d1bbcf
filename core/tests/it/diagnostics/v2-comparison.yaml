# case: scalars compare exactly, and NaN passes no bound
data_types:
  Size: { derived_from: scalar, data_type: integer, units: { B: 1, EB: 1000000000000000000 } }
  Time: { derived_from: scalar, units: { s: 1, ms: 0.001 } }
node_types:
  T:
    properties:
      a: { type: Size, default: 1000000000000000001 B, validation: { $less_or_equal: [$value, 1 EB] } }
                                #^^^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `a` must be at most `1 EB`, but it is `1000000000000000001 B`
                                #| hint: this comes from its `validation` clause
      b: { type: Time, default: 300 ms, validation: { $equal: [$value, 0.3 s] } }
      c: { type: float, default: .nan, validation: { $greater_or_equal: [$value, 0.0] } }
                                 #^^^ error[constraint-violated]: `c` must be at least `0.0`, but it is `.nan`
                                 #| hint: `.nan` fails every comparison, even with itself
                                 #| hint: this comes from its `validation` clause
      d: { type: Time, default: .nan s, validation: { $in_range: [$value, [0 s, 1 s]] } }
                                #^^^^^ error[constraint-violated]: `d` must be from `0 s` to `1 s`, but it is `.nan s`
                                #| hint: `.nan` fails every comparison, even with itself
                                #| hint: this comes from its `validation` clause
      e: { type: Time, default: 1e999999999 s, validation: { $less_than: [$value, 1 s] } }
                                #^^^^^^^^^^^^ error[constraint-violated]: `e` must be less than `1 s`, but it is `1e999999999 s`
                                #| hint: this comes from its `validation` clause
# case: a map in a clause gets the defaults of the value that it is compared with
data_types:
  Time: { derived_from: scalar, units: { s: 1, ms: 0.001 } }
  Retry:
    properties:
      times: { type: integer }
      pauses: { type: list, entry_schema: Time, default: [1 s] }
    validation: { $valid_values: [$value, [times: 1, times: 2]] }
node_types:
  T:
    properties:
      a: { type: Retry, default: { times: 1 } }
      b: { type: Retry, default: { times: 2, pauses: [1000 ms] } }
      c: { type: Retry, default: { times: 2, pauses: [1 ms] } }
                                 #^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[constraint-violated]: `c` must be one of its valid values, but it is not
                                 #| hint: this comes from its `validation` clause
