# Save as .github/workflows/ladderscan.yml. Replace OWNER/ladderscan@main with where you get ladderscan.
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
      - uses: OWNER/ladderscan@main
        id: ladderscan
        with:
          fail-under: changeability=2
          baseline-ref: ${{ github.event.pull_request.base.sha }}
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.ladderscan.outputs.sarif }}
        with:
          sarif_file: ${{ steps.ladderscan.outputs.sarif }}
