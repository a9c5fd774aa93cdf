name: ladderscan
description: Rates whether a program or an AI agent can use, trust and change the project, and gates on the result.
branding:
  icon: bar-chart
  color: green

inputs:
  path:
    description: The checked-out folder to scan.
    default: .
  fail-under:
    description: The least levels, such as automation=2,stability=3.
    default: ""
  baseline:
    description: A saved report. The step fails if a rung that it met is lost.
    default: ""
  baseline-ref:
    description: A revision to scan as the baseline instead, such as the pull request's base commit.
    default: ""
  fail-on-removal:
    description: "true fails the step if something is about to be removed without a deprecation."
    default: "false"
  only:
    description: Judge only these ladders, comma-separated.
    default: ""
  settings:
    description: "false ignores the repository's .ladderscan.yaml."
    default: "true"
  plugins:
    description: Paths of plugin modules, one a line.
    default: ""

outputs:
  json:
    description: The path of the JSON report.
    value: ${{ steps.scan.outputs.json }}
  markdown:
    description: The path of the Markdown report, which is also the job's summary.
    value: ${{ steps.scan.outputs.markdown }}
  html:
    description: The path of the HTML report.
    value: ${{ steps.scan.outputs.html }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.scan.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Build ladderscan
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run build
    - name: Fetch the tags and scan
      id: scan
      shell: bash
      env:
        SCAN_PATH: ${{ inputs.path }}
        FAIL_UNDER: ${{ inputs.fail-under }}
        BASELINE: ${{ inputs.baseline }}
        BASELINE_REF: ${{ inputs.baseline-ref }}
        FAIL_ON_REMOVAL: ${{ inputs.fail-on-removal }}
        ONLY: ${{ inputs.only }}
        SETTINGS: ${{ inputs.settings }}
        PLUGINS: ${{ inputs.plugins }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
