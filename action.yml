name: toscope
description: Validate TOSCA service templates, show their problems as annotations, and sum up what has changed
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
  diff-base:
    description: A commit, branch or tag. What has changed in `paths` since then goes to the job's summary.
    default: ""
  diff-args:
    description: More options of `toscope diff`, separated by spaces
    default: ""
  deny-breaking:
    description: Fail if a change since `diff-base` is breaking (true or false)
    default: "false"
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
    - name: Compare
      # A reviewer wants the changes also where they have errors.
      if: ${{ !cancelled() && steps.install.outcome == 'success' }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/compare"
      env:
        TOSCOPE: ${{ steps.install.outputs.toscope }}
        PATHS: ${{ inputs.paths }}
        BASE: ${{ inputs.diff-base }}
        ARGS: ${{ inputs.diff-args }}
        DENY_BREAKING: ${{ inputs.deny-breaking }}
