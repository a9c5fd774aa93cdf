import type { CiAction } from "./pipeline.ts";

/** Actions and tasks that stand for a command. `{a|b}` is the input `a`, or else the text `b`. */
const COMMANDS: [name: RegExp, command: string][] = [
  [/\/(?:(?:rs-|action-)?cargo(?:-action)?|actions-rust-cross)$/, "cargo {command|build} {args}"],
  [/^actions-rs\/tarpaulin$/, "cargo tarpaulin"],
  [
    /^(?:gradle\/gradle-build-action|eskatos\/gradle-command-action|burrunan\/gradle-cache-action)$/,
    "gradle {arguments}",
  ],
  [/^goreleaser\/goreleaser-action$/, "goreleaser {args|release}"],
  [/^pyo3\/maturin-action$/, "maturin {command|build} {args}"],
  [/^changesets\/action$/, "{publish}"],
  [/^borales\/actions-yarn$/, "yarn {cmd}"],
  [/^cypress-io\/github-action$/, "{command|cypress run}"],
  [/^cake-build\/cake-action$/, "dotnet cake --target={target|Default}"],
  [/^magefile\/mage-action$/, "mage {args|version}"],
  [/^php-actions\/phpunit$/, "phpunit"],
  [/^(?:mxcl\/xcodebuild|sersoft-gmbh\/xcodebuild-action)$/, "xcodebuild {action|test}"],
  [/^threeal\/ctest-action$/, "ctest"],
  [/action-cmake-build$/, "ctest --run-tests={run-test|false}"],
  [/^lukka\/run-cmake$/, "ctest --run-tests={testPreset|false}"],
  [/^bsfishy\/meson-build$/, "meson {action|build}"],
  [/^pavelzw\/pytest-action$/, "pytest"],
  [/^(?:artiomtr\/jest-coverage-report-action|mattallty\/jest-github-action)$/, "{test-script|jest}"],
  [/^(?:microsoft\/vstest-action|zyborg\/dotnet-tests-report)$/, "vstest.console"],
  [/^(?:brightdigit\/swift-build|skiptools\/swift-android-action)$/, "swift test"],
  [/^php-actions\/composer$/, "composer {command|install}"],
  [/^lsst-sqre\/run-tox$/, "tox -e {tox-envs|py}"],
  [/^robherley\/go-test-action$/, "go test"],
  [/^fedora-python\/tox-github-action$/, "tox -e {tox_env|py}"],
  [/^pypa\/cibuildwheel$/, "$CIBW_TEST_COMMAND"],
  [/^reactivecircus\/android-emulator-runner$/, "{script}"],
  [/^paambaati\/codeclimate-action$/, "{coverageCommand}"],
  [/^flatpak\/flatpak-github-actions\/flatpak-builder$/, "flatpak-builder --run-tests={run-tests|false}"],
  [/retry/, "{command}"],
  [/xvfb|headless-gui|^vmactions\/|^cross-platform-actions\/|run-on-arch|docker-run-action/, "{run}"],
  [/^devcontainers\/ci$/, "{runCmd}"],
  [/^dotnetcorecli$/, "dotnet {command|build} {arguments}"],
  [/^vstest$/, "vstest.console"],
  [/^maven$/, "mvn {goals|package} {options}"],
  [/^gradle$/, "gradle {tasks|build} {options}"],
  [/^npm$/, "npm {customCommand}"],
  [/^go$/, "go {command} {arguments}"],
  [/^(?:bash|powershell|shellscript)$/, "bash {filePath}"],
  [/^node\/test$/, "npm run {run-command|test}"],
  [/^(?:go\/test|go\/gotestsum)$/, "go test"],
  [/^python\/test$/, "pytest"],
  [/^ruby\/rspec-test$/, "rspec"],
  [/^rust\/(?:test|lint-test-build)$/, "cargo test"],
  [/^maven\/test$/, "mvn verify"],
  [/^gradle\/test$/, "gradle test"],
  [/^cypress\/run$/, "cypress run"],
];

export function commandOfAction({ name, inputs }: CiAction): string | undefined {
  const command = COMMANDS.find(([pattern]) => pattern.test(name))?.[1];
  return command?.replace(/\{([\w-]+)(?:\|([^{}]+))?\}/g, (_, input, usual = "") => inputs.get(input) ?? usual).trim();
}
