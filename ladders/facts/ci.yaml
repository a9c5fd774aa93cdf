ci.runs-tests:
  present: CI runs the tests
  absent: CI runs no tests
  counts: >-
    A test runner that CI starts, directly or through task runners, scripts, local actions and reusable workflows. A
    build that skips tests, or a step that only prints the word, doesn't count. CI hosted elsewhere is unknown.
  fix:
    default: run the tests in CI
    go: run go test ./... in CI
    rust: run cargo test in CI
    python: run pytest in CI
    javascript: run npm test in CI
    java: run mvn verify or gradle check in CI
    csharp: run dotnet test in CI
    swift: run swift test or xcodebuild test in CI
    ruby: run rake test or rspec in CI
    php: run phpunit in CI
    c: run ctest or make check in CI
ci.runs-command:
  present: CI runs the command
  absent: CI never runs the command
  counts: >-
    A CI step that runs the command, or tests run by CI that start it as a process, call its entry point or drive it
    with its parser's test harness.
  fix:
    default: run the built command in CI, or add a test that invokes it
    rust: add a test that runs the binary, as with assert_cmd
    python: add a test that calls the entry point, or run the installed command in CI
