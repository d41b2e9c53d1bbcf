name: toscope
description: Validate TOSCA service templates, and show their problems as annotations
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: The folders and files to check, one on each line
    default: .
  args:
    description: More options of `toscope validate`, separated by spaces
    default: ""
  format:
    description: How to print the problems (github, text, json or sarif)
    default: github
  output-file:
    description: Write the report to this file instead of the log
    default: ""
  wheels:
    description: A folder with a wheel of toscope, to use instead of the action's own release
    default: ""
  token:
    description: For downloading the wheel from the action's release
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # Inputs travel as variables, so that no shell ever reads them as code.
    - name: Install toscope
      id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/install"
      env:
        WHEELS: ${{ inputs.wheels }}
        RELEASE_REPOSITORY: ${{ github.action_repository }}
        RELEASE_TAG: ${{ github.action_ref }}
        GH_TOKEN: ${{ inputs.token }}
    - name: Validate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/validate"
      env:
        TOSCOPE: ${{ steps.install.outputs.toscope }}
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        FORMAT: ${{ inputs.format }}
        OUTPUT_FILE: ${{ inputs.output-file }}
