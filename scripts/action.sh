#!/usr/bin/env bash
# The GitHub Action's work. Its inputs come as variables, so that none is read as shell code.
set -euo pipefail

misuse() {
  echo "::error::$1"
  exit 2
}

[[ $FAIL_ON_REMOVAL =~ ^(true|false)$ ]] || misuse "fail-on-removal must be true or false"
[[ $SETTINGS =~ ^(true|false)$ ]] || misuse "settings must be true or false"
[[ -z $BASELINE || -z $BASELINE_REF ]] || misuse "give baseline or baseline-ref, not both"

fetch=(fetch --quiet --force --tags)
[[ $(git -C "$SCAN_PATH" rev-parse --is-shallow-repository) != true ]] || fetch+=(--unshallow)
GIT_TERMINAL_PROMPT=0 git -C "$SCAN_PATH" "${fetch[@]}" origin ||
  echo "::warning::The tags could not be fetched. Check out with fetch-depth: 0."

options=(--quiet)
[[ -z $ONLY ]] || options+=("--only=$ONLY")
[[ $SETTINGS == true ]] || options+=(--no-settings)
while read -r plugin; do
  [[ -z $plugin ]] || options+=("--plugin=$plugin")
done <<<"$PLUGINS"

scan() {
  node "$GITHUB_ACTION_PATH/dist/bin.js" "${options[@]}" "$@" -- "$SCAN_PATH"
}

reports=$(mktemp -d "$RUNNER_TEMP/ladderscan.XXXXXX")
if [[ -n $BASELINE_REF ]]; then
  BASELINE=$reports/baseline.json
  scan --json "--ref=$BASELINE_REF" >"$BASELINE"
fi

for format in json html sarif; do
  scan --format "$format" >"$reports/report.$format"
  echo "$format=$reports/report.$format" >>"$GITHUB_OUTPUT"
done

gates=(--format markdown)
[[ -z $FAIL_UNDER ]] || gates+=("--fail-under=$FAIL_UNDER")
[[ -z $BASELINE ]] || gates+=("--baseline=$BASELINE")
[[ $FAIL_ON_REMOVAL == false ]] || gates+=(--fail-on-removal)

# The gate quotes the repository, whose text must not be taken for a workflow command.
resume=$(node -p 'crypto.randomUUID()')
echo "::stop-commands::$resume"
status=0
scan "${gates[@]}" 2>&1 >"$reports/report.md" || status=$?
echo "::$resume::"

echo "markdown=$reports/report.md" >>"$GITHUB_OUTPUT"
cat "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
exit "$status"
