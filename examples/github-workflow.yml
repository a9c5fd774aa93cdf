# Save as .github/workflows/ladderscan.yml.
# OWNER/ladderscan is a placeholder: replace it with the repository that holds your copy of ladderscan.
name: ladderscan
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  scan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/ladderscan@main # placeholder: replace OWNER
        id: ladderscan
        with:
          fail-under: changeability=2
          baseline-ref: ${{ github.event.pull_request.base.sha }}
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.ladderscan.outputs.sarif }}
        with:
          sarif_file: ${{ steps.ladderscan.outputs.sarif }}
