# Both hooks check the whole repository at every commit. A changed or deleted library breaks
# templates that have not changed, and a file that is passed by name is checked even if it is
# excluded or is no TOSCA.
- id: toscope
  name: toscope
  description: Validate TOSCA templates, with a toscope that pre-commit builds from source
  entry: toscope validate
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: toscope-system
  name: toscope
  description: Validate TOSCA templates, with the toscope that is installed
  entry: toscope validate
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
