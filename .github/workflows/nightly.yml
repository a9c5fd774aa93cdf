name: Nightly scans

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

concurrency: nightly

permissions:
  contents: write
  pages: write
  id-token: write

jobs:
  scan:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - name: Open the store, which has a branch of its own
        run: |
          if git ls-remote --exit-code origin refs/heads/store; then
            git fetch --depth=1 origin store:store
            git worktree add store store
          else
            git worktree add --orphan -b store store
          fi
      - name: Scan
        # Status 3 says that some projects failed. The others are stored all the same.
        run: node dist/bin.js batch nightly/targets.txt --store store >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 3 ]
      - name: Commit the store
        working-directory: store
        run: |
          git add --all
          git diff --cached --quiet && exit 0
          git -c user.name="github-actions[bot]" -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit --message "Add the night's reports"
          git push origin store
      - run: node dist/bin.js site --store store --out site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v4
